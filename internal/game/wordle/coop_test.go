package wordle_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/ruletest"
)

var crane = wordle.CoopWish{Answer: "crane"}

// coopAfter returns a channel's fourth word in a row, after ann and bob have guessed in turn.
func coopAfter(words ...string) wordle.Coop {
	coop := ruletest.Must(wordle.Coop{}.BringUp(ruletest.Begun(1, noon), crane, 3))
	for i, word := range words {
		coop = ruletest.Must(coop.Guess([]together.Member{ann, bob}[i%2], word, language.English(), noon))
	}
	return coop
}

func TestCoopPointsGoToWhoeverIsFirst(t *testing.T) {
	for guesses, want := range map[string][]int{
		"moist":             {0},
		"speed":             {1},
		"speed eerie":       {1, 1 + 2},
		"think":             {1 + 2},
		"trace grace":       {4 + 3*2, 0},
		"nacre crane":       {5 + 2, 4*2 + 5},
		"crane":             {5 + 5*2 + 5},
		"canna speed crane": {3 + 2*2, 1, 1 + 3*2 + 5},
	} {
		if got := coopAfter(strings.Fields(guesses)...).RowPoints(); !slices.Equal(got, want) {
			t.Errorf("%s earn %v, want %v", guesses, got, want)
		}
	}
	ruletest.WantOutcome(t, coopAfter("trace", "moist", "speed", "crane").Outcome(), "1. ann 10", "1. bob 10*")
}

func TestACoopGuessIsRefusedByItsCause(t *testing.T) {
	coop, refused := coopAfter("speed"), ruletest.WantRefusal[wordle.Coop]
	refused(t, together.WaitError{Left: time.Second})(coop.Guess(ann, "think", language.English(), second(19)))
	refused(t, together.WaitError{Left: wordle.CoopWait})(coop.Guess(ann, "think", language.English(), second(-2)))
	refused(t, nil)(coop.Guess(ann, "think", language.English(), second(20)))
	refused(t, nil)(coopAfter("speed", "think").Guess(ann, "trace", language.English(), noon))
	refused(t, wordle.Refusal{Cause: wordle.AlreadyTried})(coop.Guess(bob, "speed", language.English(), noon))
	refused(t, wordle.ErrBlocked)(coop.Guess(bob, "bitch", language.English(), noon))
	refused(t, together.ErrOver)(coopAfter("crane").Guess(bob, "speed", language.English(), noon))
	refused(t, together.ErrOver)(coopAfter(misses[:9]...).Guess(cy, "crane", language.English(), noon))
	refused(t, together.ErrExpired)(coop.Guess(bob, "think", language.English(), noon.Add(together.KeptFor)))
}

func TestAChannelsRun(t *testing.T) {
	for want, coop := range map[int][]wordle.Coop{
		4: {coopAfter("crane"), coopAfter(append(misses[:8:8], "crane")...)},
		3: {coopAfter()},
		0: {coopAfter("speed"), coopAfter(misses[:9]...)},
	} {
		for _, coop := range coop {
			if got := coop.Run(); got != want {
				t.Errorf("after %q the run is %d, want %d", coop.Game.Guesses, got, want)
			}
		}
	}
}

func TestBringingUpKeepsALiveWord(t *testing.T) {
	longer := wordle.CoopWish{Answer: "planet", Resize: true}
	for name, c := range map[string]struct {
		coop wordle.Coop
		wish wordle.CoopWish
		at   time.Time
		id   ids.Action
		word string
	}{
		"under way":                {coopAfter("speed"), longer, second(5), 1, "crane"},
		"no guess, another length": {coopAfter(), longer, second(5), 1, "planet"},
		"no guess, no length":      {coopAfter(), wordle.CoopWish{Answer: "planet"}, second(5), 1, "crane"},
		"solved":                   {coopAfter("crane"), longer, second(5), 2, "planet"},
		"lapsed":                   {coopAfter("speed"), longer, noon.Add(together.KeptFor), 2, "planet"},
	} {
		got := ruletest.Must(c.coop.BringUp(ruletest.Begun(2, c.at), c.wish, 0))
		if got.ID != c.id || got.Game.Answer != c.word || got.Drawing != 2 || got.PostedIn(1, 300).Post != 0 || got.PostedIn(2, 300).Post != 300 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	fresh, pressed := ruletest.Begun(2, second(60)), wordle.CoopWish{Answer: "crane", ByButton: true}
	ruletest.WantRefusal[wordle.Coop](t, together.ErrFollowed)(coopAfter().BringUp(fresh, pressed, 0))
}

func TestCoopKeepsItsRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coop, clock := coopAfter(), ruletest.NewClock(0, time.Second, wordle.CoopWait-time.Millisecond, wordle.CoopWait)
		var counted []string
		var last together.Member
		var lastAt time.Time
		t.Repeat(map[string]func(*rapid.T){"guess": func(t *rapid.T) {
			member, word, at := ruletest.AnyMember(t), anyWord(t), clock.AnyPress(t)
			want := len(counted) < 9 && !slices.Contains(counted, "crane") && !slices.Contains(counted, word) &&
				(word == "crane" || slices.Contains(misses, word)) && (member != last || at.Sub(lastAt) >= 20*time.Second)
			guess := func(c wordle.Coop) (wordle.Coop, error) { return c.Guess(member, word, language.English(), at) }
			if ruletest.Move(t, &coop, guess) != want {
				t.Fatalf("after %q, want %q to count: %t", counted, word, want)
			}
			if want {
				counted, last, lastAt = append(counted, word), member, at
			}
			if !slices.Equal(coop.Game.Guesses, counted) || want && coop.Members[coop.Authors[len(counted)-1]] != member {
				t.Fatalf("the board is %+v after %q", coop, counted)
			}
			total := 0
			for _, result := range coop.Outcome().Results {
				total += result.Points
			}
			// Five letters found and placed, and the word.
			if slices.ContainsFunc(coop.RowPoints(), func(p int) bool { return p < 0 }) || total > 20 || coop.Game.Won() != (total == 20) {
				t.Fatalf("%q earn %v", counted, coop.RowPoints())
			}
		}})
	})
}
