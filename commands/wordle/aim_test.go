package wordle_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/commands/home"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/view"
)

const sevenLetters = "aarrghh"

func wantPractice(s *rig.Server, want ...string) {
	s.T.Helper()
	if got := s.Player(rig.Ann).Practice.Game.Guesses; !slices.Equal(got, want) {
		s.T.Fatalf("the practice game has %q, want %q", got, want)
	}
}

func TestAGuessAsksBeforeItStartsADailyGameInAnotherBoardsPlace(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Fill(rig.Ann, s.Click(rig.Ann, s.ZebraChallenge(), "Play"), "Guess", rig.NeverAnAnswer)
		time.Sleep(16 * time.Minute)
		asked := rig.Guess(rig.Ann, "zebra")
		question := s.Want(rig.Refusal, asked).Message
		s.WantText(s.Want(rig.Refusal, asked).Message, "Which game is **ZEBRA** for?")
		s.WantGuesses()
		s.WantSecret("zebra", discord.Message{Rows: question.Rows})

		if live := s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Labelled(question, "challenge"))).Live; live == nil {
			s.T.Error("the challenge's post is left as it was")
		}
		s.WantText(s.Click(rig.Ann, question, "challenge"), "You found **ZEBRA** in 2 guesses")
		s.WantText(s.Click(rig.Ann, question, "#161"), "That guess expired")
		s.WantGuesses()
	})
}

func TestOneGuessTooManyAsksToo(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle play")
		s.Say(rig.Ann, "wordle practice")
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, s.Player(rig.Ann).Practice.Game.Answer))
		question := s.Want(rig.Refusal, rig.Guess(rig.Ann, rig.NeverAnAnswer)).Message
		s.WantText(s.Click(rig.Ann, question, "finished"), "already over")
		s.WantGuesses()
		s.Click(rig.Ann, question, "#161")
		s.WantGuesses(rig.NeverAnAnswer)
	})
}

func TestAHeldGuessLapses(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle practice")
		time.Sleep(time.Hour)
		question := s.Want(rig.Refusal, rig.Guess(rig.Ann, rig.NeverAnAnswer)).Message
		time.Sleep(time.Hour)
		s.WantText(s.Click(rig.Ann, question, "#161"), "That guess expired")
		s.WantGuesses()
	})
}

func TestATypoDoesNotTurnTheNextGuessToTheDailyWord(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle practice")
		time.Sleep(time.Hour)
		refused := s.Want(rig.Refusal, rig.Guess(rig.Ann, "aahe")).Message
		s.WantText(refused, "**AAHE** doesn't fit any")
		s.WantText(s.Want(rig.Refusal, rig.Guess(rig.Ann, rig.NeverAnAnswer)).Message, "Which game")
		s.Click(rig.Ann, refused, "practice")
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer))
		wantPractice(s, rig.NeverAnAnswer)
	})
}

// lastGuessLeft has ann make five guesses on the daily word, an hour ago.
func lastGuessLeft(s *rig.Server) []string {
	misses := []string{"aahed", "aalii", "aargh", "abaca", "abaci"}
	for _, miss := range misses {
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, miss))
	}
	time.Sleep(time.Hour)
	return misses
}

func TestATypoOnTheBoardInUseCostsNoOtherBoardAGuess(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		misses := lastGuessLeft(s)
		s.Say(rig.Ann, "wordle play", `puzzle="en6"`)
		typo := rig.Guess(rig.Ann, "plant")
		refused := s.Want(rig.Refusal, typo).Message
		s.WantText(refused, "**PLANT** has 5 letters, but this word has 6", "6 letters")
		s.WantText(s.Want(rig.Refusal, typo).Message, "**PLANT** has 5 letters")
		s.WantSecret("plant", discord.Message{Rows: refused.Rows})
		s.WantGuesses(misses...)

		if last := refused.Embeds[1].Description; !strings.HasSuffix(last, "did not use a guess.\nTo play **PLANT** in another game instead, pick it below.") {
			s.T.Errorf("the buttons stand under:\n%s", last)
		}
		for range 2 {
			s.Want(rig.Redrawn, rig.Press(rig.Ann, s.Labelled(refused, "5 letters")))
		}
		s.WantGuesses(append(misses, "plant")...)
	})
}

func TestATypoThatWasPutRightIsNoLongerHeld(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		misses := lastGuessLeft(s)
		s.Say(rig.Ann, "wordle play", `puzzle="en6"`)
		refused := s.Want(rig.Refusal, rig.Guess(rig.Ann, "plant")).Message
		s.WantText(s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aahing")).Message, "6 letters", "AAHING")
		s.WantText(s.Click(rig.Ann, refused, "5 letters"), "That guess expired")
		s.WantGuesses(misses...)
	})
}

func TestCancelAndAChoiceTogetherTellTheTruth(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Ann, "wordle practice")
		time.Sleep(time.Hour)
		question := s.Want(rig.Refusal, rig.Guess(rig.Ann, "plant")).Message
		for range 2 {
			s.WantText(s.Click(rig.Ann, question, "Cancel"), "Nothing was changed")
		}
		s.WantText(s.Click(rig.Ann, question, "practice"), "That guess expired")
		wantPractice(s)

		time.Sleep(time.Hour)
		question = s.Want(rig.Refusal, rig.Guess(rig.Ann, "plant")).Message
		s.Click(rig.Ann, question, "practice")
		s.WantNoText(s.Click(rig.Ann, question, "Cancel"), "Nothing was changed")
		wantPractice(s, "plant")
	})
}

func TestAGuessAsksIfTheBoardUsedLastHasEnded(t *testing.T) {
	for name, end := range map[string]func(*rig.Server){
		"a daily word that is opened again": func(s *rig.Server) {
			s.WinPuzzle(rig.Ann, "es5")
			time.Sleep(time.Hour)
			s.Say(rig.Ann, "wordle play", `puzzle="es5"`)
		},
		"a challenge that is opened again": func(s *rig.Server) {
			post := s.ZebraChallenge()
			s.Fill(rig.Ann, s.Click(rig.Ann, post, "Play"), "Guess", "zebra")
			time.Sleep(time.Hour)
			s.Click(rig.Ann, post, "Play")
		},
		"a challenge that has expired": func(s *rig.Server) {
			post := s.ZebraChallenge()
			time.Sleep(player.ChallengeLasts - 5*time.Minute)
			s.Click(rig.Ann, post, "Play")
			time.Sleep(8 * time.Minute)
		},
		"a race whose time ran out some minutes ago": func(s *rig.Server) {
			s.StartedRace(rig.Ann, rig.Bob)
			s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer))
			time.Sleep(wordle.RaceLasts + 5*time.Minute)
		},
		"a co-op word that someone else has found": func(s *rig.Server) {
			board := s.Say(rig.Ann, "wordle coop")
			s.Do(s.Typed(rig.Ann, board, rig.NeverAnAnswer))
			s.Do(s.Typed(rig.Bob, board, s.Coop(rig.GameOn(board)).Game.Answer))
		},
	} {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				end(s)
				for range 2 {
					s.WantText(s.Want(rig.Refusal, rig.Guess(rig.Ann, "plant")).Message, "Which game")
				}
				s.WantGuesses()
			})
		})
	}
}

func TestASeventhGuessInPracticeIsNotSpentOnTheDailyWord(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		misses := lastGuessLeft(s)
		s.Say(rig.Ann, "wordle practice")
		for _, miss := range append(misses, "abaft") {
			s.Want(rig.ToPlayer, rig.Guess(rig.Ann, miss))
		}
		s.WantText(s.Click(rig.Ann, s.Want(rig.Refusal, rig.Guess(rig.Ann, "plant")).Message, "Cancel"), "Nothing was changed")
		s.WantGuesses(misses...)
	})
}

func TestARegularsFirstGuessOfTheDayKeepsToTheirPuzzle(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.WinPuzzle(rig.Ann, "es5")
		s.WinPuzzle(rig.Bob, wordle.English6)
		s.WinPuzzle(rig.Cy, "es5")
		rig.SleepUntil(13, 12)
		question := s.Want(rig.Refusal, rig.Guess(rig.Ann, "pasta")).Message
		s.WantText(s.Click(rig.Ann, question, "Español"), "PASTA")
		s.WantGuesses()
		s.WantText(s.Want(rig.ToPlayer, rig.Guess(rig.Bob, "aahing")).Message, "6 letters", "AAHING")

		rig.SleepUntil(14, 12)
		if s.Want(rig.ToPlayer, rig.Guess(rig.Cy, "pasta")); !s.Today(rig.Cy).Started() {
			t.Error("a puzzle that was played four days ago is still in the way")
		}
	})
}

func TestAGuessAsksIfAnotherBoardWasUsedMoreLatelyThatDay(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer))
		s.Say(rig.Ann, "wordle practice", "length=7")
		time.Sleep(time.Hour)
		s.WantText(s.Want(rig.Refusal, rig.Guess(rig.Ann, "aalii")).Message, "Which game")
		s.WantGuesses(rig.NeverAnAnswer)
		rig.SleepUntil(11, 12)
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aalii"))
		s.WantGuesses("aalii")
	})
}

func TestAQuestionOffersTheLatestTwentyBoards(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		for author := range discord.ID(30) {
			s.Click(rig.Ann, *s.Do(rig.Command(10+author, "wordle challenge", `word="kiwi"`)).FollowUp, "Play")
		}
		time.Sleep(time.Hour)
		question := s.Want(rig.Refusal, rig.Guess(rig.Ann, "kiwi")).Message
		choices := rig.Controls(question, control.PlaceGuess)
		if len(choices) != 20 || len(question.Rows) != 5 || question.Rows[4][0].Label != "Cancel" {
			t.Fatalf("the choices are %+v", question.Rows)
		}
		s.Do(rig.Press(rig.Ann, choices[0]))
		challenges := s.Player(rig.Ann).Challenges
		if !challenges[slices.Max(slices.Collect(maps.Keys(challenges)))].Game.Won() {
			t.Error("the first choice is not the latest board")
		}
	})
}

func TestARemindersPlayAndBareStatsOpenAPuzzleThatThePlayerPlays(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		playInDM := func(user discord.ID) discord.Message {
			in := rig.Press(user, s.Labelled(home.DrawWelcome(view.View{Language: language.English()}, 20), "Play"))
			in.GuildID, in.Context = 0, discord.InBotDM
			return s.Do(in).Message
		}
		s.Say(rig.Admin, "wordle-admin add", `words="comet"`)
		s.Win(rig.Ann)
		rig.SleepUntil(20, 12)
		s.WinPuzzle(rig.Ann, "es5")
		s.WinPuzzle(rig.Bob, wordle.ServerWords)
		rig.SleepUntil(21, 12)
		s.WantText(playInDM(rig.Ann), "5 letters · Español")
		s.WantText(playInDM(rig.Bob), "discord.com/channels/100")
		s.WantText(playInDM(rig.Cy), "Wordle #172 · 5 letters")
		s.WantText(s.Say(rig.Ann, "wordle stats"), "Español", "Streak **1**")
		s.WantText(s.Say(rig.Cy, "wordle stats", `player="2"`), "Played **1**")

		s.Win(rig.Ann)
		rig.SleepUntil(22, 12)
		s.WinPuzzle(rig.Ann, "es5")
		s.WantNoText(s.Say(rig.Ann, "wordle stats"), "Español")
	})
}

func TestAGuessThatFitsOneOpenBoardGoesThere(t *testing.T) {
	for name, then := range map[string]func(*rig.Server){
		"an hour later": func(*rig.Server) { time.Sleep(time.Hour) },
		"a day later":   func(*rig.Server) { time.Sleep(24 * time.Hour) },
		"where the default has no word": func(s *rig.Server) {
			s.Say(rig.Admin, "wordle-admin setup", `puzzle="server"`)
			time.Sleep(time.Hour)
		},
	} {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				s.Say(rig.Ann, "wordle practice", "length=7")
				then(s)
				s.Want(rig.ToPlayer, rig.Guess(rig.Ann, sevenLetters))
				wantPractice(s, sevenLetters)
			})
		})
	}
}

func TestPlayLeadsToEveryUnfinishedGame(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Fill(rig.Ann, s.Say(rig.Ann, "wordle practice"), "Guess", rig.NeverAnAnswer)
		s.Say(rig.Ann, "wordle guess", `word="aahing"`, `puzzle="en6"`)
		board := s.Say(rig.Ann, "wordle play")
		s.WantText(s.Click(rig.Ann, board, "6 letters"), "AAHING")
		s.WantText(s.Click(rig.Ann, board, "practice"), "AAHED")
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aalii"))
		wantPractice(s, rig.NeverAnAnswer, "aalii")

		for author := range discord.ID(75) {
			s.Click(rig.Ann, *s.Do(rig.Command(10+author, "wordle challenge", `word="kiwi"`)).FollowUp, "Play")
		}
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="server"`)
		wordless, offered := s.Want(rig.Refusal, rig.Command(rig.Ann, "wordle play")).Message, 0
		for _, list := range slices.Concat(wordless.Rows...) {
			offered += len(list.Options)
		}
		if s.WantText(s.Pick(rig.Ann, wordless, "6 letters"), "AAHING"); offered != 77 {
			t.Errorf("%d games are offered", offered)
		}
	})
}

func TestAPracticeGameIsGivenUpOnlyAfterAQuestion(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		won := s.Win(rig.Ann)
		first, second := s.Click(rig.Ann, won, "Practice"), s.Click(rig.Ann, won, "Practice")
		s.Fill(rig.Ann, first, "Guess", rig.NeverAnAnswer)
		s.Fill(rig.Ann, second, "Guess", "aalii")
		s.Want(rig.Refusal, rig.Press(rig.Ann, s.Labelled(won, "Practice")))
		question := s.Want(rig.Refusal, rig.Command(rig.Ann, "wordle practice", "length=7")).Message
		s.WantText(s.Click(rig.Ann, question, "Keep playing"), "AALII")
		wantPractice(s, rig.NeverAnAnswer, "aalii")
		s.WantText(s.Click(rig.Ann, question, "Start over"), "7 letters")
		wantPractice(s)
		if left := s.Fill(rig.Ann, first, "Guess", "aargh"); len(rig.Controls(left, control.AskGuess)) > 0 {
			s.T.Errorf("the replaced board still has %+v", left.Rows)
		}
	})
}

func TestAGuessThatMayBeASlipAsks(t *testing.T) {
	for name, before := range map[string]func(*rig.Server){
		"a practice game has just ended, hours into the daily one": func(s *rig.Server) {
			s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aalii"))
			time.Sleep(3 * time.Hour)
			s.Say(rig.Ann, "wordle practice")
			s.Want(rig.ToPlayer, rig.Guess(rig.Ann, s.Player(rig.Ann).Practice.Game.Answer))
		},
		"the daily game has just ended, and an old challenge is open": func(s *rig.Server) {
			s.Click(rig.Ann, s.ZebraChallenge(), "Play")
			time.Sleep(48 * time.Hour)
			s.Win(rig.Ann)
		},
		"two old challenges are open": func(s *rig.Server) {
			s.Win(rig.Ann)
			s.Click(rig.Ann, s.ZebraChallenge(), "Play")
			s.Click(rig.Ann, s.ZebraChallenge(), "Play")
			time.Sleep(time.Hour)
		},
	} {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(t *testing.T, s *rig.Server) {
				before(s)
				question := s.Want(rig.Refusal, rig.Guess(rig.Ann, rig.NeverAnAnswer)).Message
				if s.WantText(question, "Which game"); len(question.Rows) != 3 || question.Rows[0][0].Label == question.Rows[1][0].Label {
					t.Errorf("the choices are %+v", question.Rows)
				}
			})
		})
	}
}

func TestAGuessSoonAfterMidnightIsNotSpentOnTheNewWord(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		rig.SleepUntil(10, 22)
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer))
		time.Sleep(130 * time.Minute)
		s.WantText(s.Want(rig.Refusal, rig.Guess(rig.Ann, "aalii")).Message, "counts as a loss", "was not used")
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, "aargh"))
		s.WantGuesses("aargh")
	})
}
