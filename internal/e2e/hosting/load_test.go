package hosting

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

const (
	// atOnce is how many players play at a time.
	atOnce = 8
	// Each of them pauses for this long between moves, which bounds the load.
	thinking = 20 * time.Millisecond
	// flipsEach cannot clear a board, so the game is still there to be looked at.
	flipsEach = 6
)

// visit is one player's games under load, as the bot's answers told them.
type visit struct {
	*fake.Client
	// guesses were all shown on the player's board.
	guesses []string
	// Of the cards pressed, flipped were shown face up.
	pressed, flipped int
}

// load is a stream of new players in a few servers.
type load struct {
	t        *testing.T
	w        *bottest.World
	channels []fake.Channel
	answer   string
	misses   []string

	// moves counts the guesses and flips acknowledged; turnedAway counts the answers
	// that the store was out of reach.
	players, moves, turnedAway atomic.Int64
	// killed is when a bot was last killed, in Unix nanoseconds.
	killed atomic.Int64

	mu     sync.Mutex
	visits []*visit
}

func newLoad(t *testing.T, w *bottest.World) *load {
	l := &load{t: t, w: w, answer: w.Answer("en5"), misses: bottest.Misses(5, 6)}
	for range 4 {
		l.channels = append(l.channels, w.Discord.AddChannel(w.Discord.AddGuild(fake.Guild{Name: "Busy"}), "general"))
	}
	return l
}

// during keeps up the load while each event happens in turn, with play before,
// between and after them. It returns the visits, all played to their end.
func (l *load) during(events ...func()) []*visit {
	l.t.Helper()
	l.visits = nil
	var players sync.WaitGroup
	var enough atomic.Bool
	stop := func() {
		enough.Store(true)
		players.Wait()
	}
	defer stop()
	for range atOnce {
		players.Go(func() {
			for !enough.Load() {
				if err := l.play(); err != nil {
					l.t.Error(err)
					return
				}
			}
		})
	}
	for _, event := range events {
		l.awaitMoves()
		event()
	}
	l.awaitMoves()
	if stop(); l.t.Failed() {
		l.t.FailNow()
	}
	return l.visits
}

// awaitMoves returns after enough moves for every player to have had a visit.
func (l *load) awaitMoves() {
	l.t.Helper()
	goal := l.moves.Load() + 15*atOnce
	bottest.Eventually(l.t, func() error {
		if l.moves.Load() < goal && !l.t.Failed() {
			return errors.New("play has stopped")
		}
		return nil
	})
}

// play has a new player flip some cards, then win in 1 to 6 guesses or lose.
func (l *load) play() error {
	n := int(l.players.Add(1))
	v := &visit{Client: l.w.Discord.Client(l.w.Discord.AddUser(fake.User{Username: fmt.Sprint("p", n)}), l.channels[n%len(l.channels)])}
	cards, err := l.ask(v.Client, "memory play")
	if err != nil {
		return err
	}
	for card := range flipsEach {
		time.Sleep(thinking)
		v.pressed++
		board, err := l.send(v.Press(cards, cards.Buttons()[card].CustomID))
		if err != nil {
			return err
		}
		if board != nil && len(bottest.Cards(board)) > 0 {
			if _, err := flipsOn(board); err != nil {
				return err
			}
			if bottest.Cards(board)[card].Emoji != nil {
				v.flipped++
				l.moves.Add(1)
			}
		}
	}
	v.guesses = append(l.misses[:n%7:n%7], l.answer)[:min(n%7+1, 6)]
	for _, word := range v.guesses {
		time.Sleep(thinking)
		board, err := l.ask(v.Client, "wordle guess", fake.String("word", word))
		if err != nil {
			return err
		}
		if played := bottest.Rows(board); !within(played, v.guesses) || !slices.Contains(played, word) {
			return fmt.Errorf("guessing %s of %v gave:\n%s", word, v.guesses, board.Text())
		}
		l.moves.Add(1)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.visits = append(l.visits, v)
	return nil
}

// send delivers an interaction, which must be answered. It returns no message if
// the answer has none, or says that the store is out of reach.
func (l *load) send(interaction *fake.Interaction) (*fake.Message, error) {
	sent := time.Now()
	ctx, cancel := context.WithTimeout(l.t.Context(), 30*time.Second)
	defer cancel()
	answer, err := interaction.Wait(ctx)
	switch {
	case err != nil && interaction.Answer().Callback == fake.CallbackDeferMessage && sent.UnixNano() < l.killed.Load():
		// Only the bot that was killed could have filled its own placeholder.
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%s got no answer: %w", interaction.User.Username, err)
	case answer.Message == nil || answer.Deleted:
		return nil, nil
	case strings.Contains(answer.Message.Text(), "my storage"), strings.Contains(answer.Message.Text(), "may not have been saved"):
		l.turnedAway.Add(1)
		return nil, nil
	}
	return answer.Message, nil
}

// ask runs a command again, as a player would, until the store is in reach.
func (l *load) ask(player *fake.Client, command string, args ...fake.Arg) (*fake.Message, error) {
	for begun := time.Now(); time.Since(begun) < 2*time.Minute; time.Sleep(thinking) {
		if message, err := l.send(player.Command(command, args...)); message != nil || err != nil {
			return message, err
		}
	}
	return nil, fmt.Errorf("/%s has been turned away for two minutes", command)
}
