package player

import (
	"errors"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/ruletest"
)

func formOn(series Series, date calendar.Date) Form {
	return formOf(wordle.NewGame(ruletest.Must(words{}.Answer(series, date)), series.Puzzle.Language()))
}

// aim says where a guess goes in a server whose default is en5. ended is when they last
// used a shared game that is over.
func (m *member) aim(word string, ended time.Time) string {
	aim, err := m.Aim(word, en5, ended, m.visit(), nil, formOn)
	if noFit, is := errors.AsType[NoFitError](err); is {
		return "fits none of " + namesOf(noFit.Boards)
	}
	m.wantError(err, nil)
	switch {
	case aim.Board == Ref{}:
		return "asks: " + namesOf(aim.Choices)
	case len(aim.Choices) > 0:
		return nameOf(aim.Board) + ", which offers " + namesOf(aim.Choices)
	}
	return nameOf(aim.Board)
}

func TestWhichBoardAGuessGoesTo(t *testing.T) {
	const later = 15*time.Minute + time.Second
	practises := func(answer string, pause time.Duration) func(*member) {
		return func(m *member) {
			m.practise(7, answer)
			m.wait(pause)
		}
	}
	played := func(series Series, word string, days int) func(*member) {
		return func(m *member) {
			m.play(daily(series), word)
			m.wait(time.Duration(days) * 24 * time.Hour)
		}
	}
	for name, c := range map[string]struct {
		before     func(*member)
		word, want string
	}{
		"a newcomer":                     {func(*member) {}, "speed", "en5"},
		"the only board refuses":         {func(*member) {}, "cat", "en5"},
		"in use for 15 minutes":          {practises("melon", 15*time.Minute), "speed", "practice"},
		"in use, and it does not fit":    {practises("kiwi", 0), "speed", "practice, which offers en5"},
		"in use, and nothing fits":       {practises("kiwi", 0), "cat", "practice"},
		"just finished":                  {played(en6, "planet", 0), "speed", "asks: en6, en5"},
		"just finished, nothing fits":    {played(en5, "crane", 0), "speed", "en5"},
		"later, two fit":                 {practises("melon", later), "speed", "asks: practice, en5"},
		"later, one fits":                {practises("kiwi", later), "lime", "practice"},
		"later, another was used since":  {practises("kiwi", later), "speed", "asks: en5"},
		"the other was used yesterday":   {practises("kiwi", 24*time.Hour), "speed", "en5"},
		"later, none fits":               {practises("kiwi", later), "cat", "fits none of practice, en5"},
		"played three days ago":          {played(en6, "planet", 3), "dabble", "en6"},
		"played four days ago":           {played(es5, "campo", 4), "speed", "en5"},
		"two languages":                  {played(es5, "campo", 1), "Piano", "asks: es5, en5"},
		"the letters of only one of two": {played(es5, "campo", 1), "ñandú", "asks: es5, en5"},
		"the letters of neither":         {played(es5, "campo", 1), "кошка", "fits none of es5, en5"},
		"the one used last": {func(m *member) {
			practice := m.practise(7, "melon")
			m.wait(time.Minute).open(en5)
			m.wait(time.Minute).gets(nil)(m.Resume(practice, m.now, words{}))
		}, "speed", "practice"},
		"all is finished": {func(m *member) {
			m.play(daily(en5), "crane")
			m.wait(later)
		}, "speed", "en5"},
		"another server's word": {func(m *member) {
			m.play(daily(own), "speed")
			m.in(elsewhere)
		}, "think", "en5"},
		"a past date, opened today": {func(m *member) {
			m.archived(en5, 1)
			m.wait(later)
		}, "speed", "asks: archive 1, en5"},
		"a past date, only opened yesterday": {func(m *member) {
			m.archived(en5, 1)
			m.wait(24 * time.Hour)
		}, "speed", "en5"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMember(t)
			c.before(m)
			want(t, c.word, m.aim(c.word, time.Time{}), c.want)
		})
	}
}

func TestAGuessSoonAfterASharedGameIsAskedAbout(t *testing.T) {
	m := newMember(t)
	ended := m.now
	want(t, "15 minutes after", m.wait(15*time.Minute).aim("speed", ended), "asks: en5")
	want(t, "later", m.wait(time.Second).aim("speed", ended), "en5")
	ended = m.now
	m.wait(time.Second).open(en5)
	want(t, "with a board used since", m.aim("speed", ended), "en5")
}

func TestAGuessAfterMidnightGoesToTheNewWordIfTheOldWasOnlyOpened(t *testing.T) {
	m := newMember(t).at(june(11, 0).Add(-time.Minute))
	m.open(en5)
	aim, err := m.wait(2*time.Minute).Aim("speed", en5, time.Time{}, m.visit(), nil, formOn)
	m.wantError(err, nil)
	want(t, "the date", m.play(aim.Board, "speed").Ref.Date, dateOf(11))
}

func TestThePlayerChoosesFromTheLatestTwentyBoards(t *testing.T) {
	m := newMember(t)
	for id := range ids.Action(25) {
		m.wait(time.Minute).take(m.challenge(id+1, "kiwi"))
	}
	aim, err := m.wait(time.Hour).Aim("lime", en5, time.Time{}, m.visit(), nil, formOn)
	if err != nil || len(aim.Choices) != 20 || aim.Choices[0].Ref.ID != 25 || aim.Choices[19].Ref.ID != 6 {
		t.Errorf("got %+v and %v", aim, err)
	}
}

func TestUnfinishedGamesAreListedLatestFirst(t *testing.T) {
	m := newMember(t)
	m.take(m.challenge(8, "plum"))
	m.wait(time.Minute).play(daily(own), "speed")
	m.wait(time.Minute).practise(7, "kiwi")
	m.wait(time.Minute).play(m.archived(en5, 1), "speed")
	m.wait(time.Minute).play(daily(en5), "crane")
	m.open(en6)
	want(t, "here", namesOf(m.Unfinished(inUTC, m.now)), "archive 1, practice, server, challenge")
	want(t, "elsewhere", namesOf(m.Unfinished(elsewhere, m.now)), "archive 1, practice, challenge")
	m.Settle(june(18, 0))
	want(t, "a week later", namesOf(m.Unfinished(inUTC, june(18, 0))), "archive 1, practice")
}

func TestARepeatedGuessFindsTheBoardThatItWentTo(t *testing.T) {
	m := newMember(t)
	if ref, used := m.UsedAt(inUTC, m.now); used {
		t.Errorf("a newcomer has used %+v", ref)
	}
	first := m.play(daily(en5), "speed").Ref
	latest := m.wait(time.Minute).practise(7, "kiwi")
	for at, board := range map[time.Time]Ref{june(10, 12): first, june(10, 11): latest} {
		got, _ := m.UsedAt(inUTC, at)
		want(t, at.String(), got, board)
	}
}

// holding has been asked where the guess SPEED of action 9 goes.
func holding(t *testing.T) (m *member, practice Ref) {
	m = newMember(t)
	m.Held = HeldGuess{ID: 9, At: m.now, Word: "SPEED"}
	return m, m.practise(7, "melon")
}

func (m *member) place(ref Ref) (Board, error) { return m.Place(9, ref, m.now, words{}) }

func TestAHeldGuessIsPlayedOnOneBoardOnce(t *testing.T) {
	m, practice := holding(t)
	for range 2 {
		want(t, "the chosen board", m.gets(nil)(m.place(practice)).Game.Guesses, wordle.Guesses{"speed"})
	}
	want(t, "another board", m.gets(ErrGuessGone)(m.place(daily(en5))).Game.Guesses, nil)
	want(t, "cancelled after all", m.Cancel(9), false)
}

func TestAHeldGuessThatOneBoardRefusesCanGoToAnother(t *testing.T) {
	m, practice := holding(t)
	m.gets(wordle.Refusal{Cause: wordle.WrongLength})(m.place(daily(en6)))
	want(t, "the guesses", m.gets(nil)(m.place(practice)).Game.Guesses, wordle.Guesses{"speed"})
}

func TestHowLongAGuessIsHeld(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*member)
		want      error
	}{
		"15 minutes":               {func(m *member) { m.wait(15 * time.Minute) }, nil},
		"longer":                   {func(m *member) { m.wait(15*time.Minute + time.Second) }, ErrGuessGone},
		"cancelled":                {func(m *member) { want(t, "cancelled", m.Cancel(9), true) }, ErrGuessGone},
		"an earlier one cancelled": {func(m *member) { m.Cancel(8) }, nil},
		"another guess made":       {func(m *member) { m.play(daily(en5), "think") }, ErrGuessGone},
		"another guess held":       {func(m *member) { m.Held.ID = 10 }, ErrGuessGone},
	} {
		t.Run(name, func(t *testing.T) {
			m, practice := holding(t)
			c.meanwhile(m)
			want(t, "played", m.gets(c.want)(m.place(practice)).Game.Started(), c.want == nil)
		})
	}
}
