package language

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/feature/plural"
)

// A translation has to fit wherever its English goes, or Discord would refuse the whole reply.

// rooms has how many characters Discord allows the messages whose IDs match, with their values.
// Those that share a label or a title with others get their share. The first match counts.
var rooms = []struct {
	ids  *regexp.Regexp
	room int
}{
	// The titles and labels of text boxes.
	{regexp.MustCompile(`^(label\.\w+|button\.(add_words|find)|board\.box|challenge\.box(_label)?|(coop|race)\.title)$`), 45},
	{regexp.MustCompile(`^(library\.(\w+_label|edit_title|date_title)|note\.\w+_(title|label))$`), 45},
	{regexp.MustCompile(`^(puzzle\.(daily|server_daily|practice|challenge)|archive\.(server_)?board)$`), 45},
	{regexp.MustCompile(`^(unit\.letters|boards\.finished|challenge\.tag|` +
		`columns\.(word|date|meaning|hint|front|back))$`), 20},
	{regexp.MustCompile(`^(choice\.default_zone\w*|columns\.(column|every|none)|` +
		`theme\.[a-z]+|puzzle\.server|memory\.matched)$`), 48},
	{regexp.MustCompile(`^rightclick\.`), 32},
	{regexp.MustCompile(`^button\.`), 80},
	{regexp.MustCompile(`^(command|option|choice)\.|^columns\.(no_)?header$|^archive\.select|` +
		`^(boards|decks|library)\.pick$|^(library|challenge)\.\w+_hint$|title$`), 100},
}

// valueSizes has the most characters in each value of a message that has a room.
var valueSizes = map[string]int{
	"Word": MaxOwnLength, "Date": 17, "Use": 20, "Card": 35, "Count": 6, "Number": 5, "Place": 2,
	"Language": longestName,
}

// wholeLists matches the lists that must have as many items as the English.
var wholeLists = regexp.MustCompile(
	`^(\w+\.\w*months|date\.\w*weekdays|theme\.\w+_cards|register\.columns|archive\.day_names)$`,
)

// typedLists matches the lists of what people type, which can be of any length.
var typedLists = regexp.MustCompile(`^(reader\.|date\.(whole_week|working_week|weekend|to|and)$)`)

// longestItem bounds the items of those.
const longestItem = 24

// outdatedError is a problem of a message that only disagrees with ours, as any release may make it.
type outdatedError struct{ error }

func outdated(format string, values ...any) error {
	return outdatedError{fmt.Errorf(format, values...)}
}

// original returns a message in the built-in English, to which every catalogue falls back last.
func (c *catalogue) original(id string) string {
	for c.fallback != nil {
		c = c.fallback
	}
	return c.texts[sentenceID{id, plural.Other}]
}

// problemWith checks the forms of a message against its original. Its error follows the ID in a sentence.
func problemWith(id string, forms []string, original string) error {
	switch {
	case original == "":
		return outdated("is not a message of tilebot's")
	case strings.TrimSpace(forms[plural.Other]) == "":
		return errors.New("needs a text, and if it has plural forms, one called other")
	}
	var first error
	for form, text := range forms {
		switch {
		case text == "":
		case strings.Contains(text, "{{"):
			return errors.New("has braces that name no value; write a value as {{.Name}}")
		case plural.Form(form) != plural.Other && !slices.Contains(valuesIn(original), "Count"):
			first = cmp.Or(first, outdated("depends on no number, so it can have no plural forms"))
		default:
			values, size := problemWithValues(text, original, plural.Form(form)), problemWithSize(id, text, original)
			first = cmp.Or(first, values, size)
		}
	}
	return first
}

// problemWithValues lets a form such as "one" say its number in words.
func problemWithValues(text, original string, form plural.Form) error {
	has, wanted := valuesIn(text), valuesIn(original)
	for _, name := range has {
		if !slices.Contains(wanted, name) {
			return outdated("has {{.%s}}, which is not one of its values", name)
		}
	}
	for _, name := range wanted {
		if !slices.Contains(has, name) && (name != "Count" || form == plural.Other) {
			return outdated("lacks its value {{.%s}}", name)
		}
	}
	return nil
}

func valuesIn(text string) (names []string) {
	for i, part := range strings.Split(text, valueMark) {
		if i%2 == 1 {
			names = append(names, part)
		}
	}
	return names
}

func problemWithSize(id, text, original string) error {
	switch {
	case wholeLists.MatchString(id):
		return problemWithList(strings.Split(text, listSeparator), strings.Count(original, listSeparator)+1)
	case strings.HasPrefix(id, "help.example_") && Length(text) != Length(original):
		return outdated("must be a word of %d letters", Length(original))
	case typedLists.MatchString(id):
		return nil
	}
	// A message with no room of its own is part of a longer text, which has room for a wordier
	// language. That room shrinks when we shorten the English.
	room, complain := Length(original)*3/2+60, outdated
	for _, limit := range rooms {
		if limit.ids.MatchString(id) {
			room, complain = limit.room, fmt.Errorf
			for _, name := range valuesIn(text) {
				room -= valueSizes[name] - Length(valueMark+name+valueMark)
			}
			break
		}
	}
	if over := Length(text) - room; over > 0 {
		return complain("is too long for its place in Discord; take out %d characters", over)
	}
	return nil
}

func problemWithList(items []string, wanted int) error {
	switch {
	case len(items) != wanted:
		return outdated("must list %d items, with a comma and a space between them", wanted)
	case slices.ContainsFunc(items, func(item string) bool { return item == "" || Length(item) > longestItem }):
		return fmt.Errorf("must have 1 to %d characters in each item", longestItem)
	}
	return nil
}
