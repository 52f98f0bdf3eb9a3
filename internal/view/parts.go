package view

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
)

// The colours of an embed's edge.
const (
	Green   = 0x4CAF50
	Amber   = 0xFFC107
	Grey    = 0x9E9E9E
	Blurple = 0x5865F2
)

// Discord's limits.
const (
	ButtonsPerRow  = 5
	RowsPerMessage = 5
)

// Notice returns a private message of text.
func Notice(text string, rows ...[]discord.Component) discord.Message {
	return discord.Message{Content: text, Rows: rows, Private: true}
}

// Post returns a public message of text.
func Post(text string, rows ...[]discord.Component) discord.Message {
	return discord.Message{Content: text, Rows: rows}
}

// PublicEmbed returns a public message of one embed.
func PublicEmbed(embed discord.Embed, rows ...[]discord.Component) discord.Message {
	return discord.Message{Embeds: []discord.Embed{embed}, Rows: rows}
}

// Embedded returns a private message of one embed, with those of rows that are not empty.
func Embedded(embed discord.Embed, rows ...[]discord.Component) discord.Message {
	rows = slices.DeleteFunc(rows, func(row []discord.Component) bool { return len(row) == 0 })
	return discord.Message{Embeds: []discord.Embed{embed}, Rows: rows, Private: true}
}

// Noticed puts what just happened right above a message's buttons. The message may be
// taller than a phone's screen, which shows its foot.
func Noticed(notice string, message discord.Message) discord.Message {
	if notice != "" {
		message.Embeds = append(message.Embeds, discord.Embed{Description: notice, Color: Amber})
	}
	return message
}

// Panel returns a private message of one embed, with a notice.
func Panel(notice string, embed discord.Embed, rows ...[]discord.Component) discord.Message {
	return Noticed(notice, Embedded(embed, rows...))
}

// Button returns one whose label is a message of the catalogue.
func (v View) Button(style discord.Style, label, id string) discord.Component {
	return discord.Component{Type: discord.Button, Style: style, Label: v.Say(label), CustomID: id}
}

// LinkButton returns a grey one that runs a command.
func (v View) LinkButton(label string, to route.Link) discord.Component {
	return v.Button(discord.Grey, label, string(to))
}

// HomeButton leads to the player's home screen, from any message.
func (v View) HomeButton() discord.Component { return v.LinkButton("button.home", route.Home) }

// Menu returns a select with no options yet, whose placeholder is a message of the catalogue.
func (v View) Menu(placeholder, id string) discord.Component {
	return discord.Component{Type: discord.Select, Placeholder: v.Say(placeholder), CustomID: id}
}

// Folded returns the row of a menu that stands for buttons, less the disabled ones, or nil if none is left.
// The second half of a double click can land anywhere on the next screen, but it only opens a menu. So
// what would post in public or turn something off goes in here. What opens a box cannot.
func (v View) Folded(label string, buttons ...discord.Component) []discord.Component {
	menu := v.Menu(label, route.Folded)
	for _, button := range buttons {
		if !button.Disabled {
			menu.Options = append(menu.Options, discord.SelectOption{Label: button.Label, Value: button.CustomID})
		}
	}
	if len(menu.Options) == 0 {
		return nil
	}
	return Row(menu)
}

// Row puts buttons side by side, or holds a select.
func Row(components ...discord.Component) []discord.Component { return components }

// PageButtons returns Previous and Next; id gives the custom ID that opens a page.
func (v View) PageButtons(page, pages int, id func(page int) string) []discord.Component {
	previous := v.Button(discord.Grey, "button.previous", id(max(page-1, 0)))
	next := v.Button(discord.Grey, "button.next", id(page+1))
	previous.Disabled, next.Disabled = page == 0, page+1 >= pages
	return Row(previous, next)
}

// PageOf numbers a page, which is counted from 0.
func (v View) PageOf(page, pages int) string {
	return v.Say("list.page", "Page", v.Number(page+1), "Pages", v.Number(pages))
}

// TextBox returns a box with those text inputs, each of one line unless it has a style.
func TextBox(title, id string, inputs ...discord.Component) discord.Modal {
	for i := range inputs {
		input := &inputs[i]
		input.Type, input.CustomID, input.Style = discord.TextInput, strconv.Itoa(i), cmp.Or(input.Style, discord.OneLine)
	}
	return discord.Modal{CustomID: id, Title: discord.Cut(title, 45), Inputs: inputs}
}

// Handle returns the number by which buttons name a text, such as a library's word,
// since no custom ID may hold one.
func Handle(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}
