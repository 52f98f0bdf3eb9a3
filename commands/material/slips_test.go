package material_test

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

const datedComet = "word,date,meaning,hint\ncomet,2026-07-01,Ice,A tail\norbit,,,"

func pickComet(s *rig.Server) discord.Message {
	return s.Pick(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "COMET")
}

// byAnother runs a command as a second admin.
func byAnother(s *rig.Server, in *discord.Interaction) {
	in.Member.User.ID = rig.Cy
	s.Do(in)
}

func TestUndoBringsBackAWordWithAllThatItHad(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*rig.Server)
		told      string
		want      []string
	}{
		"at once": {func(*rig.Server) {}, "is back", []string{"comet 2026-07-01 Ice/A tail", "orbit"}},
		"after a restart": {
			func(s *rig.Server) { s.Start(nil) }, "is back", []string{"comet 2026-07-01 Ice/A tail", "orbit"},
		},
		"after its date was taken": {func(s *rig.Server) {
			orbit := s.Pick(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "ORBIT")
			box := s.Do(rig.Press(rig.Admin, s.Labelled(orbit, "Set date"))).Modal
			byAnother(s, s.Submit(rig.Admin, box, "2026-07-01"))
		}, "no date now", []string{"comet Ice/A tail", "orbit 2026-07-01"}},
		"after it was added again": {func(s *rig.Server) {
			byAnother(s, rig.Command(rig.Admin, "wordle-admin add", `words="comet"`))
		}, "already in the library", []string{"comet", "orbit"}},
		"after the admin's next removal": {func(s *rig.Server) {
			s.Click(rig.Admin, s.Pick(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "ORBIT"), "Remove")
		}, "too late", nil},
		"after a change of letters": {func(s *rig.Server) {
			s.Click(rig.Admin, s.Speak("ru"), "Change language")
		}, "too late", nil},
		"after a quarter of an hour": {func(*rig.Server) { time.Sleep(16 * time.Minute) }, "too late", []string{"orbit"}},
	} {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				s.Locale = "en-US"
				s.ImportWords(datedComet)
				removed := s.Click(rig.Admin, pickComet(s), "Remove")
				s.WantEntries("orbit")
				c.meanwhile(s)
				undone := s.Click(rig.Admin, removed, "Undo")
				s.WantText(undone, c.told)
				s.WantNoControl(undone, control.Undo)
				s.WantEntries(c.want...)
			})
		})
	}
}

func TestANewHintOrMeaningForTheWordInPlayIsWarnedOf(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords(rig.Comet)
		s.WantNoText(s.Fill(rig.Admin, pickComet(s), "Hint", "Halley's"), "in play")
		s.Say(rig.Ann, "wordle play")
		s.WantNoText(s.Fill(rig.Admin, pickComet(s), "Hint", "Halley's"), "in play")
		for _, part := range []string{"Hint", "Meaning"} {
			s.WantText(s.Fill(rig.Admin, pickComet(s), part, "New"), "saved", "already in play")
		}
		preview := s.PreviewWords(rig.Comet)
		s.WantText(preview, "already in play")
		s.WantText(s.Click(rig.Admin, preview, "Add"), "already in play")
	})
}

func TestWordsAndDecksAreImportedAndExportedByButtons(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Upload = rig.Comet
		library := s.Click(rig.Admin, s.Say(rig.Admin, "wordle-admin setup"), "Library")
		library = s.Click(rig.Admin, s.Fill(rig.Admin, library, "Import", "words.csv"), "Add")
		s.WantLibrary("comet")
		s.Attached(s.Click(rig.Admin, library, "Export"), "words.csv")

		s.Upload = rig.Sums(6)
		decks := s.Click(rig.Admin, s.Click(rig.Admin, library, "Setup"), "Decks")
		for _, name := range []string{"", "Sevens"} {
			decks = s.Click(rig.Admin, s.Fill(rig.Admin, decks, "Import", "sums.csv", name), "Save deck")
		}
		s.WantText(decks, "**sums**", "**Sevens**")
		s.Attached(s.Click(rig.Admin, s.Pick(rig.Admin, decks, "Sevens"), "Export"), "Sevens.csv")
		s.WantText(s.Click(rig.Admin, decks, "Setup"), "Daily recap")
	})
}

// The first button has the keyboard's focus.
func TestASecondEnterDestroysNothing(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		decks := s.ImportDeck("Sums", rig.Sums(6))
		for _, question := range []discord.Message{
			s.Click(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "Clear"),
			s.Click(rig.Admin, s.Pick(rig.Admin, decks, "Sums"), "Remove"), s.PreviewDeck("Sums", rig.Sums(8)),
		} {
			controls := slices.Concat(question.Rows...)
			first := controls[slices.IndexFunc(controls, func(c discord.Component) bool { return c.Type == discord.Button })]
			s.Do(rig.Use(rig.Admin, question, first))
		}
		if s.WantLibrary("comet"); len(s.Deck("Sums").Pairs) != 6 {
			t.Error("the deck was replaced")
		}
	})
}
