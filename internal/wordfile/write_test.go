package wordfile

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
)

func TestWrite(t *testing.T) {
	rows := []Row{{Word: "crane", Date: today, Note: wordle.Note{Meaning: "tall, thin", Hint: "=bird"}}, {Word: "true"}}
	want := "\ufeffword,date,meaning,hint\r\ncrane,2026-12-29,\"tall, thin\",'=bird\r\ntrue,,,\r\n"
	if got := string(Write(List{Rows: rows}.Entries())); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// awkwardText joins pieces that mean something to the reader or to a spreadsheet.
func awkwardText(random *rand.Rand) string {
	pieces := []string{
		"=", "+", "-", "@", "＝", "'", `"`, ",", ";", "|", " - ", ": ", ":", " ", "# ", "// ", "---", "```", "1. ", "• ", "[", "{",
		"word", "date", "front", "back", "sep=", "SUM(A1)", "Jan 5", "2027", "2027-01-05", "é", "🐕", "…",
	}
	text := ""
	for range 1 + random.IntN(4) {
		text += pieces[random.IntN(len(pieces))]
	}
	return Line(text)
}

func checkNoFormula(t *testing.T, file []byte) {
	t.Helper()
	table, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(file, []byte("\ufeff")))).ReadAll()
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	for _, cell := range slices.Concat(table...) {
		if strings.IndexAny(strings.TrimSpace(cell), "=+-@＝＋－＠") == 0 {
			t.Fatalf("%q starts a formula", cell)
		}
	}
}

func checkLibraryReadsBack(t *testing.T, rows []Row) {
	t.Helper()
	file := Write(List{Rows: rows}.Entries())
	checkNoFormula(t, file)
	list, err := guessedWords(file)
	same := func(a, b Row) bool { return a.Word == b.Word && a.Date.Equal(b.Date) && a.Note == b.Note }
	if err != nil || !slices.EqualFunc(list.Rows, rows, same) {
		t.Fatalf("%q read back as %+v, %v", file, outcomeOf(list), err)
	}
}

func checkDeckReadsBack(t *testing.T, pairs []memory.Pair) {
	t.Helper()
	file := WritePairs(pairs)
	checkNoFormula(t, file)
	if deck, err := guessedPairs(file); err != nil || !slices.Equal(deck.Pairs, pairs) {
		t.Fatalf("%q read back as %+v, %v", file, deck, err)
	}
}

func TestALibraryReadsBack(t *testing.T) {
	words := strings.Fields("word words date true null none note hint answer list march friday day tbd exported crane")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var rows []Row
		datedShare := random.IntN(3)
		for i, pick := range random.Perm(len(words))[:random.IntN(len(words))] {
			row := Row{Word: words[pick], Note: wordle.Note{Meaning: awkwardText(random), Hint: awkwardText(random)}}
			if random.IntN(2) < datedShare {
				row.Date = today.AddDate(0, 0, 40*i+random.IntN(40))
			}
			rows = append(rows, row)
		}
		checkLibraryReadsBack(t, rows)
	}
}

func TestADeckReadsBack(t *testing.T) {
	checkDeckReadsBack(t, []memory.Pair{{"front", "back"}, {"word", "date"}})
	checkDeckReadsBack(t, []memory.Pair{{"a;b", "c"}, {"d;e", "f"}, {"g;h", "i"}})
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var pairs []memory.Pair
		taken := map[string]bool{"": true}
		for range 1 + random.IntN(8) {
			if front, back := awkwardText(random), awkwardText(random); !taken[front] && !taken[back] {
				taken[front], taken[back] = true, true
				pairs = append(pairs, memory.Pair{front, back})
			}
		}
		checkDeckReadsBack(t, pairs)
	}
}

func TestWriteTableGuardsFormulasBehindBlanks(t *testing.T) {
	checkNoFormula(t, WriteTable([][]string{{" =1+1", "\t+1", "\r\n@A1", "\u00a0-1"}}))
}

func FuzzRead(f *testing.F) {
	for _, files := range []map[string]string{undatedFiles, datedFiles} {
		for _, file := range files {
			f.Add([]byte(file))
		}
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		list, _ := guessedWords(file)
		checkLibraryReadsBack(t, list.Rows) // This also fails if two rows share a word or a date.
		deck, _ := guessedPairs(file)
		checkDeckReadsBack(t, deck.Pairs)
		typed, _ := english.ReadTyped(string(file))
		for _, left := range []LeftOut{list.LeftOut, deck.LeftOut, typed.LeftOut} {
			for _, r := range slices.Concat(left.Refused, left.Duplicates, left.Skipped, left.Changed) {
				if r.Line < 1 || r.Reason == noFault || !utf8.ValidString(r.Text) || utf8.RuneCountInString(r.Text) > maxQuoted {
					t.Fatalf("unfit to show: %+v", r)
				}
			}
		}
	})
}
