package demo

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"tilebot/internal/fakediscord"
)

// shownMessages is how many of the channel's latest messages the page keeps.
const shownMessages = 200

// update is one event: what has changed for a user since the last.
type update struct {
	// Now is the stand-in's clock.
	Now time.Time `json:"now"`
	// Crowd says that the other people play along.
	Crowd bool     `json:"crowd"`
	Roles holdings `json:"roles"`
	// Unread counts the posts that no page has shown, by a channel's ID, and for DMs by their person's.
	Unread map[string]int64 `json:"unread"`
	// Refusing names the channels that refuse the bot's posts.
	Refusing []string `json:"refusing"`
	// Locale is that of the user's app.
	Locale string `json:"locale"`
	// Commands is only in the first event and after a switch of locale. Such an event has every message.
	Commands []fakediscord.Command `json:"commands,omitempty"`
	// MemberCommands come with Commands.
	MemberCommands []memberCommand `json:"member_commands,omitempty"`
	// Order has the ID of every message to show, oldest first.
	Order []string `json:"order"`
	// Changed has those that are new or edited.
	Changed []versioned `json:"changed"`
}

type versioned struct {
	*fakediscord.Message
	Version     int      `json:"version"`
	PingedRoles []string `json:"mention_roles,omitempty"`
}

// latestShown returns as many of the latest messages as the page keeps.
func latestShown(messages []*fakediscord.Message) []*fakediscord.Message {
	return messages[max(0, len(messages)-shownMessages):]
}

// streamEvents sends a user's updates over a WebSocket, or else as server-sent events.
// The page asks for a socket: a browser gives all its tabs six other connections to a
// host, and event streams would use them up.
func (s *stage) streamEvents(w http.ResponseWriter, r *http.Request) {
	client, err := s.client(r)
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusNotFound)
	case websocket.IsWebSocketUpgrade(r):
		s.streamToSocket(w, r, client)
	default:
		w.Header().Set("Content-Type", "text/event-stream")
		s.follow(r.Context(), client, func(event update) error { return writeEvent(w, event) })
	}
}

func (s *stage) streamToSocket(w http.ResponseWriter, r *http.Request, client *fakediscord.Client) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	ctx, end := context.WithCancel(r.Context())
	defer end()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	go func() {
		// The page sends nothing, so this returns when its tab has gone.
		_, _, _ = socket.NextReader()
		end()
	}()
	s.follow(ctx, client, func(event update) error { return socket.WriteJSON(event) })
}

// follow sends everything that the client sees, and then each change, until ctx ends or send fails.
// Meanwhile the crowd leaves that person alone.
func (s *stage) follow(ctx context.Context, client *fakediscord.Client, send func(update) error) {
	defer s.crowd.lend(client.User)()
	sent, sentLocale := map[string]int{}, ""
	for {
		changed := s.discord.Changed()
		locale, translated := s.appOf(client.User).state()
		crowd, switched := s.crowd.state()
		messages := client.Messages()
		cmp.Or(s.inboxes[client.Channel.ID], s.inboxes[client.User.ID]).markRead(messages)
		event := update{
			Now: s.discord.Now(), Crowd: crowd, Roles: s.rolesHeld(), Unread: s.perInbox((*inbox).unread),
			Refusing: s.refusing(), Locale: locale, Order: []string{}, Changed: []versioned{},
		}
		if locale != sentLocale {
			event.Commands, event.MemberCommands = commandsIn(client, locale)
			sentLocale = locale
			clear(sent)
		}
		for _, m := range latestShown(messages) {
			event.Order = append(event.Order, m.ID)
			if sent[m.ID] != m.Version {
				sent[m.ID] = m.Version
				event.Changed = append(event.Changed, versioned{m, m.Version, m.Pinged.Roles})
			}
		}
		if send(event) != nil {
			return
		}
		select {
		case <-changed:
		case <-switched:
		case <-translated:
		case <-ctx.Done():
			return
		}
	}
}

func writeEvent(w http.ResponseWriter, event update) error {
	data, err := json.Marshal(event)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}
