package demo

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"tilebot/internal/testkit/bottest"
)

// post selects the newest public message, whatever private ones follow it.
const post = "#log > article:nth-last-child(1 of article:not(.private))"

func (b *tab) doubleClick(selector string, n int) {
	b.t.Helper()
	b.until(`document.querySelectorAll(%s).length > %s`, selector, fmt.Sprint(n))
	at := b.centre(selector, n)
	b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
}

func (b *tab) awaitCrowd(on bool) {
	b.t.Helper()
	b.until(`document.querySelector('#crowd').ariaChecked === %s`, fmt.Sprint(on))
}

// hurry runs the clock fast, and with it the crowd, until a script gives a true value.
func (b *tab) hurry(script string, args ...string) {
	b.t.Helper()
	bottest.Eventually(b.t, func() error {
		if evaluate[bool](b, "Boolean("+script+")", args...) {
			return nil
		}
		b.discord.Advance(250 * time.Millisecond)
		return errors.New("the newest post says: " + b.text(post))
	})
}

func (b *tab) hurryTo(text string) {
	b.t.Helper()
	b.hurry(`document.querySelector(%s)?.innerText.includes(%s)`, post, text)
}

func TestAHastyVisitorRacesTheCrowdOnAPhone(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.doubleClick("#together .suggestion", 1)
	b.see("#notice", "Others play along")
	b.doubleClick("#crowd", 0)
	b.awaitCrowd(true)
	b.do(chromedp.Reload())
	b.awaitCrowd(true)
	b.hurryTo("4 of")
	if posts := b.texts("article"); len(posts) != 1 {
		t.Fatalf("a double click made these messages: %q", posts)
	}
	b.click("#crowd", "Others")
	b.awaitCrowd(false)

	b.press("Start")
	b.until(`/^in \d minutes$/.test(document.querySelector(%s)?.textContent)`, post+" .relative")
	b.press("Play")
	b.see(latest, "6 guesses left")
	b.click("#tools button", "Next hour")
	b.see(post, "word was", "Rematch")
	if seen := b.as("Ben").Messages(); len(seen) != 1 {
		t.Errorf("Ben went on after the switch: %s", seen[1].Text())
	}
}

func TestTheCrowdTakesOverWhomTheVisitorLeaves(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.playAs("Ben")
	b.click("#crowd", "Others")
	b.playAs("Cleo")
	b.click("#together .suggestion", "/wordle coop")
	b.see(latest, "Co-op")
	b.click("#together .suggestion", "/memory party")
	b.see(latest, "Memory party")
	b.hurry(`['Ada', 'Ben', 'Max'].every((name) => [...document.querySelectorAll('.body')].some((body) => (window[name] ||= body.innerText.includes(name))))`)
	for _, version := range b.discord.History() {
		if strings.Contains(version.Text(), "Cleo") {
			t.Fatalf("the crowd played as the visitor: %s", version.Text())
		}
	}
}

func TestACountdownFollowsTheDemosClock(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.script(fmt.Sprintf(`{"content": "<t:%d:R>"}`, b.discord.Now().Add(5*time.Hour).Unix()), nil)
	b.see(latest, "in 5 hours")
	b.click("#tools button", "Next hour")
	b.see(latest, "in 4 hours")
	b.click("#tools button", "Next day")
	b.see(latest, "20 hours ago")

	for seconds, want := range map[float64]string{44: "in 44 seconds", 59.8: "in 1 minute", 299: "in 5 minutes", 3590: "in 1 hour", -86000: "1 day ago"} {
		const format = `import('/clock.js').then(({formatTime, now}) => {
			const [realNow, stopped] = [Date.now, Date.now()];
			Date.now = () => stopped;
			const text = formatTime(new Date(now().getTime() + %s * 1000), 'R');
			Date.now = realNow;
			return text;
		})`
		if got := evaluate[string](b, format, fmt.Sprint(seconds)); got != want {
			t.Errorf("%v s from now is %q, not %q", seconds, got, want)
		}
	}
}

func TestTheResultsPostGrowsAsPeopleFinish(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.click("#more .suggestion", "/wordle-admin setup results")
	b.see("#log", "Results post: in #general")
	answer := b.loseWordle()
	b.see(post, "Max")
	b.playAs("Ada")
	b.run("/wordle guess " + answer)
	b.see(post, "Ada", "Max")
	if posts := b.texts("article:not(.private)"); len(posts) != 1 {
		t.Errorf("the public posts are %q", posts)
	}
}

func TestADoubleClickOnSubmitPressesNothingUnderTheBox(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.run("/wordle coop")
	b.doubleClick(cardButtons, 0)
	b.until(`document.activeElement.matches('dialog input')`)
	b.do(chromedp.MouseClickXY(phone/2, 700, chromedp.ClickCount(2)))
	b.keys(bottest.Misses(5, 1)[0])
	evaluate[chromedp.Void](b, `{
		window.strayClicks = 0;
		for (const part of document.querySelectorAll('aside, main')) part.addEventListener('click', () => strayClicks++);
	}`)
	b.until(`!document.querySelector('[aria-busy]')`)
	b.doubleClick("dialog .primary", 0)
	b.see(post+" .embed", "Ada")
	if stray := evaluate[int](b, `strayClicks`); stray > 0 {
		t.Errorf("%d clicks fell through", stray)
	}
}

func TestADismissedRefusalStaysGone(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.run("/wordle play", "/wordle race")
	b.answered(func() { b.press("Start") })
	b.see(latest, "Dismiss message")
	if offered := b.texts(".dismiss:not([hidden])"); len(offered) != 1 {
		t.Errorf("%d messages can be dismissed, though one is a board", len(offered))
	}
	b.doubleClick(latest+" .dismiss", 0)
	b.see(latest, "Racers")
	b.do(chromedp.Reload())
	b.see(latest, "Racers")
}
