package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
)

// The codes of the errors for an interaction's second callback, and for a payload that Discord does not take.
const (
	AlreadyAcknowledged = 40060
	InvalidBody         = 50035
)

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

func hasCode(err error, codes ...int) bool { return slices.Contains(codes, Failure(err).Code) }

// Barred reports whether err says that the bot may not use a channel, or that it is
// gone. The status alone does not tell: Cloudflare answers 403 too.
func Barred(err error) bool {
	return Archived(err) || hasCode(err, discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions,
		discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeThreadIsLocked)
}

// Refused reports whether Discord itself has turned a call away, as it would again until someone mends the cause.
func Refused(err error) bool {
	const cloudflare = 40333
	failure := Failure(err)
	return !hasCode(err, 0, cloudflare) && !failure.transient() && failure.Status != http.StatusUnauthorized
}

// Archived reports whether err says that a thread takes no edit until it has been opened again.
func Archived(err error) bool {
	return hasCode(err, discordgo.ErrCodePerformedOperationOnArchivedThread)
}

// Deleted reports whether err says that a message is gone.
func Deleted(err error) bool { return hasCode(err, discordgo.ErrCodeUnknownMessage) }

// Unreachable reports whether err says that a user cannot be sent DMs.
func Unreachable(err error) bool {
	const noMutualGuilds = 50278
	return hasCode(err, discordgo.ErrCodeCannotSendMessagesToThisUser, noMutualGuilds,
		discordgo.ErrCodeInvalidRecipients, discordgo.ErrCodeUnknownUser)
}

// RoleGone reports whether err says that a guild has no such role.
func RoleGone(err error) bool { return hasCode(err, discordgo.ErrCodeUnknownRole) }

// MemberGone reports whether err says that a user is not in a guild, or no longer exists.
func MemberGone(err error) bool {
	return hasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser)
}

// Invalid reports whether err says that Discord will never take the request as it is.
func Invalid(err error) bool { return hasCode(err, discordgo.ErrCodeInvalidFormBody) }

func errorOf(err error) *Error {
	if rest, is := errors.AsType[*discordgo.RESTError](err); is {
		var body struct {
			Code    int
			Message string
			Errors  json.RawMessage
		}
		_ = json.Unmarshal(rest.ResponseBody, &body) // A proxy may answer in HTML.
		detail := fmt.Sprintf("%.200s%.400s", body.Message, string(body.Errors))
		return &Error{Status: rest.Response.StatusCode, Code: body.Code, Detail: detail}
	}
	if guarded, is := errors.AsType[*Error](err); is {
		return guarded
	}
	if network, is := errors.AsType[*url.Error](err); is {
		socket, is := errors.AsType[*net.OpError](err)
		return &Error{Detail: network.Err.Error(), unsent: is && socket.Op == "dial"}
	}
	// What is left is a 502, whose text is the whole body, or a broken answer.
	return &Error{Detail: "bad gateway or broken answer"}
}
