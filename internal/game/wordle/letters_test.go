package wordle

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/language"
)

func TestALibraryInTheLettersOfAnotherLanguage(t *testing.T) {
	spanish := Library{{Word: "campo"}, {Word: "cana"}, {Word: "caña"}, {Word: "sueño"}}
	english, lost := spanish.InLettersOf(language.English())
	want := LostWords{[]string{"caña"}, [][2]string{{"sueño", "sueno"}}}
	if diff := cmp.Diff(want, lost); diff != "" || lost.None() {
		t.Error(diff)
	}
	back, lost := english.InLettersOf((*language.Set)(nil).First("es"))
	if diff := cmp.Diff(Library{{Word: "campo"}, {Word: "cana"}, {Word: "sueño"}}, back); diff != "" || !lost.None() {
		t.Errorf("back in Spanish, %+v is lost: %s", lost, diff)
	}
}
