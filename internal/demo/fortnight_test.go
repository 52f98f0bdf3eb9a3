package demo

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/game/memory"
)

// lesson is a row of the teacher's spreadsheet.
type lesson struct{ word, meaning, hint string }

// syllabus has a lesson for each weekday of a fortnight.
var syllabus = []lesson{
	{"DNA", "The molecule that carries genes", "A double helix"},
	{"CELL", "The smallest unit of life", "A prison has them too"},
	{"ECOSYSTEM", "Living things, and the place that they share", "A pond is one"},
	{"ENZYME", "A protein that speeds up a reaction", ""},
	{"MITOCHONDRIA", `The "power stations" of a cell`, "They release *energy*"},
	{"OSMOSIS", "Water crossing a membrane", "Why raisins swell"},
	{"ORGAN", "Tissues that do one job together", "Also an instrument"},
	{"CHLOROPHYLL", "The green pigment in leaves", "It catches light"},
	{"VERTEBRATE", "An animal with a backbone", "You are one"},
	{"PREDATOR", "An animal that hunts others", "An owl, to a mouse"},
}

// The lessons on which a pupil does something other than find the word at once.
const (
	adaMissesFirst = 0
	cleoGivesUp    = 2
	benTakesAHint  = 4
	cleoIsAway     = 8
)

// class is a teacher, Max, and three pupils, in a fortnight that starts on monday.
type class struct {
	*tab
	monday time.Time
	// streaks and results are what the bot should have counted so far.
	streaks map[string]int
	results [][]string
}

func TestATeachersFortnight(t *testing.T) {
	t.Parallel()
	c := &class{tab: visit(t, defaultCast(), pictured), streaks: map[string]int{}}
	// The fortnight starts on a month's first Monday, so that no season ends within it.
	c.click("#tools button", "Month")
	c.see("#notice", "It is now")
	for c.discord.Now().UTC().Weekday() != time.Sunday {
		c.nextDay()
	}
	c.monday = c.discord.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, 1)

	c.prepare()
	for n := range syllabus {
		c.nextDay()
		c.holdLesson(n)
		if c.dateOf(n).Weekday() == time.Friday {
			c.spendWeekend(c.dateOf(n + 1))
		}
	}
	c.checkRecaps()
	c.checkResults()
	c.duel()
}

func (c *class) dateOf(lesson int) time.Time { return c.monday.AddDate(0, 0, lesson/5*7+lesson%5) }

// spreadsheet is the file as Excel saves it.
func (c *class) spreadsheet() string {
	rows := [][]string{{"Word", "Date", "Meaning", "Hint"}}
	for n, l := range syllabus {
		rows = append(rows, []string{l.word, c.dateOf(n).Format(time.DateOnly), l.meaning, l.hint})
	}
	return "\ufeff" + strings.ReplaceAll(csvOf(rows...), "\n", "\r\n")
}

func (c *class) prepare() {
	c.t.Helper()
	c.playAs("Max")
	c.runWithFile("/wordle-admin import", "Biology.csv", c.spreadsheet())
	c.see(latest, "10 words", "Word: DNA", "Meaning: The molecule", "Hint: A double helix")
	c.answered(func() { c.press("Add") })
	c.run("/wordle-admin setup puzzle:server days:Mon-Fri")
	c.see(latest, "Monday to Friday")
	c.run("/wordle-admin setup channel:#general")
	c.see("#log", "Daily recap: in #general")
}

func (c *class) holdLesson(n int) {
	c.t.Helper()
	// Any letters are a guess at the lengths that this is used for, which no dictionary covers.
	miss := strings.Repeat("z", len(syllabus[n].word))
	for _, pupil := range []string{"Ada", "Ben", "Cleo"} {
		if pupil == "Cleo" && n == cleoIsAway {
			c.streaks[pupil] = 0
			continue
		}
		c.playAs(pupil)
		c.run("/wordle play")
		c.see(latest, fmt.Sprintf("%d letters", len(miss)))
		c.checkHintIsOnlyOffered(syllabus[n])
		switch {
		case pupil == "Ada" && n == adaMissesFirst:
			c.guess(miss)
			c.solve(pupil, n, 2, "no")
		case pupil == "Ben" && n == benTakesAHint:
			c.answered(func() { c.press("Hint") })
			c.see(latest, "Hint: "+syllabus[n].hint)
			c.solve(pupil, n, 1, "yes")
			c.see(latest, "You used the hint")
		case pupil == "Cleo" && n == cleoGivesUp:
			c.guess(miss)
			c.see(latest, "5 guesses left")
			c.streaks[pupil] = 0
			c.expectResult(pupil, n, 1, "no", "no")
		default:
			c.solve(pupil, n, 1, "no")
		}
	}
}

func (c *class) checkHintIsOnlyOffered(l lesson) {
	c.t.Helper()
	board, offered := c.text(latest), slices.Contains(c.texts(cardButtons), "Hint")
	if offered != (l.hint != "") || offered && strings.Contains(board, l.hint) || strings.Contains(board, l.meaning) || strings.Contains(board, l.word) {
		c.t.Errorf("the new board for %+v is:\n%s", l, board)
	}
}

func (c *class) guess(word string) {
	c.t.Helper()
	c.press("Guess")
	c.submit(word)
}

// solve finds the word with the pupil's next guess, which makes that many.
func (c *class) solve(pupil string, n, guesses int, hinted string) {
	c.t.Helper()
	c.guess(strings.ToLower(syllabus[n].word))
	c.streaks[pupil]++
	board := latest
	if !slices.ContainsFunc(c.results, func(row []string) bool { return row[0] == pupil && row[4] == "yes" }) {
		// A first win is followed by an offer.
		board = "#log > article:nth-last-of-type(2)"
	}
	c.see(board, "You found "+syllabus[n].word, "Meaning: "+syllabus[n].meaning, fmt.Sprintf("Streak: %d ", c.streaks[pupil]))
	c.expectResult(pupil, n, guesses, "yes", hinted)
}

func (c *class) expectResult(pupil string, n, guesses int, solved, hinted string) {
	c.results = append(c.results, []string{pupil, c.dateOf(n).Format(time.DateOnly), syllabus[n].word, strconv.Itoa(guesses), solved, hinted})
}

// spendWeekend has a pupil ask for a word on Saturday and on Sunday. The next is due on monday, if there is one.
func (c *class) spendWeekend(monday time.Time) {
	c.t.Helper()
	for range 2 {
		c.nextDay()
		c.playAs("Ada")
		c.run("/wordle play")
		if c.see(latest, "no word"); monday.Before(c.dateOf(len(syllabus))) {
			c.see(latest, "your streak is safe", "The next word comes")
			if next := evaluate[float64](c.tab, `Date.parse(document.querySelector(%s).dateTime)`, latest+" .body time"); int64(next) != monday.UnixMilli() {
				c.t.Errorf("the next word is due on %s, but the bot says: %s", monday, c.text(latest))
			}
		}
		if told := c.text(latest + " .body"); strings.Contains(told, "admin") {
			c.t.Errorf("a pupil is told: %s", told)
		}
	}
}

// checkRecaps wants one on the day after each lesson, and none of a weekend.
func (c *class) checkRecaps() {
	c.t.Helper()
	c.nextDay()
	var posted, want []string
	for _, m := range c.discord.Messages(c.channel) {
		if m.Origin == nil && !m.Timestamp.Before(c.monday) {
			posted = append(posted, m.Timestamp.UTC().Format("Mon 2 Jan"))
		}
	}
	for n := range syllabus {
		want = append(want, c.dateOf(n).AddDate(0, 0, 1).Format("Mon 2 Jan"))
	}
	if !slices.Equal(posted, want) {
		c.t.Errorf("recaps came on %q, not on %q", posted, want)
	}
}

func (c *class) checkResults() {
	c.t.Helper()
	c.playAs("Max")
	c.run("/wordle-admin results from:" + c.monday.Format(time.DateOnly))
	c.see(latest, "29 games by 3 players", "Only you can see this")
	name, file := c.download()
	file, marked := strings.CutPrefix(file, "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil || !marked || !strings.HasSuffix(name, ".csv") {
		c.t.Fatalf("Excel would misread %s (marked as UTF-8: %t, %v):\n%s", name, marked, err, file)
	}
	want := slices.Insert(c.results, 0, []string{"member", "date", "word", "guesses", "solved", "hint used"})
	if diff := cmp.Diff(want, rows); diff != "" {
		c.t.Errorf("the results differ (-want +got):\n%s", diff)
	}
}

// duel makes a deck of the same spreadsheet, and has two pupils play it to the end.
func (c *class) duel() {
	c.t.Helper()
	c.runWithFile("/memory-admin import", "Biology.csv", c.spreadsheet())
	c.see(latest, "Biology · 10 pairs")
	c.answered(func() { c.press("Save deck") })

	c.playAs("Ada")
	c.keys("/memory duel Ben small theme:bio")
	c.click("#offers li", "Biology")
	c.answered(func() { c.click("#composer button", "Send") })
	c.playAs("Ben")
	c.answered(func() { c.press("Accept") })

	var pairs []memory.Pair
	for _, l := range syllabus {
		pairs = append(pairs, memory.Pair{l.word, l.meaning})
	}
	found := c.deckGame(pairs, c.duellists("Ada", "Ben")...).find(memory.Small.Pairs())
	verdict := map[int]string{1: "Ada wins!", 0: "It's a draw.", -1: "Ben wins!"}[max(-1, min(1, found["Ada"]-found["Ben"]))]
	c.see(latest, fmt.Sprintf("Ada %d – %d Ben", found["Ada"], found["Ben"]), verdict)
}
