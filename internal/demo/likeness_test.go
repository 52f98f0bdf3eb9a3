package demo

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tilebot/internal/fakediscord"
)

// heard is the part of an interaction that a scripted bot reads.
type heard struct {
	ID, Token string
	Type      fakediscord.InteractionType
	Data      struct {
		CustomID   string `json:"custom_id"`
		Values     []string
		Name       string
		TargetID   string `json:"target_id"`
		Components []struct {
			Component struct {
				Value  string
				Values []string
			}
		}
		Resolved struct {
			Attachments map[string]fakediscord.Attachment
		}
	}
}

// script replaces the bot with one that answers any slash command with message, and passes
// all else to onUse. Messages are JSON objects.
func (b *tab) script(message string, onUse func(heard)) {
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in heard
		if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
			b.t.Error(err)
		}
		if in.Type == fakediscord.CommandInteraction && in.Data.TargetID == "" {
			b.callback(in, fakediscord.CallbackMessage, message)
		} else {
			onUse(in)
		}
		w.WriteHeader(http.StatusAccepted)
	}))
	b.t.Cleanup(endpoint.Close)
	b.discord.SetEndpoints(endpoint.URL)
	b.run("/wordle help")
}

func (b *tab) callback(in heard, kind fakediscord.CallbackType, message string) {
	b.postAsBot("/interactions/"+in.ID+"/"+in.Token+"/callback", fmt.Sprintf(`{"type": %d, "data": %s}`, kind, message))
}

func (b *tab) postAsBot(path, body string) {
	request, err := http.NewRequestWithContext(b.ctx, http.MethodPost, b.discord.URL()+"/api/v10"+path, strings.NewReader(body))
	if err != nil {
		b.t.Error(err)
		return
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "User-Agent": {"DiscordBot (test, 1)"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.t.Error(err)
		return
	}
	_ = response.Body.Close() // A refusal is a violation, which fails the test.
}

func buttonRow(labels ...string) string {
	buttons := make([]string, len(labels))
	for i, label := range labels {
		buttons[i] = fmt.Sprintf(`{"type": 2, "style": 2, "label": %[1]q, "custom_id": %[1]q}`, label)
	}
	return `{"type": 1, "components": [` + strings.Join(buttons, ",") + `]}`
}

func TestAPublicFollowUpToAPrivateMessageShowsToAll(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.script(`{"flags": 64, "content": "My board", "components": [`+buttonRow("Share")+`]}`, func(in heard) {
		b.callback(in, fakediscord.CallbackUpdate, `{"content": "Shared"}`)
		b.postAsBot("/webhooks/"+b.discord.ApplicationID()+"/"+in.Token, `{"content": "My result"}`)
	})
	b.press("Share")
	b.see(latest+":not(.private)", "My result")
	b.see("article.private", "Shared")
	b.playAs("Ben")
	if seen := b.texts("article .body"); len(seen) != 1 || seen[0] != "My result" {
		t.Errorf("Ben sees %q", seen)
	}
}

func TestEveryEmbedShowsWithItsTimes(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.script(`{"embeds": [
		{"title": "First", "description": "Ends <t:90000:f>"},
		{"title": "Second", "fields": [{"name": "Next", "value": "At <t:93600:t>."}]}]}`, nil)
	b.see(latest+" .embed:first-child", "First", "Ends 2 January 1970", "01:00")
	b.see(latest+" .embed + .embed", "Second", "At 02:00.")
}

func TestAButtonIsAsWideAsItsLabel(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.script(`{"components": [`+buttonRow("A", "Restart", "Remove all", "B", "C")+`,`+
		buttonRow("Restart?")+`,`+buttonRow(strings.Repeat("Long label ", 7))+`], "content": "Buttons"}`, nil)
	sizes := evaluate[[]struct{ Width, Height, Margin, Right float64 }](b, `[...document.querySelectorAll(%s)].map((button) => {
		const {width, height, right} = button.getBoundingClientRect(), label = new Range();
		label.selectNodeContents(button);
		return {width, height, right, margin: width - label.getBoundingClientRect().width};
	})`, cardButtons)
	letter, crowded, longer, alone, longest := sizes[0], sizes[1], sizes[2], sizes[5], sizes[6]
	if letter.Width != sizes[3].Width || crowded.Width <= letter.Width || longer.Width <= crowded.Width {
		t.Errorf("the widths do not follow the labels: %+v", sizes)
	}
	if difference := crowded.Margin - alone.Margin; difference < -1 || difference > 1 {
		t.Errorf("a label has a margin of %.0f px in a full row, and %.0f px alone", crowded.Margin, alone.Margin)
	}
	if longest.Height != letter.Height || longest.Right > phone {
		t.Errorf("a label too long for the screen is not cut short: %+v", longest)
	}
}
