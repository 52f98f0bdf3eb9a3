package fakediscord

import "cmp"

// maxUserInstallFollowups applies where only the user has installed the app.
const maxUserInstallFollowups = 5

// checkWebhook says whether the call's token may be used now.
func (s *Server) checkWebhook(c *call) *refusal {
	ix := c.interaction
	switch {
	case c.http.PathValue("webhook_id") != s.bot.ID:
		return refuse(CodeUnknownWebhook).asBug("wrong application ID")
	case ix == nil:
		return refuse(CodeInvalidToken)
	case ix.answer.Callback == 0:
		return refuse(CodeUnknownWebhook)
	case ix.timeLeft() <= 0:
		return refuse(CodeInvalidToken)
	}
	return nil
}

// findReply finds the message in the path among those that the token reaches.
func (s *Server) findReply(c *call) (*post, *refusal) {
	if r := s.checkWebhook(c); r != nil {
		return nil, r
	}
	ix, id := c.interaction, c.http.PathValue("message_id")
	if p := ix.original; !p.gone() && (id == "@original" || id == p.latest().ID) {
		return p, nil
	}
	for _, m := range ix.answer.Followups {
		if m.ID == id && !m.post.gone() {
			return m.post, nil
		}
	}
	return nil, refuse(CodeUnknownMessage)
}

func (s *Server) followup(c *call) (reply, *refusal) {
	var d draft
	malformed := c.decode(&d)
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := cmp.Or(s.checkWebhook(c), malformed); r != nil {
		return reply{}, r
	}
	ix := c.interaction
	switch {
	case ix.answer.thinking():
		return s.editWithToken(ix.original, d, c)
	case ix.userOnly && len(ix.answer.Followups) >= maxUserInstallFollowups:
		return reply{}, refuse(CodeTooManyFollowups)
	}
	m, r := ix.send(d, c)
	if r != nil {
		return reply{}, r
	}
	ix.answer.Followups = append(ix.answer.Followups, m)
	ix.advanced()
	return replyJSON(m.wire())
}

func (s *Server) getReply(c *call) (reply, *refusal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, r := s.findReply(c)
	if r != nil {
		return reply{}, r
	}
	return replyJSON(p.latest().wire())
}

func (s *Server) editReply(c *call) (reply, *refusal) {
	d, malformed := c.decodeEdit()
	s.mu.Lock()
	defer s.mu.Unlock()
	p, r := s.findReply(c)
	if r = cmp.Or(r, malformed); r != nil {
		return reply{}, r
	}
	return s.editWithToken(p, d, c)
}

func (s *Server) editWithToken(p *post, d draft, c *call) (reply, *refusal) {
	m, r := s.edit(p, d, c)
	if r != nil {
		return reply{}, r
	}
	switch ix := c.interaction; {
	case p != ix.original:
	case ix.answer.thinking():
		ix.answer.Message = m
	default:
		ix.answer.Edits = append(ix.answer.Edits, m)
	}
	c.interaction.advanced()
	return replyJSON(m.wire())
}

func (s *Server) deleteReply(c *call) (reply, *refusal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, r := s.findReply(c)
	if r != nil {
		return reply{}, r
	}
	p.remove()
	if ix := c.interaction; p == ix.original {
		ix.answer.Deleted = true
		ix.advanced()
	}
	return replyEmpty()
}
