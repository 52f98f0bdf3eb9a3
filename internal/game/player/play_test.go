package player

import (
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/ruletest"
)

func TestADailyGameFromOpeningToWin(t *testing.T) {
	m := newMember(t)
	opened := m.open(en5)
	want(t, "the new board", opened, Board{
		Ref: Ref{Mode: Daily, Series: en5, Date: dateOf(10)}, Game: wordle.Game{Answer: "crane"},
		Next: june(11, 0), First: true,
	})
	m.gets(wordle.Refusal{Cause: wordle.NotListed})(m.guess(opened.Ref, "zzzzz"))
	won := m.play(opened.Ref, "SPEED", "Crâne")
	want(t, "the guesses", won.Game.Guesses, wordle.Guesses{"speed", "crane"})
	want(t, "the streak", won.Streak.Current, 1)
	m.gets(wordle.Refusal{Cause: wordle.GameOver})(m.guess(opened.Ref, "think"))
	want(t, "whether the next game is their first", m.open(en6).First, false)
}

func TestEachServersOwnPuzzleIsAGameOfItsOwn(t *testing.T) {
	m := newMember(t)
	m.play(daily(own), "otter")
	m.play(daily(en5), "crane")
	m.in(elsewhere)
	want(t, "the other server's word is over", m.open(SeriesOf(wordle.ServerWords, elsewhere)).Game.Over(), false)
	want(t, "the English word is over", m.open(SeriesOf(wordle.English5, elsewhere)).Game.Over(), true)
}

func TestADateWithoutAWordHasNoBoard(t *testing.T) {
	m, dayOff := newMember(t), NoWordError("a day off")
	m.gets(dayOff)(m.Guess(daily(own), "otter", m.now, words{dayOff}))
	want(t, "the record", len(m.Dailies), 0)
}

func TestAGameInALanguageThatHasGoneIsKept(t *testing.T) {
	m := newMember(t)
	ref := m.gets(nil)(m.StartPractice(7, wordle.NewGame("kissa", "fi"), PracticeWish{}, m.now)).Ref
	want(t, "the word", m.gets(ErrLanguageGone)(m.guess(ref, "koira")).Game.Answer, "kissa")
}

func TestAGuessOnYesterdaysBoardIsNotUsedOnTodays(t *testing.T) {
	m := newMember(t)
	yesterdays := m.open(en5).Ref
	board := m.at(june(11, 12)).gets(ErrDatePassed)(m.guess(yesterdays, "speed"))
	if board.Ref.Date != dateOf(11) || board.Game.Started() {
		t.Errorf("got %+v, want today's board without a guess", board)
	}
	m.gets(ErrBoardGone)(m.Board(yesterdays, m.now))
}

func TestAGuessJustTooLateForAGameIsNotUsedOnTheNext(t *testing.T) {
	for name, c := range map[string]struct {
		late time.Duration
		told bool
		want error
	}{
		"an hour after midnight": {time.Hour, false, ErrDatePassed},
		"later":                  {time.Hour + time.Second, false, nil},
		"told of the loss":       {time.Minute, true, nil},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMember(t)
			m.play(daily(en5), "speed")
			if m.at(june(11, 0).Add(c.late)); c.told {
				m.TakeLosses(m.visit())
			}
			m.gets(c.want)(m.guess(daily(en5), "think"))
		})
	}
}

func TestABoardInOvertimeSaysWhenItCloses(t *testing.T) {
	m := newMember(t)
	m.at(june(11, 0).Add(-time.Minute)).play(daily(en5), "speed")
	board := m.wait(10 * time.Minute).open(en5)
	if board.Ref.Date != dateOf(10) || !board.Closes.Equal(june(11, 0).Add(30*time.Minute)) || !board.Next.IsZero() {
		t.Errorf("got %+v", board)
	}
}

func TestABoardSaysWhenAServerHasItsNextWord(t *testing.T) {
	// 12 June is a Friday.
	for name, c := range map[string]struct {
		library wordle.Library
		off     calendar.Weekdays
		next    time.Time
	}{
		"every day":    {wordle.Library{{Word: "otter"}}, 0, june(13, 0)},
		"weekends off": {wordle.Library{{Word: "otter"}}, calendar.Weekend, june(15, 0)},
		"by dates":     {wordle.Library{{Word: "otter", Date: dateOf(25)}}, 0, june(25, 0)},
		"no more":      {wordle.Library{{Word: "otter", Date: dateOf(12)}}, 0, time.Time{}},
	} {
		m := newMember(t).at(june(12, 12))
		board := m.play(daily(own), "otter")
		m.Expect(&board, wordle.Wordless{}.Of(c.library, c.off, nil), m.now)
		if !board.Next.Equal(c.next) || board.Last != c.next.IsZero() {
			t.Errorf("%s: the next is at %s, and this the last: %t", name, board.Next, board.Last)
		}
	}
}

func TestAGameKeepsTheModeOfItsFirstGuess(t *testing.T) {
	m := newMember(t)
	easy := m.practise(7, "crane")
	m.play(easy, "trace")
	m.Settings.Hard = true
	want(t, "a game under way is hard", m.play(easy, "moist").Game.Hard, false)
	want(t, "a new board is hard", m.open(en5).Game.Hard, true)
	want(t, "bound before a guess", m.BoundByHardMode(m.visit()), false)

	m.play(daily(en5), "trace")
	m.Settings.Hard = false
	m.gets(wordle.Refusal{Cause: wordle.HardPlace, Letter: 'r', Place: 2})(m.guess(daily(en5), "moist"))
	want(t, "bound during the game", m.BoundByHardMode(m.visit()), true)
	m.play(daily(en5), "crane")
	want(t, "bound after it", m.BoundByHardMode(m.visit()), false)
}

func TestAHintStaysWithItsGame(t *testing.T) {
	m := newMember(t)
	for _, ref := range []Ref{m.open(en5).Ref, m.archived(en5, 1)} {
		want(t, "hinted before", m.play(ref, "speed").Game.Hinted, false)
		m.gets(nil)(m.TakeHint(ref, m.now))
		want(t, "hinted after", m.play(ref, "think").Game.Hinted, true)
	}
}

func TestANewPracticeGameAsksBeforeItEndsAnother(t *testing.T) {
	m, plum := newMember(t), wordle.Game{Answer: "plum"}
	kiwi := m.practise(7, "kiwi")
	m.play(kiwi, "lime")
	want(t, "a repeat of the request", m.practise(7, "pear"), kiwi)
	for _, agreed := range []ids.Action{0, 6} {
		board := m.gets(ErrPracticeUnderWay)(m.StartPractice(8, plum, PracticeWish{GiveUp: agreed}, m.now))
		want(t, "the game under way", board.Game, wordle.Game{Answer: "kiwi", Guesses: wordle.Guesses{"lime"}})
	}
	want(t, "the new game", m.gets(nil)(m.StartPractice(8, plum, PracticeWish{GiveUp: 7}, m.now)).Game, plum)
	m.gets(ErrBoardGone)(m.guess(kiwi, "kiwi"))
}

func TestAnUntouchedPracticeGameWillDoIfItIsAlike(t *testing.T) {
	for answer, kept := range map[string]string{"plum": "kiwi", "melon": "melon"} {
		m := newMember(t)
		m.practise(7, "kiwi")
		board := m.gets(nil)(m.StartPractice(8, wordle.Game{Answer: answer}, PracticeWish{Untouched: true}, m.now))
		want(t, "the word", board.Game.Answer, kept)
	}
}

func TestCasualGamesTouchNoStreakOrLeaderboard(t *testing.T) {
	m := winner(t, 5).at(june(11, 12))
	before := m.Standings(m.now)[inUTC]
	m.play(m.practise(7, "crane"), misses...)
	m.play(m.take(m.challenge(8, "crane")), "crane")
	m.play(m.archived(en5, 1), "moist")
	want(t, "their rows", m.Standings(m.now)[inUTC], before)
}

func TestTheGameBeforeTheLatestCanStillBeShared(t *testing.T) {
	m := newMember(t)
	var dailies, practices []Ref
	for day := 10; day <= 12; day++ {
		dailies = append(dailies, m.at(june(day, 12)).play(daily(en5), "crane").Ref)
		practices = append(practices, m.play(m.practise(ids.Action(day), "crane"), "crane").Ref)
	}
	for _, refs := range [][]Ref{dailies, practices} {
		m.gets(ErrBoardGone)(m.Finished(refs[0], m.now))
		for _, ref := range refs[1:] {
			want(t, "the guesses", m.gets(nil)(m.Finished(ref, m.now)).Game.Guesses, wordle.Guesses{"crane"})
		}
	}
	want(t, "yesterday's streak", m.gets(nil)(m.Finished(dailies[1], m.now)).Streak.Current, 2)
	m.gets(ErrBoardGone)(m.Finished(m.play(daily(en6), "dabble").Ref, m.now))
}

func TestAGameIsSharedOnceInEachChannel(t *testing.T) {
	var marks once.Marks
	refs := []Ref{
		{Mode: Daily, Series: en5, Date: dateOf(10)}, {Mode: Daily, Series: en5, Date: dateOf(11)},
		{Mode: Daily, Series: en6, Date: dateOf(10)}, {Mode: Archive, Series: en5, Date: dateOf(10)},
		{Mode: Daily, Series: own, Date: dateOf(10)},
		{Mode: Daily, Series: SeriesOf(wordle.ServerWords, elsewhere), Date: dateOf(10)},
		{Mode: Practice, ID: 1}, {Mode: Practice, ID: 11}, {Mode: Challenge, ID: 1},
	}
	for press, first := range []bool{true, false} {
		for _, ref := range refs {
			for _, channel := range []ids.Channel{2, 12} {
				if marks.Add(once.Mark{Key: ref.SharedIn(channel), By: ids.Action(press + 1)}, june(10, 12)) != first {
					t.Errorf("want %+v posted in channel %d: %t", ref, channel, first)
				}
			}
		}
	}
}

func TestASeriesIsStoredAsItsPuzzleAndServer(t *testing.T) {
	ruletest.WantStored(t, map[Series]int{en5: 1}, `{"en5":1}`)
	ruletest.WantStored(t, map[Series]int{SeriesOf(wordle.ServerWords, 900): 1}, `{"server:900":1}`)
}

func TestATracksStoredForm(t *testing.T) {
	m := winner(t, 0)
	for day := 10; day <= 17; day++ {
		m.at(june(day, 12)).play(daily(en5), "crane")
	}
	m.at(june(18, 12)).play(daily(en5), "soare")
	ruletest.WantStored(t, m.moveTo("Asia/Tokyo").Dailies[en5],
		`{"date":20622,"answer":"crane","guesses":"soare","lastGuess":1781784000000,"heldUntil":1781827200000,`+
			`"streak":8,"best":8,"through":20621,"streakHeld":1781829000000,"ice":1,"scores":[8,0,0,0,0,0,0],`+
			`"recent":"20614:11111111","was":"20621:8::crane:","used":1781784000000}`)
}
