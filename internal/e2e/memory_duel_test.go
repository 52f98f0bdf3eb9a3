package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

// duel is a small duel as its two players see it.
type duel struct {
	t             *testing.T
	w             *bottest.World
	mover, waiter *bottest.Player
	// board is the answer to the latest move.
	board *fake.Message
}

func startDuel(t *testing.T, w *bottest.World, host, guest *bottest.Player) *duel {
	t.Helper()
	return &duel{t, w, guest, host, guest.Click(host.Invite(guest), "Accept")}
}

// scoutedDuel returns a duel at 0 – 0 with the guest to play, and all its pairs.
func scoutedDuel(t *testing.T, w *bottest.World, host, guest *bottest.Player) (*duel, [][2]int) {
	t.Helper()
	for {
		d, firstWith := startDuel(t, w, host, guest), map[string]int{}
		var pairs [][2]int
		for card := 0; card < 12 && !bottest.Says(d.board, "match!"); card += 2 {
			for _, seen := range []int{card, card + 1} {
				face := d.flip(seen)
				if twin, known := firstWith[face]; known {
					pairs = append(pairs, [2]int{twin, seen})
				}
				firstWith[face] = seen
			}
		}
		if !bottest.Says(d.board, "match!") {
			return d, pairs
		}
	}
}

// flip has the mover turn up a card, sees a miss out, and returns the card's face.
func (d *duel) flip(card int) string {
	d.t.Helper()
	d.board = d.mover.Flip(d.board, card)
	if bottest.Says(d.board, "do not match") {
		d.mover, d.waiter = d.waiter, d.mover
		d.w.Discord.Advance(2 * time.Second)
	}
	if !bottest.Says(d.board, "🏆") && !bottest.Says(d.board, "🤝") {
		bottest.Want(d.t, d.board, "**"+d.mover.User.Username+"** to play")
	}
	return d.board.Buttons()[card].EmojiName()
}

func (d *duel) take(pairs ...[2]int) {
	d.t.Helper()
	for _, pair := range pairs {
		d.flip(pair[0])
		d.flip(pair[1])
	}
}

func TestADuelIsWonOnPairsOrDrawn(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	d, pairs := scoutedDuel(t, w, ann, bob)
	d.take(pairs[0], pairs[1], [2]int{pairs[2][0], pairs[3][0]}, pairs[2], pairs[3], pairs[4])
	bottest.Want(t, d.board, "**ann** 3 – 2 **bob**", "**ann** to play")
	d.flip(pairs[5][0])
	// The last card is pressed twice, and one of those presses is delivered twice.
	last := ann.PressCard(d.board, pairs[5][1])
	w.AtOnce(last, last, ann.PressCard(d.board, pairs[5][1]))
	bottest.Want(t, d.waiter.Click(d.board, "Resign"), "**ann** 4 – 2 **bob**", "**ann** wins!")

	d, pairs = scoutedDuel(t, w, ann, bob)
	d.take(pairs[0], pairs[1], pairs[2], [2]int{pairs[3][0], pairs[4][0]}, pairs[3], pairs[4], pairs[5])
	bottest.Want(t, d.board, "3 – 3", "It's a draw")
	if slices.ContainsFunc(bottest.Cards(d.board), func(b fake.Component) bool { return !b.Disabled }) {
		t.Errorf("a finished duel can be pressed: %s", bottest.Look(d.board))
	}
	bottest.WantDuels(t, ann, 1, 1, 0)
	bottest.WantDuels(t, bob, 0, 1, 1)
}

func TestOnlyTheGuestAcceptsAndOnlyOnce(t *testing.T) {
	w := playing(t)
	ann, bob, cy := w.Player("ann"), w.Player("bob"), w.Player("cy")
	invitation := ann.Invite(bob)
	if !slices.Equal(invitation.Pinged.Users, []string{bob.User.ID}) || invitation.Ephemeral() {
		t.Errorf("the invitation pings %+v; private: %v", invitation.Pinged, invitation.Ephemeral())
	}
	bottest.WantPrivate(t, ann.Click(invitation, "Accept"), "Only **bob** can accept")
	bottest.WantPrivate(t, cy.Click(invitation, "Accept"), "someone else's")
	bottest.WantPrivate(t, cy.Click(invitation, "Decline"), "someone else's")

	answers := w.AtOnce(bob.PressButton(invitation, "Accept"), bob.PressButton(invitation, "Accept"))
	d := &duel{t, w, bob, ann, answers[0].Message}
	for card := 0; d.mover == bob; card++ {
		d.flip(card)
	}
	for _, label := range []string{"Accept", "Decline"} {
		bottest.Want(t, bob.Click(invitation, label), d.board.Content)
	}
	bottest.WantPrivate(t, cy.Click(d.board, "Resign"), "someone else's")
	bottest.WantPrivate(t, cy.Flip(d.board, 11), "someone else's")
	bottest.WantPrivate(t, bob.Flip(d.board, 11), "**ann**'s turn")
}

func TestADuelThatNeverStartsCountsForNobody(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	bottest.WantPrivate(t, ann.Invite(ann), "can't duel yourself")
	robot := w.Discord.AddUser(fake.User{Username: "robot", Bot: true})
	bottest.WantPrivate(t, ann.DoWith("memory duel", fake.UserArg("opponent", robot)), "Bots can't press buttons")

	for decliner, text := range map[*bottest.Player]string{bob: "**bob** declined", ann: "**ann** called off"} {
		invitation := ann.Invite(bob)
		bottest.Want(t, decliner.Click(invitation, "Decline"), text)
		late := bob.Click(invitation, "Accept")
		if bottest.Want(t, late, text); len(late.Buttons()) != 1 || late.Buttons()[0].Label != "Home" {
			t.Errorf("a declined duel has buttons: %s", bottest.Look(late))
		}
	}
	forgotten := ann.Invite(bob)
	w.Discord.Advance(24 * time.Hour)
	bottest.Want(t, bob.Click(forgotten, "Accept"), "expired")
	bottest.WantDuels(t, ann, 0, 0, 0)
	bottest.WantDuels(t, bob, 0, 0, 0)
}

func TestWhenBothDuellistsPressAtOnceOnlyTheMoversCardsTurn(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	d, pairs := scoutedDuel(t, w, ann, bob)
	for range slow.Size(5, 50) {
		// The mover's miss passes the turn while the other's presses are on their way.
		w.AtOnce(
			d.waiter.PressCard(d.board, pairs[2][0]), d.mover.PressCard(d.board, pairs[0][0]),
			d.mover.PressCard(d.board, pairs[1][0]), d.waiter.PressCard(d.board, pairs[2][1]))
		w.Discord.Advance(2 * time.Second)
		d.mover, d.waiter = d.waiter, d.mover
		// A button of the turn before only redraws.
		d.board = d.mover.Flip(d.board, pairs[3][0])
		if bottest.Want(t, d.board, "0 – 0", "do not match", "**"+d.mover.User.Username+"** to play"); len(bottest.Showing(d.board)) > 0 {
			t.Fatalf("cards are up: %s", bottest.Look(d.board))
		}
	}
}

func TestAClaimNeedsFiveIdleMinutesAndRacesFairly(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	claimable := func() *duel {
		d := startDuel(t, w, ann, bob)
		w.Discord.Advance(4 * time.Minute)
		bottest.WantPrivate(t, ann.Flip(d.board, 0), "**bob**'s turn", "you can claim")
		w.Discord.Advance(time.Minute)
		d.board = ann.Flip(d.board, 0)
		return d
	}
	d := claimable()
	bottest.WantPrivate(t, bob.Click(d.board, "Claim the win"), "It's your turn")
	bottest.Want(t, bob.Flip(d.board, 0), "is up")
	bottest.Want(t, ann.Click(d.board, "Claim the win"), "is up", "**bob** to play.")

	d = claimable()
	bottest.Want(t, ann.Click(d.board, "Claim the win"), "**ann** wins!", "**bob** ran out of time")
	claims := 1
	for round := range slow.Size(6, 50) {
		d = claimable()
		race := []*fake.Interaction{ann.PressButton(d.board, "Claim the win"), bob.PressCard(d.board, 0), ann.PressButton(d.board, "Claim the win")}
		answers := w.AtOnce(race[round%2:]...)
		claimed := bottest.Says(answers[0].Message, "ran out of time")
		for _, answer := range answers {
			if bottest.Says(answer.Message, "ran out of time") != claimed || (len(bottest.Showing(answer.Message)) == 0) != claimed {
				t.Fatalf("one player saw\n%s\nand the other\n%s", bottest.Look(answers[0].Message), bottest.Look(answer.Message))
			}
		}
		if claimed {
			claims++
		}
	}
	bottest.WantDuels(t, ann, claims, 0, 0)
	bottest.WantDuels(t, bob, 0, 0, claims)
}

func TestWhenBothResignAtOnceOneWins(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	bottest.Want(t, ann.Resign(startDuel(t, w, ann, bob).board), "**bob** wins!", "**ann** resigned")
	annWon, bobWon := 0, 1
	for range slow.Size(6, 50) {
		// Duels that were begun in the last seconds count towards Ann's limit, even once they are over.
		w.Discord.Advance(5 * time.Second)
		board := startDuel(t, w, ann, bob).board
		resign := func(p *bottest.Player) *fake.Interaction {
			return p.PressButton(p.Click(board, "Resign"), "Yes, resign")
		}
		answers := w.AtOnce(resign(ann), resign(bob))
		if bottest.Says(answers[0].Message, "You have resigned") == bottest.Says(answers[1].Message, "You have resigned") {
			t.Fatalf("they were told %q and %q", answers[0].Message.Text(), answers[1].Message.Text())
		}
		if bottest.Says(answers[1].Message, "You have resigned") {
			annWon++
		} else {
			bobWon++
		}
	}
	bottest.WantDuels(t, ann, annWon, 0, bobWon)
	bottest.WantDuels(t, bob, bobWon, 0, annWon)
}

func TestDuelsThatAreOnlyResignedEarnNoPlace(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	for range 5 {
		board := bob.Click(ann.DoWith("memory duel", fake.UserArg("opponent", bob.User)), "Accept")
		bottest.Want(t, bob.Resign(board), "too early")
	}
	wantList(t, bottest.Ranking(ann.Do("memory leaderboard", "by", "duels")))
	bottest.Want(t, ann.Do("memory stats"), "**5** won", "**0**")
}

func TestTheDuelBoardRanksWins(t *testing.T) {
	w := playing(t)
	ann, bob, cy := w.Player("ann"), w.Player("bob"), w.Player("cy")
	bottest.Want(t, ann.Do("memory leaderboard", "by", "duels"), "No duels won yet")
	// Bob only ever accepts, and runs no command.
	for _, players := range [][2]*bottest.Player{{cy, bob}, {ann, bob}, {cy, ann}} {
		host, guest := players[0], players[1]
		host.Resign(bottest.Contest(startDuel(t, w, host, guest).board, host, guest))
	}
	if got := strings.Join(bottest.Ranking(cy.Do("memory leaderboard", "by", "duels")), ", "); got != "1 bob 2, 2 ann 1" {
		t.Errorf("the board is %q", got)
	}
}
