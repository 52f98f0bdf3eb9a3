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
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view/control"
	"tilebot/state"
)

func builtIn(code language.Code) *language.Language { return (*language.Set)(nil).First(code) }

// wantLanguage checks that a message has the text with that ID in a language.
func (s *server) wantLanguage(m discord.Message, code language.Code, id string) {
	s.t.Helper()
	if text := builtIn(code).Say(id); !strings.Contains(fmt.Sprint(m), text) {
		s.t.Fatalf("no %q in %+v", text, m)
	}
}

func (s *server) speak(code language.Code) discord.Message {
	s.t.Helper()
	return s.say(admin, "wordle-admin setup", fmt.Sprintf("language=%q", code))
}

// typeInto sends a word through the text box that a route's button opens.
func (s *server) typeInto(user discord.ID, m discord.Message, route control.Route, word string) discord.Message {
	s.t.Helper()
	return s.do(s.submit(user, s.want(textBox, press(user, s.button(m, route))).Modal, word)).Message
}

func (s *server) answerOf(user uint64, puzzle wordle.Puzzle) string {
	s.t.Helper()
	return s.player(user).Dailies[player.SeriesOf(puzzle, guild)].Game.Answer
}

func TestAPrivateMessageGoesByTheSettingThenTheAppThenTheServer(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		help := func(locale string, want language.Code) {
			s.t.Helper()
			s.locale = locale
			s.wantLanguage(s.say(ann, "wordle help"), want, "help.title")
		}
		help("ja", "en")
		help("es-419", "es")
		s.speak("de")
		help("ja", "de")
		help("en-GB", "en")
		help("pt-BR", "pt")
		s.wantLanguage(s.say(ann, "wordle settings", `language="ru"`), "ru", "settings.saved")
		help("pt-BR", "ru")
		s.wantLanguage(s.say(ann, "wordle coop"), "de", "coop.title")
		s.wantLanguage(s.say(ann, "wordle settings", `language="auto"`), "pt", "settings.saved")

		s.say(ann, "wordle settings", `language="fr"`)
		s.do(press(ann, control.Erase.ID()))
		help("ja", "de")
	})
}

func TestAServersLanguageSetsItsPuzzleUnlessItChoseOne(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		want := func(puzzle wordle.Puzzle) {
			t.Helper()
			server, err := s.store.Server(t.Context(), guild)
			if s.must(err); server.Puzzle != puzzle {
				t.Fatalf("the default puzzle is %s, want %s", server.Puzzle, puzzle)
			}
		}
		s.locale = "fr"
		s.say(admin, "wordle-admin setup", `hour=8`)
		want("en5")
		s.speak("es")
		want("es5")
		s.say(admin, "wordle-admin setup", `puzzle="de6"`)
		s.speak("ru")
		want("de6")
	})
}

func TestEachPuzzleHasItsOwnStreakLeaderboardAndArchive(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.locale = "en-US"
		for _, puzzle := range wordle.Puzzles(nil)[2:12] {
			option, in := fmt.Sprintf("puzzle=%q", puzzle), builtIn(puzzle.Language())
			s.wantText(s.say(ann, "wordle leaderboard", option), "No streaks yet")
			board := s.say(ann, "wordle play", option)
			spelled := in.Spelled(s.answerOf(ann, puzzle))
			board = s.fill(ann, board, "Guess", in.Upper(spelled))
			s.wantText(board, in.Name(), "**"+in.Upper(spelled)+"**", "Streak: **1**", string(in.Code())+".wiktionary.org/wiki/"+url.PathEscape(spelled))
			s.wantText(s.click(ann, board, "Analyse"), "Skill")
			s.wantText(s.say(ann, "wordle leaderboard", option), "user1")
		}
		word := s.answerOf(ann, "ru6")
		sleepUntil(12, 12)
		s.wantText(s.fill(bob, s.pick(bob, s.say(bob, "wordle archive", `puzzle="ru6"`), "10 Jun"), "Guess", word), "You found")
	})
}

func TestAGuessGoesToTheBoardThatHasItsLetters(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.say(ann, "wordle guess", `word="abaca"`, `puzzle="en5"`)
		s.say(ann, "wordle practice", `language="ru"`)
		s.do(guess(ann, "ЩЁТКА"))
		refused := s.want(refusal, guess(ann, neverAnAnswer)).Message
		s.wantText(refused, "А–Я")
		s.click(ann, refused, "ABACA")
		s.wantGuesses("abaca", neverAnAnswer)
		if got := s.player(ann).Practice.Game.Guesses; !slices.Equal(got, []string{"щетка"}) {
			t.Errorf("the Russian game has the guesses %q", got)
		}
		s.wantText(s.say(bob, "wordle guess", `word="crane"`, `puzzle="ru5"`), "А–Я")
	})
}

func TestHardModeAsksForALetterOfTheLanguage(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.say(ann, "wordle settings", "hard=true")
		board := s.click(ann, *s.do(command(cy, "wordle challenge", `word="SUEÑO"`, `language="es"`)).FollowUp, "Play")
		board = s.fill(ann, board, "Guess", "niñas")
		s.wantText(s.fill(ann, board, "Guess", "salsa"), "must contain **Ñ**")
	})
}

func TestAChallengeIsRevealedAsItsAuthorSpelledIt(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		box := s.want(textBox, command(cy, "wordle challenge", `language="fr"`)).Modal
		post := *s.do(s.submit(cy, box, "Côté")).FollowUp
		s.wantText(post, "Français")
		s.wantText(s.fill(ann, s.click(ann, post, "Play"), "Guess", "cote"), "**CÔTÉ**")
		s.wantText(s.say(cy, "wordle challenge", `word="merde"`, `language="fr"`), builtIn("en").Say("challenge.blocked"))
	})
}

func TestGamesTakeTheServersLanguageOrTheOneAskedForAndKeepIt(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.speak("de")
		s.locale = "en-US"
		want := func(what string, game wordle.Game, code language.Code) {
			t.Helper()
			if !builtIn(code).IsAnswer(game.Answer) || builtIn(game.Language) != builtIn(code) {
				t.Errorf("%s is %+v, want a word in %s", what, game, code)
			}
		}
		gameOf := func(m discord.Message, route control.Route) together.Ref {
			id, _ := firstArgument(s.button(m, route))
			return together.Ref{Channel: channel, ID: id}
		}
		s.say(ann, "wordle practice")
		want("practice", s.player(ann).Practice.Game, "de")
		board := s.say(ann, "wordle practice", `language="en"`)
		s.click(ann, s.fill(ann, board, "Guess", s.player(ann).Practice.Game.Answer), "Practice")
		want("the next practice", s.player(ann).Practice.Game, "en")

		board = s.say(ann, "wordle coop", `language="ru"`)
		coop := s.coop(gameOf(board, control.AskCoopGuess))
		want("co-op", coop.Game, "ru")
		board = s.typeInto(ann, board, control.AskCoopGuess, builtIn("ru").Upper(coop.Game.Answer))
		want("the next word", s.coop(gameOf(s.do(press(bob, s.button(board, control.NextWord))).Message, control.AskCoopGuess)).Game, "ru")

		lobby := s.say(ann, "wordle race", `language="pt"`, "length=7")
		race := s.race(gameOf(lobby, control.JoinRace))
		want("the race", race.Word(), "pt")
		s.do(press(bob, control.JoinRace.ID(race.ID)))
		s.do(press(ann, control.StartRace.ID(race.ID)))
		s.wantText(s.do(guess(bob, builtIn("pt").Spelled(race.Answer))).Message, "You found")
		time.Sleep(together.RaceLasts)
		want("the rematch", s.race(gameOf(s.do(press(bob, control.Rematch.ID(race.ID))).Message, control.JoinRace)).Word(), "pt")
	})
}

func TestALibraryHasTheLettersAndDictionaryOfItsServer(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.locale = "en-US"
		s.speak("es")
		s.importWords("Palabra;Fecha;Significado\nSUEÑO;10 de junio de 2026;dream\nAÑOS;;\ncamión;;")
		s.wantEntries("años", "camion /", "sueño 2026-06-10 dream/")
		s.want(refusal, guess(ann, "crwth"))
		for _, word := range []string{"árbol", "niños", "perro"} {
			s.want(toPlayer, guess(ann, word))
		}
		s.wantText(s.do(guess(ann, "sueño")).Message, "**SUEÑO**")
		s.wantText(s.say(admin, "wordle-admin library"), "CAMIÓN")
	})
}

func TestAChangeOfLanguageNamesTheWordsItSpoilsAndAsksFirst(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.locale = "en-US"
		s.speak("es")
		s.importWords("sueño,2026-06-10\ncaña,\ncana,\nperro,")
		s.say(bob, "wordle play")
		question := s.speak("en")
		s.wantText(question, "SUEÑO → SUENO", "1 word would be removed", "CAÑA")
		s.wantEntries("cana", "caña", "perro", "sueño 2026-06-10")
		s.wantText(s.say(admin, "wordle-admin setup"), "Español")

		s.say(admin, "wordle-admin add", `words="niño"`)
		question = s.click(admin, question, "Change language")
		s.wantText(question, "nothing was done", "NIÑO → NINO")
		s.wantText(s.click(admin, question, "Change language"), "now **English**")
		s.wantEntries("cana", "nino /", "perro", "sueno 2026-06-10 /")
		// The word in play can still be typed, by those who had opened it and those who had not.
		for _, user := range []discord.ID{ann, bob} {
			s.wantText(s.do(guess(user, "sueño")).Message, "You found")
		}
		s.wantText(s.speak("es"), "Saved")
		s.wantEntries("cana", "niño", "perro", "sueño 2026-06-10")
	})
}

func TestTheOtherOptionsAreSavedWhileALanguageAwaitsItsAnswer(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.importWords("comet")
		reply := s.want(toPlayer, command(admin, "wordle-admin setup", `language="ru"`, `timezone="Europe/Moscow"`))
		s.wantText(reply.Message, "English", "Europe/Moscow")
		s.wantText(*reply.FollowUp, "COMET")
	})
}

func TestPostsAndRemindersThatAnswerNobodyHaveALanguage(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.say(admin, "wordle-admin setup", `channel="5"`, `language="de"`, `puzzle="en5"`)
		s.locale = "fr"
		s.say(ann, "wordle settings", `reminder="10:00"`)
		s.say(bob, "wordle settings", `reminder="10:00"`)
		s.say(bob, "wordle settings", `language="ru"`)
		s.win(ann)
		s.win(bob)
		s.setResults(6, mayPost)
		due, err := s.store.DuePosts(t.Context(), time.Now().Add(time.Minute))
		s.must(err)
		edit, err := s.store.ClaimPost(t.Context(), due[0], time.Now().Add(time.Minute))
		s.must(err)
		s.wantLanguage(s.handler.Draw(edit, time.Now()), "de", "button.play")

		sleepUntil(11, 10)
		s.wantLanguage(s.handler.Recap(s.recap()), "de", "recap.yesterday")
		for user, code := range map[uint64]language.Code{ann: "fr", bob: "ru"} {
			nudge, err := s.store.ClaimReminder(t.Context(), user, time.Now())
			s.must(err)
			s.wantLanguage(s.handler.Remind(nudge), code, "button.stop_reminders")
		}
	})
}

func TestARecapHasTheDefaultPuzzleAndThoseThatWerePlayedMost(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.say(admin, "wordle-admin setup", `channel="5"`)
		for _, puzzle := range wordle.Puzzles(nil)[1:12] {
			for user := range discord.ID(1 + strings.Count("de6 fr5 ru6", string(puzzle))) {
				s.fill(user+1, s.say(user+1, "wordle play", fmt.Sprintf("puzzle=%q", puzzle)), "Guess", s.answerOf(uint64(user+1), puzzle))
			}
		}
		sleepUntil(11, 9)
		var got []wordle.Puzzle
		for _, section := range s.recap().Sections {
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
			inServer(t, func(t *testing.T, s *server) {
				s.speak(code)
				in := builtIn(code)
				board := s.say(ann, "memory play", fmt.Sprintf("theme=%q", in.Say("theme.fruit")))
				turned := textOf(s.click(ann, board, "A1"))
				if !slices.ContainsFunc(in.List("theme.fruit_cards"), func(name string) bool { return strings.Contains(turned, "A1 "+name) }) {
					t.Errorf("no card is named in:\n%s", turned)
				}
				for _, typed := range []string{days, "Mon-Fri", in.List("date.working_week")[0]} {
					s.say(admin, "wordle-admin setup", `days="sunday"`)
					s.wantText(s.say(admin, "wordle-admin setup", fmt.Sprintf("days=%q", typed)), "**"+in.List("date.working_week")[0]+"**")
				}
				for _, offered := range s.suggestions("wordle-admin setup", "days", in.List("date.weekdays")[0]+", "+in.List("date.weekdays")[2]) {
					s.wantText(s.say(admin, "wordle-admin setup", fmt.Sprintf("days=%q", offered)), "**"+offered+"**")
				}
			})
		})
	}
}

func TestRemovingALanguageLosesNoGameOrStreak(t *testing.T) {
	t.Parallel()
	withTurkish, err := state.OpenLanguages(fstest.MapFS{
		"tr/language.toml": {Data: []byte("letters = \"akğıitp\"\nkeyboard = [\"akğıitp\"]\ndaily = [5]")},
		"tr/answers.txt":   {Data: []byte("kâğıt")}, "tr/guesses.txt": {Data: []byte("kitap")},
	})
	if err != nil {
		t.Fatal(err)
	}
	inServerWith(t, withTurkish, func(_ *testing.T, s *server) {
		s.speak("tr")
		s.say(ann, "wordle settings", `language="tr"`)
		won := s.do(guess(ann, "KAĞIT")).Message
		shared := s.click(ann, won, "Share")
		practice := s.fill(ann, s.say(ann, "wordle practice"), "Guess", "kitap")
		coop := s.say(ann, "wordle coop")
		s.click(admin, s.previewWords("kağıtpa"), "Add")
		own := func(word string) discord.Message {
			return s.say(ann, "wordle guess", fmt.Sprintf("word=%q", word), `puzzle="server"`)
		}
		// No dictionary covers its length.
		own("aaaaaaa")
		s.wantText(own("kağıtpa"), "in 2 guesses")
		s.wantText(s.say(bob, "wordle practice", "length=8"), "no words of 8 letters")

		s.start(nil)
		for _, refused := range []discord.Message{s.click(ann, shared, "Play"), s.fill(ann, practice, "Guess", "kağıt"), s.fill(ann, coop, "Guess", "kitap")} {
			s.wantText(refused, "no longer installed")
		}
		s.wantText(s.win(ann), "Streak: **1**")
		s.sweepUntil(15, 12)

		s.start(withTurkish)
		s.wantText(s.fill(ann, s.say(ann, "wordle play"), "Guess", "kağıt"), "Streak: **2**")
		s.wantText(own("kağıtpa"), "Streak: **2**")
		s.wantText(s.fill(ann, practice, "Guess", "kağıt"), "**KÂĞIT** in 2 guesses")
	})
}

func TestAServersWordKeepsTheLanguageThatItWasDrawnIn(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.locale = "en-US"
		s.wantText(s.previewWords("sueño,2026-06-10"), "SUEÑO → SUENO", "language is English")
		s.importWords("sueño,2026-06-10\nniños,2026-06-11")
		s.say(ann, "wordle play")
		s.speak("es")
		s.wantText(s.do(guess(bob, "sueño")).Message, "**SUEÑO** in 1 guess")
		sleepUntil(11, 12)
		s.wantText(s.do(guess(bob, "niños")).Message, "**NIÑOS** in 1 guess")
		s.wantText(s.fill(cy, s.say(cy, "wordle archive", `date="2026-06-10"`), "Guess", "sueño"), "in 1 guess")
	})
}

func TestAWordNeverTakesThePlaceOfOneWithOtherAccents(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.locale = "en-US"
		s.speak("fr")
		s.importWords("word,date,meaning\npêche,2026-06-10,\npêche,,peach")
		preview := s.previewWords("word,meaning\npéché,sin")
		s.wantText(preview, "Line 2: PÉCHÉ is played with the same letters as PÊCHE")
		s.click(admin, preview, "Add")
		s.wantEntries("peche 2026-06-10 peach/")
		s.click(admin, s.previewWords("peche"), "Replace all")
		s.do(guess(ann, "peche"))
		s.wantResults(s.results(`from="1 June"`, `to="30 June"`), "user1,2026-06-10,PÊCHE,1,yes,no")
	})
}

func TestADeckIsNotHiddenByAThemesNameInAnotherLanguage(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.importDeck("Tiere", strings.ReplaceAll(sums(6), ",", ",2027-03-14,"))
		s.locale = "de"
		if s.say(ann, "memory play", `theme="Tiere"`); !strings.Contains(fmt.Sprint(s.annsPairs()), "42") {
			t.Errorf("the game has the pairs %q", s.annsPairs())
		}
	})
}

func TestAWordStaysInPlayWhenTheServersLanguageChangesItsLetters(t *testing.T) {
	for _, c := range []struct{ from, to language.Code }{{"en", "de"}, {"de", "en"}} {
		t.Run(string(c.from+" to "+c.to), func(t *testing.T) {
			inServer(t, func(_ *testing.T, s *server) {
				s.locale = "en-US"
				s.speak(c.from)
				s.importWords("müsli,2026-06-10")
				s.say(ann, "wordle play", `puzzle="server"`)
				if reply := s.do(command(admin, "wordle-admin setup", fmt.Sprintf("language=%q", c.to))); reply.Refused {
					s.do(press(admin, s.button(reply.Message, control.ChangeLanguage)))
				}
				library := s.say(admin, "wordle-admin library")
				s.wantNoText(library, "too late")
				s.wantText(s.fill(admin, s.pick(admin, library, "SLI"), "Set date", "2026-06-12"), "already", "10 Jun")

				s.fill(admin, s.pick(admin, library, "SLI"), "Meaning", "oats")
				s.wantText(s.say(ann, "wordle guess", `word="müsli"`, `puzzle="server"`), "in 1 guess", "oats")

				s.click(admin, s.pick(admin, library, "SLI"), "Remove")
				s.say(admin, "wordle-admin add", `words="müsli apfel"`)
				for day, word := range []string{"apfel", "müsli"} {
					sleepUntil(11+day, 12)
					s.wantText(s.say(ann, "wordle guess", fmt.Sprintf("word=%q", word), `puzzle="server"`), "in 1 guess")
				}
			})
		})
	}
}
