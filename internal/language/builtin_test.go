package language

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/text/feature/plural"
)

func eachBuiltIn(t *testing.T, test func(*testing.T, *Language)) {
	var codes []Code
	for _, l := range builtInSet().All() {
		codes = append(codes, l.code)
		t.Run(string(l.code), func(t *testing.T) { test(t, l) })
	}
	if want := []Code{"en", "de", "es", "fr", "pt", "ru"}; !slices.Equal(codes, want) {
		t.Errorf("the languages are %q, want %q", codes, want)
	}
}

// Reading a folder as a host's holds each message to its values and to Discord's limits.
func TestEveryTranslationIsWholeAndFits(t *testing.T) {
	english := englishMessages(t)
	eachBuiltIn(t, func(t *testing.T, l *Language) {
		if _, err := Load(os.DirFS("."), string(l.code)); err != nil {
			t.Fatal(err)
		}
		own := l.messages.get()
		for id, takes := range english {
			needed := map[plural.Form]bool{plural.Other: true}
			for n := 0; n < 200 && takes.plural; n++ {
				needed[plural.Cardinal.MatchPlural(own.tag, n, 0, 0, 0, 0)] = true
			}
			for form := range needed {
				text, original := own.texts[sentenceID{id, form}], English().messages.get().find(id, 2)
				if text == "" || !slices.Equal(markupOf(text), markupOf(original)) {
					t.Errorf("%s is %q in form %d, and needs the commands and links of %q", id, text, form, original)
				}
			}
		}
	})
}

var markup = regexp.MustCompile("`/[a-z -]+`|\\]\\(<")

func markupOf(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(markup.FindAllString(text, -1))))
}

func TestEveryLanguageHasItsWordsAndNotices(t *testing.T) {
	eachBuiltIn(t, func(t *testing.T, l *Language) {
		for length := MinLength; length <= MaxLength; length++ {
			least := 250
			if slices.Contains(l.daily, length) {
				least = 600
			}
			if answers, guesses := len(l.Answers(length)), len(l.Guesses(length)); answers < least || guesses < 2*answers {
				t.Errorf("there are %d answers and %d guesses of %d letters", answers, guesses, length)
			}
		}
		if notices, _ := os.ReadDir(path.Join(string(l.code), "notices")); len(notices) == 0 || l.blocked.get().text == "" || l.link == "" {
			t.Error("it lacks its notices, its blocked words or its link")
		}
		if !l.IsGuess(l.Say("help.example_guess")) || !l.IsGuess(l.Say("help.example_answer")) {
			t.Error("the example in the help has a word that is not in the dictionary")
		}
		// These are used as they are.
		for _, name := range []string{guessesFile, blockedFile, definitionsFile} {
			if !l.isList(must(folder{l.code, []fs.FS{builtIn}}.read(name)).text) {
				t.Errorf("%s is not folded and sorted", name)
			}
		}
	})
}

func TestEachLanguageFoldsAsItsWordGamesDo(t *testing.T) {
	for code, words := range map[Code]map[string]string{
		"es": {"SUEÑO": "sueño", "camión": "camion", "Pingüino": "pinguino", "an\u0303os": "años"},
		"fr": {"Élève": "eleve", "cœur": "coeur", "GARÇON": "garcon"},
		"de": {"Straße": "strasse", "GRÖẞE": "grösse", "Ba\u0308ume": "bäume", "Café": "cafe"},
		"pt": {"IRMÃO": "irmao", "maçã": "maca"},
		"ru": {"Ёлка": "елка", "ЧАЙКА": "чайка"},
	} {
		l := builtInSet().First(code)
		for typed, want := range words {
			if got := l.Fold(typed); got != want || !l.IsGuess(got) {
				t.Errorf("%s folds %q to %q, want the word %q", code, typed, got, want)
			}
		}
	}
}

func TestALanguageIsReadOnlyWhenUsed(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	set := must(openAll(builtIn))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 || len(set.All()) < 6 {
		t.Errorf("opening %d languages takes %d bytes", len(set.All()), used)
	}
}
