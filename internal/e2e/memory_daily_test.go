package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
)

// clearKnowing clears a board whose faces are known, after some misses.
func clearKnowing(w *bottest.World, p *bottest.Player, board *fake.Message, faces []string, misses int) (end *fake.Message) {
	for range misses {
		p.Flip(board, 0)
		p.Flip(board, slices.IndexFunc(faces, func(face string) bool { return face != faces[0] }))
		w.Discord.Advance(2 * time.Second)
	}
	for card, face := range faces {
		if first := slices.Index(faces, face); first < card {
			p.Flip(board, first)
			end = p.Flip(board, card)
		}
	}
	return end
}

// dailyFaces learns today's deal on a spare account, which is on no server's boards.
func dailyFaces(w *bottest.World) []string {
	spare := w.Player("spare").InDM()
	spare.Clear(spare.Do("memory daily"))
	return bottest.Faces(spare.Do("memory daily"))
}

func TestTheDailyDealIsTheSameForAllAndRanked(t *testing.T) {
	w := newWorld(t, fake.Options{NoHistory: true})
	w.Run(nil)
	faces := dailyFaces(w)
	ann, bob, cy, far := w.Player("ann"), w.Player("bob"), w.Player("cy"), w.Player("far")
	far = far.In(w.Discord.AddChannel(w.Discord.AddGuild(fake.Guild{Name: "Elsewhere"}), "general"))
	for p, misses := range map[*bottest.Player]int{ann: 0, bob: 2, cy: 0, far: 1} {
		end := clearKnowing(w, p, p.Do("memory daily"), faces, misses)
		bottest.WantPrivate(t, end, fmt.Sprintf("Cleared in **%d moves**", 8+misses))
	}
	for _, options := range [][]string{nil, {"by", "today"}} {
		got := strings.Join(bottest.Ranking(bob.Do("memory leaderboard", options...)), ", ")
		if got != "1 ann 8, 1 cy 8, 3 bob 10" && got != "1 cy 8, 1 ann 8, 3 bob 10" {
			t.Errorf("the board %v is %q", options, got)
		}
	}
	if got := strings.Join(bottest.Ranking(far.Do("memory leaderboard")), ", "); got != "1 far 9" {
		t.Errorf("the other server's board is %q", got)
	}
	bottest.Want(t, ann.DoWith("memory stats", fake.UserArg("player", bob.User)), "**bob**", "Boards cleared: **1**", "Daily deal of", "**10 moves**")

	w.Discord.Advance(24 * time.Hour)
	bottest.Want(t, bob.Do("memory leaderboard"), "Nobody has cleared")
	bottest.Want(t, bob.Do("memory daily"), "0 of 8 pairs · 0 moves")
	// Themes take turns, so only the places of the pairs tell one shuffle from another.
	places := func(faces []string) (firsts []int) {
		for _, face := range faces {
			firsts = append(firsts, slices.Index(faces, face))
		}
		return firsts
	}
	if next := dailyFaces(w); slices.Equal(places(next), places(faces)) {
		t.Errorf("the next day's deal is %v again", next)
	}
}

func TestTheDailyDealResumesAndIsNeverDealtTwice(t *testing.T) {
	w := playing(t)
	faces, ann := dailyFaces(w), w.Player("ann")
	first := ann.Do("memory daily")
	if bottest.WantPrivate(t, first, "Daily deal"); len(first.Buttons()) != 17 || !first.Buttons()[16].Disabled {
		t.Errorf("the daily deal has a control to press: %s", bottest.Look(first))
	}
	up := ann.Flip(first, 0)
	_, ids := control.Parse(first.Buttons()[0].CustomID)
	bottest.Want(t, w.Await(ann.Forge(ann.Do("memory play"), control.Restart.ID(ids[:3]...))).Message, "replaced by a newer one")

	resumed := ann.Do("memory daily")
	if bottest.WantPrivate(t, resumed); bottest.Look(resumed) != bottest.Look(up) {
		t.Errorf("the deal was left as\n%s\nand resumes as\n%s", bottest.Look(up), bottest.Look(resumed))
	}
	bottest.WantPrivate(t, ann.Flip(first, 1), "replaced by a newer one")
	ann.Flip(resumed, 1+slices.Index(faces[1:], faces[0]))
	clearKnowing(w, ann, resumed, faces, 0)
	bottest.Want(t, ann.Do("memory daily"), "Cleared in **8 moves**")

	ann.Click(ann.Click(ann.Click(ann.Do("wordle settings"), "My data"), "Delete my data"), "Delete everything")
	bottest.WantPrivate(t, ann.Do("memory daily"), "already had today's deal")
}

func TestEachMemoryBoardOffersItsGame(t *testing.T) {
	ann := playing(t).Player("ann")
	bottest.WantPrivate(t, ann.Click(ann.Do("memory leaderboard"), "Play"), "Daily deal")
	bottest.Want(t, ann.Click(ann.Do("memory leaderboard", "by", "best"), "Play"), "**ann** · 0 of 8 pairs")
}

func TestEachSizeHasItsPersonalBestAndMediumRanks(t *testing.T) {
	w := newWorld(t, fake.Options{NoHistory: true})
	w.Run(nil)
	ann := w.Player("ann")
	bottest.Want(t, ann.Do("memory stats"), "has not finished a game")
	moves := map[string]int{}
	for _, size := range []string{"medium", "small"} {
		board := ann.Do("memory play", "size", size)
		ann.Clear(board)
		end := ann.Flip(board, 0)
		bottest.Want(t, end, "A new personal best!")
		_, moves[size], _ = bottest.Tally(end)
		bottest.Want(t, ann.Do("memory stats"), fmt.Sprintf("Boards cleared: **%d**", len(moves)), fmt.Sprintf("Best %s board: **%d moves**", size, moves[size]))
	}
	if got := strings.Join(bottest.Ranking(ann.Do("memory leaderboard", "by", "best")), ", "); got != fmt.Sprint("1 ann ", moves["medium"]) {
		t.Errorf("the board is %q, want a best of %d", got, moves["medium"])
	}
}

func TestADailyDealSetsNoBest(t *testing.T) {
	ann := playing(t).Player("ann")
	end := ann.Clear(ann.Do("memory daily"))
	bottest.Want(t, end, "Cleared")
	wantNo(t, end, "ersonal best")
	wantList(t, bottest.Ranking(ann.Do("memory leaderboard", "by", "best")))
	if today := bottest.Ranking(ann.Do("memory leaderboard", "by", "today")); len(today) != 1 {
		t.Errorf("today's board has %q", today)
	}
}
