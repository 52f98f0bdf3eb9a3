package material_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/wordfile"
)

func TestThePreviewShowsEachColumnAndItsMenusCorrectIt(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		preview := s.PreviewWords("Begriff;Tipp;Erklärung;Tag\ncomet;has a tail;ice and dust;2026-07-01\norbit;goes round;a path in space;2026-07-02\n")
		preview = s.Pick(rig.Admin, preview, "The first row is a header")
		preview = s.Pick(rig.Admin, preview, "Meaning: column 3")
		s.WantText(preview, "Column 1 → **Word:** comet · orbit", "Column 2 → **Nothing:** has a tail", "Column 3 → **Meaning:**", "Column 2, which starts with")
		s.WantEntries()
		s.Click(rig.Admin, s.Pick(rig.Admin, preview, "Hint: column 2"), "Add")
		s.WantEntries("comet 2026-07-01 ice and dust/has a tail", "orbit 2026-07-02 a path in space/goes round")
	})
}

func TestPickingAColumnThatIsInUseSwapsTheTwo(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Click(rig.Admin, s.Pick(rig.Admin, s.PreviewWords("word,meaning\nperro,dog\ngato,cat"), "Word: column 2"), "Add")
		s.WantEntries("cat gato/", "dog perro/")
	})
}

func TestThePreviewAsksWhetherASecondColumnHoldsWords(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		preview := s.PreviewWords("comet,orbit\nplanet,lunar\nmeteor,galaxy")
		s.WantText(preview, "Does column 2 hold words or meanings?")
		meanings := s.Pick(rig.Admin, s.Pick(rig.Admin, preview, "Word: column 1"), "Meaning: column 2")
		s.WantNoText(meanings, "Does column")
		s.Click(rig.Admin, meanings, "Add")
		s.WantEntries("comet orbit/", "meteor galaxy/", "planet lunar/")
		s.Click(rig.Admin, s.Pick(rig.Admin, meanings, "Word: every column"), "Replace all")
		s.WantEntries("comet", "galaxy", "lunar", "meteor", "orbit", "planet")
	})
}

func TestAMenuMendsAFileThatCouldNotBeUsed(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Upload = "comet,03/04/2027\norbit,05/06/2027"
		preview := s.Want(rig.Refusal, rig.Command(rig.Admin, "wordle-admin import", `file="7"`)).Message
		s.WantText(preview, "more than one way")
		s.WantNoControl(preview, control.ImportAdd)
		s.WantNoControl(preview, control.ImportReplace)
		s.Click(rig.Admin, s.Pick(rig.Admin, preview, "Date: no column"), "Add")
		s.WantEntries("comet", "orbit")
	})
}

// january returns a file of words from the first'th answer on, the first 31 of them dated if dated is set.
func january(first, count int, dated bool) string {
	var file strings.Builder
	for i, word := range language.English().Answers(5)[first : first+count] {
		if file.WriteString(word); dated && i < 31 {
			fmt.Fprintf(&file, ",2027-01-%02d", i+1)
		}
		file.WriteString("\n")
	}
	return file.String()
}

func TestEveryWordWhoseDateIsTakenIsListedWithItsLine(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportWords(january(0, 31, true))
		list, answers := s.Attached(s.PreviewWords(january(100, 31, true)), "left-out"), language.English().Answers(5)
		for i := range 31 {
			want := fmt.Sprintf("Line %d: %s is for %d Jan 2027, but the library has %s", i+1, strings.ToUpper(answers[100+i]), i+1, strings.ToUpper(answers[i]))
			if !strings.Contains(list, want) {
				t.Fatalf("no %q in:\n%s", want, list)
			}
		}
	})
}

func TestThePreviewSaysWhatReplacingWouldWipe(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords(january(0, 40, true))
		s.ImportWords(rig.Comet)
		s.WantText(s.PreviewWords(january(0, 40, false)+"comet"), "removes 0 others", "wipes 31 dates", "wipes 1 meaning", "wipes 1 hint")
	})
}

func TestAddingKeepsTheNotesThatAFileLacksAndAnExportCarriesThem(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords(rig.Comet)
		preview := s.PreviewWords("word,meaning\ncomet,\"=Ice, \"\"dirty\"\"\"\ndna,")
		s.WantText(preview, "1 word gets a new meaning or hint")
		s.Click(rig.Admin, preview, "Add")
		exported := s.Attached(s.Say(rig.Admin, "wordle-admin export"), "words")
		s.Click(rig.Admin, s.PreviewWords("orbit"), "Replace all")
		s.Click(rig.Admin, s.PreviewWords(exported), "Replace all")
		s.WantEntries(`comet =Ice, "dirty"/It has a tail`, "dna")
	})
}

// earlierDraft is an export of format 1, less its last line, in which an admin has set a word aside.
const earlierDraft = `{"tilebot":1}
{"key":"meta:0","record":{"v":1,"rev":1,"data":{"secret":"BwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwc="}}}
{"key":"draft:%d:%d","expires":%d,"record":{"v":1,"rev":%d,"data":{"id":"%d","words":"comet"}}}
`

// A preview of an earlier release names words that were set aside, and no layout.
func TestAPreviewOfWordsWithoutTheirFileCanBeConfirmed(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		draft := uint64(rig.Act(rig.Admin, discord.SlashCommand).ID)
		now := time.Now()
		export := fmt.Sprintf(earlierDraft, rig.Guild, rig.Admin, now.Add(time.Minute).UnixMilli(), now.UnixMilli(), draft)
		export += fmt.Sprintf(`{"records":2,"sha256":"%x"}`+"\n", sha256.Sum256([]byte(export)))
		s.Must(s.Store.Import(t.Context(), strings.NewReader(export), nil))
		s.Start(nil)
		s.Say(rig.Admin, "wordle-admin add", `words="orbit"`)
		s.Want(rig.Redrawn, rig.Press(rig.Admin, control.ImportAdd.ID(draft)))
		s.WantEntries("comet", "orbit")
		s.Click(rig.Admin, s.Want(rig.RefusedRedraw, rig.Press(rig.Admin, control.ImportReplace.ID(draft, 1))).Message, "Replace all")
		s.WantEntries("comet")
	})
}

func TestThePreviewOfTheWorstFileFitsAMessage(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportWords(january(0, 40, true))
		s.Say(rig.Admin, "wordle-admin setup", `days="mon"`)
		noise := strings.Repeat(","+strings.Repeat("*", 300)+"x", wordfile.MaxColumns+2)
		file := "word,date,meaning,hint\n" + strings.ReplaceAll(january(30, 31, true)+january(0, 40, false)+january(0, 40, false), "\n", noise+"\n")
		for _, preview := range []discord.Message{s.PreviewWords(file), s.PreviewDeck("Noise", rig.Sums(9)+file)} {
			if size := utf8.RuneCountInString(preview.Embeds[0].Description); size > 4096 || len(preview.Rows) > 5 {
				t.Errorf("the preview has %d characters and %d rows", size, len(preview.Rows))
			}
			for _, menu := range slices.Concat(preview.Rows...) {
				if len(menu.Options) > 25 || len(menu.CustomID) > 100 {
					t.Errorf("%s has %d options", menu.CustomID, len(menu.Options))
				}
			}
		}
	})
}

func TestAnImportWaitsForItsConfirmation(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Upload = "crane\napple\n"
		preview := s.Want(rig.ToPlayer, rig.Command(rig.Admin, "wordle-admin import", `file="7"`)).Message
		s.WantLibrary()
		s.Want(rig.Redrawn, rig.Press(rig.Admin, s.Button(preview, control.ImportAdd)))
		s.WantLibrary("apple", "crane")
	})
}
