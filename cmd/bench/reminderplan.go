package main

import (
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/state"
	"tilebot/state/reminders"
	"tilebot/state/setups"
)

// The morning's timetable. A wave of recaps comes an hour after each stretch begins.
var (
	quietBegins   = morningAfter
	backlogBegins = morningAfter.Add(2 * time.Hour)
)

// channelSet holds channels by ID.
type channelSet map[string]bool

// reminderPlan is where the bot is to post that morning.
type reminderPlan struct {
	serversPerWave                     int
	dms, quietRecaps, backloggedRecaps channelSet
}

// furnish gives every player a reminder, and adds the servers of both waves.
func (p *reminderPlan) furnish(ctx context.Context, s *subject, store *state.Store) (err error) {
	// Their players are outside the population.
	if p.quietRecaps, err = p.addServers(ctx, s, store, s.players, quietBegins.Add(time.Hour)); err != nil {
		return err
	}
	if p.backloggedRecaps, err = p.addServers(ctx, s, store, s.players+p.serversPerWave, backlogBegins.Add(time.Hour)); err != nil {
		return err
	}
	return p.addReminders(ctx, s, store)
}

// addServers adds servers in which one player has won yesterday, and whose recap is due then.
func (p *reminderPlan) addServers(ctx context.Context, s *subject, store *state.Store, firstMember int, due time.Time) (channelSet, error) {
	channels := channelSet{}
	for n := firstMember; n < firstMember+p.serversPerWave; n++ {
		guild := s.discord.AddGuild(fakediscord.Guild{Name: "Recaps"})
		channel := s.discord.AddChannel(guild, "results")
		channels[channel.ID] = true
		member := regular{store, n, ids.Parse[ids.Server](guild.ID), lastDay, rand.New(rand.NewPCG(uint64(n), 0))}
		if err := member.playDay(ctx, true); err != nil {
			return nil, err
		}
		member.now = morningAfter.Add(-time.Minute)
		recap := setups.Setup{Zone: "UTC", Hour: new(due.Hour()), Channel: ids.Parse[ids.Channel](channel.ID)}
		if _, err := store.SetUp(ctx, member.act(), recap); err != nil {
			return nil, err
		}
	}
	return channels, nil
}

// addReminders sets each player's for the hour of their zone in which the backlog begins.
func (p *reminderPlan) addReminders(ctx context.Context, s *subject, store *state.Store) error {
	hours := make([]int, len(zones))
	for i, name := range zones {
		zone, err := time.LoadLocation(name)
		if err != nil {
			return err
		}
		hours[i] = backlogBegins.In(zone).Hour()
	}
	p.dms = channelSet{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(crowded)
	for n := 0; n < s.players && ctx.Err() == nil; n++ {
		dm := s.discord.BotDM(fakediscord.User{ID: playerID(n).Text()})
		p.dms[dm.ID] = true
		group.Go(func() error {
			action := state.Action{ID: ids.Action(rand.Uint64() >> 3), At: morningAfter, Player: playerID(n)}
			wish := reminders.Wish{Channel: ids.Parse[ids.Channel](dm.ID), Hour: hours[n%len(zones)]}
			_, err := store.SetReminder(ctx, action, wish)
			return err
		})
	}
	return group.Wait()
}
