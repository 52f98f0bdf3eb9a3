package wordle

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/testkit/cyrillic"
)

func pattern(marks []Mark) string {
	var text []byte
	for _, mark := range marks {
		text = append(text, "?-YG"[mark])
	}
	return string(text)
}

func TestScore(t *testing.T) {
	for _, c := range []struct{ answer, guess, want string }{
		{"react", "eeeee", "-G---"},
		{"dabble", "babble", "-GGGGG"},
		{"erase", "speed", "Y-YY-"},
		{"drama", "again", "Y-G--"},
		{"crane", "speed", "--Y--"},
		{"crane", "crane", "GGGGG"},
	} {
		if got := pattern(Score(c.answer, c.guess)); got != c.want {
			t.Errorf("%s against %s is %s, want %s", c.guess, c.answer, got, c.want)
		}
	}
}

func TestEachLetterIsMarkedAsOftenAsBothWordsHaveIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = "abcd"[random.IntN(4)]
		}
		return string(letters)
	}
	for range 5000 {
		length := 4 + random.IntN(5)
		answer, guess := word(length), word(length)
		marks := Score(answer, guess)
		marked, passedOver := map[byte]int{}, map[byte]bool{}
		for i, mark := range marks {
			if (mark == Correct) != (guess[i] == answer[i]) || mark == Elsewhere && passedOver[guess[i]] {
				t.Fatalf("%s against %s is %s", guess, answer, pattern(marks))
			}
			if mark == Absent {
				passedOver[guess[i]] = true
			} else {
				marked[guess[i]]++
			}
		}
		for _, letter := range "abcd" {
			if want := min(strings.Count(answer, string(letter)), strings.Count(guess, string(letter))); marked[byte(letter)] != want {
				t.Fatalf("%s against %s is %s, want %c marked %d times", guess, answer, pattern(marks), letter, want)
			}
		}
	}
}

func played(t *testing.T, answer string, hard bool, guesses ...string) Game {
	t.Helper()
	game := Game{Answer: answer}
	for _, word := range guesses {
		var err error
		if game, err = game.Play(Guess{Word: word, Listed: true, Hard: hard}); err != nil {
			t.Fatalf("%s: %v", word, err)
		}
	}
	return game
}

func TestAKeyIsNeverDowngraded(t *testing.T) {
	keys := played(t, "crane", false, "speed", "trace", "robot").Marks()
	for letter, want := range map[rune]Mark{'e': Correct, 'r': Correct, 'c': Elsewhere, 's': Absent, 'z': Untried} {
		if keys[letter] != want {
			t.Errorf("key %c is %d, want %d", letter, keys[letter], want)
		}
	}
	if mark := played(t, "crane", false, "speed").Marks()['e']; mark != Elsewhere {
		t.Errorf("after SPEED key E is %d", mark)
	}
}

func TestRefusalsCostNothing(t *testing.T) {
	easy, level, crane := played(t, "crane", false, "train"), played(t, "level", true, "lolly"), played(t, "crane", true, "react")
	for name, c := range map[string]struct {
		game  Game
		guess Guess
		want  error
	}{
		"short":                      {easy, Guess{Word: "cran", Listed: true}, Refusal{Cause: WrongLength}},
		"digit":                      {easy, Guess{Word: "cr4ne"}, Refusal{Cause: NotLetters}},
		"five bytes, not letters":    {easy, Guess{Word: "caén"}, Refusal{Cause: NotLetters}},
		"unlisted":                   {easy, Guess{Word: "zzzzz"}, Refusal{Cause: NotListed}},
		"the answer, unlisted":       {easy, Guess{Word: "crane"}, nil},
		"tried":                      {easy, Guess{Word: "train", Listed: true}, Refusal{Cause: AlreadyTried}},
		"won":                        {played(t, "crane", false, "crane"), Guess{Word: "train", Listed: true}, Refusal{Cause: GameOver}},
		"hard turned on too late":    {easy, Guess{Word: "moist", Listed: true, Hard: true}, nil},
		"hard counts copies":         {level, Guess{Word: "lemon", Listed: true}, Refusal{Cause: HardCount, Letter: 'l', Count: 2}},
		"hard has its copies":        {level, Guess{Word: "label", Listed: true}, nil},
		"hard keeps greens":          {level, Guess{Word: "allow", Listed: true}, Refusal{Cause: HardPlace, Letter: 'l', Place: 1}},
		"greys return, yellows stay": {crane, Guess{Word: "reach", Listed: true}, nil},
	} {
		after, err := c.game.Play(c.guess)
		wantRows := len(c.game.Guesses)
		if c.want == nil {
			wantRows++
		}
		if !errors.Is(err, c.want) || len(after.Guesses) != wantRows {
			t.Errorf("%s: %v with %d rows, want %v with %d", name, err, len(after.Guesses), c.want, wantRows)
		}
	}
}

func TestTheLastGuessDecides(t *testing.T) {
	misses := []string{"aaaaa", "bbbbb", "ccccc", "ddddd", "eeeee"}
	if won := played(t, "crane", false, append(misses, "crane")...); !won.Won() || won.Score() != 6 {
		t.Errorf("a win on the last guess scores %d", won.Score())
	}
	if lost := played(t, "crane", false, append(misses, "fffff")...); !lost.Over() || lost.Score() != Lost {
		t.Errorf("six misses score %d", lost.Score())
	}
}

func TestAGameIsPlayedInTheLettersOfItsLanguage(t *testing.T) {
	ru := cyrillic.Language(t)
	game, err := NewGame("кошка", ru.Code()).Play(Guess{Word: "какао", Listed: true, Hard: true, In: ru})
	if want := []Mark{Correct, Elsewhere, Elsewhere, Absent, Elsewhere}; err != nil || !slices.Equal(game.Rows()[0], want) {
		t.Fatalf("got %v, %v", game.Rows(), err)
	}
	if marks := game.Marks(); marks['к'] != Correct || marks['а'] != Elsewhere || marks['ш'] != Untried {
		t.Errorf("the keyboard is %v", marks)
	}
	for word, want := range map[string]Refusal{
		"crane": {Cause: NotLetters}, "кот": {Cause: WrongLength},
		"ложка": {Cause: HardPlace, Letter: 'к', Place: 1}, "корма": {Cause: HardCount, Letter: 'к', Count: 2},
	} {
		if _, err := game.Play(Guess{Word: word, In: ru, Listed: true}); !errors.Is(err, want) {
			t.Errorf("%s: got %#v, want %#v", word, err, want)
		}
	}
	if game, err = game.Play(Guess{Word: "кошка", In: ru}); err != nil || game.Score() != 2 {
		t.Errorf("the answer scores %d: %v", game.Score(), err)
	}
}
