package player

import (
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/ruletest"
)

var (
	ann, bob = ruletest.Ann, ruletest.Bob
	// The race starts at noon, and the co-op board is brought up then.
	lobby = ruletest.Must(wordle.NewRace(ruletest.Begun(1, ruletest.Noon), ann, wordle.Game{Answer: "crane"}).
		Join(bob, ruletest.Noon))
	race = ruletest.Must(lobby.Start(ann.ID, ruletest.Noon))
	coop = ruletest.Must(wordle.Coop{}.BringUp(ruletest.Begun(2, ruletest.Noon), wordle.CoopWish{Answer: "crane"}, 0))

	toRace, toCoop = TogetherError{wordle.RaceGame, race.Ref}, TogetherError{wordle.CoopGame, coop.Ref}
)

func (m *member) aimTogether(race wordle.Race) (time.Time, error) {
	return m.AimTogether(ann.ID, m.visit(), func(ref together.Ref) (wordle.Race, wordle.Coop) {
		return map[together.Ref]wordle.Race{race.Ref: race}[ref], map[together.Ref]wordle.Coop{coop.Ref: coop}[ref]
	})
}

func TestWhenAGuessIsForAChannelsGame(t *testing.T) {
	opens := func(m *member) { m.open(en5) }
	wins := func(m *member) { m.play(daily(en5), "crane") }
	for name, c := range map[string]struct {
		used together.Ref
		// since is done a second after that use.
		since func(*member)
		after time.Duration
		want  error
		ended bool
	}{
		"a race":                           {race.Ref, nil, 4 * time.Minute, toRace, false},
		"a race, then an unfinished board": {race.Ref, opens, time.Minute, nil, false},
		"a race, then a finished board":    {race.Ref, wins, time.Minute, toRace, false},
		"a race that ended a moment ago":   {race.Ref, nil, 6 * time.Minute, toRace, false},
		"a race that has ended":            {race.Ref, nil, 7 * time.Minute, nil, true},
		"a race, long ago":                 {race.Ref, nil, 16 * time.Minute, nil, false},
		"co-op":                            {coop.Ref, nil, 15 * time.Minute, toCoop, false},
		"co-op, long ago":                  {coop.Ref, nil, 16 * time.Minute, nil, false},
		"co-op, then a finished board":     {coop.Ref, wins, time.Minute, nil, false},
		"a race, then co-op": {
			race.Ref, func(m *member) { m.Together.Use(coop.Ref, m.now) }, time.Minute, toCoop, false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMember(t)
			if m.Together.Use(c.used, m.now); c.since != nil {
				c.since(m.wait(time.Second))
			}
			ended, err := m.at(ruletest.Noon.Add(c.after)).aimTogether(race)
			m.wantError(err, c.want)
			want(t, "it has just ended", ended.Equal(ruletest.Noon), c.ended)
		})
	}
}

func TestARaceTakesGuessesFromItsStartHoweverLongTheLobbyWaited(t *testing.T) {
	m := newMember(t)
	m.Together.Use(lobby.Ref, m.now)
	m.wait(time.Hour).open(en5)
	_, err := m.aimTogether(lobby)
	m.wantError(err, nil)
	_, err = m.wait(time.Minute).aimTogether(ruletest.Must(lobby.Start(ann.ID, m.now)))
	m.wantError(err, toRace)
}

func TestOnlyAFewGamesAreRememberedAndOnlyUntilTheyArePast(t *testing.T) {
	m := newMember(t)
	for _, id := range []ids.Action{11, 12, 13, 14, 15, 16, 14} {
		m.Together.Use(together.Ref{ID: id}, m.now)
	}
	var kept []ids.Action
	for _, use := range m.Together.Used {
		kept = append(kept, use.Game.ID)
	}
	want(t, "the games", kept, []ids.Action{12, 13, 15, 16, 14})
	_, err := m.wait(time.Hour).aimTogether(race)
	m.wantError(err, nil)
	want(t, "after the next guess", m.Together.Used, nil)
}

func TestAGuessForAChallengeThatHasJustExpiredIsAskedAbout(t *testing.T) {
	m := newMember(t)
	word := m.challenge(8, "melon")
	m.at(word.Expires.Add(-time.Minute)).play(m.take(word), "speed")
	ended, err := m.wait(2 * time.Minute).aimTogether(race)
	m.wantError(err, nil)
	want(t, "the guess", m.aim("think", ended), "asks: en5")
}
