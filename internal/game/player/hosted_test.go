package player

import (
	"testing"
	"time"

	"tilebot/internal/game/together"
	"tilebot/internal/testkit/ruletest"
)

func allLive(together.Ref) bool  { return true }
func noneLive(together.Ref) bool { return false }

// hosting returns the list of someone who has begun a game in each second from noon.
func hosting(games int, over bool) (hosted Hosted) {
	for i := range games {
		hosted = ruletest.Must(hosted.With(HostedGame{game(i + 1), ruletest.Second(i), over}, allLive))
	}
	return hosted
}

func TestTwentyFiveGamesCanBeUnderWay(t *testing.T) {
	gets, full := ruletest.WantRefusal[Hosted], HostingFullError{Limit: 25}
	next := HostedGame{Game: game(26), Begun: ruletest.Second(60)}
	gets(t, full)(hosting(25, false).With(next, allLive))
	gets(t, nil)(hosting(25, false).With(next, func(ref together.Ref) bool { return ref != game(3) }))

	repeat, challenge, nextWeek := next, next, next
	repeat.Game, challenge.Over, nextWeek.Begun = game(25), true, june(17, 12)
	gets(t, nil)(hosting(25, false).With(repeat, allLive))
	gets(t, nil)(hosting(25, false).With(challenge, allLive))
	gets(t, full)(hosting(25, false).With(nextWeek, allLive))
}

func TestGamesThatAreStillBeingStoredCountAsUnderWay(t *testing.T) {
	for second, refusal := range map[int]error{10: HostingFullError{Limit: 25}, 11: nil} {
		next := HostedGame{Game: game(26), Begun: ruletest.Second(second)}
		ruletest.WantRefusal[Hosted](t, refusal)(hosting(25, false).With(next, noneLive))
	}
}

func TestGamesAreLookedUpOnlyAtTheLimit(t *testing.T) {
	ruletest.Must(hosting(24, false).With(HostedGame{Game: game(25), Begun: june(10, 13)}, func(ref together.Ref) bool {
		t.Errorf("game %d was looked up", ref.ID)
		return true
	}))
}

func TestTwoHundredAndFiftyCanBeStartedInADay(t *testing.T) {
	room := june(11, 12)
	next := HostedGame{Game: game(251), Begun: room.Add(-time.Second)}
	ruletest.WantRefusal[Hosted](t, HostingFullError{250, room})(hosting(250, true).With(next, allLive))
	next.Begun = room
	want(t, "the games listed a day later", len(ruletest.Must(hosting(250, true).With(next, allLive))), 250)
}
