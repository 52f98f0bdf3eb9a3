package guarantees

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// loadWords are what each player of a load guesses, in order.
var loadWords = bottest.Misses(5, 5)

// career is one player's part in a load: guesses and flips, one at a time, each
// of which the rules allow.
type career struct {
	player         *bottest.Player
	guesses, flips []*fake.Interaction
}

// load is players who play on a bot until it ends.
type load struct {
	w *bottest.World
	// answered has a value once a move has been confirmed.
	answered chan struct{}
	cancel   context.CancelFunc
	workers  sync.WaitGroup

	mu      sync.Mutex
	careers []*career
}

func startLoad(t *testing.T, w *bottest.World) *load {
	const atOnce = 8
	ctx, cancel := context.WithCancel(t.Context())
	l := &load{w: w, answered: make(chan struct{}, 1), cancel: cancel}
	for range atOnce {
		l.workers.Go(func() {
			for l.play(ctx) {
				continue
			}
		})
	}
	t.Cleanup(func() { l.stop() })
	return l
}

// play takes a new player through their moves, and reports whether all went well.
func (l *load) play(ctx context.Context) bool {
	c := &career{player: l.w.Player("player")}
	l.mu.Lock()
	l.careers = append(l.careers, c)
	l.mu.Unlock()
	dealt, err := c.player.Command("memory play").Wait(ctx)
	if err != nil || !bottest.Says(dealt.Message, "0 moves") {
		return false
	}
	move := func(made *[]*fake.Interaction, interaction *fake.Interaction) bool {
		*made = append(*made, interaction)
		if _, err := interaction.WaitUntil(ctx, func(a fake.Answer) bool { return bottest.ReplyIn(a) != nil }); err != nil || !confirmed(interaction) {
			return false
		}
		select {
		case l.answered <- struct{}{}:
		default:
		}
		return true
	}
	for i, word := range loadWords {
		// No miss, at the setting of loadEnv, outlasts this.
		l.w.Discord.Advance(200 * time.Millisecond)
		if !move(&c.flips, c.player.PressCard(dealt.Message, i)) || !move(&c.guesses, guess(c.player, word)) {
			return false
		}
	}
	return true
}

var loadEnv = []string{"TILEBOT_MISS_SECONDS=0.1"}

// stop returns the careers, once none is being added to.
func (l *load) stop() []*career {
	l.cancel()
	l.workers.Wait()
	return l.careers
}

// confirmed reports whether a move has been answered with a board.
func confirmed(move *fake.Interaction) bool {
	reply := bottest.ReplyIn(move.Answer())
	return bottest.Says(reply, " pairs · ") || bottest.Says(reply, " left.")
}

// audit counts the moves of careers.
type audit struct {
	// cutOff moves were sent and not confirmed; some of those were stored.
	confirmed, cutOff, cutOffButStored int
}

// check asks a running bot for each player's games. They must hold every move that
// was confirmed, none that was refused, and at most the one that was cut off.
func (a *audit) check(t *testing.T, w *bottest.World, careers []*career) {
	t.Helper()
	compare := func(moves []*fake.Interaction, stored int, board *fake.Message) {
		t.Helper()
		least, most := len(moves), len(moves)
		if last := len(moves) - 1; last >= 0 && !confirmed(moves[last]) {
			least--
			a.cutOff++
			if bottest.Says(bottest.ReplyIn(moves[last].Answer()), "did not count") {
				most--
			}
		}
		if stored < least || stored > most {
			t.Fatalf("%d moves were confirmed, of %d that may count, and %d are stored:\n%s", least, most, stored, board.Text())
		}
		a.confirmed += least
		a.cutOffButStored += stored - least
	}
	for batch := range slices.Chunk(careers, 16) {
		var asks []*fake.Interaction
		for _, c := range batch {
			asks = append(asks, c.player.Command("memory play"), c.player.Command("wordle play"))
		}
		answers := w.AtOnce(asks...)
		for i, c := range batch {
			cards, rows := answers[2*i].Message, answers[2*i+1].Message
			compare(c.flips, flipsOf(cards), cards)
			compare(c.guesses, len(bottest.Rows(rows)), rows)
			bottest.WantRows(t, rows, loadWords[:len(bottest.Rows(rows))]...)
		}
	}
}
