package rig

import (
	"fmt"
	"strings"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/control"
	"tilebot/state/boards"
	"tilebot/state/cards"
)

// GameOn returns the game that a public board's last button belongs to.
func GameOn(m discord.Message) together.Ref {
	id, _ := FirstArgument(m.Rows[len(m.Rows)-1][0].CustomID)
	return together.Ref{Channel: Channel, ID: ids.Action(id)}
}

// Coop returns a stored co-op game.
func (s *Server) Coop(ref together.Ref) wordle.Coop {
	s.T.Helper()
	coop, err := boards.Coops.Game(s.T.Context(), s.Store.Games, ref)
	s.Must(err)
	return coop
}

// Race returns a stored race.
func (s *Server) Race(ref together.Ref) wordle.Race {
	s.T.Helper()
	race, err := boards.Races.Game(s.T.Context(), s.Store.Games, ref)
	s.Must(err)
	return race
}

// Party returns a stored party.
func (s *Server) Party(ref together.Ref) memory.Party {
	s.T.Helper()
	party, err := cards.Parties.Game(s.T.Context(), s.Store.Games, ref)
	s.Must(err)
	return party
}

// Typed returns a word's submission in the box that a board's Guess button opens.
func (s *Server) Typed(user discord.ID, board discord.Message, word string) *discord.Interaction {
	s.T.Helper()
	return s.Submit(user, s.Want(TextBox, Press(user, s.Labelled(board, "Guess"))).Modal, word)
}

// SolvedCoop has bob miss and solver find the word of a new board, and returns its end.
func (s *Server) SolvedCoop(solver discord.ID) discord.Message {
	s.T.Helper()
	board := s.Say(Ann, "wordle coop")
	s.Want(Redrawn, s.Typed(Bob, board, NeverAnAnswer))
	return s.Want(Redrawn, s.Typed(solver, board, s.Coop(GameOn(board)).Game.Answer)).Message
}

// StartedRace returns the post of a race whose host is the first of racers.
func (s *Server) StartedRace(racers ...discord.ID) discord.Message {
	s.T.Helper()
	lobby := s.Say(racers[0], "wordle race")
	for _, racer := range racers[1:] {
		s.Want(Redrawn, Press(racer, s.Labelled(lobby, "Join")))
	}
	return s.Want(Redrawn, Press(racers[0], s.Labelled(lobby, "Start"))).Message
}

// Run has a racer make guesses on their own board, and returns it.
func (s *Server) Run(racer discord.ID, post discord.Message, words ...string) discord.Message {
	s.T.Helper()
	board := s.Want(ToPlayer, Press(racer, s.Labelled(post, "Play"))).Message
	for _, word := range words {
		board = s.Want(Redrawn, s.Typed(racer, board, word)).Message
	}
	return board
}

// FinishedRace returns the post of a race that winner has won against bob.
func (s *Server) FinishedRace(winner discord.ID) discord.Message {
	s.T.Helper()
	post := s.StartedRace(winner, Bob)
	answer := s.Race(GameOn(post)).Answer
	s.Run(Bob, post, NeverAnAnswer, answer)
	s.Run(winner, post, answer)
	return s.Click(winner, post, "Refresh")
}

// Flip returns a press of a party's card.
func Flip(user discord.ID, party together.Ref, card int) *discord.Interaction {
	return Press(user, control.FlipParty.ID(uint64(party.ID), uint64(card)))
}

// Take has a member of a party find pairs, and returns the last reply.
func (s *Server) Take(user discord.ID, party together.Ref, pairs [][]int) (reply commands.Reply) {
	s.T.Helper()
	for _, pair := range pairs {
		s.Want(Redrawn, Flip(user, party, pair[0]))
		reply = s.Want(Redrawn, Flip(user, party, pair[1]))
	}
	return reply
}

// FinishedParty returns a small party in which bob has found two pairs, and winner the rest.
func (s *Server) FinishedParty(winner discord.ID) discord.Message {
	s.T.Helper()
	party := GameOn(s.Say(Ann, "memory party", `size="small"`))
	pairs := PairsOf(s.Party(party).Table)
	s.Take(Bob, party, pairs[:2])
	time.Sleep(memory.HoldLasts)
	return s.Take(winner, party, pairs[2:]).Message
}

// ClearedDeal returns a player's daily deal, cleared without a miss.
func (s *Server) ClearedDeal(user discord.ID) discord.Message {
	s.T.Helper()
	board := s.Say(user, "memory daily")
	game, err := s.Store.Solo(s.T.Context(), ids.Player(user), true)
	s.Must(err)
	return s.Clear(user, board, game.Table)
}

// SetResults has the admin pick a channel for results, in which the bot has those permissions.
func (s *Server) SetResults(results discord.ID, permissions int64) discord.Message {
	s.T.Helper()
	in := Command(Admin, "wordle-admin setup", fmt.Sprintf(`results="%d"`, results))
	in.Data.Resolved.Channels = map[discord.ID]discord.Channel{results: {BotPermissions: new(fmt.Sprint(permissions))}}
	return s.Do(in).Message
}

// MayPost is the permissions of the invite link.
const MayPost = 19456

// FirstArgument returns that of a custom ID, or zero, and its route.
func FirstArgument(customID string) (uint64, control.Route) {
	route, args := control.Parse(customID)
	return append(args, 0)[0], route
}

// WantOnward fails unless a message leads home, and to the leaderboard of that measure or, if that is empty, to none.
func (s *Server) WantOnward(m discord.Message, by string) {
	s.T.Helper()
	s.Button(m, control.Home)
	got := strings.Join(Controls(m, "/leaderboard"), "")
	if strings.TrimPrefix(got, "/leaderboard|by=") != by {
		s.T.Errorf("the leaderboard is %q, want that of %q", got, by)
	}
}
