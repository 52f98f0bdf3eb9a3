package view

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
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

// Person returns a display name fit to print.
func (v View) Person(name string) string { return v.nameOfUpTo(32, name) }

// Brief returns a display name for a line that must fit a phone beside a row of tiles.
func (v View) Brief(name string) string {
	const longest = 14
	if utf8.RuneCountInString(name) <= longest {
		return v.Person(name)
	}
	return v.nameOfUpTo(longest-1, name) + "…"
}

func (v View) nameOfUpTo(longest int, name string) string {
	shown := strings.TrimSpace(Escape(fmt.Sprintf("%.*s", longest, name)))
	if !discord.Visible(shown) {
		return v.Say("list.nameless")
	}
	return Isolated(shown)
}

// Isolated keeps right-to-left text from pulling what is beside it into its own direction.
func Isolated(text string) string {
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

// Lines joins the parts that are not empty, one to a line.
func Lines(parts ...string) string { return joinSome("\n", parts) }

// Paragraphs joins the parts that are not empty, with a blank line between them.
func Paragraphs(parts ...string) string { return joinSome("\n\n", parts) }

// Sentences joins those that are not empty into one line.
func Sentences(parts ...string) string { return joinSome(" ", parts) }

// Dotted joins the parts that are not empty, with a dot between them.
func Dotted(parts ...string) string { return joinSome(" · ", parts) }

func joinSome(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// When returns text if condition holds, and otherwise nothing.
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// Small writes a line in small grey letters.
func Small(line string) string { return "-# " + line }

// Fitting returns as many of items as fit in room, in code points, but at least one. Each takes at
// least half its bytes, so that a room also bounds a message's size.
func Fitting(items []string, separator string, room int) []string {
	for i, item := range items {
		if room -= max(utf8.RuneCountInString(item), len(item)/2) + len(separator); room < 0 && i > 0 {
			return items[:i]
		}
	}
	return items
}

// Fit lists the items that fit in room, and says how many of total are left out.
func (v View) Fit(items []string, total, room int) string {
	shown := Fitting(items, ", ", room)
	if len(shown) == total {
		return strings.Join(shown, ", ")
	}
	return v.Count("list.more", total-len(shown), "Items", strings.Join(shown, ", "))
}

// FitLines lists the items that fit in room, a line each, and says how many are left out.
func (v View) FitLines(items []string, room int) string {
	shown := Fitting(items, "\n", room)
	if len(shown) == len(items) {
		return Lines(shown...)
	}
	return Lines(Lines(shown...), v.Count("list.more_lines", len(items)-len(shown)))
}

// Each writes every item.
func Each[T any](items []T, write func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return texts
}

// MostLinkLength is the length of the longest address that [IsLink] takes.
const MostLinkLength = 512

// IsLink reports whether a message can link to address.
func IsLink(address string) bool {
	parsed, err := url.Parse(address)
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Hostname() != "" &&
		parsed.User == nil && len(address) <= MostLinkLength && !strings.ContainsFunc(address, isBreak)
}

// Channel mentions a channel.
func Channel(id ids.Channel) string { return fmt.Sprintf("<#%d>", id) }

// Role mentions a role.
func Role(id ids.Role) string { return fmt.Sprintf("<@&%d>", id) }
