package demo

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
	"tilebot/state/boards"
)

var inEnglish = boardLanguages{language.English(), language.English()}

// ownCrowd returns a crowd that is on, with a visitor playing Ada. It moves only when the test has it glance.
func (r running) ownCrowd() *crowd {
	c := newCrowd(r.discord, r.channel, r.people)
	c.lend(r.as("Ada").User)
	c.switchTo(true)
	return c
}

// playUntil lets time pass and the crowd move, until done.
func (r running) playUntil(t *testing.T, c *crowd, done func() bool) {
	t.Helper()
	bottest.Eventually(t, func() error {
		if done() {
			return nil
		}
		if !c.glance(t.Context()) {
			r.discord.Advance(2 * time.Second)
		}
		return errors.New("the crowd has not got there")
	})
}

func has(m *fakediscord.Message, route control.Route) bool {
	_, _, found := buttonFor(m.Latest(), route)
	return found
}

// pressRoute presses a button as someone, and returns the answer.
func (r running) pressRoute(t *testing.T, name string, m *fakediscord.Message, route control.Route) fakediscord.Answer {
	t.Helper()
	button, _, _ := buttonFor(m.Latest(), route)
	answer, err := r.as(name).Press(m.Latest(), button.CustomID).Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func (r running) storedCoop(t *testing.T, id uint64) wordle.Game {
	t.Helper()
	channel, err := strconv.ParseUint(r.channel.ID, 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	coop, err := boards.Coops.Game(t.Context(), r.bot.Store().Games, together.Ref{Channel: ids.Channel(channel), ID: ids.Action(id)})
	if err != nil || !coop.Game.Started() {
		t.Fatalf("the stored game is %+v, %v", coop, err)
	}
	return coop.Game
}

func (r running) awaitText(t *testing.T, m *fakediscord.Message, done func(string) bool) {
	t.Helper()
	bottest.Eventually(t, func() error {
		if text := m.Latest().Text(); !done(text) {
			return fmt.Errorf("the message says %q", text)
		}
		return nil
	})
}

func wantEveryClueUsed(t *testing.T, game wordle.Game) {
	t.Helper()
	for i, guess := range game.Guesses {
		for _, earlier := range game.Guesses[:i] {
			if !slices.Equal(wordle.Score(guess, earlier), wordle.Score(game.Answer, earlier)) {
				t.Errorf("%s had ruled out %s, with the answer %s", earlier, guess, game.Answer)
			}
		}
	}
}

func TestTheCrowdGuessesWhatFitsTheCluesInEveryTileSetting(t *testing.T) {
	t.Parallel()
	for _, tiles := range []string{"standard", "contrast", "text"} {
		t.Run(tiles, func(t *testing.T) {
			t.Parallel()
			demo := start(t, defaultCast())
			demo.command(t, "Ada", "wordle settings", fakediscord.String("tiles", tiles))
			board := demo.command(t, "Ada", "wordle coop", fakediscord.Int("length", 7))
			demo.playUntil(t, demo.ownCrowd(), func() bool { return has(board, control.NextWord) })

			_, args, _ := buttonFor(board, control.AskCoopGuess)
			wantEveryClueUsed(t, demo.storedCoop(t, args[0]))
			if text := board.Latest().Text(); strings.Contains(text, "Ada") {
				t.Errorf("the crowd guessed as the visitor: %s", text)
			}
		})
	}
}

func TestRowsAreReadInEveryDrawing(t *testing.T) {
	tiles := func(names string) (line string) {
		for name := range strings.FieldsSeq(names) {
			line += "<:" + name + ":1>"
		}
		return line
	}
	for name, board := range map[string]string{
		"squares":          "⬛🟨🟩⬛ `SEEN` Ben +3\n🟩🟩🟩⬛ `THEY` Max\n⬜⬜⬜⬜\n🟩 Right spot: `T H E _`",
		"contrast squares": "⬛🟦🟧⬛ `SEEN` Ben +3\n🟧🟧🟧⬛ `THEY` Max",
		"letters": tiles("s_absent e_elsewhere e_correct n_absent") + " Ben\n" + tiles("t_correct_orange h_correct e_correct y_absent") + " Max\n" +
			tiles("empty empty empty empty") + "\n" + tiles("z_unused x_unused c_unused v_unused"),
		"words": "Guess 2, **THEY**: T right spot, H right spot, E right spot, Y not in the word. By Max, for 1 point.\n" +
			"Guess 1, **SEEN**: S not in the word, E wrong spot, E right spot, N not in the word. By Ben, for 3 points.",
	} {
		rows := inEnglish.readRows(board)
		if len(rows) != 2 || rows[0].word != "seen" || rows[1].word != "they" || !strings.Contains(rows[1].line, "Max") ||
			!slices.Equal(rows[0].marks, wordle.Score("thee", "seen")) || !slices.Equal(rows[1].marks, wordle.Score("thee", "they")) {
			t.Errorf("in %s, the rows are %v", name, rows)
		}
	}
}

func TestInCoopTheCrowdLeavesTheVisitorRoom(t *testing.T) {
	t.Parallel()
	free := start(t, defaultCast()).ownCrowd().free()
	// Each of these rows leaves many words.
	const jumpy, fuzzy, vivid = "⬛⬛⬛⬛⬛ `JUMPY` ", "\n⬛⬛⬛⬛⬛ `FUZZY` ", "\n⬛⬛⬛⬛⬛ `VIVID` "
	for _, c := range []struct {
		rows, by string
		free     []*member
		pause    time.Duration
	}{
		{"", "Ben", free, coopPace},
		{jumpy + "Ben", "Cleo", free, coopPace},
		{jumpy + "Ben", "Ben", free[:1], coopPatience},
		{jumpy + "Ben" + fuzzy + "Cleo", "Ben", free, coopPatience},
		{jumpy + "Ben" + fuzzy + "Cleo" + vivid + "Ada", "Ben", free, coopPace},
		// Only QUEEN is left.
		{"🟩🟩🟩⬛🟨 `QUEUE` Ada", "Ben", free, coopPatience},
	} {
		guess := fakediscord.Component{Type: fakediscord.Button, CustomID: control.AskCoopGuess.ID(1, 1, 5)}
		board := &fakediscord.Message{Content: c.rows, Components: []fakediscord.Component{{Components: []fakediscord.Component{guess}}}}
		if moves := coopMoves(board, c.free); len(moves) != 1 || moves[0].by.User.Username != c.by || moves[0].pause != c.pause {
			t.Errorf("after %q the plan is %+v, not %s in %s", c.rows, moves, c.by, c.pause)
		}
	}
}

func TestTheCrowdRacesAndASkippedClockEndsTheRace(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	crowd, post := demo.ownCrowd(), demo.command(t, "Ada", "wordle race")
	demo.playUntil(t, crowd, func() bool { return strings.Contains(post.Latest().Text(), "4 of") })
	if moves := plan(crowd.free()); len(moves) > 0 {
		t.Fatalf("the race is the visitor's to start, but the crowd plans %+v", moves)
	}
	demo.pressRoute(t, "Ada", post, control.StartRace)
	demo.playUntil(t, crowd, func() bool {
		// An edit of the lobby can land after the start. The race's minutes must not pass before the next mends that.
		demo.awaitText(t, post, func(text string) bool { return !strings.Contains(text, "Racers: ") })
		return !slices.ContainsFunc(crowd.free(), func(m *member) bool {
			seen := m.Messages()
			return len(seen) < 2 || has(seen[1], control.AskRaceGuess)
		})
	})
	for _, m := range crowd.free() {
		if seen := m.Messages(); len(seen) != 2 || len(inEnglish.readRows(seen[1].Text())) == 0 {
			t.Errorf("%s sees %d messages, and this board: %s", m.User.Username, len(seen), seen[1].Text())
		}
	}
	if seen := demo.as("Ada").Messages(); len(seen) != 1 {
		t.Errorf("the crowd played as the visitor: %s", seen[1].Text())
	}

	demo.act(t, "Ada", "clock", nextHour)
	demo.awaitText(t, post, func(text string) bool { return strings.Contains(text, "word was") })
}

func TestAHostWhomTheVisitorLeftStartsTheRace(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	post := demo.command(t, "Ben", "wordle race")
	demo.playUntil(t, demo.ownCrowd(), func() bool { return has(post, control.OpenLane) })
}

func TestTheCrowdClearsAPartyButNotOnTheVisitorsMove(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	crowd, board := demo.ownCrowd(), demo.command(t, "Ada", "memory party", fakediscord.String("size", "small"))
	if moves := plan(crowd.free()); len(moves) != 1 || moves[0].pause != visitorsChance {
		t.Errorf("on a new board the crowd plans %+v", moves)
	}
	held := demo.pressRoute(t, "Ada", board, control.FlipParty).Message
	if moves := partyMoves(held, crowd.free()); len(moves) > 0 {
		t.Errorf("while the board says %q, the crowd plans %+v", held.Text(), moves)
	}
	demo.discord.Advance(memory.HoldLasts)
	demo.pressRoute(t, "Ada", board, control.RefreshParty)
	demo.playUntil(t, crowd, func() bool { return has(board, control.NextParty) })
	if text := board.Latest().Text(); !strings.Contains(text, "Ada · 0") {
		t.Errorf("the crowd found pairs as the visitor: %s", text)
	}
}

func TestTheCrowdClearsAPartyOfADeck(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	preview := demo.command(t, "Max", "memory-admin import", fakediscord.File("file", "sums.csv", []byte("1+1,2\n1+2,3\n2+2,4\n2+3,5\n3+3,6\n3+4,7\n")))
	demo.awaitText(t, preview, func(text string) bool { return strings.Contains(text, "6 pairs") })
	demo.pressRoute(t, "Max", preview, control.SaveDeck)
	board := demo.command(t, "Ada", "memory party", fakediscord.String("theme", "sums"))
	demo.playUntil(t, demo.ownCrowd(), func() bool { return has(board, control.NextParty) })
	if text := board.Latest().Text(); !strings.Contains(text, "+") {
		t.Errorf("the last pair is not the deck's: %s", text)
	}
}

func TestAMemberTurnsWhatTheyRemember(t *testing.T) {
	cardButtons := func(ids ...string) (row []fakediscord.Component) {
		for _, id := range ids {
			row = append(row, fakediscord.Component{CustomID: id})
		}
		return row
	}
	for _, c := range []struct {
		name     string
		up, down []fakediscord.Component
		faces    map[string]string
		want     string
	}{
		{"the twin", cardButtons("a"), cardButtons("b", "c", "d", "e"), map[string]string{"a": "🍎", "b": "🍐", "c": "🍐", "d": "🍎"}, "d"},
		{"half of a pair", nil, cardButtons("a", "b", "c", "d"), map[string]string{"a": "🍎", "b": "🍐", "c": "🍐"}, "b"},
		{"a new card", cardButtons("a"), cardButtons("b", "c", "d"), map[string]string{"a": "🍎", "b": "🍐", "c": "🍐"}, "d"},
	} {
		if got := pickCard(c.up, c.down, c.faces).CustomID; got != c.want {
			t.Errorf("%s is %s, not %s", c.name, c.want, got)
		}
	}
}

func TestTheCrowdLeavesAloneWhomATabPlays(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	crowd, now := newCrowd(demo.discord, demo.channel, demo.people), demo.discord.Now()
	crowd.now = func() time.Time { return now }
	expect := func(when, want string) {
		t.Helper()
		var names []string
		for _, m := range crowd.free() {
			names = append(names, m.User.Username)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s, the crowd plays %q, not %q", when, got, want)
		}
	}
	crowd.switchTo(true)
	expect("with no page open", "")
	crowd.lend(demo.as("Ada").User)
	closeBen, closeSecondBen := crowd.lend(demo.as("Ben").User), crowd.lend(demo.as("Ben").User)
	closeBen()
	now = now.Add(reloadTakes)
	expect("with a tab left for Ben", "Cleo Max")
	closeSecondBen()
	expect("during a reload", "Cleo Max")
	now = now.Add(reloadTakes)
	expect("once Ben's tabs have gone", "Ben Cleo Max")

	ben := crowd.free()[0]
	crowd.switchTo(false)
	expect("switched off", "")
	if err := crowd.deliver(ben, ben.Command("wordle coop")); !errors.Is(err, errStoodDown) {
		t.Errorf("a move that was planned before the switch gave %v", err)
	}
}

func TestABurstOnAPartyTurnsNoThirdCard(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	board := demo.command(t, "Ben", "memory party")
	if report := demo.act(t, "Ada", "burst", "{}"); !strings.Contains(report, board.ID) || strings.Contains(report, `"changed":[]`) {
		t.Errorf("the report is %s", report)
	}
	for _, version := range board.Versions() {
		if up, _ := cardsInPlay(version); len(up) > 2 {
			t.Errorf("version %d has %d cards up", version.Version, len(up))
		}
	}
}
