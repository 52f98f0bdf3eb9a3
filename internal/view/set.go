package view

import (
	"sync"
	"sync/atomic"

	"tilebot/internal/language"
)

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
