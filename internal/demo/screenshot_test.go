package demo

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// pictured is the width of a common phone. The other tests use a narrow one.
const pictured = 390

var screenshots = flag.String("screenshots", "", "directory for pictures of the page; docs/demo.png is its demo.png")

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

// keep sets aside a copy of the latest message as it is now.
func (b *tab) keep() {
	b.t.Helper()
	evaluate[int](b, `(window.kept ??= []).push(document.querySelector(%s).cloneNode(true))`, latest)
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
	b.see(latest, "a reminder")
}

func TestScreenshotForTheReadme(t *testing.T) {
	if *screenshots == "" {
		t.Skip("set TILEBOT_TEST_SLOW=1 and give -screenshots DIR to take pictures")
	}
	b := visit(t, defaultCast(), pictured)
	b.awaitTiles(t)
	b.winAsAda()
	b.run("/wordle play")
	b.keep()
	b.run("/wordle coop language:es")
	b.clickNth("#crowd", 0)
	b.awaitCrowd(true)
	b.hurryTo("Next word")
	b.keep()
	b.run("/memory party")
	b.hurry(`/[3-5] of 8/.test(document.querySelector(%s).innerText)`, post)
	b.keep()
	b.shootKeptIn(3, "demo")
}
