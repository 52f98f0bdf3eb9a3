package language

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"tilebot/internal/tomlline"
)

const (
	// MaxLetters is the size of the largest alphabet.
	MaxLetters = 40
	// longestName leaves room beside it in a button.
	longestName = 16
	// linkWord stands for the word in a link.
	linkWord = "{word}"
)

var plainName = regexp.MustCompile(`^[\pL\pM][\pL\pM ]*$`)

// settings is language.toml.
type settings struct {
	Name      string
	Letters   string
	Keyboard  []string
	Daily     []int
	Link      string
	Spellings map[string]string
}

func (l *Language) readSettings(f folder) error {
	source, err := f.read(settingsFile)
	if err != nil {
		return err
	}
	source.text = norm.NFC.String(source.text)
	var s settings
	if err := toml.NewDecoder(strings.NewReader(source.text)).DisallowUnknownFields().Decode(&s); err != nil {
		return source.tomlFault(err)
	}
	l.name, l.link, l.daily = cmp.Or(s.Name, string(f.code)), s.Link, s.Daily
	if s.Daily == nil {
		l.daily = []int{5, 6}
	}
	l.alphabet = alphabet{
		letters: []rune(s.Letters), keyboard: s.Keyboard, spellings: map[rune]string{}, marked: map[[2]rune]string{},
	}
	for _, letter := range l.letters {
		l.learn(letter, string(letter))
	}
	if f.code == "tr" || f.code == "az" {
		l.casing = unicode.TurkishCase
	}
	for letter, spelling := range s.Spellings {
		if Length(letter) != 1 || !l.Spells(spelling) {
			line := tomlline.Read(source.text).LineOf("spellings." + letter)
			const problem = "the spelling of “%s” must turn one character into letters of the alphabet"
			return source.fault(line, problem, letter)
		}
		l.learn([]rune(letter)[0], spelling)
	}
	if key, problem := l.settingAtFault(); problem != "" {
		return source.fault(tomlline.Read(source.text).LineOf(key), "%s %s", key, problem)
	}
	return nil
}

func (l *Language) settingAtFault() (key, problem string) {
	letters := slices.Sorted(slices.Values(l.letters))
	keys := slices.Sorted(slices.Values([]rune(strings.Join(l.keyboard, ""))))
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) || unicode.IsUpper(r) }
	isNoLength := func(length int) bool { return length < MinLength || length > MaxLength }
	switch {
	case !plainName.MatchString(l.name) || Length(l.name) > longestName:
		return "name", fmt.Sprintf("must be 1 to %d letters or spaces", longestName)
	case len(letters) == 0 || len(letters) > MaxLetters || slices.ContainsFunc(letters, isNoLetter):
		return "letters", fmt.Sprintf("must be 1 to %d letters in lower case, with nothing between them", MaxLetters)
	case hasRepeat(letters):
		return "letters", "must have each letter once"
	case !slices.Equal(letters, keys):
		return "keyboard", "must have each letter once"
	case len(l.daily) == 0 || hasRepeat(l.daily) || slices.ContainsFunc(l.daily, isNoLength):
		return "daily", fmt.Sprintf("must list different lengths from %d to %d, such as [5, 6]", MinLength, MaxLength)
	case l.link != "" && (!strings.HasPrefix(l.link, "https://") || !strings.Contains(l.link, linkWord)):
		return "link", "must start with https:// and have " + linkWord + " in it"
	}
	return "", ""
}

func hasRepeat[T cmp.Ordered](items []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(items)))) < len(items)
}
