package analysis

import "cmp"

// option is a guess as it looks before any play beyond it is tried.
type option struct {
	word word
	hope outcome
	// clashes counts the pairs of answers that the guess does not tell apart.
	clashes int
}

// compare puts the more promising option first.
func (o option) compare(p option) int {
	if order := o.hope.compare(p.hope); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(o.clashes, p.clashes), cmp.Compare(o.word, p.word))
}

// surveyor measures how guesses split a position. Its buffers serve every call.
type surveyor struct {
	words *lexicon
	legal []word
	// rows has one block of guesses for each possible answer.
	rows [][blockSize]pattern
	// seen counts answers by their row, upwards from floor. Raising the floor
	// resets every count without touching any.
	seen  []int
	floor int
}

// survey appends to options each legal everyday word that can win or tell
// something. That leaves out every word already tried.
func (s *surveyor) survey(options []option, at *position) []option {
	if len(s.rows) < len(at.possible) {
		s.rows = make([][blockSize]pattern, len(at.possible))
	}
	rows, loaded := s.rows[:len(at.possible)], -1
	s.legal = s.words.legal(s.legal[:0], &at.demands)
	for _, guess := range s.legal {
		if n := int(guess) / blockSize; n != loaded {
			for i, answer := range at.possible {
				s.words.rows(answer, n, &rows[i])
			}
			loaded = n
		}
		groups, clashes := tally(s.seen, s.floor, rows, uint(guess))
		possible := s.seen[s.words.win] > s.floor
		s.floor += len(rows)
		if groups > 1 || possible {
			options = append(options, option{guess, hope(at, groups, possible), clashes})
		}
	}
	return options
}

// tally is where a review spends most of its time. Inlined, it runs out of registers.
//
//go:noinline
func tally(seen []int, floor int, rows [][blockSize]pattern, guess uint) (groups, clashes int) {
	for i := range rows {
		count := &seen[rows[i][guess%blockSize]]
		earlier := *count - floor
		// Shifts stand in for branches, which would be mispredicted.
		earlier &^= earlier >> 63
		groups -= (earlier - 1) >> 63
		clashes += earlier
		*count = floor + earlier + 1
	}
	return groups, clashes
}

// groupsOf returns how many different rows guess gets against answers.
func (s *surveyor) groupsOf(answers []word, guess word) (groups int) {
	s.floor++
	for _, answer := range answers {
		if count := &s.seen[s.words.row(answer, guess)]; *count < s.floor {
			*count = s.floor
			groups++
		}
	}
	return groups
}
