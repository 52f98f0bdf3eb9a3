package commands_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/state"
)

// hostedGames has each way in which ann can begin a shared game.
var hostedGames = map[string]func() *discord.Interaction{
	"parties": func() *discord.Interaction { return rig.Command(rig.Ann, "memory party") },
	"races":   func() *discord.Interaction { return rig.Command(rig.Ann, "wordle race") },
	"duels":   func() *discord.Interaction { return rig.Command(rig.Ann, "memory duel", `opponent="2"`) },
	"co-op boards": func() *discord.Interaction {
		in := rig.Command(rig.Ann, "wordle coop")
		in.ChannelID = in.ID
		return in
	},
}

func TestAPlayerHasFewSharedGamesUnderWay(t *testing.T) {
	for name, begin := range hostedGames {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				invitation := s.Say(rig.Ann, "memory duel", `opponent="2"`)
				for range 24 {
					s.Want(rig.ToAll, begin())
				}
				time.Sleep(time.Hour)
				s.WantText(s.Want(rig.Refusal, begin()).Message, "25 games and invitations")
				s.Want(rig.ToAll, rig.Command(rig.Bob, "memory party"))

				s.Click(rig.Bob, invitation, "Decline")
				last := begin()
				s.Want(rig.ToAll, last)
				s.Want(rig.ToAll, last)
				s.Must(s.Store.Erase(s.T.Context(), actionOf(rig.Ann)))
				s.Want(rig.Refusal, begin())
				time.Sleep(together.KeptFor)
				s.Want(rig.ToAll, begin())
			})
		})
	}
}

func TestGamesBegunAtOnceKeepToTheLimit(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		var burst []*discord.Interaction
		for range 60 {
			burst = append(burst, rig.Command(rig.Ann, "memory party"))
		}
		var begun atomic.Int32
		var all sync.WaitGroup
		for _, in := range burst {
			all.Go(func() {
				if reply, _ := s.Handler.Route(in).Run(t.Context()); !reply.Refused {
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
	for name, round := range map[string]func(*rig.Server) discord.Message{
		"invitations that are declined": func(s *rig.Server) discord.Message {
			return s.Say(rig.Ann, "memory duel", `opponent="2"`)
		},
		"a co-op board that is moved": func(s *rig.Server) discord.Message { return s.Say(rig.Ann, "wordle coop") },
		"challenges that are deleted": func(s *rig.Server) discord.Message {
			s.Must(s.Store.Erase(s.T.Context(), actionOf(rig.Ann)))
			return s.Say(rig.Ann, "wordle challenge", `word="zebra"`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			rig.InServer(t, func(_ *testing.T, s *rig.Server) {
				for range 250 {
					time.Sleep(time.Second)
					begun := round(s)
					s.WantNoText(begun, "which is the most")
					for _, decline := range rig.Controls(begun, control.Decline) {
						s.Do(rig.Press(rig.Bob, decline))
					}
				}
				s.WantText(round(s), "250 games", "in a day")
				time.Sleep(24 * time.Hour)
				s.WantNoText(round(s), "which is the most")
			})
		})
	}
}

func actionOf(user discord.ID) state.Action {
	id := rig.Act(user, discord.ComponentUse).ID
	return state.Action{ID: ids.Action(id), At: id.Time(), Player: ids.Player(user)}
}

func TestWhatWasRefusedCountsTowardsNoLimit(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		for range 250 {
			s.Do(rig.Command(rig.Ann, "wordle challenge", `word="zebra"`))
		}
		for range 25 {
			s.Want(rig.Refusal, rig.Command(rig.Ann, "memory duel", `opponent="1"`))
		}
		s.WantNoText(s.Say(rig.Ann, "memory party"), "You have started")
		time.Sleep(player.ChallengeLasts)
		if reply := s.Do(rig.Command(rig.Ann, "wordle challenge", `word="zebra"`)); reply.Refused {
			s.T.Errorf("expired challenges still count: %s", rig.TextOf(reply.Message))
		}
	})
}

func TestGamesThatArePlayedOnForDaysStillCount(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		var parties []discord.Message
		for range 25 {
			parties = append(parties, s.Say(rig.Ann, "memory party"))
		}
		for range 4 {
			time.Sleep(20 * time.Hour)
			for _, party := range parties {
				s.Do(rig.Flip(rig.Ann, rig.GameOn(party), 0))
			}
		}
		s.WantText(s.Say(rig.Ann, "memory party"), "You have started 25")

		// Someone else's board can still be brought to the bottom.
		s.Say(rig.Bob, "wordle coop")
		s.WantNoText(s.Say(rig.Ann, "wordle coop"), "You have started")
	})
}
