package commands

import (
	"context"
	"errors"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/state"
)

func challengeByCommand(ctx context.Context, r *request) (Reply, error) {
	code, err := r.language()
	if err != nil {
		return Reply{}, err
	}
	typed, given := discord.Option[string](r.in, "word")
	if !given {
		return r.ask(r.view.ChallengeBox(code)), nil
	}
	return r.setChallenge(ctx, typed, code)
}

func challengeByBox(ctx context.Context, r *request) (Reply, error) {
	return r.setChallenge(ctx, r.in.Typed(), language.Numbered(r.args[0]))
}

func (r *request) setChallenge(ctx context.Context, typed string, code language.Code) (Reply, error) {
	in, err := r.playIn(code)
	if err != nil {
		return Reply{}, err
	}
	word, err := r.word(typed, in, in.Check)
	if err != nil {
		return Reply{}, err
	}
	// A word that the language lacks may be another's slur.
	if in.Blocked(word) || !in.IsGuess(word) && r.languages.First().Blocked(word) {
		return Reply{}, r.mistake("challenge.blocked")
	}
	game := wordle.NewGame(word, in.Code())
	game.Spelling = in.Spelling(typed)
	dare, err := r.store.SetChallengeOf(ctx, r.action, game)
	if err != nil {
		return Reply{}, err
	}
	// The post is a follow-up because Discord shows everyone the options of a
	// command that is answered in public.
	reply := send(r.view.ChallengeSet(dare))
	reply.FollowUp = new(r.public.Challenge(dare, nil))
	return reply, nil
}

func takeChallenge(ctx context.Context, r *request) (Reply, error) {
	var post state.Post
	if r.in.ReachesPosts() {
		post = state.Post{Channel: uint64(r.in.ChannelID), Message: uint64(r.in.Message.ID)}
	}
	board, err := r.store.TakeChallenge(ctx, r.action, r.args[0], post)
	if err != nil {
		return r.challengeFailed(err)
	}
	return send(r.board(board, "")), nil
}

// challengeFailed answers a press on a challenge's post. One that has ended loses its
// buttons, and its names, whose owners may have deleted their data.
func (r *request) challengeFailed(err error) (Reply, error) {
	if errors.Is(err, player.ErrBoardGone) {
		return update(discord.Message{Content: r.public.Say("challenge.over")}).refusing(), nil
	}
	return Reply{}, err
}

// refreshChallenge serves the places where the bot cannot edit the post unasked.
func refreshChallenge(ctx context.Context, r *request) (Reply, error) {
	challenge, err := r.store.Challenge(ctx, r.args[0], r.action.At)
	if err != nil {
		return r.challengeFailed(err)
	}
	live := r.liveChallenge(challenge.Dare)
	frame, draw, err := live.Look(ctx)
	if err != nil {
		return Reply{}, err
	}
	live.Painted = frame
	reply := update(draw())
	reply.Live = live
	return reply, nil
}

// challengePost returns what it takes to put a new result in a challenge's post,
// or nil if that has to wait for its Refresh button.
func (r *request) challengePost(ctx context.Context, id uint64) *Live {
	challenge, err := r.store.Challenge(ctx, id, r.action.At)
	if err != nil || challenge.Post == (state.Post{}) {
		return nil
	}
	live := r.liveChallenge(challenge.Dare)
	live.Channel, live.Message = discord.ID(challenge.Post.Channel), discord.ID(challenge.Post.Message)
	return live
}

func (r *request) liveChallenge(dare player.Dare) *Live {
	return &Live{Now: r.now, Look: func(ctx context.Context) (Frame, func() discord.Message, error) {
		results, err := r.store.ChallengeResults(ctx, dare.ID, r.action.At)
		frame, draw := frameShowing(r.public.Challenge(dare, results), time.Time{})
		return frame, draw, err
	}}
}
