package language

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// mostDailies is how many daily puzzles all languages can have together. Discord lists
// 25 choices, and one of those is a server's own puzzle.
const mostDailies = 24

//go:embed */language.toml */messages.toml */guesses.txt */answers.txt */blocked.txt en/definitions.txt
var builtIn embed.FS

// Set is the languages of one bot, English first. The nil Set has those that are built in.
type Set struct{ languages []*Language }

var builtInSet = sync.OnceValue(func() *Set { return must(openAll(builtIn)) })

// English returns the built-in English, without any change that a host has made.
func English() *Language { return builtInSet().languages[0] }

// Open returns the built-in languages with those of a host, who may also change them. Its error
// joins a fault for each file that has one, and then any warnings, so that all can be mended at once.
func Open(host fs.FS) (*Set, error) {
	set, err := openAll(builtIn, host)
	if err != nil {
		return nil, err
	}
	var faults error
	dailies := 0
	for _, l := range set.languages {
		if _, err := fs.Stat(host, string(l.code)); err == nil {
			faults = errors.Join(faults, strays(host, l.code), cmp.Or(l.verify(), l.verifyDailies()))
		}
		if dailies += len(l.daily); dailies > mostDailies {
			const problem = "all languages together can have %d daily puzzles; list fewer lengths under daily"
			return nil, l.code.file(settingsFile).fault(0, problem, mostDailies)
		}
	}
	if faults != nil {
		return nil, errors.Join(faults, errors.Join(set.Warnings()...))
	}
	return set, nil
}

// Warnings returns a fault for each of a host's messages that is outdated, and so is not used.
func (s *Set) Warnings() (all []error) {
	for _, l := range s.All() {
		all = append(all, l.warnings()...)
	}
	return all
}

// openAll returns the languages of all layers. A language's folder in one is laid over that in the one before.
func openAll(layers ...fs.FS) (*Set, error) {
	codes, folders := []Code{EnglishCode}, map[Code][]fs.FS{}
	for _, layer := range layers {
		found, err := codesIn(layer)
		if err != nil {
			return nil, err
		}
		for _, code := range found {
			if !slices.Contains(codes, code) {
				codes = append(codes, code)
			}
			folders[code] = append(folders[code], layer)
		}
	}
	set := &Set{}
	var english *Language
	for _, code := range codes {
		l, err := open(folder{code, folders[code]}, english)
		if err != nil {
			return nil, err
		}
		set.languages, english = append(set.languages, l), cmp.Or(english, l)
	}
	return set, nil
}

var validCode = regexp.MustCompile(`^[a-z]{2,3}$`)

func codesIn(folders fs.FS) (codes []Code, _ error) {
	entries, err := fs.ReadDir(folders, ".")
	for _, entry := range entries {
		name := entry.Name()
		if info, err := fs.Stat(folders, name); err != nil || !info.IsDir() || strings.HasPrefix(name, ".") {
			continue
		}
		if _, err := language.Parse(name); err != nil || !validCode.MatchString(name) {
			const problem = "a language's folder must be named by its ISO 639 code in lower case, such as tr"
			return nil, file{path: name}.fault(0, problem)
		}
		codes = append(codes, Code(name))
	}
	return codes, err
}

func (l *Language) verifyDailies() error {
	if answers, _ := l.answers(); answers != nil {
		for _, length := range l.daily {
			if len(answers.ofLength(length)) == 0 {
				const problem = "there is no word of %d letters for the daily puzzle; add some, or change daily in %s"
				return l.code.file(answersFile).fault(0, problem, length, settingsFile)
			}
		}
	}
	return nil
}

// All returns the languages. Callers must not change it.
func (s *Set) All() []*Language {
	if s == nil {
		return builtInSet().languages
	}
	return s.languages
}

// Find returns the language with that code, and whether the set has it.
func (s *Set) Find(code Code) (*Language, bool) {
	for _, l := range s.All() {
		if l.code == cmp.Or(code, EnglishCode) {
			return l, true
		}
	}
	return nil, false
}

// First returns the first of those languages that the set has, or else English. It passes over empty codes.
func (s *Set) First(codes ...Code) *Language {
	for _, code := range codes {
		if l, found := s.Find(code); found && code != "" {
			return l
		}
	}
	return s.All()[0]
}

// OfLocale returns the code of a locale's language: "pt" for pt-BR.
func OfLocale(locale string) Code {
	code, _, _ := strings.Cut(locale, "-")
	return Code(code)
}

// Number returns the number by which buttons name a language. That of no language is zero.
func (c Code) Number() uint64 {
	number, _ := strconv.ParseUint(string(c), 36, 16)
	return number
}

// Numbered undoes [Code.Number].
func Numbered(number uint64) Code {
	if number == 0 {
		return ""
	}
	return Code(strconv.FormatUint(number, 36))
}
