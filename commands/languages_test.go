package commands_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/state/players"
)

func builtIn(code language.Code) *language.Language { return (*language.Set)(nil).First(code) }

// wantLanguage checks that a message has the text with that ID in a language.
func wantLanguage(s *rig.Server, m discord.Message, code language.Code, id string) {
	s.T.Helper()
	if text := builtIn(code).Say(id); !strings.Contains(fmt.Sprint(m), text) {
		s.T.Fatalf("no %q in %+v", text, m)
	}
}

// typeInto sends a word through the text box that a route's button opens.
func typeInto(s *rig.Server, user discord.ID, m discord.Message, route control.Route, word string) discord.Message {
	s.T.Helper()
	return s.Do(s.Submit(user, s.Want(rig.TextBox, rig.Press(user, s.Button(m, route))).Modal, word)).Message
}

func answerOf(s *rig.Server, user ids.Player, puzzle wordle.Puzzle) string {
	s.T.Helper()
	return s.Player(user).Dailies[player.SeriesOf(puzzle, rig.Guild)].Game.Answer
}

func TestAPrivateMessageGoesByTheSettingThenTheAppThenTheServer(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		help := func(locale string, want language.Code) {
			s.T.Helper()
			s.Locale = locale
			wantLanguage(s, s.Say(rig.Ann, "wordle help"), want, "help.title")
		}
		help("ja", "en")
		help("es-419", "es")
		s.Speak("de")
		help("ja", "de")
		help("en-GB", "en")
		help("pt-BR", "pt")
		wantLanguage(s, s.Say(rig.Ann, "wordle settings", `language="ru"`), "ru", "settings.saved")
		help("pt-BR", "ru")
		wantLanguage(s, s.Say(rig.Ann, "wordle coop"), "de", "coop.title")
		wantLanguage(s, s.Say(rig.Ann, "wordle settings", `language="auto"`), "pt", "settings.saved")

		s.Say(rig.Ann, "wordle settings", `language="fr"`)
		s.Do(rig.Press(rig.Ann, control.Erase.ID()))
		help("ja", "de")
	})
}

func TestAServersLanguageSetsItsPuzzleUnlessItChoseOne(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		want := func(puzzle wordle.Puzzle) {
			t.Helper()
			server, err := s.Store.Server(t.Context(), rig.Guild)
			if s.Must(err); server.Puzzle != puzzle {
				t.Fatalf("the default puzzle is %s, want %s", server.Puzzle, puzzle)
			}
		}
		s.Locale = "fr"
		s.Say(rig.Admin, "wordle-admin setup", `hour=8`)
		want("en5")
		s.Speak("es")
		want("es5")
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="de6"`)
		s.Speak("ru")
		want("de6")
	})
}

func TestEachPuzzleHasItsOwnStreakLeaderboardAndArchive(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Locale = "en-US"
		for _, puzzle := range wordle.Puzzles(nil)[2:12] {
			option, in := fmt.Sprintf("puzzle=%q", puzzle), builtIn(puzzle.Language())
			s.WantText(s.Say(rig.Ann, "wordle leaderboard", option), "No streaks yet")
			board := s.Say(rig.Ann, "wordle play", option)
			spelled := in.Spelled(answerOf(s, rig.Ann, puzzle))
			board = s.Fill(rig.Ann, board, "Guess", in.Upper(spelled))
			s.WantText(board, in.Name(), "**"+in.Upper(spelled)+"**", "Streak: **1**", string(in.Code())+".wiktionary.org/wiki/"+url.PathEscape(spelled))
			s.WantText(s.Click(rig.Ann, board, "Analyse"), "Skill")
			s.WantText(s.Say(rig.Ann, "wordle leaderboard", option), "user1")
		}
		word := answerOf(s, rig.Ann, "ru6")
		rig.SleepUntil(12, 12)
		s.WantText(s.Fill(rig.Bob, s.Pick(rig.Bob, s.Say(rig.Bob, "wordle archive", `puzzle="ru6"`), "10 Jun"), "Guess", word), "You found")
	})
}

func TestAGuessGoesToTheBoardThatHasItsLetters(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle guess", `word="abaca"`, `puzzle="en5"`)
		s.Say(rig.Ann, "wordle practice", `language="ru"`)
		s.Do(rig.Guess(rig.Ann, "ЩЁТКА"))
		refused := s.Want(rig.Refusal, rig.Guess(rig.Ann, rig.NeverAnAnswer)).Message
		s.WantText(refused, "А–Я")
		s.Click(rig.Ann, refused, "ABACA")
		s.WantGuesses("abaca", rig.NeverAnAnswer)
		if got := s.Player(rig.Ann).Practice.Game.Guesses; !slices.Equal(got, []string{"щетка"}) {
			t.Errorf("the Russian game has the guesses %q", got)
		}
		s.WantText(s.Say(rig.Bob, "wordle guess", `word="crane"`, `puzzle="ru5"`), "А–Я")
	})
}

func TestHardModeAsksForALetterOfTheLanguage(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle settings", "hard=true")
		board := s.Click(rig.Ann, *s.Do(rig.Command(rig.Cy, "wordle challenge", `word="SUEÑO"`, `language="es"`)).FollowUp, "Play")
		board = s.Fill(rig.Ann, board, "Guess", "niñas")
		s.WantText(s.Fill(rig.Ann, board, "Guess", "salsa"), "must contain **Ñ**")
	})
}

func TestAChallengeIsRevealedAsItsAuthorSpelledIt(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		box := s.Want(rig.TextBox, rig.Command(rig.Cy, "wordle challenge", `language="fr"`)).Modal
		post := *s.Do(s.Submit(rig.Cy, box, "Côté")).FollowUp
		s.WantText(post, "Français")
		s.WantText(s.Fill(rig.Ann, s.Click(rig.Ann, post, "Play"), "Guess", "cote"), "**CÔTÉ**")
		s.WantText(s.Say(rig.Cy, "wordle challenge", `word="merde"`, `language="fr"`), builtIn("en").Say("challenge.blocked"))
	})
}

func TestGamesTakeTheServersLanguageOrTheOneAskedForAndKeepIt(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Speak("de")
		s.Locale = "en-US"
		want := func(what string, game wordle.Game, code language.Code) {
			t.Helper()
			if !builtIn(code).IsAnswer(game.Answer) || builtIn(game.Language) != builtIn(code) {
				t.Errorf("%s is %+v, want a word in %s", what, game, code)
			}
		}
		gameOf := func(m discord.Message, route control.Route) together.Ref {
			id, _ := rig.FirstArgument(s.Button(m, route))
			return together.Ref{Channel: rig.Channel, ID: ids.Action(id)}
		}
		s.Say(rig.Ann, "wordle practice")
		want("practice", s.Player(rig.Ann).Practice.Game, "de")
		board := s.Say(rig.Ann, "wordle practice", `language="en"`)
		s.Click(rig.Ann, s.Fill(rig.Ann, board, "Guess", s.Player(rig.Ann).Practice.Game.Answer), "Practice")
		want("the next practice", s.Player(rig.Ann).Practice.Game, "en")

		board = s.Say(rig.Ann, "wordle coop", `language="ru"`)
		coop := s.Coop(gameOf(board, control.AskCoopGuess))
		want("co-op", coop.Game, "ru")
		board = typeInto(s, rig.Ann, board, control.AskCoopGuess, builtIn("ru").Upper(coop.Game.Answer))
		want("the next word", s.Coop(gameOf(s.Do(rig.Press(rig.Bob, s.Button(board, control.NextWord))).Message, control.AskCoopGuess)).Game, "ru")

		lobby := s.Say(rig.Ann, "wordle race", `language="pt"`, "length=7")
		race := s.Race(gameOf(lobby, control.JoinRace))
		want("the race", race.Word(), "pt")
		s.Do(rig.Press(rig.Bob, control.JoinRace.ID(uint64(race.ID))))
		s.Do(rig.Press(rig.Ann, control.StartRace.ID(uint64(race.ID))))
		s.WantText(s.Do(rig.Guess(rig.Bob, builtIn("pt").Spelled(race.Answer))).Message, "You found")
		time.Sleep(wordle.RaceLasts)
		want("the rematch", s.Race(gameOf(s.Do(rig.Press(rig.Bob, control.Rematch.ID(uint64(race.ID)))).Message, control.JoinRace)).Word(), "pt")
	})
}

func TestALibraryHasTheLettersAndDictionaryOfItsServer(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Locale = "en-US"
		s.Speak("es")
		s.ImportWords("Palabra;Fecha;Significado\nSUEÑO;10 de junio de 2026;dream\nAÑOS;;\ncamión;;")
		s.WantEntries("años", "camion /", "sueño 2026-06-10 dream/")
		s.Want(rig.Refusal, rig.Guess(rig.Ann, "crwth"))
		for _, word := range []string{"árbol", "niños", "perro"} {
			s.Want(rig.ToPlayer, rig.Guess(rig.Ann, word))
		}
		s.WantText(s.Do(rig.Guess(rig.Ann, "sueño")).Message, "**SUEÑO**")
		s.WantText(s.Say(rig.Admin, "wordle-admin library"), "CAMIÓN")
	})
}

func TestAChangeOfLanguageNamesTheWordsItSpoilsAndAsksFirst(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Locale = "en-US"
		s.Speak("es")
		s.ImportWords("sueño,2026-06-10\ncaña,\ncana,\nperro,")
		s.Say(rig.Bob, "wordle play")
		question := s.Speak("en")
		s.WantText(question, "SUEÑO → SUENO", "1 word would be removed", "CAÑA")
		s.WantEntries("cana", "caña", "perro", "sueño 2026-06-10")
		s.WantText(s.Say(rig.Admin, "wordle-admin setup"), "Español")

		s.Say(rig.Admin, "wordle-admin add", `words="niño"`)
		question = s.Click(rig.Admin, question, "Change language")
		s.WantText(question, "nothing was done", "NIÑO → NINO")
		s.WantText(s.Click(rig.Admin, question, "Change language"), "now **English**")
		s.WantEntries("cana", "nino /", "perro", "sueno 2026-06-10 /")
		// The word in play can still be typed, by those who had opened it and those who had not.
		for _, user := range []discord.ID{rig.Ann, rig.Bob} {
			s.WantText(s.Do(rig.Guess(user, "sueño")).Message, "You found")
		}
		s.WantText(s.Speak("es"), "is now **Español**")
		s.WantEntries("cana", "niño", "perro", "sueño 2026-06-10")
	})
}

func TestTheOtherOptionsAreSavedWhileALanguageAwaitsItsAnswer(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		reply := s.Want(rig.ToPlayer, rig.Command(rig.Admin, "wordle-admin setup", `language="ru"`, `timezone="Europe/Moscow"`))
		s.WantText(reply.Message, "English", "Europe/Moscow")
		s.WantText(*reply.FollowUp, "COMET")
	})
}

func TestPostsAndRemindersThatAnswerNobodyHaveALanguage(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`, `language="de"`, `puzzle="en5"`)
		s.Locale = "fr"
		s.Say(rig.Ann, "wordle settings", `reminder="10:00"`)
		s.Say(rig.Bob, "wordle settings", `reminder="10:00"`)
		s.Say(rig.Bob, "wordle settings", `language="ru"`)
		s.Win(rig.Ann)
		s.Win(rig.Bob)
		s.SetResults(6, rig.MayPost)
		wantLanguage(s, s.DuePost(time.Now().Add(time.Minute)), "de", "button.play")

		rig.SleepUntil(11, 10)
		wantLanguage(s, s.Handler.Recap(s.Recap()), "de", "recap.yesterday")
		for user, code := range map[ids.Player]language.Code{rig.Ann: "fr", rig.Bob: "ru"} {
			nudge, err := s.Store.DMs().Claim(t.Context(), store.JobOf(players.RemindJob, user), time.Now())
			s.Must(err)
			wantLanguage(s, s.Handler.Remind(nudge), code, "button.stop_reminders")
		}
	})
}

func TestARecapHasTheDefaultPuzzleAndThoseThatWerePlayedMost(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
		for _, puzzle := range wordle.Puzzles(nil)[1:12] {
			for user := range discord.ID(1 + strings.Count("de6 fr5 ru6", string(puzzle))) {
				s.Fill(user+1, s.Say(user+1, "wordle play", fmt.Sprintf("puzzle=%q", puzzle)), "Guess", answerOf(s, ids.Player(user+1), puzzle))
			}
		}
		rig.SleepUntil(11, 9)
		var got []wordle.Puzzle
		for _, section := range s.Recap().Sections {
			got = append(got, section.Puzzle)
		}
		if want := []wordle.Puzzle{"en5", "de6", "fr5", "ru6"}; !slices.Equal(got, want) {
			t.Errorf("the recap has %q, want %q", got, want)
		}
	})
}

func TestCardsAndDaysHaveTheirNamesInEachLanguage(t *testing.T) {
	for code, days := range map[language.Code]string{"es": "lun-vie", "fr": "du lundi au vendredi", "de": "Mo-Fr", "pt": "segunda a sexta", "ru": "пн-пт"} {
		t.Run(string(code), func(t *testing.T) {
			rig.InServer(t, func(t *testing.T, s *rig.Server) {
				s.Speak(code)
				in := builtIn(code)
				board := s.Say(rig.Ann, "memory play", fmt.Sprintf("theme=%q", in.Say("theme.fruit")))
				turned := rig.TextOf(s.Click(rig.Ann, board, "A1"))
				if !slices.ContainsFunc(in.List("theme.fruit_cards"), func(name string) bool { return strings.Contains(turned, "`A1` **"+name) }) {
					t.Errorf("no card is named in:\n%s", turned)
				}
				for _, typed := range []string{days, "Mon-Fri", in.List("date.working_week")[0]} {
					s.Say(rig.Admin, "wordle-admin setup", `days="sunday"`)
					s.WantText(s.Say(rig.Admin, "wordle-admin setup", fmt.Sprintf("days=%q", typed)), "**"+in.List("date.working_week")[0]+"**")
				}
				for _, offered := range s.Suggestions("wordle-admin setup", "days", in.List("date.weekdays")[0]+", "+in.List("date.weekdays")[2]) {
					s.WantText(s.Say(rig.Admin, "wordle-admin setup", fmt.Sprintf("days=%q", offered)), "**"+offered+"**")
				}
			})
		})
	}
}

func TestRemovingALanguageLosesNoGameOrStreak(t *testing.T) {
	t.Parallel()
	withTurkish, err := language.Open(fstest.MapFS{
		"tr/language.toml": {Data: []byte("letters = \"akğıitp\"\nkeyboard = [\"akğıitp\"]\ndaily = [5]")},
		"tr/answers.txt":   {Data: []byte("kâğıt")}, "tr/guesses.txt": {Data: []byte("kitap")},
	})
	if err != nil {
		t.Fatal(err)
	}
	rig.InServerWith(t, withTurkish, func(_ *testing.T, s *rig.Server) {
		s.Speak("tr")
		s.Say(rig.Ann, "wordle settings", `language="tr"`)
		won := s.Do(rig.Guess(rig.Ann, "KAĞIT")).Message
		shared := s.Click(rig.Ann, won, "Share")
		practice := s.Fill(rig.Ann, s.Say(rig.Ann, "wordle practice"), "Guess", "kitap")
		coop := s.Say(rig.Ann, "wordle coop")
		s.Click(rig.Admin, s.PreviewWords("kağıtpa"), "Add")
		own := func(word string) discord.Message {
			return s.Say(rig.Ann, "wordle guess", fmt.Sprintf("word=%q", word), `puzzle="server"`)
		}
		// No dictionary covers its length.
		own("aaaaaaa")
		s.WantText(own("kağıtpa"), "in 2 guesses")
		s.WantText(s.Say(rig.Bob, "wordle practice", "length=8"), "no words of 8 letters")

		s.Start(nil)
		for _, refused := range []discord.Message{s.Click(rig.Ann, shared, "Play"), s.Fill(rig.Ann, practice, "Guess", "kağıt"), s.Fill(rig.Ann, coop, "Guess", "kitap")} {
			s.WantText(refused, "no longer installed")
		}
		s.WantText(s.Win(rig.Ann), "Streak: **1**")
		s.SweepUntil(15, 12)

		s.Start(withTurkish)
		s.WantText(s.Fill(rig.Ann, s.Say(rig.Ann, "wordle play"), "Guess", "kağıt"), "Streak: **2**")
		s.WantText(own("kağıtpa"), "Streak: **2**")
		s.WantText(s.Fill(rig.Ann, practice, "Guess", "kağıt"), "**KÂĞIT** in 2 guesses")
	})
}

func TestAServersWordKeepsTheLanguageThatItWasDrawnIn(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Locale = "en-US"
		s.WantText(s.PreviewWords("sueño,2026-06-10"), "SUEÑO → SUENO", "language is English")
		s.ImportWords("sueño,2026-06-10\nniños,2026-06-11")
		s.Say(rig.Ann, "wordle play")
		s.Speak("es")
		s.WantText(s.Do(rig.Guess(rig.Bob, "sueño")).Message, "**SUEÑO** in 1 guess")
		rig.SleepUntil(11, 12)
		s.WantText(s.Do(rig.Guess(rig.Bob, "niños")).Message, "**NIÑOS** in 1 guess")
		s.WantText(s.Fill(rig.Cy, s.Say(rig.Cy, "wordle archive", `date="2026-06-10"`), "Guess", "sueño"), "in 1 guess")
	})
}

func TestAWordNeverTakesThePlaceOfOneWithOtherAccents(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Locale = "en-US"
		s.Speak("fr")
		s.ImportWords("word,date,meaning\npêche,2026-06-10,\npêche,,peach")
		preview := s.PreviewWords("word,meaning\npéché,sin")
		s.WantText(preview, "Line 2: PÉCHÉ is played with the same letters as PÊCHE")
		s.Click(rig.Admin, preview, "Add")
		s.WantEntries("peche 2026-06-10 peach/")
		s.Click(rig.Admin, s.PreviewWords("peche"), "Replace all")
		s.Do(rig.Guess(rig.Ann, "peche"))
		s.WantResults(s.Results(`from="1 June"`, `to="30 June"`), "user1,2026-06-10,PÊCHE,1,yes,no")
	})
}

func TestADeckIsNotHiddenByAThemesNameInAnotherLanguage(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportDeck("Tiere", strings.ReplaceAll(rig.Sums(6), ",", ",2027-03-14,"))
		s.Locale = "de"
		if s.Say(rig.Ann, "memory play", `theme="Tiere"`); !strings.Contains(fmt.Sprint(s.AnnsPairs()), "42") {
			t.Errorf("the game has the pairs %q", s.AnnsPairs())
		}
	})
}

func TestAWordStaysInPlayWhenTheServersLanguageChangesItsLetters(t *testing.T) {
	for _, c := range []struct{ from, to language.Code }{{"en", "de"}, {"de", "en"}} {
		t.Run(string(c.from+" to "+c.to), func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				s.Locale = "en-US"
				s.Speak(c.from)
				s.ImportWords("müsli,2026-06-10")
				s.Say(rig.Ann, "wordle play", `puzzle="server"`)
				if reply := s.Do(rig.Command(rig.Admin, "wordle-admin setup", fmt.Sprintf("language=%q", c.to))); reply.Refused {
					s.Do(rig.Press(rig.Admin, s.Button(reply.Message, control.ChangeLanguage)))
				}
				library := s.Say(rig.Admin, "wordle-admin library")
				s.WantNoText(library, "too late")
				s.WantText(s.Fill(rig.Admin, s.Pick(rig.Admin, library, "SLI"), "Set date", "2026-06-12"), "already", "10 Jun")

				s.Fill(rig.Admin, s.Pick(rig.Admin, library, "SLI"), "Meaning", "oats")
				s.WantText(s.Say(rig.Ann, "wordle guess", `word="müsli"`, `puzzle="server"`), "in 1 guess", "oats")

				s.Click(rig.Admin, s.Pick(rig.Admin, library, "SLI"), "Remove")
				s.Say(rig.Admin, "wordle-admin add", `words="müsli apfel"`)
				for day, word := range []string{"apfel", "müsli"} {
					rig.SleepUntil(11+day, 12)
					s.WantText(s.Say(rig.Ann, "wordle guess", fmt.Sprintf("word=%q", word), `puzzle="server"`), "in 1 guess")
				}
			})
		})
	}
}
