package hosting

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/view/tiles"
)

// followTheManual saves each file that the page on adding a language shows, and returns their folder.
func followTheManual(t *testing.T) string {
	dir, page := t.TempDir(), strings.ReplaceAll(readFile(t, root+"/docs/adding-a-language.md"), "\r\n", "\n")
	must(t, os.Mkdir(filepath.Join(dir, "tr"), 0o755))
	for _, file := range regexp.MustCompile("(?s)`(tr/[a-z.]+)`:\n\n```[a-z]*\n(.*?)```").FindAllStringSubmatch(page, -1) {
		must(t, os.WriteFile(filepath.Join(dir, file[1]), []byte(file[2]), 0o644))
	}
	return dir
}

func TestAHostAddsTurkishByTheManual(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	env := []string{"TILEBOT_LANGUAGES_DIR=" + followTheManual(t), "TILEBOT_LETTER_TILES=true"}
	wantCheck(t, w, env)
	w.Start(env...)
	hasTile := func(name string) bool {
		return slices.ContainsFunc(w.Discord.Emojis(), func(e fake.Emoji) bool { return e.Name == name })
	}
	awaitTile := func(name string) {
		bottest.Eventually(t, func() error {
			if !hasTile(name) {
				return fmt.Errorf("%s is not uploaded", name)
			}
			return nil
		})
	}
	awaitTile(tiles.Tile{Letter: 'z', Colour: tiles.Blue}.Name())
	dotted := tiles.Tile{Letter: 'İ', Colour: tiles.Grey}.Name()
	if hasTile(dotted) {
		t.Error("a Turkish tile is uploaded before any board needs it")
	}

	admin := w.Admin("admin")
	admin.Do("wordle-admin setup", "language", "tr")
	admin.Do("wordle settings", "language", "tr")
	bottest.Want(t, guess(admin, "kıyma"), "🟩🟨⬛⬛🟨 `KIYMA`")
	awaitTile(tiles.Tile{Letter: 'ü', Colour: tiles.Blue}.Name())
	board := guess(admin, "KİTAP")
	bottest.Want(t, board, dotted)
	bottest.Want(t, guess(admin, "KITAP"), "**KITAP** is not in the dictionary")
	bottest.Want(t, admin.Fill(board, "Tahmin et", "KAĞIT"), "**KÂĞIT** kelimesini 3 tahminde buldun!", "tr.wiktionary.org", "Streak: **1**")
}

func TestCheckNamesTheFileAndLineOfAFaultInALanguage(t *testing.T) {
	t.Parallel()
	w, dir := bottest.New(t, fake.Options{}), followTheManual(t)
	must(t, os.WriteFile(filepath.Join(dir, "tr", "guesses.txt"), []byte("kitap\nwhisky\n"), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "tr", "messages.toml"), []byte("[button]\n\ngues = \"Tahmin\"\n"), 0o644))
	r := finish(t, w.Command([]string{"TILEBOT_LANGUAGES_DIR=" + dir}, "check"))
	if wantText(t, r.stdout+r.stderr, "tr/guesses.txt, line 2: “whisky”", "tr/messages.toml, line 3: button.gues"); r.status == 0 {
		t.Error("the check passes")
	}
}
