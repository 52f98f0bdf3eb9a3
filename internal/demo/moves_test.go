package demo

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/testkit/bottest"
)

// cards selects the buttons of the latest message, and faceUp those with a picture.
const (
	cardButtons = latest + " .button"
	faceUp      = cardButtons + ":has(.emoji)"
	// comparing selects the cards that are up but not matched.
	comparing = faceUp + `[aria-disabled="false"]`
)

var revealed = regexp.MustCompile(`word was ([A-Z]+)`)

// loseWordle loses today's game as the current player, and so learns the word.
func (b *tab) loseWordle() string {
	b.t.Helper()
	for _, miss := range bottest.Misses(5, 6) {
		b.run("/wordle guess " + miss)
	}
	b.see(latest, "word was")
	return strings.ToLower(revealed.FindStringSubmatch(b.text(latest))[1])
}

// flip turns up a card by calling press, once no miss is showing, and returns its face.
func (b *tab) flip(card int, press func(card int)) string {
	b.t.Helper()
	b.until(`document.querySelectorAll(%s).length < 2`, comparing)
	evaluate[bool](b, `{
		const card = document.querySelectorAll(%s)[%s];
		window.face = '';
		// A miss can turn back before the next look, so the page notes the face itself.
		new MutationObserver((changes, observer) => {
			const shown = changes.flatMap((change) => [...change.addedNodes]).find((node) => node.className === 'emoji');
			if (shown) { window.face = shown.textContent; observer.disconnect(); }
		}).observe(card, {childList: true});
		true;
	}`, cardButtons, strconv.Itoa(card))
	press(card)
	b.until(`window.face`)
	return evaluate[string](b, `window.face`)
}

func (b *tab) clickCard(card int) {
	b.t.Helper()
	b.clickNth(cardButtons, card)
}

// findPairs plays a fresh board with perfect recall until it has that many pairs.
func (b *tab) findPairs(pairs int, press func(card int)) {
	b.t.Helper()
	var faces []string
	for pairs > 0 {
		first := len(faces)
		faces = append(faces, b.flip(first, press))
		if twin := slices.Index(faces, faces[first]); twin < first {
			b.flip(twin, press)
			pairs--
			continue
		}
		second := len(faces)
		faces = append(faces, b.flip(second, press))
		switch twin := slices.Index(faces, faces[second]); {
		case twin == first:
			pairs--
		case twin < first:
			b.flip(twin, press)
			b.flip(second, press)
			pairs--
		}
	}
}

// options opens the nth select of the latest message, and lists what it offers.
func (b *tab) options(n int) []string {
	b.t.Helper()
	b.clickNth(latest+" .select", n)
	return b.texts("#menu[open] .option .label")
}

// upload imports a file into the library, as far as the preview.
func (b *tab) upload(content string) {
	b.t.Helper()
	b.runWithFile("/wordle-admin import", "words.csv", content)
}

// runWithFile runs a command line that takes a file.
func (b *tab) runWithFile(line, name, content string) {
	b.t.Helper()
	b.enter(line)
	b.see("#notice", "Choose a file")
	b.chooseFile(name, content)
	b.answered(func() { b.click("#composer button", "Send") })
}

func (b *tab) chooseFile(name, content string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS(evaluate[string](b, `document.querySelector('#dialog').open ? '#dialog [type=file]' : '#file'`)), []string{path}))
}

// choose picks the option whose label starts with label, in whichever menu of the latest message has it.
func (b *tab) choose(label string) {
	b.t.Helper()
	for n := range b.texts(latest + " .select") {
		if at := slices.IndexFunc(b.options(n), func(option string) bool { return strings.HasPrefix(option, label) }); at >= 0 {
			b.answered(func() { b.clickNth("#menu .option", at) })
			return
		}
		b.keys(kb.Escape)
	}
	b.t.Fatalf("no menu offers %q in: %s", label, b.text(latest))
}

// download clicks the file of the latest message, and returns what the browser saved.
func (b *tab) download() (name, content string) {
	b.t.Helper()
	dir := b.t.TempDir()
	saving := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}
	if _, err := chromedp.Call(b.ctx, browser.SetDownloadBehavior, saving); err != nil {
		b.t.Fatal(err)
	}
	name = evaluate[string](b, `document.querySelector(%s).download`, latest+" .file")
	b.click(latest+" .file", name)
	bottest.Eventually(b.t, func() error {
		saved, err := os.ReadFile(filepath.Join(dir, name))
		if content = string(saved); err == nil && content == "" {
			return errors.New("the browser has only reserved the file's name")
		}
		return err
	})
	return name, content
}

// nextDay presses Next day, and waits until the bot has posted what that brings.
func (b *tab) nextDay() {
	b.t.Helper()
	evaluate[chromedp.Void](b, `document.querySelector('#notice').replaceChildren()`)
	b.click("#tools button", "Next day")
	b.see("#notice", "It is now")
}
