package e2e

import (
	"bytes"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestTheGuessBoxOpensPlainIfDiscordRefusesItsRows(t *testing.T) {
	w := playing(t)
	ann, words := w.Player("ann"), misses(5)
	board := ann.Guess(words[0])
	if rows := w.Await(ann.PressButton(board, "Guess")).Modal.Text(); !strings.Contains(rows, strings.ToUpper(words[0])) {
		t.Fatalf("the box has %q", rows)
	}
	board = ann.Fill(board, "Guess", words[1])
	w.Discord.SetFaults(func(r fake.Request) (fault fake.Fault) {
		if r.Callback == fake.CallbackModal && bytes.Contains(r.Body, []byte(`"type":10`)) {
			fault.Code = 50035
		}
		return fault
	})
	bottest.WantRows(t, ann.Fill(board, "Guess", words[2]), words[:3]...)
}

func TestAMenuThatStartsAGameIsDrawnAgainSoThatItCanStartAnother(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	menu := ann.Click(ann.Do("games"), "Together")
	pick := ann.PressButton(menu, "Race")
	answer := w.Await(pick)
	if answer.Callback != fake.CallbackUpdate || answer.Message.Text() != menu.Text() || len(answer.Message.Selects()) != 1 {
		t.Fatalf("the pick gets %+v", answer)
	}
	lobby, err := pick.WaitFollowup(w.Context())
	if err != nil || lobby.Ephemeral() {
		t.Fatalf("the lobby is %+v: %v", lobby, err)
	}
	bottest.Want(t, w.Player("bob").Click(lobby, "Join"), "bob")
}

func TestAPlayerGetsFromThePanelToADuelAndToAMembersStats(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	menu := ann.Click(w.Admin("admin").Do("wordle-admin panel"), "Memory")
	menu = w.Reply(ann.Select(menu, menu.Selects()[0].CustomID, "huge"))
	box := w.Await(ann.PressButton(menu, "Duel")).Modal
	bottest.Want(t, w.Reply(ann.Submit(box, nil, fake.Picked("opponent", bob.User.ID))), "12 pairs")
	bottest.WantPrivate(t, w.Reply(ann.UserCommand("Stats", bob.User)), "**bob** has not finished")
	bottest.Want(t, w.Reply(bob.UserCommand("Duel", ann.User)), "**bob** challenges")
}
