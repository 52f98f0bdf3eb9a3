// Package bottest runs tilebot against the stand-in for Discord, for tests:
//
//	w := bottest.New(t, fakediscord.Options{})
//	w.Start()                    // the real program; or w.Run(nil), in this process
//	ann := w.Player("ann")
//	board := ann.Do("wordle guess", "word", "crane")
//
// A player who reads a leaderboard or stats first waits for [World.Settle], so no check races a
// write that follows a reply.
//
// A test that uses Start needs a TestMain that calls [Main]. Every test fails if
// the bot has sent anything that Discord would refuse as a mistake.
package bottest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"tilebot/internal/fakediscord"
)

// patience bounds each wait for something that should happen.
const patience = 60 * time.Second

// World is a stand-in with one server and one channel.
type World struct {
	t       testing.TB
	Discord *fakediscord.Server
	Guild   fakediscord.Guild
	Channel fakediscord.Channel
	// DataDir is the embedded store's, the same for every bot of the world.
	DataDir string
	// env holds what else the real program needs in this world.
	env []string
	// bots holds every bot that has been started.
	bots []*Bot
}

// Noon is when every world starts, so that no test meets a midnight by chance.
var Noon = time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)

// New starts a stand-in that lasts until the test ends.
func New(t testing.TB, options fakediscord.Options) *World {
	t.Helper()
	if !options.NoHistory {
		options.CheckBody = bodyChecker()
	}
	server, err := fakediscord.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		server.Close()
		for _, violation := range server.Violations() {
			t.Errorf("Discord would refuse: %s", violation)
		}
	})
	server.SetTime(Noon)
	guild := server.AddGuild(fakediscord.Guild{Name: "Games"})
	return &World{t: t, Discord: server, Guild: guild, Channel: server.AddChannel(guild, "general"), DataDir: t.TempDir()}
}

// NewPatient is [New] with a stand-in that waits a minute for each answer, so that a test which is
// not about Discord's deadline passes on a loaded machine.
func NewPatient(t testing.TB, options fakediscord.Options) *World {
	t.Helper()
	options.Deadline, options.TokenLife = time.Minute, time.Minute
	return New(t, options)
}

// Context returns a context for one wait.
func (w *World) Context() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	w.t.Cleanup(cancel)
	return ctx
}

// Player returns a new member, in the world's channel.
func (w *World) Player(name string) *Player {
	return &Player{w, w.Discord.Client(w.Discord.AddUser(fakediscord.User{Username: name}), w.Channel)}
}

// Admin returns a new member who has Manage Server.
func (w *World) Admin(name string) *Player {
	admin := w.Player(name)
	w.Discord.SetMember(w.Guild, admin.User, fakediscord.Member{Grant: fakediscord.ManageGuild})
	return admin
}

// Eventually waits until check returns nil, and fails with its last error if
// that never happens.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatal(fmt.Errorf("still after %s: %w", patience, err))
		}
		time.Sleep(20 * time.Millisecond)
	}
}
