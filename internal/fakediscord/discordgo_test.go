package fakediscord_test

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	fd "tilebot/internal/fakediscord"
	"tilebot/internal/fakediscord/apispec"
)

// RoundTrip sends what discordgo addresses to Discord to the stand-in.
func (r *rig) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, _ = strings.Cut(r.URL(), "://")
	return r.http.Transport.RoundTrip(req)
}

func (r *rig) session() *discordgo.Session {
	s, err := discordgo.New("Bot " + r.Token())
	r.check(err)
	s.Client, s.Dialer, s.LogLevel = &http.Client{Transport: r}, new(websocket.Dialer), -1
	s.Identify.Intents, s.ShouldReconnectOnError = discordgo.IntentsNone, false
	return s
}

// echo answers each kind of interaction with something that it decoded.
func echo(i *discordgo.Interaction) *discordgo.InteractionResponse {
	rowOf := func(c discordgo.MessageComponent) []discordgo.MessageComponent {
		return []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{c}}}
	}
	switch data := i.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		return &discordgo.InteractionResponse{Type: 4, Data: &discordgo.InteractionResponseData{
			Content:    i.Member.User.Username + " greets " + data.Resolved.Users[data.Options[0].UserValue(nil).ID].Username,
			Components: rowOf(discordgo.Button{Label: "Edit", CustomID: "edit", Emoji: &discordgo.ComponentEmoji{Name: "🦊"}}),
		}}
	case discordgo.MessageComponentInteractionData:
		return &discordgo.InteractionResponse{Type: 9, Data: &discordgo.InteractionResponseData{
			CustomID: data.CustomID, Title: i.Message.Content,
			Components: rowOf(discordgo.TextInput{CustomID: "text", Label: "Text", Style: discordgo.TextInputShort}),
		}}
	case discordgo.ModalSubmitInteractionData:
		return &discordgo.InteractionResponse{Type: 7, Data: &discordgo.InteractionResponseData{
			Content: data.Components[0].(*discordgo.ActionsRow).Components[0].(*discordgo.TextInput).Value,
		}}
	}
	return &discordgo.InteractionResponse{Type: discordgo.InteractionResponsePong}
}

// converse plays a command, a press and a modal against echo.
func (r *rig) converse(s *discordgo.Session) {
	_, err := s.ApplicationCommandBulkOverwrite(r.ApplicationID(), "", []*discordgo.ApplicationCommand{{
		Name: "greet", Description: "d", DefaultMemberPermissions: new(int64(fd.SendMessages)),
		Options: []*discordgo.ApplicationCommandOption{{Type: discordgo.ApplicationCommandOptionUser, Name: "whom", Description: "d"}},
	}})
	r.check(err)
	_, err = r.WaitCommands(r.ctx)
	r.check(err)
	greeting, err := r.ann.Command("greet", fd.UserArg("whom", r.bob.User)).Wait(r.ctx)
	r.check(err)
	button, _ := greeting.Message.Button("Edit")
	equal(r.t, "the button's emoji", button.EmojiName(), "🦊")
	opened, err := r.ann.Press(greeting.Message, button.CustomID).Wait(r.ctx)
	r.check(err)
	equal(r.t, "the modal's title", opened.Modal.Title, "ann greets bob")
	submit := r.ann.Submit(opened.Modal, map[string]string{"text": "hello"})
	_, err = submit.Wait(r.ctx)
	r.check(err)
	equal(r.t, "the message", greeting.Message.Latest().Content, "hello")

	sent, err := s.FollowupMessageCreate(&discordgo.Interaction{AppID: r.ApplicationID(), Token: submit.Token}, true,
		&discordgo.WebhookParams{Files: []*discordgo.File{{Name: "a.txt", Reader: strings.NewReader("data")}}})
	r.check(err)
	equal(r.t, "the upload", string(r.download(sent.Attachments[0].URL).body), "data")
	equal(r.t, "violations", fmt.Sprint(r.Violations()), "[]")
}

func TestDiscordgoOverTheGateway(t *testing.T) {
	r := newRig(t, fd.Options{CheckBody: apispec.Checker()})
	s := r.session()
	s.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
		_ = s.InteractionRespond(i.Interaction, echo(i.Interaction)) // A refusal fails the wait.
	})
	r.check(s.Open())
	defer s.Close()
	r.check(r.Gateway().WaitReady(r.ctx, 1))
	r.converse(s)

	gone := make(chan struct{})
	// AddHandlerOnce would race with Open inside discordgo.
	leave := sync.OnceFunc(func() { close(gone) })
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { leave() })
	r.Gateway().Drop()
	missed := r.deliver(r.ann.Command("greet", fd.UserArg("whom", r.ann.User)))
	<-gone
	r.check(s.Open())
	answer, err := missed.Wait(r.ctx)
	r.check(err)
	equal(t, "the answer after a resume", answer.Message.Content, "ann greets ann")
	equal(t, "identifies", len(r.Gateway().State().Identifies), 1)
}

// endpoint serves echo over HTTP, inline or by callback, and counts its interactions.
func (r *rig) endpoint(inline bool, served *atomic.Int32) *httptest.Server {
	key, err := hex.DecodeString(r.PublicKey())
	r.check(err)
	s := r.session()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var i discordgo.Interaction
		if !discordgo.VerifyInteraction(req, ed25519.PublicKey(key)) || json.NewDecoder(req.Body).Decode(&i) != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		served.Add(1)
		if inline || i.Type == discordgo.InteractionPing {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(echo(&i)) // A failure fails the wait.
			return
		}
		_ = s.InteractionRespond(&i, echo(&i)) // So does this one.
		w.WriteHeader(http.StatusAccepted)
	}))
	r.t.Cleanup(server.Close)
	return server
}

func TestDiscordgoOverHTTP(t *testing.T) {
	r := newRig(t, fd.Options{CheckBody: apispec.Checker()})
	gateway := r.identified("")
	var inline, byCallback atomic.Int32
	broken := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer broken.Close()
	first := r.endpoint(true, &inline).URL
	r.SetEndpoints(first, broken.URL, r.endpoint(false, &byCallback).URL)
	r.converse(r.session())
	equal(t, "inline answers", inline.Load(), 1)
	equal(t, "answers by callback", byCallback.Load(), 2)
	gateway.gets()
	wantJSON(t, r.do("GET", "/applications/@me", "").body, map[string]string{"interactions_endpoint_url": first})
	r.check(r.Ping(r.ctx, first))
}

func TestAnEndpointThatChecksNothingIsCaught(t *testing.T) {
	r := newRig(t, fd.Options{})
	careless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"type":1}`)
	}))
	defer careless.Close()
	if err := r.Ping(r.ctx, careless.URL); err == nil || !strings.Contains(err.Error(), "not 401") {
		t.Errorf("got %v, want the missing signature check named", err)
	}
	r.SetEndpoints(careless.URL)
	r.poke(r.channel)
	r.check(r.WaitUntil(r.ctx, func() bool { return len(r.Violations()) == 1 }))
}

func TestDiscordgoReadsTheErrors(t *testing.T) {
	r := newRig(t, fd.Options{})
	s := r.session()
	s.ShouldRetryOnRateLimit = false
	_, err := s.ChannelMessageSend("1", "x")
	if rest, ok := errors.AsType[*discordgo.RESTError](err); !ok || rest.Message.Code != fd.CodeUnknownChannel {
		t.Errorf("got %v, want an unknown channel", err)
	}
	r.SetFaults(func(fd.Request) fd.Fault { return fd.Fault{Status: 429, RetryAfter: 1500 * time.Millisecond} })
	_, err = s.User("@me")
	if limit, ok := errors.AsType[*discordgo.RateLimitError](err); !ok || limit.RetryAfter != 1500*time.Millisecond {
		t.Errorf("got %v, want a rate limit of 1.5 s", err)
	}
}
