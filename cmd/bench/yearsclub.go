package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"tilebot/bot"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/state"
	"tilebot/state/libraries"
	"tilebot/state/setups"
)

const (
	clubChannel, clubRole = serverID + 1, serverID + 2
	// A member stays for a year on average, and a newcomer then takes their place.
	daysOfStay = 365
	// One member in keenOneIn plays every day, and the others on one day in casualOneIn.
	keenOneIn, casualOneIn = 10, 14
)

// club is a server whose members and admin use every feature.
type club struct {
	store *state.Store
	// members has the number of the player in each place, and joined how many there have been.
	members []int
	joined  int
	deleted atomic.Int64
	random  *rand.Rand
}

func newClub(store *state.Store, places int) *club {
	c := &club{store: store, joined: places, random: rand.New(rand.NewPCG(1, 1))}
	for n := range places {
		c.members = append(c.members, n)
	}
	return c
}

// playDay runs from the worker's morning to the members' evening.
func (c *club) playDay(ctx context.Context, day int) error {
	noon := lastDay.AddDate(0, 0, day)
	var present []*regular
	for place := range c.members {
		if c.random.IntN(daysOfStay) == 0 {
			c.members[place] = c.joined
			c.joined++
		}
		if n := c.members[place]; place%keenOneIn == 0 || c.random.IntN(casualOneIn) == 0 {
			present = append(present, &regular{c.store, n, serverID, noon, rand.New(rand.NewPCG(uint64(n), uint64(day)))})
		}
	}
	if err := c.work(ctx, noon); err != nil {
		return err
	}
	if err := c.administer(ctx, present[0], day); err != nil {
		return err
	}
	board, err := c.store.OpenBoard(ctx, present[0].act(), wordle.English5)
	if err != nil {
		return err
	}
	if err := forEach(ctx, 0, len(present), func(ctx context.Context, i int) error { return present[i].playAlone(ctx, board) }); err != nil {
		return err
	}
	c.random.Shuffle(len(present), func(i, j int) { present[i], present[j] = present[j], present[i] })
	if len(present) < 2 {
		return nil
	}
	return playTogether(ctx, present[:min(len(present), 5)])
}

// administer sets the server up on the first day. Each month adds words and, up to a limit, a deck, and hides a member.
func (c *club) administer(ctx context.Context, admin *regular, day int) error {
	const wordsAMonth, decksKept = 30, 10
	if day%30 != 0 {
		return nil
	}
	month := day / 30
	_, err := c.store.EditLibrary(ctx, admin.act(), func(library *libraries.Library) (err error) {
		for _, word := range language.English().Answers(6)[month*wordsAMonth:][:wordsAMonth] {
			err = cmp.Or(err, library.Words.Add(wordle.Entry{Word: word, Note: state.Note{Meaning: "What the word means, in a sentence of a usual length", Hint: "A few words to help"}}))
		}
		return err
	})
	if err != nil {
		return err
	}
	deck := state.Deck{Name: fmt.Sprint("deck ", month%decksKept)}
	for pair := range 12 {
		deck.Pairs = append(deck.Pairs, state.Pair{fmt.Sprint("word ", pair), fmt.Sprint("meaning ", pair)})
	}
	if err := c.store.SaveDeck(ctx, admin.act(), deck, 0); err != nil {
		return err
	}
	if day == 0 {
		_, err = c.store.SetUp(ctx, admin.act(), setups.Setup{Zone: "Europe/Berlin", Channel: clubChannel, Results: clubChannel, Champion: clubRole})
		return err
	}
	_, err = c.store.Hide(ctx, admin.act(), playerID(c.members[c.random.IntN(len(c.members))]))
	return err
}

// work does what a bot's sweeps and worker would, with a Discord that takes everything.
func (c *club) work(ctx context.Context, now time.Time) error {
	s, config := c.store, bot.DefaultConfig()
	const day = 24 * time.Hour
	return cmp.Or(
		s.Beat(ctx, now), s.Sweep(ctx, now),
		drain(ctx, now, s.DueRecaps, func(server uint64) error {
			_, err := s.ClaimRecap(ctx, server, now)
			return err
		}),
		drain(ctx, now, s.DueReminders, func(player uint64) error {
			_, err := s.ClaimReminder(ctx, player, now)
			return err
		}),
		drain(ctx, now, s.DueCrowns, func(server uint64) error {
			change, err := s.ClaimRoleChange(ctx, server, now)
			if change == nil {
				return err
			}
			return s.FinishRoleChange(ctx, server, *change, false, now)
		}),
		drain(ctx, now, s.DuePosts, func(job state.PostJob) error {
			edit, err := s.ClaimPost(ctx, job, now)
			if edit == nil {
				return err
			}
			edit.Post.Message = 1
			return s.FinishPost(ctx, edit, now)
		}),
		drain(ctx, now, s.DueServerReviews, func(review state.Review) error {
			_, err := s.ReviewServer(ctx, review.Server, false, time.Duration(config.KeepServersDays)*day, now)
			return err
		}),
		drain(ctx, now, s.DuePlayerReviews, func(review state.Review) error {
			deleted, err := s.ReviewPlayer(ctx, review.Player, time.Duration(config.KeepPlayersDays)*day, now)
			if deleted {
				c.deleted.Add(1)
			}
			return err
		}),
		s.Sweep(ctx, now),
	)
}

// drain runs jobs until none is due.
func drain[J any](ctx context.Context, now time.Time, due func(context.Context, time.Time) ([]J, error), run func(J) error) error {
	for {
		jobs, err := due(ctx, now)
		if err != nil || len(jobs) == 0 {
			return err
		}
		if err := forEach(ctx, 0, len(jobs), func(_ context.Context, i int) error { return run(jobs[i]) }); err != nil {
			return err
		}
	}
}
