package wordfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

const latin = "abcdefghijklmnopqrstuvwxyz"

// smallLanguages has the letters and the messages of each.
var smallLanguages = map[string]struct{ letters, messages string }{
	"es": {latin + "ñ", `
		date.day = "{{.Day}} de {{.Month}} del {{.Year}}"
		date.weekdays = "lunes, martes, miércoles, jueves, viernes, sábado, domingo"
		reader.months = "enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre"
		reader.date_fillers = "de, el"
		reader.word_headings = "palabra"
		reader.date_headings = "fecha"
		reader.meaning_headings = "definición"
		reader.hint_headings = "pista"
		reader.no_dates = "más tarde"
		reader.counters = "día"`},
	"fr": {latin, `
		date.short_months = "janv., févr., mars, avr., mai, juin, juil., août, sept., oct., nov., déc."
		reader.months = "janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre"
		reader.date_fillers = "er, le, à"
		reader.word_headings = "mot d’aujourd’hui"`},
	"de": {latin + "äöü", `
		date.day = "{{.Day}}. {{.Month}} {{.Year}}"
		date.weekdays = "Montag, Dienstag, Mittwoch, Donnerstag, Freitag, Samstag, Sonntag"
		date.short_months = "Jan., Feb., Mrz., Apr., Mai, Juni, Juli, Aug., Sept., Okt., Nov., Dez."
		date.months = "Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember"`},
	"pt": {latin, `
		date.weekdays = "segunda-feira, terça-feira, quarta-feira, quinta-feira, sexta-feira, sábado, domingo"
		reader.months = "janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro"
		reader.date_fillers = "de"`},
	"ru": {"абвгдежзийклмнопрстуфхцчшщъыьэюя", `
		date.day = "{{.Day}} {{.Month}} {{.Year}} г."
		date.weekdays = "понедельник, вторник, среда, четверг, пятница, суббота, воскресенье"
		date.short_months = "янв., февр., мар., апр., мая, июн., июл., авг., сент., окт., нояб., дек."
		reader.months = "января, февраля, марта, апреля, мая, июня, июля, августа, сентября, октября, ноября, декабря"
		reader.date_fillers = "го, года"
		reader.word_headings = "слово"
		reader.date_headings = "дата"
		reader.meaning_headings = "значение"
		reader.hint_headings = "подсказка"`},
	"tr": {latin + "çğıöşü", `
		reader.months = "ocak, şubat, mart, nisan, mayıs, haziran, temmuz, ağustos, eylül, ekim, kasım, aralık"
		reader.word_headings = "kelime"`},
}

func readerIn(t testing.TB, code string) Reader {
	t.Helper()
	small := smallLanguages[code]
	loaded, err := language.Load(fstest.MapFS{
		code + "/language.toml": {Data: fmt.Appendf(nil, "letters = %q\nkeyboard = [%[1]q]", small.letters)},
		code + "/messages.toml": {Data: []byte(small.messages)},
		code + "/guesses.txt":   {Data: []byte(string([]rune(small.letters)[:5]))},
		code + "/answers.txt":   {Data: []byte(string([]rune(small.letters)[:5]))},
	}, code)
	if err != nil {
		t.Fatal(err)
	}
	return readerOf(loaded)
}

func TestDatesInOtherLanguages(t *testing.T) {
	for code, dates := range map[string]map[string]string{
		"es": {"14 de marzo de 2027": "03-14", "mar, 16 mar 2027": "03-16", "el MIERCOLES 17/03/2027": "03-17", "Mar 14, 2027": "03-14"},
		"pt": {"domingo, 14 de março de 2027": "03-14", "segunda-feira, 15 de marc\u0327o de 2027": "03-15", "1º de maio de 2027": "05-01", "1.º mai 2027": "05-01"},
		"fr": {"1er mars 2027": "03-01", "14 juil. 2027": "07-14", "le 2 aout 2027 à 12:00": "08-02", "2 AOÛT 2027": "08-02"},
		"de": {"14. März 2027": "03-14", "So., 14. marz 2027": "03-14", "14 March 2027": "03-14"},
		"ru": {"14 марта 2027 г.": "03-14", "14 мая 2027": "05-14", "14.03.2027г., 12:00": "03-14", "Воскресенье, 12-го сентября 2027 года": "09-12"},
		"tr": {"14 KASIM 2027": "11-14", "14 NİSAN 2027": "04-14"},
	} {
		reader := readerIn(t, code)
		for typed, want := range dates {
			if got, err := reader.ParseDate(typed); err != nil || got.Format(time.DateOnly) != "2027-"+want {
				t.Errorf("%s: ParseDate(%q) = %v, %v", code, typed, got, err)
			}
		}
		for i, month := range reader.Words.List("date.short_months") {
			written := reader.Words.Say("date.day", "Day", "3", "Month", month, "Year", "2027")
			if got, err := reader.ParseDate(written); err != nil || got != time.Date(2027, time.Month(i+1), 3, 0, 0, 0, 0, time.UTC) {
				t.Errorf("%s: %q reads back as %v, %v", code, written, got, err)
			}
		}
	}
}

func TestDatesThatALanguageLeavesInDoubt(t *testing.T) {
	for typed, want := range map[string]Reason{"14 jui 2027": NotADate, "14 marzo 2027": NotADate, "03/04/2027": Ambiguous, "1er mai": MissingYear} {
		_, err := readerIn(t, "fr").ParseDate(typed)
		if refused, _ := errors.AsType[Refusal](err); refused.Reason != want {
			t.Errorf("ParseDate(%q): %v, want %d", typed, err, want)
		}
	}
}

func TestFilesInOtherLanguages(t *testing.T) {
	for _, c := range []struct {
		code, file string
		want       outcome
	}{
		{"es", "Pista;DEFINICION;Palabra;Fecha\nmuchos;tiempo;AÑOS;14 de marzo de 2027\n;;anos;Mas tarde", outcome{
			words: "años@2027-03-14 anos", notes: "años=tiempo?muchos", skipped: "1 Header Pista;DEFINICION;Palabra;Fecha",
		}},
		{"es", "Día 1 niño 14 de marzo de 2027 el hijo\nDía 2 casa el 15 de marzo de 2027", outcome{
			words: "niño@2027-03-14 casa@2027-03-15", notes: "niño=el hijo", skipped: "1 UnreadColumn(1) Día 1",
		}},
		{"es", "Miércoles: niño\nSábado: casa", outcome{words: "niño casa", skipped: "1 UnreadColumn(1) Miércoles:"}},
		{"es", "2027-03-14 del\n2027-03-15 casa", outcome{words: "del@2027-03-14 casa@2027-03-15"}},
		{"pt", "praia;1º de maio", outcome{words: "praia@2027-05-01", changed: "1 YearAssumed>2027-05-01 1º de maio"}},
		{"fr", "Mot d'aujourd'hui,date\nÉLÈVE,\nCafé!,\nкошка,", outcome{
			words: "eleve cafe", refused: "4 NotAWord кошка", skipped: "1 Header Mot d'aujourd'hui,date", changed: "3 Respelled>café Café!",
		}},
		{"ru", "Слово Дата Значение Подсказка\nКОШКА 14.03.2027 зверь мяу\n«Ёлка»\ncrane", outcome{
			words: "кошка@2027-03-14 елка", notes: "кошка=зверь?мяу", refused: "4 NotAWord crane", skipped: "1 Header Слово Дата Значение Подсказка",
		}},
		{"ru", "14 марта 2027 г. кошка", outcome{words: "кошка@2027-03-14"}},
		{"ru", "чайка 15.03.2027 г.", outcome{words: "чайка@2027-03-15"}},
		{"tr", "KELİME\nIŞIK\nİNCİ\nI\u0307PEK", outcome{words: "ışık inci ipek", skipped: "1 Header KELİME"}},
	} {
		list, err := guessedBy(readerIn(t, c.code), []byte(c.file))
		checkList(t, list, err, c.want)
	}
}

func TestWordsFoldInTheLibrarysLanguageAndNotTheAdmins(t *testing.T) {
	reader := Reader{Words: language.English(), Names: readerIn(t, "es").Names}
	list, err := guessedBy(reader, []byte("palabra\nAÑOS"))
	checkList(t, list, err, outcome{words: "anos", skipped: "1 Header palabra"})
}

func TestASpellingIsKeptAndExported(t *testing.T) {
	for _, c := range []struct{ code, typed, word, spelling, export string }{
		{"fr", "ÉLE\u0300VE", "eleve", "élève", "\ufeffword,date\r\nélève,\r\n"},
		{"es", "AÑOS", "años", "", "\ufeffword,date\r\naños,\r\n"},
		{"ru", "Ёлка", "елка", "ёлка", "\ufeffword,date\r\nёлка,\r\n"},
		{"es", "CASA", "casa", "", "word,date\ncasa,\n"},
	} {
		reader := readerIn(t, c.code)
		want := Row{Line: 1, Word: c.word, Note: wordle.Note{Spelling: c.spelling}}
		list, err := reader.ReadTyped(c.typed)
		if err != nil || !slices.Equal(list.Rows, []Row{want}) || len(list.Changed) > 0 {
			t.Errorf("%s: got %+v, %v", c.typed, list, err)
		}
		export := Write(list.Entries())
		want.Line = strings.Count(c.export, "\n")
		list, err = guessedBy(reader, export)
		if string(export) != c.export || err != nil || !slices.Equal(list.Rows, []Row{want}) || len(list.Changed) > 0 {
			t.Errorf("%q read back as %+v, %v", export, list, err)
		}
	}
}
