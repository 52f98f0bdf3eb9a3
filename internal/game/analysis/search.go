package analysis

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
)

// A search counts its work in steps, not time, so that its result does not depend
// on the machine. A step is the scoring of one guess against one answer in bulk.
const (
	// stepsPerOption is the cost of listing a guess, beside that of scoring it.
	stepsPerOption = 6
	// stepsPerSplit is the cost, for each answer, of trying a guess out.
	stepsPerSplit = 30
)

// fewAnswers is the most answers among which it pays to look first for one that
// tells the others apart.
const fewAnswers = 16

// unbeaten is worse than any real outcome.
var unbeaten = outcome{math.MaxInt, math.MaxInt}

// move is a guess with the outcome of good play after it.
type move struct {
	word word
	outcome
}

// search plays positions out with everyday words. Once ctx has ended, its
// results mean nothing.
type search struct {
	ctx context.Context
	surveyor
	// thorough makes every later guess the best one, not just the most promising.
	thorough bool
	// steps is the work still allowed. Without any, the search finishes with
	// the most promising guess everywhere.
	steps int
	// cutShort says that the steps ran out with a hopeful guess untried.
	cutShort  bool
	known     map[positionKey]outcome
	promising map[positionKey]word
	// options has a buffer for each number of guesses left.
	options map[int][]option
}

type positionKey struct {
	possible string
	left     int
	demands  demands
}

func keyOf(at *position) positionKey {
	possible := make([]byte, 0, 4*fewAnswers)
	for _, answer := range at.possible {
		possible = binary.AppendUvarint(possible, uint64(answer))
	}
	return positionKey{string(possible), at.left, at.demands}
}

func newSearch(ctx context.Context, words *lexicon, thorough bool) *search {
	return &search{
		ctx: ctx, surveyor: surveyor{words: words, seen: make([]int, int(words.win)+1)}, thorough: thorough,
		known: map[positionKey]outcome{}, promising: map[positionKey]word{}, options: map[int][]option{},
	}
}

// optionsAt returns a list that lasts until the next call with as many guesses left.
func (s *search) optionsAt(at *position) []option {
	s.options[at.left] = s.survey(s.options[at.left][:0], at)
	s.steps -= s.words.everyday + len(s.legal)*(len(at.possible)+stepsPerOption)
	return s.options[at.left]
}

// mostPromising plays out the guess with the best hope.
func (s *search) mostPromising(at position) move {
	key := keyOf(&at)
	// Hope is the same for any number of guesses from three up.
	key.left = min(key.left, 3)
	guess, found := s.promising[key]
	if !found {
		guess = slices.MinFunc(s.optionsAt(&at), option.compare).word
		s.promising[key] = guess
	}
	return move{guess, s.try(at, guess, unbeaten)}
}

// best plays out every guess that could be the best, while the steps last. Of
// equals it keeps the more promising.
func (s *search) best(at position) move {
	options := s.optionsAt(&at)
	first := slices.MinFunc(options, option.compare).word
	best := move{first, s.try(at, first, unbeaten)}
	options = slices.DeleteFunc(options, func(o option) bool { return o.word == first || !o.hope.beats(best.outcome) })
	slices.SortFunc(options, option.compare)
	s.steps -= len(options) * stepsPerSplit
	for _, o := range options {
		if !o.hope.beats(best.outcome) || s.ctx.Err() != nil {
			break
		}
		if s.steps <= 0 {
			s.cutShort = true
			break
		}
		if result := s.try(at, o.word, best.outcome); result.beats(best.outcome) {
			best = move{o.word, result}
		}
	}
	return best
}

// try returns the outcome of guess. It stops early, with an outcome that does
// not beat rival, once it knows that the true one does not.
func (s *search) try(at position, guess word, rival outcome) outcome {
	s.steps -= len(at.possible) * stepsPerSplit
	groups := s.words.split(at.possible, guess)
	result := hope(&at, len(groups), slices.Contains(at.possible, guess))
	for _, group := range groups {
		if !result.beats(rival) {
			break
		}
		// Nothing stands between one or two answers and their ideal.
		if len(group) > 2 {
			result = result.plus(s.playOut(s.words.after(at, guess, group)).minus(ideal(len(group), 1, at.left-1)))
		}
	}
	return result
}

// playOut returns the outcome of good play from a position.
func (s *search) playOut(at position) outcome {
	if at.left <= 1 || s.ctx.Err() != nil {
		return ideal(len(at.possible), 1, at.left)
	}
	key := keyOf(&at)
	result, found := s.known[key]
	if found {
		return result
	}
	if result, found = s.obvious(&at); found {
		return result
	}
	if s.thorough {
		result = s.best(at).outcome
	} else {
		result = s.mostPromising(at).outcome
	}
	s.known[key] = result
	return result
}

// obvious settles a position in which a possible answer tells all the others
// apart. With a guess to spare it may leave one pair, which costs the same as
// the best that any other word can do.
func (s *search) obvious(at *position) (outcome, bool) {
	answers := len(at.possible)
	if answers > fewAnswers {
		return outcome{}, false
	}
	most := 0
	for _, guess := range at.possible {
		s.steps -= answers * stepsPerOption
		if most = max(most, s.groupsOf(at.possible, guess)); most == answers {
			break
		}
	}
	return hope(at, most, true), most == answers || most == answers-1 && at.left > 2
}
