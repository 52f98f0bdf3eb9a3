package fakediscord

import (
	"cmp"
	"errors"
	"strconv"
)

var errThreadLocked = errors.New("the thread is locked")

// AddThread adds a public thread to a text channel. The bot starts with
// DefaultThreadPermissions there, whatever it has in the parent.
func (s *Server) AddThread(parent Channel, name string) Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	home := s.world.roomOfType(parent, TextChannel, "AddChannel")
	return s.world.addRoom(&room{
		Channel: Channel{Type: PublicThread, GuildID: home.GuildID, Name: name},
		guild:   home.guild,
		parent:  home,
		bot:     DefaultThreadPermissions,
	})
}

// LockThread locks and archives a thread. A new message there then fails with
// CodeThreadLocked, an edit with CodeThreadArchived, and a user's action with
// ErrNotAllowed.
func (s *Server) LockThread(thread Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.world.roomOfType(thread, PublicThread, "AddThread")
	r.locked, r.archived = true, true
}

// ArchiveThread archives a thread, as happens to an idle one. An edit there then fails
// with CodeThreadArchived, until the bot posts in it or opens it again.
func (s *Server) ArchiveThread(thread Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.world.roomOfType(thread, PublicThread, "AddThread").archived = true
}

// openThread is the one change to a channel that the bot may make: setting archived to false.
func (s *Server) openThread(c *call) (reply, *refusal) {
	var body struct {
		Archived *bool `json:"archived"`
	}
	malformed := c.decode(&body)
	s.mu.Lock()
	defer s.mu.Unlock()
	room, r := s.enterRoom(c, &draft{})
	if r = cmp.Or(r, malformed); r != nil {
		return reply{}, r
	}
	if valueOr(body.Archived, true) || room.Type != PublicThread || room.checkBotMayPost() != nil {
		return reply{}, refuse(CodeMissingPermissions)
	}
	room.archived = false
	return replyJSON(map[string]string{"id": room.ID})
}

// roomOfType panics on any other channel, which is a mistake in the caller's set-up.
func (w *world) roomOfType(c Channel, t ChannelType, maker string) *room {
	r := w.rooms[c.ID]
	if r == nil || r.Type != t {
		panic("fakediscord: channel " + strconv.Quote(c.ID) + " is deleted, or did not come from " + maker)
	}
	return r
}

// sendPermission is the one that lets someone write in r.
func (r *room) sendPermission() Permissions {
	if r.Type == PublicThread {
		return SendMessagesInThreads
	}
	return SendMessages
}
