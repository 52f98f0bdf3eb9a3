package wordle_test

import (
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func TestAGameIsSharedOnceInEachChannelEvenAfterTheNextHasBegun(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		daily := s.Win(rig.Ann)
		practice := s.Fill(rig.Ann, s.Say(rig.Ann, "wordle practice"), "Guess", s.Player(rig.Ann).Practice.Game.Answer)
		rig.SleepUntil(11, 12)
		s.Say(rig.Ann, "wordle practice")
		today := s.Win(rig.Ann)
		for name, board := range map[string]discord.Message{"#161": daily, "practice": practice, "#162": today} {
			in := rig.Press(rig.Ann, s.Labelled(board, "Share"))
			s.WantText(s.Want(rig.ToAll, in).Message, name, "1/6")
			s.Want(rig.ToAll, in)
			s.Want(rig.Refusal, rig.Press(rig.Ann, s.Labelled(board, "Share")))
			elsewhere := rig.Press(rig.Ann, s.Labelled(board, "Share"))
			elsewhere.ChannelID++
			s.Want(rig.ToAll, elsewhere)
			s.Want(rig.ToPlayer, rig.Press(rig.Ann, s.Labelled(board, "Analyse")))
		}
	})
}

func TestShareGoesToTheResultsChannelWhileThatWorks(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.WantText(s.SetResults(201, discordgo.PermissionViewChannel), "I cannot post in <#201>", "Results post: **off**")
		s.Want(rig.ToAll, rig.Press(rig.Ann, s.Labelled(s.ClearedDeal(rig.Ann), "Share")))

		panel := s.SetResults(201, rig.MayPost)
		for _, finished := range []discord.Message{s.Win(rig.Bob), s.ClearedDeal(rig.Bob)} {
			s.WantText(s.Want(rig.ToPlayer, rig.Press(rig.Bob, s.Labelled(finished, "Share"))).Message, "posted your result in <#201>")
			s.Want(rig.Refusal, rig.Press(rig.Bob, s.Labelled(finished, "Share")))
		}
		if len(s.Nonces) != 2 {
			t.Errorf("%d posts for two results", len(s.Nonces))
		}

		s.PostFailure = &discord.Error{Status: 403, Code: discordgo.ErrCodeMissingPermissions}
		s.Want(rig.ToAll, rig.Press(rig.Ann, s.Labelled(s.Win(rig.Ann), "Share")))

		s.PostFailure = nil
		s.WantText(s.Click(rig.Admin, s.Click(rig.Admin, panel, "Results"), "Turn results post off"), "Results post: **off**")
		s.Want(rig.ToAll, rig.Press(rig.Cy, s.Labelled(s.Win(rig.Cy), "Share")))
	})
}

func TestAWordleIsPlayedInPrivateAndSharedWithoutItsLetters(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Want(rig.ToPlayer, rig.Command(rig.Ann, "wordle play")).Message
		box := s.Want(rig.TextBox, rig.Press(rig.Ann, s.Button(board, control.AskGuess))).Modal
		s.Want(rig.RefusedRedraw, s.Submit(rig.Ann, box, "zzzzz"))
		s.Want(rig.Redrawn, s.Submit(rig.Ann, box, " AAHED "))
		answer := s.Today(rig.Ann).Answer
		board = s.Want(rig.ToPlayer, rig.Guess(rig.Ann, answer)).Message
		s.Want(rig.Refusal, rig.Guess(rig.Ann, "aalii"))
		s.WantGuesses(rig.NeverAnAnswer, answer)

		s.WantSecret(rig.NeverAnAnswer, s.Want(rig.ToAll, rig.Press(rig.Ann, s.Button(board, control.Share))).Message)
		s.Want(rig.ToPlayer, rig.Press(rig.Ann, s.Button(board, control.Analyse)))
		s.Want(rig.ToPlayer, rig.Command(rig.Bob, "wordle play"))
		s.Want(rig.Refusal, rig.Press(rig.Bob, s.Button(board, control.Analyse)))
	})
}

func TestYesterdaysBoxTakesNoGuess(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		board := s.Want(rig.ToPlayer, rig.Command(rig.Ann, "wordle play")).Message
		box := s.Want(rig.TextBox, rig.Press(rig.Ann, s.Button(board, control.AskGuess))).Modal
		time.Sleep(24 * time.Hour)
		s.Want(rig.RefusedRedraw, s.Submit(rig.Ann, box, rig.NeverAnAnswer))
		s.WantGuesses()
	})
}

func TestAGuessThatIsDeliveredTwiceCountsOnce(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		in := rig.Guess(rig.Ann, rig.NeverAnAnswer)
		s.Want(rig.ToPlayer, in)
		s.Want(rig.ToPlayer, in)
		s.WantGuesses(rig.NeverAnAnswer)
	})
}

func TestAChallengeIsPostedWithoutItsWord(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		post := s.Want(rig.ToPlayer, rig.Command(rig.Ann, "wordle challenge", `word="zebra"`)).FollowUp
		if post == nil || post.Private {
			t.Fatalf("the post is %+v", post)
		}
		s.WantSecret("zebra", *post)
		take := s.Button(*post, control.TakeChallenge)
		s.Want(rig.Refusal, rig.Press(rig.Ann, take))
		board := s.Want(rig.ToPlayer, rig.Press(rig.Bob, take)).Message
		box := s.Want(rig.TextBox, rig.Press(rig.Bob, s.Button(board, control.AskGuess))).Modal
		if live := s.Want(rig.Redrawn, s.Submit(rig.Bob, box, "zebra")).Live; live == nil || live.Message == 0 {
			t.Errorf("a win leaves the post as it was: %+v", live)
		}
	})
}
