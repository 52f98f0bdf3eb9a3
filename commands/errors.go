package commands

import (
	"errors"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state"
)

// mistake is an error that has been worded for the player who made it.
type mistake string

func (m mistake) Error() string { return string(m) }

// mistake words one with a message of the catalogue.
func (r *request) mistake(id string, values ...string) error {
	return mistake(r.view.Say(id, values...))
}

// badChoice is for a value that Discord should not have let through.
func (r *request) badChoice(option string) error {
	return r.mistake("trouble.bad_choice", "Option", option)
}

var errUnknown = errors.New("no such command or control")

// refusals has the message of each error that is no one's fault.
var refusals = []struct {
	err     error
	message string
}{
	{errUnknown, "trouble.unknown"},
	{errLaneFull, "trouble.queue_full"},
	{state.ErrNoServer, "puzzle.needs_server"},
	{state.ErrNoWordThatDay, "archive.no_word"},
	{player.ErrLanguageGone, "language.gone"},
	{player.ErrStranded, "board.stranded"},
	{player.ErrNotPast, "archive.not_past"},
	{player.ErrDailyFirst, "archive.daily_first"},
	{state.ErrDailyPlayed, "memory.daily_played"},
	{state.ErrDraftGone, "import.expired"},
	{state.ErrNotesFull, "note.full"},
	{state.ErrNoSuchDeck, "decks.gone"},
	{state.ErrTooManyDecks, "decks.full"},
	{state.ErrTooManyMembers, "register.too_many_members"},
	{state.ErrTooManyAttempts, "register.too_many_games"},
	{player.ErrBoardGone, "board.gone"},
	{player.ErrOwnChallenge, "challenge.own"},
	{player.ErrChallengePlayed, "challenge.played"},
	{player.ErrErasedSince, "trouble.erased_since"},
	{memory.ErrOwnGuest, "duel.self"},
}

// explain words an error for the player, and returns it too if it is a fault.
func (r *request) explain(err error) (Reply, error) {
	text, refused := r.wordRefusal(err)
	switch {
	case refused:
		err = nil
	case errors.Is(err, state.ErrUncertain):
		text = r.view.Say("trouble.uncertain")
	case errors.Is(err, state.ErrUnavailable):
		text = r.view.Say("trouble.unavailable")
	default:
		text = r.view.Say("trouble.fault")
	}
	return send(view.Notice(text)).refusing(), err
}

// wordRefusal reports false for an error that is a fault.
func (r *request) wordRefusal(err error) (string, bool) {
	if worded, is := errors.AsType[mistake](err); is {
		return string(worded), true
	}
	if full, is := errors.AsType[player.ChallengesFullError](err); is {
		return r.view.ChallengesFull(full), true
	}
	if full, is := errors.AsType[player.HostingFullError](err); is {
		return r.view.HostingFull(full), true
	}
	if problem, is := errors.AsType[wordfile.Problem](err); is {
		return r.view.Problem(problem), true
	}
	if refusal, is := errors.AsType[wordfile.Refusal](err); is {
		return r.view.Refusal(refusal), true
	}
	for _, refusal := range refusals {
		if errors.Is(err, refusal.err) {
			return r.view.Say(refusal.message), true
		}
	}
	return "", false
}

// word returns what someone typed as a word to find, or says why check does not let it be one.
func (r *request) word(typed string, in *language.Language, check func(string) error) (string, error) {
	word, v := in.Fold(typed), r.view
	if flaw, is := errors.AsType[language.Flaw](check(word)); is {
		v.Words = in
		return "", mistake(v.Flaw(flaw, typed))
	}
	return word, nil
}

// orNoWord words err if it is that a server has no word today. board is the one that came with it.
func (r *request) orNoWord(board player.Board, err error) error {
	if errors.As(err, new(player.NoWordError)) {
		return mistake(r.view.NoWord(board, r.byAdmin()))
	}
	return err
}
