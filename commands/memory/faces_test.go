package memory

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/language"
	"tilebot/internal/testkit/ruletest"
	"tilebot/internal/testkit/viewtest"
	"tilebot/internal/view"
)

// vocabulary has faces of each kind, none of which is part of another. On [tableAfter]'s table,
// card n has the first face of pair n, and card n+6 the second.
var vocabulary = []memory.Pair{
	{"perro", "hound"}, {"🐱", "gato"}, {"7 × 8", "56"}, {"犬", "كلب"}, {"<:blob:123>", "🍏"},
	{"photosynthesis", "Chlorophyll lets green leaves feed on sunlight and thin air"},
}

// deckBoards draws a table of those pairs as a solo game, a duel and a party.
func deckBoards(pairs []memory.Pair, setting player.Tiles, table memory.Table, now time.Time) []discord.Message {
	v, look := view.View{Language: language.English(), Themes: viewtest.Themes()}, memory.Look{Theme: "Deck", Text: setting == player.Text}
	look.Pairs = pairs
	return []discord.Message{
		DrawSolo(v, 1, memory.Solo{Name: "Ann", Look: look, Table: table}, now),
		DrawDuel(v, memory.Duel{Players: [2]memory.Duellist{{ID: 1, Name: "Ann"}, {ID: 2, Name: "Bob"}}, Phase: memory.Playing, Look: look, Table: table, Touched: viewtest.Noon}, now),
		DrawParty(v, memory.Party{SharedGame: viewtest.SharedGame(setting), PartyTable: memory.PartyTable{Look: look, Table: table, HoldEnds: viewtest.Noon.Add(time.Hour)}}, now),
	}
}

func quotedLines(m discord.Message) []string {
	return slices.DeleteFunc(strings.Split(m.Content, "\n"), func(line string) bool { return !strings.HasPrefix(line, "> ") })
}

// anyMoment plays some cards of a small table, and stops while any miss shows or after it.
func anyMoment(t *rapid.T) (memory.Table, time.Time) {
	table, now := viewtest.TableAfter(), viewtest.Noon
	for _, card := range rapid.SliceOfN(rapid.IntRange(0, 11), 0, 60).Draw(t, "cards") {
		now = now.Add(2 * time.Second)
		if flipped, err := table.Flip(memory.Card(card), now, time.Second); err == nil {
			table = flipped
		}
	}
	if rapid.Bool().Draw(t, "later") {
		now = now.Add(2 * time.Second)
	}
	return table, now
}

func anySetting(t *rapid.T) player.Tiles {
	return rapid.SampledFrom([]player.Tiles{player.Standard, player.Contrast, player.Text}).Draw(t, "tiles")
}

func TestADeckShowsTheFacesOfTheLatestMoveAndNoHiddenOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, now := anyMoment(t)
		sight := table.Sight(now)
		for _, board := range deckBoards(vocabulary, anySetting(t), table, now) {
			for i, card := range sight.Cards {
				// A line can end after any word, so only the first is looked for.
				word := strings.Fields(vocabulary[i%6][i/6])[0]
				written := regexp.MustCompile(`(?m)^> .*(\*\*\x{2068}?| )` + regexp.QuoteMeta(word)).MatchString(board.Content)
				latest := slices.ContainsFunc(sight.Last, func(last memory.Seen) bool { return last.Card == card.Card })
				// Digits are also those of the score.
				leaked := card.State == memory.Down && !latest && word != "7" && word != "56" && strings.Contains(viewtest.Transcript(board), word)
				if written != latest || leaked {
					t.Fatalf("card %d, %q, is in state %d, and the latest move is %v:\n%s", i, word, card.State, sight.Last, viewtest.Transcript(board))
				}
			}
		}
	})
}

func TestADecksBoardKeepsItsShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, now := anyMoment(t)
		setting := anySetting(t)
		dealt := deckBoards(vocabulary, setting, viewtest.TableAfter(), viewtest.Noon)
		for i, board := range deckBoards(vocabulary, setting, table, now) {
			if len(quotedLines(board)) != len(quotedLines(dealt[i])) {
				t.Fatalf("the faces take another number of lines:\n%s", viewtest.Transcript(dealt[i], board))
			}
			buttons := slices.Concat(board.Rows...)
			for _, card := range table.Sight(now).Cards {
				button, down := buttons[card.Card], card.State == memory.Down
				if (button.Emoji.Name == "") != down || (button.Label != "") != down || down && len(button.Label) != len("A1") {
					t.Fatalf("card %d is in state %d, and its button is %+v", card.Card, card.State, button)
				}
			}
		}
	})
}

func TestACardIsMarkedAsItsFaceIs(t *testing.T) {
	for _, c := range []struct {
		setting player.Tiles
		cards   []memory.Card
		want    []string
	}{
		{player.Standard, nil, []string{"> ⚪ `?`\n", "> 🔶 `?`\n"}},
		{player.Standard, []memory.Card{2, 0}, []string{"> ⚪ `A3` **7 × 8**\n", "> 🔶 `A1` **perro**\n", "[🔶] [A2] [⚪] [A4]"}},
		{player.Standard, []memory.Card{1, 4}, []string{"> ⚪ `A2` **🐱**\n", "> 🔶 `B1` <:blob:123>\n", "[A1] [🐱] [A3]", "[🔶] [B2]"}},
		{player.Standard, []memory.Card{1, 7}, []string{"[A1] [🐱 off] [A3]", "[B3] [✅ off]"}},
		{player.Text, []memory.Card{1, 7}, []string{"A2 and B4 match!", "[A1] [✅ off] [A3]", "[B3] [✅ off]"}},
	} {
		board := viewtest.Transcript(deckBoards(vocabulary, c.setting, viewtest.TableAfter(c.cards...), viewtest.Noon)[0])
		for _, want := range c.want {
			if !strings.Contains(board, want) {
				t.Errorf("after cards %v there is no %q in:\n%s", c.cards, want, board)
			}
		}
	}
}

func TestAFaceStaysText(t *testing.T) {
	escaped, label := regexp.MustCompile(`\\.|@\x{200b}`), regexp.MustCompile("^> (. `A1` )?")
	for _, face := range []string{
		"@everyone <@1> <#2> <t:3>", "**a** __b__ ||c|| `d` ~~e~~", "[a](https://example.com) :smile:", "a <:blob:123>", "`/memory play`",
		strings.Repeat(`\`, memory.LongestFace), strings.Repeat("*", memory.LongestFace), strings.Repeat("# > - ", 9) + "a", "a\u202eb\nc",
	} {
		pairs := slices.Concat([]memory.Pair{{face, "b"}}, vocabulary[1:])
		for _, board := range deckBoards(pairs, player.Standard, viewtest.TableAfter(0), viewtest.Noon) {
			quoted := quotedLines(board)
			for _, line := range quoted[:len(quoted)/2] {
				bare := escaped.ReplaceAllString(label.ReplaceAllString(line, ""), "")
				if bare = strings.TrimSuffix(strings.TrimPrefix(bare, "**"), "**"); strings.ContainsAny(bare, "\\*_~`|<>#[]:@\u202e") {
					t.Errorf("%q is written as %q", face, line)
				}
			}
		}
	}
}

func TestAFaceBreaksWhereItCanBeRead(t *testing.T) {
	repeat := strings.Repeat
	for face, want := range map[string][]string{
		"photosynthesis": {"photosynthesis"},
		"How green plants make their own food from sunlight and air": {"How green plants make", "their own food from sunlight", "and air"},
		repeat("W", 31):         {repeat("W", 13), repeat("W", 17), "W"},
		repeat("犬", 14):         {repeat("犬", 13), "犬"},
		repeat("Ａ", 14):         {repeat("Ａ", 13), "Ａ"},
		repeat("e\u0301", 23):   {repeat("e\u0301", 22), "e\u0301"},
		repeat("🇧🇷", 11):        {repeat("🇧🇷", 10), "🇧🇷"},
		repeat("👩🏽\u200d🚀", 11): {repeat("👩🏽\u200d🚀", 10), "👩🏽\u200d🚀"},
		"מסע של אלף מילין מתחיל בצעד": {"\u2068מסע של אלף מילין\u2069", "\u2068מתחיל בצעד\u2069"},
	} {
		if got := view.Each(faceLines(face), func(line string) string { return strings.Trim(line, "*") }); !slices.Equal(got, want) {
			t.Errorf("%q is broken into %q, not %q", face, got, want)
		}
	}
}

func TestBreakingAFaceLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		face := strings.TrimSpace(rapid.StringOfN(rapid.RuneFrom([]rune("aiW犬ب \u0301\u093e\u200d🇧🍕🏽")), 1, memory.LongestFace, -1).Draw(t, "face"))
		bare := strings.NewReplacer("*", "", " ", "", "\u2068", "", "\u2069", "").Replace
		if broken := faceLines(face); bare(strings.Join(broken, "")) != bare(face) || slices.Contains(broken, "****") {
			t.Fatalf("%q is broken into %q", face, broken)
		}
	})
}

func TestMain(m *testing.M) { ruletest.Main(m, 100) }
