package language_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"tilebot/internal/language"
)

func TestAMessageThatDoesNotMatchOursIsAWarningAndOursIsUsed(t *testing.T) {
	for name, c := range map[string]struct{ id, text, want string }{
		"gone":                {"button.gues", `"a"`, "is not a message"},
		"its section is gone": {"shop.buy", `{ one = "a", other = "{{.Count}} b" }`, "is not a message"},
		"now a section":       {"board", `"a"`, "is not a message"},
		"once a section":      {"board.lost.again", `"a"`, "is not a message"},
		"a new value":         {"board.lost", `"a"`, "lacks its value {{.Word}}"},
		"a value is gone":     {"board.lost", `"{{.Word}} {{.Name}}"`, "has {{.Name}}"},
		"gone from one form":  {"unit.letters", `{ one = "{{.Name}}", other = "{{.Count}} a" }`, "has {{.Name}}"},
		"now plural":          {"unit.letters", `"a"`, "lacks its value {{.Count}}"},
		"once plural":         {"board.lost", `{ one = "{{.Word}}", other = "{{.Word}}!" }`, "depends on no number"},
		"now a list":          {"date.months", `"a"`, "must list 12 items"},
		"a shorter list":      {"date.weekdays", `"a, b, c, d, e, f, g, h"`, "must list 7 items"},
		"another example":     {"help.example_guess", `"at"`, "must be a word of 5 letters"},
		"much shorter":        {"board.lost", `"{{.Word}}` + strings.Repeat("a", 500) + `"`, "is too long"},
	} {
		// Turkish is not built in, so ours is the English.
		for _, code := range []language.Code{"en", "es", "tr"} {
			t.Run(name+"/"+string(code), func(t *testing.T) {
				file := string(code) + "/messages.toml"
				set, err := language.Open(host(file, "button.share = \"Mine\"\n\n"+c.id+" = "+c.text))
				if err != nil {
					t.Fatal(err)
				}
				want := file + ", line 3: " + c.id + " " + c.want
				if got := set.Warnings(); len(got) != 1 || !strings.HasPrefix(got[0].Error(), want) {
					t.Errorf("the warnings are %q, want %q", got, want)
				}
				theirs, ours := set.First(code), (*language.Set)(nil).First(code)
				for _, n := range []int{1, 2} {
					if got, want := theirs.Count(c.id, n), ours.Count(c.id, n); got != want {
						t.Errorf("for %d it says %q, want %q", n, got, want)
					}
				}
				if got := theirs.Say("button.share"); got != "Mine" {
					t.Errorf("the file's other message is %q", got)
				}
			})
		}
	}
}

func TestEachMessageOfASectionThatHasGoneIsNamedInOrder(t *testing.T) {
	set, err := language.Open(host("tr/messages.toml", "[shop]\nsell = \"\"\"\nbuy = 1\n\"\"\"\nbuy = 'a'\n[empty]"))
	if err != nil {
		t.Fatal(err)
	}
	got := set.Warnings()
	if len(got) != 2 || !strings.Contains(got[0].Error(), "line 2: shop.sell") ||
		!strings.Contains(got[1].Error(), "line 5: shop.buy") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestWarningsAreNamedBesideAFault(t *testing.T) {
	_, err := language.Open(host("tr/messages.toml", "shop.buy = 'a'\nbutton.guess = ' '"))
	got := fmt.Sprint(err)
	if !strings.Contains(got, "line 1: shop.buy") || !strings.Contains(got, "line 2: button.guess") {
		t.Errorf("it gives %v", err)
	}
}

func TestAFolderMadeAfterTheStartIsNotRead(t *testing.T) {
	folders := host()
	set, err := language.Open(folders)
	if err != nil {
		t.Fatal(err)
	}
	folders["es/messages.toml"] = &fstest.MapFile{Data: []byte("button.share = 'Mine'")}
	if got := set.First("es").Say("button.share"); got == "Mine" || len(set.Warnings()) > 0 {
		t.Errorf("it says %q, and warns of %q", got, set.Warnings())
	}
}
