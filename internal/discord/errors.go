package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
)

// AlreadyAcknowledged is the code of an error for an interaction's second callback.
const AlreadyAcknowledged = 40060

// Error is a failed call. Unlike discordgo's errors it holds no URL or request,
// and so no token.
type Error struct {
	// Status is the HTTP status, or zero where there is none to go by.
	Status int
	// Code is Discord's own error code, if it gave one.
	Code       int
	Detail     string
	RetryAfter time.Duration
	// Retried is set when an earlier try of the call may have taken effect.
	Retried bool
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return "no usable answer from Discord: " + e.Detail
	}
	return fmt.Sprintf("Discord answered %d (code %d): %s", e.Status, e.Code, e.Detail)
}

// transient reports whether the same call may succeed a moment later.
func (e *Error) transient() bool { return e.Status == 0 || e.Status >= 500 || e.RetryAfter > 0 }

// Failure returns the [Error] in err, or the zero Error if there is none.
func Failure(err error) Error {
	var failure *Error
	if errors.As(err, &failure) {
		return *failure
	}
	return Error{}
}

// Barred reports whether err says that the bot may not use a channel or
// message, or that it is gone.
func Barred(err error) bool {
	status := Failure(err).Status
	return status == http.StatusForbidden || status == http.StatusNotFound
}

func errorOf(err error) *Error {
	var (
		rest    *discordgo.RESTError
		limited *discordgo.RateLimitError
		network *url.Error
		syntax  *json.SyntaxError
	)
	switch {
	case errors.As(err, &rest):
		var body struct {
			Code    int
			Message string
			Errors  json.RawMessage
		}
		_ = json.Unmarshal(rest.ResponseBody, &body) // A proxy may answer in HTML.
		return &Error{Status: rest.Response.StatusCode, Code: body.Code, Detail: fmt.Sprintf("%.200s%.400s", body.Message, string(body.Errors))}
	case errors.As(err, &limited):
		return &Error{Status: http.StatusTooManyRequests, Detail: "rate limited", RetryAfter: max(limited.RetryAfter, time.Millisecond)}
	case errors.As(err, &network):
		return &Error{Detail: network.Err.Error()}
	case errors.As(err, &syntax):
		// This is how discordgo reports a 429 that is not JSON: a ban at the edge.
		return &Error{Status: http.StatusTooManyRequests, Detail: "blocked for too many requests"}
	}
	// What is left is a 502, whose text is the whole body, or a broken answer.
	return &Error{Detail: "bad gateway or broken answer"}
}
