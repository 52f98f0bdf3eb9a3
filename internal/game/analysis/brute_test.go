package analysis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/game/wordle"
)

// model tries every everyday word at every turn, by the game's own rules.
type model struct {
	everyday []string
	known    map[string]ending
}

// ending is summed over the possible answers.
type ending struct{ wins, guesses int }

func (e ending) better(than ending) bool {
	return e.wins > than.wins || e.wins == than.wins && e.guesses < than.guesses
}

func byRow(possible []string, guess string) map[string][]string {
	groups := map[string][]string{}
	for _, answer := range possible {
		row := string(wordle.Score(answer, guess))
		groups[row] = append(groups[row], answer)
	}
	return groups
}

func accepts(game wordle.Game, word string) bool {
	_, err := game.Play(wordle.Guess{Word: word, Listed: true})
	return err == nil
}

func (m model) after(game wordle.Game, possible []string, guess string) (sum ending) {
	game.Guesses = append(slices.Clip(game.Guesses), guess)
	for _, group := range byRow(possible, guess) {
		game.Answer = group[0]
		next := m.best(game, group)
		sum = ending{sum.wins + next.wins, sum.guesses + next.guesses}
	}
	return sum
}

func (m model) best(game wordle.Game, possible []string) ending {
	switch {
	case game.Won():
		return ending{1, len(game.Guesses)}
	case game.Over():
		return ending{0, len(possible) * wordle.Lost}
	case len(possible) == 1:
		return ending{1, len(game.Guesses) + 1}
	}
	key := fmt.Sprint(possible, slices.Sorted(slices.Values(game.Guesses)))
	best, found := m.known[key]
	if found {
		return best
	}
	for _, word := range m.everyday {
		if accepts(game, word) {
			if got := m.after(game, possible, word); got.better(best) {
				best = got
			}
		}
	}
	m.known[key] = best
	return best
}

// randomGame has words that differ little, so that repeated letters, ties and
// traps are the usual case. Guesses that tell nothing use up some of its turns.
func randomGame(t *testing.T, seed uint64) (sample, model) {
	random := rand.New(rand.NewPCG(seed, 0))
	length, letters := 4+random.IntN(5), "azebtmrslo"[:4+random.IntN(7)]
	letter := func() byte { return letters[random.IntN(len(letters))] }
	stem := make([]byte, length)
	for i := range stem {
		stem[i] = letter()
	}
	invent := func(count int) (words []string) {
		for range count {
			word := slices.Clone(stem)
			if word[0] = letter(); random.IntN(3) == 0 {
				for range length {
					word[random.IntN(length)] = letter()
				}
			}
			words = append(words, string(word))
		}
		return words
	}
	wasted, count := random.IntN(5), 10
	if wasted >= 3 {
		// With few guesses left, the model can afford several blocks of words.
		count += random.IntN(1 + (wasted-2)*blockSize)
	}
	everyday, rare := slices.Compact(slices.Sorted(slices.Values(invent(count)))), invent(5)
	game := wordle.Game{
		Answer: everyday[random.IntN(len(everyday))], Hard: seed%2 == 0,
	}
	for _, unused := range "qjxv"[:wasted] {
		game.Guesses = append(game.Guesses, strings.Repeat(string(unused), length))
	}
	for playable := slices.Concat(everyday, rare); !game.Over(); {
		if next, err := game.Play(wordle.Guess{Word: playable[random.IntN(len(playable))], Listed: true, Hard: game.Hard}); err == nil {
			game = next
		}
	}
	return sample{game, languageOf(t, strings.Join(everyday, " "), strings.Join(rare, " "), "")}, model{everyday, map[string]ending{}}
}

func TestRandomGamesMatchBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			game, m := randomGame(t, seed)
			for name, allowed := range map[string]effort{"ample": {math.MaxInt, math.MaxInt}, "scant": {int(seed) * 20, int(seed) * 10}} {
				report, err := review(t.Context(), game.Game, game.in, allowed)
				if err != nil {
					t.Fatal(err)
				}
				possible := m.everyday
				for i, turn := range report.Turns {
					before, guess := game, game.Guesses[i]
					before.Guesses = game.Guesses[:i]
					left := byRow(possible, guess)[string(wordle.Score(game.Answer, guess))]
					if turn.Before != len(possible) || turn.After != len(left) || name == "ample" && !turn.Exact {
						t.Errorf("%s steps, guess %d: got %+v, want %d words down to %d", name, i+1, turn, len(possible), len(left))
					}
					if !strings.ContainsAny(guess, "qjxv") {
						if fault := m.fault(before.Game, possible, turn); fault != "" {
							t.Errorf("%s steps, guess %d: %s: %+v", name, i+1, fault, turn)
						}
					}
					possible = left
				}
			}
		})
	}
}

// fault says what is untrue in the review of a turn.
func (m model) fault(before wordle.Game, possible []string, turn Turn) string {
	best, played := m.best(before, possible), m.after(before, possible, turn.Played.Word)
	chance := func(e ending) int { return percent(e.wins, len(possible)) }
	advice, won := turn.Suggested.Word, turn.Played.Word == before.Answer
	switch {
	case min(turn.Skill, turn.Luck) < 0 || max(turn.Skill, turn.Luck) > MaxScore:
		return "a score is out of range"
	case won != (turn.Verdict == Solved) || won && turn.Skill != MaxScore:
		return "a win is misjudged"
	case turn.Verdict.Advises() != (advice != ""):
		return "the verdict and the advice disagree"
	case advice != "" && (!slices.Contains(m.everyday, advice) || !accepts(before, advice)):
		return "the advice is not a legal everyday word"
	case turn.Played.Chance > chance(played) || turn.Suggested.Chance > chance(best):
		return "a chance is overstated"
	case !turn.Exact:
		return ""
	case turn.Played.Chance != chance(played):
		return "the guess's chance is understated"
	case !won && (turn.Skill == MaxScore) == best.better(played):
		return "full skill does not go with best play"
	case advice != "" && (m.after(before, possible, advice) != best || turn.Suggested.Chance != chance(best)):
		return "the advice is not the best"
	}
	return ""
}

func TestLuckAveragesTheMiddleOverAllAnswers(t *testing.T) {
	for seed := range uint64(30) {
		game, m := randomGame(t, seed)
		game.Guesses = game.Guesses[len(game.Guesses)-1:]
		luck := 0
		for _, game.Answer = range m.everyday {
			luck += mustReview(t, game).Turns[0].Luck
		}
		if got := average(luck, len(m.everyday), 0); got != 49 && got != 50 {
			t.Errorf("seed %d: luck averages %d", seed, got)
		}
	}
}
