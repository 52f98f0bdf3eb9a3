// Package emoji tells Unicode's emoji from other text.
package emoji

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

// list holds the emoji that Unicode recommends, one to a line. It is searched in
// place, so it takes no heap. docs/unicode.md says how it is made.
//
//go:embed emoji.txt
var list string

// recent holds those of them that came after Unicode 14.
//
//go:embed recent.txt
var recent string

var recents = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, listed := range strings.Fields(recent) {
		set[listed] = true
	}
	return set
})

// Recent reports whether Discord may not know an emoji yet, as [Find] spells it. As a button's
// emoji, one that it does not know fails the whole message.
func Recent(name string) bool { return recents()[name] }

// Find returns the one emoji that text is, as Unicode spells it. Keyboards differ
// in where they put variation selectors, so those in text do not count.
func Find(text string) (string, bool) {
	wanted := bare(text)
	letters := []rune(wanted)
	switch {
	case len(letters) == 0:
		return "", false
	case len(letters) == 1 && '🇦' <= letters[0] && letters[0] <= '🇿':
		// Unicode lists these only in pairs, as flags. Discord also draws each alone.
		return wanted, true
	}
	first := string(letters[0])
	for line := range strings.Lines(list) {
		if listed := strings.TrimSuffix(line, "\n"); strings.HasPrefix(listed, first) && bare(listed) == wanted {
			return listed, true
		}
	}
	return "", false
}

var uploaded = regexp.MustCompile(`^<a?:(\w{2,32}):(\d+)>$`)

// Uploaded reports whether text is the code of an uploaded emoji, and returns its name and digits.
func Uploaded(text string) (name, id string, is bool) {
	if match := uploaded.FindStringSubmatch(text); match != nil {
		return match[1], match[2], true
	}
	return "", "", false
}

func bare(text string) string { return strings.ReplaceAll(text, "\ufe0f", "") }
