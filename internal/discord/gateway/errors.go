package gateway

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"runtime/debug"

	"github.com/gorilla/websocket"
)

// FatalError is a refusal that reconnecting cannot cure.
type FatalError struct {
	// Code is the gateway's close code, or 401 from the REST API.
	Code int
}

// Error says in one line what to mend.
func (e *FatalError) Error() string {
	return fmt.Sprintf("Discord refused the connection (%d): %s", e.Code, remedy(e.Code))
}

// tooFewShards is a close code that is fatal only where the host has set the count.
const tooFewShards = 4011

// remedy is empty for a code that is not fatal.
func remedy(code int) string {
	switch code {
	case http.StatusUnauthorized, 4004:
		return "the bot token is wrong; reset it on the Bot page of the developer portal and put the new one in DISCORD_TOKEN"
	case 4010:
		return "the shard settings are invalid; check the shard count and the shard ids"
	case tooFewShards:
		return "the bot is in too many servers for its shards; raise the shard count, or leave it automatic"
	case 4012:
		return "this gateway version is no longer served; upgrade tilebot"
	case 4013:
		return "the intents are invalid; upgrade tilebot"
	case 4014:
		return "an intent is not allowed; check the Bot page of the developer portal, and any proxy that adds intents"
	}
	return ""
}

// onlyFatal drops the error of an ended context, which is how supervision normally stops.
func onlyFatal(err error) error {
	if fatal, ok := errors.AsType[*FatalError](err); ok {
		return fatal
	}
	return nil
}

// Reasons for which a connection ends.
var (
	errReconnect   = errors.New("the gateway asked for a reconnect")
	errSessionLost = errors.New("the gateway ended the session")
	errNotReady    = errors.New("the gateway did not get ready in time")
	errNoAck       = errors.New("the gateway stopped acknowledging heartbeats")
	errBadFrame    = errors.New("the gateway sent a malformed frame")
	errGaveUp      = errors.New("discordgo gave up the connection")
)

// readFailure says what a failed read means for the session. It leaves out the text of a close
// frame, which could quote what was sent.
func readFailure(err error) error {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	switch {
	case !ok:
		return err
	case remedy(closed.Code) != "":
		return &FatalError{Code: closed.Code}
	case closed.Code == 4007, closed.Code == 4009:
		return fmt.Errorf("%w with close code %d", errSessionLost, closed.Code)
	}
	return fmt.Errorf("the connection closed with code %d", closed.Code)
}

// logPanic, when deferred, stops a panic and logs it. Only the runtime's own messages are
// quoted: any other value could hold an interaction and its token.
func logPanic(log *slog.Logger) {
	value := recover()
	if value == nil {
		return
	}
	what := fmt.Sprintf("a value of type %T", value)
	if err, ok := value.(runtime.Error); ok {
		what = err.Error()
	}
	log.Error("recovered from a panic on the gateway", "panic", what, "stack", string(debug.Stack()))
}
