package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// madeUp returns n six-letter words that no dictionary has, in alphabetical order.
func madeUp(n int) []string {
	words := make([]string, n)
	for i := range words {
		words[i] = "zqx" + string([]byte{byte('a' + i/676), byte('a' + i/26%26), byte('a' + i%26)})
	}
	return words
}

func add(admin *bottest.Player, words ...string) *fake.Message {
	return admin.Do("wordle-admin add", "words", strings.Join(words, " "))
}

var listedWord = regexp.MustCompile("(?m)^`(\\p{Lu}+)`")

// listed returns the words on a page of the panel.
func listed(panel *fake.Message) []string { return captured(listedWord, panel) }

func choose(t *testing.T, admin *bottest.Player, panel *fake.Message, word string) *fake.Interaction {
	t.Helper()
	for _, menu := range panel.Selects() {
		for _, option := range menu.Options {
			if strings.EqualFold(option.Label, word) {
				return admin.Select(panel, menu.CustomID, option.Value)
			}
		}
	}
	t.Fatalf("%s cannot be picked in:\n%s", word, panel.Text())
	return nil
}

// pick opens a new panel at a word of its first page.
func pick(t *testing.T, w *bottest.World, admin *bottest.Player, word string) *fake.Message {
	t.Helper()
	return w.Reply(choose(t, admin, admin.Do("wordle-admin library"), word))
}

// exported returns the lines of the library's export, less the header.
func exported(admin *bottest.Player) []string {
	export := admin.Do("wordle-admin export")
	if len(export.Attachments) == 0 {
		return nil
	}
	return strings.Fields(strings.NewReplacer(",\r\n", "\n", ",\n", "\n").Replace(string(export.Attachments[0].Data)))[1:]
}

func TestThePanelEditsTheLibraryInPlace(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	panel := admin.Do("wordle-admin library")
	bottest.WantPrivate(t, panel, "**Import**")

	wantList(t, listed(admin.Fill(panel, "Add words", "Cherry, apple;berry\ndamson")), "apple", "berry", "cherry", "damson")
	on := func(word string) *fake.Message { return w.Reply(choose(t, admin, panel.Latest(), word)) }
	wantList(t, listed(admin.Fill(on("berry"), "Edit", " Élder ")), "apple", "cherry", "damson", "élder")
	dated := admin.Fill(on("damson"), "Set date", "4 July 2026")
	bottest.Want(t, dated, "4 Jul 2026")
	wantList(t, listed(dated), "damson", "apple", "cherry", "élder")
	admin.Fill(on("damson"), "Edit", "plum")
	admin.Click(on("cherry"), "Remove")
	admin.Click(on("apple"), "Back")
	admin.Click(admin.Click(panel.Latest(), "Clear"), "Keep them")
	if seen := admin.Messages(); len(seen) != 1 {
		t.Fatalf("the panel took %d messages", len(seen))
	}
	wantList(t, exported(admin), "plum,2026-07-04", "apple", "élder")

	admin.Fill(on("plum"), "Set date", "")
	wantList(t, exported(admin), "apple", "élder", "plum")
	wantList(t, listed(admin.Click(admin.Click(panel.Latest(), "Clear"), "Remove all")))
	wantList(t, exported(admin))
}

func TestThePanelRefusesABadEditWithItsCause(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	add(admin, "apple", "berry")
	admin.Fill(pick(t, w, admin, "berry"), "Set date", "2026-07-04")
	apple := pick(t, w, admin, "apple")
	for _, bad := range []struct{ button, typed, cause string }{
		{"Edit", "berry", "already"},
		{"Edit", "ox", "2 letters"},
		{"Edit", "r2d2", "letter"},
		{"Set date", "2026-07-04", "Another word"},
		{"Set date", "2026-06-09", "passed"},
		{"Set date", "03/04/2027", "more than one way"},
		{"Set date", "soon", "date"},
	} {
		if answer := admin.Fill(apple, bad.button, bad.typed); !strings.Contains(answer.Text(), bad.cause) {
			t.Errorf("%s %q was told %q, want %q in it", bad.button, bad.typed, answer.Text(), bad.cause)
		}
	}
	wantList(t, exported(admin), "berry,2026-07-04", "apple")
}

func TestAddReportsWhatBecameOfEachWord(t *testing.T) {
	admin := playing(t).Admin("admin")
	add(admin, "apple")
	report := add(admin, "Berry,apple;ox cherry\nBERRY communication r2d2")
	bottest.WantPrivate(t, report, "(2):** BERRY, CHERRY", "(1):** APPLE", "(1):** BERRY", "Refused (3)", "2 letters", "13 letters", "r2d2")
	wantList(t, exported(admin), "apple", "berry", "cherry")
	bottest.Want(t, add(admin, ",;"), "No words")
}

func TestAYearOfWordsPagesThrough(t *testing.T) {
	admin := playing(t).Admin("admin")
	words := madeUp(365)
	panel := add(admin, words...)
	seen := listed(panel)
	for next, _ := panel.Button("Next"); !next.Disabled; next, _ = panel.Button("Next") {
		panel = admin.Click(panel, "Next")
		seen = append(seen, listed(panel)...)
	}
	wantList(t, seen, words...)
	wantList(t, listed(admin.Click(panel, "Previous")), words[345:360]...)
	wantList(t, listed(admin.Fill(panel, "Find", "2")), words[15:30]...)
	bottest.Want(t, admin.Fill(panel, "Find", "crane"), "not in the library")
	if found := admin.Fill(panel, "Find", words[200]); !slices.Contains(listed(admin.Click(found, "Back")), words[200]) {
		t.Error("Back does not lead to the found word's page")
	}
}

func TestALibraryHoldsFiveThousandWords(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	words := madeUp(5000)
	preview := upload(admin, strings.Join(words, "\n"))
	bottest.Want(t, w.Reply(admin.PressButton(preview, "Add")), "5,000 words")
	bottest.Want(t, add(admin, "extra"), "Left out", "EXTRA")
	wantList(t, exported(admin), words...)
	wantList(t, bottest.Rows(guessIn(w.Player("ann"), "server", words[4999])), words[4999])
}

func TestTwoAdminsAtOnceLoseNothing(t *testing.T) {
	w := playing(t)
	admins := []*bottest.Player{w.Admin("ann"), w.Admin("bob")}
	words := madeUp(16)
	add(admins[0], "apple", "berry", "cherry")
	edits := []*fake.Interaction{
		typeIn(t, w, admins[0], pick(t, w, admins[0], "apple"), "Edit", "apricot")(),
		typeIn(t, w, admins[1], pick(t, w, admins[1], "berry"), "Set date", "2026-07-04")(),
		admins[1].PressButton(pick(t, w, admins[1], "cherry"), "Remove"),
	}
	for i, word := range words {
		edits = append(edits, admins[i%2].Command("wordle-admin add", fake.String("words", word)))
	}
	w.Replies(edits...)
	wantList(t, exported(admins[0]), append([]string{"berry,2026-07-04", "apricot"}, words...)...)
}

func TestAStalePanelTouchesOnlyWhatItShowed(t *testing.T) {
	w := playing(t)
	ann, bob := w.Admin("ann"), w.Admin("bob")
	list := add(ann, "berry", "cherry")
	berry, cherry := pick(t, w, ann, "berry"), pick(t, w, ann, "cherry")
	respell := typeIn(t, w, ann, berry, "Edit", "melon")
	confirmClear, preview := ann.Click(list, "Clear"), upload(ann, "grape")

	add(bob, "apple", "avocado")
	bob.Click(pick(t, w, bob, "berry"), "Remove")

	bottest.Want(t, w.Reply(respell()), "Someone else")
	bottest.Want(t, ann.Click(berry, "Remove"), "Someone else")
	bottest.Want(t, w.Reply(choose(t, ann, list, "berry")), "Someone else")
	bottest.Want(t, ann.Click(confirmClear, "Remove all"), "has changed", "3 words")
	askedAgain := ann.Click(preview, "Replace all")
	bottest.Want(t, askedAgain, "has changed")
	ann.Click(cherry, "Remove")
	wantList(t, exported(ann), "apple", "avocado")

	ann.Click(ann.Click(askedAgain, "Replace all"), "Replace all") // Her own removal changed it once more.
	wantList(t, exported(ann), "grape")
}

func TestManageServerIsCheckedOnEveryUse(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	ann.Guess(w.Answer("en5"))
	list := add(admin, madeUp(20)...)
	word := pick(t, w, admin, listed(list)[0])
	panels := []*fake.Message{
		list, admin.Click(list, "Next"), word, admin.Click(list, "Clear"), upload(admin, "grape"),
		admin.DoWith("wordle-admin setup", fake.ChannelArg("channel", w.Channel)),
	}
	boxes := []func() *fake.Interaction{
		typeIn(t, w, admin, list, "Add words", "grape"), typeIn(t, w, admin, list, "Find", "2"),
		typeIn(t, w, admin, word, "Edit", "grape"), typeIn(t, w, admin, word, "Set date", "2026-07-04"),
	}
	state := func() []string {
		owner := w.Admin("owner")
		return slices.Concat(exported(owner), leaders(owner, "streak"), []string{owner.Do("wordle-admin setup").Text()})
	}
	before := state()

	// The server's settings open the command to everyone, and the admin is demoted.
	w.Discord.OpenCommand(w.Guild, "wordle-admin")
	w.Discord.SetMember(w.Guild, admin.User, fake.Member{})
	attempts := []*fake.Interaction{
		admin.Command("wordle-admin library"),
		admin.Command("wordle-admin add", fake.String("words", "grape")),
		admin.Command("wordle-admin import", fake.File("file", "words.txt", []byte("grape"))),
		admin.Command("wordle-admin export"),
		admin.Command("wordle-admin setup", fake.String("puzzle", "en6")),
		admin.Command("wordle-admin hide", fake.UserArg("member", ann.User)),
		choose(t, admin, list, listed(list)[0]),
	}
	for _, submit := range boxes {
		attempts = append(attempts, submit())
	}
	for _, panel := range panels {
		for _, button := range panel.Buttons() {
			if !button.Disabled && button.Label != "Home" {
				attempts = append(attempts, admin.Press(panel, button.CustomID))
			}
		}
	}
	for _, answer := range w.Replies(attempts...) {
		bottest.WantPrivate(t, answer, "Manage Server")
		wantNo(t, answer, "ZQX")
	}
	wantList(t, state(), before...)

	w.Discord.SetMember(w.Guild, admin.User, fake.Member{Grant: fake.Administrator})
	bottest.Want(t, admin.Do("wordle-admin library"), "20 words")
}
