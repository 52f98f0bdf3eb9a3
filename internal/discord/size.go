package discord

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// mostBytes keeps a message's JSON safely under a limit that Discord does not publish. Past that it answers 500.
const mostBytes = 10_000

// encodeFitting returns the JSON of the body that a message goes in. Views leave room for their text, so if
// that is too large it shortens the menus' labels. It cuts text only if that is not enough.
func encodeFitting[B any](m Message, body func(Message) B) []byte {
	const shortestLabel, step = 8, 4
	encoded := mustJSON(body(m))
	for label := 64; len(encoded) >= mostBytes && label >= shortestLabel; label -= step {
		encoded = mustJSON(body(m.withLabelsOf(label)))
	}
	for text := 2048; len(encoded) >= mostBytes && text > 1; text /= 2 {
		encoded = mustJSON(body(m.withLabelsOf(shortestLabel).withTextsOf(text)))
	}
	return encoded
}

func (m Message) withLabelsOf(longest int) Message {
	m.Rows = slices.Clone(m.Rows)
	for i, row := range m.Rows {
		if len(row) > 0 && row[0].Type == Select {
			menu := row[0]
			menu.Options = slices.Clone(menu.Options)
			for j, option := range menu.Options {
				menu.Options[j].Label = Cut(option.Label, longest)
			}
			m.Rows[i] = []Component{menu}
		}
	}
	return m
}

func (m Message) withTextsOf(longest int) Message {
	m.Content, m.Embeds = Cut(m.Content, longest), slices.Clone(m.Embeds)
	for i, embed := range m.Embeds {
		m.Embeds[i].Description = Cut(embed.Description, longest)
	}
	return m
}

// Cut returns text, or as much of it as fits in longest characters with an ellipsis.
func Cut(text string, longest int) string {
	if utf8.RuneCountInString(text) <= longest {
		return text
	}
	return fmt.Sprintf("%.*s…", longest-1, text)
}
