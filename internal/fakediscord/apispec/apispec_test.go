package apispec

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const callback = "/interactions/{interaction_id}/{interaction_token}/callback"

func TestBodiesAreJudgedByTheirOperation(t *testing.T) {
	check := Checker()
	if check == nil {
		t.Skip("Discord's OpenAPI description is not beside the module")
	}
	const (
		commands = "/applications/{application_id}/commands"
		webhook  = "/webhooks/{webhook_id}/{webhook_token}"
	)
	for _, tc := range []struct {
		name, method, route, body string
		valid                     bool
	}{
		{"message", "POST", callback, `{"type":4,"data":{"content":"hi"}}`, true},
		{"deferred update", "POST", callback, `{"type":6}`, true},
		{"no choices", "POST", callback, `{"type":8,"data":{"choices":[]}}`, true},
		{"unknown callback", "POST", callback, `{"type":99}`, false},
		{"long content", "POST", callback, `{"type":4,"data":{"content":"` + strings.Repeat("x", 2001) + `"}}`, false},
		{"button without style", "POST", callback, `{"type":7,"data":{"components":[{"type":1,"components":[{"type":2}]}]}}`, false},
		{"permissions as documented", "PUT", commands, `[{"name":"a","default_member_permissions":"32"}]`, true},
		{"permissions as described", "PUT", commands, `[{"name":"a","default_member_permissions":32}]`, true},
		{"permissions as a word", "PUT", commands, `[{"name":"a","default_member_permissions":"all"}]`, false},
		{"upload slot as a number", "POST", webhook, `{"attachments":[{"id":0}]}`, true},
		{"upload slot as a string", "PATCH", webhook + "/messages/{message_id}", `{"attachments":[{"id":"0"}]}`, true},
		{"post with a nonce", "POST", "/channels/{channel_id}/messages", `{"content":"x","nonce":"n","enforce_nonce":true}`, true},
		{"emoji without image", "POST", "/applications/{application_id}/emojis", `{"name":"ab"}`, false},
		{"operation without a body", "GET", "/gateway", `{}`, false},
		{"not JSON", "POST", callback, `{`, false},
	} {
		if err := check(tc.method, tc.route, []byte(tc.body)); (err == nil) != tc.valid {
			t.Errorf("%s: valid is %v, got %v", tc.name, tc.valid, err)
		}
	}
}

func TestNoCheckWithoutTheDescription(t *testing.T) {
	root := filepath.Join(t.TempDir(), "module")
	if err := os.Mkdir(root, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(root, "go.mod"), []byte("module m\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Chdir(root)
	if Checker() != nil {
		t.Error("got a checker with nothing to check against")
	}
}

func TestAnotherFileIsRefused(t *testing.T) {
	if _, err := parse([]byte(`{"openapi":"3.1.0"}`)); err == nil || !strings.Contains(err.Error(), "ApplicationCommandUpdateRequest") {
		t.Errorf("got %v, want the missing schema named", err)
	}
}

func BenchmarkCheck(b *testing.B) {
	check := Checker()
	if check == nil {
		b.Skip("Discord's OpenAPI description is not beside the module")
	}
	row := `{"type":1,"components":[` + strings.Repeat(`{"type":2,"style":2,"label":"A1","custom_id":"x"},`, 3) + `{"type":2,"style":2}]}`
	body := []byte(`{"type":7,"data":{"components":[` + strings.Repeat(row+",", 3) + row + `]}}`)
	if err := check("POST", callback, body); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		_ = check("POST", callback, body) // Judged above.
	}
}
