package fakediscord

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Discord's JSON error codes.
const (
	CodeUnknownChannel      = 10003
	CodeUnknownGuild        = 10004
	CodeUnknownMember       = 10007
	CodeUnknownMessage      = 10008
	CodeUnknownRole         = 10011
	CodeUnknownWebhook      = 10015
	CodeUnknownInteraction  = 10062
	CodeTooManyEmojis       = 30008
	CodeTooManyOldEdits     = 30046
	CodeOpeningDMsTooFast   = 40003
	CodeTooLarge            = 40005
	CodeAlreadyAcknowledged = 40060
	CodeTooManyFollowups    = 40094
	CodeCloudflare          = 40333
	CodeMissingAccess       = 50001
	CodeEmptyMessage        = 50006
	CodeCannotMessageUser   = 50007
	CodeMissingPermissions  = 50013
	CodeInvalidToken        = 50027
	CodeInvalidBody         = 50035
	CodeThreadArchived      = 50083
	CodeInvalidJSON         = 50109
	CodeEntryPointRemoved   = 50240
	CodeNoMutualGuilds      = 50278
	CodeTwoFactorRequired   = 60003
	CodeThreadLocked        = 160005
)

// refusal is an error answer.
type refusal struct {
	status  int
	code    int
	message string
	// field is a dotted path into the request body, and detail what is wrong there.
	field, detail string
	// bug marks what a correct bot never provokes.
	bug         bool
	retryAfter  time.Duration
	global, ban bool
}

func refuse(code int) *refusal {
	r := &refusal{code: code, status: http.StatusBadRequest}
	switch code {
	case CodeUnknownChannel:
		r.status, r.message = http.StatusNotFound, "Unknown Channel"
	case CodeUnknownGuild:
		r.status, r.message = http.StatusNotFound, "Unknown Guild"
	case CodeUnknownMember:
		r.status, r.message = http.StatusNotFound, "Unknown Member"
	case CodeUnknownRole:
		r.status, r.message = http.StatusNotFound, "Unknown Role"
	case CodeUnknownMessage:
		r.status, r.message = http.StatusNotFound, "Unknown Message"
	case CodeUnknownWebhook:
		r.status, r.message = http.StatusNotFound, "Unknown Webhook"
	case CodeUnknownInteraction:
		r.status, r.message = http.StatusNotFound, "Unknown interaction"
	case CodeTooManyEmojis:
		r.message = "Maximum number of emojis reached"
	case CodeTooLarge:
		r.status, r.message, r.bug = http.StatusRequestEntityTooLarge, "Request entity too large", true
	case CodeAlreadyAcknowledged:
		r.message = "Interaction has already been acknowledged."
	case CodeTooManyFollowups:
		r.message, r.bug = "This interaction has hit the maximum number of follow up messages", true
	case CodeCloudflare:
		r.status, r.message = http.StatusForbidden, "internal network error"
	case CodeEntryPointRemoved:
		r.message, r.bug = "A bulk update cannot remove the app's Entry Point command", true
	case CodeMissingAccess:
		r.status, r.message = http.StatusForbidden, "Missing Access"
	case CodeEmptyMessage:
		r.message, r.bug = "Cannot send an empty message", true
	case CodeMissingPermissions:
		r.status, r.message = http.StatusForbidden, "Missing Permissions"
	case CodeOpeningDMsTooFast:
		r.message = "You are opening direct messages too fast."
	case CodeCannotMessageUser:
		r.status, r.message = http.StatusForbidden, "Cannot send messages to this user"
	case CodeNoMutualGuilds:
		r.status, r.message = http.StatusForbidden, "Cannot send messages to this user due to having no mutual guilds"
	case CodeThreadArchived:
		r.message = "Thread is archived"
	case CodeTwoFactorRequired:
		r.status, r.message = http.StatusForbidden, "Two factor is required for this operation"
	case CodeThreadLocked:
		r.status, r.message = http.StatusForbidden, "Thread is locked"
	case CodeInvalidToken:
		r.status, r.message = http.StatusUnauthorized, "Invalid Webhook Token"
	case CodeInvalidBody:
		r.message, r.bug = "Invalid Form Body", true
	case CodeInvalidJSON:
		r.message, r.bug = "The request body contains invalid JSON.", true
	default:
		r.message = fmt.Sprint("Error ", code)
	}
	return r
}

func refuseStatus(status int) *refusal {
	return &refusal{status: status, message: fmt.Sprint(status, ": ", http.StatusText(status))}
}

func invalid(field, format string, args ...any) *refusal {
	r := refuse(CodeInvalidBody)
	r.field, r.detail = field, fmt.Sprintf(format, args...)
	return r
}

func (r *refusal) asBug(detail string) *refusal {
	r.bug, r.detail = true, detail
	return r
}

// under puts the refused field below parent. A nil refusal stays nil.
func (r *refusal) under(parent string) *refusal {
	if r != nil && r.code == CodeInvalidBody {
		r.field = strings.Trim(parent+"."+r.field, ".")
	}
	return r
}

// at puts the refused field in element i of list. A nil refusal stays nil.
func (r *refusal) at(list string, i int) *refusal {
	if r == nil {
		return nil
	}
	return r.under(fmt.Sprint(list, ".", i))
}

func (r *refusal) String() string {
	parts := []string{fmt.Sprintf("%s (status %d, code %d)", r.message, r.status, r.code), r.field, r.detail}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")
}

// body is the refusal in Discord's JSON, where "errors" mirrors the request.
func (r *refusal) body() map[string]any {
	body := map[string]any{"message": r.message, "code": r.code}
	if r.status == http.StatusTooManyRequests && !r.ban {
		body["retry_after"], body["global"] = r.retryAfter.Seconds(), r.global
	}
	if r.code == CodeInvalidBody {
		tree := map[string]any{"_errors": []map[string]string{{"code": "BASE_TYPE_INVALID", "message": r.detail}}}
		for _, key := range slices.Backward(strings.FieldsFunc(r.field, func(c rune) bool { return c == '.' })) {
			tree = map[string]any{key: tree}
		}
		body["errors"] = tree
	}
	return body
}
