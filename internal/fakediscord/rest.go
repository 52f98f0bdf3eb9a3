package fakediscord

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// apiPrefixes has v9 too, which stock discordgo and tilebot's earlier releases speak.
var apiPrefixes = []string{"/api/v10", "/api/v9"}

// Kind names a sort of REST call.
type Kind string

// The kinds of call. KindGetReply, KindEditReply and KindDeleteReply reach
// @original or a follow-up with an interaction's token.
const (
	KindCallback      Kind = "callback"
	KindFollowup      Kind = "follow-up"
	KindGetReply      Kind = "get reply"
	KindEditReply     Kind = "edit reply"
	KindDeleteReply   Kind = "delete reply"
	KindPostMessage   Kind = "post message"
	KindEditMessage   Kind = "edit message"
	KindDeleteMessage Kind = "delete message"
	KindOpenThread    Kind = "open thread"
	KindOpenDM        Kind = "open DM"
	KindListGuilds    Kind = "list guilds"
	KindGetGuild      Kind = "get guild"
	KindGetMember     Kind = "get member"
	KindGetRole       Kind = "get role"
	KindGiveRole      Kind = "give role"
	KindTakeRole      Kind = "take role"
	KindPutCommands   Kind = "put commands"
	KindGetCommands   Kind = "get commands"
	KindListEmojis    Kind = "list emojis"
	KindCreateEmoji   Kind = "create emoji"
	KindApplication   Kind = "get application"
	KindUser          Kind = "get user"
	KindGateway       Kind = "get gateway"
	KindGatewayBot    Kind = "get gateway bot"
	KindDownload      Kind = "download"
	KindUnknown       Kind = "unknown route"
)

// route is an operation. Its path is spelt as in Discord's OpenAPI description.
type route struct {
	method, path string
	kind         Kind
	botToken     bool
	handle       func(*Server, *call) (reply, *refusal)
}

// reply is a successful answer: a file, or else json encoded unless it is nil.
type reply struct {
	status int
	json   any
	file   *Attachment
}

func replyJSON(v any) (reply, *refusal) { return reply{status: http.StatusOK, json: v}, nil }

func replyEmpty() (reply, *refusal) { return reply{status: http.StatusNoContent}, nil }

func callbackRoute() route {
	return route{http.MethodPost, "/interactions/{interaction_id}/{interaction_token}/callback", KindCallback, false, (*Server).callback}
}

func (s *Server) handler() http.Handler {
	const (
		webhook = "/webhooks/{webhook_id}/{webhook_token}"
		app     = "/applications/{application_id}"
		channel = "/channels/{channel_id}"
		message = "/messages/{message_id}"
		guild   = "/guilds/{guild_id}"
		member  = "/members/{user_id}"
		role    = "/roles/{role_id}"
	)
	mux := http.NewServeMux()
	for _, r := range []route{
		callbackRoute(),
		{http.MethodPost, webhook, KindFollowup, false, (*Server).followup},
		{http.MethodGet, webhook + message, KindGetReply, false, (*Server).getReply},
		{http.MethodPatch, webhook + message, KindEditReply, false, (*Server).editReply},
		{http.MethodDelete, webhook + message, KindDeleteReply, false, (*Server).deleteReply},
		{http.MethodPost, channel + "/messages", KindPostMessage, true, (*Server).postMessage},
		{http.MethodPatch, channel + message, KindEditMessage, true, (*Server).editMessage},
		{http.MethodDelete, channel + message, KindDeleteMessage, true, (*Server).deleteMessage},
		{http.MethodPatch, channel, KindOpenThread, true, (*Server).openThread},
		{http.MethodPost, "/users/@me/channels", KindOpenDM, true, (*Server).openDM},
		{http.MethodGet, "/users/@me/guilds", KindListGuilds, true, (*Server).listGuilds},
		{http.MethodGet, guild, KindGetGuild, true, inGuild((*guildState).get)},
		{http.MethodGet, guild + member, KindGetMember, true, inGuild((*guildState).getMember)},
		{http.MethodGet, guild + role, KindGetRole, true, inGuild((*guildState).getRole)},
		{http.MethodPut, guild + member + role, KindGiveRole, true, inGuild((*guildState).changeRole)},
		{http.MethodDelete, guild + member + role, KindTakeRole, true, inGuild((*guildState).changeRole)},
		{http.MethodPut, app + "/commands", KindPutCommands, true, (*Server).putCommands},
		{http.MethodGet, app + "/commands", KindGetCommands, true, (*Server).getCommands},
		{http.MethodGet, app + "/emojis", KindListEmojis, true, (*Server).listEmojis},
		{http.MethodPost, app + "/emojis", KindCreateEmoji, true, (*Server).createEmoji},
		{http.MethodGet, "/applications/@me", KindApplication, true, (*Server).getApplication},
		{http.MethodGet, "/oauth2/applications/@me", KindApplication, true, (*Server).getApplication},
		{http.MethodGet, "/users/@me", KindUser, true, (*Server).getUser},
		{http.MethodGet, "/gateway", KindGateway, false, (*Server).getGateway},
		{http.MethodGet, "/gateway/bot", KindGatewayBot, true, (*Server).getGatewayBot},
	} {
		for _, prefix := range apiPrefixes {
			mux.HandleFunc(r.method+" "+prefix+r.path, s.serveRoute(r))
		}
	}
	for _, path := range []string{"/attachments/{channel_id}/{file}/{filename}", "/emojis/{file}"} {
		mux.HandleFunc("GET "+path, s.serveRoute(route{http.MethodGet, path, KindDownload, false, (*Server).download}))
	}
	for _, path := range []string{gatewayPath, resumePath} {
		mux.HandleFunc("GET "+path, s.gateway.serve)
		mux.HandleFunc("GET "+path+"/{$}", s.gateway.serve)
	}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		s.serveRoute(route{r.Method, r.URL.Path, KindUnknown, false, (*Server).unknownRoute})(w, r)
	})
	return mux
}

func (s *Server) unknownRoute(*call) (reply, *refusal) {
	return reply{}, refuseStatus(http.StatusNotFound).asBug("no such route")
}

func (s *Server) serveRoute(rt route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := &call{route: rt, http: r}
		if err := c.read(r.Header, r.Body); err != nil {
			panic(http.ErrAbortHandler) // The caller hung up partway.
		}
		if token := r.PathValue("interaction_token") + r.PathValue("webhook_token"); token != "" {
			s.mu.Lock()
			c.interaction = s.tokens[token]
			s.mu.Unlock()
		}
		s.noteCall(c)

		fault := s.faultFor(c)
		s.hold(fault.Delay)
		var answer reply
		var refused *refusal
		if !fault.fails() || fault.AfterEffect {
			if answer, refused = s.perform(c); refused != nil {
				s.noteRefusal(c, refused)
			}
		}
		if fault.fails() {
			s.noteInjected()
			refused = fault.refusal()
		}
		s.hold(fault.DelayAnswer)

		w.Header().Set("Date", s.Now().Format(http.TimeFormat))
		switch {
		case fault.Drop:
			panic(http.ErrAbortHandler)
		case fault.Answer != "":
			reply{status: http.StatusOK, json: json.RawMessage(fault.Answer)}.write(w)
		case refused != nil:
			refused.write(w)
		default:
			if rt.kind == KindApplication {
				// A limit that has reset at once is never in a caller's way.
				w.Header().Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(s.Now().UnixMilli()+1)/1000))
				w.Header().Set("X-RateLimit-Reset-After", "0.001")
			}
			answer.write(w)
		}
	}
}

func (s *Server) perform(c *call) (reply, *refusal) {
	if c.route.kind != KindDownload && !strings.HasPrefix(c.http.UserAgent(), "DiscordBot (") {
		return reply{}, refuseStatus(http.StatusForbidden).asBug(`the User-Agent must be "DiscordBot (url, version)"`)
	}
	if c.route.botToken {
		if c.http.Header.Get("Authorization") != "Bot "+s.token {
			return reply{}, refuseStatus(http.StatusUnauthorized)
		}
		if r := s.spendGlobalLimit(); r != nil {
			return reply{}, r
		}
	}
	if app := c.http.PathValue("application_id"); app != "" && app != s.bot.ID {
		return reply{}, refuse(CodeMissingAccess).asBug("wrong application ID")
	}
	if c.malformed != nil {
		return reply{}, c.malformed
	}
	return c.route.handle(s, c)
}

// rateWindow is a period that starts with its first call.
type rateWindow struct {
	ends  time.Time
	calls int
}

// spend counts a call, and returns how many the current period has had.
func (w *rateWindow) spend(period time.Duration) int {
	if now := time.Now(); !now.Before(w.ends) {
		*w = rateWindow{ends: now.Add(period)}
	}
	w.calls++
	return w.calls
}

// refusal asks the caller to wait for the period's end.
func (w *rateWindow) refusal() *refusal {
	r := refuseStatus(http.StatusTooManyRequests)
	r.retryAfter = max(time.Until(w.ends), 0).Truncate(time.Millisecond) + time.Millisecond
	return r
}

func (s *Server) spendGlobalLimit() *refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opts.GlobalLimit < 0 || s.window.spend(time.Second) <= s.opts.GlobalLimit {
		return nil
	}
	r := s.window.refusal()
	r.global = true
	return r
}

func (r *refusal) write(w http.ResponseWriter) {
	h := w.Header()
	if r.status >= http.StatusBadGateway {
		h.Set("Content-Type", "text/html")
		w.WriteHeader(r.status)
		fmt.Fprintf(w, "<html><body><h1>%s</h1></body></html>", r.message)
		return
	}
	if r.status == http.StatusTooManyRequests {
		h.Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retryAfter.Seconds()))))
		if r.global {
			h.Set("X-RateLimit-Scope", "global")
			h.Set("X-RateLimit-Global", "true")
		} else if !r.ban {
			h.Set("X-RateLimit-Scope", "user")
			h.Set("X-RateLimit-Remaining", "0")
			h.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", r.retryAfter.Seconds()))
		}
	}
	reply{status: r.status, json: r.body()}.write(w)
}

// write ignores errors, which only mean that the caller has gone.
func (r reply) write(w http.ResponseWriter) {
	h := w.Header()
	switch {
	case r.file != nil:
		h.Set("Content-Type", r.file.ContentType)
		h.Set("Content-Length", strconv.Itoa(len(r.file.Data)))
		// A browser may open this, and an upload must not run as a page.
		h.Set("Content-Security-Policy", "sandbox")
		h.Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(r.file.Data)
	case r.json != nil:
		h.Set("Content-Type", "application/json")
		w.WriteHeader(r.status)
		_ = json.NewEncoder(w).Encode(r.json)
	default:
		w.WriteHeader(r.status)
	}
}
