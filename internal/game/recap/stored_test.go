package recap

import (
	"testing"

	"tilebot/internal/testkit/ruletest"
)

func TestDaysAreStoredAsPairsOfDates(t *testing.T) {
	ruletest.WantStored(t, Days{{20614, 20622}}, `[[20614,20622]]`)
	ruletest.WantStored(t, Days{{20614, 20614}, {20616, 20617}}, `[[20614,20614],[20616,20617]]`)
	ruletest.WantUnreadable[Span](t, `[20614]`, `[20614,20615,20616]`)
}

func TestASchedulesStoredForm(t *testing.T) {
	ruletest.WantStored(t, Schedule{Channel: 71, Hour: 9, Paused: true}, `{"channel":"71","hour":9,"paused":true}`)
	ruletest.WantStored(t, Schedule{Channel: 70, Hour: 7, Posted: 20622, Next: june(19, 5)},
		`{"channel":"70","hour":7,"posted":20622,"next":1781845200000}`)
}
