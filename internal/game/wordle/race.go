package wordle

import (
	"cmp"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/language"
)

const (
	fewestRacers = 2
	// MostRacers is how many a lobby holds.
	MostRacers = 25
	// RaceLasts is the time from the start to the deadline.
	RaceLasts = 5 * time.Minute
	// hostAlone is how long after a lobby has opened only its host can start it.
	hostAlone = 2 * time.Minute
)

// RaceGame is the kind of a [Race].
const RaceGame together.Kind = "races"

// Why a move in a race is refused.
const (
	ErrJoined    together.Refusal = "the member has joined already"
	ErrNotHost   together.Refusal = "only the host can start the race so soon"
	ErrAlone     together.Refusal = "a race needs more racers"
	ErrStarted   together.Refusal = "the race has started"
	ErrNotRacing together.Refusal = "the member is not in a race that has started"
)

// Race is one word that its members each guess on a board of their own.
type Race struct {
	together.SharedGame
	RaceBoards `json:"race"`
}

// RaceBoards is a race's own part.
type RaceBoards struct {
	Answer   string        `json:"answer"`
	Language language.Code `json:"in,omitzero"`
	// Progress has one for each seat.
	Progress []Progress `json:"lanes"`
	// Opened is when the lobby was posted. Earlier releases left it out.
	Opened time.Time `json:"opened,omitzero"`
}

// Progress is how far one racer has come.
type Progress struct {
	Guesses Guesses `json:"guesses,omitempty"`
	// Took is the time from the start to the latest guess.
	Took time.Duration `json:"ms,omitzero"`
}

// Dealt reports whether there is a race.
func (r Race) Dealt() bool { return r.Answer != "" }

// NewRace returns a lobby that holds its host.
func NewRace(fresh together.SharedGame, host together.Member, word Game) Race {
	fresh.Sit(host)
	return Race{fresh, RaceBoards{word.Answer, word.Language, []Progress{{}}, fresh.Touched}}
}

// Started reports whether the race has left its lobby.
func (r Race) Started() bool { return !r.Deadline.IsZero() }

func (r Race) start() time.Time { return r.Deadline.Add(-RaceLasts) }

// Host returns whoever has been in the lobby longest.
func (r Race) Host() together.Member { return cmp.Or(r.Members...) }

// Word returns the board that everyone starts with.
func (r Race) Word() Game { return NewGame(r.Answer, r.Language) }

// Game returns the board of a seat.
func (r Race) Game(seat int) Game {
	game := r.Word()
	game.Guesses = r.Progress[seat].Guesses
	return game
}

func (r Race) admitToLobby(at time.Time) error {
	if err := r.Admit(at); err != nil || !r.Started() {
		return err
	}
	return ErrStarted
}

// Join adds a member to the lobby.
func (r Race) Join(member together.Member, at time.Time) (Race, error) {
	switch err := r.admitToLobby(at); {
	case !r.Expired(at) && r.Seat(member.ID) >= 0:
		return r, ErrJoined
	case err != nil:
		return r, err
	case len(r.Members) >= MostRacers:
		return r, together.ErrFull
	}
	r.Sit(member)
	r.Progress = append(slices.Clip(r.Progress), Progress{})
	r.Touch(at)
	return r, nil
}

// AnyoneStarts returns from when a racer need not wait for the host.
func (r Race) AnyoneStarts() time.Time { return cmp.Or(r.Opened, r.Touched).Add(hostAlone) }

// Start sets the clock running.
func (r Race) Start(player ids.Player, at time.Time) (Race, error) {
	switch err := r.admitToLobby(at); {
	case err != nil:
		return r, err
	case player != r.Host().ID && len(r.Members) > 0 && at.Before(r.AnyoneStarts()):
		return r, ErrNotHost
	case len(r.Members) < fewestRacers:
		return r, ErrAlone
	case r.Seat(player) < 0:
		return r, ErrNotRacing
	}
	r.Deadline = at.Add(RaceLasts)
	r.Touch(at)
	return r, nil
}

// Racer returns the seat of a player who has a board, also once the race is over.
func (r Race) Racer(player ids.Player, at time.Time) (int, error) {
	switch seat := r.Seat(player); {
	case r.Expired(at):
		return 0, together.ErrExpired
	case seat < 0 || !r.Started():
		return 0, ErrNotRacing
	default:
		return seat, nil
	}
}

// Guess returns the race after a racer's word, folded in its language. It can also refuse with a [Refusal].
func (r Race) Guess(player ids.Player, word string, in *language.Language, at time.Time) (Race, error) {
	seat, err := r.Racer(player, at)
	if err := cmp.Or(err, r.Admit(at)); err != nil {
		return r, err
	}
	game, err := r.Game(seat).Play(Guess{Word: word, Listed: in.IsGuess(word), In: in})
	if err != nil {
		return r, err
	}
	r.Progress = slices.Clone(r.Progress)
	r.Progress[seat] = Progress{game.Guesses, max(r.Progress[seat].Took, at.Sub(r.start()))}
	if r.Touch(at); r.allFinished() {
		r.Ended = r.Touched
	}
	return r, nil
}

// FinishedWith reports whether that guess has ended a racer's game.
func (r Race) FinishedWith(player ids.Player, word string) bool {
	seat := r.Seat(player)
	return seat >= 0 && r.Game(seat).Over() && r.Game(seat).last() == word
}

// Forget takes out a player who has deleted their data. They leave a lobby, and nobody waits for them to finish.
func (r *Race) Forget(player ids.Player, at time.Time) {
	if seat := r.Seat(player); seat >= 0 && !r.Started() {
		r.Members, r.Progress = slices.Delete(slices.Clone(r.Members), seat, seat+1), r.Progress[1:]
	}
	r.SharedGame.Forget(player, at)
	if r.Started() && !r.Over(at) && r.allFinished() {
		r.Touch(at)
		r.Ended = r.Touched
	}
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
func (r Race) LastUse(player ids.Player, at time.Time) (time.Time, bool) {
	seat, err := r.Racer(player, at)
	if err != nil {
		return time.Time{}, false
	}
	return r.start().Add(r.Progress[seat].Took), true
}

// Past reports whether no guess can be meant for the race from now on.
func (r Race) Past(now time.Time) bool {
	return r.Expired(now) || r.Over(now) && now.Sub(r.Ends()) > lateGuess
}

// Outcome ranks all who have guessed: by fewest guesses and then least time, with those
// who have not found the word last.
func (r Race) Outcome() together.Outcome {
	results := slices.DeleteFunc(r.Results(), func(result together.Result) bool {
		return !r.Game(result.Seat).Started()
	})
	together.Rank(results, func(a, b together.Result) int {
		byScore := cmp.Compare(r.Game(a.Seat).Score(), r.Game(b.Seat).Score())
		if byScore != 0 || !r.Game(a.Seat).Won() {
			return byScore
		}
		return cmp.Compare(r.Progress[a.Seat].Took, r.Progress[b.Seat].Took)
	})
	for i, result := range results {
		if result.Rank == 1 && r.Game(result.Seat).Won() {
			results[i].Won, results[i].Points = true, 1
		}
	}
	return together.Outcome{Kind: RaceGame, Results: results}
}
