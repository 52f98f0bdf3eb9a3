package route

import "strings"

// Link is a custom ID that runs a command as though it were typed: "/wordle practice|length=5|language".
// An option with no value is open. A menu fills it with its pick, and a button asks for it in a box.
//
// Values are the bot's own, such as a choice or a number, and never what a user typed.
type Link string

// The links that more than one feature has controls for.
const (
	Home        Link = "/games"
	Together    Link = "/together"
	Leaderboard Link = "/leaderboard"
	Settings    Link = "/wordle settings"
	Zones       Link = "/zones"
	Setup       Link = "/wordle-admin setup"
)

// Folded is the custom ID of a menu that stands for buttons. Its values are their IDs.
const Folded = "*"

// With gives an option a value, unless that is empty.
func (l Link) With(option, value string) Link {
	if value == "" {
		return l
	}
	return l.Asking(option + "=" + value)
}

// Asking leaves an option open.
func (l Link) Asking(option string) Link { return l + "|" + Link(option) }

// ReadLink returns the command that a custom ID runs and its options, and whether it is a link.
func ReadLink(id string) (path string, options []string, ok bool) {
	id, _ = Opened(id)
	if id, ok = strings.CutPrefix(id, "/"); !ok {
		return "", nil, false
	}
	parts := strings.Split(id, "|")
	return parts[0], parts[1:], true
}
