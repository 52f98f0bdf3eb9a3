package discord

import (
	"testing"

	fd "tilebot/internal/fakediscord"
)

func TestAGuildIsLookedForInEveryPartOfALargeBotsList(t *testing.T) {
	s := newStandInWith(t, fd.GatewayOptions{MaxConcurrency: 16})
	listed, gone := s.AddGuild(fd.Guild{Name: "Listed"}), s.AddGuild(fd.Guild{Name: "Gone", BotAbsent: true})
	s.SetFaults(func(request fd.Request) (fault fd.Fault) {
		if request.Kind == fd.KindGetGuild {
			fault.Code = fd.CodeUnknownGuild
		}
		return fault
	})
	for guild, want := range map[fd.Guild]bool{listed: false, gone: true} {
		if removed, err := s.client.Removed(t.Context(), idOf(guild.ID)); removed != want || err != nil {
			t.Errorf("%s counts as removed: %t, %v", guild.Name, removed, err)
		}
	}
}
