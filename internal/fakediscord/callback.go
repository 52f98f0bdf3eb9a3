package fakediscord

import (
	"net/http"
	"time"
)

type callbackBody struct {
	Type CallbackType `json:"type"`
	Data struct {
		draft
		CustomID string   `json:"custom_id"`
		Title    string   `json:"title"`
		Choices  []Choice `json:"choices"`
	} `json:"data"`
}

// callbackResult answers a callback made with ?with_response=true.
type callbackResult struct {
	Interaction struct {
		ID        string          `json:"id"`
		Type      InteractionType `json:"type"`
		MessageID string          `json:"response_message_id,omitempty"`
		Loading   bool            `json:"response_message_loading"`
		Ephemeral bool            `json:"response_message_ephemeral"`
	} `json:"interaction"`
	Resource struct {
		Type    CallbackType `json:"type"`
		Message *wireMessage `json:"message,omitempty"`
	} `json:"resource"`
}

func (s *Server) callback(c *call) (reply, *refusal) {
	ix := c.interaction
	if ix == nil || ix.ID != c.http.PathValue("interaction_id") {
		return reply{}, refuse(CodeUnknownInteraction)
	}
	answer, shown, r := s.acknowledge(c)
	if r != nil {
		return reply{}, r
	}
	if c.http.URL.Query().Get("with_response") != "true" {
		return replyEmpty()
	}
	var result callbackResult
	about := &result.Interaction
	about.ID, about.Type, result.Resource.Type = ix.ID, ix.Type, answer
	if shown != nil {
		about.MessageID, about.Loading, about.Ephemeral = shown.ID, shown.Flags&FlagLoading != 0, shown.Ephemeral()
		result.Resource.Message = shown.wire()
	}
	return replyJSON(result)
}

// acknowledge applies a first response, and returns its type and @original, if
// there is one. A refused body leaves the interaction open for another try.
func (s *Server) acknowledge(c *call) (CallbackType, *Message, *refusal) {
	var body callbackBody
	if r := c.decode(&body); r != nil {
		return 0, nil, r
	}
	ix := c.interaction
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case ix.timeLeft() <= 0:
		return 0, nil, refuse(CodeUnknownInteraction)
	case ix.answer.Callback != 0:
		return 0, nil, refuse(CodeAlreadyAcknowledged)
	}
	if r := ix.permits(body.Type); r != nil {
		return 0, nil, r
	}
	if r := ix.apply(&body, c); r != nil {
		return 0, nil, r.under("data")
	}
	ix.answer.Callback, ix.answer.Latency = body.Type, time.Since(ix.delivered)
	ix.advanced()
	if ix.original == nil {
		return body.Type, nil, nil
	}
	return body.Type, ix.original.latest(), nil
}

func (ix *Interaction) advanced() {
	ix.progress.fire()
	ix.server.changed.fire()
}

func (ix *Interaction) permits(t CallbackType) *refusal {
	command, component, modal := ix.Type == CommandInteraction, ix.Type == ComponentInteraction, ix.Type == ModalInteraction
	allowed := false
	switch t {
	case CallbackMessage, CallbackDeferMessage:
		allowed = command || component || modal
	case CallbackDeferUpdate:
		allowed = component || modal
	case CallbackUpdate:
		if modal && ix.source == nil {
			return refuseStatus(http.StatusNotFound).asBug("callback 7 answers a modal only if a component opened it")
		}
		allowed = component || modal
	case CallbackChoices:
		allowed = ix.Type == AutocompleteInteraction
	case CallbackModal:
		allowed = command || component
	}
	if !allowed {
		return invalid("type", "Callback %d cannot answer an interaction of type %d.", t, ix.Type)
	}
	return nil
}

func (ix *Interaction) apply(body *callbackBody, c *call) *refusal {
	s, data := ix.server, &body.Data
	switch body.Type {
	case CallbackMessage:
		m, r := ix.send(data.draft, c)
		if r != nil {
			return r
		}
		ix.original, ix.answer.Message = m.post, m
	case CallbackDeferMessage:
		if data.Flags&^FlagEphemeral != 0 {
			return invalid("flags", "A deferred message takes only the ephemeral flag.")
		}
		m := ix.blankReply(data.Flags)
		m.Flags |= FlagLoading
		m.Embeds, m.Components, m.Attachments = []Embed{}, []Component{}, []Attachment{}
		ix.original = s.addPost(ix.room, &m)
	case CallbackDeferUpdate:
		ix.original = ix.sourcePost()
	case CallbackUpdate:
		m, r := s.edit(ix.sourcePost(), data.draft, c)
		if r != nil {
			return r
		}
		ix.original, ix.answer.Message = m.post, m
	case CallbackChoices:
		if data.Choices == nil {
			return invalid("choices", "This field is required.")
		}
		if r := checkChoices(data.Choices); r != nil {
			return r
		}
		ix.answer.Choices = data.Choices
	case CallbackModal:
		modal := &Modal{CustomID: data.CustomID, Title: data.Title, Components: numbered(data.Components), opener: ix}
		if r := s.checkModal(modal); r != nil {
			return r
		}
		ix.answer.Modal = modal
	}
	return nil
}

func (ix *Interaction) sourcePost() *post {
	if ix.source == nil {
		return nil
	}
	return ix.source.post
}

// blankReply starts a message that answers ix. Whether it is private is settled here for good.
func (ix *Interaction) blankReply(flags int) Message {
	m := ix.server.blankMessage(ix.room)
	m.Origin = &Origin{ID: ix.ID, Type: ix.Type, Name: ix.name, User: ix.User, Owners: ix.owners, Target: ix.target}
	if flags&FlagEphemeral != 0 || ix.forcePrivate {
		m.Flags, m.Viewer = FlagEphemeral, ix.User.ID
	}
	return m
}

// send publishes a new message in answer to ix.
func (ix *Interaction) send(d draft, c *call) (*Message, *refusal) {
	s := ix.server
	if s.world.rooms[ix.room.ID] == nil {
		return nil, refuse(CodeUnknownChannel)
	}
	if ix.room.locked {
		return nil, refuse(CodeThreadLocked)
	}
	m, r := s.revise(ix.blankReply(d.Flags), d, c)
	if r != nil {
		return nil, r
	}
	s.addPost(ix.room, m)
	return m, nil
}
