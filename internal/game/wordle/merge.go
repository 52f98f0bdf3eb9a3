package wordle

import (
	"cmp"
	"errors"
	"slices"

	"tilebot/internal/game/calendar"
)

// Merged says what became of each word of a merge.
type Merged struct {
	// Redated words were there, and took the new entry's date. Kept ones were
	// there already.
	Added, Redated, Kept []string
	// Clashed words asked for a date that another has, and Spilled ones found the
	// library full. Neither changed it.
	Clashed, Spilled []string
	// Annotated has those of Redated and Kept that took the new entry's meaning or hint.
	Annotated []string
	// Twins are played like a word that is there but are spelled otherwise, as péché is beside pêche.
	// They changed nothing.
	Twins []string
}

// Merge adds entries, and gives their dates and notes to the same words already there. No
// two of entries share a date.
func (l *Library) Merge(entries []Entry) Merged {
	var merged Merged
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry Entry) bool {
		kept, _ := l.Find(entry.Word)
		isTwin := kept.Note.Spelling != "" && entry.Note.Spelling != "" && kept.Note.Spelling != entry.Note.Spelling
		if isTwin {
			merged.Twins = append(merged.Twins, entry.Word)
		}
		return isTwin
	})
	l.vacate(entries)
	for _, entry := range entries {
		outcome, err := &merged.Added, l.Add(entry)
		i, found := l.search(entry.Word)
		if errors.Is(err, ErrWordKept) && entry.Date != 0 && entry.Date != (*l)[i].Date {
			outcome, err = &merged.Redated, l.SetDate(entry.Word, entry.Date)
		}
		switch {
		case errors.Is(err, ErrWordKept):
			outcome = &merged.Kept
		case errors.Is(err, ErrDateTaken):
			outcome, found = &merged.Clashed, false
		case errors.Is(err, ErrLibraryFull):
			outcome = &merged.Spilled
		}
		*outcome = append(*outcome, entry.Word)
		if found && (*l)[i].takeNote(entry.Note) {
			merged.Annotated = append(merged.Annotated, entry.Word)
		}
	}
	return merged
}

// takeNote takes on the parts that note has, and reports whether that gave it a new meaning or hint.
func (e *Entry) takeNote(note Note) bool {
	before := e.Note
	e.Note = note.Over(before)
	return e.Note.Meaning != before.Meaning || e.Note.Hint != before.Hint
}

// vacate takes the dates off the words that entries will move, so that a schedule
// can shift or swap. A word whose new date will not come free keeps its old one.
func (l Library) vacate(entries []Entry) {
	moving, wanting := map[int]bool{}, map[calendar.Date]int{}
	for _, entry := range entries {
		if i, found := l.search(entry.Word); found && entry.Date != 0 && entry.Date != l[i].Date {
			moving[i], wanting[entry.Date] = true, i
		}
	}
	for i := range l {
		for stays := i; !moving[stays]; {
			blocked, found := wanting[l[stays].Date]
			if !found || !moving[blocked] {
				break
			}
			delete(moving, blocked)
			stays = blocked
		}
	}
	for i := range moving {
		l[i].Date = 0
	}
}

// Replace makes the library hold other's entries. Words that stay keep
// their mark of being used, and their accents unless other has any.
func (l *Library) Replace(other Library) {
	replaced := slices.Clone(other)
	for i, entry := range replaced {
		kept, _ := l.Find(entry.Word)
		replaced[i].Used, replaced[i].Note.Spelling = kept.Used, cmp.Or(entry.Note.Spelling, kept.Note.Spelling)
	}
	*l = replaced
}

// Wiped lists the words that would stay through a [Library.Replace], but without a
// date, a meaning or a hint that they have.
type Wiped struct{ Dates, Meanings, Hints []string }

// WipedBy returns what replacing the library with other would wipe.
func (l Library) WipedBy(other Library) (wiped Wiped) {
	for _, entry := range other {
		kept, _ := l.Find(entry.Word)
		if kept.Date != 0 && entry.Date == 0 {
			wiped.Dates = append(wiped.Dates, entry.Word)
		}
		if kept.Note.Meaning != "" && entry.Note.Meaning == "" {
			wiped.Meanings = append(wiped.Meanings, entry.Word)
		}
		if kept.Note.Hint != "" && entry.Note.Hint == "" {
			wiped.Hints = append(wiped.Hints, entry.Word)
		}
	}
	return wiped
}

// On returns the entry that is set for date.
func (l Library) On(date calendar.Date) (Entry, bool) {
	if i := l.dated(date); i >= 0 {
		return l[i], true
	}
	return Entry{}, false
}
