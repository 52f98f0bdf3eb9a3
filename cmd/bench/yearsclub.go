package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"tilebot/bot"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/state"
	"tilebot/state/core"
	"tilebot/state/forgetting"
	"tilebot/state/libraries"
	"tilebot/state/posts"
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
	note := wordle.Note{Meaning: "What the word means, in a sentence of a usual length", Hint: "A few words to help"}
	addWords := func(library *libraries.Library) (_ libraries.Receipt, err error) {
		for _, word := range language.English().Answers(6)[month*wordsAMonth:][:wordsAMonth] {
			err = cmp.Or(err, library.Words.Add(wordle.Entry{Word: word, Note: note}))
		}
		return libraries.Receipt{}, err
	}
	_, _, err := c.store.EditLibrary(ctx, admin.act(), addWords)
	if err != nil {
		return err
	}
	deck := memory.Deck{Name: fmt.Sprint("deck ", month%decksKept)}
	for pair := range 12 {
		deck.Pairs = append(deck.Pairs, memory.Pair{fmt.Sprint("word ", pair), fmt.Sprint("meaning ", pair)})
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
	servers := s.ServerReviews(time.Duration(config.KeepServersDays) * day)
	players := s.PlayerReviews(time.Duration(config.KeepPlayersDays) * day)
	review := players.Settle
	players.Settle = func(ctx context.Context, work *forgetting.Review, outcome core.Outcome) (core.Result, error) {
		// Whoever has not played since their last review is away.
		outcome.Result = core.Gone
		result, err := review(ctx, work, outcome)
		if result == core.Gone {
			c.deleted.Add(1)
		}
		return result, err
	}
	edits := s.Edits()
	edited := edits.Settle
	edits.Settle = func(ctx context.Context, edit *posts.Edit, outcome core.Outcome) (core.Result, error) {
		edit.Message = 1
		return edited(ctx, edit, outcome)
	}
	return cmp.Or(
		s.Beat(ctx, now), s.Settle(ctx, now),
		drain(ctx, s.DB, s.DailyRecaps(), now),
		drain(ctx, s.DB, s.DMs(), now),
		drain(ctx, s.DB, s.RoleChanges(), now),
		drain(ctx, s.DB, edits, now),
		drain(ctx, s.DB, servers, now),
		drain(ctx, s.DB, players, now),
		s.Settle(ctx, now),
	)
}

// drain claims a duty's jobs and settles them as done, until none is due.
func drain[W any](ctx context.Context, db *store.Store, duty core.Duty[W], now time.Time) error {
	for {
		jobs, err := db.Due(ctx, now, duty.Kind)
		if err != nil || len(jobs) == 0 {
			return err
		}
		err = forEach(ctx, 0, len(jobs), func(ctx context.Context, i int) error {
			work, err := duty.Claim(ctx, jobs[i], now)
			if work != nil {
				_, err = duty.Settle(ctx, work, core.Outcome{Result: core.Done, Began: now, Ended: now})
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}
