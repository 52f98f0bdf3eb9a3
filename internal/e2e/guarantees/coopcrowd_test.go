package guarantees

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/anishathalye/porcupine"

	fake "tilebot/internal/fakediscord"
)

// coopCrowd has a member for each hand, and they guess until the rows are used up.
type coopCrowd struct {
	*crowd
	end heard
}

func newCoopCrowd(c *crowd) crowdGame { return &coopCrowd{crowd: c} }

func (c *coopCrowd) play(ctx context.Context, random *rand.Rand) error {
	err := allHands(random, func(hand int, random *rand.Rand) error {
		return c.guessUntilOver(ctx, hand, hand, c.post, random, readCoop)
	})
	if err == nil {
		c.end, err = c.insist(ctx, 0, move{verb: toLook}, buttonOf(c.post, "Refresh"), readCoop)
	}
	return err
}

func (*coopCrowd) model() porcupine.Model { return crowdModelOf(coopBoard{}, coopBoard.play) }

func (c *coopCrowd) wantEnded(ctx context.Context) error {
	return c.wantCounted(ctx, "wordle stats", "Co-op:", func(member int) bool { return slices.Contains(strings.Fields(c.end.board), nameOf(member)) })
}

var (
	coopWordings = []wording{
		{"ended before your guess", "over"}, {"on the board already", "tried"}, {"You made the last guess", "wait"},
		{"Out of guesses", "ended"}, {"Co-op Wordle", "playing"},
	}
	signedRow = regexp.MustCompile("(?m)^[🟩🟨⬛]+ `([A-Z]+)` (m\\d+)")
)

func readCoop(m *fake.Message) heard {
	out := heard{verdict: verdictOf(m, coopWordings)}
	if out.verdict != "" {
		for _, row := range signedRow.FindAllStringSubmatch(m.Text(), -1) {
			out.board += strings.ToLower(row[1]) + " " + row[2] + " "
		}
	}
	return out
}
