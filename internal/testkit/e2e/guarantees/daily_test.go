package guarantees

import (
	"fmt"
	"slices"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
)

func facesOf(cleared *fake.Message) (faces []string) {
	for _, card := range bottest.Cards(cleared) {
		faces = append(faces, card.EmojiName())
	}
	return faces
}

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
	spare := w.Player("spare")
	spare = spare.In(w.Discord.BotDM(spare.User))
	spare.Clear(spare.Do("memory daily"))
	return facesOf(spare.Do("memory daily"))
}

func TestTheDailyDealIsTheSameForAllAndRanked(t *testing.T) {
	t.Parallel()
	w := newWorld(t, noHistory)
	w.Run(nil)
	faces := dailyFaces(w)
	ann, bob, cy, far := w.Player("ann"), w.Player("bob"), w.Player("cy"), w.Player("far")
	far = far.In(w.Discord.AddChannel(w.Discord.AddGuild(fake.Guild{Name: "Elsewhere"}), "general"))
	for p, misses := range map[*bottest.Player]int{ann: 0, bob: 2, cy: 0, far: 1} {
		end := clearKnowing(w, p, p.Do("memory daily"), faces, misses)
		wantPrivate(t, end, fmt.Sprintf("Cleared in **%d moves**", 8+misses), "new deal every day")
	}
	for _, options := range [][]string{nil, {"by", "today"}} {
		got := ranking(bob, "memory leaderboard", options...)
		if got != "1 ann 8, 1 cy 8, 3 bob 10" && got != "1 cy 8, 1 ann 8, 3 bob 10" {
			t.Errorf("the board %v is %q", options, got)
		}
	}
	if got := ranking(far, "memory leaderboard"); got != "1 far 9" {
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
	t.Parallel()
	w := playing(t)
	faces, ann := dailyFaces(w), w.Player("ann")
	first := ann.Do("memory daily")
	if wantPrivate(t, first, "Daily deal"); len(first.Buttons()) != 17 || !first.Buttons()[16].Disabled {
		t.Errorf("the daily deal has a control to press: %s", look(first))
	}
	up := ann.Flip(first, 0)
	_, ids := control.Parse(first.Buttons()[0].CustomID)
	bottest.Want(t, w.Await(ann.Forge(ann.Do("memory play"), control.Restart.ID(ids[:3]...))).Message, "replaced by a newer one")

	resumed := ann.Do("memory daily")
	if wantPrivate(t, resumed); look(resumed) != look(up) {
		t.Errorf("the deal was left as\n%s\nand resumes as\n%s", look(up), look(resumed))
	}
	wantPrivate(t, ann.Flip(first, 1), "replaced by a newer one")
	ann.Flip(resumed, 1+slices.Index(faces[1:], faces[0]))
	clearKnowing(w, ann, resumed, faces, 0)
	bottest.Want(t, ann.Do("memory daily"), "Cleared in **8 moves**")

	ann.Click(ann.Click(ann.Do("wordle settings"), "Delete my data"), "Delete everything")
	wantPrivate(t, ann.Do("memory daily"), "already had today's deal")
}

func TestEachMemoryBoardOffersItsGame(t *testing.T) {
	t.Parallel()
	ann := playing(t).Player("ann")
	wantPrivate(t, ann.Click(ann.Do("memory leaderboard"), "Play"), "Daily deal")
	bottest.Want(t, ann.Click(ann.Do("memory leaderboard", "by", "best"), "Play"), "**ann** · 0 of 8 pairs")
}

func TestEachSizeHasItsPersonalBestAndMediumRanks(t *testing.T) {
	t.Parallel()
	w := newWorld(t, noHistory)
	w.Run(nil)
	ann := w.Player("ann")
	bottest.Want(t, ann.Do("memory stats"), "has not finished a game")
	moves := map[string]int{}
	for _, size := range []string{"medium", "small"} {
		board := ann.Do("memory play", "size", size)
		ann.Clear(board)
		end := ann.Flip(board, 0)
		bottest.Want(t, end, "A new personal best!")
		moves[size] = movesOf(end)
		bottest.Want(t, ann.Do("memory stats"), fmt.Sprintf("Boards cleared: **%d**", len(moves)), fmt.Sprintf("Best %s board: **%d moves**", size, moves[size]))
	}
	if got := ranking(ann, "memory leaderboard", "by", "best"); got != fmt.Sprint("1 ann ", moves["medium"]) {
		t.Errorf("the board is %q, want a best of %d", got, moves["medium"])
	}
}

func TestTheDuelBoardRanksWins(t *testing.T) {
	t.Parallel()
	w := playing(t)
	ann, bob, cy := w.Player("ann"), w.Player("bob"), w.Player("cy")
	bottest.Want(t, ann.Do("memory leaderboard", "by", "duels"), "No duels won yet")
	// Bob only ever accepts, and runs no command.
	for _, players := range [][2]*bottest.Player{{cy, bob}, {ann, bob}, {cy, ann}} {
		host, guest := players[0], players[1]
		host.Resign(bottest.Contest(startDuel(t, w, host, guest).board, host, guest))
	}
	if got := ranking(cy, "memory leaderboard", "by", "duels"); got != "1 bob 2, 2 ann 1" {
		t.Errorf("the board is %q", got)
	}
}
