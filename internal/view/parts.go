package view

import (
	"hash/fnv"

	"tilebot/internal/discord"
	"tilebot/internal/view/control"
)

// The colours of an embed's edge.
const (
	edgeGreen   = 0x4CAF50
	edgeAmber   = 0xFFC107
	edgeGrey    = 0x9E9E9E
	edgeBlurple = 0x5865F2
)

// Notice returns a private message of one line or so.
func Notice(text string) discord.Message { return discord.Message{Content: text, Private: true} }

func embedded(embed discord.Embed, rows ...[]discord.Component) discord.Message {
	return discord.Message{Embeds: []discord.Embed{embed}, Rows: rows, Private: true}
}

// noticed puts a line about what just happened above a message's embed.
func noticed(notice string, message discord.Message) discord.Message {
	message.Content = notice
	return message
}

func (v View) button(style discord.Style, label string, route control.Route, args ...uint64) discord.Component {
	return discord.Component{Type: discord.Button, Style: style, Label: v.Say(label), CustomID: route.ID(args...)}
}

func row(components ...discord.Component) []discord.Component { return components }

// pageButtons returns Previous and Next; id gives the custom ID that opens a page.
func (v View) pageButtons(page, pages int, id func(page uint64) string) []discord.Component {
	return row(
		discord.Component{Type: discord.Button, Style: discord.Grey, Label: v.Say("button.previous"), CustomID: id(uint64(max(page-1, 0))), Disabled: page == 0},
		discord.Component{Type: discord.Button, Style: discord.Grey, Label: v.Say("button.next"), CustomID: id(uint64(page + 1)), Disabled: page+1 >= pages},
	)
}

// pageOf numbers a page, which is counted from 0.
func (v View) pageOf(page, pages int) string {
	return v.Say("list.page", "Page", v.number(page+1), "Pages", v.number(pages))
}

func textBox(title, id string, input discord.Component) discord.Modal {
	input.Type, input.CustomID = discord.TextInput, "0"
	if input.Style == 0 {
		input.Style = discord.OneLine
	}
	return discord.Modal{CustomID: id, Title: discord.Cut(title, 45), Input: input}
}

// Handle returns the number by which buttons name a text, such as a library's word,
// since no custom ID may hold one.
func Handle(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}
