package commands_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/view/control"
	"tilebot/state"
)

// hostedGames has each way in which ann can begin a shared game.
var hostedGames = map[string]func() *discord.Interaction{
	"parties": func() *discord.Interaction { return command(ann, "memory party") },
	"races":   func() *discord.Interaction { return command(ann, "wordle race") },
	"duels":   func() *discord.Interaction { return command(ann, "memory duel", `opponent="2"`) },
	"co-op boards": func() *discord.Interaction {
		in := command(ann, "wordle coop")
		in.ChannelID = in.ID
		return in
	},
}

func TestAPlayerHasFewSharedGamesUnderWay(t *testing.T) {
	for name, begin := range hostedGames {
		t.Run(name, func(t *testing.T) {
			inServer(t, func(_ *testing.T, s *server) {
				invitation := s.say(ann, "memory duel", `opponent="2"`)
				for range 24 {
					s.want(toAll, begin())
				}
				time.Sleep(time.Hour)
				s.wantText(s.want(refusal, begin()).Message, "25 games and invitations")
				s.want(toAll, command(bob, "memory party"))

				s.click(bob, invitation, "Decline")
				last := begin()
				s.want(toAll, last)
				s.want(toAll, last)
				s.must(s.store.Erase(s.t.Context(), actionOf(ann)))
				s.want(refusal, begin())
				time.Sleep(together.KeptFor)
				s.want(toAll, begin())
			})
		})
	}
}

func TestGamesBegunAtOnceKeepToTheLimit(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		var burst []*discord.Interaction
		for range 60 {
			burst = append(burst, command(ann, "memory party"))
		}
		var begun atomic.Int32
		var all sync.WaitGroup
		for _, in := range burst {
			all.Go(func() {
				if reply, _ := s.handler.Route(in).Run(t.Context()); !reply.Refused {
					begun.Add(1)
				}
			})
		}
		if all.Wait(); begun.Load() != 25 {
			t.Errorf("%d parties were begun", begun.Load())
		}
	})
}

// Each of these leaves a record behind, though nothing more is under way.
func TestAPlayerBeginsOnlySoManyGamesInADay(t *testing.T) {
	for name, round := range map[string]func(*server) discord.Message{
		"invitations that are declined": func(s *server) discord.Message {
			return s.say(ann, "memory duel", `opponent="2"`)
		},
		"a co-op board that is moved": func(s *server) discord.Message { return s.say(ann, "wordle coop") },
		"challenges that are deleted": func(s *server) discord.Message {
			s.must(s.store.Erase(s.t.Context(), actionOf(ann)))
			return s.say(ann, "wordle challenge", `word="zebra"`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inServer(t, func(_ *testing.T, s *server) {
				for range 250 {
					time.Sleep(time.Second)
					begun := round(s)
					s.wantNoText(begun, "which is the most")
					for _, decline := range controls(begun, control.Decline) {
						s.do(press(bob, decline))
					}
				}
				s.wantText(round(s), "250 games", "in a day")
				time.Sleep(24 * time.Hour)
				s.wantNoText(round(s), "which is the most")
			})
		})
	}
}

func actionOf(user discord.ID) state.Action {
	id := act(user, discord.ComponentUse).ID
	return state.Action{ID: uint64(id), At: id.Time(), Player: uint64(user)}
}

func TestWhatWasRefusedCountsTowardsNoLimit(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		for range 250 {
			s.do(command(ann, "wordle challenge", `word="zebra"`))
		}
		for range 25 {
			s.want(refusal, command(ann, "memory duel", `opponent="1"`))
		}
		s.wantNoText(s.say(ann, "memory party"), "You have started")
		time.Sleep(player.ChallengeLasts)
		if reply := s.do(command(ann, "wordle challenge", `word="zebra"`)); reply.Refused {
			s.t.Errorf("expired challenges still count: %s", textOf(reply.Message))
		}
	})
}

func TestGamesThatArePlayedOnForDaysStillCount(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		var parties []discord.Message
		for range 25 {
			parties = append(parties, s.say(ann, "memory party"))
		}
		for range 4 {
			time.Sleep(20 * time.Hour)
			for _, party := range parties {
				s.do(flip(ann, gameOn(party), 0))
			}
		}
		s.wantText(s.say(ann, "memory party"), "You have started 25")

		// Someone else's board can still be brought to the bottom.
		s.say(bob, "wordle coop")
		s.wantNoText(s.say(ann, "wordle coop"), "You have started")
	})
}
