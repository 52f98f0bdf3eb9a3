package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
)

// AlreadyAcknowledged is the code of an error for an interaction's second callback.
const AlreadyAcknowledged = 40060

// ErrNotDiscord means that a call succeeded, but with an answer that Discord would not give.
var ErrNotDiscord = errors.New("the answer is not from Discord's API")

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
	// unsent is set when the last try never left this process.
	unsent bool
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return "no usable answer from Discord: " + e.Detail
	}
	return fmt.Sprintf("Discord answered %d (code %d): %s", e.Status, e.Code, e.Detail)
}

// transient reports whether the same call may succeed a moment later.
func (e *Error) transient() bool { return e.Status == 0 || e.Status >= 500 || e.RetryAfter > 0 }

// MayHaveLanded reports whether the call may have taken effect all the same.
func (e Error) MayHaveLanded() bool {
	return e.Retried || !e.unsent && (e.Status == 0 || e.Status >= 500)
}

// Failure returns the [Error] in err, or the zero Error if there is none.
func Failure(err error) Error {
	if failure, is := errors.AsType[*Error](err); is {
		return *failure
	}
	return Error{}
}

// Barred reports whether err says that the bot may not use a channel, or that it is
// gone. The status alone does not tell: Cloudflare answers 403 too.
func Barred(err error) bool {
	switch Failure(err).Code {
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild,
		discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked:
		return true
	}
	return false
}

// Refused reports whether Discord itself has turned a call away, as it would again until someone mends the cause.
func Refused(err error) bool {
	const cloudflare = 40333
	failure := Failure(err)
	return failure.Code != 0 && failure.Code != cloudflare && !failure.transient() && failure.Status != http.StatusUnauthorized
}

// Archived reports whether err says that a thread takes no edit until it has been opened again.
func Archived(err error) bool {
	return Failure(err).Code == discordgo.ErrCodePerformedOperationOnArchivedThread
}

// Deleted reports whether err says that a message is gone.
func Deleted(err error) bool { return Failure(err).Code == discordgo.ErrCodeUnknownMessage }

// Unreachable reports whether err says that a user cannot be sent DMs.
func Unreachable(err error) bool {
	const noMutualGuilds = 50278
	switch Failure(err).Code {
	case discordgo.ErrCodeCannotSendMessagesToThisUser, noMutualGuilds, discordgo.ErrCodeInvalidRecipients, discordgo.ErrCodeUnknownUser:
		return true
	}
	return false
}

// RoleGone reports whether err says that a guild has no such role.
func RoleGone(err error) bool { return Failure(err).Code == discordgo.ErrCodeUnknownRole }

// MemberGone reports whether err says that a user is not in a guild, or no longer exists.
func MemberGone(err error) bool {
	code := Failure(err).Code
	return code == discordgo.ErrCodeUnknownMember || code == discordgo.ErrCodeUnknownUser
}

// Invalid reports whether err says that Discord will never take the request as it is.
func Invalid(err error) bool { return Failure(err).Code == discordgo.ErrCodeInvalidFormBody }

func errorOf(err error) *Error {
	var (
		rest    *discordgo.RESTError
		guarded *Error
		network *url.Error
		socket  *net.OpError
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
	case errors.As(err, &guarded):
		return guarded
	case errors.As(err, &network):
		return &Error{Detail: network.Err.Error(), unsent: errors.As(err, &socket) && socket.Op == "dial"}
	}
	// What is left is a 502, whose text is the whole body, or a broken answer.
	return &Error{Detail: "bad gateway or broken answer"}
}
