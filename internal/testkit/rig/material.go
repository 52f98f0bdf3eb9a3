package rig

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/control"
	"tilebot/state"
	"tilebot/state/cards"
)

// PreviewWords uploads a file of words, and returns its preview.
func (s *Server) PreviewWords(file string) discord.Message {
	s.T.Helper()
	s.Upload = file
	return s.Say(Admin, "wordle-admin import", `file="7"`)
}

// ImportWords adds a file to the library, which becomes the default puzzle.
func (s *Server) ImportWords(file string) {
	s.T.Helper()
	s.Click(Admin, s.PreviewWords(file), "Add")
	s.Say(Admin, "wordle-admin setup", `puzzle="server"`)
}

// PreviewDeck uploads a file of pairs, and returns its preview.
func (s *Server) PreviewDeck(name, file string) discord.Message {
	s.T.Helper()
	s.Upload = file
	return s.Say(Admin, "memory-admin import", `file="7"`, fmt.Sprintf("name=%q", name))
}

// ImportDeck uploads a deck and saves it.
func (s *Server) ImportDeck(name, file string) discord.Message {
	s.T.Helper()
	return s.Click(Admin, s.PreviewDeck(name, file), " deck")
}

// ReplaceDeckBehindTheScenes has another admin give a deck seven pairs of letters.
func (s *Server) ReplaceDeckBehindTheScenes(name string) {
	s.T.Helper()
	deck := s.Deck(name)
	deck.Pairs = []memory.Pair{{"a", "b"}, {"c", "d"}, {"e", "f"}, {"g", "h"}, {"i", "j"}, {"k", "l"}, {"m", "n"}}
	action := state.Action{ID: ids.Action(Act(Cy, discord.SlashCommand).ID), Player: Cy, Server: Guild, At: time.Now()}
	s.Must(s.Store.SaveDeck(s.T.Context(), action, deck.Deck, deck.Revision))
}

// Deck returns a stored deck.
func (s *Server) Deck(name string) cards.Deck {
	s.T.Helper()
	deck, err := s.Store.Deck(s.T.Context(), Guild, name)
	s.Must(err)
	return deck
}

// Sums returns a deck's file of that many pairs, from "7 × 1,7" on.
func Sums(pairs int) string {
	var file strings.Builder
	for n := 1; n <= pairs; n++ {
		fmt.Fprintf(&file, "7 × %d,%d\n", n, 7*n)
	}
	return file.String()
}

// Attached returns the one file of a message whose name starts with prefix.
func (s *Server) Attached(m discord.Message, prefix string) string {
	s.T.Helper()
	for _, file := range m.Files {
		if strings.HasPrefix(file.Name, prefix) {
			return string(file.Data)
		}
	}
	s.T.Fatalf("no file %s with:\n%s", prefix, TextOf(m))
	return ""
}

// WantNoControl fails if a message leads to route.
func (s *Server) WantNoControl(m discord.Message, route control.Route) {
	s.T.Helper()
	if ids := Controls(m, route); len(ids) > 0 {
		s.T.Fatalf("there is a control %s under:\n%s", ids[0], TextOf(m))
	}
}

// WantEntries checks the library, each of whose words is written as "word date meaning/hint".
func (s *Server) WantEntries(want ...string) {
	s.T.Helper()
	library, err := s.Store.Library(s.T.Context(), Guild)
	s.Must(err)
	var got []string
	for _, entry := range library.Words {
		text := entry.Word
		if entry.Date != 0 {
			text += " " + entry.Date.String()
		}
		if entry.Note != (wordle.Note{}) {
			text += " " + entry.Note.Meaning + "/" + entry.Note.Hint
		}
		got = append(got, text)
	}
	if !slices.Equal(got, want) {
		s.T.Fatalf("the library is %q, want %q", got, want)
	}
}

// Suggestions returns the values that are offered for an option of a command.
func (s *Server) Suggestions(path, option, typed string) (values []string) {
	s.T.Helper()
	in := Command(Admin, path, fmt.Sprintf("%s=%q", option, typed))
	in.Type, in.Data.Options[0].Options[0].Focused = discord.Autocomplete, true
	for _, choice := range s.Do(in).Choices {
		values = append(values, choice.Value)
	}
	return values
}

// Comet is a file of one word, with its meaning and its hint.
const Comet = "word,meaning,hint\ncomet,A ball of ice and dust,It has a tail"

// WantLibrary checks the library's words.
func (s *Server) WantLibrary(want ...string) {
	s.T.Helper()
	library, err := s.Store.Library(s.T.Context(), Guild)
	s.Must(err)
	if !slices.EqualFunc(library.Words, want, func(e wordle.Entry, word string) bool { return e.Word == word }) {
		s.T.Fatalf("the library is %v, want %q", library.Words, want)
	}
}
