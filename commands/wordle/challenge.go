package wordle

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state/boards"
)

const (
	toSetChallenge     route.With[challengeBox] = "cs"
	toTakeChallenge    route.With[ids.Action]   = "ct"
	toRefreshChallenge route.With[ids.Action]   = "cr"
)

var challenges = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("wordle challenge", "command.challenge", challengeByCommand, chat.Company|chat.OrBox,
			chat.Text("word", "option.challenge", 100), inLanguage),
	},
	Controls: []chat.Control{
		chat.On(toSetChallenge, "challenge", challengeByBox, chat.Company),
		chat.On(toTakeChallenge, "challenge", takeChallenge),
		chat.On(toRefreshChallenge, "challenge", refreshChallenge),
	},
	Refusals: []chat.Refusal{
		chat.As(challengesFull),
		chat.As(challengeOver),
		chat.Is(player.ErrOwnChallenge, "challenge.own"),
		chat.Is(player.ErrChallengePlayed, "challenge.played"),
	},
}

// challengeBox asks for a word in that language, or else the server's.
type challengeBox struct {
	Language language.Code `arg:"omitzero"`
}

func challengeByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	code := language.Code(r.Option("language"))
	if typed, given := discord.Option[string](r.In, "word"); given {
		return setChallenge(ctx, r, typed, code)
	}
	return r.Ask(view.TextBox(r.Say("challenge.box"), toSetChallenge.ID(challengeBox{code}), discord.Component{
		Label: r.Say("challenge.box_label"), Placeholder: r.Say("challenge.box_hint"), MaxLength: 32,
	})), nil
}

func challengeByBox(ctx context.Context, r *chat.Request, box challengeBox) (chat.Reply, error) {
	return setChallenge(ctx, r, r.In.Typed(), box.Language)
}

func setChallenge(ctx context.Context, r *chat.Request, typed string, code language.Code) (chat.Reply, error) {
	in, err := playIn(r, code)
	if err != nil {
		return chat.Reply{}, err
	}
	word, err := r.Word(typed, in, in.Check)
	if err != nil {
		return chat.Reply{}, err
	}
	// A word that the language lacks may be another's slur.
	if in.Blocked(word) || !in.IsGuess(word) && r.Languages.First().Blocked(word) {
		return chat.Reply{}, r.Refuse("challenge.blocked")
	}
	game := wordle.NewGame(word, in.Code())
	game.Spelling = in.Spelling(typed)
	dare, err := r.Store.SetChallenge(ctx, r.Action, game)
	if err != nil {
		return chat.Reply{}, err
	}
	// The post is a follow-up because Discord shows everyone the options of a
	// command that is answered in public.
	reply := r.Tell("challenge.set", "Word", r.Answer(dare.Game()))
	reply.FollowUp = new(drawChallenge(r.Public, dare, nil))
	return reply, nil
}

func takeChallenge(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	var post boards.Post
	if r.In.ReachesPosts() {
		post = boards.Post{Channel: r.Here(), Message: r.PressedPost()}
	}
	board, err := r.Store.TakeChallenge(ctx, r.Action, id, post)
	if err != nil {
		return challengeFailed(ctx, r, id, err)
	}
	return sendBoard(r, board), nil
}

// challengeFailed answers a press on a challenge's post. One that has ended loses its
// buttons, and its names, whose owners may have deleted their data.
// Whoever was in the middle of it is told the word.
func challengeFailed(ctx context.Context, r *chat.Request, id ids.Action, err error) (chat.Reply, error) {
	if !errors.Is(err, player.ErrBoardGone) {
		return chat.Reply{}, err
	}
	reply := chat.Update(view.Post(r.Public.Say("challenge.over"), r.Public.Onward(""))).Refusing()
	p, err := r.Player(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	p.EndChallenge(id)
	if over, is := errors.AsType[player.ChallengeOverError](p.WhyGone(id, r.Action.At)); is {
		reply = reply.WithNotice(challengeOver(r.View, over))
	}
	return reply, nil
}

func challengeOver(v view.View, over player.ChallengeOverError) string {
	if over.Withdrawn {
		return v.Say("challenge.withdrawn", "Word", v.Answer(over.Game))
	}
	return v.Say("challenge.time_up", "Word", v.Answer(over.Game))
}

// showChallengeOver answers a guess in a challenge that is over. A board that the guess has finished stays up.
func showChallengeOver(r *chat.Request, board player.Board, over player.ChallengeOverError) chat.Reply {
	if board.Game.Over() {
		return showBoard(r, board, challengeOver(r.View, over))
	}
	r.Losses = board.Losses
	return r.Show(view.Notice(challengeOver(r.View, over), r.Onward(""))).Refusing()
}

// refreshChallenge serves the places where the bot cannot edit the post unasked.
func refreshChallenge(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	challenge, err := r.Store.Challenge(ctx, id, r.Action.At)
	if err != nil {
		return challengeFailed(ctx, r, id, err)
	}
	live := liveChallenge(r, challenge.ChallengeWord)
	frame, draw, err := live.Look(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	live.Painted = frame
	reply := chat.Update(draw())
	reply.Live = live
	return reply, nil
}

// challengePost returns what it takes to put a new result in a challenge's post,
// or nil if that has to wait for its Refresh button.
func challengePost(ctx context.Context, r *chat.Request, id ids.Action) *chat.Live {
	challenge, err := r.Store.Challenge(ctx, id, r.Action.At)
	if err != nil || challenge.Post == (boards.Post{}) {
		return nil
	}
	live := liveChallenge(r, challenge.ChallengeWord)
	live.Channel, live.Message = discord.ID(challenge.Post.Channel), discord.ID(challenge.Post.Message)
	return live
}

func liveChallenge(r *chat.Request, dare player.ChallengeWord) *chat.Live {
	return &chat.Live{Now: r.Now, Look: func(ctx context.Context) (chat.Frame, func() discord.Message, error) {
		results, err := r.Store.ChallengeResults(ctx, dare.ID, r.Action.At)
		frame, draw := chat.Still(drawChallenge(r.Public, dare, results))
		return frame, draw, err
	}}
}

func challengesFull(v view.View, full player.ChallengesFullError) string {
	if full.Own {
		return v.Count("challenge.set_full", full.Limit, "When", view.Moment(full.Room))
	}
	return v.Count("challenge.joined_full", full.Limit, "When", view.Moment(full.Room))
}

// challengeTag tells a challenge from others. Its author's name would outlast their data.
func challengeTag(v view.View, id ids.Action) string {
	return v.Say("challenge.tag", "Number", strconv.FormatUint(100+view.Handle(fmt.Sprint(id))%900, 10))
}

func drawChallenge(v view.View, dare player.ChallengeWord, groups []recap.Group) discord.Message {
	author, ends := v.Person(dare.Author), view.Moment(dare.Expires)
	invitation := v.Say("challenge.post", "Name", author, "When", ends)
	if !v.ForGame(dare.Game()).WordLanguage().IsGuess(dare.Answer) {
		invitation = v.Say("challenge.post_unlisted", "Name", author, "When", ends)
	}
	return view.PublicEmbed(discord.Embed{
		Title:       view.Dotted(v.WithGame(v.Say("puzzle.challenge"), dare.Game()), challengeTag(v, dare.ID)),
		Color:       view.Amber,
		Description: view.Paragraphs(invitation, v.ByScore(groups, 1500)),
	}, view.Row(
		v.Button(discord.Blurple, "button.play", toTakeChallenge.ID(dare.ID)),
		v.Button(discord.Grey, "button.refresh", toRefreshChallenge.ID(dare.ID)),
	))
}
