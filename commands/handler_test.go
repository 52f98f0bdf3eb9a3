package commands_test

import (
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func TestWhatNeedsAServerOrCompanyIsRefusedInADM(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		inDM := func(in *discord.Interaction) *discord.Interaction {
			in.Context, in.GuildID, in.User, in.Member = discord.InBotDM, 0, in.Member.User, discord.Member{}
			return in
		}
		s.Want(rig.ToAll, rig.Command(rig.Ann, "wordle leaderboard"))
		s.Want(rig.Refusal, inDM(rig.Command(rig.Ann, "wordle leaderboard")))
		s.Want(rig.Refusal, inDM(rig.Command(rig.Ann, "memory duel", `opponent="2"`)))
		s.Want(rig.ToPlayer, inDM(rig.Command(rig.Ann, "wordle play")))
	})
}

func TestWhatIsUnknownIsRefusedUnderOneName(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		for _, in := range []*discord.Interaction{
			rig.Command(rig.Ann, "wordle dance"), rig.Press(rig.Ann, "nonsense"), rig.Press(rig.Ann, "1:zz"), rig.Press(rig.Ann, control.Flip.ID(rig.Ann)),
		} {
			if s.Want(rig.Refusal, in); s.Handler.Route(in).Name != "unknown" {
				t.Errorf("%+v goes by the name %q", in.Data, s.Handler.Route(in).Name)
			}
		}
	})
}

func TestAFailingStoreIsToldInPrivateAndReportedAsAFault(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Must(s.Store.Close())
		if reply, fault := s.Handler.Route(rig.Command(rig.Ann, "memory play")).Run(t.Context()); rig.ShapeOf(reply) != rig.Refusal || fault == nil {
			t.Errorf("the reply is %+v, and the fault %v", reply, fault)
		}
	})
}

func TestAValueThatAnOptionDoesNotOfferIsRefused(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		tried := 0
		for _, command := range s.Handler.Definitions(false) {
			for _, subcommand := range command.Options {
				for _, option := range subcommand.Options {
					if len(option.Choices) > 0 {
						tried++
						in := rig.Command(rig.Admin, command.Name+" "+subcommand.Name, option.Name+`="other"`)
						s.WantText(s.Want(rig.Refusal, in).Message, language.English().Say("trouble.bad_choice", "Option", option.Name))
					}
				}
			}
		}
		if tried < 20 {
			t.Errorf("only %d options have choices", tried)
		}
	})
}
