package bottest

import (
	"slices"

	"tilebot/internal/fakediscord"
)

// Await delivers an interaction and returns its answer.
func (w *World) Await(interaction *fakediscord.Interaction) fakediscord.Answer {
	w.t.Helper()
	answer, err := interaction.Wait(w.Context())
	Must(w.t, err)
	return answer
}

// AtOnce delivers interactions back to back, and returns their answers.
func (w *World) AtOnce(interactions ...*fakediscord.Interaction) []fakediscord.Answer {
	w.t.Helper()
	Must(w.t, w.Discord.Deliver(interactions...))
	answers := make([]fakediscord.Answer, len(interactions))
	for i, interaction := range interactions {
		answers[i] = w.Await(interaction)
	}
	return answers
}

// ReplyIn returns the message that answers an interaction, also after a deferral, or nil if there
// is none yet.
func ReplyIn(answer fakediscord.Answer) *fakediscord.Message {
	later := slices.Concat(answer.Edits, answer.Followups)
	if answer.Message == nil && len(later) > 0 {
		return later[0]
	}
	return answer.Message
}

// Reply returns the message that an interaction makes or updates, also when the bot had to defer it.
func (w *World) Reply(interaction *fakediscord.Interaction) *fakediscord.Message {
	w.t.Helper()
	answer, err := interaction.WaitUntil(w.Context(), func(a fakediscord.Answer) bool {
		return a.Modal != nil || ReplyIn(a) != nil
	})
	if err != nil || answer.Modal != nil {
		w.t.Fatalf("no message: text box %v, error %v", answer.Modal, err)
	}
	return ReplyIn(answer)
}

// Replies delivers interactions twenty at once, and returns their replies.
func (w *World) Replies(interactions ...*fakediscord.Interaction) (replies []*fakediscord.Message) {
	w.t.Helper()
	for wave := range slices.Chunk(interactions, 20) {
		Must(w.t, w.Discord.Deliver(wave...))
		for _, interaction := range wave {
			replies = append(replies, w.Reply(interaction))
		}
	}
	return replies
}

// AwaitEdit waits until a message is as done wants it, and returns it as it then is.
func (w *World) AwaitEdit(m *fakediscord.Message, done func(*fakediscord.Message) bool) *fakediscord.Message {
	w.t.Helper()
	latest, err := m.WaitUntil(w.Context(), done)
	Must(w.t, err)
	return latest
}

// AwaitText waits until a message holds text, and returns it as it then is.
func (w *World) AwaitText(m *fakediscord.Message, text string) *fakediscord.Message {
	w.t.Helper()
	return w.AwaitEdit(m, func(m *fakediscord.Message) bool { return Says(m, text) })
}
