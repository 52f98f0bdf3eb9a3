package demo

import (
	"sync/atomic"

	"tilebot/internal/fakediscord"
)

// inbox is a place where the bot posts unasked: a person's DM, or one of the server's channels.
type inbox struct {
	*fakediscord.Client
	// read is how many of the bot's own messages a page has shown.
	read atomic.Int64
}

// countUnasked counts the messages that are no reply to a command or a press.
func countUnasked(messages []*fakediscord.Message) (count int64) {
	for _, m := range messages {
		if m.Origin == nil {
			count++
		}
	}
	return count
}

func (i *inbox) received() int64 { return countUnasked(i.Messages()) }

func (i *inbox) markRead(shown []*fakediscord.Message) { i.read.Store(countUnasked(shown)) }

// perInbox returns a count for each inbox, by its key in inboxes.
func (s *stage) perInbox(count func(*inbox) int64) map[string]int64 {
	counts := map[string]int64{}
	for id, box := range s.inboxes {
		counts[id] = count(box)
	}
	return counts
}

func (i *inbox) unread() int64 { return max(0, i.received()-i.read.Load()) }
