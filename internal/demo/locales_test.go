package demo

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"tilebot/internal/fakediscord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/bottest"
)

func (r running) setLocale(t *testing.T, name, locale string) {
	t.Helper()
	r.act(t, name, "locale", `{"locale": "`+locale+`"}`)
}

func (r running) setServerLanguage(t *testing.T, code language.Code) {
	t.Helper()
	r.command(t, "Max", "wordle-admin setup", fakediscord.String("language", string(code)))
}

// wantPrivateReplyIn has someone ask for their board through the page's API, in the channel or with ?in=dm.
func (r running) wantPrivateReplyIn(t *testing.T, name, query string, code language.Code) {
	t.Helper()
	r.act(t, name, "command"+query, `{"path": "wordle play"}`)
	seen := r.as(name).Messages()
	if query != "" {
		seen = r.inboxes[r.as(name).User.ID].Messages()
	}
	bottest.Button(t, seen[len(seen)-1], languages.First(code).Say("button.guess"))
}

// switchLocale picks a language in the page's switch.
func (b *tab) switchLocale(locale string) {
	b.t.Helper()
	evaluate[bool](b, `Object.assign(document.querySelector('#locale'), {value: %s}).dispatchEvent(new Event('change'))`, locale)
	at := slices.IndexFunc(appLanguages(), func(l appLanguage) bool { return l.Locale == locale })
	b.see("#notice", "now in "+appLanguages()[at].Name)
}

func TestTheSwitchOffersEveryLanguageAndOneMore(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	demo.setServerLanguage(t, "fr")
	spoken := 0
	for _, offered := range appLanguages() {
		code := language.OfLocale(offered.Locale)
		if _, found := languages.Find(code); found {
			spoken++
		}
		demo.setLocale(t, "Ada", offered.Locale)
		demo.wantPrivateReplyIn(t, "Ada", "", languages.First(code, "fr").Code())
		demo.wantPrivateReplyIn(t, "Ada", "?in=dm", code)
		demo.wantPrivateReplyIn(t, "Ben", "", "en")
	}
	if spoken != len(languages.All()) || len(appLanguages()) != spoken+1 {
		t.Errorf("the bot speaks %d of %v", spoken, appLanguages())
	}
	if status, _, text := demo.call(t, "/api/"+demo.as("Ada").User.ID+"/locale", `{"locale": "pt"}`); status != http.StatusBadRequest {
		t.Errorf("an unknown locale gives %d %s", status, text)
	}
}

func TestARestartKeepsEachPersonsLocale(t *testing.T) {
	t.Parallel()
	options := Options{DataDir: t.TempDir()}
	first := startWith(t, defaultCast(), options)
	first.setLocale(t, "Ben", "ru")
	first.stop()

	second := startWith(t, defaultCast(), options)
	second.wantPrivateReplyIn(t, "Ben", "", "ru")
	second.wantPrivateReplyIn(t, "Ada", "", "en")
}

func TestARestartOfTheBotRegistersNoTranslationAnew(t *testing.T) {
	t.Parallel()
	first := start(t, defaultCast())
	first.stop()
	// The first bot's connection would pass for the second's.
	bottest.Must(t, first.discord.Gateway().WaitReady(t.Context(), 0))
	second := startOn(t, first.stage, Options{})
	second.wantPrivateReplyIn(t, "Ada", "", "en")
	if calls := second.discord.Stats().Calls; calls[fakediscord.KindGetCommands] != 2 || calls[fakediscord.KindPutCommands] != 1 {
		t.Errorf("two starts made these calls: %v", calls)
	}
	if command := second.discord.Commands()[0]; command.In("ru").Description == command.Description {
		t.Errorf("/%s has no Russian description", command.Name)
	}
}

func TestTheSwitchTranslatesCommandsRepliesAndTimestamps(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.script(fmt.Sprintf(`{"content": "<t:86400:D> <t:%d:R>"}`, b.discord.Now().Add(5*time.Hour).Unix()), nil)
	b.discord.SetEndpoints()
	b.see(latest, "2 January 1970", "in 5 hours")
	other := b.another()
	b.toFront()
	b.switchLocale("de")
	b.see(latest, "2. Januar 1970", "in 5 Stunden")
	other.toFront()
	other.see(latest, "in 5 Stunden")
	b.toFront()
	b.do(chromedp.Reload())
	b.see(latest, "in 5 Stunden")
	b.until(`document.querySelector('#locale').value === 'de'`)

	named := func(options []fakediscord.Option, name string) fakediscord.Option {
		return options[slices.IndexFunc(options, func(o fakediscord.Option) bool { return o.Name == name })]
	}
	settings := named(b.discord.Commands()[1].Options, "settings")
	tiles := named(settings.Options, "tiles")
	choice := tiles.Choices[slices.IndexFunc(tiles.Choices, func(c fakediscord.Choice) bool { return c.Text() == "contrast" })].NameLocalizations["de"]
	if choice == "" || tiles.DescriptionLocalizations["de"] == "" || settings.DescriptionLocalizations["de"] == "" {
		t.Fatalf("the bot registered no German for %+v", settings)
	}
	b.keys("/wordle sett")
	b.see("#offers", settings.DescriptionLocalizations["de"])
	b.keys("ings tiles:")
	b.see("#hint", tiles.DescriptionLocalizations["de"])
	b.click("#offers li", choice)
	b.answered(func() { b.click("#composer button", "Send") })
	b.see(latest, "Deine Einstellungen")

	b.playAs("Ben")
	b.until(`document.querySelector('#locale').value === 'en-GB'`)
	b.see("#log", "in 5 hours")
}

func TestEverySuggestionReadsTheSameInEveryLocale(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	const reader = `import('/grammar.js').then(({flatten, read, argumentsOf}) => new Promise((resolve) => {
		const socket = new WebSocket('ws://' + location.host + '/api/' + %s + '/events');
		socket.onmessage = ({data}) => {
			socket.close();
			resolve(flatten(JSON.parse(data).commands));
		};
	}).then((commands) => %s.split('\n').map((line) => JSON.stringify(argumentsOf(read(line, commands))))))`
	var lines, english []string
	for _, s := range append(suggestions(), gamesTogether()...) {
		lines = append(lines, s.Line)
	}
	for _, offered := range appLanguages() {
		b.setLocale(t, "Max", offered.Locale)
		got := evaluate[[]string](b, reader, b.as("Max").User.ID, strings.Join(lines, "\n"))
		if english == nil {
			english = got
		}
		if !slices.Equal(got, english) {
			t.Errorf("in %s they are read as %s, not %s", offered.Name, got, english)
		}
	}
}
