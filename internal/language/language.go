// Package language holds all that differs between languages: letters, keyboard,
// word lists, definitions and messages. Each language is a folder. Those that are
// built in and those that a host adds are read in the same way, and make a [Set].
//
// A host's messages must outlast our releases. So one that only disagrees with ours is
// outdated: it is left out, with a warning. One that would be wrong whatever ours said
// is a fault. A message whose meaning changes in a way that no check sees needs a new ID.
//
// A game holds only its language's code, so it can be stored and read when that language is gone. A
// message can hold named values, and no other template syntax: Go's template engine would make the
// program half as large again. What only a host reads, such as the log, stays in the code.
package language

import (
	"errors"
	"io/fs"
	"sync"
)

// Code names a language and its folder, as ISO 639 does: "en", "es". Where a language
// is optional, the empty Code stands for English.
type Code string

// EnglishCode is that of the language to which all others fall back.
const EnglishCode Code = "en"

// Language is one language's letters, words and messages. It never changes once loaded.
type Language struct {
	code Code
	alphabet
	name  string
	link  string
	daily []int
	// verified says that every part has been read.
	verified bool

	// Each of these reads its file on first use, so that a language costs no memory until then.
	guesses, answers, blocked, definitions part[*list]
	messages                               part[*catalogue]
	// readMessages reads them anew.
	readMessages func() (*catalogue, error)
}

// part is what one file of a language holds.
type part[T interface{ *list | *catalogue }] func() (T, error)

// get is for a part that cannot fail: it is compiled in, or [Language.verify] has read it.
func (p part[T]) get() T { return must(p()) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Load reads the whole of the language in the folder named by its code. Its error joins each
// fault, even one that would be only a warning to a host.
func Load(folders fs.FS, code string) (*Language, error) {
	l, err := open(folder{Code(code), []fs.FS{folders}}, English())
	if err != nil {
		return nil, err
	}
	return l, errors.Join(l.verify(), errors.Join(l.warnings()...))
}

// open reads a language's settings. Messages that it lacks are those of fallback, which is nil for English.
func open(f folder, fallback *Language) (*Language, error) {
	l := &Language{code: f.code}
	if err := l.readSettings(f); err != nil {
		return nil, err
	}
	lazily := func(name string) part[*list] {
		return sync.OnceValues(func() (*list, error) { return l.readList(f, name) })
	}
	l.guesses, l.blocked = lazily(guessesFile), lazily(blockedFile)
	l.answers, l.definitions = lazily(answersFile), lazily(definitionsFile)
	l.readMessages = func() (*catalogue, error) { return readCatalogue(f, fallback) }
	l.messages = sync.OnceValues(l.readMessages)
	return l, nil
}

// verify reads every part, since a host's files may change or go, and returns the faults that it finds.
func (l *Language) verify() error {
	_, faults := l.messages()
	l.verified = true
	for _, read := range []part[*list]{l.guesses, l.blocked, l.answers, l.definitions} {
		_, fault := read()
		faults = errors.Join(faults, fault)
	}
	return faults
}

func (l *Language) warnings() []error {
	if !l.verified {
		return nil
	}
	messages, _ := l.messages()
	return messages.warnings
}

// Borrowed returns the language for a short use, after which its messages take no memory
// unless they did before.
func (l *Language) Borrowed() *Language {
	if l.verified {
		return l
	}
	borrowed := *l
	borrowed.messages = sync.OnceValues(l.readMessages)
	return &borrowed
}

// Code returns the name of the language's folder.
func (l *Language) Code() Code { return l.code }

// Name returns what the language's speakers call it.
func (l *Language) Name() string { return l.name }

// DailyLengths returns the lengths of its daily puzzles, the usual one first. Callers must not change it.
func (l *Language) DailyLengths() []int { return l.daily }
