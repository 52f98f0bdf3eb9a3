package demo

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/fakediscord"
)

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	const name, word = `<img src=x onerror=go()>**b**`, `<script>go()</script>`
	cast := defaultCast()
	cast[0].Username, cast[0].Admin = name, true
	b := visit(t, cast, phone)

	b.run("/memory play")
	b.see(latest+" .origin", name)
	b.see(latest+" .markdown strong", name)
	b.run("/wordle-admin add " + word)
	b.see(latest, word[:len("<script>go()")])
	b.enter("/memory play size:" + word)
	b.see("#notice", word)
	b.playAs("Ben")
	b.enter("/memory duel opponent:<")
	b.until(`document.querySelector('#line').value.includes(%s)`, name)
	b.answered(func() { b.keys(kb.Enter) })
	b.see(latest+" .markdown .mention", "@"+name)
	b.see("#people", name)
	if made := b.texts(`body script, img[src="x"], [onerror]`); len(made) > 0 {
		t.Errorf("text became %d elements", len(made))
	}
}

func TestMarkdown(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	for _, c := range []struct{ text, want string }{
		{"**a** *b* _c_ __d__ ~~e~~", "<strong>a</strong> <em>b</em> <em>c</em> <u>d</u> <s>e</s>"},
		{"***a***", "<strong><em>a</em></strong>"},
		{`**a\*\*** \_b\_ \<@1\> \\`, `<strong>a**</strong> _b_ &lt;@1&gt; \`},
		{"snake_case_name, 2 * 3 * 4, **open", "snake_case_name, 2 * 3 * 4, **open"},
		{"`**a** <b>`", "<code>**a** &lt;b&gt;</code>"},
		{"a\n```go\n# b\n```\nc", "a\n</div><pre># b</pre><div>c"},
		{"## a\n-# b\n- c\n> d\n\\# e", `>a</div><div class="subtext">b</div><div class="item">c</div><blockquote>d</blockquote><div># e`},
		{"||secret||", `<div><button class="spoiler">Spoiler</button></div>`},
		{"<t:86400:D>", ">2 January 1970</time>"},
		{fmt.Sprintf("<t:%d:R>", b.discord.Now().Unix()+3*3600), ">in 3 hours</time>"},
		{"<@" + b.people[1].ID + "> <#" + b.channel.ID + ">", `>@Ben</span> <span class="mention">#general<`},
		{"</wordle play:1>", `value="/wordle play">/wordle play</button>`},
		{"[a](<https://example.com/b>)", `<a href="https://example.com/b" title="https://example.com/b" target="_blank" rel="noreferrer">a</a>`},
		{`\[a\]\(\<https\://example.com\>\)`, "<div>[a](&lt;https://example.com&gt;)</div>"},
		{"> a `A1` **b**\n> \u2800\nc", "<blockquote>a <code>A1</code> <strong>b</strong></blockquote><blockquote>\u2800</blockquote><div>c"},
		{"[a](<javascript:go()>)", "<div>[a](&lt;javascript:go()&gt;)</div>"},
		{"[a](javascript:go())", "<div>[a](javascript:go())</div>"},
	} {
		if got := evaluate[string](b, `import('/markdown.js').then(({markdown}) => markdown(%s).innerHTML)`, c.text); !strings.Contains(got, c.want) {
			t.Errorf("%q is drawn as %q, without %q", c.text, got, c.want)
		}
	}
}

func TestCommandBox(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.keys("/lead")
	if offered := b.texts("#offers b"); !slices.Equal(offered, []string{"/wordle leaderboard", "/memory leaderboard"}) {
		t.Errorf("/lead offers %q", offered)
	}
	for line, complaint := range map[string]string{
		"hello":                        "Only slash commands",
		"/nothing":                     "no such command",
		"/wordle-admin library":        "only for the admin",
		"/wordle guess":                "needs word",
		"/wordle practice 9":           "from 4 to 8",
		"/wordle practice length:five": "a whole number",
		"/wordle help me":              "No option takes “me”",
		"/memory duel opponent:Zed":    "@Ada, @Ben",
	} {
		b.enter(line)
		b.see("#notice", complaint)
		if kept := evaluate[string](b, `document.querySelector('#line').value`); kept != line {
			t.Errorf("the box has %q after %q was refused", kept, line)
		}
	}
	if sent := b.discord.Messages(b.channel); len(sent) > 0 {
		t.Errorf("a refused line reached the bot: %s", sent[0].Text())
	}

	b.run("/wordle settings true contrast New York")
	b.see(latest, "Hard mode: on", "contrast", "New York")
	b.keys("/wordle settings timezone:berl")
	b.click("#offers li", "Europe/Berlin")
	b.answered(func() { b.keys("hard:false", kb.Enter) })
	b.see(latest, "Hard mode: Off", "Berlin")
	b.run("/memory stats @ben")
	b.see(latest, "Ben")
}

func TestSlowAndFailedAnswersShow(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.playAs("Max")
	held := make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	b.discord.SetFaults(func(r fakediscord.Request) fakediscord.Fault {
		if r.Kind == fakediscord.KindDownload {
			<-held
		}
		return fakediscord.Fault{}
	})
	b.enter("/wordle-admin import")
	b.chooseFile("words.csv", "peach")
	b.click("#composer button", "Send")
	b.see(latest, "tilebot is thinking")
	release()
	b.see(latest, "PEACH")

	b.discord.SetFaults(func(r fakediscord.Request) fakediscord.Fault {
		return fakediscord.Fault{Drop: r.Kind == fakediscord.KindCallback}
	})
	b.press("Cancel")
	b.see("#notice", "This interaction failed")
}
