package together

import (
	"cmp"
	"slices"
	"time"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

const (
	// FewestRacers is how many it takes to start.
	FewestRacers = 2
	// MostRacers is how many a lobby holds.
	MostRacers = 25
	// RaceLasts is the time from the start to the deadline.
	RaceLasts = 5 * time.Minute
)

// Race is one word that its members each guess on a board of their own.
type Race struct {
	Gathering
	Answer   string
	Language language.Code
	// Lanes has one for each seat.
	Lanes []Lane
}

// Lane is how far one racer has come.
type Lane struct {
	Guesses []string
	// Took is the time from the start to the latest guess.
	Took time.Duration
}

// NewRace returns a lobby that holds its host.
func NewRace(fresh Gathering, host Member, word wordle.Game) Race {
	fresh.sit(host)
	return Race{fresh, word.Answer, word.Language, []Lane{{}}}
}

// Started reports whether the race has left its lobby.
func (r Race) Started() bool { return !r.Deadline.IsZero() }

func (r Race) start() time.Time { return r.Deadline.Add(-RaceLasts) }

// Host returns whoever has been in the lobby longest.
func (r Race) Host() Member {
	return cmp.Or(r.Members...)
}

// Word returns the board that everyone starts with.
func (r Race) Word() wordle.Game { return wordle.NewGame(r.Answer, r.Language) }

// Game returns the board of a seat.
func (r Race) Game(seat int) wordle.Game {
	game := r.Word()
	game.Guesses = r.Lanes[seat].Guesses
	return game
}

func (r Race) admitToLobby(at time.Time) error {
	if err := r.admit(at); err != nil || !r.Started() {
		return err
	}
	return ErrStarted
}

// Join adds a member to the lobby.
func (r Race) Join(member Member, at time.Time) (Race, error) {
	switch err := r.admitToLobby(at); {
	case !r.Expired(at) && r.Seat(member.ID) >= 0:
		return r, ErrJoined
	case err != nil:
		return r, err
	case len(r.Members) >= MostRacers:
		return r, ErrFull
	}
	r.sit(member)
	r.Lanes = append(slices.Clip(r.Lanes), Lane{})
	r.touch(at)
	return r, nil
}

// Start sets the clock running. Only the host can.
func (r Race) Start(player uint64, at time.Time) (Race, error) {
	switch err := r.admitToLobby(at); {
	case err != nil:
		return r, err
	case player != r.Host().ID && len(r.Members) > 0:
		return r, ErrNotHost
	case len(r.Members) < FewestRacers:
		return r, ErrAlone
	}
	r.Deadline = at.Add(RaceLasts)
	r.touch(at)
	return r, nil
}

// Racer returns the seat of a player who has a board, also once the race is over.
func (r Race) Racer(player uint64, at time.Time) (int, error) {
	switch seat := r.Seat(player); {
	case r.Expired(at):
		return 0, ErrExpired
	case seat < 0 || !r.Started():
		return 0, ErrNotRacing
	default:
		return seat, nil
	}
}

// Guess returns the race after a racer's word, folded in its language. It can also refuse with a [wordle.Refusal].
func (r Race) Guess(player uint64, word string, in *language.Language, at time.Time) (Race, error) {
	seat, err := r.Racer(player, at)
	if err := cmp.Or(err, r.admit(at)); err != nil {
		return r, err
	}
	game := r.Game(seat)
	if game, err = game.Play(wordle.Guess{Word: word, Listed: in.IsGuess(word), In: in}); err != nil {
		return r, err
	}
	r.Lanes = slices.Clone(r.Lanes)
	r.Lanes[seat] = Lane{game.Guesses, max(r.Lanes[seat].Took, at.Sub(r.start()))}
	if r.touch(at); r.allFinished() {
		r.Ended = r.Touched
	}
	return r, nil
}

// FinishedWith reports whether that guess has ended a racer's game.
func (r Race) FinishedWith(player uint64, word string) bool {
	seat := r.Seat(player)
	return seat >= 0 && r.Game(seat).Over() && r.Lanes[seat].Guesses[len(r.Lanes[seat].Guesses)-1] == word
}

// Without returns the race once a player has deleted their data. They leave a lobby, and
// nobody waits for them to finish.
func (r Race) Without(player uint64, at time.Time) Race {
	if seat := r.Seat(player); seat >= 0 && !r.Started() {
		r.Members, r.Lanes = slices.Delete(slices.Clone(r.Members), seat, seat+1), r.Lanes[1:]
	}
	if r.Gathering = r.Forget(player); r.Started() && !r.Over(at) && r.allFinished() {
		r.touch(at)
		r.Ended = r.Touched
	}
	return r
}

func (r Race) allFinished() bool {
	for seat, member := range r.Members {
		if member.ID != 0 && !r.Game(seat).Over() {
			return false
		}
	}
	return true
}

// lateGuess is how long after a race's end a racer may still be typing.
const lateGuess = time.Minute

// LastUse returns when a player last used the race, and whether they are a racer in it since its start.
func (r Race) LastUse(player uint64, at time.Time) (time.Time, bool) {
	seat, err := r.Racer(player, at)
	if err != nil {
		return time.Time{}, false
	}
	return r.start().Add(r.Lanes[seat].Took), true
}

// Past reports whether no guess can be meant for the race from now on.
func (r Race) Past(now time.Time) bool {
	return r.Expired(now) || r.Over(now) && now.Sub(r.Close(now).Ended) > lateGuess
}

// Outcome ranks all who have guessed: by fewest guesses and then least time, with those
// who have not found the word last.
func (r Race) Outcome() Outcome {
	results := slices.DeleteFunc(r.results(), func(result Result) bool { return !r.Game(result.Seat).Started() })
	ranked(results, func(a, b Result) int {
		if byScore := cmp.Compare(r.Game(a.Seat).Score(), r.Game(b.Seat).Score()); byScore != 0 || !r.Game(a.Seat).Won() {
			return byScore
		}
		return cmp.Compare(r.Lanes[a.Seat].Took, r.Lanes[b.Seat].Took)
	})
	for i, result := range results {
		if result.Rank == 1 && r.Game(result.Seat).Won() {
			results[i].Won, results[i].Points = true, 1
		}
	}
	return Outcome{RaceGame, results}
}
