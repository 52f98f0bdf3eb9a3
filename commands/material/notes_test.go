package material_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/view"
)

func TestAHintShowsOnRequestAndTheMeaningAtTheEnd(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords(rig.Comet)
		board := s.Say(rig.Ann, "wordle play")
		s.WantNoText(board, "tail", "ice")
		board = s.Click(rig.Ann, board, "Hint")
		s.WantText(board, "It has a tail")
		s.WantNoControl(board, control.TakeHint)
		board = s.Fill(rig.Ann, board, "Guess", "crane")
		s.WantText(board, "It has a tail")
		s.WantNoText(board, "ice")
		board = s.Fill(rig.Ann, board, "Guess", "comet")
		s.WantText(board, "Meaning: A ball of ice and dust", "You used the hint")
		shared := s.Click(rig.Ann, board, "Share")
		s.WantText(shared, "with a hint")
		s.WantNoText(shared, "tail", "ice")

		unaided := s.Say(rig.Bob, "wordle play")
		won := s.Fill(rig.Bob, unaided, "Guess", "comet")
		s.WantText(won, "A ball of ice")
		s.WantNoText(won, "hint")
		s.WantNoText(s.Click(rig.Bob, unaided, "Hint"), "used the hint")
	})
}

func TestAHintThatWasTakenBeforeTheFirstGuessCountsForThatDayOnly(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords(rig.Comet)
		s.Click(rig.Ann, s.Say(rig.Ann, "wordle play"), "Hint")
		s.WantText(s.Say(rig.Ann, "wordle play"), "It has a tail")
		rig.SleepUntil(11, 12)
		s.WantNoText(s.Do(rig.Guess(rig.Ann, "comet")).Message, "hint")
	})
}

func TestAWordWithoutANoteOffersNothing(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("crane")
		board := s.Say(rig.Ann, "wordle play")
		s.WantNoControl(board, control.TakeHint)
		s.WantNoText(s.Fill(rig.Ann, board, "Guess", "crane"), "Meaning", "Wiktionary")
	})
}

func TestThePanelSetsAndRemovesANote(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		s.Say(rig.Ann, "wordle play")
		word := s.Pick(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "COMET")
		word = s.Fill(rig.Admin, word, "Meaning", " A ball\nof ice ")
		word = s.Fill(rig.Admin, word, "Hint", "It has a tail")
		s.WantText(word, "Meaning: A ball of ice", "Hint: It has a tail")
		s.WantText(s.Fill(rig.Admin, word, "Hint", strings.Repeat("é", wordle.LongestHint+1)), "longer than 100 characters")
		s.WantEntries("comet A ball of ice/It has a tail")

		board := s.Say(rig.Ann, "wordle play")
		s.WantText(s.Fill(rig.Admin, word, "Hint", ""), "now has no hint")
		s.WantText(s.Click(rig.Ann, board, "Hint"), "no hint any more")
		s.WantNoText(s.Fill(rig.Ann, board, "Guess", "comet"), "used the hint")
	})
}

func TestAWordInPlayKeepsItsNoteWhenItLeavesTheLibrary(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords(rig.Comet)
		board := s.Say(rig.Ann, "wordle play")
		s.Click(rig.Admin, s.PreviewWords("orbit"), "Replace all")
		s.WantText(s.Fill(rig.Ann, board, "Guess", "comet"), "A ball of ice")
	})
}

func TestAnArchiveGameHasItsWordsNote(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("word,date,meaning,hint\ncomet,2026-06-10,A ball of ice,It has a tail\norbit\nlunar")
		for day := 10; day < 20; day++ {
			rig.SleepUntil(day, 13)
			s.Say(rig.Bob, "wordle play")
		}
		board := s.Click(rig.Ann, s.Say(rig.Ann, "wordle archive", `date="2026-06-10"`), "Hint")
		s.WantText(board, "It has a tail")
		s.WantText(s.Fill(rig.Ann, board, "Guess", "comet"), "A ball of ice", "You used the hint")
	})
}

func TestANoteIsOnlyEverText(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		const note = "@everyone **[x](https://example.com)** <@1> {{.Word}} `/wordle play`"
		preview := s.PreviewWords("word,meaning,hint\ncomet," + note + "," + note)
		s.Click(rig.Admin, preview, "Add")
		board := s.Click(rig.Ann, s.Say(rig.Ann, "wordle play", `puzzle="server"`), "Hint")
		for _, m := range []discord.Message{preview, board, s.Fill(rig.Ann, board, "Guess", "comet"), s.Pick(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "COMET")} {
			s.WantNoText(m, "@everyone", "**[x]", "https://", "<@1>")
		}
		s.WantText(board, view.Escape(note))
	})
}

func TestNotesAreBoundedSoThatAnExportCanBeImported(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		file := func(words []string) string {
			return "word,meaning\n" + strings.Join(append(words, ""), ","+strings.Repeat("é", wordle.LongestMeaning)+"\n")
		}
		answers := language.English().Answers(6)
		fitting := wordle.MostNoteBytes / (2 * wordle.LongestMeaning)
		s.ImportWords(file(slices.Clone(answers[:fitting])))
		s.WantText(s.Click(rig.Admin, s.PreviewWords(file([]string{"comet"})), "Add"), "750 kB", "nothing was changed")
		s.WantText(s.PreviewWords(s.Attached(s.Say(rig.Admin, "wordle-admin export"), "words")), "Import 1,875 words?", "puts in 0 new words")
	})
}

func TestABuiltInAnswerIsDefinedAtTheEnd(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WantNoText(s.Say(rig.Ann, "wordle play"), "Wiktionary")
		s.WantText(s.Win(rig.Ann), "https://en.wiktionary.org/wiki/"+s.Today(rig.Ann).Answer)
	})
}

func TestWhichGuessesAServersOwnWordTakes(t *testing.T) {
	for _, c := range []struct {
		word, guess, setting string
		want                 rig.Shape
	}{
		{"dna", "xqz", "dictionary", rig.ToPlayer},
		{"ecosystem", "xqzxqzxqz", "dictionary", rig.ToPlayer},
		{"biodiversity", "xqzxqzxqzxqz", "dictionary", rig.ToPlayer},
		{"ecosystem", "xqzxqzxq1", "dictionary", rig.Refusal},
		{"comet", "xqzxq", "dictionary", rig.Refusal},
		{"comet", "xqzxq", "any", rig.ToPlayer},
		{"comet", "xqzx", "any", rig.Refusal},
	} {
		t.Run(c.word+" "+c.guess+" "+c.setting, func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				s.ImportWords(c.word)
				s.Say(rig.Admin, "wordle-admin setup", fmt.Sprintf("guesses=%q", c.setting))
				s.Want(c.want, rig.Guess(rig.Ann, c.guess))
				s.WantText(s.Fill(rig.Ann, s.Say(rig.Ann, "wordle play"), "Guess", c.word), "You found")
				s.Want(rig.Refusal, rig.Command(rig.Bob, "wordle guess", `word="xqzxq"`, `puzzle="en5"`))
			})
		})
	}
}
