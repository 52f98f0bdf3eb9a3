package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestDisplayNamesStayTextAndPingNobody(t *testing.T) {
	w := playing(t)
	admin, answer := w.Admin("admin"), w.Answer("en5")
	sendRecapsTo(admin, w.Channel)
	shownAs := map[string]string{
		"@everyone": "@\u200beveryone", "**x**": `\*\*x\*\*`, "<@1>": "\\<@\u200b1\\>", "<@&2>": "\\<@\u200b&2\\>",
		"[a](b:c)": `\[a\]\(b\:c\)`, "`||_~#": "\\`\\|\\|\\_\\~\\#",
	}
	admin.Guess(answer)
	post := challenge(t, w, admin, "kiwi")
	for name, shown := range shownAs {
		p := w.Player("plain")
		w.Discord.SetMember(w.Guild, p.User, fake.Member{Nick: name})
		named := []*fake.Message{p.Do("wordle stats"), p.Do("memory stats"), p.Do("memory play"), challenge(t, w, p, "plum")}
		p.Fill(p.Click(post, "Play"), "Guess", "kiwi")
		hide := func() *fake.Message { return admin.DoWith("wordle-admin hide", fake.UserArg("member", p.User)) }
		named = append(named,
			w.AwaitText(post, shown), p.Click(guessIn(p, "en5", answer), "Share"),
			admin.DoWith("wordle stats", fake.UserArg("player", p.User)), hide(), admin.Click(admin.Do("wordle-admin setup"), "Hidden members"), hide(),
			admin.Do("wordle leaderboard"), admin.Do("wordle leaderboard", "by", "today"), admin.Do("wordle leaderboard", "by", "wins"),
		)
		invitation := p.DoWith("memory duel", fake.UserArg("opponent", admin.User))
		duel := admin.Click(invitation, "Accept")
		named = append(named, invitation, duel, admin.Resign(bottest.Contest(duel, p, admin)), p.Do("memory leaderboard", "by", "duels"))
		for _, message := range named {
			bottest.Want(t, message, shown)
		}
	}
	w.Discord.SetTime(june(11, 9))
	recap := awaitRecap(t, w, w.Channel, 161)
	for name, shown := range shownAs {
		bottest.Want(t, recap, shown)
		for _, message := range w.Discord.History() {
			wantNo(t, message, name)
		}
	}
	for _, message := range w.Discord.History() {
		pinged := message.Pinged
		invites := strings.Contains(message.Text(), "duel") && len(pinged.Users) == 1 && pinged.Users[0] == admin.User.ID
		if pinged.Everyone || len(pinged.Roles) > 0 || len(pinged.Users) > 0 && !invites {
			t.Errorf("%+v is pinged by:\n%s", pinged, message.Text())
		}
	}
}

func TestNoPublicMessageOrCustomIDHoldsAWord(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, admin, ann := w.Run(nil), w.Admin("admin"), w.Player("ann")
	sendRecapsTo(admin, w.Channel)
	add(admin, "zorbq")
	pick(t, w, admin, "zorbq")
	post := challenge(t, w, admin, "quokka")

	// A drawn word can be one of our own sentences', so those are sought as boards
	// write them, in capitals. The others are sought in any case.
	var drawn, boxes []string
	anyCase := append([]string{"zorbq", "quokka"}, append(misses(5)[:6:6], misses(6)...)...)
	for _, board := range []*fake.Message{
		ann.Do("wordle play"), ann.Do("wordle play", "puzzle", "en6"), ann.Do("wordle play", "puzzle", "server"),
		ann.Do("wordle practice"), ann.Click(post, "Play"),
	} {
		boxes = append(boxes, w.Await(ann.PressButton(board, "Guess")).Modal.CustomID)
		word, end := giveUp(t, ann, board)
		drawn = append(drawn, word)
		bottest.WantPrivate(t, end, strings.ToUpper(word))
		if shared := ann.Click(end, "Share"); shared.Ephemeral() {
			t.Error("a share is private")
		}
	}
	bob := w.Player("bob")
	for i, puzzle := range []string{"en5", "en6", "server"} {
		bob.Click(finish(bob, puzzle, drawn[i], 2), "Share")
		for _, by := range []string{"streak", "today", "wins", "average"} {
			bob.Do("wordle leaderboard", "by", by, "puzzle", puzzle)
		}
	}
	bob.Click(bob.Fill(bob.Click(post, "Play"), "Guess", "quokka"), "Share")
	w.AwaitText(post, "bob")
	w.Discord.SetTime(june(11, 9))
	bottest.Want(t, awaitRecap(t, w, w.Channel, 161), "#161 · 6 letters", "server's word #161")

	public, ids := running.Output.String(), strings.Join(boxes, " ")
	for _, message := range w.Discord.History() {
		for _, control := range append(message.Buttons(), message.Selects()...) {
			ids += " " + control.CustomID
		}
		if message.Ephemeral() {
			continue
		}
		whole, err := json.Marshal(message)
		if err != nil {
			t.Fatal(err)
		}
		public += fmt.Sprintln(string(whole))
		// Discord shows everyone the options of a command that is answered in public.
		if origin := message.Origin; origin != nil && origin.Name == "wordle guess" {
			t.Errorf("a guess was answered in public:\n%s", message.Text())
		}
	}
	for _, word := range drawn {
		if strings.Contains(public, strings.ToUpper(word)) || strings.Contains(strings.ToLower(ids), word) {
			t.Errorf("%s leaks", word)
		}
	}
	for _, word := range anyCase {
		if strings.Contains(strings.ToLower(public+ids), word) {
			t.Errorf("%s leaks", word)
		}
	}
}
