package chat

import (
	"context"

	"tilebot/internal/chat/route"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
	"tilebot/state/boards"
)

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
