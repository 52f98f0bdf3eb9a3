package wordle

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tilebot/internal/game/calendar"
	"tilebot/internal/language"
)

// These are in nearly every player's record, so they are stored as short texts.

// Guesses are stored with spaces between them.
type Guesses []string

// MarshalText writes the stored form.
func (g Guesses) MarshalText() ([]byte, error) { return []byte(strings.Join(g, " ")), nil }

// UnmarshalText reads the stored form.
func (g *Guesses) UnmarshalText(text []byte) error {
	*g = strings.Fields(string(text))
	return nil
}

// Results are in the order of their dates. They are stored as runs of consecutive dates, each
// its first date and a digit for each score: "20810:347 20815:2".
type Results []Result

// MarshalText writes the stored form.
func (r Results) MarshalText() ([]byte, error) {
	var text []byte
	for i, result := range r {
		if i == 0 || result.Date != r[i-1].Date+1 {
			text = fmt.Appendf(text, " %d:", int(result.Date))
		}
		text = append(text, byte('0'+result.Score))
	}
	return text[min(1, len(text)):], nil
}

// UnmarshalText reads the stored form.
func (r *Results) UnmarshalText(text []byte) error {
	*r = make(Results, 0, len(text))
	for run := range strings.FieldsSeq(string(text)) {
		first, scores, _ := strings.Cut(run, ":")
		date, err := strconv.Atoi(first)
		if err != nil {
			return err
		}
		for i, digit := range []byte(scores) {
			*r = append(*r, Result{calendar.Date(date + i), int(digit - '0')})
		}
	}
	return nil
}

// MarshalText writes the date, streak, answer and guesses, and any marks: "20614:12::slate crane:".
// Those are "hard", "hinted", and last any language but English, as in "@es". A won game's answer is left out.
func (e Ended) MarshalText() ([]byte, error) {
	game, marks := e.Game, []string{}
	if game.Won() {
		game.Answer = ""
	}
	if game.Hard {
		marks = append(marks, "hard")
	}
	if game.Hinted {
		marks = append(marks, "hinted")
	}
	if game.Language != "" {
		marks = append(marks, "@"+string(game.Language))
	}
	guesses := strings.Join(game.Guesses, " ")
	return fmt.Appendf(nil, "%d:%d:%s:%s:%s", e.Date, e.Streak, game.Answer, guesses, strings.Join(marks, " ")), nil
}

// UnmarshalText reads the stored form.
func (e *Ended) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), ":")
	if len(parts) != 5 {
		return errors.New("an ended game has five parts")
	}
	date, errDate := strconv.Atoi(parts[0])
	length, errStreak := strconv.Atoi(parts[1])
	lastGuess := parts[3][strings.LastIndexByte(parts[3], ' ')+1:]
	marks, in, _ := strings.Cut(parts[4], "@")
	game := NewGame(cmp.Or(parts[2], lastGuess), language.Code(in))
	game.Guesses = strings.Fields(parts[3])
	game.Hard, game.Hinted = strings.Contains(marks, "hard"), strings.Contains(marks, "hinted")
	*e = Ended{calendar.Date(date), game, length}
	return cmp.Or(errDate, errStreak)
}
