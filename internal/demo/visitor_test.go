package demo

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/testkit/bottest"
)

func TestEachTabKeepsItsPlayerThroughAReload(t *testing.T) {
	t.Parallel()
	first := visit(t, defaultCast(), desktop)
	first.playAs("Ben")
	second := first.another()
	second.playAs("Cleo")
	for name, b := range map[string]*tab{"Ben": first, "Cleo": second} {
		b.toFront()
		b.do(chromedp.Reload())
		b.awaitPlayer(name)
		b.run("/wordle guess " + bottest.Misses(5, 1)[0])
		b.see(latest+" .origin", name)
		b.see("#people label:has(:checked)", name)
	}
	stranger := first.another()
	stranger.do(chromedp.Navigate(first.url + "/?as=Zed"))
	stranger.awaitPlayer("Ada")
}

func TestMoreTabsThanABrowserHasConnectionsAllGetReplies(t *testing.T) {
	t.Parallel()
	const browserConnections = 6
	first := visit(t, defaultCast(), desktop)
	last := first
	for range browserConnections {
		last = first.another()
	}
	last.run("/memory play")
	first.see(latest, "pairs")
}

func TestTwoTabsOfOnePlayerCanEachHaveATextBoxOpen(t *testing.T) {
	t.Parallel()
	first := visit(t, defaultCast(), desktop)
	first.run("/wordle play")
	first.press("Guess")
	first.until(`document.querySelector('dialog').open`)
	second := first.another()
	second.press("Guess")
	second.until(`document.querySelector('dialog').open`)
	first.toFront()
	first.submit(bottest.Misses(5, 1)[0])
	first.see(latest, "5 guesses left")
}

func TestOnlyOneMessageHasTabStops(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.run("/memory daily", "/wordle help", "/memory play small")
	stops := func() []int {
		return evaluate[[]int](b, `[...document.querySelectorAll('article')]
			.map((message) => [message, ...message.querySelectorAll('*')].filter((node) => node.tabIndex >= 0).length)`)
	}
	if got := stops(); got[0] != 0 || got[1] != 0 || got[2] < 12 {
		t.Fatalf("the messages have %v tab stops", got)
	}

	// The arrows lead out of the latest board and up to the oldest, where Tab finds the cards.
	b.do(chromedp.Focus(chromedp.CSS(cardButtons)))
	b.keys(kb.ArrowUp, kb.ArrowUp, kb.ArrowUp, kb.ArrowUp, kb.ArrowDown, kb.ArrowUp, kb.Tab)
	b.until(`document.activeElement === document.querySelector('article .button')`)
	b.keys(" ")
	b.until(`document.activeElement.querySelector('.emoji')`)
	if got := stops(); got[0] < 12 || got[1] != 0 || got[2] != 0 {
		t.Errorf("from the oldest, the messages have %v tab stops", got)
	}
	b.keys("/")
	if got := stops(); got[0] != 0 || got[2] == 0 {
		t.Errorf("from the command box, the messages have %v tab stops", got)
	}
}

func TestADoubleClickOnNextDayMovesOneDay(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	evaluate[chromedp.Void](b, `{
		const send = fetch;
		window.requests = 0;
		window.fetch = (...request) => { requests++; return send(...request); };
	}`)
	at := b.centre("#next-day", 0)
	b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	b.see("#notice", "It is now")
	if sent := evaluate[int](b, `requests`); sent != 1 {
		t.Errorf("the page asked %d times", sent)
	}
}

func TestAnOptionsNameNeedsNoColon(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	// The commands are the test's own, so that it does not follow the bot's wording.
	const reader = `import('/grammar.js').then(({read, argumentsOf}) => {
		const choices = (...pairs) => pairs.map(([name, value]) => ({name, value}));
		const puzzle = {name: 'puzzle', type: 3, choices: choices(['5 letters', 'en5'], ['6 letters', 'en6'])};
		const commands = [
			{path: 'top', options: [{name: 'by', type: 3, choices: choices(['Duels won', 'duels'], ['Fewest moves', 'best'])}]},
			{path: 'guess', options: [{name: 'word', type: 3, required: true}, puzzle]},
			{path: 'setup', options: [{name: 'hour', type: 4}, {name: 'zone', type: 3}, puzzle]},
			{path: 'import', options: [{name: 'file', type: 11, required: true}]},
		];
		return argumentsOf(read(%s, commands)).map(({name, value}) => name + '=' + value).join(' ');
	}).catch((error) => error.message)`
	for line, want := range map[string]string{
		"/top by duels":                  "by=duels",
		"/top BY Duels won":              "by=duels",
		"/top by fewest moves":           "by=best",
		"/top fewest moves":              "by=best",
		"/top by":                        "Type a value after “by”. It takes Duels won, Fewest moves.",
		"/top by luck":                   "“luck” will not do for by, which takes Duels won, Fewest moves.",
		"/top duels best":                "“best” would be a second value for by. Keep only one.",
		"/guess word crane":              "word=crane",
		"/guess word":                    "word=word",
		"/guess word ":                   "word=word",
		"/guess puzzle":                  "word=puzzle",
		"/guess puzzle en6":              "word=puzzle puzzle=en6",
		"/guess word: puzzle puzzle en6": "word=puzzle puzzle=en6",
		"/guess crane puzzle 5 letters":  "word=crane puzzle=en5",
		"/setup zone New York hour 7":    "hour=7 zone=New York",
		"/setup zone:Happy hour":         "zone=Happy hour",
		"/setup zone:An hour on hour:7":  "hour=7 zone=An hour on",
		"/setup zone:X puzzle 6 letters": "zone=X puzzle=en6",
		"/setup 5 letters 5":             "hour=5 puzzle=en5",
		"/setup hour":                    "Type a value after “hour”. It takes a whole number.",
		"/import file":                   "",
	} {
		if got := evaluate[string](b, reader, line); got != want {
			t.Errorf("%q is read as %q, not %q", line, got, want)
		}
	}

	b.keys("/memory leaderboard by ")
	if offered := b.texts("#offers b"); len(offered) < 2 || slices.Contains(offered, "by:") {
		t.Errorf("after the option's name, the offers are %q", offered)
	}
	b.answered(func() { b.keys("duels", kb.Enter) })
	if shown := b.text(latest + " .body"); !strings.Contains(strings.ToLower(shown), "duel") {
		t.Errorf("the leaderboard is %q", shown)
	}
}
