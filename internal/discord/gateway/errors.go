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
	return fmt.Sprintf("Discord refused the connection (%d): %s", e.Code, remedies[e.Code])
}

// tooFewShards is a close code that is fatal only where the host has set the count.
const tooFewShards = 4011

const wrongToken = "the bot token is wrong; " +
	"reset it on the Bot page of the developer portal and put the new one in DISCORD_TOKEN"

// remedies has the codes that are fatal.
var remedies = map[int]string{
	http.StatusUnauthorized: wrongToken,

	4004: wrongToken,
	4010: "the shard settings are invalid; check the shard count and the shard ids",
	4011: "the bot is in too many servers for its shards; raise the shard count, or leave it automatic",
	4012: "this gateway version is no longer served; upgrade tilebot",
	4013: "the intents are invalid; upgrade tilebot",
	4014: "an intent is not allowed; check the Bot page of the developer portal, and any proxy that adds intents",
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
	case remedies[closed.Code] != "":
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
