package demo

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/game/memory"
)

// deckOf numbers pairs that are made from the patterns in turn, until there are enough for the largest deal.
func deckOf(patterns ...memory.Pair) (pairs []memory.Pair) {
	for i := range memory.Huge.Pairs() {
		pair := patterns[i%len(patterns)]
		if round := i / len(patterns); round > 0 {
			pair = memory.Pair{fmt.Sprint(pair[0], round), fmt.Sprint(pair[1], round)}
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

var (
	shortFaces = deckOf(memory.Pair{"perro", "dog"}, memory.Pair{"7 × 8", "56"}, memory.Pair{"el gato", "the cat"}, memory.Pair{"Perú", "Lima"})
	longFaces  = deckOf(
		memory.Pair{"photosynthesis", "How green plants make their own food from sunlight and air"},
		memory.Pair{"WHO WON THE WOMEN'S WORLD CUP WHEN GERMANY WAS HOME TO IT?", "Japan"},
		memory.Pair{strings.Repeat("W", 59), strings.Repeat("m", 59)},
	)
	emojiFaces = deckOf(
		memory.Pair{"🐶", "chien"}, memory.Pair{"🇫🇷", "Paris"}, memory.Pair{"🍎", "🍏"}, memory.Pair{"👩‍🚀", "astronaute"},
		memory.Pair{strings.Repeat("🍕", 14), "pizza 🍕 party"}, memory.Pair{strings.Repeat("👨‍👩‍👧‍👦", 7), strings.Repeat("🇧🇷", 14)},
	)
	eastAsianFaces = deckOf(
		memory.Pair{"犬", "いぬ"}, memory.Pair{"안녕하세요", "hello"}, memory.Pair{"ＦＵＬＬＷＩＤＴＨ　ＬＥＴＴＥＲＳ！", "全角"},
		memory.Pair{"千里之行始于足下，不积跬步无以至千里，不积小流无以成江海。", "A long journey begins with one step"},
	)
	rightToLeftFaces = deckOf(
		memory.Pair{"كلب", "dog"}, memory.Pair{"שלום!", "hello!"}, memory.Pair{"٧ × ٨", "٥٦"},
		memory.Pair{"رحلة الألف ميل تبدأ بخطوة واحدة، فلا تتوقف عن السير", "מסע של אלף מילין מתחיל בצעד אחד קטן (1)"},
	)
)

// cardBoxes gives the place and size of each card on the screen, and how far it is below the top of anchor.
func (b *tab) cardBoxes(anchor string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `{
		const { top } = document.querySelector(%s).getBoundingClientRect(), buttons = [...document.querySelectorAll(%s)];
		buttons.slice(0, buttons.length & ~1).map((card) => card.getBoundingClientRect())
			.map(({x, y, width, height}) => [x, y, width, height, y - top].map(Math.round).join());
	}`, anchor, cardButtons)
}

// startDeckGame starts a game in a mode, named as its subcommand is, with Ada as its host.
func (b *tab) startDeckGame(mode, options string, pairs []memory.Pair) *deckGame {
	b.t.Helper()
	b.playAs("Ada")
	b.run("/memory " + mode + " " + options + map[string]string{"duel": " opponent:Ben"}[mode])
	switch mode {
	case "duel":
		b.playAs("Ben")
		b.answered(func() { b.press("Accept") })
		return b.deckGame(pairs, b.duellists("Ada", "Ben")...)
	case "party":
		return b.deckGame(pairs, "Ada", "Ben", "Cleo")
	}
	return b.deckGame(pairs, "Ada")
}

func TestADecksCardsStayInPlace(t *testing.T) {
	t.Parallel()
	// Every deal of this deck has faces of one line and of several.
	mixed := slices.Concat(longFaces[:3], emojiFaces[3:6], eastAsianFaces[2:4], rightToLeftFaces[2:4], shortFaces[:2])
	for _, c := range []struct {
		mode, size, tiles string
		width             int64
		anchor            string
	}{
		{"play", "huge", "standard", phone, latest}, {"play", "small", "text", pictured, latest}, {"duel", "huge", "text", pictured, latest},
		// Whatever its cards, a party's status and scores take more lines on some turns than on others.
		{"party", "huge", "standard", pictured, writtenFaces},
	} {
		t.Run(c.mode+" "+c.size, func(t *testing.T) {
			t.Parallel()
			b := visit(t, defaultCast(), c.width)
			b.run("/wordle settings " + c.tiles)
			b.importDeck("Mixed", mixed)
			game := b.startDeckGame(c.mode, c.size+" theme:Mixed", mixed)
			dealt := b.cardBoxes(c.anchor)
			game.onTurned = func() {
				if now := b.cardBoxes(c.anchor); !slices.Equal(now, dealt) {
					t.Fatalf("the cards moved from %q to %q, under:\n%s", dealt, now, b.text(latest+" .body"))
				}
			}
			game.find(3)
		})
	}
}

func TestSuggestionsForDaysThemesAndDecks(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), pictured)
	b.importDeck("Shoe size", shortFaces)
	take := func(typed, offer string) {
		t.Helper()
		b.keys(typed)
		b.click("#offers li", offer)
		b.answered(func() { b.keys(kb.Enter) })
	}
	take("/wordle-admin setup guesses:any days:mon, wed", "Monday, Wednesday")
	b.see(latest, "Monday, Wednesday", "any letters")
	take("/wordle-admin setup days:", "Monday to Friday")
	b.see(latest, "Monday to Friday")
	take("/memory party theme:fru", "Fruit")
	b.see(latest, "Memory party")
	take("/memory play theme:", "Shoe size")
	b.deckGame(shortFaces, "Max").turnNew()
	take("/memory-admin export deck:sh", "Shoe size")
	if name, file := b.download(); name != "Shoe_size.csv" || !strings.Contains(file, "7 × 8,56") {
		t.Errorf("the download %s is %q", name, file)
	}
}

func TestAnImportIsCorrectedInItsMenus(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.click("#more .suggestion", "/wordle-admin import")
	b.see("#notice", "playing as Max", "Choose a file")
	b.chooseFile("words.csv", "word,hint,meaning\ncell,The smallest unit of life,A prison has them\n")
	b.answered(func() { b.click("#composer button", "Send") })
	b.see(latest, "Hint: The smallest unit")
	b.choose("Meaning: column 2")
	b.see(latest, "Meaning: The smallest unit", "Hint: A prison")
	b.answered(func() { b.press("Add") })
	b.run("/wordle-admin export")
	if _, file := b.download(); !strings.Contains(file, "The smallest unit of life,A prison has them") {
		t.Errorf("the download is %q", file)
	}
}
