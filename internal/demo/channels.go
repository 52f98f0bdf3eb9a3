package demo

import (
	"context"
	"fmt"
	"slices"

	"tilebot/internal/fakediscord"
)

// addChannels gives the server its channels after the first. They get their IDs by position,
// after the DMs, and kept settings name them: add channels at the end.
func (s *stage) addChannels() {
	s.channels = []fakediscord.Channel{s.channel, s.discord.AddChannel(s.guild, "scores")}
	for _, channel := range s.channels {
		s.inboxes[channel.ID] = &inbox{Client: s.discord.Client(fakediscord.User{}, channel)}
	}
}

func (s *stage) channelNamed(name string) (fakediscord.Channel, error) {
	at := slices.IndexFunc(s.channels, func(c fakediscord.Channel) bool { return c.Name == name })
	if at < 0 {
		return fakediscord.Channel{}, fmt.Errorf("the server has no channel %q", name)
	}
	return s.channels[at], nil
}

// open has the admin run the opening command, unless the first channel has messages already.
func (s *stage) open(ctx context.Context) error {
	if s.opening == "" || len(s.discord.Messages(s.channel)) > 0 {
		return nil
	}
	if _, err := s.discord.WaitCommands(ctx); err != nil {
		return err
	}
	admin := s.people[slices.IndexFunc(s.people, func(p person) bool { return p.Admin })]
	_, err := admin.app.running(s.discord.Client(admin.User, s.channel)).Command(s.opening).Wait(ctx)
	return err
}

type refusalSwitch struct {
	// Channel is a name.
	Channel string `json:"channel"`
	On      bool   `json:"on"`
}

// switchRefusal takes Send Messages from the bot in a channel, or gives it back.
func (s *stage) switchRefusal(_ context.Context, _ *fakediscord.Client, in refusalSwitch) (refusalSwitch, error) {
	channel, err := s.channelNamed(in.Channel)
	if err != nil {
		return refusalSwitch{}, err
	}
	granted := fakediscord.DefaultBotPermissions
	if in.On {
		granted &^= fakediscord.SendMessages
	}
	s.discord.SetBotPermissions(channel, granted)
	return in, nil
}

// refusing names the channels that refuse the bot's posts.
func (s *stage) refusing() []string {
	names := []string{}
	for _, channel := range s.channels {
		if !s.discord.BotMayPost(channel) {
			names = append(names, channel.Name)
		}
	}
	return names
}
