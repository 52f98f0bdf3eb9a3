package fakediscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// maxMessageBytes is safely under Discord's own limit, which is unpublished. Past that it answers 500.
const maxMessageBytes = 10_000

// draft is the body of a request that makes or edits a message. A nil field
// was left out.
type draft struct {
	Content         *string          `json:"content"`
	Embeds          []Embed          `json:"embeds"`
	Components      []Component      `json:"components"`
	Attachments     []attachmentRef  `json:"attachments"`
	AllowedMentions *allowedMentions `json:"allowed_mentions"`
	Flags           int              `json:"flags"`
}

// attachmentRef names an upload by its slot, or an attachment to keep by its ID.
type attachmentRef struct {
	ID          json.Number `json:"id"`
	Filename    string      `json:"filename"`
	Description string      `json:"description"`
}

// decodeEdit reads the body of a PATCH, in which null clears a field. In a
// callback Discord has treated null both ways, so there it clears nothing.
func (c *call) decodeEdit() (draft, *refusal) {
	var d draft
	if r := c.decode(&d); r != nil || !bytes.Contains(c.json, []byte("null")) {
		return d, r
	}
	var sent struct{ Content, Embeds, Components, Attachments json.RawMessage }
	r := c.decode(&sent)
	if sent.Content != nil && d.Content == nil {
		d.Content = new("")
	}
	if sent.Embeds != nil {
		d.Embeds = orEmpty(d.Embeds)
	}
	if sent.Components != nil {
		d.Components = orEmpty(d.Components)
	}
	if sent.Attachments != nil {
		d.Attachments = orEmpty(d.Attachments)
	}
	return d, r
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// revise returns what m becomes under d, if that is a valid message. It stores nothing.
func (s *Server) revise(m Message, d draft, c *call) (*Message, *refusal) {
	if len(c.json) >= maxMessageBytes {
		return nil, refuseStatus(http.StatusInternalServerError).asBug(fmt.Sprintf("the message has %d bytes of JSON", len(c.json)))
	}
	if extra := d.Flags &^ (FlagEphemeral | flagSuppressEmbeds | flagSuppressNotifications); extra != 0 {
		return nil, invalid("flags", "Flags %d cannot be set.", extra)
	}
	if r := cmp.Or(checkEmbeds(d.Embeds), s.checkRows(d.Components), d.AllowedMentions.check()); r != nil {
		return nil, r
	}
	if d.Content != nil {
		if r := checkLength("content", *d.Content, 0, 2000); r != nil {
			return nil, r
		}
		m.Content = strings.TrimSpace(*d.Content)
	}
	if d.Content != nil || d.AllowedMentions != nil {
		m.Pinged = d.AllowedMentions.pings(m.Content, c.route.botToken)
		m.Pinged.Roles = s.world.rooms[m.ChannelID].pingable(m.Pinged.Roles)
	}
	if r := s.attach(&m, d.Attachments, c.uploads); r != nil {
		return nil, r
	}
	if d.Embeds != nil {
		m.Embeds = d.Embeds
		if r := linkImages(m.Embeds, m.Attachments); r != nil {
			return nil, r
		}
	}
	if d.Components != nil {
		m.Components = numbered(d.Components)
	}
	if m.Content == "" && len(m.Embeds)+len(m.Components)+len(m.Attachments) == 0 {
		return nil, refuse(CodeEmptyMessage)
	}
	m.Embeds, m.Components = orEmpty(m.Embeds), orEmpty(m.Components)
	if m.Version > 0 && m.Flags&FlagLoading == 0 {
		m.Edited = new(s.Now())
	}
	m.Flags = m.Flags&^FlagLoading | d.Flags&^FlagEphemeral
	return &m, nil
}

// edit publishes the next version of p.
func (s *Server) edit(p *post, d draft, c *call) (*Message, *refusal) {
	if p.gone() {
		return nil, refuse(CodeUnknownMessage)
	}
	if room := s.world.rooms[p.latest().ChannelID]; room != nil && room.archived {
		return nil, refuse(CodeThreadArchived)
	}
	m, r := s.revise(*p.latest(), d, c)
	if r != nil {
		return nil, r
	}
	return p.publish(m), nil
}

// attach keeps the listed attachments, or all if there is no list, and adds the uploads.
func (s *Server) attach(m *Message, refs []attachmentRef, uploads []upload) *refusal {
	files := []Attachment{}
	if refs == nil {
		files = append(files, m.Attachments...)
	}
	described := map[string]attachmentRef{}
	for i, ref := range refs {
		id := ref.ID.String()
		if r := checkLength("description", ref.Description, 0, 1024); r != nil {
			return r.at("attachments", i)
		}
		if at := slices.IndexFunc(m.Attachments, func(a Attachment) bool { return a.ID == id }); at >= 0 {
			files = append(files, m.Attachments[at])
		} else if !slices.ContainsFunc(uploads, func(u upload) bool { return u.slot == id }) {
			return invalid("id", "No such attachment or upload.").at("attachments", i)
		}
		described[id] = ref
	}
	for _, u := range uploads {
		ref := described[u.slot]
		file := s.newAttachment(m.ChannelID, cmp.Or(ref.Filename, u.filename), u.data)
		file.Description = ref.Description
		files = append(files, file)
	}
	m.Attachments = files
	return checkCount("attachments", len(files), 0, 10)
}

// linkImages turns attachment:// addresses into real ones.
func linkImages(embeds []Embed, files []Attachment) *refusal {
	for i := range embeds {
		e := &embeds[i]
		e.Type = "rich"
		for _, link := range []*string{&e.Image.URL, &e.Thumbnail.URL, &e.Author.IconURL, &e.Footer.IconURL} {
			name, ok := strings.CutPrefix(*link, "attachment://")
			if !ok {
				continue
			}
			at := slices.IndexFunc(files, func(a Attachment) bool { return a.Filename == name })
			if at < 0 {
				return invalid("", "No attachment is named %q.", name).at("embeds", i)
			}
			*link = files[at].URL
		}
	}
	return nil
}

// numbered gives each component the id that Discord adds.
func numbered(rows []Component) []Component {
	n := 0
	number := func(c *Component) {
		n++
		c.ID = cmp.Or(c.ID, n)
	}
	for i := range rows {
		number(&rows[i])
		if rows[i].Component != nil {
			number(rows[i].Component)
		}
		for j := range rows[i].Components {
			number(&rows[i].Components[j])
		}
	}
	return rows
}
