package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

const (
	desktop, phone = 1100, 360
	// latest selects the newest message.
	latest = "#log > article:last-of-type"
)

// tab is a demo's page in Chromium. It acts with real mouse and key events.
type tab struct {
	running
	t   *testing.T
	ctx context.Context
}

// visit opens a new demo in a new browser. An uncaught exception, or a breach of
// the content policy, fails the test.
func visit(t *testing.T, cast []person, width int64) *tab {
	t.Helper()
	slow.Test(t)
	return browse(t, start(t, cast), width)
}

// browse is [visit] for a demo that is already running.
func browse(t *testing.T, demo running, width int64) *tab {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI is set, so this test needs Chromium: %v", err)
	}
	if err != nil {
		t.Skipf("this test needs Chromium: %v", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "no-first-run", "disable-quic"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	b := openTab(ctx, t, demo)
	b.do(chromedp.EmulateViewport(width, 740), chromedp.Navigate(demo.url))
	b.awaitPlayer(demo.people[0].Username)
	return b
}

// another opens the demo in a further tab of the same browser.
func (b *tab) another() *tab {
	b.t.Helper()
	other := openTab(b.ctx, b.t, b.running)
	other.do(chromedp.EmulateViewport(desktop, 740), chromedp.Navigate(b.url))
	other.awaitPlayer(b.people[0].Username)
	return other
}

func (b *tab) toFront() {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, cdppage.BringToFront, struct{}{}); err != nil {
		b.t.Fatal(err)
	}
}

func openTab(browser context.Context, t *testing.T, demo running) *tab {
	ctx, cancel := chromedp.NewContext(browser)
	console, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range console {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the page's console says: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-heard
	})
	return &tab{demo, t, ctx}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// evaluate runs a script, with args in place of its %s as JSON strings.
func evaluate[T any](b *tab, script string, args ...string) T {
	b.t.Helper()
	for _, arg := range args {
		quoted, _ := json.Marshal(arg)
		script = strings.Replace(script, "%s", string(quoted), 1)
	}
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", script, err)
	}
	return result
}

// until waits for a script to give a true value.
func (b *tab) until(script string, args ...string) {
	b.t.Helper()
	bottest.Eventually(b.t, func() error {
		if !evaluate[bool](b, "Boolean("+script+")", args...) {
			return fmt.Errorf("false: %s %q\nlatest message: %s\nnotice: %s", script, args, b.text(latest), b.text("#notice"))
		}
		return nil
	})
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, `document.querySelector(%s)?.innerText ?? ''`, selector)
}

func (b *tab) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(%s)].map((node) => node.textContent)`, selector)
}

// see waits until an element's text has every part.
func (b *tab) see(selector string, parts ...string) {
	b.t.Helper()
	for _, part := range parts {
		b.until(`document.querySelector(%s)?.innerText.includes(%s)`, selector, part)
	}
}

func (b *tab) keys(keys ...string) {
	b.t.Helper()
	for _, key := range strings.Join(keys, "") {
		// A keyboard sends the character with its keydown, which can then cancel it.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event); err != nil {
				b.t.Fatal(err)
			}
		}
	}
}

// clickNth clicks the nth element that selector finds.
func (b *tab) clickNth(selector string, n int) {
	b.t.Helper()
	at := b.centre(selector, n)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// centre brings the nth element that selector finds into view, and says where it is.
// It unfolds the demo's controls if the element is among them.
func (b *tab) centre(selector string, n int) [2]float64 {
	b.t.Helper()
	if evaluate[bool](b, `document.querySelectorAll(%s)[%s].closest('aside')?.checkVisibility() === false`, selector, fmt.Sprint(n)) {
		b.clickNth("#fold", 0)
	}
	return evaluate[[2]float64](b, `{
		const node = document.querySelectorAll(%s)[%s];
		node.scrollIntoView({block: 'nearest'});
		const box = node.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector, fmt.Sprint(n))
}

// click clicks the element whose text starts with label, once there is one.
func (b *tab) click(selector, label string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%s)].some((node) => node.textContent.startsWith(%s))`, selector, label)
	b.clickNth(selector, slices.IndexFunc(b.texts(selector), func(text string) bool { return strings.HasPrefix(text, label) }))
}

// press clicks a button of the latest message.
func (b *tab) press(label string) {
	b.t.Helper()
	b.click(latest+" .button", label)
}

// answered does something, and waits for the page to show a new or edited message.
func (b *tab) answered(act func()) {
	b.t.Helper()
	evaluate[chromedp.Void](b, `window.bodyBefore = document.querySelector(%s)`, latest+" .body > *")
	act()
	b.until(`window.bodyBefore !== document.querySelector(%s) && !document.querySelector('.thinking')`, latest+" .body > *")
}

// enter puts a line in the command box, as a paste would, and presses Enter.
func (b *tab) enter(line string) {
	b.t.Helper()
	evaluate[chromedp.Void](b, `document.querySelector('#line').select(); document.execCommand('insertText', false, %s)`, line)
	b.keys(kb.Enter)
}

// run runs command lines, each once the one before is answered.
func (b *tab) run(lines ...string) {
	b.t.Helper()
	for _, line := range lines {
		b.answered(func() { b.enter(line) })
	}
}

// submit types into the dialog once it is open, and sends it.
func (b *tab) submit(text string) {
	b.t.Helper()
	b.until(`document.activeElement.matches('dialog[open] :is(input, textarea)')`)
	b.keys(text)
	b.answered(func() { b.click("dialog button", "Submit") })
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.awaitPlayer("Ada")
}

func (b *tab) playAs(name string) {
	b.t.Helper()
	b.clickNth("#people input", slices.Index(b.texts("#people .name"), name))
	b.awaitPlayer(name)
}

func (b *tab) awaitPlayer(name string) {
	b.t.Helper()
	b.until(`document.querySelector('#line').placeholder.endsWith(%s)`, name)
}
