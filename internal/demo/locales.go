package demo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"tilebot/internal/fakediscord"
)

// appLanguage is one that a person's Discord app can be set to.
type appLanguage struct {
	Locale string `json:"locale"`
	Name   string `json:"name"`
}

// appLanguages lists the bot's own, the default first, and then one that it lacks.
func appLanguages() []appLanguage {
	return []appLanguage{
		{"en-GB", "English"},
		{"es-ES", "Español"},
		{"fr", "Français"},
		{"de", "Deutsch"},
		{"pt-BR", "Português"},
		{"ru", "Русский"},
		{"ja", "Japanese"},
	}
}

// app is a person's Discord app, in all their tabs and when the crowd plays them.
type app struct {
	mu     sync.Mutex
	locale string
	// switched is closed and replaced when locale is set.
	switched chan struct{}
}

func newApp() *app { return &app{locale: appLanguages()[0].Locale, switched: make(chan struct{})} }

// state returns the locale, with a channel that is closed at the next switch.
func (a *app) state() (locale string, switched <-chan struct{}) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.locale, a.switched
}

func (a *app) switchTo(locale string) error {
	if !slices.ContainsFunc(appLanguages(), func(l appLanguage) bool { return l.Locale == locale }) {
		return fmt.Errorf("the demo has no locale %q", locale)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	close(a.switched)
	a.locale, a.switched = locale, make(chan struct{})
	return nil
}

// running returns a copy of the client that is in the app's locale.
func (a *app) running(c *fakediscord.Client) *fakediscord.Client {
	own := *c
	own.User.Locale, _ = a.state()
	return &own
}

func (s *stage) appOf(user fakediscord.User) *app {
	return s.people[slices.IndexFunc(s.people, func(p person) bool { return p.ID == user.ID })].app
}

type localeSwitch struct {
	Locale string `json:"locale"`
}

func (s *stage) switchLocale(_ context.Context, c *fakediscord.Client, in localeSwitch) (localeSwitch, error) {
	if err := s.appOf(c.User).switchTo(in.Locale); err != nil {
		return localeSwitch{}, err
	}
	return in, s.archive.save(clockMargin)
}

// locales returns each person's, by their ID.
func (s *stage) locales() map[string]string {
	locales := map[string]string{}
	for _, p := range s.people {
		locales[p.ID], _ = p.app.state()
	}
	return locales
}

// restoreLocales gives people back the locales that they had in an earlier run.
func (s *stage) restoreLocales(locales map[string]string) error {
	for _, p := range s.people {
		if err := p.app.switchTo(cmp.Or(locales[p.ID], appLanguages()[0].Locale)); err != nil {
			return err
		}
	}
	return nil
}

// memberCommand is an entry of a member's menu.
type memberCommand struct {
	Label string `json:"label"`
	// Value is the command's default name.
	Value string `json:"value"`
}

// commandsIn lists the commands that a client is offered, as they read in a locale.
func commandsIn(c *fakediscord.Client, locale string) (slash []fakediscord.Command, member []memberCommand) {
	for _, command := range c.Commands() {
		if command.Type == fakediscord.UserCommand {
			member = append(member, memberCommand{command.NameIn(locale), command.Name})
		} else {
			slash = append(slash, command.In(locale))
		}
	}
	return slash, member
}
