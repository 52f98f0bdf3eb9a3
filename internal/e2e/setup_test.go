package e2e

import (
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestANewAdminTypesOneCommand(t *testing.T) {
	w := playing(t)
	admin, news := w.Admin("admin"), w.Discord.AddChannel(w.Guild, "news")
	role := w.Discord.AddRole(w.Guild, fake.Role{Name: "Players", Mentionable: true})
	pick := func(m *fake.Message, menu int, values ...string) *fake.Message {
		return w.Replies(admin.Select(m, m.Selects()[menu].CustomID, values...))[0]
	}
	m := pick(admin.Do("wordle-admin setup"), 0, news.ID)
	bottest.Want(t, w.Discord.Messages(news)[0], "Today's word is waiting")
	m = pick(admin.Click(m, "Recap"), 2, role.ID)
	bottest.Want(t, m, "Recap ping: <@&")
	m = pick(m, 2)
	bottest.Want(t, m, "Daily recap: in", "Recap ping: **off**")

	box := w.Await(admin.PressButton(admin.Click(admin.Click(m, "Back"), "Library"), "Import")).Modal
	m = admin.Click(w.Replies(admin.Submit(box, nil, fake.File("file", "words.csv", []byte("comet"))))[0], "Add")
	m = pick(admin.Click(admin.Click(m, "Setup"), "Puzzle"), 2, "Monday", "Friday")
	bottest.Want(t, m, "**Monday, Friday**")

	m = admin.Click(admin.Click(admin.Click(m, "Back"), "Results"), "Results file")
	m = admin.Click(admin.Click(admin.Click(m, "Back"), "Back"), "Hidden members")
	bottest.Want(t, pick(m, 0, w.Player("ann").User.ID), "is now off")
}
