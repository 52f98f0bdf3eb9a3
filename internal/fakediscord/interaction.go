package fakediscord

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

var (
	// ErrNoAnswer means that the deadline passed without a callback, or that a
	// placeholder was still unfilled when its token expired.
	ErrNoAnswer = errors.New("the application did not respond")
	// ErrOffline means that no gateway session covers the interaction's shard.
	ErrOffline = errors.New("the bot has no gateway session for this shard")
)

// InteractionType is Discord's number for a kind of interaction.
type InteractionType int

// The kinds of interaction.
const (
	PingInteraction InteractionType = iota + 1
	CommandInteraction
	ComponentInteraction
	AutocompleteInteraction
	ModalInteraction
)

// CallbackType is Discord's number for a kind of first response.
type CallbackType int

// The kinds of first response.
const (
	CallbackMessage CallbackType = iota + 4
	CallbackDeferMessage
	CallbackDeferUpdate
	CallbackUpdate
	CallbackChoices
	CallbackModal
)

// Answer is what the bot has done about an interaction so far.
type Answer struct {
	// Callback is 0 until the interaction is acknowledged.
	Callback CallbackType `json:"callback"`
	// Latency is the time from first delivery to the acknowledgement.
	Latency time.Duration `json:"-"`
	// Message is the version that the callback made, or that filled the
	// placeholder of a deferred message. It is nil after CallbackDeferUpdate.
	Message *Message `json:"message,omitempty"`
	Modal   *Modal   `json:"modal,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
	// Edits are the later versions of @original made with this token.
	Edits []*Message `json:"edits,omitempty"`
	// Deleted says that @original was deleted with this token.
	Deleted bool `json:"deleted,omitempty"`
	// Followups are the further messages, each as first sent.
	Followups []*Message `json:"followups,omitempty"`
}

func (a Answer) thinking() bool {
	return a.Callback == CallbackDeferMessage && a.Message == nil && !a.Deleted
}

// Interaction is one action of a user. Its fields must not be modified.
type Interaction struct {
	ID      string
	Token   string
	Type    InteractionType
	User    User
	Channel Channel

	server       *Server
	err          error
	payload      []byte
	name         string
	target       *User
	source       *Message
	room         *room
	owners       map[string]string
	userOnly     bool
	forcePrivate bool
	progress     signal

	// The server's mu guards these.
	delivered time.Time
	answer    Answer
	original  *post
	// trouble is the last thing that went wrong, to explain a missing answer.
	trouble error
}

// Err says why the action was not allowed, or is nil.
func (ix *Interaction) Err() error { return ix.err }

// Payload is the JSON that the bot receives.
func (ix *Interaction) Payload() []byte { return slices.Clone(ix.payload) }

// Deliver sends the interaction to the bot without waiting for it. Each call
// sends it once more; the deadline runs from the first that succeeds.
func (ix *Interaction) Deliver() error { return ix.deliver(true) }

// Deliver sends interactions back to back, in the order given.
func (s *Server) Deliver(interactions ...*Interaction) error {
	var errs []error
	for _, ix := range interactions {
		errs = append(errs, ix.Deliver())
	}
	return errors.Join(errs...)
}

func (ix *Interaction) deliver(again bool) error {
	if ix.err != nil {
		return ix.err
	}
	s := ix.server
	s.mu.Lock()
	defer s.mu.Unlock()
	first := ix.delivered.IsZero()
	switch {
	case !first && !again:
		return nil
	case s.life.Err() != nil:
		return ErrClosed
	case len(s.endpoints) > 0:
		s.postToEndpoints(ix)
	case !s.gateway.dispatch(Guild{ID: ix.room.GuildID}, ix.payload):
		return ErrOffline
	}
	if first {
		s.forgetExpired()
		ix.delivered = time.Now()
		s.tokens[ix.Token] = ix
		s.byAge = append(s.byAge, ix)
	}
	return nil
}

func (s *Server) forgetExpired() {
	for len(s.byAge) > 0 && time.Since(s.byAge[0].delivered) > max(s.opts.TokenLife, s.opts.Deadline) {
		delete(s.tokens, s.byAge[0].Token)
		s.byAge[0] = nil
		s.byAge = s.byAge[1:]
	}
}

// Answer is what the bot has done so far.
func (ix *Interaction) Answer() Answer {
	ix.server.mu.Lock()
	defer ix.server.mu.Unlock()
	return ix.answer.clipped()
}

func (a Answer) clipped() Answer {
	a.Edits, a.Followups = slices.Clip(a.Edits), slices.Clip(a.Followups)
	return a
}

// Wait delivers the interaction unless that has been done, and returns once it
// is answered: at the callback, or after CallbackDeferMessage when the
// placeholder is filled or deleted.
func (ix *Interaction) Wait(ctx context.Context) (Answer, error) {
	return ix.WaitUntil(ctx, func(a Answer) bool { return !a.thinking() })
}

// WaitFollowup is like Wait, but returns the first follow-up message.
func (ix *Interaction) WaitFollowup(ctx context.Context) (*Message, error) {
	answer, err := ix.WaitUntil(ctx, func(a Answer) bool { return len(a.Followups) > 0 })
	if err != nil {
		return nil, err
	}
	return answer.Followups[0], nil
}

// WaitUntil is like Wait, but returns once the interaction is acknowledged and
// its answer satisfies done.
func (ix *Interaction) WaitUntil(ctx context.Context, done func(Answer) bool) (Answer, error) {
	if err := ix.deliver(false); err != nil {
		return Answer{}, err
	}
	s := ix.server
	for {
		next := ix.progress.next()
		s.mu.Lock()
		answer, left, trouble := ix.answer.clipped(), ix.timeLeft(), ix.trouble
		s.mu.Unlock()
		switch {
		case answer.Callback != 0 && done(answer):
			return answer, nil
		case left <= 0:
			return answer, errors.Join(ErrNoAnswer, trouble)
		}
		select {
		case <-next:
		case <-time.After(left):
		case <-ctx.Done():
			return answer, errors.Join(ctx.Err(), trouble)
		case <-s.life.Done():
			return answer, ErrClosed
		}
	}
}

// timeLeft is how long the token has yet to live.
func (ix *Interaction) timeLeft() time.Duration {
	life := ix.server.opts.TokenLife
	if ix.answer.Callback == 0 {
		life = ix.server.opts.Deadline
	}
	return life - time.Since(ix.delivered)
}

func (ix *Interaction) noteTrouble(err error) {
	ix.server.mu.Lock()
	defer ix.server.mu.Unlock()
	ix.trouble = fmt.Errorf("last failure: %w", err)
}
