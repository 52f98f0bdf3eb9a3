package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

// startRace returns the post of a race that has started, and each racer's board.
func startRace(racers ...*bottest.Player) (post *fake.Message, lanes []*fake.Message) {
	lobby := racers[0].Do("wordle race")
	for _, racer := range racers[1:] {
		racer.Click(lobby, "Join")
	}
	post = racers[0].Click(lobby, "Start")
	for _, racer := range racers {
		lanes = append(lanes, racer.Click(post, "Play"))
	}
	return post, lanes
}

func wantWithinEditLimits(t *testing.T, w *bottest.World) {
	t.Helper()
	if stats := w.Discord.Stats(); stats.RateLimited > 0 {
		t.Errorf("%d calls went over Discord's limits: %v", stats.RateLimited, stats.Calls)
	}
}

func awaitCount(t *testing.T, w *bottest.World, m *fake.Message, text string, want int) *fake.Message {
	t.Helper()
	latest, err := m.WaitUntil(w.Context(), func(m *fake.Message) bool { return strings.Count(m.Text(), text) == want })
	if err != nil {
		t.Fatalf("want %d of %q: %v\n%s", want, text, err, m.Latest().Text())
	}
	return latest
}

func TestAFullRaceStaysWithinTheEditLimits(t *testing.T) {
	slow.Test(t)
	w := playing(t)
	var racers []*bottest.Player
	for i := range 25 {
		racers = append(racers, w.Player(fmt.Sprint("racer", i)))
	}
	post, lanes := startRace(racers...)
	for round, miss := range misses(5) {
		var guesses []*fake.Interaction
		for i, racer := range racers {
			guesses = append(guesses, typeIn(t, w, racer, lanes[i], "Guess", miss)())
		}
		if w.Replies(guesses...); round < 5 {
			wantNo(t, awaitCount(t, w, post, fmt.Sprintf(" %d/6 ", round+1), 25), "`", strings.ToUpper(miss))
		}
	}
	bottest.Want(t, awaitCount(t, w, post, " X/6 ", 25), "The word was", "Nobody found it")
	wantWithinEditLimits(t, w)
}

func TestARaceEndsByItselfAfterARestart(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, ann, bob := w.Run(nil), w.Player("ann"), w.Player("bob")
	post, lanes := startRace(ann, bob)
	ann.Fill(lanes[0], "Guess", misses(5)[0])
	running.Stop()
	w.Discord.Advance(5 * time.Minute)
	w.Run(nil)
	end := w.AwaitText(post, "The word was")
	bottest.Want(t, end, "ann ran out of time", "bob has not guessed")
	bottest.Want(t, bob.Click(end, "Rematch"), "**bob** starts")
}

func TestARacersBoardEndsByItself(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	_, lanes := startRace(ann, w.Player("bob"))
	// That leaves a longer wait than a stop would sit out.
	w.Discord.Advance(5*time.Minute - 12*time.Second)
	bottest.Want(t, ann.Fill(lanes[0], "Guess", misses(5)[0]), "Deadline")
	bottest.Button(t, w.AwaitText(lanes[0], "You ran out of time"), "Home")
}

func TestAMovedCoopBoardIsTakenDown(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	old := ann.Fill(ann.Do("wordle coop"), "Guess", misses(5)[0])
	bottest.Want(t, ann.Do("wordle coop"), strings.ToUpper(misses(5)[0]))
	if left := w.AwaitText(old, "has moved"); len(left.Buttons()) != 1 || left.Buttons()[0].Label != "Home" {
		t.Errorf("the old board has %v", left.Buttons())
	}
}

func TestSharedGamesWorkWhereTheBotCannotEdit(t *testing.T) {
	w := newWorld(t, fake.Options{UserInstall: true})
	running := w.Run(nil)
	group := w.Discord.AddGroupDM("friends")
	ann, bob := w.Player("ann").In(group), w.Player("bob").In(group)

	old := ann.Do("wordle coop")
	board := bob.Do("wordle coop")
	bottest.Want(t, ann.Fill(old, "Guess", misses(5)[0]), "has moved")
	bottest.Want(t, bob.Click(board, "Refresh"), "` ann")

	post, lanes := startRace(ann, bob)
	bob.Fill(lanes[1], "Guess", misses(5)[0])
	bottest.Want(t, ann.Click(post, "Refresh"), "Press **Refresh**", "1/6 bob")
	w.Discord.Advance(5 * time.Minute)
	end := ann.Click(post, "Refresh")
	bottest.Want(t, end, "The word was")
	lobby := ann.Click(end, "Rematch")
	bob.Click(end, "Rematch")
	bottest.Want(t, bob.Click(lobby, "Join"), "2 of 25")

	party := ann.Do("memory party", "size", "small")
	bottest.Want(t, bob.Flip(party, 0), "**bob** has the move")
	w.Discord.Advance(11 * time.Second)
	bottest.Want(t, ann.Click(party, "Refresh"), "**bob** ran out of time")

	if running.Stop(); w.Discord.Stats().Calls[fake.KindEditMessage] > 0 {
		t.Error("the bot has tried to edit in a channel that it is not in")
	}
}
