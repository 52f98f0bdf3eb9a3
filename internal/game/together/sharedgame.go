// Package together holds what the rules of all shared games have in common: members, seats,
// deadlines and results. It knows no Discord, store, clock or global randomness.
package together

import (
	"cmp"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
)

// KeptFor is how long a game is kept after it was last used.
const KeptFor = 24 * time.Hour

// Ref names a game. ID is that of the action which began it. A duel belongs to no channel.
type Ref struct {
	Channel ids.Channel `json:"channel,omitzero"`
	ID      ids.Action  `json:"id"`
}

// Member is someone who has a seat in a game. The zero Member has deleted their data.
type Member struct {
	ID   ids.Player `json:"id,omitzero"`
	Name string     `json:"name,omitzero"`
}

// Needs says how a public board must be drawn, so that all who use it can read it.
type Needs struct {
	Contrast bool `json:"contrast,omitzero"`
	Text     bool `json:"text,omitzero"`
}

// SharedGame is what the games that a channel plays have in common. They name members by seat: their place in Members.
type SharedGame struct {
	Ref
	// Server is zero outside the servers that have the bot.
	Server ids.Server `json:"server,omitzero"`
	// Post is the game's message, if the bot can edit it unasked.
	Post    ids.Message `json:"post,omitzero"`
	Members []Member    `json:"members,omitempty"`
	Needs   Needs       `json:",inline"`
	Touched time.Time   `json:"touched"`
	// Deadline is set if the game ends by itself, and Ended once it takes no more moves.
	Deadline time.Time `json:"deadline,omitzero"`
	Ended    time.Time `json:"ended,omitzero"`
	// Next is the ID of the game that was asked for at the end of this one.
	Next ids.Action `json:"next,omitzero"`
}

// Refusal is the error of a move that changed nothing.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Why a move is refused, beyond the refusals of the word and the cards themselves.
const (
	ErrExpired  Refusal = "the game has expired"
	ErrOver     Refusal = "the game is over"
	ErrFull     Refusal = "the game has as many players as it can"
	ErrFollowed Refusal = "another game has followed this one already"
)

// WaitError refuses a member whose go it is not.
type WaitError struct {
	// Holder is whoever has the move. If it is nil, others are to have the first chance.
	Holder *Member
	// Left is the longest that the wait can still take.
	Left time.Duration
}

func (WaitError) Error() string { return "the member has to wait" }

// Expired reports whether there is no game at now.
func (g SharedGame) Expired(now time.Time) bool { return g.ID == 0 || now.Sub(g.Touched) >= KeptFor }

// Over reports whether the game has ended by now.
func (g SharedGame) Over(now time.Time) bool {
	return !g.Ended.IsZero() || !g.Deadline.IsZero() && !now.Before(g.Deadline)
}

// Live reports whether the game can still be played at now.
func (g SharedGame) Live(now time.Time) bool { return g.Admit(now) == nil }

// Admit returns why the game takes no move at that time, if it takes none.
func (g SharedGame) Admit(at time.Time) error {
	switch {
	case g.Expired(at):
		return ErrExpired
	case g.Over(at):
		return ErrOver
	}
	return nil
}

// Seat returns a player's seat, or -1.
func (g SharedGame) Seat(player ids.Player) int {
	return slices.IndexFunc(g.Members, func(m Member) bool { return m.ID == player && player != 0 })
}

// Sit returns a member's seat, giving them one if need be.
func (g *SharedGame) Sit(member Member) int {
	if seat := g.Seat(member.ID); seat >= 0 {
		return seat
	}
	g.Members = append(slices.Clip(g.Members), member)
	return len(g.Members) - 1
}

// Touch notes a use. Moves may arrive out of order, and the game's own time never goes back.
func (g *SharedGame) Touch(at time.Time) { g.Touched = calendar.Later(g.Touched, at) }

// Shared returns the part of a game that all have.
func (g *SharedGame) Shared() *SharedGame { return g }

// Seats lists who plays.
func (g SharedGame) Seats() (players []ids.Player) {
	for _, member := range g.Members {
		if member.ID != 0 {
			players = append(players, member.ID)
		}
	}
	return players
}

// Ends returns when the game has ended or is set to, or zero if that is open.
func (g SharedGame) Ends() time.Time { return cmp.Or(g.Ended, g.Deadline) }

// Close ends the game if its deadline has passed, so that a move which arrives late is refused too.
func (g *SharedGame) Close(now time.Time) {
	if g.Over(now) {
		g.Ended = g.Ends()
	}
}

// Allow has the board drawn so that someone with those needs can read it too.
func (g *SharedGame) Allow(needs Needs) {
	g.Needs = Needs{g.Needs.Contrast || needs.Contrast, g.Needs.Text || needs.Text}
}

// Follow notes that the game next follows this one, in place of the game after.
func (g SharedGame) Follow(after, next ids.Action, at time.Time) (SharedGame, error) {
	switch {
	case g.Expired(at):
		return g, ErrExpired
	case g.Next != after:
		return g, ErrFollowed
	}
	g.Next = next
	return g, nil
}

// Forget takes a player's name and ID out of the game. Their moves stay, as nobody's.
func (g *SharedGame) Forget(player ids.Player, _ time.Time) {
	if seat := g.Seat(player); seat >= 0 {
		g.Members = slices.Clone(g.Members)
		g.Members[seat] = Member{}
	}
}

// Kind tells the games apart. It is stored.
type Kind string

// Result is how a member did. Results that tie share a Rank.
type Result struct {
	Member
	Seat, Rank int
	// Points is what a leaderboard adds up: co-op points, a race won, or pairs.
	Points int
	// Won is for whoever solved a co-op word, or came first in a race or party.
	Won bool
}

// Outcome has the results of those who took part in a game, best first.
type Outcome struct {
	Kind    Kind
	Results []Result
}

// Ranked reports whether the game counts for leaderboards, which takes more than one player.
// Someone who has deleted their data may be back in another seat.
func (o Outcome) Ranked() bool {
	return len(slices.DeleteFunc(slices.Clone(o.Results), func(r Result) bool { return r.ID == 0 })) > 1
}

// Rank sorts results, and numbers them.
func Rank(results []Result, compare func(a, b Result) int) []Result {
	slices.SortStableFunc(results, compare)
	for i := range results {
		if results[i].Rank = i + 1; i > 0 && compare(results[i-1], results[i]) == 0 {
			results[i].Rank = results[i-1].Rank
		}
	}
	return results
}

// ByPoints puts the most points first.
func ByPoints(a, b Result) int { return cmp.Compare(b.Points, a.Points) }

// Results returns one for each seat, with no points yet.
func (g SharedGame) Results() []Result {
	results := make([]Result, len(g.Members))
	for seat, member := range g.Members {
		results[seat] = Result{Member: member, Seat: seat}
	}
	return results
}
