package exportfile

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	lines  = []Line{{Key: "player:1", Expires: 7, Record: []byte(`{"name":"<é>"}`)}, {Job: "forget:2", Queue: 1, Due: 9}}
	reader = Reader{Format: 3, Whole: func(Line) bool { return true }}
)

func export(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, 3, nil, func(write func(Line) error) (err error) {
		for _, line := range lines {
			err = errors.Join(err, write(line))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAnExportReadsTheSameHoweverItWasCopied(t *testing.T) {
	whole := export(t)
	for how, copied := range map[string]string{
		"as written":            whole,
		"by way of Windows":     "\ufeff" + strings.ReplaceAll(whole, "\n", "\r\n"),
		"with blank lines":      "\n" + strings.ReplaceAll(whole, "\n", "\n\n"),
		"with no last line end": strings.TrimSuffix(whole, "\n"),
	} {
		var read []Line
		err := reader.Read(strings.NewReader(copied), func(line Line) error {
			read = append(read, line)
			return nil
		})
		if diff := cmp.Diff(lines, read); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", how, err, diff)
		}
	}
}

func TestAnExportThatIsCutAnywhereOrRunsOnIsRefused(t *testing.T) {
	whole := export(t)
	damaged := []string{whole + `{"key":"player:3"}`}
	for end := range len(whole) - len("\n") {
		damaged = append(damaged, whole[:end])
	}
	for _, text := range damaged {
		if reader.Read(strings.NewReader(text), func(Line) error { return nil }) == nil {
			t.Errorf("took %q for whole", text)
		}
	}
}

func TestAFailureToFillAnExportIsReported(t *testing.T) {
	failure := errors.New("the store has gone")
	err := Write(io.Discard, 3, nil, func(write func(Line) error) error { return errors.Join(write(lines[0]), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}
