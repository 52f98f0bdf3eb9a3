package fakediscord_test

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	fd "tilebot/internal/fakediscord"
	"tilebot/internal/fakediscord/apispec"
)

func labelled(field string) string {
	return `"components":[{"type":18,"label":"x","component":` + field + `}]`
}

// heldToTheSpec is [online] in a test whose every body must fit Discord's description.
func heldToTheSpec(t *testing.T) *rig {
	r := online(t, fd.Options{CheckBody: apispec.Checker()})
	t.Cleanup(func() { equal(t, "violations", fmt.Sprint(r.Violations()), "[]") })
	return r
}

func wantNotAllowed(t *testing.T, actions map[string]*fd.Interaction) {
	t.Helper()
	for name, ix := range actions {
		equal(t, "the refusal of "+name, errors.Is(ix.Err(), fd.ErrNotAllowed), true)
	}
}

func TestPicksAreResolved(t *testing.T) {
	r := heldToTheSpec(t)
	bob, news, role := r.bob.User.ID, r.AddChannel(r.guild, "news"), r.AddRole(r.guild, fd.Role{Name: "Fans"})
	m := r.reply(`"components":[
		{"type":1,"components":[{"type":5,"custom_id":"who","max_values":2}]},
		{"type":1,"components":[{"type":6,"custom_id":"role","min_values":0,"default_values":[{"type":"role","id":"` + role.ID + `"}]}]},
		{"type":1,"components":[{"type":8,"custom_id":"where","channel_types":[0]}]}]`)
	equal(t, "the default", m.Selects()[1].Defaults()[0], role.ID)
	wantJSON(t, r.ann.Select(m, "who", bob, r.ApplicationID()).Payload(), map[string]string{
		"data.component_type": "5", "data.values.0": bob, "data.resolved.users." + bob + ".username": "bob",
		"data.resolved.members." + bob + ".nick": "null", "data.resolved.users." + r.ApplicationID() + ".bot": "true",
	})
	wantJSON(t, r.ann.Select(m, "role", role.ID).Payload(), map[string]string{"data.resolved.roles." + role.ID + ".name": "Fans"})
	wantJSON(t, r.ann.Select(m, "role").Payload(), map[string]string{"data.values": "[]", "data.resolved": ""})
	wantJSON(t, r.ann.Select(m, "where", news.ID).Payload(), map[string]string{"data.resolved.channels." + news.ID + ".app_permissions": "19456"})
	wantNotAllowed(t, map[string]*fd.Interaction{
		"nobody":            r.ann.Select(m, "who"),
		"a stranger":        r.ann.Select(m, "who", "7"),
		"one user twice":    r.ann.Select(m, "who", bob, bob),
		"an unknown role":   r.ann.Select(m, "role", "7"),
		"a thread":          r.ann.Select(m, "where", r.AddThread(news, "talk").ID),
		"a foreign channel": r.ann.Select(m, "where", r.AddChannel(r.AddGuild(fd.Guild{}), "far").ID),
	})
}

func TestASubmissionHasAnEntryForEachPart(t *testing.T) {
	r := heldToTheSpec(t)
	modal := r.answered(r.ann.Command("ping"), fd.CallbackModal, `"custom_id":"m","title":"t","components":[
		{"type":10,"content":"**Rows**"},
		{"type":18,"label":"Word","component":{"type":4,"custom_id":"word","style":1,"required":false}},
		{"type":18,"label":"Size","component":{"type":3,"custom_id":"size","required":false,"options":[{"label":"S","value":"s","default":true}]}},
		{"type":18,"label":"Where","component":{"type":8,"custom_id":"where"}},
		{"type":18,"label":"List","description":"CSV","component":{"type":19,"custom_id":"list"}}]`).Answer().Modal
	equal(t, "the text", modal.Text(), "**Rows**")
	equal(t, "the first input", modal.Inputs()[0].Label, "Word")
	where, file := fd.Picked("where", r.channel.ID), fd.File("list", "a.csv", []byte("a,b"))
	payload := r.ann.Submit(modal, nil, where, file).Payload()
	wantJSON(t, payload, map[string]string{
		"data.components.0": `{"type":10,"id":1}`, "data.components.1.component": `{"type":4,"id":3,"custom_id":"word","value":""}`,
		"data.components.2.component.values": `["s"]`, "data.resolved.channels." + r.channel.ID + ".name": "general",
	})
	url, err := strconv.Unquote(at(payload, "data.resolved.attachments."+strings.Trim(at(payload, "data.components.4.component.values.0"), `"`)+".url"))
	r.check(err)
	equal(t, "the download", string(r.download(url).body), "a,b")
	wantJSON(t, r.ann.Submit(modal, nil, where, file, fd.Picked("size")).Payload(), map[string]string{"data.components.2.component.values": "[]"})
	wantNotAllowed(t, map[string]*fd.Interaction{
		"no file":            r.ann.Submit(modal, nil, where),
		"two files":          r.ann.Submit(modal, nil, where, file, file),
		"a huge file":        r.ann.Submit(modal, nil, where, fd.File("list", "a.csv", make([]byte, 10<<20+1))),
		"no channel":         r.ann.Submit(modal, nil, file),
		"an unknown size":    r.ann.Submit(modal, nil, where, file, fd.Picked("size", "xl")),
		"a file in a select": r.ann.Submit(modal, nil, where, file, fd.File("size", "a.csv", nil)),
		"text in a select":   r.ann.Submit(modal, map[string]string{"size": "s"}, where, file),
	})
}

func TestAModalsRefusalNamesItsField(t *testing.T) {
	r := online(t, fd.Options{})
	for parts, field := range map[string]string{
		labelled(`{"type":23,"custom_id":"x"}`):                      "0.component.type",
		labelled(`{"type":19,"custom_id":"x","min_values":0}`):       "0.component.min_values",
		labelled(`{"type":5,"custom_id":"x","disabled":true}`):       "0.component.disabled",
		labelled(`{"type":3,"custom_id":"x"}`):                       "0.component.options",
		labelled(`{"type":4,"custom_id":"x","style":1,"label":"x"}`): "0.component.label",
		labelled(`null`):                  "0.type",
		row(`{"type":5,"custom_id":"x"}`): "0.type",
		`"components":[` + list(2, `{"type":18,"label":"x","component":{"type":5,"custom_id":"x"}}`) + `]`: "1.component.custom_id",
	} {
		got := r.callback(r.deliver(r.ann.Command("ping")), fd.CallbackModal, `"custom_id":"m","title":"t",`+parts)
		if at(got.body, "errors.data.components."+field+"._errors") == "" {
			t.Errorf("%s got %s, want an error at %s", parts, got.body, field)
		}
	}
}

func TestAModalRefusedByAFaultCanBeReplaced(t *testing.T) {
	r := online(t, fd.Options{})
	r.SetFaults(func(req fd.Request) (fault fd.Fault) {
		if req.Callback == fd.CallbackModal && bytes.Contains(req.Body, []byte(`"type":10`)) {
			fault.Code = fd.CodeInvalidBody
		}
		return fault
	})
	ix := r.deliver(r.ann.Command("ping"))
	r.want(r.callback(ix, fd.CallbackModal, `"custom_id":"m","title":"t","components":[{"type":10,"content":"x"}]`), 400, fd.CodeInvalidBody)
	r.want(r.callback(ix, fd.CallbackModal, form), 204, 0)
	equal(t, "violations", len(r.Violations()), 0)
}

func TestAUserCommandCarriesItsTarget(t *testing.T) {
	r := heldToTheSpec(t)
	r.want(r.register(`[{"type":2,"name":"Duel","name_localizations":{"de":"Zum Duell"}},{"name":"ping","description":"d"}]`), 200, 0)
	bob := r.bob.User
	wantJSON(t, r.ann.UserCommand("Duel", bob).Payload(), map[string]string{
		"type": "2", "data.type": "2", "data.name": "Duel", "data.target_id": bob.ID, "data.options": "",
		"data.resolved.users." + bob.ID + ".username": "bob", "data.resolved.members." + bob.ID + ".nick": "null",
	})
	equal(t, "the German name", r.Commands()[0].NameIn("de"), "Zum Duell")
	wantNotAllowed(t, map[string]*fd.Interaction{"typing it": r.ann.Command("Duel"), "a slash command": r.ann.UserCommand("ping", bob)})
}
