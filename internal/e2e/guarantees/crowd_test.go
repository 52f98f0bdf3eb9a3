package guarantees

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/anishathalye/porcupine"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// crowdGame is a co-op board, a race or a party, with the members who play it.
type crowdGame interface {
	// play goes on from wherever the game is, as far as its members take it.
	play(ctx context.Context, random *rand.Rand) error
	// The rest is for a game that has been played.
	model() porcupine.Model
	// wantEnded fails unless the game has ended, or does so by itself, and has counted once.
	wantEnded(ctx context.Context) error
}

// crowdKind is one way for a crowd to play.
type crowdKind struct {
	name, command string
	options       []fake.Arg
	members       int
	game          func(*crowd) crowdGame
	// moves is about how many a game takes.
	moves int
	// reaches lists the kinds of operation that a run must have to show anything.
	reaches []string
}

var crowdKinds = []crowdKind{
	{
		name: "a co-op board", command: "wordle coop", members: hands, game: newCoopCrowd, moves: 16,
		reaches: []string{"guess playing", "guess tried", "guess wait", "guess ended", "guess over"},
	},
	{
		name: "a full race", command: "wordle race", members: mostEntrants, game: newRaceCrowd, moves: 30,
		reaches: []string{"join lobby", "join joined", "join full", "start running"},
	},
	{
		name: "a small race", command: "wordle race", members: runners, game: newRaceCrowd, moves: 24,
		reaches: []string{"guess playing", "guess tried", "guess lost", "guess over", "look ended"},
	},
	{
		name: "a party", command: "memory party", options: []fake.Arg{fake.String("size", "small")}, members: partyGuests, game: newPartyCrowd, moves: 80,
		reaches: []string{"flip playing", "flip held", "flip during a miss", "flip others first", "flip ended"},
	},
}

// crowdWords are few enough that members often pick the same.
var crowdWords = bottest.Misses(5, 12)

// crowd is what the members of a channel did to one public post, and were told.
type crowd struct {
	timeline
	crowdGame
	members []*bottest.Player
	post    *fake.Message
	// onAnswer, if set, is called with the number of moves so far as each is answered.
	onAnswer func(moves int)

	mu         sync.Mutex
	operations []porcupine.Operation
	// untold counts the moves that were cutOff, or whose answer does not tell what they did.
	untold, cutOff int
}

// open has a game posted in a new channel.
func (k crowdKind) open(ctx context.Context, w *bottest.World) (*crowd, error) {
	c, channel := &crowd{timeline: timeline{w, time.Now()}}, w.Discord.AddChannel(w.Guild, "games")
	for member := range k.members {
		c.members = append(c.members, w.Player(nameOf(member)).In(channel))
	}
	posted, _, err := c.await(ctx, 0, c.members[0].Command(k.command, k.options...))
	c.post, c.crowdGame = posted.Message, k.game(c)
	return c, err
}

// record plays one game without a break.
func (k crowdKind) record(ctx context.Context, w *bottest.World, random *rand.Rand) ([]recording, error) {
	c, err := k.open(ctx, w)
	if err == nil {
		err = c.play(ctx, random)
	}
	if err != nil {
		return nil, err
	}
	return []recording{c.recording()}, nil
}

func (c *crowd) recording() recording { return recording{c.model(), c.operations} }

// leftOpen is the end of an operation that may take effect at any later time.
const leftOpen = math.MaxInt64

// send delivers a move and records its answer, as read tells it. A move with no such
// answer is left open to the end of the history, so that it may count once or not at all.
func (c *crowd) send(ctx context.Context, hand int, in move, interaction *fake.Interaction, read func(*fake.Message) heard) (out heard, _ error) {
	// Each move that is left open doubles the orders to try.
	const mostUntold, mostMoves = 2 * hands, 5000
	in.at = timeOf(interaction)
	answer, operation, err := c.await(ctx, hand, interaction)
	if err != nil {
		operation.Return = leftOpen
	} else if out = read(answer.Message); out.verdict == "" {
		return out, fmt.Errorf("%+v was answered with %+v", in, answer.Message)
	}
	operation.Input, operation.Output = in, out
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.operations = append(c.operations, operation); len(c.operations) > mostMoves {
		return out, errors.New("the game does not come to an end")
	}
	switch {
	case errors.Is(err, errInconclusive):
		c.untold++
	case err != nil:
		c.untold++
		c.cutOff++
	case c.onAnswer != nil:
		c.onAnswer(len(c.operations))
	}
	if errors.Is(err, errInconclusive) && c.untold <= mostUntold {
		return out, nil
	}
	return out, err
}

// insist sends a move that is safe to repeat until its answer tells what it did.
func (c *crowd) insist(ctx context.Context, hand int, in move, customID string, read func(*fake.Message) heard) (out heard, err error) {
	for out.verdict == "" && err == nil {
		out, err = c.send(ctx, hand, in, c.members[in.member].Forge(c.post, customID), read)
	}
	return out, err
}

// guessUntilOver has a member guess through the Guess button of a board, until told that it is too late.
func (c *crowd) guessUntilOver(ctx context.Context, hand, member int, board *fake.Message, random *rand.Rand, read func(*fake.Message) heard) error {
	p := c.members[member]
	asked, _, err := c.await(ctx, hand, p.Forge(board, buttonOf(board, "Guess")))
	for out := (heard{}); err == nil && out.verdict != "over"; {
		word := crowdWords[random.IntN(len(crowdWords))]
		typed := p.Submit(asked.Modal, map[string]string{asked.Modal.Inputs()[0].CustomID: word})
		out, err = c.send(ctx, hand, move{member: member, verb: toGuess, word: word}, typed, read)
	}
	return err
}

// wantCounted fails unless each member's stats have line for one game if they took part, and else none.
func (c *crowd) wantCounted(ctx context.Context, command, line string, tookPart func(member int) bool) error {
	c.w.Settle()
	for member, p := range c.members {
		stats, err := p.Command(command).Wait(ctx)
		if err != nil {
			return err
		}
		played := tookPart(member)
		if bottest.Says(stats.Message, line) != played || bottest.Says(stats.Message, line+" **1** played") != played {
			return fmt.Errorf("%s took part: %v, and has the stats:\n%s", nameOf(member), played, stats.Message.Text())
		}
	}
	return nil
}
