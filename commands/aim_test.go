package commands_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/view/control"
)

const sevenLetters = "aarrghh"

func (s *server) wantPractice(want ...string) {
	s.t.Helper()
	if got := s.player(ann).Practice.Game.Guesses; !slices.Equal(got, want) {
		s.t.Fatalf("the practice game has %q, want %q", got, want)
	}
}

func TestAGuessAsksBeforeItStartsADailyGameInAnotherBoardsPlace(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.fill(ann, s.click(ann, s.zebraChallenge(), "Play"), "Guess", neverAnAnswer)
		time.Sleep(16 * time.Minute)
		asked := guess(ann, "zebra")
		question := s.want(refusal, asked).Message
		s.wantText(s.want(refusal, asked).Message, "Which game is **ZEBRA** for?")
		s.wantGuesses()
		s.wantSecret("zebra", discord.Message{Rows: question.Rows})

		if live := s.want(redrawn, press(ann, s.labelled(question, "challenge"))).Live; live == nil {
			s.t.Error("the challenge's post is left as it was")
		}
		s.wantText(s.click(ann, question, "challenge"), "You found **ZEBRA** in 2 guesses")
		s.wantText(s.click(ann, question, "#161"), "not used here")
		s.wantGuesses()
	})
}

func TestOneGuessTooManyAsksToo(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.say(ann, "wordle play")
		s.say(ann, "wordle practice")
		s.want(toPlayer, guess(ann, s.player(ann).Practice.Game.Answer))
		question := s.want(refusal, guess(ann, neverAnAnswer)).Message
		s.wantText(s.click(ann, question, "finished"), "already over")
		s.wantGuesses()
		s.click(ann, question, "#161")
		s.wantGuesses(neverAnAnswer)
	})
}

func TestAHeldGuessLapses(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.say(ann, "wordle practice")
		time.Sleep(time.Hour)
		question := s.want(refusal, guess(ann, neverAnAnswer)).Message
		time.Sleep(time.Hour)
		s.wantText(s.click(ann, question, "#161"), "no longer waiting")
		s.wantGuesses()
	})
}

func TestATypoDoesNotTurnTheNextGuessToTheDailyWord(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.say(ann, "wordle practice")
		time.Sleep(time.Hour)
		refused := s.want(refusal, guess(ann, "aahe")).Message
		s.wantText(refused, "**AAHE** doesn't fit any")
		s.wantText(s.want(refusal, guess(ann, neverAnAnswer)).Message, "Which game")
		s.click(ann, refused, "practice")
		s.want(toPlayer, guess(ann, neverAnAnswer))
		s.wantPractice(neverAnAnswer)
	})
}

// lastGuessLeft has ann make five guesses on the daily word, an hour ago.
func (s *server) lastGuessLeft() []string {
	misses := []string{"aahed", "aalii", "aargh", "abaca", "abaci"}
	for _, miss := range misses {
		s.want(toPlayer, guess(ann, miss))
	}
	time.Sleep(time.Hour)
	return misses
}

func TestATypoOnTheBoardInUseCostsNoOtherBoardAGuess(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		misses := s.lastGuessLeft()
		s.say(ann, "wordle play", `puzzle="en6"`)
		typo := guess(ann, "plant")
		refused := s.want(refusal, typo).Message
		s.wantText(refused, "**PLANT** has 5 letters, but this word has 6", "6 letters")
		s.wantText(s.want(refusal, typo).Message, "**PLANT** has 5 letters")
		s.wantSecret("plant", discord.Message{Rows: refused.Rows})
		s.wantGuesses(misses...)

		if last := refused.Embeds[0].Description; !strings.HasSuffix(last, "did not use a guess.\nTo play **PLANT** in another game instead, pick it below.") {
			s.t.Errorf("the buttons stand under:\n%s", last)
		}
		for range 2 {
			s.want(redrawn, press(ann, s.labelled(refused, "5 letters")))
		}
		s.wantGuesses(append(misses, "plant")...)
	})
}

func TestATypoThatWasPutRightIsNoLongerHeld(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		misses := s.lastGuessLeft()
		s.say(ann, "wordle play", `puzzle="en6"`)
		refused := s.want(refusal, guess(ann, "plant")).Message
		s.wantText(s.want(toPlayer, guess(ann, "aahing")).Message, "6 letters", "AAHING")
		s.wantText(s.click(ann, refused, "5 letters"), "not used here")
		s.wantGuesses(misses...)
	})
}

func TestCancelAndAChoiceTogetherTellTheTruth(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.say(ann, "wordle practice")
		time.Sleep(time.Hour)
		question := s.want(refusal, guess(ann, "plant")).Message
		for range 2 {
			s.wantText(s.click(ann, question, "Cancel"), "Nothing was changed")
		}
		s.wantText(s.click(ann, question, "practice"), "not used here")
		s.wantPractice()

		time.Sleep(time.Hour)
		question = s.want(refusal, guess(ann, "plant")).Message
		s.click(ann, question, "practice")
		s.wantNoText(s.click(ann, question, "Cancel"), "Nothing was changed")
		s.wantPractice("plant")
	})
}

func TestAGuessAsksIfTheBoardUsedLastHasEnded(t *testing.T) {
	for name, end := range map[string]func(*server){
		"a daily word that is opened again": func(s *server) {
			s.winPuzzle(ann, "es5")
			time.Sleep(time.Hour)
			s.say(ann, "wordle play", `puzzle="es5"`)
		},
		"a challenge that is opened again": func(s *server) {
			post := s.zebraChallenge()
			s.fill(ann, s.click(ann, post, "Play"), "Guess", "zebra")
			time.Sleep(time.Hour)
			s.click(ann, post, "Play")
		},
		"a challenge that has expired": func(s *server) {
			post := s.zebraChallenge()
			time.Sleep(player.ChallengeLasts - 5*time.Minute)
			s.click(ann, post, "Play")
			time.Sleep(8 * time.Minute)
		},
		"a race whose time ran out some minutes ago": func(s *server) {
			s.startedRace(ann, bob)
			s.want(toPlayer, guess(ann, neverAnAnswer))
			time.Sleep(together.RaceLasts + 5*time.Minute)
		},
		"a co-op word that someone else has found": func(s *server) {
			board := s.say(ann, "wordle coop")
			s.do(s.typed(ann, board, neverAnAnswer))
			s.do(s.typed(bob, board, s.coop(gameOn(board)).Game.Answer))
		},
	} {
		t.Run(name, func(t *testing.T) {
			inServer(t, func(_ *testing.T, s *server) {
				end(s)
				for range 2 {
					s.wantText(s.want(refusal, guess(ann, "plant")).Message, "Which game")
				}
				s.wantGuesses()
			})
		})
	}
}

func TestASeventhGuessInPracticeIsNotSpentOnTheDailyWord(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		misses := s.lastGuessLeft()
		s.say(ann, "wordle practice")
		for _, miss := range append(misses, "abaft") {
			s.want(toPlayer, guess(ann, miss))
		}
		s.wantText(s.click(ann, s.want(refusal, guess(ann, "plant")).Message, "Cancel"), "Nothing was changed")
		s.wantGuesses(misses...)
	})
}

func TestARegularsFirstGuessOfTheDayKeepsToTheirPuzzle(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.winPuzzle(ann, "es5")
		s.winPuzzle(bob, wordle.English6)
		s.winPuzzle(cy, "es5")
		sleepUntil(13, 12)
		question := s.want(refusal, guess(ann, "pasta")).Message
		s.wantText(s.click(ann, question, "Español"), "PASTA")
		s.wantGuesses()
		s.wantText(s.want(toPlayer, guess(bob, "aahing")).Message, "6 letters", "AAHING")

		sleepUntil(14, 12)
		if s.want(toPlayer, guess(cy, "pasta")); !s.today(cy).Started() {
			t.Error("a puzzle that was played four days ago is still in the way")
		}
	})
}

func TestAGuessAsksIfAnotherBoardWasUsedMoreLatelyThatDay(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.want(toPlayer, guess(ann, neverAnAnswer))
		s.say(ann, "wordle practice", "length=7")
		time.Sleep(time.Hour)
		s.wantText(s.want(refusal, guess(ann, "aalii")).Message, "Which game")
		s.wantGuesses(neverAnAnswer)
		sleepUntil(11, 12)
		s.want(toPlayer, guess(ann, "aalii"))
		s.wantGuesses("aalii")
	})
}

func TestAQuestionOffersTheLatestTwentyBoards(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		for author := range discord.ID(30) {
			s.click(ann, *s.do(command(10+author, "wordle challenge", `word="kiwi"`)).FollowUp, "Play")
		}
		time.Sleep(time.Hour)
		question := s.want(refusal, guess(ann, "kiwi")).Message
		choices := controls(question, control.PlaceGuess)
		if len(choices) != 20 || len(question.Rows) != 5 || question.Rows[4][0].Label != "Cancel" {
			t.Fatalf("the choices are %+v", question.Rows)
		}
		s.do(press(ann, choices[0]))
		challenges := s.player(ann).Challenges
		if !challenges[slices.Max(slices.Collect(maps.Keys(challenges)))].Game.Won() {
			t.Error("the first choice is not the latest board")
		}
	})
}

func TestARemindersPlayAndBareStatsOpenAPuzzleThatThePlayerPlays(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		playInDM := func(user discord.ID) discord.Message {
			in := press(user, s.labelled(view.English().ReminderWelcome(20), "Play"))
			in.GuildID, in.Context = 0, discord.InBotDM
			return s.do(in).Message
		}
		s.say(admin, "wordle-admin add", `words="comet"`)
		s.win(ann)
		sleepUntil(20, 12)
		s.winPuzzle(ann, "es5")
		s.winPuzzle(bob, wordle.ServerWords)
		sleepUntil(21, 12)
		s.wantText(playInDM(ann), "5 letters · Español")
		s.wantText(playInDM(bob), "discord.com/channels/100")
		s.wantText(playInDM(cy), "Wordle #172 · 5 letters")
		s.wantText(s.say(ann, "wordle stats"), "Español", "Streak **1**")
		s.wantText(s.say(cy, "wordle stats", `player="2"`), "Played **1**")

		s.win(ann)
		sleepUntil(22, 12)
		s.winPuzzle(ann, "es5")
		s.wantNoText(s.say(ann, "wordle stats"), "Español")
	})
}

func TestAGuessThatFitsOneOpenBoardGoesThere(t *testing.T) {
	for name, then := range map[string]func(*server){
		"an hour later": func(*server) { time.Sleep(time.Hour) },
		"a day later":   func(*server) { time.Sleep(24 * time.Hour) },
		"where the default has no word": func(s *server) {
			s.say(admin, "wordle-admin setup", `puzzle="server"`)
			time.Sleep(time.Hour)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inServer(t, func(_ *testing.T, s *server) {
				s.say(ann, "wordle practice", "length=7")
				then(s)
				s.want(toPlayer, guess(ann, sevenLetters))
				s.wantPractice(sevenLetters)
			})
		})
	}
}

func TestPlayLeadsToEveryUnfinishedGame(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.fill(ann, s.say(ann, "wordle practice"), "Guess", neverAnAnswer)
		s.say(ann, "wordle guess", `word="aahing"`, `puzzle="en6"`)
		board := s.say(ann, "wordle play")
		s.wantText(s.click(ann, board, "6 letters"), "AAHING")
		s.wantText(s.click(ann, board, "practice"), "AAHED")
		s.want(toPlayer, guess(ann, "aalii"))
		s.wantPractice(neverAnAnswer, "aalii")

		for author := range discord.ID(75) {
			s.click(ann, *s.do(command(10+author, "wordle challenge", `word="kiwi"`)).FollowUp, "Play")
		}
		s.say(admin, "wordle-admin setup", `puzzle="server"`)
		wordless, offered := s.want(refusal, command(ann, "wordle play")).Message, 0
		for _, list := range slices.Concat(wordless.Rows...) {
			offered += len(list.Options)
		}
		if s.wantText(s.pick(ann, wordless, "6 letters"), "AAHING"); offered != 77 {
			t.Errorf("%d games are offered", offered)
		}
	})
}

func TestAPracticeGameIsGivenUpOnlyAfterAQuestion(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		won := s.win(ann)
		first, second := s.click(ann, won, "Practice"), s.click(ann, won, "Practice")
		s.fill(ann, first, "Guess", neverAnAnswer)
		s.fill(ann, second, "Guess", "aalii")
		s.want(refusal, press(ann, s.labelled(won, "Practice")))
		question := s.want(refusal, command(ann, "wordle practice", "length=7")).Message
		s.wantText(s.click(ann, question, "Keep playing"), "AALII")
		s.wantPractice(neverAnAnswer, "aalii")
		s.wantText(s.click(ann, question, "Start over"), "7 letters")
		s.wantPractice()
		if left := s.fill(ann, first, "Guess", "aargh"); len(left.Rows) > 0 {
			s.t.Errorf("the replaced board still has %+v", left.Rows)
		}
	})
}

func TestAGuessThatMayBeASlipAsks(t *testing.T) {
	for name, before := range map[string]func(*server){
		"a practice game has just ended, hours into the daily one": func(s *server) {
			s.want(toPlayer, guess(ann, "aalii"))
			time.Sleep(3 * time.Hour)
			s.say(ann, "wordle practice")
			s.want(toPlayer, guess(ann, s.player(ann).Practice.Game.Answer))
		},
		"the daily game has just ended, and an old challenge is open": func(s *server) {
			s.click(ann, s.zebraChallenge(), "Play")
			time.Sleep(48 * time.Hour)
			s.win(ann)
		},
		"two old challenges are open": func(s *server) {
			s.win(ann)
			s.click(ann, s.zebraChallenge(), "Play")
			s.click(ann, s.zebraChallenge(), "Play")
			time.Sleep(time.Hour)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inServer(t, func(t *testing.T, s *server) {
				before(s)
				question := s.want(refusal, guess(ann, neverAnAnswer)).Message
				if s.wantText(question, "Which game"); len(question.Rows) != 3 || question.Rows[0][0].Label == question.Rows[1][0].Label {
					t.Errorf("the choices are %+v", question.Rows)
				}
			})
		})
	}
}

func TestAGuessSoonAfterMidnightIsNotSpentOnTheNewWord(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		sleepUntil(10, 22)
		s.want(toPlayer, guess(ann, neverAnAnswer))
		time.Sleep(130 * time.Minute)
		s.wantText(s.want(refusal, guess(ann, "aalii")).Message, "counts as a loss", "was not used")
		s.want(toPlayer, guess(ann, "aargh"))
		s.wantGuesses("aargh")
	})
}
