package e2e

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// awaitFaceDown waits until a board says text and has no unmatched card up.
func awaitFaceDown(w *bottest.World, board *fake.Message, text string) *fake.Message {
	return w.AwaitEdit(board, func(m *fake.Message) bool {
		return len(bottest.Showing(m)) == 0 && strings.Contains(m.Content, text)
	})
}

func TestEverySizeAndThemePlaysToItsEnd(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	for _, c := range []struct {
		size, theme, par string
		rows             []int
	}{
		{"small", "fruit", "9.2", []int{4, 4, 4, 1}},
		{"medium", "animals", "12.4", []int{4, 4, 4, 4, 1}},
		{"large", "space", "15.6", []int{5, 5, 5, 5, 1}},
		{"huge", "space", "18.8", []int{5, 5, 5, 5, 5}},
	} {
		board := ann.Do("memory play", "size", c.size, "theme", c.theme)
		var widths []int
		for _, row := range board.Components {
			widths = append(widths, len(row.Components))
		}
		buttons := board.Buttons()
		if !slices.Equal(widths, c.rows) || buttons[0].Label != "A1" || buttons[len(buttons)-1].Label != "Restart" || board.Ephemeral() {
			t.Fatalf("a %s board is laid out as %v", c.size, board.Components)
		}
		end := awaitFaceDown(w, ann.Clear(board), "Cleared in")
		bottest.Want(t, end, "new personal best", c.par)
		faces := map[string]int{}
		for i, card := range bottest.Cards(end) {
			if faces[card.EmojiName()]++; !card.Disabled || buttons[i].Emoji != nil {
				t.Fatalf("card %d went from %+v to %+v", i, buttons[i], card)
			}
		}
		if len(faces) != len(buttons)/2 {
			t.Errorf("a %s board has the faces %v", c.size, faces)
		}
	}
}

func TestAMissTurnsBackByItself(t *testing.T) {
	w := newWorld(t, fake.Options{})
	w.Run(func(config *bot.Config) { config.Memory.MissSeconds = 3 })
	ann := w.Player("ann")
	board, pairs := ann.KnownBoard()
	ann.Flip(board, pairs[0][0])
	second, third := ann.PressCard(board, pairs[1][0]), ann.PressCard(board, pairs[0][1])
	miss := w.Await(second).Message
	if bottest.Want(t, miss, "do not match"); len(bottest.Showing(miss)) != 2 {
		t.Fatalf("the miss shows cards %v", bottest.Showing(miss))
	}
	awaitFaceDown(w, board, miss.Content)
	// This press was made during the miss, and arrives after the next flip.
	ann.Flip(board, pairs[0][0])
	if answer := w.Await(third); answer.Callback != fake.CallbackDeferUpdate {
		t.Errorf("a press made during the miss got callback %d", answer.Callback)
	}
	bottest.Want(t, ann.Flip(board, pairs[0][0]), "is up")
}

func TestPressesThatChangeNothing(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	board := ann.Do("memory play")
	up := ann.Flip(board, 3)
	if again := ann.Flip(board, 3); again.Text() != up.Text() || !strings.Contains(up.Text(), "0 moves") {
		t.Errorf("the same card twice gave:\n%s", again.Text())
	}
	for _, button := range []int{0, 16} {
		notice := w.Player("bob").Flip(board, button)
		if bottest.Want(t, notice, "someone else's"); !notice.Ephemeral() {
			t.Error("a bystander's notice is public")
		}
	}
	flip := board.Buttons()[0].CustomID
	for _, forged := range []string{"hello", "9:mf:1:2:3:4", "1:mf:1", flip + "99"} {
		w.Await(ann.Forge(board, forged))
	}
	w.Await(ann.Raw(fake.CommandInteraction, nil, `{"id":"1","name":"wordle","type":1,"options":[{"name":"guess","type":1,"options":[{"name":"word","type":4,"value":5}]}]}`))
	bottest.Want(t, w.Await(ann.Raw(fake.CommandInteraction, nil, `{"id":"1","name":"chess","type":1}`)).Message, "don't know")

	resumed := ann.Do("memory play")
	bottest.Want(t, ann.Flip(board, 0), "replaced by a newer one")
	if !slices.Equal(bottest.Showing(resumed), []int{3}) || !slices.Equal(bottest.Showing(ann.Flip(resumed, 3)), []int{3}) {
		t.Errorf("the resumed game shows %v", bottest.Showing(resumed.Latest()))
	}
	question := ann.Do("memory play", "theme", "fruit")
	dealt, err := ann.PressButton(question, "Start over").WaitFollowup(w.Context())
	if err != nil || len(bottest.Showing(dealt)) != 0 {
		t.Error("an option did not deal anew")
	}
}

func TestNothingFromBeforeARestartChangesTheNewDeal(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running := w.Run(nil)
	ann := w.Player("ann")
	old, pairs := ann.KnownBoard()
	ann.Flip(old, pairs[0][0])
	bottest.Want(t, ann.Flip(old, pairs[1][0]), "do not match")

	fresh := ann.Flip(ann.Restart(old), 5)
	ann.Flip(old, 7)
	ann.Click(old, "Restart")
	// A clean stop waits for the old miss's timer.
	running.Stop()
	if end := old.Latest(); end.Text() != fresh.Text() || !reflect.DeepEqual(end.Components, fresh.Components) {
		t.Errorf("the new deal went from\n%s\nto\n%s", fresh.Text(), end.Text())
	}
	w.Run(nil)
	if stored := ann.Do("memory play"); !slices.Equal(bottest.Showing(stored), []int{5}) {
		t.Errorf("the stored game shows %v", bottest.Showing(stored))
	}
}

func TestAnOldGameOffersANewOne(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	board := ann.Do("memory play")
	w.Discord.Advance(23 * time.Hour)
	bottest.Want(t, ann.Flip(board, 0), "is up")
	w.Discord.Advance(24 * time.Hour)
	expired := ann.Flip(board, 1)
	bottest.Want(t, expired, "expired")
	bottest.Want(t, ann.Click(expired, "New game"), "0 of 8 pairs")
}

func TestTenPressesInASecondAreEachAnsweredOnce(t *testing.T) {
	w := newWorld(t, fake.Options{})
	w.Run(func(config *bot.Config) { config.RateLimit = 10 })
	ann := w.Player("ann")
	board := ann.Do("memory play")
	var presses []*fake.Interaction
	for card := range 10 {
		presses = append(presses, ann.PressCard(board, card))
	}
	for _, answer := range w.AtOnce(presses...) {
		if answer.Callback != fake.CallbackUpdate && answer.Callback != fake.CallbackDeferUpdate {
			t.Errorf("a press got callback %d", answer.Callback)
		}
	}
	if calls := w.Discord.Stats().Calls[fake.KindCallback]; calls != 11 {
		t.Errorf("%d callbacks for 11 interactions", calls)
	}
}
