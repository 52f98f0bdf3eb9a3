package demo

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/testkit/bottest"
)

func TestWinAWordleAndSeeTheStreakAndRecapNextDay(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.click("#more .suggestion", "/wordle-admin setup")
	b.see("#notice", "playing as Max")
	b.see(latest, "#general", "at 09:00")
	answer := b.loseWordle()

	b.playAs("Ada")
	if seen := b.text("#log"); strings.Contains(seen, "word was") {
		t.Fatalf("Ada sees Max's private board:\n%s", seen)
	}
	b.awaitTiles(t)
	b.click("#more .suggestion", "/wordle play")
	b.until(`document.activeElement.textContent === 'Guess'`)
	b.press("Guess")
	b.submit(answer)
	b.see(latest, "a reminder")
	const board = "#log > article:nth-last-of-type(2)"
	b.see(board, strings.ToUpper(answer), "in 1 guess", "Streak: 1", "at 00:00", "Only you can see this")
	b.until(`document.querySelector(%s).alt.startsWith(%s)`, board+" img.emoji", answer[:1]+" ")
	b.until(`[...document.querySelectorAll('img.emoji')].every((tile) => tile.naturalWidth > 0 && tile.width === 22)`)

	b.answered(func() { b.click("#tools button", "Next day") })
	b.see(latest, "1/6 Ada", "X/6 Max")
	b.playAs("Ben")
	answer = b.loseWordle()
	b.playAs("Ada")
	b.run("/wordle guess word:" + answer)
	b.see(latest, "Streak: 2")
}

func TestClearAMemoryBoardOnAPhone(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	fits := func(when string) {
		t.Helper()
		wide := evaluate[[]string](b, `[...document.querySelectorAll('body *')]
			.filter((node) => node.getBoundingClientRect().right > innerWidth || node.matches('#scroller, aside') && node.scrollWidth > node.clientWidth)
			.map((node) => node.outerHTML.slice(0, 80))`)
		if len(wide) > 0 {
			t.Errorf("%s, these overflow: %q", when, wide)
		}
	}
	fits("at the welcome")
	b.run("/wordle help", "/wordle practice 8", "/wordle guess "+bottest.Misses(8, 1)[0], "/wordle guess "+strings.Repeat("w", 100), "/memory play huge")
	if lines := evaluate[int](b, `new Set([...document.querySelectorAll(%s)].slice(0, 24).map((card) => card.offsetTop)).size`, cardButtons); lines != 5 {
		t.Errorf("five rows of cards take %d lines", lines)
	}
	b.keys("/")
	b.see("#offers", "/memory duel")
	fits("with boards and the list of commands")

	b.run("/memory play size:small fruit")
	b.findPairs(6, b.clickCard)
	b.see(latest, "Cleared")
	if matched := b.texts(faceUp + `[aria-disabled="true"]`); len(matched) != 12 {
		t.Errorf("the matched cards are %q", matched)
	}
	fits("at the end")
}

func TestPlayByKeyboardAlone(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	back := chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift))
	// The box has the focus at first. The command, its option and the value come from lists.
	b.answered(func() { b.keys("/mem pl", kb.Enter, kb.ArrowDown, kb.Enter, "sm", kb.Tab, kb.Enter) })
	b.do(back)
	b.until(`document.activeElement.textContent === 'Restart'`)
	b.keys(kb.ArrowUp, kb.ArrowUp, kb.ArrowUp)

	const columns = 4
	at := 0
	b.findPairs(6, func(card int) {
		// However often the board was edited, the focus is where it was left, and shows.
		b.until(`document.querySelectorAll(%s)[%s].matches(':focus-visible')`, cardButtons, fmt.Sprint(at))
		down, right := card/columns-at/columns, card%columns-at%columns
		b.keys(strings.Repeat(kb.ArrowDown, max(down, 0)), strings.Repeat(kb.ArrowUp, max(-down, 0)),
			strings.Repeat(kb.ArrowRight, max(right, 0)), strings.Repeat(kb.ArrowLeft, max(-right, 0)), " ")
		at = card
	})
	b.see(latest, "Cleared")

	b.answered(func() { b.keys("/wordle play", kb.Enter) })
	b.do(back)
	b.keys(kb.ArrowLeft, kb.Enter)
	b.until(`document.activeElement.matches('dialog input')`)
	b.keys(bottest.Misses(5, 1)[0], kb.Enter)
	b.see(latest, "5 guesses left")
	b.until(`document.activeElement.textContent === 'Guess'`)
}

func TestEditTheLibrary(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.click("#more .suggestion", "/wordle-admin library")
	b.press("Add words")
	b.submit("apple\nmango")
	b.choose("MANGO")
	b.press("Edit")
	b.until(`document.activeElement.value === 'MANGO'`)
	b.submit("melon")
	b.upload("peach\ncrème\n")
	b.answered(func() { b.press("Add") })
	b.choose("APPLE")
	b.answered(func() { b.press("Remove") })
	if listed, want := b.options(0), []string{"CRÈME", "MELON", "PEACH"}; !slices.Equal(listed, want) {
		t.Errorf("the library lists %q, not %q", listed, want)
	}
	b.keys(kb.Escape)

	b.run("/wordle-admin export")
	file := evaluate[string](b, `fetch(document.querySelector('a[download]').href).then((response) => response.text())`)
	if file = strings.ToLower(file); !strings.Contains(file, "melon") || strings.Contains(file, "apple") {
		t.Errorf("the download is %q", file)
	}
}

func TestSixCardsAtOnceLeaveAtMostTwoUp(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.click("#tools button", "Press six")
	b.see("#notice", "no cards to press")
	b.run("/memory play")
	b.click("#tools button", "Press six")
	b.see("#notice", "answered all six")

	versions := b.discord.Messages(b.channel)[0].Versions()
	places := bottest.Cards(versions[0])
	turned, matched := map[string]bool{}, map[string]bool{}
	for _, version := range versions {
		for i, card := range bottest.Cards(version) {
			if card.Emoji != nil {
				turned[places[i].Label] = true
			}
			if card.Disabled {
				matched[places[i].Label] = true
			}
		}
	}
	if len(turned) < 2 || len(turned)-len(matched) > 2 {
		t.Errorf("these cards turned: %v, and these matched: %v", turned, matched)
	}
	pressed, result, _ := strings.Cut(b.text("#notice"), "at once")
	named := 0
	for _, card := range places {
		place, didTurn := card.Label, turned[card.Label]
		if strings.Contains(pressed, place) {
			named++
		}
		if strings.Contains(result, place) != didTurn {
			t.Errorf("%s turned: %t, but the page says%s", place, didTurn, result)
		}
	}
	if named != burstSize {
		t.Errorf("the page says: %sat once%s", pressed, result)
	}
	b.until(`document.querySelectorAll(%s).length === 0`, comparing)
}
