package main

import (
	"io"
	"strings"
	"testing"
	"time"

	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// The figures are not judged: at this size they are noise. Every answer that a
// part counts is checked as it runs, so this shows that the parts still play.
func TestThePartsPlayWholeGames(t *testing.T) {
	slow.Test(t)
	redistest.Start(t) // skips where there is no redis-server
	// A cold build takes minutes. This fills Go's cache once, before any part's time runs.
	l, err := newLab(t.Context(), options{}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	l.close()
	for _, c := range []struct{ parts, want []string }{
		{[]string{"calls", "servers", "rush", "crowd"}, []string{
			"20 answers to 20 guesses, and 0 more", "servers used: 200", "twice the peak",
			"party, Redis, two processes", "party, embedded store", "unmatched cards", "9 rows stored", "25 racers stored",
		}},
		{[]string{"years"}, []string{"10 players at a time", "reminder", "crown"}},
		// It mostly waits for Discord's pace, so it runs beside the others.
		{[]string{"reminders"}, []string{"1000 reminders, Redis", "1000 reminders, embedded store"}},
		{[]string{"idle"}, []string{"one Redis, this checkout", "Cluster, this checkout"}},
		{[]string{"trips", "sweep", "crash", "source"}, []string{
			"a first card", "1000 streaks", "Cluster, this checkout", " kB",
		}},
	} {
		t.Run(strings.Join(c.parts, ","), func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			if err := run(t.Context(), options{Parts: c.parts, Scale: 0.01, Rounds: 1, Timeout: 5 * time.Minute}, &out); err != nil {
				t.Fatalf("%v, after:\n%s", err, &out)
			}
			for _, want := range c.want {
				if !strings.Contains(out.String(), want) {
					t.Errorf("no %q in:\n%s", want, &out)
				}
			}
		})
	}
}
