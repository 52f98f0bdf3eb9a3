package guarantees

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/anishathalye/porcupine"
)

// These models are what a co-op board, a race and a party would answer if their members'
// moves came one at a time. Like the others, they use none of the rules' code.

type verb string

const (
	toGuess verb = "guess"
	toJoin  verb = "join"
	toStart verb = "start"
	toFlip  verb = "flip"
	toLook  verb = "look"
)

// move is what a member did. Member 0 has opened the game.
type move struct {
	member int
	verb   verb
	word   string
	card   int
	at     time.Time
}

// heard is the answer to a move.
type heard struct {
	// verdict is empty if no answer came that tells what the move did.
	verdict string
	// board sums up the board, if the answer has one.
	board string
	// turned has the cards that a party's line about the last move names.
	turned string
}

// tooLateToSee is turned on a board that was drawn after its hold had run out.
const tooLateToSee = "?"

// crowdModelOf is [modelOf] for a game that can tell what each answer should be.
func crowdModelOf[State comparable](first State, play func(State, move) (State, heard)) porcupine.Model {
	return modelOf(first, func(state State, in move, out heard) (bool, State) {
		next, want := play(state, in)
		if out.turned == tooLateToSee {
			want.turned = tooLateToSee
		}
		// Whoever has been told to wait is later only acknowledged, as in a miss.
		silent := out.verdict == "during a miss" && (want.verdict == "held" || want.verdict == "others first")
		return out.verdict == "" || out == want || silent, next
	})
}

func nameOf(member int) string { return fmt.Sprint("m", member) }

// figure is a member's entry in the summary of a board.
func figure(member, number int) string { return fmt.Sprintf("%s:%d ", nameOf(member), number) }

// coopBoard is the model of a co-op game whose guesses all miss.
type coopBoard struct {
	// rows has "word name " for each guess.
	rows       string
	used, last int
	waitEnds   int64
}

func (b coopBoard) play(in move) (coopBoard, heard) {
	const rows, wait = 9, 20 * time.Second
	switch {
	case in.verb == toLook, b.used == rows && strings.HasSuffix(b.rows, in.word+" "+nameOf(in.member)+" "):
	case b.used == rows:
		return b, heard{verdict: "over"}
	case slices.Contains(strings.Fields(b.rows), in.word):
		return b, heard{verdict: "tried"}
	case in.member == b.last && in.at.UnixMilli() < b.waitEnds:
		return b, heard{verdict: "wait"}
	default:
		b = coopBoard{b.rows + in.word + " " + nameOf(in.member) + " ", b.used + 1, in.member, in.at.Add(wait).UnixMilli()}
	}
	if b.used == rows {
		return b, heard{verdict: "ended", board: b.rows}
	}
	return b, heard{verdict: "playing", board: b.rows}
}

const mostEntrants = 30

// track is the model of a race, before its deadline, whose guesses all miss.
type track struct {
	seated           [mostEntrants]bool
	lanes            [mostEntrants]sheet
	racers, finished int
	started          bool
}

func newTrack() track { return track{seated: [mostEntrants]bool{0: true}, racers: 1} }

func (t track) play(in move) (track, heard) {
	const fewest, most = 2, 25
	switch {
	case in.verb == toGuess:
		var out scored
		if lane := t.lanes[in.member]; lane.over && strings.HasSuffix(lane.rows, in.word+" ") {
			// A last guess that is sent twice is answered as it was the first time.
			return t, heard{verdict: "lost", board: lane.rows}
		}
		if t.lanes[in.member], out = t.lanes[in.member].play(in.word); out.verdict == "lost" {
			t.finished++
		}
		return t, heard{verdict: out.verdict, board: out.rows}
	case in.verb == toStart && t.racers < fewest:
		return t, heard{verdict: "alone"}
	case in.verb == toStart:
		t.started = true
	case in.verb == toLook:
	case t.seated[in.member]:
		return t, heard{verdict: "joined"}
	case t.finished == t.racers:
	case t.started:
		return t, heard{verdict: "too late"}
	case t.racers == most:
		return t, heard{verdict: "full"}
	default:
		t.seated[in.member] = true
		t.racers++
	}
	return t, t.post()
}

func (t track) post() heard {
	post := heard{verdict: "lobby"}
	if t.finished == t.racers {
		post.verdict = "ended"
	} else if t.started {
		post.verdict = "running"
	}
	for member, seated := range t.seated {
		if seated {
			post.board += figure(member, t.lanes[member].used)
		}
	}
	return post
}

const (
	partyGuests = 3
	partyHold   = 10 * time.Second
)

// partyTable is the model of a party whose faces are known.
type partyTable struct {
	table
	pairs    [partyGuests]int
	mover    int
	holdEnds int64
}

func (p partyTable) play(in move) (partyTable, heard) {
	const firstChance = 3 * time.Second
	at := in.at.UnixMilli()
	held := at < p.holdEnds
	switch {
	case in.verb == toLook, p.cleared():
	case at < p.missEnds:
		return p, heard{verdict: "during a miss"}
	case held && in.member != p.mover:
		return p, heard{verdict: "held", board: nameOf(p.mover)}
	case !held && in.member == p.mover && at < p.holdEnds+firstChance.Milliseconds():
		return p, heard{verdict: "others first"}
	case p.matched[in.card], held && p.up == 1 && p.latest[0] == in.card:
	default:
		if !held {
			p.up = 0
		}
		p.turn(pressed{at: in.at, card: in.card}, p.faces[in.card])
		p.mover, p.holdEnds = in.member, p.newest+partyHold.Milliseconds()
		if p.matched[in.card] {
			p.pairs[in.member]++
		} else if p.up == 2 {
			p.holdEnds = p.missEnds
		}
	}
	if p.cleared() {
		return p, heard{verdict: "ended", board: fmt.Sprint(p.matched, p.pairs)}
	}
	return p, heard{verdict: "playing", board: fmt.Sprint(p.matched, p.pairs), turned: fmt.Sprint(p.latest[:p.up])}
}
