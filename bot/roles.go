package bot

import (
	"context"
	"errors"

	"tilebot/internal/discord"
	"tilebot/state"
)

var errModerates = errors.New("the role has been given moderation powers")

// changeRole gives or takes a server's role for its champion. Doing either twice is harmless,
// so a change that fails is simply handed out again.
func (b *bot) changeRole(server uint64) (inDoubt bool, err error) {
	change, err := claim(b.store.ClaimRoleChange, server, b.clock.now())
	if change == nil {
		return false, err
	}
	failure := withBudget(func(ctx context.Context) error { return b.setRole(ctx, discord.ID(server), *change) })
	done := failure == nil || discord.MemberGone(failure) || discord.RoleGone(failure) && !change.Give
	barred := !done && (discord.Refused(failure) || errors.Is(failure, errModerates))
	if !done {
		b.log.Warn("a champion's role was not changed", "server", server, "error", failure)
	}
	if !done && !barred {
		return discord.Failure(failure).MayHaveLanded(), nil
	}
	return false, withBudget(func(ctx context.Context) error {
		return b.store.FinishRoleChange(ctx, server, *change, barred, b.clock.now())
	})
}

func (b *bot) setRole(ctx context.Context, guild discord.ID, change state.RoleChange) error {
	if change.Give {
		role, err := b.api.Role(ctx, guild, discord.ID(change.Role))
		if err != nil {
			return err
		}
		if role.Moderates() {
			return errModerates
		}
	}
	return b.api.SetRole(ctx, guild, discord.ID(change.Player), discord.ID(change.Role), change.Give)
}
