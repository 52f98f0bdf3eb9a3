package view

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilebot/internal/discord"

	"golang.org/x/text/unicode/bidi"
)

// Escape makes text show as it was typed, on one line: no Markdown, mention,
// link or emoji code in it takes effect.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			out.WriteByte(' ')
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
		case r == '@':
			// A backslash would not stop @everyone from looking like a mention.
			out.WriteString("@\u200b")
		case strings.ContainsRune("\\*_~`|<>#-[]():", r):
			out.WriteByte('\\')
			out.WriteRune(r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// person returns a display name fit to print.
func (v View) person(name string) string { return v.nameOfUpTo(32, name) }

// brief is [View.person] for a line that must fit a phone beside a row of tiles.
func (v View) brief(name string) string {
	const longest = 14
	if utf8.RuneCountInString(name) <= longest {
		return v.person(name)
	}
	return v.nameOfUpTo(longest-1, name) + "…"
}

func (v View) nameOfUpTo(longest int, name string) string {
	shown := strings.TrimSpace(Escape(fmt.Sprintf("%.*s", longest, name)))
	if !discord.Visible(shown) {
		return v.Say("list.nameless")
	}
	return isolated(shown)
}

// isolated keeps right-to-left text from pulling what is beside it into its own direction.
func isolated(text string) string {
	if strings.ContainsFunc(text, isRightToLeft) {
		return "\u2068" + text + "\u2069"
	}
	return text
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	class := properties.Class()
	return class == bidi.R || class == bidi.AL || class == bidi.AN
}

// lines joins the parts that are not empty, one to a line.
func lines(parts ...string) string { return joinSome("\n", parts) }

// Lines joins notices that are not empty, one to a line.
func Lines(parts ...string) string { return lines(parts...) }

func paragraphs(parts ...string) string { return joinSome("\n\n", parts) }

// Sentences joins those that are not empty into one line.
func Sentences(parts ...string) string { return joinSome(" ", parts) }

func dotted(parts ...string) string { return joinSome(" · ", parts) }

func joinSome(separator string, parts []string) string {
	var out strings.Builder
	for _, part := range parts {
		if part != "" && out.Len() > 0 {
			out.WriteString(separator)
		}
		out.WriteString(part)
	}
	return out.String()
}

// when returns text if condition holds, and otherwise nothing.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// small writes a line in small grey letters.
func small(line string) string { return "-# " + line }

// fitting returns as many of items as fit in room, in code points, but at least one. Each takes at
// least half its bytes, so that a room also bounds a message's size.
func fitting(items []string, separator string, room int) []string {
	for i, item := range items {
		if room -= max(utf8.RuneCountInString(item), len(item)/2) + len(separator); room < 0 && i > 0 {
			return items[:i]
		}
	}
	return items
}

// fit lists the items that fit in room, and says how many of total are left out.
func (v View) fit(items []string, total, room int) string {
	shown := fitting(items, ", ", room)
	if len(shown) == total {
		return strings.Join(shown, ", ")
	}
	return v.Count("list.more", total-len(shown), "Items", strings.Join(shown, ", "))
}

// fitLines is [View.fit] with an item on each line.
func (v View) fitLines(items []string, room int) string {
	shown := fitting(items, "\n", room)
	if len(shown) == len(items) {
		return lines(shown...)
	}
	return lines(lines(shown...), v.Count("list.more_lines", len(items)-len(shown)))
}

func each[T any](items []T, write func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return texts
}
