package demo

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// pictured is the width of a common phone. The other tests use a narrow one.
const pictured = 390

var screenshots = flag.String("screenshots", "", "directory for pictures of the page; docs/demo.png is its demo.png")

func skipUnlessLooking(t *testing.T) {
	t.Helper()
	if *screenshots == "" {
		t.Skip("set TILEBOT_TEST_SLOW=1 and give -screenshots DIR to take pictures")
	}
}

func visitToLook(t *testing.T, width int64) *tab {
	t.Helper()
	skipUnlessLooking(t)
	b := visit(t, defaultCast(), width)
	b.awaitTiles(t)
	return b
}

func (b *tab) shoot(name string) {
	b.t.Helper()
	b.until(`[...document.images].every((image) => image.complete)`)
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), image, 0o644)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}

// keep sets aside a copy of the latest n messages as they are now.
func (b *tab) keep(n int) {
	b.t.Helper()
	evaluate[int](b, `(window.kept ??= []).push(...[...document.querySelectorAll('article')].slice(-%s).map((node) => node.cloneNode(true)))`, strconv.Itoa(n))
}

// show runs each line, and keeps its answer.
func (b *tab) show(lines ...string) {
	b.t.Helper()
	for _, line := range lines {
		b.run(line)
		b.keep(1)
	}
}

func (b *tab) shootKept(name string) {
	b.t.Helper()
	b.shootKeptIn(4, name)
}

// shootKeptIn lays out the kept messages in columns, each as wide as a phone.
func (b *tab) shootKeptIn(columns int, name string) {
	b.t.Helper()
	height := evaluate[float64](b, `{
		const sheet = Object.assign(document.createElement('div'), {id: 'sheet'});
		sheet.style.cssText = 'position: fixed; top: 0; z-index: 1; column-gap: 0; background: var(--channel)';
		sheet.style.columnCount = %s;
		sheet.style.width = sheet.style.columnCount * innerWidth + 'px';
		for (const message of window.kept) message.style.breakInside = 'avoid';
		sheet.append(...window.kept.splice(0));
		document.body.append(sheet);
		// The picture needs a wide window, in which the phone's rules must still hold.
		for (const rule of [...document.styleSheets].flatMap((style) => [...style.cssRules])) {
			if (rule.media?.mediaText.includes('max-width')) rule.media.mediaText = 'all';
		}
		sheet.offsetHeight;
	}`, strconv.Itoa(columns))
	b.do(chromedp.EmulateViewport(int64(columns*pictured), int64(height)))
	b.shoot(name)
	evaluate[chromedp.Void](b, `document.querySelector('#sheet').remove()`)
	b.do(chromedp.EmulateViewport(pictured, 740))
}

// approach returns up to three guesses that close in on answer, as a player's would.
func approach(answer string) []string {
	guesses, left := []string{}, slices.Clone(language.English().Answers(5))
	for guess := "slate"; guess != answer && len(guesses) < 3; guess = left[len(left)/2] {
		guesses = append(guesses, guess)
		left = slices.DeleteFunc(left, func(word string) bool {
			return !slices.Equal(wordle.Score(word, guess), wordle.Score(answer, guess))
		})
	}
	return guesses
}

// winAsAda has Ada win today's word, which Ben learns by losing.
func (b *tab) winAsAda() {
	b.playAs("Ben")
	answer := b.loseWordle()
	b.playAs("Ada")
	b.run("/wordle play")
	for _, guess := range append(approach(answer), answer) {
		b.press("Guess")
		b.submit(guess)
	}
}

func TestScreenshotOfTheDesktop(t *testing.T) {
	b := visitToLook(t, desktop)
	b.shoot("desktop-welcome")
	b.winAsAda()
	b.run("/memory play")
	b.findPairs(3, b.clickCard)
	b.flip(14, b.clickCard)
	b.do(chromedp.EmulateViewport(960, 800, chromedp.EmulateScale(1.25)), chromedp.MouseClickXY(700, 20))
	evaluate[chromedp.Void](b, `document.querySelector('#scroller').scrollBy(0, 1000)`)
	b.shoot("desktop-games")
	b.keys("/")
	b.shoot("desktop-commands")
}

func TestScreenshotForTheReadme(t *testing.T) {
	b := visitToLook(t, pictured)
	b.winAsAda()
	b.keep(1)
	b.run("/wordle coop language:es")
	b.setCrowd(true)
	b.hurryTo("Next word")
	b.keep(1)
	b.run("/memory party")
	b.hurry(`/[3-5] of 8/.test(document.querySelector(%s).innerText)`, post)
	b.keep(1)
	b.shootKeptIn(3, "demo")
}

func TestScreenshotsOfWordle(t *testing.T) {
	b := visitToLook(t, pictured)
	b.shoot("phone-welcome")
	b.playAs("Max")
	b.run("/wordle-admin setup channel:#general")
	b.see("#log", "Saved")
	b.keep(2)
	answer := b.loseWordle()
	b.keep(1)
	for i, tiles := range []string{"standard", "contrast", "text"} {
		b.playAs(b.people[i].Username)
		if tiles != "standard" {
			b.show("/wordle settings " + tiles)
		}
		b.show("/wordle play")
		b.press("Guess")
		b.until(`document.querySelector('dialog').open`)
		b.shoot("phone-dialog")
		b.submit("zzzzz")
		for _, guess := range approach(answer) {
			b.run("/wordle guess " + guess)
		}
		b.show("/wordle guess zzzzz", "/wordle play", "/wordle guess "+answer)
		b.answered(func() { b.press("Analyse") })
		b.keep(1)
		b.run("/wordle play")
		b.answered(func() { b.press("Share") })
		b.keep(1)
		b.show("/wordle help", "/wordle stats", "/wordle practice 8", "/wordle guess notebook")
		b.shootKept("wordle-" + tiles)
	}
	b.playAs("Ada")
	b.show("/wordle settings")
	b.answered(func() { b.press("Delete my data") })
	b.keep(1)
	b.show("/wordle leaderboard", "/wordle leaderboard today", "/wordle leaderboard by:Wins this month puzzle:5 letters", "/wordle leaderboard average")
	b.run("/wordle challenge plant")
	b.see("#log", "PLANT")
	b.playAs("Ben")
	b.answered(func() { b.press("Play") })
	b.show("/wordle guess plant")
	b.playAs("Ada")
	b.keep(2)
	b.answered(func() { b.click("#tools button", "Next day") })
	b.keep(1)
	b.shoot("phone-recap")
	b.shootKept("wordle-server")
}

func TestScreenshotsOfMemoryAndTheLibrary(t *testing.T) {
	b := visitToLook(t, pictured)
	b.show("/memory play huge space", "/memory daily", "/memory play small fruit")
	b.findPairs(6, b.clickCard)
	b.keep(1)
	b.show("/memory play large")
	b.click("#tools button", "Press six")
	b.see("#notice", "Pressed")
	b.shoot("phone-burst")
	b.show("/memory stats", "/memory leaderboard", "/memory duel Ben")
	b.playAs("Ben")
	b.answered(func() { b.press("Accept") })
	b.keep(1)
	b.answered(func() { b.press("Resign") })
	b.keep(1)
	b.answered(func() { b.press("Yes, resign") })
	b.keep(2)
	b.run("/wordle settings text", "/memory play")
	b.findPairs(2, b.clickCard)
	b.keep(1)
	b.show("/memory leaderboard duels")
	b.shootKept("memory")

	b.playAs("Max")
	b.show("/wordle-admin setup", "/wordle play server", "/wordle-admin library", "/wordle-admin add apple, mango, kiwi, apple, fig, pine4pple", "/wordle-admin library")
	b.choose("MANGO")
	b.keep(1)
	b.upload("word,date\npeach,2030-03-14\nlemon,\nmango,\nno,\nmelon,someday\n")
	b.keep(1)
	b.answered(func() { b.press("Add") })
	b.keep(1)
	b.show("/wordle-admin export", "/wordle-admin hide Ben", "/wordle-admin setup server hour:20")
	b.shootKept("library")
	b.keys("/wordle settings timez", kb.ArrowDown, kb.Enter, "san")
	b.see("#offers", "San")
	b.shoot("phone-autocomplete")
}

func TestScreenshotsOfQuestions(t *testing.T) {
	b := visitToLook(t, pictured)
	pressAndKeep := func(label string) {
		b.answered(func() { b.press(label) })
		b.keep(1)
	}
	b.run("/wordle practice", "/wordle guess crane", "/wordle guess planet en6")
	b.show("/wordle practice", "/wordle play", "/wordle settings")
	pressAndKeep("Delete my data")
	b.click("#tools button", "Next day")
	b.run("/memory play huge fruit")
	pressAndKeep("A1")
	pressAndKeep("Restart")
	b.playAs("Max")
	b.run("/wordle-admin add apple, mango, manor, kiwi", "/wordle-admin hide Ben")
	pressAndKeep("Hidden members")
	b.show("/wordle-admin library")
	pressAndKeep("Clear")
	b.playAs("Ada")
	b.show("/wordle guess slate")
	b.shootKept("questions")
}
