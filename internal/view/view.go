// Package view has the drawing that features share: text, figures, tiles and paging. It reads no
// store or clock, and decides nothing about a game. Its sentences are all in the language's catalogue.
//
// Text that users wrote goes through [Escape], and never into a title or footer.
package view

import (
	"strings"
	"sync"
	"sync/atomic"

	"tilebot/internal/discord"
	"tilebot/internal/language"
)

// View draws messages for readers of one language.
type View struct {
	Language *language.Language
	// Words is the language of the library, or of the game being drawn. The default is Language.
	Words *language.Language
	// Languages are those that games can be in.
	Languages *language.Set
	Themes    Themes
	// Emojis and Mentions are nil until Discord has told of them.
	Emojis   *Emojis
	Mentions *Mentions
	// HasLeaderboards says that the message is for a server that has the bot.
	HasLeaderboards bool
}

// Say returns a message of the catalogue, with its values given as names and texts by turns.
func (v View) Say(id string, values ...string) string {
	return v.Mentions.link(v.Language.Say(id, values...))
}

// Count returns a message whose form depends on n.
func (v View) Count(id string, n int, values ...string) string {
	return v.Mentions.link(v.Language.Count(id, n, values...))
}

// Mentions turns the names of commands into links that fill them in.
type Mentions struct{ replacer *strings.Replacer }

// NewMentions returns the mentions of the subcommands with those paths, given their commands' IDs by name.
func NewMentions(paths []string, byName map[string]discord.ID) *Mentions {
	var pairs []string
	for _, path := range paths {
		name, _, _ := strings.Cut(path, " ")
		if id := byName[name]; id != 0 {
			pairs = append(pairs, "`/"+path+"`", "</"+path+":"+id.String()+">")
		}
	}
	return &Mentions{strings.NewReplacer(pairs...)}
}

// link cannot be set off by a user's text, whose backticks are escaped.
func (m *Mentions) link(text string) string {
	if m == nil || !strings.Contains(text, "`/") {
		return text
	}
	return m.replacer.Replace(text)
}

// Set gives out views, with all that they draw from. It is safe for concurrent use.
type Set struct {
	Languages *language.Set
	// Emojis and Mentions are stored once Discord has told of them.
	Emojis   atomic.Pointer[Emojis]
	Mentions atomic.Pointer[Mentions]

	themes map[language.Code]func() Themes
}

// NewSet returns the views of those languages, or says what is wrong with a host's themes.
func NewSet(languages *language.Set, extra []Theme) (*Set, error) {
	themes, err := loadThemes(extra)
	if err != nil {
		return nil, err
	}
	s := &Set{Languages: languages, themes: map[language.Code]func() Themes{}}
	for _, in := range languages.All() {
		s.themes[in.Code()] = sync.OnceValue(func() Themes { return themes.translated(in) })
	}
	return s, nil
}

// In draws for readers of a language. words is that of their server's library.
func (s *Set) In(in, words *language.Language) View {
	return View{
		Language: in, Words: words, Languages: s.Languages,
		Themes: s.themes[in.Code()](), Emojis: s.Emojis.Load(), Mentions: s.Mentions.Load(),
	}
}

// For draws a message that answers nobody.
func (s *Set) For(code language.Code) View {
	in := s.Languages.First(code)
	return s.In(in, in)
}
