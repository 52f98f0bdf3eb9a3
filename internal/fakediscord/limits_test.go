package fakediscord_test

import (
	"fmt"
	"strings"
	"testing"

	fd "tilebot/internal/fakediscord"
)

// text has n code points, of four bytes and two UTF-16 units each.
func text(n int) string { return `"` + strings.Repeat("🦊", n) + `"` }

func row(components string) string {
	return `"components":[{"type":1,"components":[` + components + `]}]`
}

func fill(template string) func(int) string {
	return func(n int) string { return strings.Replace(template, "$", text(n), 1) }
}

// fillPlain is for a limit that four bytes a character would not reach within a message's own.
func fillPlain(template string) func(int) string {
	return func(n int) string { return strings.Replace(template, "$", `"`+strings.Repeat("x", n)+`"`, 1) }
}

func repeat(template, item string) func(int) string {
	return func(n int) string { return strings.Replace(template, "$", list(n, item), 1) }
}

func TestEverySizeLimitIsExact(t *testing.T) {
	const (
		button = `{"type":2,"style":1,"label":"x","custom_id":"#"}`
		input  = `{"type":4,"style":1,"label":"x","custom_id":"#"`
		modal  = `"custom_id":"m","title":"t",`
	)
	menu := func(fields string) string { return row(`{"type":3,"custom_id":"s",` + fields + `}`) }
	for _, tc := range []struct {
		name  string
		kind  fd.CallbackType
		limit int
		body  func(n int) string
	}{
		{"content", 4, 2000, fill(`"content":$`)},
		{"embeds", 4, 10, repeat(`"embeds":[$]`, `{"title":"x"}`)},
		{"title", 4, 256, fill(`"embeds":[{"title":$}]`)},
		{"description", 4, 4096, fillPlain(`"embeds":[{"description":$}]`)},
		{"footer", 4, 2048, fill(`"embeds":[{"footer":{"text":$}}]`)},
		{"author", 4, 256, fill(`"embeds":[{"author":{"name":$}}]`)},
		{"fields", 4, 25, repeat(`"embeds":[{"fields":[$]}]`, `{"name":"x","value":"x"}`)},
		{"field name", 4, 256, fill(`"embeds":[{"fields":[{"name":$,"value":"x"}]}]`)},
		{"field value", 4, 1024, fill(`"embeds":[{"fields":[{"name":"x","value":$}]}]`)},
		{"all embeds", 4, 2000, fillPlain(`"embeds":[{"description":"` + strings.Repeat("x", 4000) + `"},{"footer":{"text":$}}]`)},
		{"rows", 4, 5, repeat(`"components":[$]`, `{"type":1,"components":[`+button+`]}`)},
		{"buttons", 4, 5, repeat(row("$"), button)},
		{"label", 4, 80, fill(row(`{"type":2,"style":1,"custom_id":"x","label":$}`))},
		{"custom_id", 4, 100, fill(row(`{"type":2,"style":1,"label":"x","custom_id":$}`))},
		{"link", 4, 512, func(n int) string {
			return row(`{"type":2,"style":5,"label":"x","url":"https://a.test/` + strings.Repeat("x", n-15) + `"}`)
		}},
		{"select options", 4, 25, repeat(menu(`"options":[$]`), `{"label":"x","value":"#"}`)},
		{"option label", 4, 100, fill(menu(`"options":[{"label":$,"value":"x"}]`))},
		{"option value", 4, 100, fill(menu(`"options":[{"label":"x","value":$}]`))},
		{"option description", 4, 100, fill(menu(`"options":[{"label":"x","value":"x","description":$}]`))},
		{"select placeholder", 4, 150, fill(menu(`"options":[{"label":"x","value":"x"}],"placeholder":$`))},
		{"allowed users", 4, 100, repeat(`"content":"x","allowed_mentions":{"users":[$]}`, `"1#"`)},
		{"choices", 8, 25, repeat(`"choices":[$]`, `{"name":"x","value":"#"}`)},
		{"choice name", 8, 100, fill(`"choices":[{"name":$,"value":"x"}]`)},
		{"choice value", 8, 100, fill(`"choices":[{"name":"x","value":$}]`)},
		{"modal title", 9, 45, fill(`"custom_id":"m","title":$,` + row(input+"}"))},
		{"modal custom_id", 9, 100, fill(`"custom_id":$,"title":"t",` + row(input+"}"))},
		{"modal rows", 9, 5, repeat(modal+`"components":[$]`, `{"type":1,"components":[`+input+`}]}`)},
		{"inputs in a row", 9, 1, repeat(modal+row("$"), input+"}")},
		{"input label", 9, 45, fill(modal + row(`{"type":4,"style":1,"custom_id":"x","label":$}`))},
		{"input placeholder", 9, 100, fill(modal + row(input+`,"placeholder":$}`))},
		{"input value", 9, 4000, fill(modal + row(input+`,"value":$}`))},
		{"text display", 9, 4000, fill(modal + `"components":[{"type":10,"content":$}]`)},
		{"modal parts", 9, 5, repeat(modal+`"components":[$]`, `{"type":10,"content":"x"}`)},
		{"label's text", 9, 45, fill(modal + `"components":[{"type":18,"label":$,"component":{"type":5,"custom_id":"x"}}]`)},
		{"label's description", 9, 100, fill(modal + `"components":[{"type":18,"label":"x","description":$,"component":{"type":5,"custom_id":"x"}}]`)},
		{"files", 9, 10, func(n int) string {
			return modal + labelled(fmt.Sprintf(`{"type":19,"custom_id":"x","max_values":%d}`, n))
		}},
		{"picked users", 4, 25, func(n int) string { return row(fmt.Sprintf(`{"type":5,"custom_id":"x","max_values":%d}`, n)) }},
		{"default values", 4, 2, repeat(row(`{"type":6,"custom_id":"x","max_values":2,"default_values":[$]}`), `{"type":"role","id":"1#"}`)},
		{"input max_length", 9, 4000, func(n int) string { return modal + row(fmt.Sprintf(`%s,"max_length":%d}`, input, n)) }},
	} {
		t.Run(tc.name, func(t *testing.T) {
			r := online(t, fd.Options{})
			ix := r.ann.Command("ping")
			if tc.kind == fd.CallbackChoices {
				ix = r.ann.Autocomplete("dice roll", "note", "")
			}
			r.want(r.callback(r.deliver(ix), tc.kind, tc.body(tc.limit+1)), 400, fd.CodeInvalidBody)
			r.want(r.callback(ix, tc.kind, tc.body(tc.limit)), 204, 0)
			equal(t, "violations", len(r.Violations()), 1)
		})
	}
}

func TestAMessageOfTooManyBytesGetsA500(t *testing.T) {
	r := online(t, fd.Options{})
	ix, body := r.deliver(r.ann.Command("ping")), fill(`"embeds":[{"description":$}]`)
	r.want(r.callback(ix, fd.CallbackMessage, body(2500)), 500, 0)
	r.want(r.callback(ix, fd.CallbackMessage, body(2400)), 204, 0)
	equal(t, "violations", len(r.Violations()), 1)
}

func TestARefusalNamesItsField(t *testing.T) {
	r := online(t, fd.Options{})
	const first = "components.0.components.0"
	for body, field := range map[string]string{
		row(list(2, `{"type":2,"style":1,"label":"x","custom_id":"same","disabled":true}`)):                         "components.0.components.1.custom_id",
		row(`{"type":2,"style":1,"label":" ","custom_id":"x"}`):                                                     first + ".label",
		row(`{"type":2,"label":"x","custom_id":"x"}`):                                                               first + ".style",
		row(`{"type":2,"style":1,"label":"x"}`):                                                                     first + ".custom_id",
		row(`{"type":2,"style":5,"label":"x","custom_id":"x","url":"https://a.test"}`):                              first + ".url",
		row(`{"type":2,"style":1,"custom_id":"x","emoji":{"id":"1","name":"a"}}`):                                   first + ".emoji.id",
		row(`{"type":4,"style":1,"label":"x","custom_id":"x"}`):                                                     first + ".type",
		row(`{"type":3,"custom_id":"x"}`):                                                                           first + ".options",
		row(`{"type":3,"custom_id":"x","max_values":2,"options":[{"label":"a","value":"a"}]}`):                      first + ".max_values",
		row(`{"type":3,"custom_id":"x","options":[` + list(2, `{"label":"#","value":"a"}`) + `]}`):                  first + ".options.1.value",
		row(`{"type":7,"custom_id":"x"}`):                                                                           first + ".type",
		row(list(2, `{"type":5,"custom_id":"#"}`)):                                                                  first,
		row(`{"type":5,"custom_id":"x","options":[{"label":"a","value":"a"}]}`):                                     first + ".options",
		row(`{"type":5,"custom_id":"x","channel_types":[0]}`):                                                       first + ".channel_types",
		row(`{"type":8,"custom_id":"x","channel_types":[0,0]}`):                                                     first + ".channel_types",
		row(`{"type":8,"custom_id":"x","channel_types":[6]}`):                                                       first + ".channel_types",
		row(`{"type":8,"custom_id":"x","default_values":[{"type":"role","id":"1"}]}`):                               first + ".default_values.0.type",
		row(`{"type":6,"custom_id":"x","default_values":[{"type":"role","id":"0"}]}`):                               first + ".default_values.0.id",
		row(`{"type":6,"custom_id":"x","min_values":2,"max_values":2,"default_values":[{"type":"role","id":"1"}]}`): first + ".default_values",
		row(""): "components.0.components",
		`"components":[{"type":2,"style":1,"label":"x","custom_id":"x"}]`: "components.0.type",
		`"embeds":[{"color":1}]`:                                             "embeds.0.description",
		`"embeds":[{"image":{"url":"attachment://absent.png"}}]`:             "embeds.0",
		`"content":"x","flags":32768`:                                        "flags",
		`"content":"x","attachments":[{"id":0}]`:                             "attachments.0.id",
		`"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}`: "allowed_mentions",
	} {
		got := r.callback(r.deliver(r.ann.Command("ping")), fd.CallbackMessage, body)
		if got.Code != fd.CodeInvalidBody || at(got.body, "errors.data."+field+"._errors") == "" {
			t.Errorf("%s got %s, want an error at %s", body, got.body, field)
		}
	}
	r.want(r.post(`"content":" \n","embeds":[]`), 400, fd.CodeEmptyMessage)
	r.want(r.post(`"content":7`), 400, fd.CodeInvalidBody)
	r.want(r.post(`"content":`), 400, fd.CodeInvalidJSON)
	equal(t, "messages stored", len(r.History()), 0)
}

func TestButtonEmoji(t *testing.T) {
	r := newRig(t, fd.Options{})
	for name, valid := range map[string]bool{
		"🦊": true, "☄️": true, "❤": true, "👍🏽": true, "🇫🇷": true, "1️⃣": true, "👩‍🚀": true, "🪐": true,
		"": false, ":fox:": false, "A": false, "1": false, "★": false, "→": false, "🦊🦊": false, "🦊  ": false, "狐": false,
	} {
		got := r.post(row(`{"type":2,"style":1,"custom_id":"x","emoji":{"name":"` + name + `"}}`))
		equal(t, fmt.Sprintf("acceptance of %q", name), got.status == 200, valid)
	}
}

func TestCommandRegistration(t *testing.T) {
	r := newRig(t, fd.Options{GlobalLimit: -1})
	command := func(fields string) string { return `{"name":"c","description":"d",` + fields + `}` }
	options := func(items ...string) string { return command(`"options":[` + strings.Join(items, ",") + `]`) }
	option := func(name, fields string) string { return `{"name":"` + name + `","description":"d",` + fields + `}` }
	choices := func(n int, item string) string { return `"type":3,"choices":[` + list(n, item) + `]` }
	wide := choices(25, `{"name":`+text(100)+`,"value":`+text(100)+`}`)
	for name, pair := range map[string][2]string{
		"count":            {list(100, `{"name":"c#","description":"d"}`), list(101, `{"name":"c#","description":"d"}`)},
		"unique":           {command(`"type":1`), list(2, command(`"type":1`))},
		"user commands":    {list(100, `{"name":"c#","description":"d"}`) + "," + list(15, `{"type":2,"name":"c#"}`), list(16, `{"type":2,"name":"c#"}`)},
		"menu name":        {`{"type":2,"name":` + text(32) + `}`, `{"type":2,"name":"A b","name_localizations":{"fr":` + text(33) + `}}`},
		"menu description": {`{"type":2,"name":"A b"}`, command(`"type":2`)},
		"menu options":     {`{"type":2,"name":"A","options":[]}`, `{"type":2,"name":"A","options":[` + option("a", `"type":3`) + `]}`},
		"message command":  {`{"type":2,"name":"A"}`, `{"type":3,"name":"A"}`},
		"lower case":       {`{"name":"é-_'1","description":"d"}`, `{"name":"É","description":"d"}`},
		"name length":      {option(strings.Repeat("x", 32), `"type":1`), option(strings.Repeat("x", 33), `"type":1`)},
		"description":      {`{"name":"c","description":` + text(100) + `}`, `{"name":"c","description":` + text(101) + `}`},
		"translation":      {command(`"name_localizations":{"fr":"ab"}`), command(`"name_localizations":{"fr":"a b"}`)},
		"user install":     {command(`"integration_types":[0]`), command(`"integration_types":[0,1]`)},
		"contexts":         {command(`"contexts":[0,1]`), command(`"contexts":[3]`)},
		"permissions":      {command(`"default_member_permissions":32`), command(`"default_member_permissions":"-1"`)},
		"options":          {options(list(25, option("o#", `"type":3`))), options(list(26, option("o#", `"type":3`)))},
		"unique options":   {options(option("a", `"type":3`)), options(list(2, option("a", `"type":3`)))},
		"required first":   {options(option("a", `"type":3,"required":true`), option("b", `"type":3`)), options(option("b", `"type":3`), option("a", `"type":3,"required":true`))},
		"mixed levels":     {options(option("a", `"type":1`), option("b", `"type":1`)), options(option("a", `"type":1`), option("b", `"type":3`))},
		"nesting":          {options(option("a", `"type":2,"options":[`+option("b", `"type":1`)+`]`)), options(option("a", `"type":1,"options":[`+option("b", `"type":1`)+`]`))},
		"autocomplete":     {options(option("a", `"type":3,"autocomplete":true`)), options(option("a", `"autocomplete":true,`+choices(1, `{"name":"x","value":"x"}`)))},
		"choice type":      {options(option("a", choices(1, `{"name":"x","value":"1"}`))), options(option("a", choices(1, `{"name":"x","value":1}`)))},
		"string length":    {options(option("a", `"type":3,"max_length":6000`)), options(option("a", `"type":3,"max_length":6001`))},
		"8000 in all text": {options(option("a", wide)), options(option("a", wide), option("b", wide))},
	} {
		equal(t, name+": status within the rule", r.register("["+pair[0]+"]").status, 200)
		equal(t, name+": code against the rule", r.register("["+pair[1]+"]").Code, fd.CodeInvalidBody)
	}

	first := r.register("[" + command(`"default_member_permissions":32`) + "]")
	r.want(r.register("["+command(`"default_member_permissions":"8"`)+"]"), 200, 0)
	wantJSON(t, r.do("GET", "/applications/"+r.ApplicationID()+"/commands", "").body, map[string]string{
		"0.id": strings.Trim(at(first.body, "0.id"), `"`), "0.default_member_permissions": "8", "1": "",
	})
	equal(t, "permissions sent back", at(first.body, "0.default_member_permissions"), `"32"`)
}
