package chat

import (
	"context"
	"errors"

	"tilebot/internal/chat/route"
	"tilebot/internal/game/player"
	"tilebot/internal/store"
	"tilebot/internal/view"
	"tilebot/state/boards"
)

// Mistake is an error that has been worded for the player who made it.
type Mistake string

func (m Mistake) Error() string { return string(m) }

// Refuse words one with a message of the catalogue.
func (r *Request) Refuse(id string, values ...string) error {
	return Mistake(r.Say(id, values...))
}

// BadChoice is for a value that Discord should not have let through.
func (r *Request) BadChoice(option string) error {
	return r.Refuse("trouble.bad_choice", "Option", option)
}

// ErrUnknown is for an interaction that no release has made possible.
var ErrUnknown = errors.New("no such command or control")

// Refusal words the errors of one kind, which are no one's fault, and reports false for any other.
type Refusal func(view.View, error) (string, bool)

// Is words an error with a message of the catalogue.
func Is(target error, id string) Refusal {
	return func(v view.View, err error) (string, bool) {
		if !errors.Is(err, target) {
			return "", false
		}
		return v.Say(id), true
	}
}

// As words the errors of a type.
func As[E error](word func(view.View, E) string) Refusal {
	return func(v view.View, err error) (string, bool) {
		refusal, is := errors.AsType[E](err)
		if !is {
			return "", false
		}
		return word(v, refusal), true
	}
}

// Explain words an error for the player, and returns it too if it is a fault.
func (r *Request) Explain(err error) (Reply, error) {
	text, refused := r.WordRefusal(err)
	switch {
	case refused:
		err = nil
	case errors.Is(err, store.ErrUncertain):
		text = r.Say("trouble.uncertain")
	case errors.Is(err, store.ErrUnavailable):
		text = r.Say("trouble.unavailable")
	default:
		text = r.Say("trouble.fault")
	}
	return Send(view.Notice(text)).Refusing(), err
}

// WordRefusal reports false for nil, and for an error that is a fault.
func (r *Request) WordRefusal(err error) (string, bool) {
	for _, refusal := range r.Refusals {
		if text, is := refusal(r.View, err); is {
			return text, true
		}
	}
	return "", false
}

// Dismiss closes a question that has been answered with no.
func Dismiss(_ context.Context, r *Request) (Reply, error) { return r.Close("question.dismissed"), nil }

// Common has the controls and refusals that are no one feature's.
var Common = Feature{
	Controls: []Control{OnPlain(route.Dismiss, "dismiss", Dismiss)},
	Refusals: []Refusal{
		As(func(_ view.View, worded Mistake) string { return string(worded) }),
		As(view.View.Refusal),
		As(hostingFull),
		Is(ErrUnknown, "trouble.unknown"),
		Is(errQueueFull, "trouble.queue_full"),
		Is(boards.ErrNoServer, "puzzle.needs_server"),
		Is(player.ErrLanguageGone, "language.gone"),
		Is(player.ErrErasedSince, "trouble.erased_since"),
	},
}
