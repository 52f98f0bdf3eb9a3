package view

import (
	"fmt"
	"strconv"
	"strings"

	"tilebot/internal/language"
	"tilebot/internal/wordfile"
)

var flawMessages = map[language.FlawCause]string{
	language.HasSpace: "text.space", language.HasDigit: "text.digit", language.HasOtherCharacter: "text.character",
}

// Flaw says why what someone typed is not a word.
func (v View) Flaw(flaw language.Flaw, typed string) string {
	return v.flaw(flaw, Escape(fmt.Sprintf("%.40s", strings.TrimSpace(typed))))
}

func (v View) flaw(flaw language.Flaw, text string) string {
	if flaw.Cause == language.WrongLength {
		return v.Count("text.length", flaw.Length, "Text", text, "Min", v.Number(flaw.Min), "Max", v.Number(flaw.Max))
	}
	return v.Say(flawMessages[flaw.Cause], "Text", text, "Letters", v.Alphabet())
}

// A reason's message takes the values that its refusal has.
var (
	reasonMessages = map[wordfile.Reason]string{
		wordfile.Undecoded: "text.undecoded", wordfile.SpreadsheetError: "text.spreadsheet_error",
		wordfile.NoWord:   "text.no_word",
		wordfile.NotADate: "text.not_a_date", wordfile.NoSuchDay: "text.no_such_day",
		wordfile.MissingYear: "text.no_year", wordfile.Ambiguous: "text.ambiguous",
		wordfile.NoFace: "text.no_face", wordfile.LongFace: "text.long_face",
		wordfile.Comment: "text.comment", wordfile.Title: "text.title", wordfile.Header: "text.header",
		wordfile.MeaningCut: "text.meaning_cut", wordfile.HintCut: "text.hint_cut",
	}
	placedReasonMessages = map[wordfile.Reason]string{
		wordfile.SameWord: "text.same_word", wordfile.SamePair: "text.same_word", wordfile.SameDate: "text.same_date",
		wordfile.SameFace:     "text.same_face",
		wordfile.UnreadColumn: "text.unread_column", wordfile.StrayDate: "text.stray_date",
	}
	changeMessages = map[wordfile.Reason]string{
		wordfile.Respelled: "text.respelled", wordfile.YearAssumed: "text.year_assumed",
		wordfile.DateTaken: "text.date_taken",
	}
)

// Refusal says why a piece of a list, or a date, could not be used.
func (v View) Refusal(refusal wordfile.Refusal) string {
	return v.Reason(refusal, Escape(refusal.Text))
}

// Reason words a refusal around its text, which may have been escaped.
func (v View) Reason(refusal wordfile.Refusal, text string) string {
	switch {
	case refusal.Reason == wordfile.NotAWord:
		return v.flaw(refusal.Flaw, text)
	case refusal.Became != "":
		return v.Say(changeMessages[refusal.Reason], "Text", text, "Became", v.Upper(refusal.Became))
	case refusal.Place != 0:
		return v.Say(placedReasonMessages[refusal.Reason], "Text", text, "Place", strconv.Itoa(refusal.Place))
	}
	return v.Say(reasonMessages[refusal.Reason], "Text", text)
}
