package wordle_test

import (
	"strings"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/testkit/viewtest"
)

func boxText(s *rig.Server, board discord.Message) string {
	s.T.Helper()
	return s.Want(rig.TextBox, rig.Press(rig.Ann, s.Labelled(board, "Guess"))).Modal.Text
}

func TestTheGuessBoxShowsTheRowsAndTheLettersThatAreLeft(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Handler.UseEmojis(viewtest.Uploaded())
		board := s.Click(rig.Ann, s.ZebraChallenge(), "Play")
		if got := boxText(s, board); got != "" {
			t.Errorf("a new board's box has %q", got)
		}
		s.Fill(rig.Ann, board, "Guess", "crane")
		s.Fill(rig.Ann, board, "Guess", "debit")
		want := "⬛🟨🟨⬛🟨 `CRANE`\n⬛🟩🟩⬛⬛ `DEBIT`\nLetters left: A B E F G H J K L M O P Q R S U V W X Y Z"
		if got := boxText(s, board); got != want {
			t.Errorf("the box has\n%s", got)
		}
		s.Say(rig.Ann, "wordle settings", `tiles="text"`)
		got := boxText(s, board)
		if viewtest.WantAllWords(t, got); !strings.Contains(got, "**DEBIT**: D not in the word, E right spot") {
			t.Errorf("the box in words has\n%s", got)
		}
	})
}

func TestEveryKindOfBoardHasItsOwnRowsInTheBox(t *testing.T) {
	for kind, open := range map[string]func(*rig.Server) discord.Message{
		"daily":    func(s *rig.Server) discord.Message { return s.Say(rig.Ann, "wordle play") },
		"practice": func(s *rig.Server) discord.Message { return s.Say(rig.Ann, "wordle practice") },
		"archive": func(s *rig.Server) discord.Message {
			s.WordOn(10)
			rig.SleepUntil(12, 12)
			return s.Do(archive(rig.Ann, "2026-06-10")).Message
		},
		"co-op": func(s *rig.Server) discord.Message { return s.Say(rig.Bob, "wordle coop") },
		"race": func(s *rig.Server) discord.Message {
			race := s.Click(rig.Bob, s.Click(rig.Ann, s.Say(rig.Bob, "wordle race"), "Join"), "Start")
			s.Fill(rig.Bob, s.Click(rig.Bob, race, "Play"), "Guess", "aargh")
			return s.Click(rig.Ann, race, "Play")
		},
	} {
		t.Run(kind, func(t *testing.T) {
			rig.InServer(t, func(t *testing.T, s *rig.Server) {
				board := open(s)
				s.Fill(rig.Ann, board, "Guess", rig.NeverAnAnswer)
				if got := boxText(s, board); !strings.Contains(got, "`AAHED`\nLetters left") || strings.Contains(got, "AARGH") {
					t.Errorf("the box has %q", got)
				}
			})
		})
	}
}

func TestARefusalStandsByTheBoardsButtons(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		board := s.Fill(rig.Ann, s.Say(rig.Ann, "wordle play"), "Guess", "zzzzz")
		if last := board.Embeds[len(board.Embeds)-1].Description; !strings.HasPrefix(last, "**ZZZZZ** is not") || board.Content != "" {
			t.Errorf("the board is %+v", board)
		}
	})
}
