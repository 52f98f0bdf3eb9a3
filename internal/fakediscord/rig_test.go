package fakediscord_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	fd "tilebot/internal/fakediscord"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	patience  = 30 * time.Second
	userAgent = "DiscordBot (test, 1)"

	testCommands = `[
	{"name":"ping","description":"d","contexts":[0,1,2],"integration_types":[0,1]},
	{"name":"local","description":"d"},
	{"name":"admin","description":"d","contexts":[0],"default_member_permissions":"32"},
	{"name":"dice","description":"d","options":[{"type":1,"name":"roll","description":"d","options":[
		{"type":4,"name":"sides","description":"d","required":true,"min_value":2,"max_value":20},
		{"type":3,"name":"colour","description":"d","choices":[{"name":"Red","value":"red"}]},
		{"type":3,"name":"note","description":"d","max_length":3,"autocomplete":true},
		{"type":5,"name":"loud","description":"d"},
		{"type":6,"name":"for","description":"d"},
		{"type":7,"name":"in","description":"d","channel_types":[0]},
		{"type":11,"name":"table","description":"d"}]}]}]`

	board = `"content":"board","components":[
	{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"},{"type":2,"style":2,"label":"Off","custom_id":"off","disabled":true}]},
	{"type":1,"components":[{"type":3,"custom_id":"pick","options":[{"label":"A","value":"a"},{"label":"B","value":"b"}]}]}]`

	form = `"custom_id":"form","title":"Form","components":[
	{"type":1,"components":[{"type":4,"custom_id":"word","style":1,"label":"Word","min_length":2,"max_length":4}]},
	{"type":1,"components":[{"type":4,"custom_id":"note","style":2,"label":"Note","required":false,"value":"kept"}]}]`
)

// rig is a server with a small world, in which the test itself plays the bot.
type rig struct {
	*fd.Server
	t        testing.TB
	ctx      context.Context
	http     *http.Client
	guild    fd.Guild
	channel  fd.Channel
	ann, bob *fd.Client
}

func newRig(t testing.TB, opts fd.Options) *rig {
	t.Helper()
	if opts.Deadline == 0 {
		opts.Deadline = patience
	}
	srv, err := fd.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	r := &rig{Server: srv, t: t, ctx: ctx, http: &http.Client{Transport: &http.Transport{}}}
	t.Cleanup(func() {
		cancel()
		srv.Close()
		r.http.CloseIdleConnections()
	})
	r.guild = srv.AddGuild(fd.Guild{Name: "Guild"})
	r.channel = srv.AddChannel(r.guild, "general")
	r.ann = srv.Client(srv.AddUser(fd.User{Username: "ann", GlobalName: "Ann"}), r.channel)
	r.bob = srv.Client(srv.AddUser(fd.User{Username: "bob"}), r.channel)
	return r
}

// online adds registered commands and a gateway session that nobody reads.
func online(t testing.TB, opts fd.Options) *rig {
	t.Helper()
	opts.UserInstall = true
	r := newRig(t, opts)
	r.want(r.register(testCommands), 200, 0)
	r.identified("")
	return r
}

type response struct {
	status int
	header http.Header
	body   []byte
	Code   int
	ID     string
}

func (r *rig) request(method, path, body string) *http.Request {
	req, err := http.NewRequestWithContext(r.ctx, method, r.URL()+"/api/v10"+path, strings.NewReader(body))
	r.check(err)
	req.Header = http.Header{"User-Agent": {userAgent}, "Authorization": {"Bot " + r.Token()}, "Content-Type": {"application/json"}}
	return req
}

// try gives status 0 for a broken connection.
func (r *rig) try(req *http.Request) response {
	resp, err := r.http.Do(req)
	if err != nil {
		return response{body: []byte(err.Error())}
	}
	defer resp.Body.Close()
	got := response{status: resp.StatusCode, header: resp.Header}
	got.body, _ = io.ReadAll(resp.Body)
	_ = json.Unmarshal(got.body, &got) // Not every body is an object.
	return got
}

func (r *rig) do(method, path, body string) response { return r.try(r.request(method, path, body)) }

func (r *rig) download(url string) response {
	req, err := http.NewRequestWithContext(r.ctx, http.MethodGet, url, nil)
	r.check(err)
	return r.try(req)
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) want(got response, status, code int) response {
	r.t.Helper()
	if got.status != status || got.Code != code {
		r.t.Fatalf("got %d %.300s, want status %d and code %d", got.status, got.body, status, code)
	}
	return got
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (r *rig) register(commands string) response {
	return r.do("PUT", "/applications/"+r.ApplicationID()+"/commands", commands)
}

func (r *rig) post(fields string) response {
	return r.do("POST", "/channels/"+r.channel.ID+"/messages", "{"+fields+"}")
}

func (r *rig) deliver(ix *fd.Interaction) *fd.Interaction {
	r.t.Helper()
	r.check(ix.Deliver())
	return ix
}

func callbackPath(ix *fd.Interaction) string {
	return "/interactions/" + ix.ID + "/" + ix.Token + "/callback"
}

func (r *rig) callback(ix *fd.Interaction, t fd.CallbackType, fields string) response {
	return r.do("POST", callbackPath(ix), fmt.Sprintf(`{"type":%d,"data":{%s}}`, t, fields))
}

// answered delivers ix and acknowledges it.
func (r *rig) answered(ix *fd.Interaction, t fd.CallbackType, fields string) *fd.Interaction {
	r.t.Helper()
	r.want(r.callback(r.deliver(ix), t, fields), 204, 0)
	return ix
}

// reply is the message with which the bot answers a command of Ann's.
func (r *rig) reply(fields string) *fd.Message {
	r.t.Helper()
	return r.answered(r.ann.Command("ping"), fd.CallbackMessage, fields).Answer().Message
}

func (r *rig) followup(ix *fd.Interaction, fields string) response {
	return r.do("POST", "/webhooks/"+r.ApplicationID()+"/"+ix.Token, "{"+fields+"}")
}

func (r *rig) webhook(method string, ix *fd.Interaction, messageID, body string) response {
	return r.do(method, "/webhooks/"+r.ApplicationID()+"/"+ix.Token+"/messages/"+messageID, body)
}

// at gives the JSON at a dotted path, or "" if there is none.
func at(raw []byte, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if json.Unmarshal(raw, &list) == nil {
			object = map[string]json.RawMessage{}
			for i, item := range list {
				object[fmt.Sprint(i)] = item
			}
		} else if json.Unmarshal(raw, &object) != nil {
			return ""
		}
		raw = object[key]
	}
	return string(raw)
}

func wantJSON(t testing.TB, raw []byte, want map[string]string) {
	t.Helper()
	for path, value := range want {
		equal(t, path, strings.Trim(at(raw, path), `"`), value)
	}
}

// list joins n items, in which # stands for the item's index.
func list(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}
