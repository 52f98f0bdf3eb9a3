package guarantees

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"sync"
	"time"

	"github.com/anishathalye/porcupine"
	"golang.org/x/sync/errgroup"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
)

const (
	// hands is how many clients play one game at once.
	hands = 5
	// A Wordle game takes only six guesses, so most actions go to the memory game.
	guessesPerHand, pressesPerHand = 3, 22
)

// errInconclusive means that a starved machine or a jump of the clock made the bot defer an
// answer or give up on Redis, so that the answer does not tell what a press did.
var errInconclusive = errors.New("an answer came too late to tell")

// recording is the operations on one game, and the model that should explain them.
type recording struct {
	model      porcupine.Model
	operations []porcupine.Operation
}

// timeline dates the operations of one history.
type timeline struct {
	w     *bottest.World
	began time.Time
}

// history is what one player did from several clients at once, and was told.
type history struct {
	timeline
	player *bottest.Player
	board  *fake.Message

	mu               sync.Mutex
	presses, guesses []porcupine.Operation
	// seen lets the hands find pairs, so that games come to their end.
	seen map[uint64]*[modelCards]string
}

// record has a new player guess at answer and play a small memory game.
func record(ctx context.Context, w *bottest.World, answer string, random *rand.Rand) ([]recording, error) {
	words := append(bottest.Misses(5, 9), answer)
	h := &history{timeline: timeline{w, time.Now()}, player: w.Player("ann"), seen: map[uint64]*[modelCards]string{}}
	dealt, err := h.player.Command("memory play", fake.String("size", "small")).Wait(ctx)
	if err != nil {
		return nil, err
	}
	if h.board = dealt.Message; !bottest.Says(h.board, "0 moves") {
		return nil, errInconclusive
	}
	err = allHands(random, func(hand int, random *rand.Rand) (err error) {
		for i := 0; i < guessesPerHand+pressesPerHand && err == nil; i++ {
			// Some hands guess first, and the others guess between presses.
			if i < guessesPerHand*(1+hand%2) && i%(1+hand%2) == 0 {
				err = h.guess(ctx, hand, words[random.IntN(len(words))])
			} else {
				err = h.press(ctx, hand, random)
			}
		}
		return err
	})
	return []recording{
		{modelOf(table{deal: readBoard(h.board).deal}, table.step), h.presses},
		{modelOf(sheet{answer: answer}, sheet.step), h.guesses},
	}, err
}

// allHands runs play for each hand at once, each with a random stream of its own.
func allHands(random *rand.Rand, play func(hand int, random *rand.Rand) error) error {
	var group errgroup.Group
	for hand := range hands {
		random := rand.New(rand.NewPCG(random.Uint64(), 0))
		group.Go(func() error { return play(hand, random) })
	}
	return group.Wait()
}

// await returns an interaction's answer, and an operation that spans the wait.
func (l timeline) await(ctx context.Context, hand int, interaction *fake.Interaction) (fake.Answer, porcupine.Operation, error) {
	const deferAfter = 2 * time.Second
	called := time.Since(l.began)
	answer, err := interaction.Wait(ctx)
	// The bot defers a press that is old when it arrives, which looks just like refusing it during a miss.
	overtaken := answer.Callback == fake.CallbackDeferUpdate && l.w.Discord.Now().Sub(timeOf(interaction)) >= deferAfter
	if err == nil && (overtaken || answer.Latency >= deferAfter || bottest.Says(answer.Message, "my storage")) {
		err = errInconclusive
	}
	return answer, porcupine.Operation{ClientId: hand, Call: int64(called), Return: int64(time.Since(l.began))}, err
}

// timeOf returns the time by which the rules judge an interaction.
func timeOf(interaction *fake.Interaction) time.Time {
	return time.UnixMilli(int64(idOf(interaction.ID)>>22) + 1420070400000)
}

var verdicts = []wording{
	{"already over", "over"}, {"already tried", "tried"}, {"Streak: **1** (best 1)", "won"}, {"Out of guesses", "lost"}, {" left.", "playing"},
}

func (h *history) guess(ctx context.Context, hand int, word string) error {
	answer, operation, err := h.await(ctx, hand, guess(h.player, word))
	if err != nil {
		return err
	}
	operation.Input, operation.Output = word, scored{verdictOf(answer.Message, verdicts), rowsOf(answer.Message)}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.guesses = append(h.guesses, operation)
	return nil
}

func (h *history) press(ctx context.Context, hand int, random *rand.Rand) error {
	// This lets a few presses pass for each miss, however fast the machine.
	h.w.Discord.Advance(modelMiss / 10)
	board := h.board.Latest()
	view := readBoard(board)
	in := pressed{deal: view.deal, card: h.choose(view, random)}
	button := in.card
	if in.card == restart {
		button = modelCards
	}
	// Forge presses a matched card too, as a client whose view is behind would.
	interaction := h.player.Forge(board, board.Buttons()[button].CustomID)
	in.id, in.at = idOf(interaction.ID), timeOf(interaction)
	answer, operation, err := h.await(ctx, hand, interaction)
	if err != nil {
		return err
	}
	out := shown{silent: true}
	if bottest.Says(answer.Message, "start over?") {
		out = shown{asked: true}
	} else if answer.Message != nil {
		if _, _, isBoard := bottest.Tally(answer.Message); !isBoard {
			return fmt.Errorf("a press was answered with %q", answer.Message.Text())
		}
		out = readBoard(answer.Message)
	}
	operation.Input, operation.Output = in, out
	h.mu.Lock()
	defer h.mu.Unlock()
	h.presses = append(h.presses, operation)
	for _, told := range out.told {
		if h.seen[out.deal] == nil {
			h.seen[out.deal] = new([modelCards]string)
		}
		h.seen[out.deal][told.card] = told.face
	}
	return nil
}

// choose mostly presses a card whose twin has been seen, if there is one.
func (h *history) choose(view shown, random *rand.Rand) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	if random.IntN(40) == 0 || view.moves == 0 && random.IntN(8) == 0 {
		return restart
	}
	if faces := h.seen[view.deal]; faces != nil && random.IntN(4) > 0 {
		for card, face := range faces {
			for twin := range card {
				if face != "" && faces[twin] == face && !view.matched[card] {
					return []int{card, twin}[random.IntN(2)]
				}
			}
		}
	}
	return random.IntN(modelCards)
}

var namedCard = regexp.MustCompile("`([A-C])([1-4])` \\*\\*(\\w+)")

func readBoard(board *fake.Message) shown {
	_, ids := control.Parse(board.Buttons()[0].CustomID)
	view := shown{deal: ids[1], moves: movesOf(board), told: toldOn(board)}
	for card, button := range bottest.Cards(board) {
		view.matched[card] = button.Disabled
	}
	return view
}

func toldOn(board *fake.Message) (told []toldCard) {
	for _, name := range namedCard.FindAllStringSubmatch(board.Content, -1) {
		told = append(told, toldCard{int(name[1][0]-'A')*4 + int(name[2][0]-'1'), name[3]})
	}
	return told
}
