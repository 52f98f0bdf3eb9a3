package demo

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"tilebot/internal/fakediscord"
)

// shownMessages is how many of the channel's latest messages the page keeps.
const shownMessages = 200

// update is one server-sent event: what has changed for a user since the last.
type update struct {
	// Now is the stand-in's clock.
	Now time.Time `json:"now"`
	// Commands is in the first event only.
	Commands []fakediscord.Command `json:"commands,omitempty"`
	// Order has the ID of every message to show, oldest first.
	Order []string `json:"order"`
	// Changed has those that are new or edited.
	Changed []versioned `json:"changed"`
}

type versioned struct {
	*fakediscord.Message
	Version int `json:"version"`
}

func (s *stage) streamEvents(w http.ResponseWriter, r *http.Request) {
	client, err := s.client(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	sent := map[string]int{}
	for commands := client.Commands(); ; commands = nil {
		changed := s.discord.Changed()
		event := update{Now: s.discord.Now(), Commands: commands, Order: []string{}, Changed: []versioned{}}
		messages := client.Messages()
		for _, m := range messages[max(0, len(messages)-shownMessages):] {
			event.Order = append(event.Order, m.ID)
			if sent[m.ID] != m.Version {
				sent[m.ID] = m.Version
				event.Changed = append(event.Changed, versioned{m, m.Version})
			}
		}
		if writeEvent(w, event) != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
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
