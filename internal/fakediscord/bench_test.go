package fakediscord_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	fd "tilebot/internal/fakediscord"
)

// BenchmarkPress measures a press on a 4x4 grid and its redraw over loopback,
// with the bot's side of both sockets, and the heap that remains afterwards.
func BenchmarkPress(b *testing.B) {
	r := newRig(b, fd.Options{NoHistory: true, Deadline: time.Second, TokenLife: time.Second})
	r.ctx = b.Context()
	s := r.identified("")
	r.check(s.ws.SetReadDeadline(time.Time{}))
	var rows []string
	for _, letter := range []string{"A", "B", "C", "D"} {
		rows = append(rows, `{"type":1,"components":[`+list(4, `{"type":2,"style":2,"label":"`+letter+`#","custom_id":"card:`+letter+`#"}`)+`]}`)
	}
	grid := `"content":"Find the pairs","components":[` + strings.Join(rows, ",") + `]`
	m := r.answered(r.ann.Raw(fd.CommandInteraction, nil, "{}"), fd.CallbackMessage, grid).Answer().Message
	b.ReportAllocs()
	for b.Loop() {
		answer, err := r.answered(r.ann.Press(m, "card:B2"), fd.CallbackUpdate, grid).Wait(r.ctx)
		r.check(err)
		m = answer.Message
		_, _, err = s.ws.NextReader()
		r.check(err)
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.HeapAlloc)/(1<<20), "heap-MiB")
	b.ReportMetric(float64(len(r.ann.Press(m, "card:B2").Payload())), "payload-B")
}
