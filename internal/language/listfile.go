package language

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// readList reads a file with a word on each line, in any order, case or spelling. It passes over
// empty lines, lines that start with #, and words that are too short or too long to play.
func (l *Language) readList(f folder, name string) (*list, error) {
	source, err := f.read(name)
	if err != nil || name != answersFile && (source.builtIn || l.isList(source.text)) {
		return newList(source.text), err
	}
	const mostFaults = 10
	var entries []string
	var faults []error
	number := 0
	for line := range strings.Lines(source.text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		entry, problem := l.entryOf(line, name)
		if problem != "" {
			faults = append(faults, source.fault(number, "“%.40s” %s", line, problem))
		}
		if entries = append(entries, entry); len(faults) == mostFaults {
			break
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	slices.Sort(entries)
	entries = slices.CompactFunc(entries, func(a, b string) bool {
		first, _ := cutEntry(a)
		second, _ := cutEntry(b)
		return first == second
	})
	return newList(strings.Join(entries, "")), nil
}

// isList reports whether text is a list already.
func (l *Language) isList(text string) bool {
	previous := ""
	for line := range strings.Lines(text) {
		word, value := cutEntry(line)
		if word <= previous || !l.Spells(word) || Length(value) > MaxDefinition || strings.HasSuffix(value, "\r") {
			return false
		}
		previous = word
	}
	return true
}

// entryOf returns a line of a file as a line of its list, or "" if it has no place there.
func (l *Language) entryOf(line, name string) (entry, problem string) {
	typed, value := cutEntry(line)
	word := l.Fold(typed)
	switch {
	case name == definitionsFile && value == "":
		return "", "needs a tab between its word and its definition"
	case !l.Spells(word):
		return "", "is not one word in the letters that " + settingsFile + " lists"
	case l.Check(word) != nil:
		return "", ""
	case name == definitionsFile && Length(value) > MaxDefinition:
		return "", fmt.Sprintf("has a definition of more than %d characters", MaxDefinition)
	case name == definitionsFile:
		return word + "\t" + value + "\n", ""
	case name != answersFile:
		return word + "\n", ""
	}
	if blocked, _ := l.blocked(); blocked != nil && blocked.has(word) {
		return "", ""
	}
	if typed == word {
		return word + "\n", ""
	}
	// A list in capitals says nothing of how a word is written, while a German noun's first does.
	if typed = norm.NFC.String(strings.TrimFunc(typed, isDecoration)); typed == l.Upper(typed) {
		typed = l.Lower(typed)
	}
	if typed == word {
		return word + "\n", ""
	}
	return word + "\t" + typed + "\n", ""
}
