package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf16"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// upload runs the import command, and returns its preview.
func upload(admin *bottest.Player, file string) *fake.Message {
	return admin.DoWith("wordle-admin import", fake.File("file", "words.csv", []byte(file)))
}

func asUTF16(text string) string {
	var file []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		file = binary.LittleEndian.AppendUint16(file, unit)
	}
	return string(file)
}

func TestEachShapeOfFileGivesTheCleanFilesResult(t *testing.T) {
	w := playing(t)
	for shape, file := range map[string]string{
		"clean":               "planet,2026-07-14\nword,\ndate,\n",
		"Notepad":             "\ufeffOur club's words:\r\n\r\nPlanet 14 July 2026\r\nWORD\r\ndate\r\n",
		"a German Excel":      "Word;Date;Notes\r\nPlanet;14.07.2026;from Ann\r\n;;\r\nword;;\r\ndate;;\r\n",
		"Excel, Unicode text": asUTF16("Date\tWord\r\n7/14/2026\tPLANET\r\n\tword\r\n\tdate\r\n"),
	} {
		_, admin := anotherServer(w)
		t.Log(shape)
		admin.Click(upload(admin, file), "Add")
		wantList(t, exported(admin), "planet,2026-07-14", "date", "word")
	}
}

func TestNothingIsStoredBeforeThePreviewIsConfirmed(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	add(admin, "apple", "melon")
	const file = "apple\nberry\nox\n\ncherry\nr2d2\nBerry\n"
	preview := upload(admin, file)
	bottest.WantPrivate(t, preview, "3 words", "Line 3: “ox” has 2 letters", "Line 6: “r2d2”", "Line 7: “Berry”")
	wantList(t, exported(admin), "apple", "melon")
	if cancelled := admin.Click(preview, "Cancel"); slices.ContainsFunc(cancelled.Buttons(), func(b fake.Component) bool { return b.Label == "Add" }) {
		t.Error("a cancelled preview can still be confirmed")
	}

	superseded, expired := upload(admin, "grape"), upload(admin, file)
	bottest.Want(t, admin.Click(superseded, "Add"), "expired")
	w.Discord.Advance(16 * time.Minute)
	bottest.Want(t, admin.Click(expired, "Replace all"), "expired")
	wantList(t, exported(admin), "apple", "melon")

	admin.Click(upload(admin, file), "Add")
	wantList(t, exported(admin), "apple", "berry", "cherry", "melon")
	admin.Click(upload(admin, "melon\ngrape"), "Replace all")
	wantList(t, exported(admin), "grape", "melon")
}

func TestALongListOfRefusalsComesAsAFile(t *testing.T) {
	admin := playing(t).Admin("admin")
	preview := upload(admin, "apple\n"+strings.Repeat("ox\n", 400))
	if len(preview.Attachments) != 1 || !bytes.Contains(preview.Attachments[0].Data, []byte("Line 401")) {
		t.Fatalf("the last refusal is nowhere: %+v", preview.Attachments)
	}
	if panel := admin.Click(preview, "Add"); len(panel.Attachments) > 0 {
		t.Error("the file stays on the library's panel")
	}
}

func TestAFileThatCannotBeUsedIsRefusedWithItsCause(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	var workbook bytes.Buffer
	archive := zip.NewWriter(&workbook)
	if _, err := archive.Create("xl/workbook.xml"); err != nil || archive.Close() != nil {
		t.Fatal("cannot make a workbook")
	}
	bottest.Want(t, upload(admin, "apple"+strings.Repeat("\n", 1<<20-4)), "1 MiB")
	if w.Discord.Stats().Calls[fake.KindDownload] > 0 {
		t.Error("a file over the limit was fetched")
	}
	for cause, file := range map[string]string{
		"5,000":             strings.Join(madeUp(5001), "\n"),
		"workbook":          workbook.String(),
		"more than one way": "apple,03/04/2027\nberry,05/06/2027\n",
		"No words":          "\r\n\r\n",
	} {
		refusal := upload(admin, file)
		bottest.WantPrivate(t, refusal, cause)
		if slices.ContainsFunc(refusal.Buttons(), func(button fake.Component) bool { return button.Label != "Cancel" && button.Label != "Home" }) {
			t.Errorf("there is something to confirm in:\n%s", refusal.Text())
		}
	}
	wantList(t, exported(admin))
}

func TestAnAttachmentOnAnotherHostIsNotFetched(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	var fetches atomic.Int32
	foreign := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		_, _ = response.Write([]byte("apple"))
	}))
	defer foreign.Close()

	var genuine struct{ Data json.RawMessage }
	if err := json.Unmarshal(admin.Command("wordle-admin import", fake.File("file", "words.txt", []byte("apple"))).Payload(), &genuine); err != nil {
		t.Fatal(err)
	}
	servedBy := func(host string) *fake.Message {
		return w.Reply(admin.Raw(fake.CommandInteraction, nil, strings.ReplaceAll(string(genuine.Data), w.Discord.URL(), host)))
	}
	bottest.Want(t, servedBy(w.Discord.URL()), "APPLE")
	wantNo(t, servedBy(foreign.URL), "APPLE")
	if fetches.Load() > 0 {
		t.Error("the bot went to the other host")
	}
}

func TestExportThenImportChangesNothing(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	add(admin, "word", "date", "true", "null", "march", "zorbq")
	admin.Fill(pick(t, w, admin, "march"), "Set date", "2027-03-04")
	admin.Fill(pick(t, w, admin, "zorbq"), "Set date", "2026-06-10")
	w.Discord.Advance(day)
	w.Player("ann").Do("wordle play", "puzzle", "server")

	before, export := admin.Do("wordle-admin library"), admin.Do("wordle-admin export")
	bottest.WantPrivate(t, export, "6 words")
	wantNo(t, before, "used")
	used := func() bool {
		return slices.ContainsFunc([]string{"word", "date", "true", "null"}, func(word string) bool {
			return strings.Contains(pick(t, w, admin, word).Text(), "has been used")
		})
	}
	for _, how := range []string{"Add", "Replace all"} {
		admin.Click(upload(admin, string(export.Attachments[0].Data)), how)
		if after := admin.Do("wordle-admin library"); after.Text() != before.Text() || !used() {
			t.Errorf("%s turned\n%s\ninto\n%s", how, before.Text(), after.Text())
		}
	}
}

func TestAnEditedExportMovesTheSchedule(t *testing.T) {
	admin := playing(t).Admin("admin")
	admin.Click(upload(admin, "apple,2026-07-01\nberry,2026-07-02\n"), "Add")
	admin.Click(upload(admin, "apple,2026-07-02\nberry,2026-07-03\n"), "Add")
	wantList(t, exported(admin), "apple,2026-07-02", "berry,2026-07-03")
}

func TestThePreviewWarnsOfDatesThatWillNotComeUp(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	add(admin, "apple")
	w.Player("ann").Do("wordle play", "puzzle", "server")
	bottest.Want(t, upload(admin, "berry,2026-06-09"), "not come up")
	bottest.Want(t, upload(admin, "berry,2026-06-10"), "not come up")
	wantNo(t, upload(admin, "apple,2026-06-10\nberry,2026-06-11"), "not come up")
}
