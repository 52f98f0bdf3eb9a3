package demo

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func (r running) inboxOf(name string) *inbox { return r.inboxes[r.as(name).User.ID] }

func (r running) remindAt(t *testing.T, name, hour string, more ...fakediscord.Arg) {
	t.Helper()
	r.command(t, name, "wordle settings", append(more, fakediscord.String("reminder", hour))...)
}

// win has the winners find today's word, once Cleo has lost and so learnt it. It returns the last board.
func (r running) win(t *testing.T, winners ...string) (board *fakediscord.Message) {
	t.Helper()
	word := r.loseWordle(t, "Cleo")
	for _, name := range winners {
		board = r.command(t, name, "wordle guess", fakediscord.String("word", word))
	}
	return board
}

func (r running) skip(t *testing.T, action, body string) (reading clockReading) {
	t.Helper()
	if err := json.Unmarshal([]byte(r.act(t, "Ada", action, body)), &reading); err != nil {
		t.Fatal(err)
	}
	return reading
}

func TestNextDayRunsOnToAReminder(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	demo.remindAt(t, "Ada", "20:00")
	demo.remindAt(t, "Ben", "08:00")
	demo.remindAt(t, "Max", "22:00")
	demo.win(t, "Ada", "Ben")
	reading := demo.skip(t, "clock", nextDay)
	if reading.Now.Hour() != 20 || reading.RanOnTo != reminderHour || !slices.Equal(reading.Reminded, []string{"Ada", "Ben"}) {
		t.Fatalf("the clock says %+v", reading)
	}
	for name, hour := range map[string]int{"Ada": 20, "Ben": 8} {
		dms := demo.inboxOf(name).Messages()
		if len(dms) != 2 || dms[1].Timestamp.Hour() != hour {
			t.Fatalf("%s has these DMs: %v", name, dms)
		}
		bottest.Want(t, dms[1], "streak")
	}
}

func TestAReminderInAnotherZoneCostsNobodyADayAndIsNotPassedBy(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	demo.remindAt(t, "Ada", "20:00", fakediscord.String("timezone", "America/Los_Angeles"))
	demo.win(t, "Ada")
	tomorrow := demo.discord.Now().AddDate(0, 0, 1).Format(time.DateOnly)
	if reading := demo.skip(t, "clock", nextDay); reading.Now.Format(time.DateOnly) != tomorrow || len(reading.Reminded) > 0 {
		t.Fatalf("after one day, the clock says %+v", reading)
	}
	if reading := demo.skip(t, "clock", nextDay); !slices.Equal(reading.Reminded, []string{"Ada"}) {
		t.Errorf("after two days, the clock says %+v", reading)
	}
}

func TestNobodyElseCanUseADM(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	demo.remindAt(t, "Ada", "20:00")
	press := `{"message": "` + demo.inboxOf("Ada").Messages()[0].ID + `", "version": 1}`
	if _, _, text := demo.call(t, "/api/"+demo.as("Ben").User.ID+"/component?in=dm", press); !strings.Contains(text, "Ben sees no message") {
		t.Errorf("Ben is told %q", text)
	}
}

func (b *tab) openDM() {
	b.t.Helper()
	b.doubleClick("#dm", 0)
	b.until(`document.querySelector('#dm').ariaPressed === 'true'`)
}

func (b *tab) openChannel() {
	b.t.Helper()
	b.doubleClick("#general", 0)
	b.until(`document.querySelector('#general').ariaPressed === 'true'`)
}

func TestAReminderArrivesAndIsAnsweredOnAPhone(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.click("#more .suggestion", "/wordle settings reminder")
	b.see("#dm", "1", "unread")
	b.openDM()
	b.see(latest, "reminder is on")
	b.until(`document.querySelector('#dm .unread').hidden`)
	b.openChannel()
	b.win(t, "Ada")
	b.doubleClick("#next-day", 0)
	b.see("#notice", "20:00", "Ada got a DM")
	b.see("#dm", "1", "unread")
	b.until(`document.documentElement.scrollWidth <= innerWidth && document.querySelector('aside').scrollWidth <= innerWidth`)

	b.playAs("Ben")
	b.see("#people label", "1", "unread")
	b.openDM()
	if seen := b.text("#log"); seen != "" {
		t.Errorf("Ben's DM has %q", seen)
	}
	b.playAs("Ada")
	b.reload()
	b.see(latest, "is at stake")
	b.answered(func() { b.press("Play") })
	b.press("Guess")
	b.submit(bottest.Misses(5, 1)[0])
	b.see(latest, "5 guesses left")
	b.click("#log .button", "Stop reminders")
	b.see("#log", "reminders are off")
	b.enter("/wordle-admin setup")
	b.see("#notice", "only in a server")
	b.click("#tools button", "Next day")
	b.see("#notice", "It is now")
	if got := b.inboxOf("Ada").received(); got != 2 {
		t.Errorf("Ada has had %d DMs", got)
	}
}
