package words

import "testing"

func TestFold(t *testing.T) {
	for typed, want := range map[string]string{
		"crane":                   "crane",
		"Crane ":                  "crane",
		"\u00a0CRANE\t\r\n":       "crane",
		"ＣＲＡＮＥ\u3000":             "crane",
		"𝐜𝐫𝐚𝐧𝐞":                   "crane",
		"Cliché":                  "cliche",
		"cre\u0300me":             "creme",
		"Straße":                  "strasse",
		"STRAẞE":                  "strasse",
		"ÆON":                     "aeon",
		"œuvre":                   "oeuvre",
		"Fjørd":                   "fjord",
		"Łódź":                    "lodz",
		"lıght":                   "light",
		"LİGHT":                   "light",
		"ﬂame":                    "flame",
		"\ufeffcra\u00adne\u200b": "crane",
		"\u3164crane":             "crane",
		"“crane”.":                "crane",
		"||**_crane_**||":         "crane",
		"`crane`?!":               "crane",
		"👩\u200d🚀 crane ❤\ufe0f":  "crane",
		"ℹ\ufe0f crane™":          "crane",
		"Ice Cream":               "ice cream",
		"yo-yo":                   "yo-yo",
		"don't":                   "don't",
		"crane2":                  "crane2",
		"Чайка":                   "чайка",
		"한국":                      "한국",
		"clich\xe9":               "clich\ufffd",
		" ?! ":                    "",
		"":                        "",
	} {
		if got := Fold(typed); got != want {
			t.Errorf("Fold(%q) = %q, want %q", typed, got, want)
		}
		if again := Fold(want); again != want {
			t.Errorf("Fold(%q) = %q, want no change", want, again)
		}
	}
}

func TestCheck(t *testing.T) {
	for folded, want := range map[string]string{
		"word":      "",
		"aardvark":  "",
		"":          "has no letters; a word has 4 to 8",
		"a":         "has 1 letter; a word has 4 to 8",
		"cat":       "has 3 letters; a word has 4 to 8",
		"crocodile": "has 9 letters; a word has 4 to 8",
		"ice age":   "has a space; a word has only the letters A to Z",
		"crane2":    "has a digit; a word has only the letters A to Z",
		"yo-yo":     "has a character other than the letters A to Z",
		"юг":        "has a character other than the letters A to Z",
	} {
		got := ""
		if err := Check(folded); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("Check(%q) = %q, want %q", folded, got, want)
		}
	}
}
