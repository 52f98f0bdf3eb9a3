package fakediscord

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// post is a message through all of its versions. The server's mu guards it.
type post struct {
	server   *Server
	versions []*Message
}

func (p *post) latest() *Message { return p.versions[len(p.versions)-1] }

func (p *post) gone() bool { return p == nil || p.latest().Deleted }

// publish makes m the post's newest version.
func (p *post) publish(m *Message) *Message {
	s := p.server
	m.post = p
	m.Version++
	if s.opts.NoHistory {
		p.versions = p.versions[:0]
	} else {
		for _, a := range m.Attachments {
			s.files[a.ID] = a
		}
	}
	p.versions = append(p.versions, m)
	s.changed.fire()
	return m
}

func (p *post) remove() {
	if !p.gone() {
		last := *p.latest()
		last.Deleted = true
		p.publish(&last)
	}
}

// blankMessage is the start of a new message by the bot in r.
func (s *Server) blankMessage(r *room) Message {
	return Message{ID: s.clock.snowflake(), ChannelID: r.ID, Author: s.bot, Timestamp: s.Now()}
}

// addPost publishes the first version of a message.
func (s *Server) addPost(r *room, m *Message) *post {
	p := &post{server: s}
	p.publish(m)
	if !s.opts.NoHistory || m.Origin == nil {
		s.posts[m.ID] = p
		r.posts = append(r.posts, p)
	}
	return p
}

// Latest is the newest version of the message.
func (m *Message) Latest() *Message {
	s := m.post.server
	s.mu.Lock()
	defer s.mu.Unlock()
	return m.post.latest()
}

// Versions lists every version of the message so far, oldest first.
func (m *Message) Versions() []*Message {
	s := m.post.server
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(m.post.versions)
}

// WaitUntil returns the newest version of the message once it satisfies done.
// A version that is soon replaced may go unseen; Versions has them all.
func (m *Message) WaitUntil(ctx context.Context, done func(*Message) bool) (*Message, error) {
	var latest *Message
	err := m.post.server.WaitUntil(ctx, func() bool {
		latest = m.Latest()
		return done(latest)
	})
	if err != nil {
		return latest, fmt.Errorf("message %s stayed at version %d, %q: %w", m.ID, latest.Version, latest.Text(), err)
	}
	return latest, nil
}

// Message is the newest version of the message with this ID, even if deleted.
func (s *Server) Message(id string) (*Message, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, ok := s.posts[id]
	if !ok {
		return nil, false
	}
	return p.latest(), true
}

// Messages lists what a channel now holds, oldest first, private messages included.
func (s *Server) Messages(c Channel) []*Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	messages := []*Message{}
	if r := s.world.rooms[c.ID]; r != nil {
		for _, p := range r.posts {
			if !p.gone() {
				messages = append(messages, p.latest())
			}
		}
	}
	return messages
}

// History lists every version of every message in every channel, deleted ones
// too, ordered by message ID and then by version.
func (s *Server) History() []*Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []*Message
	for _, p := range s.posts {
		all = append(all, p.versions...)
	}
	slices.SortStableFunc(all, func(a, b *Message) int {
		if longer := len(a.ID) - len(b.ID); longer != 0 {
			return longer
		}
		return strings.Compare(a.ID, b.ID)
	})
	return all
}

// Messages lists the channel as this user sees it, oldest first.
func (c *Client) Messages() []*Message {
	return slices.DeleteFunc(c.server.Messages(c.Channel), func(m *Message) bool { return !m.VisibleTo(c.User) })
}

// WaitMessage returns the newest message that this user sees in the channel
// and that satisfies match, as soon as there is one.
func (c *Client) WaitMessage(ctx context.Context, match func(*Message) bool) (*Message, error) {
	var found *Message
	err := c.server.WaitUntil(ctx, func() bool {
		for _, m := range slices.Backward(c.Messages()) {
			if match(m) {
				found = m
				return true
			}
		}
		return false
	})
	if err != nil {
		return nil, fmt.Errorf("no such message appeared in channel %s: %w", c.Channel.ID, err)
	}
	return found, nil
}
