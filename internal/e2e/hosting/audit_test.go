package hosting

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// within reports whether part is whole with none or some of its words left out.
func within(part, whole []string) bool {
	for _, word := range part {
		at := slices.Index(whole, word)
		if at < 0 {
			return false
		}
		whole = whole[at+1:]
	}
	return true
}

// flipsOn returns how many flips have led to a memory board, or why none could.
func flipsOn(board *fake.Message) (int, error) {
	invalid := fmt.Errorf("an invalid board:\n%s\n%+v", board.Text(), board.Buttons())
	pairs, moves, isBoard := bottest.Tally(board)
	if !isBoard {
		return 0, invalid
	}
	matched := map[string]int{}
	for _, card := range bottest.Cards(board) {
		if card.Disabled {
			matched[card.EmojiName()]++
		}
	}
	for _, copies := range matched {
		if copies != 2 {
			return 0, invalid
		}
	}
	up := len(bottest.Showing(board))
	if len(matched) != pairs || pairs > moves || up > 2 {
		return 0, invalid
	}
	return 2*moves + up%2, nil
}

func (l *load) look(v *visit, command string, args ...fake.Arg) *fake.Message {
	l.t.Helper()
	message, err := l.ask(v.Client, command, args...)
	must(l.t, err)
	return message
}

// audit checks that the players' games are valid and that their stats agree with
// them. It returns how many acknowledged moves are gone, and the line that each
// player should have on today's board, if any.
func (l *load) audit(visits []*visit) (lost int, scores map[*visit]string) {
	l.t.Helper()
	scores = map[*visit]string{}
	for _, v := range visits {
		flips, err := flipsOn(l.look(v, "memory play"))
		must(l.t, err)
		played := bottest.Rows(l.look(v, "wordle play"))
		if flips > v.pressed || !within(played, v.guesses) {
			l.t.Fatalf("%d presses made %d flips, and the guesses %v the rows %v", v.pressed, flips, v.guesses, played)
		}
		lost += max(0, v.flipped-flips) + len(v.guesses) - len(played)

		score, stats := "", "has not finished"
		if slices.Contains(played, l.answer) {
			score, stats = fmt.Sprint(len(played), "/6"), "Played **1**, won **100%**"
		} else if len(played) == 6 {
			score, stats = "X/6", "Played **1**, won **0%**"
		}
		bottest.Want(l.t, l.look(v, "wordle stats"), stats)
		scores[v] = score
	}
	return lost, scores
}

var boardLine = regexp.MustCompile(`(?m)^\*\*\d+\.\*\* (p\d+) · (\S+)`)

// figures reads every page of a leaderboard in viewer's server, by player's name.
func (l *load) figures(viewer *visit, by string) map[string]string {
	l.t.Helper()
	figures := map[string]string{}
	for page := l.look(viewer, "wordle leaderboard", fake.String("by", by)); ; {
		for _, line := range boardLine.FindAllStringSubmatch(page.Text(), -1) {
			figures[line[1]] = line[2]
		}
		next, paged := page.Button("Next")
		if !paged || next.Disabled {
			return figures
		}
		bottest.Eventually(l.t, func() error {
			turned, err := l.send(viewer.Press(page, next.CustomID))
			if must(l.t, err); turned == nil {
				return fmt.Errorf("the page after this does not come:\n%s", page.Text())
			}
			page = turned
			return nil
		})
	}
}

// astray returns the players whom a leaderboard shows otherwise than their own
// games do.
func (l *load) astray(scores map[*visit]string) (astray []*visit) {
	l.t.Helper()
	type boards struct{ today, streak, wins map[string]string }
	servers := map[fake.Channel]boards{}
	for v, score := range scores {
		shown, read := servers[v.Channel]
		if !read {
			shown = boards{l.figures(v, "today"), l.figures(v, "streak"), l.figures(v, "wins")}
			servers[v.Channel] = shown
		}
		wins := "1"
		if score == "" || strings.HasPrefix(score, "X") {
			wins = ""
		}
		if name := v.User.Username; shown.today[name] != score || shown.streak[name] != wins || shown.wins[name] != wins {
			astray = append(astray, v)
		}
	}
	return astray
}
