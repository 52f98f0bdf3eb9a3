package wordle

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"tilebot/internal/game/calendar"
)

// LibrarySize is the most words that a library holds.
const LibrarySize = 5000

// Why a library refuses a change.
var (
	ErrLibraryFull = errors.New("the library is full")
	ErrWordKept    = errors.New("the library already has the word")
	ErrWordGone    = errors.New("the library does not have the word")
	ErrDateTaken   = errors.New("another word has the date")
)

// Entry is one word of a library.
type Entry struct {
	Word string `json:"word"`
	// Date is the one set for the word, if any.
	Date calendar.Date `json:"date,omitzero"`
	// Used says that the word has come up since the library last started over.
	Used bool `json:"used,omitzero"`
	Note Note `json:"note,omitzero"`
}

// Library holds the words that a puzzle draws on, in alphabetical order. No
// two entries share a word or a date.
type Library []Entry

// LibraryOf returns one of words that are in order. used has those that have come up, with spaces between them.
func LibraryOf(sorted []string, used string) (library Library) {
	isUsed := map[string]bool{}
	for word := range strings.FieldsSeq(used) {
		isUsed[word] = true
	}
	for _, word := range sorted {
		library = append(library, Entry{Word: word, Used: isUsed[word]})
	}
	return library
}

// Used returns the words that have come up, with spaces between them.
func (l Library) Used() string {
	var used []string
	for _, entry := range l {
		if entry.Used {
			used = append(used, entry.Word)
		}
	}
	return strings.Join(used, " ")
}

func (l Library) search(word string) (int, bool) {
	return slices.BinarySearchFunc(l, word, func(e Entry, word string) int { return cmp.Compare(e.Word, word) })
}

// Find returns the entry of word.
func (l Library) Find(word string) (Entry, bool) {
	if i, ok := l.search(word); ok {
		return l[i], true
	}
	return Entry{}, false
}

// Search returns the entry of text if that is a word, and otherwise those that hold it.
// Words that begin with it come first.
func (l Library) Search(text string) []Entry {
	if entry, found := l.Find(text); found {
		return []Entry{entry}
	}
	var begin, hold []Entry
	for _, entry := range l {
		if at := strings.Index(entry.Word, text); at > 0 {
			hold = append(hold, entry)
		} else if at == 0 && text != "" {
			begin = append(begin, entry)
		}
	}
	return append(begin, hold...)
}

func (l Library) dated(date calendar.Date) int {
	if date == 0 {
		return -1
	}
	return slices.IndexFunc(l, func(e Entry) bool { return e.Date == date })
}

// Add puts a new entry in the library.
func (l *Library) Add(entry Entry) error {
	i, found := l.search(entry.Word)
	switch {
	case found:
		return ErrWordKept
	case len(*l) >= LibrarySize:
		return ErrLibraryFull
	case l.dated(entry.Date) >= 0:
		return ErrDateTaken
	}
	*l = slices.Insert(*l, i, entry)
	return nil
}

// Remove takes word out of the library.
func (l *Library) Remove(word string) error {
	i, found := l.search(word)
	if !found {
		return ErrWordGone
	}
	*l = slices.Delete(*l, i, i+1)
	return nil
}

// Respell replaces word with another, which takes over its date and note.
func (l *Library) Respell(word, spelling string) error {
	entry, found := l.Find(word)
	if !found {
		return ErrWordGone
	}
	if spelling == word {
		return nil
	}
	if _, taken := l.search(spelling); taken {
		return ErrWordKept
	}
	return errors.Join(l.Remove(word), l.Add(Entry{Word: spelling, Date: entry.Date, Note: entry.Note}))
}

// SetDate reserves word for a date; the zero date frees it for the draw.
func (l Library) SetDate(word string, date calendar.Date) error {
	i, found := l.search(word)
	if !found {
		return ErrWordGone
	}
	if holder := l.dated(date); holder >= 0 && holder != i {
		return ErrDateTaken
	}
	l[i].Date = date
	return nil
}

// Annotate replaces the note of word.
func (l Library) Annotate(word string, note Note) error {
	i, found := l.search(word)
	if !found {
		return ErrWordGone
	}
	l[i].Note = note
	return nil
}

// Draw picks the word of date and marks it used: the word set for the date,
// else the unused, undated word that lot selects, starting over when all are
// used. A fresh start does not open with the previous date's word if it can
// help it. Draw reports false when no word is eligible.
func (l Library) Draw(date calendar.Date, lot uint64, previous string) (string, bool) {
	chosen := l.dated(date)
	if chosen < 0 {
		pool := l.pool(previous)
		if len(pool) == 0 {
			return "", false
		}
		chosen = pool[lot%uint64(len(pool))]
	}
	l[chosen].Used = true
	return l[chosen].Word, true
}

// DrawAgain is [Library.Draw] for a date that is over. It changes nothing, and keeps to the words
// that have been used if there are any.
func (l Library) DrawAgain(date calendar.Date, lot uint64) (string, bool) {
	used := slices.DeleteFunc(slices.Clone(l), func(e Entry) bool { return !e.Used && e.Date != date })
	if word, found := used.Draw(date, lot, ""); found {
		return word, true
	}
	return slices.Clone(l).Draw(date, lot, "")
}

func (l Library) pool(previous string) []int {
	var undated, unused []int
	for i, entry := range l {
		if entry.Date == 0 {
			undated = append(undated, i)
			if !entry.Used {
				unused = append(unused, i)
			}
		}
	}
	if len(unused) > 0 {
		return unused
	}
	for _, i := range undated {
		l[i].Used = false
	}
	if len(undated) == 1 {
		return undated
	}
	return slices.DeleteFunc(undated, func(i int) bool { return l[i].Word == previous })
}

// Schedule returns the entries as an admin reads them: dated words by date,
// then the others alphabetically.
func (l Library) Schedule() []Entry {
	return slices.SortedStableFunc(slices.Values(l), func(a, b Entry) int {
		return cmp.Compare(cmp.Or(a.Date, math.MaxInt), cmp.Or(b.Date, math.MaxInt))
	})
}
