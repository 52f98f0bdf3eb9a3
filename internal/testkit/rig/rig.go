// Package rig runs a handler on a store of its own, with no Discord, for the quick tests of commands and its features.
package rig

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/state"
)

// The people and the place.
const (
	Ann   = 1
	Bob   = 2
	Cy    = 3
	Admin = 4

	Guild   = 100
	Channel = 200
)

// Server is a handler on an embedded store, in one guild, on synctest's clock. It is
// that handler's Discord too.
type Server struct {
	T       *testing.T
	Handler *commands.Handler
	Store   *state.Store
	Dir     string
	// Locale, if set, is that of everyone's app.
	Locale string
	// Upload is what any attachment holds, and PostFailure what any post comes to.
	Upload      string
	PostFailure error
	// Nonces has one for each message that was posted.
	Nonces map[string]bool
	// LastPost is the latest of those.
	LastPost discord.Message
	// Duel is the ID of the one that the test is about, if any.
	Duel uint64
	// RoleReach is what Discord says of any role.
	RoleReach discord.Reach
}

// Post notes the nonce, and fails as PostFailure says.
func (s *Server) Post(_ context.Context, _ discord.ID, nonce string, message discord.Message) error {
	s.Nonces[nonce], s.LastPost = true, message
	return s.PostFailure
}

// Download returns Upload.
func (s *Server) Download(context.Context, discord.Attachment, int) ([]byte, error) {
	return []byte(s.Upload), nil
}

// OpenDM gives each user a channel of their own.
func (s *Server) OpenDM(_ context.Context, user discord.ID) (discord.ID, error) {
	return 1000 + user, nil
}

// Reach returns RoleReach.
func (s *Server) Reach(context.Context, discord.ID, discord.ID, discord.ID) (discord.Reach, error) {
	return s.RoleReach, nil
}

// InServer runs a test in a new server, beside other tests.
func InServer(t *testing.T, test func(*testing.T, *Server)) {
	t.Parallel()
	InNewServer(t, test)
}

// InNewServer runs a test in a new server, and waits for it.
func InNewServer(t *testing.T, test func(*testing.T, *Server)) { InServerWith(t, nil, test) }

// InServerWith runs a test in a new server that has those languages.
func InServerWith(t *testing.T, languages *language.Set, test func(*testing.T, *Server)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)))
		s := &Server{T: t, Nonces: map[string]bool{}, RoleReach: discord.Reach{BotManagesRoles: true, BelowBot: true, BelowMember: true, Mentionable: true}}
		s.Dir = t.TempDir()
		s.Start(languages)
		defer func() { _ = s.Store.Close() }()
		test(t, s)
	})
}

// Start stops the bot if it runs, and starts it with those languages.
func (s *Server) Start(languages *language.Set) {
	if s.Store != nil {
		s.Must(s.Store.Close())
	}
	var err error
	s.Store, err = state.Open(s.T.Context(), state.Options{Dir: s.Dir, Languages: languages})
	s.Must(err)
	s.Must(s.Store.Prepare(s.T.Context()))
	s.Handler, err = commands.New(commands.Options{Store: s.Store, Discord: s, Members: s})
	s.Must(err)
}

// Must ends the test on an error.
func (s *Server) Must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}
