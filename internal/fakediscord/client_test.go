package fakediscord_test

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	fd "tilebot/internal/fakediscord"
)

func TestTheClientRefusesWhatDiscordsDoes(t *testing.T) {
	r := online(t, fd.Options{})
	ann, sides := r.ann, fd.Int("sides", 6)
	public, private, deleted := r.reply(board), r.reply(board+`,"flags":64`), r.reply(board)
	deleted.Delete()
	modal := r.answered(ann.Command("ping"), fd.CallbackModal, form).Answer().Modal
	foreign := r.AddChannel(r.AddGuild(fd.Guild{BotAbsent: true}), "foreign")
	for _, tc := range []struct {
		ix    *fd.Interaction
		cause string
	}{
		{ann.Command("nope"), "no such command"},
		{ann.Command("dice"), "subcommand is needed"},
		{ann.Command("dice throw"), "no subcommand"},
		{ann.Command("dice roll"), "required"},
		{ann.Command("dice roll", sides, sides), "twice"},
		{ann.Command("dice roll", sides, fd.Bool("quiet", true)), "unknown"},
		{ann.Command("dice roll", fd.String("sides", "6")), "type"},
		{ann.Command("dice roll", fd.Int("sides", 1)), "range"},
		{ann.Command("dice roll", fd.Int("sides", 21)), "range"},
		{ann.Command("dice roll", sides, fd.String("colour", "Red")), "choices"},
		{ann.Command("dice roll", sides, fd.String("note", "four")), "characters"},
		{ann.Command("dice roll", sides, fd.ChannelArg("in", foreign)), "no such channel"},
		{ann.Autocomplete("dice roll", "colour", "r"), "no autocomplete"},
		{ann.Command("admin"), "permissions"},
		{r.Client(ann.User, r.BotDM(ann.User)).Command("admin"), "context"},
		{r.Client(ann.User, foreign).Command("local"), "integration types"},
		{ann.Press(public, "off"), "disabled"},
		{ann.Press(public, "pick"), "no such component"},
		{ann.Press(deleted, "go"), "deleted"},
		{r.bob.Press(private, "go"), "private"},
		{r.Client(ann.User, foreign).Press(public, "go"), "another channel"},
		{ann.Select(public, "pick", "c"), "does not offer"},
		{ann.Select(public, "pick", "a", "b"), "1 to 1 values"},
		{ann.Submit(modal, nil), "required"},
		{ann.Submit(modal, map[string]string{"word": "a"}), "2 to 4"},
		{ann.Submit(modal, map[string]string{"word": "abcde"}), "2 to 4"},
		{ann.Submit(modal, map[string]string{"word": "a\nb"}), "one line"},
		{ann.Submit(modal, map[string]string{"word": "ab", "x": ""}), "no input"},
		{r.bob.Submit(modal, map[string]string{"word": "ab"}), "no such modal"},
		{ann.Raw(fd.CommandInteraction, nil, "{"), "encode"},
	} {
		if err := tc.ix.Deliver(); !errors.Is(err, fd.ErrNotAllowed) || !strings.Contains(err.Error(), tc.cause) {
			t.Errorf("got %v, want a refusal with %q", err, tc.cause)
		}
	}

	wantJSON(t, r.bob.Forge(private, "made up").Payload(), map[string]string{"data.custom_id": "made up", "message.id": private.ID})
	wantJSON(t, ann.Raw(fd.CommandInteraction, nil, `{"name":"nope"}`).Payload(), map[string]string{"data.name": "nope"})
	r.SetMember(r.guild, ann.User, fd.Member{Grant: fd.ManageGuild})
	r.check(ann.Command("admin").Err())
	equal(t, "commands offered to Bob", len(r.bob.Commands()), 3)
	r.OpenCommand(r.guild, "admin")
	r.check(r.bob.Command("admin").Err())
}

func TestPayloadsFollowTheContext(t *testing.T) {
	r := online(t, fd.Options{})
	ann := r.ann.User
	r.SetMember(r.guild, ann, fd.Member{Nick: "Annie"})
	foreign := r.AddGuild(fd.Guild{BotAbsent: true})
	const owners = "authorizing_integration_owners"
	for channel, want := range map[fd.Channel]map[string]string{
		r.channel: {
			"context": "0", "guild_id": r.guild.ID, "member.user.global_name": "Ann", "member.nick": "Annie", "user": "",
			owners + ".0": r.guild.ID, "app_permissions": "19456", "locale": "en-US", "guild_locale": "en-US",
			"entitlements": "[]", "attachment_size_limit": "10485760", "channel.name": "general",
		},
		r.AddChannel(foreign, "foreign"): {"context": "0", "guild.id": foreign.ID, "member.nick": "null", owners + ".0": "", owners + ".1": ann.ID},
		r.BotDM(ann):                     {"context": "1", "guild_id": "", "member": "", "user.id": ann.ID, owners + ".0": "0"},
		r.AddGroupDM("friends"):          {"context": "2", "guild_locale": "", "user.id": ann.ID, owners + ".0": "", owners + ".1": ann.ID},
	} {
		ix := r.Client(ann, channel).Command("ping")
		wantJSON(t, ix.Payload(), want)
		equal(t, "a token of 200 characters or more", len(ix.Token) >= 200, true)
	}
}

func TestOptionsAreResolved(t *testing.T) {
	r := online(t, fd.Options{})
	bob, news := r.bob.User, r.AddChannel(r.guild, "news")
	r.SetBotPermissions(news, 0)
	payload := r.ann.Command("dice roll", fd.Int("sides", 20), fd.Bool("loud", true), fd.UserArg("for", bob),
		fd.ChannelArg("in", news), fd.File("table", "my list.txt", []byte("a,b"))).Payload()
	file := "data.resolved.attachments." + strings.Trim(at(payload, "data.options.0.options.4.value"), `"`)
	wantJSON(t, payload, map[string]string{
		"data.options.0.name":                                    "roll",
		"data.options.0.options.0":                               `{"name":"sides","type":4,"value":20}`,
		"data.options.0.options.1.value":                         "true",
		"data.resolved.users." + bob.ID + ".username":            "bob",
		"data.resolved.members." + bob.ID + ".nick":              "null",
		"data.resolved.members." + bob.ID + ".user":              "",
		"data.resolved.channels." + news.ID + ".app_permissions": "0",
		file + ".size": "3",
	})
	url, err := strconv.Unquote(at(payload, file+".url"))
	r.check(err)
	equal(t, "the download", string(r.download(url).body), "a,b")
	r.Advance(25 * time.Hour)
	r.want(r.download(url), 404, 0)

	wantJSON(t, r.ann.Autocomplete("dice roll", "note", "ne").Payload(), map[string]string{
		"type": "4", "data.options.0.options.0": `{"name":"note","type":3,"value":"ne","focused":true}`,
	})
}

func TestPressesAndSubmitsCarryTheirMessage(t *testing.T) {
	r := online(t, fd.Options{})
	stale := r.reply(board)
	r.answered(r.ann.Select(stale, "pick", "b"), fd.CallbackUpdate, `"content":"done","components":[]`)
	press := r.ann.Press(stale, "go")
	wantJSON(t, press.Payload(), map[string]string{
		"message.components.0.components.1.custom_id": "off", "message.interaction_metadata.user.id": r.ann.User.ID,
	})
	modal := r.answered(press, fd.CallbackModal, form).Answer().Modal
	equal(t, "inputs", len(modal.Inputs()), 2)
	wantJSON(t, r.ann.Submit(modal, map[string]string{"word": "ab"}).Payload(), map[string]string{
		"message.content": "done", "data.custom_id": "form",
		"data.components.0.components.0.value": "ab", "data.components.1.components.0.value": "kept",
	})
}

func TestIDsAndDatesFollowTheClock(t *testing.T) {
	r := online(t, fd.Options{})
	then := time.Date(2021, 3, 4, 23, 0, 0, 0, time.UTC)
	near := func(what string, got time.Time) {
		if d := got.Sub(then); d < -time.Second || d > patience {
			t.Fatalf("%s is %v, want about %v", what, got, then)
		}
	}
	seen := map[string]bool{}
	for range 200 {
		r.SetTime(then)
		ix := r.ann.Command("ping")
		id, err := strconv.ParseInt(ix.ID, 10, 64)
		r.check(err)
		near("the ID's time", time.UnixMilli(id>>22+1420070400000))
		seen[ix.ID] = true
	}
	equal(t, "distinct IDs", len(seen), 200)

	r.Advance(48 * time.Hour)
	then = then.Add(48 * time.Hour)
	date, err := http.ParseTime(r.do("GET", "/gateway", "").header.Get("Date"))
	r.check(err)
	near("the Date header", date)
}
