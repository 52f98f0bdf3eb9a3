package fakediscord

import (
	"cmp"
	"encoding/json"
	"time"
)

// nonceLife is how long, on the server's clock, enforce_nonce remembers a
// message. Discord promises only "a few minutes".
const nonceLife = 2 * time.Minute

// enterRoom finds the channel in the path, if the bot has the permissions for d there. Without
// EmbedLinks, a message that has anything else is taken, less its embeds.
func (s *Server) enterRoom(c *call, d *draft) (*room, *refusal) {
	needed := ViewChannel
	if len(d.Embeds) > 0 && valueOr(d.Content, "") == "" && len(d.Components) == 0 {
		needed |= EmbedLinks
	}
	if len(c.uploads) > 0 {
		needed |= AttachFiles
	}
	r := s.world.rooms[c.http.PathValue("channel_id")]
	switch {
	case r == nil:
		return nil, refuse(CodeUnknownChannel)
	case !r.botPresent() || !r.botPermissions().has(ViewChannel):
		return nil, refuse(CodeMissingAccess)
	case !r.botPermissions().has(needed):
		return nil, refuse(CodeMissingPermissions)
	case !r.botPermissions().has(EmbedLinks) && len(d.Embeds) > 0:
		d.Embeds = []Embed{}
	}
	return r, nil
}

func (r *room) checkBotMayPost() *refusal {
	switch {
	case !r.botPermissions().has(r.sendPermission()):
		return refuse(CodeMissingPermissions)
	case r.locked:
		return refuse(CodeThreadLocked)
	case r.inboxClosed:
		return refuse(CodeCannotMessageUser)
	}
	return nil
}

func (s *Server) postMessage(c *call) (reply, *refusal) {
	var body struct {
		draft
		Nonce        json.RawMessage `json:"nonce"`
		EnforceNonce bool            `json:"enforce_nonce"`
	}
	malformed := c.decode(&body)
	nonce := scalarText(body.Nonce)
	s.mu.Lock()
	defer s.mu.Unlock()
	room, r := s.enterRoom(c, &body.draft)
	if r == nil {
		r = room.checkBotMayPost()
	}
	if r = cmp.Or(r, malformed, checkLength("nonce", nonce, 0, 25)); r != nil {
		return reply{}, r
	}
	if body.Flags&FlagEphemeral != 0 {
		return reply{}, invalid("flags", "Only a reply to an interaction can be ephemeral.")
	}
	if p := room.nonces[nonce]; body.EnforceNonce && !p.gone() && s.Now().Sub(p.latest().Timestamp) < nonceLife {
		return replyJSON(p.latest().wire())
	}
	m, r := s.revise(s.blankMessage(room), body.draft, c)
	if r != nil {
		return reply{}, r
	}
	room.archived = false
	if p := s.addPost(room, m); nonce != "" {
		room.nonces[nonce] = p
	}
	return replyJSON(m.wire())
}

func (s *Server) editMessage(c *call) (reply, *refusal) {
	d, malformed := c.decodeEdit()
	s.mu.Lock()
	defer s.mu.Unlock()
	room, r := s.enterRoom(c, &d)
	if r = cmp.Or(r, malformed); r != nil {
		return reply{}, r
	}
	p := s.posts[c.http.PathValue("message_id")]
	if p.gone() || p.latest().ChannelID != room.ID || p.latest().Ephemeral() {
		return reply{}, refuse(CodeUnknownMessage)
	}
	if r := s.spendEdit(room, p.latest()); r != nil {
		return reply{}, r
	}
	m, r := s.edit(p, d, c)
	if r != nil {
		return reply{}, r
	}
	return replyJSON(m.wire())
}

func (s *Server) deleteMessage(c *call) (reply, *refusal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	room, r := s.enterRoom(c, &draft{})
	if r != nil {
		return reply{}, r
	}
	p := s.posts[c.http.PathValue("message_id")]
	if p.gone() || p.latest().ChannelID != room.ID || p.latest().Ephemeral() {
		return reply{}, refuse(CodeUnknownMessage)
	}
	p.remove()
	return replyEmpty()
}

// Delete deletes the message, as a moderator can, or its viewer if it is private.
func (m *Message) Delete() {
	s := m.post.server
	s.mu.Lock()
	defer s.mu.Unlock()
	m.post.remove()
}
