package memory

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"tilebot/internal/discord"
	"tilebot/internal/discord/emoji"
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
)

// A button grows with its label, so a card's words on one would wrap its row and move the cards. Instead they are
// written above the cards. A deck's card has no picture, so it shows a marker, which also stands beside its words.

const (
	// lineRoom is the width of a quoted line on a 360 px phone, and labelRoom that of a marker and a place.
	lineRoom, labelRoom = 274, 54
	// blank keeps a line that Discord would otherwise drop. A screen reader passes over it.
	blank       = "\u200b"
	matchedMark = "✅"
	// unturned stands for the place of a card that is yet to be picked.
	unturned = "?"
)

// markers are for the first and the second card of a move. They differ in shape, and both show on a blue button.
var markers = [2]string{"⚪", "🔶"}

// face returns a card's words.
func (t cardTable) face(card memory.Seen) string {
	if !t.look.FromDeck() {
		return t.picture(card).Name
	}
	return t.look.Pairs[card.Face][card.Side]
}

// token returns what a card's button shows once it is turned: its picture if it has one, else a mark.
func (t cardTable) token(card memory.Seen) discord.Emoji {
	switch {
	case card.State == memory.Matched && t.look.Text:
		return discord.Emoji{Name: matchedMark}
	case !t.look.FromDeck():
		return t.picture(card).Emoji
	}
	if name, isEmoji := emoji.Find(t.face(card)); isEmoji {
		return discord.Emoji{Name: name}
	}
	if card.State == memory.Matched {
		return discord.Emoji{Name: matchedMark}
	}
	slot := slices.IndexFunc(t.Last, func(last memory.Seen) bool { return last.Card == card.Card })
	return discord.Emoji{Name: markers[slot]}
}

// faces writes out the cards of the latest move, in as many lines as the game's longest words take.
func (t cardTable) faces() string {
	height := 1
	for card := range 2 * t.Size.Pairs() {
		// No byte is wider than a W, so most words need no measuring.
		face := t.face(memory.Seen{Face: memory.Face(card / 2), Side: card % 2})
		if len(face)*pixels('W') > lineRoom-labelRoom {
			height = max(height, len(faceLines(face)))
		}
	}
	var rows []string
	for slot, marker := range markers {
		written, place := slices.Repeat([]string{blank}, height), unturned
		if slot < len(t.Last) {
			copy(written, faceLines(t.face(t.Last[slot])))
			place = t.place(t.Last[slot].Card)
		}
		marker = view.When(t.look.FromDeck(), marker)
		written[0] = view.Sentences(marker, "`"+place+"`", strings.TrimPrefix(written[0], blank))
		rows = append(rows, written...)
	}
	return "> " + strings.Join(rows, "\n> ")
}

// faceLines breaks a face into lines that a phone will not break again, which would move the cards.
func faceLines(face string) (broken []string) {
	if _, _, is := emoji.Uploaded(face); is {
		return []string{face}
	}
	for room := lineRoom - labelRoom; face != ""; room = lineRoom {
		end := lineEnd(face, room)
		broken, face = append(broken, "**"+view.Isolated(view.Escape(face[:end]))+"**"), strings.TrimSpace(face[end:])
	}
	return broken
}

// lineEnd returns how many bytes of text go on a line of that many pixels. The line ends after a
// word, or else within one that is too long, but never inside an emoji or before an accent.
func lineEnd(text string, room int) int {
	var previous rune
	character, flagHalves := 0, 0
	for i, r := range text {
		if flagHalves++; !unicode.Is(unicode.Regional_Indicator, r) {
			flagHalves = 0
		}
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf), isSkinTone(r), previous == '\u200d' && unicode.IsSymbol(r),
			flagHalves > 0 && flagHalves%2 == 0:
		case unicode.IsMark(r):
			room -= pixels(r)
		default:
			character, room = i, room-pixels(r)
		}
		if previous = r; room < 0 && character > 0 {
			if space := strings.LastIndexByte(text[:character+1], ' '); space > 0 {
				return space
			}
			return character
		}
	}
	return len(text)
}

func isSkinTone(r rune) bool { return '🏻' <= r && r <= '🏿' }

// pixels estimates the width of a character in bold 16 px type. Fonts differ, so it errs on the wide side.
func pixels(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.So, r):
		return 22
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth,
		strings.ContainsRune("MWmw@%—…ÆŒæœЖШЩЮЫМжшщюыф", r):
		return 16
	case strings.ContainsRune(" Iijlftr.,:;!'()-", r):
		return 6
	case unicode.IsUpper(r):
		return 13
	case r <= unicode.MaxLatin1:
		return 10
	}
	return 12
}
