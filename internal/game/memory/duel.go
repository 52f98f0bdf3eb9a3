package memory

import (
	"errors"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
)

// IdleLimit is how long a duellist may take before the other can claim the win.
const IdleLimit = 5 * time.Minute

// Phase is how far a duel has come.
type Phase string

// The phases of a duel. All but the first two are endings.
const (
	Invited   Phase = "invited"
	Playing   Phase = "playing"
	Declined  Phase = "declined"
	Withdrawn Phase = "withdrawn"
	Finished  Phase = "finished"
	Resigned  Phase = "resigned"
	Claimed   Phase = "claimed"
)

// The seats of a duel.
const (
	Host  = 0
	Guest = 1
)

// Duellist is one side of a duel.
type Duellist struct {
	ID    ids.Player `json:"id"`
	Name  string     `json:"name"`
	Pairs int        `json:"pairs,omitzero"`
}

// Duel is a game of two, who take turns.
type Duel struct {
	ID      ids.Action  `json:"id"`
	Players [2]Duellist `json:"players"`
	Phase   Phase       `json:"phase"`
	// Turn counts from 1, the guest's first, and rises with each miss.
	Turn int `json:"turn,omitzero"`
	// Winner is the ID of who won, and zero otherwise.
	Winner  ids.Player `json:"winner,omitzero"`
	Look    Look       `json:",inline"`
	Table   Table      `json:",inline"`
	Touched time.Time  `json:"touched"`
	// Surplus says that it was decided after as many between its players as count in a day.
	Surplus bool `json:"surplus,omitzero"`
}

// ErrOwnGuest refuses a duel of someone with themselves.
var ErrOwnGuest = errors.New("the host is the guest")

// Invite returns a duel that awaits its guest.
func Invite(id ids.Action, host, guest Duellist, deal Deal, at time.Time) (Duel, error) {
	if host.ID == guest.ID {
		return Duel{}, ErrOwnGuest
	}
	players := [2]Duellist{Host: host, Guest: guest}
	return Duel{ID: id, Players: players, Phase: Invited, Look: deal.Look, Table: deal.Table, Touched: at}, nil
}

// Expired reports whether there is no duel at now.
func (d Duel) Expired(now time.Time) bool { return d.ID == 0 || now.Sub(d.Touched) >= KeptFor }

// Live reports whether the duel awaits its guest, or is being played, at now.
func (d Duel) Live(now time.Time) bool {
	return !d.Expired(now) && (d.Phase == Invited || d.Phase == Playing)
}

// Decided reports whether the duel has a result that counts.
func (d Duel) Decided() bool { return d.Phase == Finished || d.Phase == Resigned || d.Phase == Claimed }

// Dealt reports whether there is a duel.
func (d Duel) Dealt() bool { return d.ID != 0 }

// Seats lists who plays: the host, and the guest once they have accepted.
func (d Duel) Seats() []ids.Player {
	if d.Turn == 0 {
		return []ids.Player{d.Players[Host].ID}
	}
	return []ids.Player{d.Players[Host].ID, d.Players[Guest].ID}
}

// Ends returns when the duel was decided, or zero if it has not been.
func (d Duel) Ends() time.Time {
	if !d.Decided() {
		return time.Time{}
	}
	return d.Touched
}

// Close does nothing, since a duel has no deadline.
func (*Duel) Close(time.Time) {}

// Forget does nothing: a duel goes on for the other player, and its names go with it after a day.
func (*Duel) Forget(ids.Player, time.Time) {}

// Allow has the cards named, if anyone needs that.
func (d *Duel) Allow(needs together.Needs) { d.Look.Text = d.Look.Text || needs.Text }

// Contested reports whether the duel has had real play: a move for each of its pairs,
// which is the fewest in which it can be finished.
func (d Duel) Contested() bool { return d.Table.Moves >= d.Table.Size().Pairs() }

func (d Duel) rivalOf(player ids.Player) ids.Player {
	if d.Players[Host].ID == player {
		return d.Players[Guest].ID
	}
	return d.Players[Host].ID
}

// Mover returns the seat whose turn it is.
func (d Duel) Mover() int { return d.Turn % 2 }

// ClaimableAt returns when the waiting player may claim the win.
func (d Duel) ClaimableAt() time.Time { return d.Touched.Add(IdleLimit) }

// seat returns where player sits, provided that the duel is in the given phase.
func (d Duel) seat(player ids.Player, phase Phase, at time.Time) (int, error) {
	seat := slices.IndexFunc(d.Players[:], func(side Duellist) bool { return side.ID == player })
	switch {
	case d.Expired(at):
		return 0, ErrExpired
	case seat < 0:
		return 0, ErrBystander
	case d.Phase != phase:
		return 0, ErrStale
	}
	return seat, nil
}

// Accept starts the duel. Only the guest can.
func (d Duel) Accept(player ids.Player, at time.Time) (Duel, error) {
	seat, err := d.seat(player, Invited, at)
	if err != nil {
		return d, err
	}
	if seat != Guest {
		return d, ErrNotYourGo
	}
	d.Phase, d.Turn, d.Touched = Playing, 1, at
	return d, nil
}

// Decline calls the duel off before it starts. Either player can.
func (d Duel) Decline(player ids.Player, at time.Time) (Duel, error) {
	seat, err := d.seat(player, Invited, at)
	if err != nil {
		return d, err
	}
	d.Phase, d.Touched = Declined, at
	if seat == Host {
		d.Phase = Withdrawn
	}
	return d, nil
}

// Flip returns the duel after player presses a card drawn in the given turn. A
// match scores and plays again; a miss passes the turn.
func (d Duel) Flip(player ids.Player, turn int, card Card, at time.Time, missShows time.Duration) (Duel, error) {
	seat, err := d.seat(player, Playing, at)
	switch {
	case err != nil:
		return d, err
	case at.Before(d.Table.MissEnds):
		return d, ErrDuringMiss
	case turn != d.Turn:
		return d, ErrStale
	case seat != d.Mover():
		return d, ErrNotYourGo
	}
	table, err := d.Table.Flip(card, at, missShows)
	if err != nil {
		return d, err
	}
	d.Table, d.Touched = table, table.Flipped
	switch {
	case table.First != None:
	case table.LastMatched():
		d.Players[seat].Pairs++
	default:
		d.Turn++
	}
	if table.Cleared() {
		d.Phase = Finished
		for seat, duellist := range d.Players {
			if duellist.Pairs > d.Players[1-seat].Pairs {
				d.Winner = duellist.ID
			}
		}
	}
	return d, nil
}

// Resign gives the duel to the other player.
func (d Duel) Resign(player ids.Player, at time.Time) (Duel, error) {
	seat, err := d.seat(player, Playing, at)
	if err != nil {
		return d, err
	}
	d.Phase, d.Winner, d.Touched = Resigned, d.Players[1-seat].ID, at
	return d, nil
}

// MayClaim reports whether player could claim the win.
func (d Duel) MayClaim(player ids.Player, at time.Time) bool {
	_, err := d.Claim(player, at)
	return err == nil
}

// Claim gives the duel to the waiting player once the other has been idle for
// [IdleLimit].
func (d Duel) Claim(player ids.Player, at time.Time) (Duel, error) {
	seat, err := d.seat(player, Playing, at)
	switch {
	case err != nil:
		return d, err
	case at.Before(d.ClaimableAt()):
		return d, ErrNotIdle
	case seat == d.Mover():
		return d, ErrNotYourGo
	}
	d.Phase, d.Winner, d.Touched = Claimed, player, at
	return d, nil
}
