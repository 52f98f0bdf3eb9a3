package material_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func TestADeckIsImportedListedExportedAndRemoved(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		preview := s.PreviewDeck("Times *7*", rig.Sums(6)+"🐶,=dog\n")
		s.WantText(preview, "7 pairs", "7 × 1 ↔ 7", "Column 2 → **Back:** 7 · 14")
		s.WantText(s.Say(rig.Admin, "memory-admin decks"), "No decks yet")
		list := s.Click(rig.Admin, preview, "Save deck")
		s.WantText(list, `Times \*7\*`, "The deck is ready")

		s.ImportDeck("Copy", s.Attached(s.Say(rig.Admin, "memory-admin export"), "Times_7"))
		if original, copied := s.Deck("times *7*").Pairs, s.Deck("Copy").Pairs; !slices.Equal(original, copied) || copied[6] != (memory.Pair{"🐶", "=dog"}) {
			t.Errorf("%q came back as %q", original, copied)
		}
		s.WantText(s.Say(rig.Admin, "memory-admin export"), "Pick the deck")
		s.WantNoText(s.Click(rig.Admin, s.Click(rig.Admin, s.Pick(rig.Admin, list, "Times"), "Remove"), "Yes, remove it"), "Times")
		s.Want(rig.Refusal, rig.Command(rig.Ann, "memory play", `theme="Times *7*"`))
		s.Want(rig.Refusal, rig.Command(rig.Ann, "memory-admin decks"))
	})
}

func TestADeckIsNamedAfterItsFileButNeverAfterATheme(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Upload = rig.Sums(6)
		for file, name := range map[string]string{"Week_3.csv": "**Week 3**", "Animals.txt": "**Animals 2**", ".csv": "needs a name"} {
			in := rig.Command(rig.Admin, "memory-admin import", `file="7"`)
			in.Data.Resolved.Attachments = map[discord.ID]discord.Attachment{7: {Filename: file}}
			s.WantText(s.Do(in).Message, name)
		}
	})
}

func TestADeckKeepsToItsLimits(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		for cause, file := range map[string]string{"I found 5 pairs": rig.Sums(5), "more than 500 pairs": rig.Sums(501)} {
			refused := s.PreviewDeck("Sums", file)
			s.WantText(refused, cause)
			s.WantNoControl(refused, control.SaveDeck)
		}
		s.WantText(s.PreviewDeck("Sums", rig.Sums(8)+"8 × 7,56"), "8 pairs", "Line 9: “56” is also a face of the pair on line 8")
		for n := range memory.MostDecks {
			s.ImportDeck(fmt.Sprint("Deck ", n), rig.Sums(6))
		}
		s.WantText(s.ImportDeck("One more", rig.Sums(6)), "has 20 decks")
		s.WantText(s.ImportDeck("deck 3", rig.Sums(500)), "500 pairs")
	})
}

func TestADecksColumnsCanBeCorrected(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		preview := s.PreviewDeck("Numbers", "one,uno,un\ntwo,dos,deux\nthree,tres,trois\nfour,cuatro,quatre\nfive,cinco,cinq\nseven,siete,sept\n")
		s.Click(rig.Admin, s.Pick(rig.Admin, preview, "Back: column 3"), "Save deck")
		if got := s.Deck("Numbers").Pairs[0]; got != (memory.Pair{"one", "un"}) {
			t.Errorf("the first pair is %q", got)
		}
	})
}

func TestAnotherAdminsDeckIsNeverLostUnseen(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		question := s.Click(rig.Admin, s.Pick(rig.Admin, s.ImportDeck("Sums", rig.Sums(6)), "Sums"), "Remove")
		preview := s.PreviewDeck("Sums", rig.Sums(8))
		s.ReplaceDeckBehindTheScenes("Sums")
		s.WantText(s.Click(rig.Admin, question, "Yes, remove it"), "nothing was done")
		again := s.Click(rig.Admin, preview, "Replace deck")
		if s.WantText(again, "nothing was done", "with 7 pairs"); len(s.Deck("Sums").Pairs) != 7 {
			t.Fatal("the other admin's deck is gone")
		}
		s.WantText(s.Click(rig.Admin, again, "Replace deck"), "8 pairs")
	})
}

func TestThemeOffersDecksBesideTheBuiltInThemes(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportDeck("Sums", rig.Sums(6))
		for _, path := range []string{"memory play", "memory duel", "memory party"} {
			offered := s.Suggestions(path, "theme", "")
			if !slices.Equal(offered, []string{"Sums", "animals", "fruit", "space"}) {
				t.Fatalf("/%s offers %q", path, offered)
			}
			for _, theme := range append(offered, "Animals", "sums") {
				time.Sleep(48 * time.Hour)
				s.Want(rig.ToAll, rig.Command(rig.Ann, path, fmt.Sprintf("theme=%q", theme), `opponent="2"`))
			}
		}
		s.WantText(s.Say(rig.Bob, "memory play", `theme="Sums"`, `size="large"`), "has 6 pairs, and that size needs")
		elsewhere := rig.Command(rig.Bob, "memory play", `theme="Sums"`)
		elsewhere.GuildID++
		s.Want(rig.Refusal, elsewhere)
	})
}

func TestEachDealDrawsItsOwnPairs(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportDeck("Sums", rig.Sums(500))
		board := s.Say(rig.Ann, "memory play", `theme="Sums"`)
		first := s.AnnsPairs()
		time.Sleep(time.Minute)
		s.Click(rig.Ann, board, "Restart")
		second := s.AnnsPairs()
		if fresh := slices.DeleteFunc(slices.Clone(second), func(p memory.Pair) bool {
			return slices.Contains(first, p) || slices.Contains(first, memory.Pair{p[1], p[0]})
		}); len(second) != memory.Medium.Pairs() || len(fresh) == 0 {
			t.Errorf("the deals are %q and %q", first, second)
		}
	})
}

func TestEditingADeckNeverChangesAGameUnderWay(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportDeck("Sums", rig.Sums(6))
		board := s.Say(rig.Ann, "memory play", `theme="Sums"`)
		s.WantSecret("×", board)
		s.ReplaceDeckBehindTheScenes("Sums")
		for _, cards := range rig.PairsOf(s.AnnsTable()) {
			for _, card := range cards {
				board = s.Do(rig.Press(rig.Ann, rig.Controls(board, control.Flip)[card])).Message
			}
			s.WantText(board, "7 × ")
		}
		if table := s.AnnsTable(); table.Moves != 6 || table.Sight(time.Now()).Found != 6 {
			t.Errorf("the table is %+v", table)
		}
	})
}
