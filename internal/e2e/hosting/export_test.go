package hosting

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/testkit/bottest"
)

// Neither export nor import needs a token, so these give none.
const noToken = "DISCORD_TOKEN="

func export(t *testing.T, w *bottest.World, store ...string) string {
	t.Helper()
	return succeed(t, w.Command(append(slices.Clone(store), noToken), "export"))
}

func tryImport(t *testing.T, w *bottest.World, input string, store ...string) result {
	t.Helper()
	cmd := w.Command(append(slices.Clone(store), noToken), "import")
	cmd.Stdin = strings.NewReader(input)
	return finish(t, cmd)
}

func mustImport(t *testing.T, w *bottest.World, input string, store ...string) {
	t.Helper()
	if r := tryImport(t, w, input, store...); r.status != 0 {
		t.Fatalf("the import failed: %s", r.stderr)
	}
}

// exported is a record's line in an export.
type exported struct {
	Key string `json:"key"`
	// Expires is in Unix milliseconds, or 0 for never.
	Expires int64           `json:"expires,omitzero"`
	Record  json.RawMessage `json:"record"`
}

func (e exported) kind() string { return strings.Split(e.Key, ":")[0] }

// recordsOf returns an export's records, ordered by key.
func recordsOf(t *testing.T, export string) (records []exported) {
	t.Helper()
	for line := range strings.Lines(export) {
		var record exported
		if must(t, json.Unmarshal([]byte(line), &record)); record.Key != "" {
			records = append(records, record)
		}
	}
	slices.SortFunc(records, func(a, b exported) int { return strings.Compare(a.Key, b.Key) })
	return records
}

// edited returns a sound export whose records are those of another, after edit.
func edited(t *testing.T, export string, edit func(*exported)) string {
	t.Helper()
	header, _, _ := strings.Cut(export, "\n")
	text, records := []byte(header+"\n"), recordsOf(t, export)
	for _, record := range records {
		edit(&record)
		line, err := json.Marshal(record)
		must(t, err)
		text = append(append(text, line...), '\n')
	}
	return fmt.Sprintf("%s{\"records\":%d,\"sha256\":\"%x\"}\n", text, len(records), sha256.Sum256(text))
}
