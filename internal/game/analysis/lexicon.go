package analysis

import (
	"math/bits"
	"slices"

	"tilebot/internal/language"
)

// pattern is the colours of a row as a number in base 3, first letter lowest:
// 0 is absent, 1 elsewhere and 2 correct.
type pattern uint16

// places has a bit for each position that a letter has in a word.
type places uint8

func (p places) count() uint8 { return uint8(bits.OnesCount8(uint8(p))) }

// spelling gives the places of each letter of the alphabet.
type spelling [language.MaxLetters]places

func spell(word string, alphabet []rune) (s spelling) {
	place := places(1)
	for _, letter := range word {
		s[slices.Index(alphabet, letter)] |= place
		place <<= 1
	}
	return s
}

// scoreLetter returns what one letter adds to a row, given its places in the
// answer and in the guess. Letters do not affect each other's colours, so a row
// is the sum of what each adds.
func scoreLetter(actual, guessed places) pattern {
	spare := (actual &^ guessed).count()
	var row pattern
	for digit := pattern(1); guessed != 0; digit *= 3 {
		switch {
		case guessed&actual&1 != 0:
			row += 2 * digit
		case guessed&1 != 0 && spare > 0:
			row += digit
			spare--
		}
		guessed >>= 1
		actual >>= 1
	}
	return row
}

// winning returns the all-correct row, which is the highest of its length.
func winning(length int) pattern {
	everywhere := places(1<<length - 1)
	return scoreLetter(everywhere, everywhere)
}

const (
	// lanes is how many patterns fit in a uint64. No pattern reaches 1<<16, so
	// a sum never carries from one lane into the next.
	lanes    = 4
	laneBits = 16
	// blockSize is how many guesses are scored at a time.
	blockSize = 32
)

// word is an index into a lexicon.
type word int32

// block packs one pattern for each of blockSize guesses.
type block [blockSize / lanes]uint64

// column holds what one letter, in certain places of the answer, adds to the
// row of every guess.
type column []block

// lexicon is the words of one review, and the row that each gets against each
// answer. Answers put their letters in few different sets of places, so they
// share columns, which take far less memory than a table of all pairs.
type lexicon struct {
	// texts starts with the everyday words, which are the answers. Any other
	// words that the player guessed come after them.
	texts     []string
	everyday  int
	spellings []spelling
	// columns has for each answer the columns whose sum is its rows.
	columns [][language.MaxLength]column
	win     pattern
}

func newLexicon(letters []rune, everyday, guessed []string) *lexicon {
	l := &lexicon{texts: slices.Clip(everyday), everyday: len(everyday), win: winning(language.Length(everyday[0]))}
	for _, text := range guessed {
		if !slices.Contains(l.texts, text) {
			l.texts = append(l.texts, text)
		}
	}
	l.spellings = make([]spelling, len(l.texts))
	for i, text := range l.texts {
		l.spellings[i] = spell(text, letters)
	}

	var built [language.MaxLetters][1 << language.MaxLength]column
	blank := l.column(0, 0)
	l.columns = make([][language.MaxLength]column, l.everyday)
	for answer := range l.columns {
		used := l.columns[answer][:0]
		for letter, actual := range l.spellings[answer] {
			if actual == 0 {
				continue
			}
			if built[letter][actual] == nil {
				built[letter][actual] = l.column(letter, actual)
			}
			used = append(used, built[letter][actual])
		}
		for len(used) < cap(used) {
			used = append(used, blank)
		}
	}
	return l
}

func (l *lexicon) column(letter int, actual places) column {
	col := make(column, (len(l.texts)+blockSize-1)/blockSize)
	for i := range l.spellings {
		if guessed := l.spellings[i][letter]; guessed != 0 {
			col[i/blockSize][i%blockSize/lanes] |= uint64(scoreLetter(actual, guessed)) << (i % lanes * laneBits)
		}
	}
	return col
}

func (l *lexicon) find(text string) word { return word(slices.Index(l.texts, text)) }

func (l *lexicon) answers() []word {
	all := make([]word, l.everyday)
	for i := range all {
		all[i] = word(i)
	}
	return all
}

func (l *lexicon) row(answer, guess word) pattern {
	var sum uint64
	at := uint(guess)
	for _, col := range &l.columns[answer] {
		sum += col[at/blockSize][at%blockSize/lanes]
	}
	return pattern(sum >> (at % lanes * laneBits))
}

// rows writes out the rows that the guesses of block n get against answer.
func (l *lexicon) rows(answer word, n int, out *[blockSize]pattern) {
	cols := &l.columns[answer]
	a, b, c, d := &cols[0][n], &cols[1][n], &cols[2][n], &cols[3][n]
	e, f, g, h := &cols[4][n], &cols[5][n], &cols[6][n], &cols[7][n]
	for i := range len(block{}) {
		sum := a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i]
		out[i*lanes] = pattern(sum)
		out[i*lanes+1] = pattern(sum >> laneBits)
		out[i*lanes+2] = pattern(sum >> (2 * laneBits))
		out[i*lanes+3] = pattern(sum >> (3 * laneBits))
	}
}

// split groups answers by the row that guess gets. Each group is in ascending order.
func (l *lexicon) split(answers []word, guess word) [][]word {
	const wordBits = 32
	keys := make([]uint64, len(answers))
	for i, answer := range answers {
		keys[i] = uint64(l.row(answer, guess))<<wordBits | uint64(answer)
	}
	slices.Sort(keys)
	sorted := make([]word, len(keys))
	groups := make([][]word, 0, min(len(keys), int(l.win)+1))
	start := 0
	for i, key := range keys {
		sorted[i] = word(key)
		if i+1 == len(keys) || keys[i+1]>>wordBits != key>>wordBits {
			groups, start = append(groups, sorted[start:i+1]), i+1
		}
	}
	return groups
}
