package bot

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"tilebot/internal/discord"
)

const (
	// largestInteraction is several times a press on the largest message.
	largestInteraction = 256 << 10
	// signatureLasts is shorter than a record remembers an interaction, so a
	// request replayed within it changes nothing.
	signatureLasts = 5 * time.Minute
)

// interactionsHandler serves the http transport. It answers by the same REST
// callback as the gateway does, so that Discord's refusals are seen.
func (b *bot) interactionsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /interactions", func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestInteraction))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, "the body is too large", http.StatusRequestEntityTooLarge)
			return
		}
		if err != nil || !b.signed(r.Header, body) {
			http.Error(w, "the signature is missing, wrong or stale", http.StatusUnauthorized)
			return
		}
		in := new(discord.Interaction)
		if err := discord.DecodeEvent(body, in); err != nil && in.Token == "" {
			http.Error(w, "the body is not an interaction", http.StatusBadRequest)
			return
		}
		if in.Type == discord.Ping {
			w.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(w, `{"type":%d}`, discord.Pong)
			return
		}
		acknowledged := make(chan struct{})
		b.receive(in, func() { close(acknowledged) })
		await(r.Context(), acknowledged)
		w.WriteHeader(http.StatusAccepted)
	})
	return mux
}

func (b *bot) signed(header http.Header, body []byte) bool {
	timestamp := header.Get("X-Signature-Timestamp")
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	// The host's clock may be wrong, so Discord's as of the start will also do. The
	// bot's own follows the interactions, so old ones could walk it back.
	recent := func(now time.Time) bool { return now.Sub(time.Unix(seconds, 0)).Abs() <= signatureLasts }
	app := b.app.Load()
	if err != nil || !recent(time.Now()) && (app == nil || !recent(app.Clock())) {
		return false
	}
	signature, err := hex.DecodeString(header.Get("X-Signature-Ed25519"))
	return err == nil && ed25519.Verify(b.Key, append([]byte(timestamp), body...), signature)
}

// serveOn serves handler at the address that setting gave, until ctx ends and
// the requests under way are answered.
func (b *bot) serveOn(ctx context.Context, setting, address string, handler http.Handler, listening func()) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("cannot listen on %s (%w); set it to a free host:port, such as :8080", setting, err)
	}
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: 16 << 10, ErrorLog: slog.NewLogLogger(b.log.Handler(), slog.LevelDebug),
		ReadHeaderTimeout: answerWithin, ReadTimeout: answerWithin, WriteTimeout: workBudget,
		IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	b.log.Info("listening", "setting", setting, "address", listener.Addr().String())
	listening()
	select {
	case err := <-failed:
		return fmt.Errorf("serving %s: %w", setting, err)
	case <-ctx.Done():
	}
	if withBudget(server.Shutdown) != nil {
		_ = server.Close()
	}
	return nil
}
