package demo

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/fakediscord"
)

// maybeShoot takes a picture if pictures are wanted.
func (b *tab) maybeShoot(name string) {
	b.t.Helper()
	if *screenshots != "" {
		b.shoot(name)
	}
}

func TestEachKindOfSelectShowsItsDefaultAndSendsItsChoice(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), pictured)
	champion := b.discord.Roles(b.guild)[2]
	b.script(fmt.Sprintf(`{"content": "Pick", "components": [
		{"type": 1, "components": [{"type": 3, "custom_id": "fruit", "placeholder": "Fruit", "max_values": 2, "options": [
			{"label": "Apple", "value": "apple", "default": true, "emoji": {"name": "🍎"}},
			{"label": "<b>Fig</b>", "value": "fig", "description": "Sweet"}, {"label": "Lime", "value": "lime"}]}]},
		{"type": 1, "components": [{"type": 5, "custom_id": "who", "placeholder": "Who?"}]},
		{"type": 1, "components": [{"type": 6, "custom_id": "role", "min_values": 0, "default_values": [{"type": "role", "id": %q}]}]},
		{"type": 1, "components": [{"type": 8, "custom_id": "where", "channel_types": [0], "default_values": [{"type": "channel", "id": %q}]}]}]}`,
		champion.ID, b.channel.ID), func(in heard) {
		b.callback(in, fakediscord.CallbackUpdate, fmt.Sprintf(`{"content": "%s is %s"}`, in.Data.CustomID, in.Data.Values))
	})
	if shown := b.texts(latest + " .select .label"); !slices.Equal(shown, []string{"Apple", "Who?", "@Champion", "#general"}) {
		t.Errorf("the selects show %q", shown)
	}
	b.maybeShoot("phone-selects")
	b.choose("@Cleo")
	b.see(latest, "who is ["+b.people[2].ID+"]")
	b.choose("#scores")
	b.see(latest, "where is ["+b.channels[1].ID+"]")
	b.options(2)
	b.click("#menu .button", "Clear")
	b.see(latest, "role is []")

	// The second click lands on the list that the first one opens.
	b.doubleClick(latest+" .select", 3)
	b.until(`document.querySelector('#menu').open && document.querySelector('#menu-clear').hidden`)
	b.keys(kb.Escape)

	b.options(0)
	b.keys(kb.ArrowDown, " ", kb.ArrowDown, " ")
	b.until(`document.querySelector('#menu-done').disabled`)
	b.keys(" ")
	b.see("#menu", "<b>Fig</b>", "Sweet")
	b.maybeShoot("phone-select-open")
	b.click("#menu .button", "Select")
	b.see(latest, "fruit is [apple fig]")
}

func TestABoxShowsTextAndSendsEachKindOfField(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), pictured)
	b.script(`{"content": "Box", "components": [`+buttonRow("Open")+`]}`, func(in heard) {
		if in.Type == fakediscord.ComponentInteraction {
			b.callback(in, fakediscord.CallbackModal, `{"custom_id": "box", "title": "Import", "components": [
				{"type": 10, "content": "🟩🟨⬛⬛⬛ **CRANE**\n<img src=x>"},
				{"type": 18, "label": "Name", "component": {"type": 4, "custom_id": "name", "style": 1}},
				{"type": 18, "label": "Channel", "component": {"type": 8, "custom_id": "where"}},
				{"type": 18, "label": "File", "description": "One word a line", "component": {"type": 19, "custom_id": "file"}}]}`)
			return
		}
		parts := in.Data.Components
		file := in.Data.Resolved.Attachments[parts[3].Component.Values[0]]
		b.callback(in, fakediscord.CallbackUpdate,
			fmt.Sprintf(`{"content": "%s %s %s %d"}`, parts[1].Component.Value, parts[2].Component.Values, file.Filename, file.Size))
	})
	b.press("Open")
	b.see("#dialog[open] .markdown strong", "CRANE")
	b.see("#dialog", "<img src=x>", "One word a line")
	b.keys("fruit")
	b.chooseFile("words.csv", string(make([]byte, maxBody)))
	b.maybeShoot("phone-box")
	// A select that is required opens in place of the submission.
	b.click("#dialog .button", "Submit")
	b.click("#menu[open] .option", "#scores")
	b.click("#dialog .button", "Submit")
	b.see(latest, fmt.Sprintf("fruit [%s] words.csv %d", b.channels[1].ID, maxBody))
}

func TestAMembersMenuRunsUserCommandsInThePlayersLanguage(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.discord.SetCommands(append(b.discord.Commands(), fakediscord.Command{
		Type: fakediscord.UserCommand, Naming: fakediscord.Naming{Name: "Wave at", NameLocalizations: map[string]string{"de": "Zuwinken"}},
	})...)
	b.script(`{"content": "<@`+b.people[1].ID+`>"}`, func(in heard) {
		b.callback(in, fakediscord.CallbackMessage, fmt.Sprintf(`{"content": "%s <@%s>"}`, in.Data.Name, in.Data.TargetID))
	})
	b.switchLocale("de")
	at := b.centre("#people label", 2)
	for member, open := range map[string]func(){
		"Ada":  func() { b.click(".origin .member", "Ada") },
		"Ben":  func() { b.click(".markdown .member", "@Ben") },
		"Cleo": func() { b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ButtonRight)) },
		"Max":  func() { b.clickNth("#people .member", 3) },
	} {
		open()
		b.click("#menu[open] .option", "Zuwinken")
		b.see(latest, "Ada used Wave at", "Wave at @"+member)
	}
	b.keys("/wave")
	b.see("#hint", "No command matches")
}
