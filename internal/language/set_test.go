package language_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"tilebot/internal/language"
)

// host returns a folder of languages with a small Turkish, and with each file of changes in place of any other.
func host(changes ...string) fstest.MapFS {
	files := slices.Concat([]string{
		"tr/language.toml", "name = \"Türkçe\"\nletters = \"akğıitpm\"\nkeyboard = [\"akğı\", \"itpm\"]\ndaily = [5]",
		"tr/answers.txt", "kâğıt", "tr/guesses.txt", "kitap",
	}, changes)
	folders := fstest.MapFS{}
	for file := range slices.Chunk(files, 2) {
		folders[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	return folders
}

func opened(t *testing.T, code language.Code, changes ...string) *language.Language {
	t.Helper()
	set, err := language.Open(host(changes...))
	if err != nil {
		t.Fatal(err)
	}
	return set.First(code)
}

func TestTurkishKeepsItsTwoIs(t *testing.T) {
	tr := opened(t, "tr")
	for typed, want := range map[string]string{"KİTAP": "kitap", "KI\u0307TAP": "kitap", "KÂĞIT": "kağıt", "kâğıt": "kağıt"} {
		if got := tr.Fold(typed); got != want {
			t.Errorf("%q folds to %q, want %q", typed, got, want)
		}
	}
	if got := tr.Upper("kitap " + tr.Spelled("kağıt")); got != "KİTAP KÂĞIT" {
		t.Errorf("the capitals are %s", got)
	}
}

func TestAListIsReadAsPeopleSaveIt(t *testing.T) {
	inUTF16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("takım\r\nkitap\r\n")
	for _, file := range []string{"kitap\ntakım\n", "kitap\r\ntakım", "\ufeff# Mine\n\nTAKIM \nKitap\nkitap\nat\n", inUTF16} {
		if got := opened(t, "tr", "tr/guesses.txt", file).Guesses(5); !slices.Equal(got, []string{"kitap", "takım"}) {
			t.Errorf("%q is read as %q", file, got)
		}
	}
}

func TestAHostChangesOnlyWhatTheirFolderHas(t *testing.T) {
	changes := []string{"en/messages.toml", "[button]\nguess = \"Try\"", "en/blocked.txt", "crane", "es/answers.txt", "SUEÑO\ncamión"}
	en, es, tr := opened(t, "en", changes...), opened(t, "es", changes...), opened(t, "tr", changes...)
	if got := []string{en.Say("button.guess"), en.Say("button.share"), tr.Say("button.guess"), tr.Count("unit.letters", 1)}; !slices.Equal(got, []string{"Try", "Share", "Try", "1 letter"}) {
		t.Errorf("the messages are %q", got)
	}
	if en.IsAnswer("crane") || !en.IsAnswer("power") || !language.English().IsAnswer("crane") {
		t.Error("blocking a word does not take just that from just the host's answers")
	}
	if !slices.Equal(es.Answers(5), []string{"sueño"}) || !es.IsGuess("perro") || !strings.Contains(es.Link("camion"), "cami%C3%B3n") {
		t.Errorf("the Spanish answers are %q, and a link is %s", es.Answers(5), es.Link("camion"))
	}
}

func TestEachFaultIsNamedWithItsFileAndLine(t *testing.T) {
	const letters = "letters = \"ab\"\nkeyboard = [\"ab\"]\n"
	for _, c := range []struct{ file, text, want string }{
		{"tr/language.toml", "\nletters = ab", "tr/language.toml, line 2: "},
		{"tr/language.toml", letters + "leters = 1", "line 3: there is no setting called leters"},
		{"tr/language.toml", "\nletters = \"aB\"", "line 2: letters must be 1 to 40 letters in lower case"},
		{"tr/language.toml", "letters = \"aa\"", "line 1: letters must have each letter once"},
		{"tr/language.toml", "letters = \"ab\"\nkeyboard = [\"aba\"]", "line 2: keyboard must have each letter once"},
		{"tr/language.toml", letters + "name = \"@everyone\"", "line 3: name must"},
		{"tr/language.toml", letters + "daily = [9]", "line 3: daily must"},
		{"tr/language.toml", letters + "link = \"https://a.example\"", "line 3: link must"},
		{"tr/language.toml", letters + "[spellings]\n\"ä\" = \"a\"\n\"ß\" = \"ss\"", "line 5: the spelling of “ß”"},
		{"tr/guesses.txt", "kitap\n\nwhisky", "tr/guesses.txt, line 3: “whisky” is not one word"},
		{"tr/blocked.txt", "kitap takım", "tr/blocked.txt, line 1: "},
		{"tr/answers.txt", "ki\xfctap", "tr/answers.txt, line 1: "},
		{"tr/answers.txt", "kapı", "tr/answers.txt: there is no word of 5 letters"},
		{"tr/definitions.txt", "kağıt\t" + strings.Repeat("a", 161), "tr/definitions.txt, line 1: "},
		{"tr/messages.toml", "[button]\nguess = Tahmin", "tr/messages.toml, line 2: "},
		{"tr/messages.toml", "[button]\nguess = \"" + strings.Repeat("a", 83) + "\"", "line 2: button.guess is too long for its place in Discord; take out 3"},
		{"tr/messages.toml", "board.lost = \"{{Word}}\"", "line 1: board.lost has braces"},
		{"tr/messages.toml", "[unit]\nletters.one = \"a\"", "line 2: unit.letters needs a text"},
		{"tr/messages.toml", "[button]\nshare = \"a\"\nguess = 5\nplay = \"a\"", "line 3: a message must be a text"},
		{"tr/messages.toml", "[board]\nwon.one = \"a\"\nwon.othr = \"a\"", "line 3: a message must be a text"},
		{"tr/messages.toml", "button.guess = \" \"", "line 1: button.guess needs a text"},
		{"tr/messages.toml", "date.months = \"a, b, c, d, e, f, g, h, i, j, , l\"", "line 1: date.months must have 1 to 24 characters"},
		{"tr/language.toml", letters + "\nspellings = { \"ß\" = \"ss\" }", "line 4: the spelling of “ß”"},
		{"tr/language.toml", letters + "daily = 5", "line 3: this is the wrong kind of value"},
		{"tr/guesses.txt", "whisky\nkitap\nxenon", "line 3: “xenon”"},
		{"tr/definitions.txt", "kağıt a sheet", "needs a tab"},
		{"tr/blocklist.txt", "kitap", "tr/blocklist.txt: this file would not be read"},
		{"Turkish/answers.txt", "", "Turkish: a language's folder must be named by its ISO 639 code"},
		{"it/answers.txt", "", "it/language.toml: this file is missing"},
	} {
		if _, err := language.Open(host(c.file, c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q gives %v, want %q", c.file, c.text, err, c.want)
		}
	}
}

func TestAllDailyPuzzlesFitOneListOfChoices(t *testing.T) {
	var files []string
	for _, code := range []string{"it", "nl", "sv"} {
		files = append(files, code+"/language.toml", "letters = \"a\"\nkeyboard = [\"a\"]\ndaily = [4, 5, 6, 7]", code+"/guesses.txt", "", code+"/answers.txt", "aaaa\naaaaa\naaaaaa\naaaaaaa")
	}
	if _, err := language.Open(host(files...)); err == nil || !strings.Contains(err.Error(), "24 daily puzzles") {
		t.Errorf("25 daily puzzles give %v", err)
	}
}
