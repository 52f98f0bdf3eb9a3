package guarantees

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/anishathalye/porcupine"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// partyCrowd has fewer members than hands, so that whoever holds the move may press
// two cards at once. They play until the board is cleared.
type partyCrowd struct {
	*crowd

	seenMu sync.Mutex
	// faces has those that any answer has shown.
	faces   [modelCards]string
	matched [modelCards]bool
	end     *fake.Message
}

func newPartyCrowd(c *crowd) crowdGame { return &partyCrowd{crowd: c} }

func (c *partyCrowd) play(ctx context.Context, random *rand.Rand) error {
	err := allHands(random, func(hand int, random *rand.Rand) (err error) {
		member := hand % partyGuests
		for out := (heard{}); err == nil && out.verdict != "ended"; {
			if c.w.Discord.Advance(modelMiss / 3); random.IntN(100) == 0 {
				c.w.Discord.Advance(partyHold)
			}
			card := c.choose(random)
			out, err = c.send(ctx, hand, move{member: member, verb: toFlip, card: card}, c.members[member].PressCard(c.post, card), c.read)
		}
		return err
	})
	if err == nil {
		_, err = c.insist(ctx, 0, move{verb: toLook}, buttonOf(c.post, "Refresh"), c.read)
	}
	return err
}

// choose mostly presses a card of a pair that has been seen, or else one that has not.
func (c *partyCrowd) choose(random *rand.Rand) int {
	c.seenMu.Lock()
	defer c.seenMu.Unlock()
	var unseen []int
	for card, face := range c.faces {
		if twin := slices.Index(c.faces[:], face); face == "" {
			unseen = append(unseen, card)
		} else if twin < card && !c.matched[card] && random.IntN(10) > 0 {
			return []int{card, twin}[random.IntN(2)]
		}
	}
	if len(unseen) > 0 && random.IntN(10) > 0 {
		return unseen[random.IntN(len(unseen))]
	}
	return random.IntN(modelCards)
}

func (c *partyCrowd) model() porcupine.Model {
	return crowdModelOf(partyTable{table: table{faces: c.faces}}, partyTable.play)
}

func (c *partyCrowd) wantEnded(ctx context.Context) error {
	return c.wantCounted(ctx, "memory stats", "Parties:", func(member int) bool { return bottest.Says(c.end, nameOf(member)+" · ") })
}

var (
	partyWordings = []wording{{"has the move for up to", "held"}, {"the first chance", "others first"}, {"All pairs are found", "ended"}, {"Memory party", "playing"}}
	holderName    = regexp.MustCompile(`m\d`)
	// partyScore is a member's pairs, during the game or at its end.
	partyScore = regexp.MustCompile(`m(\d) (?:\*\*|· )(\d)`)
)

// read also notes what the board shows of the cards.
func (c *partyCrowd) read(m *fake.Message) heard {
	if m == nil {
		return heard{verdict: "during a miss"}
	}
	out := heard{verdict: verdictOf(m, partyWordings)}
	if m.Ephemeral() {
		out.board = holderName.FindString(m.Content)
		return out
	}
	c.seenMu.Lock()
	defer c.seenMu.Unlock()
	for card, button := range bottest.Cards(m) {
		if c.matched[card] = button.Disabled; button.Emoji != nil {
			c.faces[card] = button.EmojiName()
		}
	}
	var pairs [partyGuests]int
	for _, score := range partyScore.FindAllStringSubmatch(m.Content, -1) {
		pairs[score[1][0]-'0'], _ = strconv.Atoi(score[2])
	}
	var turned []int
	for _, told := range toldOn(m) {
		turned = append(turned, told.card)
	}
	switch out.board = fmt.Sprint(c.matched, pairs); {
	case out.verdict == "ended":
		c.end = m
	case bottest.Says(m, "ran out of time"):
		out.turned = tooLateToSee
	default:
		out.turned = fmt.Sprint(turned)
	}
	return out
}

func TestAPressThatIsDeferredForItsAgeIsNotRecordedAsRefused(t *testing.T) {
	t.Parallel()
	// The real program can be killed. A stop would wait out the hold on the card.
	w := newWorld(t, withHistory)
	w.Start()
	party := crowdKinds[slices.IndexFunc(crowdKinds, func(k crowdKind) bool { return k.name == "a party" })]
	c, err := party.open(t.Context(), w)
	must(t, err)
	overtaken := c.members[1].PressCard(c.post, 0)
	w.Discord.Advance(partyHold)
	c.members[0].Do("wordle help")

	_, err = c.send(t.Context(), 0, move{member: 1, verb: toFlip}, overtaken, c.crowdGame.(*partyCrowd).read)
	must(t, err)
	if c.untold != 1 || c.operations[0].Return != leftOpen {
		t.Errorf("the press is recorded as %+v", c.operations[0].Output)
	}
	_, err = overtaken.WaitUntil(t.Context(), func(a fake.Answer) bool { return bottest.Says(bottest.ReplyIn(a), nameOf(1)) })
	must(t, err)
}
