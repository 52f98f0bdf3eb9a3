package guarantees

import (
	"errors"
	"slices"
	"strings"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
	"tilebot/state"
	"tilebot/state/cards"
)

// wantRanking fails the test unless p alone is on a leaderboard, with the figure
// 1, or if on is false, nobody is.
func (r *rig) wantRanking(on bool, p, viewer *bottest.Player, command string, options ...string) {
	r.t.Helper()
	want := ""
	if on {
		want = "1 " + p.User.Username + " 1"
	}
	if got := strings.Join(bottest.Ranking(viewer.Do(command, options...)), ", "); got != want {
		r.t.Fatalf("/%s %v in channel %s is %q, want %q", command, options, viewer.Channel.ID, got, want)
	}
}

// winningGuess is by a player of two servers. Its boards are looked at by someone
// else, since a visit of the player's own might mend them.
func winningGuess(r *rig) trial {
	_, here := r.newServer()
	_, there := r.newServer()
	p, viewer, miss := r.newPlayer(here), r.newPlayer(here), bottest.Misses(5, 1)[0]
	answer := r.openBoard(p.In(there))
	p.Guess(miss)
	return trial{
		act: func() outcome {
			reply := r.Reply(guess(p, answer))
			if bottest.Says(reply, "already") {
				r.t.Fatalf("the guess was taken for a second one:\n%s", reply.Text())
			}
			return told(r.t, reply, "🔥 Streak: **1**")
		},
		applied: func() bool {
			stats := viewer.DoWith("wordle stats", fake.UserArg("player", p.User))
			won := !bottest.Says(stats, "has not finished")
			for _, channel := range []fake.Channel{here, there} {
				r.wantRanking(won, p, viewer.In(channel), "wordle leaderboard")
				r.wantRanking(won, p, viewer.In(channel), "wordle leaderboard", "by", "wins")
			}
			// A player who is unsure guesses again, which must leave one win.
			bottest.WantRows(r.t, p.Guess(answer), miss, answer)
			bottest.Want(r.t, p.Do("wordle stats"), "Played **1**", "Streak **1**")
			return won
		},
	}
}

// finishedDuel is the guest's press on the last card. The duel is put straight
// into the store, so that no repaint of an earlier move takes the fault.
func finishedDuel(r *rig) trial {
	_, channel := r.newServer()
	host, guest := r.newPlayer(channel), r.newPlayer(channel)
	host.Do("memory stats")
	message, now := guest.Do("memory stats"), r.Discord.Now()
	duel := memory.Duel{
		ID: ids.Parse[ids.Action](message.ID), Phase: memory.Playing, Turn: 1, Touched: now,
		Players: [2]memory.Duellist{{ID: ids.Parse[ids.Player](host.User.ID), Name: "host"}, {ID: ids.Parse[ids.Player](guest.User.ID), Name: "guest"}},
		Table:   memory.Table{Faces: []memory.Face{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5}, First: memory.None},
	}
	const last = 11
	var err error
	for card := range memory.Card(last) {
		duel, err = duel.Flip(ids.Parse[ids.Player](guest.User.ID), 1, card, now, time.Second)
		must(r.t, err)
	}
	// Each takes their seat by a move of their own: the host with the invitation, and the guest with the rest.
	ref, invitation := together.Ref{ID: duel.ID}, duel
	invitation.Turn = 0
	for seat, stands := range []memory.Duel{invitation, duel} {
		action := state.Action{At: now, Player: duel.Players[seat].ID}
		_, err = cards.Duels.Move(r.t.Context(), r.live.store.Games, action, ref, func(memory.Duel) (memory.Duel, error) { return stands, nil })
		must(r.t, err)
	}
	pressLast := func() outcome {
		return told(r.t, r.Reply(guest.Forge(message, control.FlipDuel.ID(uint64(duel.ID), 1, last))), "**guest** wins!")
	}
	return trial{act: pressLast, applied: func() bool {
		stored, err := cards.Duels.Game(r.t.Context(), r.live.store.Games, ref)
		must(r.t, err)
		r.wantRanking(stored.Decided(), guest, host, "memory leaderboard", "by", "duels")
		if !stored.Decided() {
			bottest.WantDuels(r.t, host, 0, 0, 0)
			bottest.WantDuels(r.t, guest, 0, 0, 0)
			pressLast()
			r.runChores()
		}
		bottest.WantDuels(r.t, host, 0, 0, 1)
		bottest.WantDuels(r.t, guest, 1, 0, 0)
		return stored.Decided()
	}}
}

// dataDeletion is by a player with a memory game, and a win on two servers' boards.
func dataDeletion(r *rig) trial {
	_, here := r.newServer()
	_, there := r.newServer()
	p, viewer := r.newPlayer(here), r.newPlayer(here)
	p.Do("memory play")
	p.Do("wordle guess", "word", r.openBoard(p.In(there)))
	// Someone stays on another board, so that there is always one to rebuild.
	_, elsewhere := r.newServer()
	other := r.newPlayer(elsewhere)
	other.Do("wordle guess", "word", r.openBoard(other))
	confirmation := p.Click(p.Click(p.Do("wordle settings"), "My data"), "Delete my data")
	named := func() bool {
		return slices.ContainsFunc(slices.Concat(r.live.keys(r.t, "player:"), r.live.keys(r.t, "solo:"), r.live.keys(r.t, "member:")), func(key string) bool {
			return strings.Contains(key, p.User.ID) && strings.Contains(r.live.client.Get(r.t.Context(), key).Val(), p.User.Username)
		})
	}
	return trial{
		act: func() outcome {
			answer := r.Reply(p.PressButton(confirmation, "Delete everything"))
			if bottest.Says(answer, "has been deleted") && !bottest.Says(answer, "in a minute") && named() {
				r.t.Fatal("the player is told that all is gone, and their name is still stored")
			}
			return told(r.t, answer, "Your data has been deleted.")
		},
		applied: func() bool {
			kept := named()
			game, err := r.live.store.Solo(r.t.Context(), ids.Parse[ids.Player](p.User.ID), false)
			must(r.t, err)
			if stats := viewer.DoWith("wordle stats", fake.UserArg("player", p.User)); bottest.Says(stats, "Played **1**") != kept || (game.Deal != 0) != kept {
				r.t.Fatalf("name kept: %v, but the memory game is %+v and the stats say:\n%s", kept, game, stats.Text())
			}
			r.wantRanking(kept, p, viewer, "wordle leaderboard")
			r.wantRanking(kept, p, viewer.In(there), "wordle leaderboard")
			return !kept
		},
	}
}

// dueRecap is the recap of a day with one win. It counts as applied if its claim
// was stored before the store came back. One that is claimed but not posted is
// uncertain: the bot could not learn that the claim was its own.
func dueRecap(r *rig) trial {
	guild, channel := r.newServer()
	admin := r.newPlayer(channel)
	r.Discord.SetMember(guild, admin.User, fake.Member{Grant: fake.ManageGuild})
	admin.Do("wordle guess", "word", r.openBoard(admin))
	bottest.Want(r.t, admin.DoWith("wordle-admin setup", fake.ChannelArg("channel", channel)), "Saved")
	r.awaitBeat()
	// Waiting out the last trial's turn to post takes a call, which would shift the
	// numbers of the rest, so that one might never be broken.
	for _, turn := range r.live.keys(r.t, "turn:") {
		must(r.t, r.live.client.Del(r.Context(), turn).Err())
	}
	recaps := func() []*fake.Message {
		return slices.DeleteFunc(r.Discord.Messages(channel), func(m *fake.Message) bool { return !bottest.Says(m, "· yesterday") })
	}
	var claimed bool
	return trial{
		scheduled: true,
		act: func() outcome {
			const gaveUp = "some recaps have to wait"
			before := strings.Count(r.bot.Output.String(), gaveUp)
			r.skipDay()
			bottest.Eventually(r.t, func() error {
				if len(recaps()) == 0 && strings.Count(r.bot.Output.String(), gaveUp) == before {
					return errors.New("the recap is neither posted nor given up")
				}
				return nil
			})
			switch claimed = r.waiting("recap:") == ""; {
			case len(recaps()) > 0:
				return done
			case claimed:
				return uncertain
			}
			return notDone
		},
		applied: func() bool {
			// A recap that was put off is posted at the next look.
			if !claimed {
				must(r.t, r.Discord.WaitUntil(r.Context(), func() bool { return len(recaps()) > 0 }))
			}
			posted := recaps()
			if len(posted) > 1 {
				r.t.Fatalf("%d recaps were posted", len(posted))
			}
			for _, recap := range posted {
				bottest.Want(r.t, recap, "👑 **1/6** "+admin.User.Username, admin.User.Username+" (1)", "streak: **1 day**")
			}
			admin.Click(admin.Click(admin.Do("wordle-admin setup"), "Recap"), "Turn recap off")
			return claimed
		},
	}
}
