package guarantees

import (
	"errors"
	"slices"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
	"tilebot/state"
	"tilebot/state/boards"
	"tilebot/state/cards"
)

// In these trials another process has read the game when the action begins, and writes a
// move that excludes it once the action is through. Only WATCH keeps the two apart. The
// games are put straight into the store, so that no repaint of theirs takes the fault.

const rivalsWord = "crane"

// actionOf returns a new action of p's, as the bot would hand it to the store.
func actionOf(p *bottest.Player) state.Action {
	interaction := p.Command("wordle help")
	return state.Action{ID: ids.Parse[ids.Action](interaction.ID), At: timeOf(interaction), Player: ids.Parse[ids.Player](p.User.ID), Server: ids.Parse[ids.Server](p.Channel.GuildID), Name: p.User.Username}
}

// begunBy returns the start of the game that an action begins in a channel.
func begunBy(action state.Action, channel string) together.SharedGame {
	ref := together.Ref{Channel: ids.Parse[ids.Channel](channel), ID: action.ID}
	return together.SharedGame{Ref: ref, Server: action.Server, Touched: action.At}
}

// rivalled returns what a player is told by act, which runs inside the transaction of
// the rival's move. That must call hold each time that it is tried.
func (r *rig) rivalled(act func() outcome, rival func(hold func()) error) func() outcome {
	return func() (told outcome) {
		tries := 0
		err := rival(func() {
			// The first try is on a plain read.
			if tries++; tries == 2 {
				told = act()
			}
		})
		if told == "" || err != nil && !errors.Is(err, together.ErrOver) && !errors.Is(err, together.ErrFull) {
			r.t.Fatalf("the rival's move ended with %v after %d tries", err, tries)
		}
		return told
	}
}

// typed returns a word's submission in the text box that a button opens.
func (r *rig) typed(p *bottest.Player, button, word string) *fake.Interaction {
	box := r.Await(p.Forge(p.Do("wordle help"), button)).Modal
	return p.Submit(box, map[string]string{box.Inputs()[0].CustomID: word})
}

// wantTallies fails the test unless each player has their result in outcome once, and nothing else.
func (r *rig) wantTallies(outcome together.Outcome, players ...*bottest.Player) {
	r.t.Helper()
	for _, p := range players {
		var want together.Result
		played := 0
		for _, result := range outcome.Results {
			if result.ID == ids.Parse[ids.Player](p.User.ID) {
				want, played = result, 1
			}
		}
		record, err := r.live.store.Player(r.t.Context(), ids.Parse[ids.Player](p.User.ID), r.Discord.Now())
		must(r.t, err)
		if got := record.Together.Tallies[outcome.Kind]; got.Played != played || got.Points != want.Points || (got.Won > 0) != want.Won {
			r.t.Fatalf("%s has the tally %+v after %+v", p.User.Username, got, outcome)
		}
	}
}

// lastRow is a newcomer's winning guess in a co-op board's ninth row, which another wants too.
func lastRow(r *rig) trial {
	_, channel := r.newServer()
	early, p, other := r.newPlayer(channel), r.newPlayer(channel), r.newPlayer(channel)
	misses := bottest.Misses(5, 9)
	opening := actionOf(early)
	coop, err := r.live.store.OpenCoop(r.t.Context(), opening, begunBy(opening, channel.ID), wordle.CoopWish{Answer: rivalsWord})
	must(r.t, err)
	guess := func(store *state.Store, by *bottest.Player, word string, hold func()) error {
		action := actionOf(by)
		_, err := boards.Coops.Move(r.t.Context(), store.Games, action, coop.Ref, func(c wordle.Coop) (wordle.Coop, error) {
			hold()
			return c.Guess(action.Member(), word, language.English(), action.At)
		})
		return err
	}
	for row, word := range misses[:8] {
		must(r.t, guess(r.live.store, []*bottest.Player{other, early}[row%2], word, func() {}))
	}
	winning := r.typed(p, control.AskCoopGuess.ID(uint64(coop.ID), uint64(coop.Drawing), 5), rivalsWord)
	return trial{
		act: r.rivalled(
			func() outcome { return told(r.t, r.Reply(winning), "** found **CRANE**") },
			func(hold func()) error { return guess(r.rival, other, misses[8], hold) },
		),
		applied: func() bool {
			coop, err = boards.Coops.Game(r.t.Context(), r.live.store.Games, coop.Ref)
			if must(r.t, err); len(coop.Game.Guesses) != 9 || !slices.Equal(coop.Game.Guesses[:8], misses[:8]) {
				r.t.Fatalf("the board has the rows %v", coop.Game.Guesses)
			}
			return coop.Game.Won()
		},
		followed: func() { r.wantTallies(coop.Outcome(), early, p, other) },
	}
}

// moveRace makes one player's move in a race.
func (r *rig) moveRace(store *state.Store, by *bottest.Player, ref together.Ref, move func(wordle.Race, state.Action) (wordle.Race, error)) error {
	action := actionOf(by)
	_, err := boards.Races.Move(r.t.Context(), store.Games, action, ref, func(race wordle.Race) (wordle.Race, error) { return move(race, action) })
	return err
}

// newLobby returns the race that host opens.
func (r *rig) newLobby(host *bottest.Player) wordle.Race {
	action := actionOf(host)
	race := wordle.NewRace(begunBy(action, host.Channel.ID), action.Member(), wordle.Game{Answer: rivalsWord})
	must(r.t, r.moveRace(r.live.store, host, race.Ref, func(wordle.Race, state.Action) (wordle.Race, error) { return race, nil }))
	return race
}

func joining(race wordle.Race, a state.Action) (wordle.Race, error) {
	return race.Join(a.Member(), a.At)
}

// lastSeat is a Join for a race's 25th seat, which another wants too.
func lastSeat(r *rig) trial {
	_, channel := r.newServer()
	host, p, other := r.newPlayer(channel), r.newPlayer(channel), r.newPlayer(channel)
	// A lobby is on no leaderboard, and there must be one to rebuild.
	host.Do("wordle guess", "word", r.openBoard(host))
	race := r.newLobby(host)
	must(r.t, r.moveRace(r.live.store, host, race.Ref, func(race wordle.Race, a state.Action) (_ wordle.Race, err error) {
		for member := 1; member < 24 && err == nil; member++ {
			race, err = race.Join(together.Member{ID: ids.Player(member), Name: nameOf(member)}, a.At)
		}
		return race, err
	}))
	join := p.Forge(p.Do("wordle help"), control.JoinRace.ID(uint64(race.ID)))
	return trial{
		act: r.rivalled(
			func() outcome { return told(r.t, r.Reply(join), "Racers: 25 of 25") },
			func(hold func()) error {
				return r.moveRace(r.rival, other, race.Ref, func(race wordle.Race, a state.Action) (wordle.Race, error) {
					hold()
					return joining(race, a)
				})
			},
		),
		applied: func() bool {
			race, err := boards.Races.Game(r.t.Context(), r.live.store.Games, race.Ref)
			if must(r.t, err); len(race.Members) != 25 {
				r.t.Fatalf("the race has %d racers", len(race.Members))
			}
			return race.Seat(ids.Parse[ids.Player](p.User.ID)) >= 0
		},
	}
}

// lastGuess wins and ends a race. It is the racer's sixth, and they send a miss too.
func lastGuess(r *rig) trial {
	_, channel := r.newServer()
	host, p := r.newPlayer(channel), r.newPlayer(channel)
	race, misses := r.newLobby(host), bottest.Misses(5, 6)
	guess := func(store *state.Store, by *bottest.Player, words []string, hold func()) error {
		return r.moveRace(store, by, race.Ref, func(race wordle.Race, a state.Action) (_ wordle.Race, err error) {
			hold()
			for i := 0; i < len(words) && err == nil; i++ {
				race, err = race.Guess(a.Player, words[i], language.English(), a.At)
			}
			return race, err
		})
	}
	must(r.t, r.moveRace(r.live.store, p, race.Ref, joining))
	must(r.t, r.moveRace(r.live.store, host, race.Ref, func(race wordle.Race, a state.Action) (wordle.Race, error) { return race.Start(a.Player, a.At) }))
	must(r.t, guess(r.live.store, host, append(misses[:5:5], rivalsWord), func() {}))
	must(r.t, guess(r.live.store, p, misses[:5], func() {}))
	winning := r.typed(p, control.AskRaceGuess.ID(uint64(race.Channel), uint64(race.ID), 5), rivalsWord)
	return trial{
		act: r.rivalled(
			func() outcome { return told(r.t, r.Reply(winning), "You found **CRANE** in 6 guesses") },
			func(hold func()) error { return guess(r.rival, p, misses[5:], hold) },
		),
		applied: func() bool {
			var err error
			race, err = boards.Races.Game(r.t.Context(), r.live.store.Games, race.Ref)
			if must(r.t, err); len(race.Progress[1].Guesses) != 6 || race.Ended.IsZero() {
				r.t.Fatalf("the race is stored as %+v", race)
			}
			return race.Game(1).Won()
		},
		followed: func() { r.wantTallies(race.Outcome(), host, p) },
	}
}

// lastCard ends a party just before its hold runs out, and another takes the last pair just after.
func lastCard(r *rig) trial {
	_, channel := r.newServer()
	p, other := r.newPlayer(channel), r.newPlayer(channel)
	table := memory.Table{Faces: []memory.Face{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5}, First: memory.None}
	party := memory.NewParty(begunBy(actionOf(other), channel.ID), memory.Deal{Table: table})
	flip := func(store *state.Store, action state.Action, from, to memory.Card, hold func()) error {
		_, err := cards.Parties.Move(r.t.Context(), store.Games, action, party.Ref, func(stored memory.Party) (_ memory.Party, err error) {
			if hold(); stored.ID == 0 {
				stored = party
			}
			for card := from; card <= to && err == nil; card++ {
				stored, err = stored.Flip(action.Member(), card, action.At, time.Second)
			}
			return stored, err
		})
		return err
	}
	const last = 11
	must(r.t, flip(r.live.store, actionOf(other), 0, 1, func() {}))
	r.Discord.Advance(partyHold)
	pressLast := p.Forge(p.Do("wordle help"), control.FlipParty.ID(uint64(party.ID), last))
	must(r.t, flip(r.live.store, actionOf(p), 2, last-1, func() {}))
	r.Discord.Advance(partyHold)
	return trial{
		act: r.rivalled(
			func() outcome { return told(r.t, r.Reply(pressLast), "All pairs are found") },
			func(hold func()) error { return flip(r.rival, actionOf(other), last-1, last, hold) },
		),
		applied: func() bool {
			var err error
			party, err = cards.Parties.Game(r.t.Context(), r.live.store.Games, party.Ref)
			if must(r.t, err); !party.Table.Cleared() || party.Table.Moves != 6 || party.Pairs[0]+party.Pairs[1] != 6 {
				r.t.Fatalf("the party is stored as %+v", party)
			}
			return party.Pairs[1] == 5
		},
		followed: func() { r.wantTallies(party.Outcome(), p, other) },
	}
}
