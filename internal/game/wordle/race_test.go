package wordle_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/ruletest"
)

func lobby(guests ...together.Member) wordle.Race {
	race := wordle.NewRace(ruletest.Begun(1, noon), ann, wordle.Game{Answer: "crane"})
	for _, guest := range guests {
		race = ruletest.Must(race.Join(guest, noon))
	}
	return race
}

func started(guests ...together.Member) wordle.Race {
	return ruletest.Must(lobby(guests...).Start(ann.ID, noon))
}

// run has a racer make all their guesses in that second of the race.
func run(race wordle.Race, racer together.Member, at int, words ...string) wordle.Race {
	for _, word := range words {
		race = ruletest.Must(race.Guess(racer.ID, word, language.English(), second(at)))
	}
	return race
}

// without returns the race once a member has deleted their data.
func without(race wordle.Race, member together.Member, at time.Time) wordle.Race {
	race.Forget(member.ID, at)
	return race
}

func TestARaceRefusesByCause(t *testing.T) {
	full := lobby()
	for id := range ids.Player(24) {
		full = ruletest.Must(full.Join(together.Member{ID: 10 + id}, noon))
	}
	refused := ruletest.WantRefusal[wordle.Race]
	refused(t, together.ErrFull)(full.Join(bob, noon))
	refused(t, wordle.ErrJoined)(full.Join(ann, noon))
	refused(t, together.ErrExpired)(lobby().Join(ann, noon.Add(together.KeptFor)))
	refused(t, wordle.ErrStarted)(started(bob).Join(cy, noon))
	refused(t, wordle.ErrAlone)(lobby().Start(ann.ID, noon))
	refused(t, wordle.ErrNotHost)(lobby(bob).Start(bob.ID, noon))
	refused(t, wordle.ErrStarted)(started(bob).Start(ann.ID, second(1)))
	refused(t, wordle.ErrNotRacing)(lobby(bob).Guess(bob.ID, "speed", language.English(), noon))
	refused(t, wordle.ErrNotRacing)(started(bob).Guess(cy.ID, "speed", language.English(), noon))
	refused(t, nil)(started(bob).Guess(bob.ID, "speed", language.English(), second(299)))
	refused(t, together.ErrOver)(started(bob).Guess(bob.ID, "speed", language.English(), second(300)))

	closed := started(bob)
	closed.Close(second(300))
	refused(t, together.ErrOver)(closed.Guess(bob.ID, "crane", language.English(), second(299)))
}

func TestFewestGuessesWinAndThenLeastTime(t *testing.T) {
	race := started(bob, cy)
	ruletest.WantOutcome(t, run(run(race, ann, 10, "speed", "crane"), bob, 200, "crane").Outcome(), "1. bob 1*", "2. ann 0")
	ruletest.WantOutcome(t, run(run(run(race, ann, 11, "crane"), bob, 10, "crane"), cy, 1, "speed").Outcome(), "1. bob 1*", "2. ann 0", "3. cy 0")
	ruletest.WantOutcome(t, run(run(race, ann, 10, "crane"), bob, 10, "crane").Outcome(), "1. ann 1*", "1. bob 1*")
	ruletest.WantOutcome(t, run(run(race, ann, 10, misses[:6]...), bob, 5, "speed").Outcome(), "1. ann 0", "1. bob 0")
	if run(race, ann, 10, "crane").Outcome().Ranked() {
		t.Error("a race in which only one has guessed counts for leaderboards")
	}
}

func TestARaceGoesOnWithoutThoseWhoDeleteTheirData(t *testing.T) {
	ruletest.WantRefusal[wordle.Race](t, wordle.ErrAlone)(without(lobby(bob), ann, noon).Start(bob.ID, noon))
	ruletest.WantRefusal[wordle.Race](t, wordle.ErrAlone)(without(lobby(), ann, noon).Start(bob.ID, noon))
	race := run(run(ruletest.Must(without(lobby(bob, cy), ann, noon).Start(bob.ID, noon)), bob, 5, "crane"), cy, 5, "speed")
	if left := without(race, cy, second(6)); race.Over(second(6)) || !left.Over(second(6)) || left.Outcome().Ranked() {
		t.Errorf("want the race to end, unranked, with the last racer who is left: %+v", left)
	}
}

func TestARaceKeepsItsRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		race, clock := started(bob), ruletest.NewClock(0, time.Millisecond, time.Second, 20*time.Second)
		counted := map[together.Member][]string{}
		finished := func(m together.Member) bool { return len(counted[m]) == 6 || slices.Contains(counted[m], "crane") }
		t.Repeat(map[string]func(*rapid.T){"guess": func(t *rapid.T) {
			member, word, at := ruletest.AnyMember(t), anyWord(t), clock.AnyPress(t)
			want := member != cy && at.Before(second(300)) && !finished(member) && !slices.Contains(counted[member], word) &&
				(word == "crane" || slices.Contains(misses, word))
			guess := func(r wordle.Race) (wordle.Race, error) {
				return r.Guess(member.ID, word, language.English(), at)
			}
			if ruletest.Move(t, &race, guess) != want {
				t.Fatalf("after %v, want %q to count: %t", counted, word, want)
			}
			if want {
				counted[member] = append(counted[member], word)
			}
			if !slices.Equal(race.Game(0).Guesses, counted[ann]) || !slices.Equal(race.Game(1).Guesses, counted[bob]) ||
				race.Over(clock.Now) != (finished(ann) && finished(bob) || !clock.Now.Before(second(300))) {
				t.Fatalf("the race is %+v after %v", race, counted)
			}
			for _, result := range race.Outcome().Results {
				mine, other := counted[result.Member], counted[race.Members[1-result.Seat]]
				beaten := !slices.Contains(mine, "crane") || slices.Contains(other, "crane") && len(other) < len(mine)
				if result.Won && beaten {
					t.Fatalf("%s has won with %v", result.Name, counted)
				}
			}
		}})
	})
}
