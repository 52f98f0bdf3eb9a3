package view

import (
	"strings"
	"testing"

	"tilebot/internal/language"
)

func TestPerson(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë": "Zoë", "李明 🦊": "李明 🦊", "\u202eann": "ann",
		"שרה": "\u2068שרה\u2069", "Ali علي": "\u2068Ali علي\u2069", "١٢٣": "\u2068١٢٣\u2069", "ދިވެހި": "\u2068ދިވެހި\u2069",
		"\u2069שרה*":            "\u2068שרה\\*\u2069",
		strings.Repeat("ש", 40): "\u2068" + strings.Repeat("ש", 32) + "\u2069",
		"":                      "Someone", "\u3164": "Someone", "\u2800 \u200b": "Someone",
	} {
		if got := (View{Language: language.English()}).Person(name); got != want {
			t.Errorf("person(%+q) = %+q, want %+q", name, got, want)
		}
	}
}

func TestEscape(t *testing.T) {
	for typed, want := range map[string]string{
		"**x**": `\*\*x\*\*`, "<@1>": "\\<@\u200b1\\>", "@everyone": "@\u200beveryone", "a\n# b": `a \# b`,
		"[a](https://b)": `\[a\]\(https\://b\)`, "\u202eevil\x00": "evil", `\`: `\\`, "Zoë 👨‍👩‍👧": "Zoë 👨‍👩‍👧",
	} {
		if got := Escape(typed); got != want {
			t.Errorf("Escape(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestFitSaysHowManyAreLeftOut(t *testing.T) {
	names := strings.Fields("ann bob cy di")
	for room, want := range map[int]string{0: "ann and 1,233 more", 10: "ann, bob and 1,232 more", 99: "ann, bob, cy, di and 1,230 more"} {
		if got := (View{Language: language.English()}).Fit(names, 1234, room); got != want {
			t.Errorf("in %d: %q, want %q", room, got, want)
		}
	}
}
