package demo

import (
	"slices"
	"strings"
	"testing"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
)

func TestABoardsTitleAndButtonTellItsLanguage(t *testing.T) {
	for _, titleID := range []string{"coop.title", "race.title"} {
		for _, want := range languages.All() {
			board := &fakediscord.Message{Embeds: []fakediscord.Embed{{Title: want.Say(titleID)}}}
			if got := languagesOf(board, titleID, fakediscord.Component{Label: want.Say("button.guess")}); got != (boardLanguages{want, want}) {
				t.Errorf("%s in %s is taken for %s", titleID, want.Code(), got.wording.Code())
			}
		}
	}
}

func TestRowsAreReadInOtherAlphabets(t *testing.T) {
	in := boardLanguages{languages.First("de"), languages.First("ru")}
	for name, board := range map[string]string{
		"squares": "🟩🟨⬛🟨 `РУКА` Ben",
		"letters": "<:er_correct:1><:oo_elsewhere_blue:1><:ka_absent:1><:ah_elsewhere:1> Ben",
		"words":   "Versuch 1, **РУКА**: Р richtige Stelle, У falsche Stelle, К nicht im Wort, А falsche Stelle.",
	} {
		want := []wordle.Mark{wordle.Correct, wordle.Elsewhere, wordle.Absent, wordle.Elsewhere}
		if rows := in.readRows(board); len(rows) != 1 || rows[0].word != "рука" || !slices.Equal(rows[0].marks, want) {
			t.Errorf("in %s, the rows are %v", name, rows)
		}
	}
}

func TestTheCrowdPlaysCoopInOtherLanguages(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		server, words language.Code
		tiles         string
	}{
		{"ru", "ru", "standard"},
		{"ru", "ru", "text"},
		{"ru", "en", "text"},
		{"en", "de", "contrast"},
		{"pt", "es", "text"},
	} {
		t.Run(string(c.server+"-"+c.words)+"-"+c.tiles, func(t *testing.T) {
			t.Parallel()
			demo := start(t, defaultCast())
			demo.setServerLanguage(t, c.server)
			demo.command(t, "Ada", "wordle settings", fakediscord.String("tiles", c.tiles))
			board := demo.command(t, "Ada", "wordle coop", fakediscord.String("language", string(c.words)))
			demo.playUntil(t, demo.ownCrowd(), func() bool { return has(board, control.NextWord) })

			_, args, _ := buttonFor(board, control.AskCoopGuess)
			wantEveryClueUsed(t, demo.storedCoop(t, args[0]))
		})
	}
}

func TestTheCrowdRacesEachInTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	demo.setServerLanguage(t, "ru")
	demo.setLocale(t, "Ben", "de")
	demo.setLocale(t, "Cleo", "ja")
	demo.command(t, "Ben", "wordle settings", fakediscord.String("tiles", "text"))
	crowd, post := demo.ownCrowd(), demo.command(t, "Ada", "wordle race")
	for _, name := range []string{"Ben", "Cleo", "Max"} {
		demo.pressRoute(t, name, post, control.JoinRace)
	}
	demo.pressRoute(t, "Ada", post, control.StartRace)
	lane := func(name string) *fakediscord.Message {
		seen := demo.as(name).Messages()
		return seen[len(seen)-1]
	}
	for name, code := range map[string]language.Code{"Ben": "de", "Cleo": "ru", "Max": "en"} {
		in := boardLanguages{languages.First(code), languages.First("ru")}
		demo.playUntil(t, crowd, func() bool {
			// An edit of the lobby can land after the start. The race's minutes must not pass before the next mends that.
			demo.awaitText(t, post, func(string) bool { return !has(post, control.JoinRace) })
			return len(in.readRows(lane(name).Text())) > 0
		})
		if text := lane(name).Text(); !strings.Contains(text, in.wording.Say("race.title")) {
			t.Errorf("%s's board is not in %s: %s", name, code, text)
		}
	}
}

func TestTheCrowdReadsWhoseMoveItIsInEveryLanguage(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	free, board := demo.ownCrowd().free(), *demo.command(t, "Ada", "memory party")
	for _, in := range languages.All() {
		for line, want := range map[string]string{
			in.Say("party.held", "Name", "Ada"):   "",
			in.Say("party.held", "Name", "Cleo"):  "Cleo " + reaction.String(),
			in.Say("party.missed", "Name", "Ada"): "Ben " + reaction.String(),
			in.Say("party.missed", "Name", "Max"): "Ben " + visitorsChance.String(),
		} {
			board.Content = line
			got := ""
			for _, m := range partyMoves(&board, free) {
				got += m.by.User.Username + " " + m.pause.String()
			}
			if got != want {
				t.Errorf("after %q the crowd plans %q, not %q", line, got, want)
			}
		}
	}
}
