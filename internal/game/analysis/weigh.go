package analysis

// effort is the steps that one turn may take to be exact and, failing that, to
// make an estimate.
type effort struct{ exact, estimate int }

var usualEffort = effort{exact: 8_000_000, estimate: 4_000_000}

const (
	// mostForExact is the most answers for which an exact search is worth starting.
	mostForExact = 60
	// mostToCompare is the most answers for which there is time to play out a second word.
	mostToCompare = 800
)

// weighing sets a guess between the best that could be done and the worst.
type weighing struct {
	played, best move
	// wasted is the outcome of throwing the guess away and then playing well.
	wasted outcome
	exact  bool
}

// weigh tries every legal everyday word and every way to go on, if it can. If
// not, it plays out the most promising words against every possible answer,
// always going on with the word that makes most groups.
func weigh(thorough, quick *search, at position, guess word, allowed effort) weighing {
	if len(at.possible) <= mostForExact {
		if w := thorough.weigh(at, guess, allowed.exact); w.exact {
			return w
		}
		// Some of these are not the best, as the steps ran out.
		clear(thorough.known)
	}
	return quick.weigh(at, guess, allowed.estimate)
}

func (s *search) weigh(at position, guess word, steps int) weighing {
	s.steps, s.cutShort = steps, false
	var w weighing
	switch {
	case at.left == 1:
		w.best = move{at.possible[0], hope(&at, 1, true)}
	case at.left == 2:
		// What a guess can hope for is then just what it gets.
		w.best = s.mostPromising(at)
	case len(at.possible) > mostToCompare:
		w.best, s.cutShort = s.mostPromising(at), true
	default:
		w.best = s.best(at)
	}
	w.played = move{guess, s.try(at, guess, unbeaten)}
	later := at
	later.left--
	w.wasted = outcome{guesses: len(at.possible)}.plus(s.playOut(later))
	// Even a quick search plays the last two guesses perfectly.
	w.exact = !s.cutShort && (s.thorough || at.left <= 3)
	return w
}
