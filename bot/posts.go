package bot

import (
	"context"
	"net/http"
	"time"

	"tilebot/internal/discord"
	"tilebot/state"
)

// editPost makes a post show what is stored. Like a recap, it runs to its end even during a stop.
func (b *bot) editPost(job state.PostJob) (inDoubt bool, err error) {
	edit, err := claim(b.store.ClaimPost, job, b.clock.now())
	if edit == nil {
		return false, err
	}
	drawn := b.clock.now()
	channel, message := discord.ID(edit.Post.Channel), b.handler.Draw(edit, drawn)
	failure := withBudget(func(ctx context.Context) error {
		if edit.Post.Message != 0 {
			return b.repaint(ctx, edit, message)
		}
		made, err := b.api.NewPost(ctx, channel, edit.Nonce, message)
		edit.Post.Message = uint64(made)
		return err
	})
	inDoubt = failure != nil && discord.Failure(failure).MayHaveLanded()
	return inDoubt, withBudget(func(ctx context.Context) error { return b.edited(ctx, edit, drawn, failure) })
}

// repaint edits a post. Only a server's results are worth opening an archived thread for.
func (b *bot) repaint(ctx context.Context, edit *state.Edit, message discord.Message) error {
	channel, post := discord.ID(edit.Post.Channel), discord.ID(edit.Post.Message)
	if err := b.api.EditPost(ctx, channel, post, message); !discord.Archived(err) || edit.Shows != state.ResultsPost {
		return err
	}
	if err := b.api.OpenThread(ctx, channel); err != nil {
		return err
	}
	return b.api.EditPost(ctx, channel, post, message)
}

// edited finishes a post's job, puts it off or gives it up, by how its edit went.
func (b *bot) edited(ctx context.Context, edit *state.Edit, drawn time.Time, failure error) error {
	refusal, wait := discord.Failure(failure), refusedPostWaits
	switch {
	case failure == nil:
		return b.store.FinishPost(ctx, edit, drawn)
	case discord.Deleted(failure), discord.Barred(failure), refusal.Status == http.StatusBadRequest && edit.Post.Message == 0:
		b.log.Info("a post is out of reach, and is no longer updated", "channel", edit.Post.Channel, "error", failure)
		return b.store.DropPost(ctx, edit, !discord.Deleted(failure))
	case refusal.Status == http.StatusTooManyRequests:
		wait = refusal.RetryAfter
	case refusal.Status == http.StatusBadRequest:
		// Such as AutoMod's, which the same text would only draw again.
		b.log.Warn("an edit was refused", "channel", edit.Post.Channel, "error", failure)
		return b.store.FinishPost(ctx, edit, drawn)
	case refusal.MayHaveLanded():
		wait = lookEvery / 2
	}
	b.log.Warn("an edit is put off", "channel", edit.Post.Channel, "error", failure, "next_try_in", wait)
	return b.store.PutOffPost(ctx, edit, b.clock.now().Add(wait))
}
