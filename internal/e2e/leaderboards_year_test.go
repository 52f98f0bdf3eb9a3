package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

var firstDate = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

const yearDays = 365

// yearZones runs from east to west. The first three are also the servers', and
// the first is the bot's default. Santiago changes its clocks at midnight.
var yearZones = []string{"Pacific/Auckland", "Asia/Kolkata", "Europe/Berlin", "America/Santiago", "America/Los_Angeles"}

// year plans a year of events, then plays them to the bot and the model alike.
type year struct {
	t       *testing.T
	w       *bottest.World
	bot     *bottest.Bot
	random  *rand.Rand
	zones   []*time.Location
	servers []fake.Channel
	players []*history
	answers map[time.Time]string
	events  []event
	// latest is the time of the last event played.
	latest time.Time
	// unswept holds, for each abandoned game that no reading has yet seen as lost,
	// whether it is lost by a given time.
	unswept []func(time.Time) bool
}

type event struct {
	at time.Time
	do func(now time.Time)
}

// at plans an event. The stand-in's clock runs on from there, so it starts a
// minute: every rule turns on a whole one.
func (y *year) at(moment time.Time, do func(now time.Time)) {
	y.plan(moment, func(now time.Time) {
		y.w.Discord.SetTime(now)
		do(now)
	})
}

// plan is for an event that sets the clock itself.
func (y *year) plan(moment time.Time, do func(now time.Time)) {
	y.events = append(y.events, event{moment.Truncate(time.Minute), do})
}

func wall(date time.Time, minutes int, zone *time.Location) time.Time {
	return time.Date(date.Year(), date.Month(), date.Day(), 0, minutes, 0, 0, zone)
}

func TestAYearOfBoardsMatchesTheModel(t *testing.T) {
	slow.Test(t)
	w := newWorld(t, fake.Options{NoHistory: true})
	// The year is tens of thousands of commits, and durability is not its subject.
	if inMemory, err := os.MkdirTemp("/dev/shm", "tilebot-year-"); err == nil { //nolint:usetesting // TempDir is on disk
		t.Cleanup(func() { _ = os.RemoveAll(inMemory) })
		w.DataDir = inMemory
	}
	y := &year{t: t, w: w, latest: firstDate.Add(-2 * day), random: rand.New(rand.NewPCG(2026, 3)), answers: map[time.Time]string{}}
	w.Discord.SetTime(y.latest)
	// Freezes have a model of their own, beside their rules.
	configure := func(config *bot.Config) { config.Timezone, config.Freezes = yearZones[0], false }
	y.bot = w.Run(configure)

	var readers []*bottest.Player
	for i, name := range yearZones {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		y.zones, readers = append(y.zones, zone), append(readers, w.Player("reader"))
		readers[i].InDM().Do("wordle settings", "timezone", name)
	}
	for _, zone := range yearZones[:3] {
		channel, admin := anotherServer(w)
		if y.servers = append(y.servers, channel); zone != yearZones[0] {
			admin.Do("wordle-admin setup", "timezone", zone)
		}
	}
	for i := range yearDays {
		date := firstDate.AddDate(0, 0, i)
		y.at(wall(date, 1, y.zones[0]), func(time.Time) { y.answers[date] = w.Answer("en5") })
		// Half of the readings fall around some zone's midnight.
		moment := wall(date, y.random.IntN(24*60), time.UTC)
		if i%2 == 0 {
			moment = wall(date, 24*60-15+y.random.IntN(60), y.zones[y.random.IntN(5)])
		}
		y.plan(moment, func(now time.Time) { y.compare(readers[i%5], y.zones[i%5], now) })
		if i%60 == 30 {
			y.at(wall(date, y.random.IntN(24*60), time.UTC), func(time.Time) {
				y.bot.Stop()
				y.bot = w.Run(configure)
				// Until its first heartbeat, the hours that the clock skips would be an outage.
				y.bot.AwaitOutput("players are being answered")
			})
		}
	}
	for i := range 30 {
		y.planPlayer(i)
	}

	slices.SortStableFunc(y.events, func(a, b event) int { return a.at.Compare(b.at) })
	for _, e := range y.events {
		e.do(e.at)
		y.latest = e.at
	}
}

// member is one player, to the bot and to the model.
type member struct {
	*bottest.Player
	*history
	home int
	// roams is set for those who now and then play in the next server.
	roams bool
}

func (y *year) planPlayer(i int) {
	m := member{y.w.Player(fmt.Sprint("player", i)), &history{
		name: fmt.Sprint("player", i), zone: y.zones[i%3],
		games: map[time.Time]pastGame{}, visited: map[int]time.Time{},
	}, i % 3, i%4 == 0}
	y.players = append(y.players, m.history)
	if i >= 9 {
		m.zone = y.zones[i%5]
		m.InDM().Do("wordle settings", "timezone", m.zone.String())
	}
	keenness := []float64{0.97, 0.7, 0.4, 0.25, 0.25, 0.15, 0.15}[i%7]
	leaves, moves := 20+y.random.IntN(2*yearDays), 5+y.random.IntN(yearDays)
	zone, notBefore := m.zone, time.Time{}
	for n := range yearDays {
		date := firstDate.AddDate(0, 0, n)
		start := wall(date, 60+y.random.IntN(22*60), zone)
		switch {
		case n == moves && i%2 == 0:
			to := y.zones[(slices.Index(y.zones, zone)+1+y.random.IntN(4))%5]
			notBefore = wall(date, 12*60, zone)
			if !isEast(to, zone, notBefore) || y.random.IntN(2) == 0 {
				y.planGame(m, date, wall(date, 8*60, zone), 0, 1)
			}
			y.planMove(m, to, notBefore)
			zone = to
		case !start.After(notBefore):
		case n == 0, n >= moves-2 && n <= moves+2:
			y.planGame(m, date, start, 0, 1)
		case n >= leaves && n < leaves+40, y.random.Float64() > keenness:
		default:
			y.planSomeGame(m, date, start, zone)
		}
	}
}

func (y *year) planSomeGame(m member, date, start time.Time, zone *time.Location) {
	const abandoned = 0
	lateStart := wall(date, 23*60+35+y.random.IntN(20), zone)
	switch luck := y.random.IntN(400); {
	case luck < 1:
		y.planGame(m, date, lateStart, 0, abandoned)
	case luck < 2:
		y.planGame(m, date, start, 0, abandoned)
	case luck < 12:
		y.planGame(m, date, start, 0, lost)
	case luck < 20:
		y.planGame(m, date, start, 0, 3+y.random.IntN(4))
	case luck < 45:
		y.planGame(m, date, lateStart, overtime, 2)
	case luck < 80:
		y.planGame(m, date, start, 0, 2)
	default:
		y.planGame(m, date, start, 0, 1)
	}
}

// planGame plans a game with a pause after its first guess. With a score of 0 it
// is abandoned there.
func (y *year) planGame(m member, date, start time.Time, pause time.Duration, score int) {
	const noServer = -1
	server, p := m.home, m.In(y.servers[m.home])
	switch luck := y.random.IntN(25); {
	case date.Equal(firstDate):
	case luck < 3:
		server, p = noServer, p.InDM()
	case luck < 5 && m.roams:
		server = (server + 1) % 3
		p = p.In(y.servers[server])
	}
	for n := 1; n <= min(max(score, 1), 6); n++ {
		y.at(start, func(now time.Time) {
			word := misses(5)[n-1]
			if n == score {
				word = y.answers[date]
			}
			board := p.Guess(word)
			m.visited[server], m.games[date] = now, pastGame{n, n == score, now, m.zone}
			if bottest.Want(y.t, board, fmt.Sprintf("#%d ", date.YearDay())); n == score {
				bottest.Want(y.t, board, fmt.Sprintf("in %d guess", score), fmt.Sprintf("Streak: **%d**", m.streak(now)))
			}
			if score == 0 {
				y.unswept = append(y.unswept, func(now time.Time) bool { return m.score(date, now) == lost })
			}
		})
		start, pause = start.Add(pause), 0
	}
}

func (y *year) planMove(m member, to *time.Location, moment time.Time) {
	y.at(moment, func(now time.Time) {
		p, west := m.InDM(), isEast(m.zone, to, now)
		p.Do("wordle settings", "timezone", to.String())
		if m.move(to, now); west {
			bottest.Want(y.t, p.Guess(misses(5)[0]), "already over")
		}
	})
}

// differs holds every board of every server against the model, for a reader in zone.
func (y *year) differs(reader *bottest.Player, zone *time.Location, now time.Time) error {
	for server, channel := range y.servers {
		for _, by := range []string{"streak", "today", "wins", "points", "average"} {
			y.w.Discord.SetTime(now)
			if got, want := y.read(reader.In(channel), by), modelBoard(y.players, server, by, dateIn(zone, now), now); !slices.Equal(got, want) {
				return fmt.Errorf("at %s the %s board of server %d is\n%q, and the model's\n%q", now, by, server, got, want)
			}
		}
	}
	return nil
}

// compare checks that the boards are right as soon as the clock has moved on to now.
func (y *year) compare(reader *bottest.Player, zone *time.Location, now time.Time) {
	// Each event sets the clock back to the start of its minute, so this is after them all.
	y.w.Discord.SetTime(y.latest.Add(30 * time.Second))
	y.w.Settle()
	// Only a game that has been abandoned since may need a sweep to show.
	waiting := len(y.unswept)
	y.unswept = slices.DeleteFunc(y.unswept, func(isLost func(time.Time) bool) bool { return isLost(now) })
	if len(y.unswept) < waiting {
		y.w.Discord.SetTime(now)
		y.w.Settle()
	}
	bottest.Must(y.t, y.differs(reader, zone, now))
}

// read returns all pages of a board, without settling it.
func (y *year) read(reader *bottest.Player, by string) []string {
	page := y.w.Reply(reader.Command("wordle leaderboard", fake.String("by", by)))
	lines := bottest.Ranking(page)
	for next, paged := page.Button("Next"); paged && !next.Disabled; next, paged = page.Button("Next") {
		page = y.w.Reply(reader.Press(page, next.CustomID))
		lines = append(lines, bottest.Ranking(page)...)
	}
	return lines
}
