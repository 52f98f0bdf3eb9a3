package memory

import (
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
)

const (
	// HoldLasts is how long a member holds the move, after a first card or a match.
	HoldLasts = 10 * time.Second
	// FirstChance is how long only others can turn a card, once a member has lost the move.
	FirstChance = 3 * time.Second
	// MostGuests is how many members can turn cards in one party.
	MostGuests = 100
)

// PartyGame is the kind of a [Party].
const PartyGame together.Kind = "party"

// Party is a memory game that anyone in its channel can press.
type Party struct {
	together.SharedGame
	PartyTable `json:"party"`
}

// PartyTable is a party's own part.
type PartyTable struct {
	// Look's Text is not used, since the game has Needs.
	Look  Look  `json:",inline"`
	Table Table `json:",inline"`
	// Pairs has what each seat has found.
	Pairs []int `json:"pairs,omitempty"`
	// Mover is the seat that turned the latest card. The move is theirs until HoldEnds,
	// unless that card was a miss; HoldEnds is then when the miss turns back.
	Mover    int       `json:"mover,omitzero"`
	HoldEnds time.Time `json:"holdEnds,omitzero"`
}

// NewParty returns one in which no card has been turned.
func NewParty(fresh together.SharedGame, deal Deal) Party {
	return Party{fresh, PartyTable{Look: deal.Look, Table: deal.Table}}
}

// Dealt reports whether there is a party.
func (p Party) Dealt() bool { return len(p.Table.Faces) > 0 }

// Held reports whether Mover holds the move at now.
func (p Party) Held(now time.Time) bool {
	return p.Ended.IsZero() && now.Before(p.HoldEnds) && !p.Table.MissShows(now)
}

// TimedOut reports whether Mover's time has run out by now, with nothing turned since.
func (p Party) TimedOut(now time.Time) bool {
	return p.Ended.IsZero() && !now.Before(p.HoldEnds) && (p.Table.First != None || p.Table.LastMatched())
}

// TableAt returns the table at now. A first card turns back when its hold ends.
func (p Party) TableAt(now time.Time) Table {
	table := p.Table
	if !now.Before(p.HoldEnds) {
		table.First = None
	}
	return table
}

// Changes returns when time alone will next change the board, or zero if it will not.
func (p Party) Changes(now time.Time) time.Time {
	if p.Ended.IsZero() && now.Before(p.HoldEnds) {
		return p.HoldEnds
	}
	return time.Time{}
}

// Flip returns the party after a member presses a card. It can also refuse with a
// [Refusal] or a [together.WaitError].
func (p Party) Flip(member together.Member, card Card, at time.Time, missShows time.Duration) (Party, error) {
	if err := p.Admit(at); err != nil {
		return p, err
	}
	if err := p.mayTurn(member.ID, at); err != nil {
		return p, err
	}
	table, err := p.TableAt(at).Flip(card, at, missShows)
	if err != nil {
		return p, err
	}
	p.Table, p.Mover, p.HoldEnds = table, p.Sit(member), table.Flipped.Add(HoldLasts)
	p.Pairs = append(slices.Clone(p.Pairs), make([]int, len(p.Members)-len(p.Pairs))...)
	switch {
	case table.First != None:
	case table.LastMatched():
		p.Pairs[p.Mover]++
	default:
		p.HoldEnds = table.MissEnds
	}
	if p.Touch(at); table.Cleared() {
		p.Ended = p.Touched
	}
	return p, nil
}

func (p Party) mayTurn(player ids.Player, at time.Time) error {
	seat, left := p.Seat(player), p.HoldEnds.Sub(at)
	switch {
	case at.Before(p.Table.MissEnds):
		return ErrDuringMiss
	case left > 0 && seat != p.Mover:
		return together.WaitError{Holder: &p.Members[p.Mover], Left: min(left, HoldLasts)}
	case left <= 0 && left > -FirstChance && seat == p.Mover:
		return together.WaitError{Left: left + FirstChance}
	case seat < 0 && len(p.Members) >= MostGuests:
		return together.ErrFull
	}
	return nil
}

// Outcome ranks all who have turned a card.
func (p Party) Outcome() together.Outcome {
	results := p.Results()
	for seat, pairs := range p.Pairs {
		results[seat].Points = pairs
	}
	for i, result := range together.Rank(results, together.ByPoints) {
		results[i].Won = result.Rank == 1 && len(results) > 1
	}
	return together.Outcome{Kind: PartyGame, Results: results}
}
