package guarantees

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/anishathalye/porcupine"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
)

// runners is how many racers guess. A race with more than that lasts until its deadline.
const runners = 3

// raceCrowd has all its members press Join, the host start, and the
// runners use up their guesses, some from two hands at once.
type raceCrowd struct {
	*crowd
	// answered has those whose Join needs no repeating.
	answered [mostEntrants]bool
	running  []int
}

func newRaceCrowd(c *crowd) crowdGame { return &raceCrowd{crowd: c} }

func (c *raceCrowd) play(ctx context.Context, random *rand.Rand) error {
	if err := allHands(random, func(hand int, _ *rand.Rand) error { return c.join(ctx, hand) }); err != nil {
		return err
	}
	post, err := c.start(ctx)
	if err != nil {
		return err
	}
	c.running = nil
	for member := range c.members {
		if len(c.running) < runners && strings.Contains(post.board, nameOf(member)+":") {
			c.running = append(c.running, member)
		}
	}
	if len(c.running) > 0 {
		err = allHands(random, func(hand int, random *rand.Rand) error { return c.run(ctx, hand, random) })
	}
	if err == nil {
		_, err = c.insist(ctx, 0, move{verb: toLook}, c.button(control.RefreshRace), readRacePost)
	}
	return err
}

// button returns one that the post has only after the start.
func (c *raceCrowd) button(route control.Route) string {
	_, race := control.Parse(buttonOf(c.post, "Join"))
	return route.ID(race...)
}

func (c *raceCrowd) join(ctx context.Context, hand int) error {
	for member := hand; member < len(c.members); member += hands {
		if c.answered[member] {
			continue
		}
		if _, err := c.insist(ctx, hand, move{member: member, verb: toJoin}, buttonOf(c.post, "Join"), readRacePost); err != nil {
			return err
		}
		c.answered[member] = true
	}
	// The host of a small race starts it while others are still joining. A large one has to fill up.
	if hand == 0 && len(c.members) == runners {
		_, err := c.start(ctx)
		return err
	}
	return nil
}

func (c *raceCrowd) start(ctx context.Context) (heard, error) {
	return c.insist(ctx, 0, move{verb: toStart}, buttonOf(c.post, "Start"), readRacePost)
}

func (c *raceCrowd) run(ctx context.Context, hand int, random *rand.Rand) error {
	member := c.running[hand%len(c.running)]
	lane, _, err := c.await(ctx, hand, c.members[member].Forge(c.post, c.button(control.OpenLane)))
	if err != nil || buttonOf(lane.Message, "Guess") == "" {
		return err
	}
	return c.guessUntilOver(ctx, hand, member, lane.Message, random, readLane)
}

func (*raceCrowd) model() porcupine.Model { return crowdModelOf(newTrack(), track.play) }

func (c *raceCrowd) wantEnded(ctx context.Context) error {
	if _, err := c.post.WaitUntil(ctx, func(m *fake.Message) bool { return bottest.Says(m, "The race is over") }); err != nil {
		return fmt.Errorf("%w, and the post still says:\n%s", err, c.post.Latest().Text())
	}
	return c.wantCounted(ctx, "wordle stats", "Races:", func(member int) bool { return slices.Contains(c.running, member) })
}

var (
	postWordings = []wording{
		{"You are in this race", "joined"}, {"This race is full", "full"}, {"started without you", "too late"}, {"at least two racers", "alone"},
		{"Racers: ", "lobby"}, {"The race is on", "running"}, {"The race is over", "ended"},
	}
	laneWordings = []wording{
		{"that guess did not count", "over"}, {"already tried", "tried"}, {"not in this race", "too late"},
		{"Out of guesses", "lost"}, {"The race is over", "lost"}, {" left.", "playing"},
	}
	// listedRacer is a name in the lobby's list, or a line of progress.
	listedRacer = regexp.MustCompile(`(?m)(?:^|, |([\dX])/6 )m(\d+)`)
)

func readRacePost(m *fake.Message) heard {
	out := heard{verdict: verdictOf(m, postWordings)}
	if out.verdict == "" {
		return out
	}
	type racer struct{ member, guesses int }
	var racers []racer
	for _, listed := range listedRacer.FindAllStringSubmatch(m.Text(), -1) {
		member, _ := strconv.Atoi(listed[2])
		guesses, _ := strconv.Atoi(strings.Replace(listed[1], "X", "6", 1))
		racers = append(racers, racer{member, guesses})
	}
	slices.SortFunc(racers, func(a, b racer) int { return cmp.Compare(a.member, b.member) })
	for _, r := range racers {
		out.board += figure(r.member, r.guesses)
	}
	return out
}

func readLane(m *fake.Message) heard {
	out := heard{verdict: verdictOf(m, laneWordings)}
	if out.verdict != "" {
		out.board = rowsOf(m)
	}
	return out
}
