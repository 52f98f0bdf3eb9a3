package memory

import (
	"strings"
	"unicode"

	"tilebot/internal/view"
)

// The text above the cards is equally tall on every turn of a game, its end included, or the cards would move.
// So a line either never changes, or is too short for a phone to break. The messages are written to fit, and
// names are cut.

// headerRoom is the width of a line on a 390 px phone, and nameRoom a name's share of it.
const headerRoom, nameRoom = 320, 112

// span estimates the width of a line of Markdown.
func span(line string) (wide int) {
	for _, r := range line {
		if r != '*' && !unicode.In(r, unicode.Mn, unicode.Cf) {
			wide += pixels(r)
		}
	}
	return wide
}

// clipped cuts a display name to its room.
func clipped(name string) string {
	if lineEnd(name, nameRoom) == len(name) {
		return name
	}
	return name[:lineEnd(name, nameRoom-pixels('…'))] + "…"
}

// heading puts a tally beside its title, or under it if the game's widest tally would not fit there.
func heading(title, tally, widest string) string {
	if title = "**" + title + "**"; span(view.Dotted(title, widest)) > headerRoom {
		return view.Lines(title, tally)
	}
	return view.Dotted(title, tally)
}

// steady joins lines, under as many blank ones as make up height.
func steady(height int, lines ...string) string {
	text := view.Lines(lines...)
	return strings.Repeat(blank+"\n", max(0, height-1-strings.Count(text, "\n"))) + text
}
