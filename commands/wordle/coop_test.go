package wordle_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/rig"
)

func wantCoopRows(s *rig.Server, board discord.Message, want ...string) {
	s.T.Helper()
	if got := s.Coop(rig.GameOn(board)).Game.Guesses; !slices.Equal(got, want) {
		s.T.Fatalf("the board has %q, want %q", got, want)
	}
}

func TestARefusedCoopGuessIsPrivateAndCostsNothing(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Want(rig.ToAll, rig.Command(rig.Ann, "wordle coop")).Message
		s.WantSecret(s.Coop(rig.GameOn(board)).Game.Answer, s.Want(rig.Redrawn, s.Typed(rig.Ann, board, rig.NeverAnAnswer)).Message)
		for word, cause := range map[string]string{"AAHED": "on the board already", "zzzzz": "ZZZZZ", "bitch": "public board", "cat": "5"} {
			s.WantText(s.Want(rig.Refusal, s.Typed(rig.Bob, board, word)).Message, cause)
		}
		s.WantText(s.Want(rig.Refusal, s.Typed(rig.Ann, board, "soare")).Message, "20 seconds")
		wantCoopRows(s, board, rig.NeverAnAnswer)

		s.Want(rig.Redrawn, s.Typed(rig.Bob, board, "soare"))
		s.Want(rig.Redrawn, s.Typed(rig.Ann, board, "aalii"))
		time.Sleep(wordle.CoopWait)
		s.WantText(s.Want(rig.Redrawn, s.Typed(rig.Ann, board, "abaci")).Message, "`SOARE` user2", "`ABACI` user1")
	})
}

func TestCallingCoopAgainMovesTheBoardDown(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		old := s.Say(rig.Ann, "wordle coop")
		s.Want(rig.Redrawn, s.Typed(rig.Ann, old, rig.NeverAnAnswer))
		again := s.Want(rig.ToAll, rig.Command(rig.Bob, "wordle coop", "length=6"))
		s.WantText(again.Message, "AAHED")
		s.WantText(*again.FollowUp, "word with 5 letters")

		late := s.Want(rig.Redrawn, s.Typed(rig.Cy, old, "soare"))
		s.WantText(late.Message, "has moved")
		s.WantText(*late.FollowUp, "Your guess counted")
		wantCoopRows(s, again.Message, rig.NeverAnAnswer, "soare")
	})
}

func TestACoopBoardLapsesAfterADayUnused(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Click(rig.Ann, s.SolvedCoop(rig.Ann), "Next word")
		time.Sleep(23 * time.Hour)
		s.Want(rig.Redrawn, s.Typed(rig.Ann, board, rig.NeverAnAnswer))
		time.Sleep(23 * time.Hour)
		s.Want(rig.Redrawn, s.Typed(rig.Ann, board, "soare"))
		time.Sleep(24 * time.Hour)
		lapsed := s.Want(rig.RefusedRedraw, s.Typed(rig.Bob, board, "aalii")).Message
		s.WantNoText(s.Want(rig.ToAll, rig.Press(rig.Bob, s.Labelled(lapsed, "New word"))).Message, "AAHED", "run")
	})
}

func TestAChannelKeepsItsRunOfWords(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.SolvedCoop(rig.Ann)
		rig.SleepUntil(15, 12)
		end := s.SolvedCoop(rig.Cy)
		s.WantText(end, "**user3** found", "run: **2 words**")

		board := s.Want(rig.ToAll, rig.Press(rig.Ann, s.Labelled(end, "Next word"))).Message
		time.Sleep(time.Minute)
		s.Want(rig.Refusal, rig.Press(rig.Bob, s.Labelled(end, "Next word")))
		for i, miss := range []string{"aahed", "aalii", "abaci", "abaft", "abamp", "abmho", "abohm", "aboil", "aboma"} {
			end = s.Want(rig.Redrawn, s.Typed(discord.ID(rig.Ann+i%2), board, miss)).Message
		}
		s.WantText(end, "The word was", "ends this channel's run of 2 words")
		s.WantText(s.Want(rig.Refusal, s.Typed(rig.Cy, board, "soare")).Message, "ended before your guess")
		s.WantText(s.SolvedCoop(rig.Ann), "run: **1 word**")
	})
}

func TestOnlyGamesWithOthersEarnAPlace(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		board, race := s.Say(rig.Cy, "wordle coop"), s.StartedRace(rig.Cy, rig.Bob)
		s.WantText(s.Do(s.Typed(rig.Cy, board, s.Coop(rig.GameOn(board)).Game.Answer)).Message, "Only one person played")
		s.Run(rig.Cy, race, s.Race(rig.GameOn(race)).Answer)
		party := rig.GameOn(s.Say(rig.Cy, "memory party", `size="small"`))
		s.Take(rig.Cy, party, rig.PairsOf(s.Party(party).Table))
		time.Sleep(wordle.RaceLasts)
		s.Must(s.Store.Sweep(t.Context(), time.Now()))

		s.SolvedCoop(rig.Ann)
		s.FinishedRace(rig.Ann)
		s.FinishedParty(rig.Ann)
		points := s.Player(rig.Ann).Together.Tallies[wordle.CoopGame].Points
		boards := func() []discord.Message {
			return []discord.Message{
				s.Say(rig.Admin, "wordle leaderboard", `by="coop"`), s.Say(rig.Admin, "wordle leaderboard", `by="races"`), s.Say(rig.Admin, "memory leaderboard", `by="party"`),
			}
		}
		for i, figure := range []string{fmt.Sprint(points, " points"), "1 win", "4 pairs"} {
			s.WantText(boards()[i], "**1.** user1 · "+figure)
			s.WantNoText(boards()[i], "user3")
		}
		s.WantText(s.Say(rig.Cy, "wordle stats"), "Co-op", "20 points", "Races")
		s.WantText(s.Say(rig.Cy, "memory stats"), "6 pairs")
		if daily := s.Player(rig.Ann).Dailies; len(daily) > 0 {
			t.Errorf("the daily puzzles were touched: %+v", daily)
		}

		rig.SleepUntil(30, 23)
		s.WantText(boards()[1], "user1")
		rig.SleepUntil(31, 1)
		s.WantNoText(boards()[1], "user1")
	})
}

func TestASharedBoardSuitsAllWhoUseIt(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Bob, "wordle settings", `tiles="text"`)
		board := s.Say(rig.Ann, "wordle coop")
		s.WantText(board, "⬜")
		s.WantNoText(s.Click(rig.Bob, board, "Refresh"), "⬜")

		race := s.StartedRace(rig.Ann, rig.Bob)
		s.WantText(race, "user2 has not guessed")
	})
}

func TestAWinningGuessSentTwiceIsReportedAsAWin(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board, race := s.Say(rig.Ann, "wordle coop"), s.StartedRace(rig.Ann, rig.Bob)
		own := s.Run(rig.Ann, race)
		for range 2 {
			s.WantText(s.Want(rig.Redrawn, s.Typed(rig.Ann, board, s.Coop(rig.GameOn(board)).Game.Answer)).Message, "**user1** found")
			s.WantNoText(s.Want(rig.Redrawn, s.Typed(rig.Ann, own, s.Race(rig.GameOn(race)).Answer)).Message, "not used")
		}
	})
}

func TestATypedGuessDuringCoopSpendsNoDailyGuess(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Say(rig.Ann, "wordle coop")
		for _, word := range []string{"aahed", "aalii"} {
			s.Want(rig.Redrawn, s.Typed(rig.Ann, board, word))
			s.Click(rig.Ann, s.Want(rig.Refusal, rig.Guess(rig.Ann, "abaci")).Message, "Play")
			s.Want(rig.ToPlayer, rig.Guess(rig.Ann, word))
			time.Sleep(wordle.CoopWait)
		}
		s.WantGuesses("aahed", "aalii")
	})
}
