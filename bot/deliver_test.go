package bot

import (
	"context"
	"strings"
	"testing"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
)

func TestASlowReplyIsDeferredAndReachesItsAudience(t *testing.T) {
	const inTime, slow = 1999 * time.Millisecond, 5 * time.Second
	command := func(r *rig) *discord.Interaction { return r.command(ann) }
	press := func(r *rig) *discord.Interaction { return r.press(9) }
	keystroke := func(r *rig) *discord.Interaction { return r.keystroke(ann) }
	bare := func(kind discord.CallbackType) commands.Reply {
		return commands.Reply{Callback: discord.Callback{Type: kind}}
	}
	withPost := private("set")
	withPost.FollowUp = new(text("post"))

	for name, c := range map[string]struct {
		in       func(*rig) *discord.Interaction
		isPublic bool
		handle   handling
		want     []string
	}{
		"just in time":        {command, false, after(inTime, private("board")), []string{"1.999s send board privately"}},
		"a private command":   {command, false, after(slow, private("board")), []string{"2s defer privately", "5s edit original to board"}},
		"a public command":    {command, true, after(slow, public("board")), []string{"2s defer", "5s edit original to board"}},
		"public, but refused": {command, true, after(slow, private("no")), []string{"2s defer", "5s delete original", "5s follow up no privately"}},
		"private, but shared": {command, false, after(slow, public("score")), []string{"2s defer privately", "5s delete original", "5s follow up score"}},
		"with a follow-up":    {command, false, after(slow, withPost), []string{"2s defer privately", "5s edit original to set", "5s follow up post"}},
		"a command's box":     {command, false, after(slow, bare(discord.OpenModal)), []string{"2s defer privately", "5s edit original to notice"}},
		"an update":           {press, false, after(slow, update("board")), []string{"2s acknowledge", "5s edit original to board"}},
		"a press's message":   {press, false, after(slow, private("board")), []string{"2s acknowledge", "5s follow up board privately"}},
		"a press's box":       {press, false, after(slow, bare(discord.OpenModal)), []string{"2s acknowledge", "5s follow up notice privately"}},
		"an idle press":       {press, false, after(slow, bare(discord.Acknowledge)), []string{"2s acknowledge"}},
		"suggestions":         {keystroke, false, after(slow, bare(discord.Suggest)), []string{"2s suggest"}},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(_ *testing.T, r *rig) {
				in := c.in(r)
				r.bot.deliver(in, &commands.Call{Public: c.isPublic}, c.handle, func() {})
				r.want(c.want...)
			})
		})
	}
}

func TestAReplyWaitsForItsDeferralToLand(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		r.delays["acknowledge"] = 900 * time.Millisecond
		var acknowledged []time.Duration
		r.bot.deliver(r.press(9), &commands.Call{}, after(2100*time.Millisecond, update("board")), func() {
			acknowledged = append(acknowledged, time.Since(r.began))
		})
		r.want("2.9s acknowledge", "2.9s edit original to board")
		if len(acknowledged) != 1 || acknowledged[0] != 2900*time.Millisecond {
			t.Errorf("the transport was told at %v", acknowledged)
		}
	})
}

func TestAStuckHandlerIsCutOff(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		r.deliver(r.command(ann), func(ctx context.Context) (commands.Reply, error) {
			<-ctx.Done()
			return private("sorry"), ctx.Err()
		})
		r.want("2s defer privately", "10s edit original to sorry")
	})
}

func TestOnlyTheProcessThatAnsweredFirstGoesOn(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		taken := &discord.Error{Status: 400, Code: discord.AlreadyAcknowledged}
		r.failures["send set privately"], r.failures["defer privately"] = taken, taken
		reply := private("set")
		reply.FollowUp = new(text("post"))
		r.deliver(r.command(ann), after(0, reply))
		r.deliver(r.command(bob), after(5*time.Second, reply))
		r.want("0s send set privately", "2s defer privately")
		if r.log.Len() > 0 {
			t.Errorf("that is no fault, yet the log has:\n%s", &r.log)
		}
	})
}

func TestNothingCountsUnseenDuringABan(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		r.ban = time.Minute
		r.deliver(r.command(ann), func(context.Context) (commands.Reply, error) {
			t.Error("a move was made that nobody can be told of")
			return private("unseen"), nil
		})
		r.ban = time.Second
		r.deliver(r.command(ann), after(0, private("seen")))
		r.want("0s send seen privately")
	})
}

func TestAPanicCostsOneReply(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		r.bot.gate = newGate(1, 0)
		r.deliver(r.command(ann), func(context.Context) (commands.Reply, error) { panic("planted") })
		r.deliver(r.command(bob), after(0, private("board")))
		r.want("0s send board privately")
		if !strings.Contains(r.log.String(), "planted") {
			t.Errorf("the log has only:\n%s", &r.log)
		}
	})
}

func TestWhatMayBeTooLateIsPlayedOnlyIfDiscordStillTakesAnAnswer(t *testing.T) {
	for name, delay := range map[string]func(*rig, *discord.Interaction){
		"replayed on a resume": func(_ *rig, in *discord.Interaction) { in.Replayed = true },
		"held up on its way":   func(r *rig, in *discord.Interaction) { r.bot.clock.observe(in.ID.Time().Add(answerWithin)) },
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(t *testing.T, r *rig) {
				tooLate, inTime := r.press(5), r.command(ann)
				r.failures["acknowledge"] = &discord.Error{Status: 404, Code: 10062}
				delay(r, tooLate)
				r.deliver(tooLate, func(context.Context) (commands.Reply, error) {
					t.Error("it was played")
					return update("played"), nil
				})
				delay(r, inTime)
				r.deliver(inTime, after(0, private("board")))
				r.want("0s acknowledge", "0s defer privately", "0s edit original to board")
			})
		})
	}
}
