package demo

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"

	"tilebot/bot"
	"tilebot/internal/fakediscord"
)

// person is someone whom a visitor can play as.
type person struct {
	fakediscord.User
	Admin bool `json:"admin"`
	// pinged says that they have taken the role that a recap can mention.
	pinged bool
	app    *app
}

// defaultCast gets its IDs by position, and kept games name them: add people at the end.
func defaultCast() []person {
	return []person{
		{User: fakediscord.User{Username: "Ada"}, pinged: true},
		{User: fakediscord.User{Username: "Ben"}, pinged: true},
		{User: fakediscord.User{Username: "Cleo"}},
		{User: fakediscord.User{Username: "Max"}, Admin: true},
	}
}

// stage is the stand-in with one server, two channels and a few people in it, who each have a DM with the bot.
type stage struct {
	discord *fakediscord.Server
	guild   fakediscord.Guild
	// channel is the first of channels. The page opens on it, and the crowd plays there.
	channel  fakediscord.Channel
	channels []fakediscord.Channel
	people   []person
	// inboxes goes by a channel's ID, and for a DM by its person's.
	inboxes map[string]*inbox
	crowd   *crowd

	// opening is the command that the admin runs in an empty channel, if any.
	opening string

	// These are set before the page is served.
	bot     bot.Running
	archive *archive
	// kept says that the games outlive this run.
	kept bool
	// redis holds the games if they do not.
	redis *miniredis.Miniredis

	// skipping is held while the clock is moved.
	skipping sync.Mutex

	mu sync.Mutex
	// modals holds the latest text boxes, oldest first.
	modals []openModal
}

func newStage(cast []person, day time.Time) (*stage, error) {
	discord, err := fakediscord.Start(fakediscord.Options{BotName: "tilebot"})
	if err != nil {
		return nil, err
	}
	// From noon, no game meets midnight by chance.
	discord.SetTime(day.Truncate(24 * time.Hour).Add(12 * time.Hour))
	guild := discord.AddGuild(fakediscord.Guild{Name: "Demo"})
	s := &stage{discord: discord, guild: guild, channel: discord.AddChannel(guild, "general"), inboxes: map[string]*inbox{}}
	for _, p := range cast {
		p.User, p.app = discord.AddUser(p.User), newApp()
		// Made now, a DM has the same ID on every run, whoever asks for a reminder first.
		s.inboxes[p.ID] = &inbox{Client: discord.Client(p.User, discord.BotDM(p.User))}
		s.people = append(s.people, p)
	}
	s.addChannels()
	s.addRoles()
	s.crowd = newCrowd(discord, s.channel, s.people)
	return s, nil
}

func (s *stage) user(id string) (fakediscord.User, error) {
	at := slices.IndexFunc(s.people, func(p person) bool { return p.ID == id })
	if at < 0 {
		return fakediscord.User{}, fmt.Errorf("nobody here has the ID %q", id)
	}
	return s.people[at].User, nil
}

// client is a channel as the user in the request's path sees it: the first, the one that ?in= names, or with ?in=dm their DM.
func (s *stage) client(r *http.Request) (*fakediscord.Client, error) {
	user, err := s.user(r.PathValue("user"))
	if err != nil {
		return nil, err
	}
	client := s.discord.Client(user, s.channel)
	if in := r.URL.Query().Get("in"); in == "dm" {
		client = s.inboxes[user.ID].Client
	} else if channel, err := s.channelNamed(in); err == nil {
		client.Channel = channel
	}
	return s.appOf(user).running(client), nil
}

// message is the newest version of a message that the client can see.
func (s *stage) message(c *fakediscord.Client, id string) (*fakediscord.Message, error) {
	m, found := s.discord.Message(id)
	if !found || m.ChannelID != c.Channel.ID || !m.VisibleTo(c.User) {
		return nil, fmt.Errorf("%s sees no message with the ID %q", c.User.Username, id)
	}
	return m, nil
}
