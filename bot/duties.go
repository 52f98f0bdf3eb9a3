package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/recap"
	"tilebot/state/core"
	"tilebot/state/posts"
	"tilebot/state/recaps"
	"tilebot/state/reminders"
)

// workers is the table of jobs that need Discord.
func (b *bot) workers() []worker {
	s := b.store
	recaps := doing(b, s.DailyRecaps(), "a recap", b.postRecap, counting(b.metrics.recaps, "posted", "paused"))
	reminders := doing(b, s.DMs(), "a reminder", b.remind, counting(b.metrics.reminders, "sent", "stopped"))
	roles := doing(b, s.RoleChanges(), "a champion's role", b.changeRole, nil)
	servers := b.reviewing("server", s.ServerReviews(b.KeepServers), b.KeepServers, b.api.Removed)
	players := b.reviewing("player", s.PlayerReviews(b.KeepPlayers), b.KeepPlayers, alwaysAway)
	return []worker{
		{name: "recaps", perSecond: 20, afterSweep: true, duty: recaps},
		{name: "edits", perSecond: 10, duty: doing(b, s.Edits(), "an edit", b.editPost, nil)},
		{name: "reminders", perSecond: 15, duty: reminders},
		{name: "roles", perSecond: 1, afterSweep: true, duty: roles},
		{name: "reviews of servers", perSecond: 1, every: reviewEvery, duty: servers},
		// These make no call of their own.
		{name: "reviews of players", perSecond: 50, every: reviewEvery, duty: players},
	}
}

// counting counts the results of daily messages, which have words of their own for two.
func counting(counter *prometheus.CounterVec, done, barred string) tally {
	words := map[core.Result]string{core.Done: done, core.Barred: barred, core.Retry: "put_off"}
	return func(result core.Result) { counter.WithLabelValues(cmp.Or(words[result], "missed")).Inc() }
}

func (b *bot) postRecap(ctx context.Context, report *recap.Recap) error {
	err := decide(core.Missed, errors.New("an earlier post may have landed, and another could now double it"))
	if report.Doubted.IsZero() || b.clock.now().Sub(report.Doubted) <= discord.NonceHolds {
		nonce := fmt.Sprintf("%x.%d", report.Server, int(report.Date))
		err = b.api.Post(ctx, discord.ID(report.Channel), nonce, b.handler.Recap(report))
	}
	return about("server", report.Server, err)
}

// about adds to a failure whose work it was, for the log.
func about[Sort any](what string, id ids.ID[Sort], err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %d: %w", what, id, err)
}

func (b *bot) remind(ctx context.Context, dm *reminders.DM) error {
	ctx, cancel := context.WithTimeout(ctx, dm.Ends.Sub(b.clock.now()))
	defer cancel()
	return b.api.Post(ctx, discord.ID(dm.Channel), fmt.Sprintf("%x.%d", dm.Player, int(dm.Date)), b.handler.Remind(dm))
}

// editPost makes a post show what is stored.
func (b *bot) editPost(ctx context.Context, edit *posts.Edit) error {
	message, err := b.handler.Draw(ctx, edit, b.clock.now())
	if message == nil {
		return cmp.Or(err, decide(core.Skipped, nil))
	}
	if wait, err := b.store.EditTurn(ctx, edit.Channel); err != nil || wait > 0 {
		return cmp.Or[error](err, decided{Outcome: core.Outcome{Result: core.Retry, Wait: wait}})
	}
	channel, post := discord.ID(edit.Channel), discord.ID(edit.Message)
	if post == 0 {
		post, err = b.api.NewPost(ctx, channel, edit.Nonce, *message)
		edit.Message = ids.Message(post)
		return about("channel", edit.Channel, err)
	}
	err = b.api.EditPost(ctx, channel, post, *message)
	// Only a server's results are worth opening an archived thread for.
	if discord.Archived(err) && edit.Shows == posts.Results {
		if err = b.api.OpenThread(ctx, channel); err == nil {
			err = b.api.EditPost(ctx, channel, post, *message)
		}
	}
	return about("channel", edit.Channel, err)
}

// changeRole gives or takes a server's role for its champion.
func (b *bot) changeRole(ctx context.Context, change *recaps.RoleChange) (err error) {
	guild, id := discord.ID(change.Server), discord.ID(change.Role)
	var role discord.Role
	if change.Give {
		role, err = b.api.Role(ctx, guild, id)
	}
	if err == nil && role.Moderates() {
		err = decide(core.Barred, errors.New("the role has been given moderation powers"))
	} else if err == nil {
		err = b.api.SetRole(ctx, guild, discord.ID(change.Player), id, change.Give)
	}
	switch {
	case discord.MemberGone(err), discord.RoleGone(err) && !change.Give:
		return nil
	case discord.Refused(err):
		err = decide(core.Barred, err)
	}
	return about("server", change.Server, err)
}
