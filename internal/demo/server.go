package demo

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"

	"tilebot/internal/fakediscord"
)

//go:embed page
var page embed.FS

const (
	maxBody = 64 << 10
	// maxCommandBody has room for Discord's largest upload, 10 MiB, in base64.
	maxCommandBody = 14 << 20

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

func (s *stage) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /{file}", servePage)
	mux.HandleFunc("GET /emojis/{id}", s.serveEmoji)
	mux.HandleFunc("GET /api/stage", s.describe)
	mux.HandleFunc("GET /api/{user}/events", s.streamEvents)
	mux.HandleFunc("GET /api/{user}/files/{message}/{id}", s.serveAttachment)
	mux.Handle("POST /api/{user}/command", action(s, maxCommandBody, s.runCommand))
	mux.Handle("POST /api/{user}/autocomplete", action(s, maxBody, s.autocomplete))
	mux.Handle("POST /api/{user}/component", action(s, maxBody, s.useComponent))
	mux.Handle("POST /api/{user}/modal", action(s, maxCommandBody, s.submitModal))
	mux.Handle("POST /api/{user}/member", action(s, maxBody, s.runOnMember))
	mux.Handle("POST /api/{user}/refusal", action(s, maxBody, s.switchRefusal))
	mux.Handle("POST /api/{user}/burst", action(s, maxBody, s.pressAtOnce))
	mux.Handle("POST /api/{user}/clock", action(s, maxBody, s.skipTime))
	mux.Handle("POST /api/{user}/months-end", action(s, maxBody, s.skipToMonthsEnd))
	mux.Handle("POST /api/{user}/crowd", action(s, maxBody, s.switchCrowd))
	mux.Handle("POST /api/{user}/locale", action(s, maxBody, s.switchLocale))
	return ownPageOnly(mux)
}

// ownPageOnly refuses what another site could make a browser send. The Host
// check stops a foreign name that resolves to 127.0.0.1; it allows any port, so
// that the page works through an SSH tunnel.
func ownPageOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		local := slices.Contains([]string{"127.0.0.1", "localhost"}, (&url.URL{Host: r.Host}).Hostname())
		sameOrigin := slices.Contains([]string{"", "http://" + r.Host}, r.Header.Get("Origin"))
		sameSite := slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
		if !local || !sameOrigin || !sameSite {
			http.Error(w, "the demo answers only its own page: paste the address that it printed into the address bar", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func servePage(w http.ResponseWriter, r *http.Request) {
	// Windows' registry can give scripts a type that browsers refuse to run.
	if path.Ext(r.URL.Path) == ".js" {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(w, r, page, path.Join("page", r.PathValue("file")))
}

func (s *stage) serveEmoji(w http.ResponseWriter, r *http.Request) {
	image, found := s.discord.EmojiImage(r.PathValue("id"))
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "max-age=86400, immutable")
	_, _ = w.Write(image)
}

func (s *stage) serveAttachment(w http.ResponseWriter, r *http.Request) {
	client, err := s.client(r)
	var m *fakediscord.Message
	if err == nil {
		m, err = s.message(client, r.PathValue("message"))
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	at := slices.IndexFunc(m.Attachments, func(a fakediscord.Attachment) bool { return a.ID == r.PathValue("id") })
	if at < 0 {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": m.Attachments[at].Filename}))
	_, _ = w.Write(m.Attachments[at].Data)
}

type description struct {
	People      []person              `json:"people"`
	Channels    []fakediscord.Channel `json:"channels"`
	Roles       []fakediscord.Role    `json:"roles"`
	Reminder    suggestion            `json:"reminder"`
	Suggestions []suggestion          `json:"suggestions"`
	Together    []suggestion          `json:"together"`
	Languages   []appLanguage         `json:"languages"`
	Kept        bool                  `json:"kept"`
}

func (s *stage) describe(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, description{s.people, s.channels, s.discord.Roles(s.guild), reminderSuggestion(), suggestions(), gamesTogether(), appLanguages(), s.kept})
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // It fails only if the browser has gone.
}

// action serves something that a user does, with JSON in and out. An error goes
// back as text for the page to show.
func action[In, Out any](s *stage, limit int64, do func(context.Context, *fakediscord.Client, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		client, err := s.client(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		var in In
		err = json.NewDecoder(http.MaxBytesReader(w, r.Body, limit)).Decode(&in)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, fmt.Sprintf("the request is larger than %d KiB", limit>>10), http.StatusRequestEntityTooLarge)
			return
		}
		if err != nil {
			http.Error(w, "the request is not the JSON expected: "+err.Error(), http.StatusBadRequest)
			return
		}
		switch out, err := do(r.Context(), client, in); {
		case errors.Is(err, fakediscord.ErrNoAnswer), errors.Is(err, fakediscord.ErrOffline):
			http.Error(w, "this interaction failed: "+err.Error(), http.StatusBadGateway)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			writeJSON(w, out)
		}
	}
}
