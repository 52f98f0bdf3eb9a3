package fakediscord_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	fd "tilebot/internal/fakediscord"
)

func TestWhichCallbackMayAnswerWhat(t *testing.T) {
	r := online(t, fd.Options{})
	message := r.reply(board)
	submit := func(opener *fd.Interaction) *fd.Interaction {
		return r.ann.Submit(r.answered(opener, fd.CallbackModal, form).Answer().Modal, map[string]string{"word": "ab"})
	}
	bodies := map[fd.CallbackType]string{1: "", 4: board, 5: "", 6: "", 7: board, 8: `"choices":[]`, 9: form}
	refused := 0
	for _, tc := range []struct {
		name    string
		mint    func() *fd.Interaction
		allowed []fd.CallbackType
	}{
		{"command", func() *fd.Interaction { return r.ann.Command("ping") }, []fd.CallbackType{4, 5, 9}},
		{"press", func() *fd.Interaction { return r.ann.Press(message, "go") }, []fd.CallbackType{4, 5, 6, 7, 9}},
		{"autocomplete", func() *fd.Interaction { return r.ann.Autocomplete("dice roll", "note", "") }, []fd.CallbackType{8}},
		{"modal of a command", func() *fd.Interaction { return submit(r.ann.Command("ping")) }, []fd.CallbackType{4, 5, 6}},
		{"modal of a press", func() *fd.Interaction { return submit(r.ann.Press(message, "go")) }, []fd.CallbackType{4, 5, 6, 7}},
	} {
		for kind, body := range bodies {
			got := r.callback(r.deliver(tc.mint()), kind, body)
			if allowed := slices.Contains(tc.allowed, kind); (got.status == 204) != allowed {
				t.Errorf("callback %d to a %s got %d %s", kind, tc.name, got.status, got.body)
			} else if !allowed {
				refused++
			}
		}
	}
	equal(t, "violations", len(r.Violations()), refused)
}

func TestOnlyOneOfManyCallbacksLands(t *testing.T) {
	r := online(t, fd.Options{})
	ix := r.deliver(r.ann.Command("ping"))
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() { r.callback(ix, fd.CallbackMessage, board) })
	}
	wg.Wait()
	equal(t, "messages", len(r.ann.Messages()), 1)
	equal(t, "callbacks", r.Stats().Calls[fd.KindCallback], 8)
	equal(t, "40060s", r.Stats().Refused[fd.CodeAlreadyAcknowledged], 7)
	equal(t, "violations", len(r.Violations()), 0)
}

func TestALateCallbackIsRefused(t *testing.T) {
	r := online(t, fd.Options{Deadline: 20 * time.Millisecond})
	ix := r.ann.Command("ping")
	if _, err := ix.Wait(r.ctx); !errors.Is(err, fd.ErrNoAnswer) {
		t.Fatalf("got %v, want ErrNoAnswer", err)
	}
	r.want(r.callback(r.deliver(ix), fd.CallbackMessage, board), 404, fd.CodeUnknownInteraction)
	r.want(r.callback(r.ann.Command("ping"), fd.CallbackMessage, board), 404, fd.CodeUnknownInteraction)
	equal(t, "10062s", r.Stats().Refused[fd.CodeUnknownInteraction], 2)
	equal(t, "violations", len(r.Violations()), 0)
}

func TestTheDeadlineIgnoresTheClock(t *testing.T) {
	r := online(t, fd.Options{})
	ix := r.ann.Command("ping")
	r.Advance(time.Hour)
	r.deliver(ix)
	r.Advance(time.Hour)
	r.want(r.callback(ix, fd.CallbackMessage, board), 204, 0)
	r.want(r.followup(ix, board), 200, 0)
}

func TestATokenWorksOnlyBetweenAcknowledgementAndExpiry(t *testing.T) {
	r := online(t, fd.Options{TokenLife: 20 * time.Millisecond})
	ix := r.deliver(r.ann.Command("ping"))
	r.want(r.followup(ix, board), 404, fd.CodeUnknownWebhook)
	r.want(r.callback(ix, fd.CallbackDeferMessage, ""), 204, 0)
	if _, err := ix.Wait(r.ctx); !errors.Is(err, fd.ErrNoAnswer) {
		t.Fatalf("got %v, want ErrNoAnswer for a placeholder left unfilled", err)
	}
	r.want(r.webhook("PATCH", ix, "@original", "{"+board+"}"), 401, fd.CodeInvalidToken)
}

func TestADeferFixesWhoSeesTheReply(t *testing.T) {
	r := online(t, fd.Options{})
	r.want(r.callback(r.deliver(r.ann.Command("ping")), fd.CallbackDeferMessage, `"flags":4`), 400, fd.CodeInvalidBody)

	public := r.answered(r.ann.Command("ping"), fd.CallbackDeferMessage, "")
	equal(t, "placeholder's flags", r.bob.Messages()[0].Flags, fd.FlagLoading)
	ended, cancel := context.WithCancel(r.ctx)
	cancel()
	if _, err := public.Wait(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("Wait returned %v while the bot was thinking", err)
	}
	r.want(r.followup(public, `"content":"secret","flags":64`), 200, 0)
	r.want(r.followup(public, `"content":"more","flags":64`), 200, 0)
	answer, err := public.Wait(r.ctx)
	r.check(err)
	equal(t, "filled text", answer.Message.Text(), "secret")
	equal(t, "filled flags", answer.Message.Flags, 0)
	more, err := public.WaitFollowup(r.ctx)
	r.check(err)
	equal(t, "viewer of the second follow-up", more.Viewer, r.ann.User.ID)

	private := r.answered(r.ann.Command("ping"), fd.CallbackDeferMessage, `"flags":64`)
	r.want(r.webhook("PATCH", private, "@original", `{"content":"mine","flags":0}`), 200, 0)
	equal(t, "ephemeral", private.Answer().Message.Ephemeral(), true)
	equal(t, "messages that Ann sees", len(r.ann.Messages()), 3)
	equal(t, "messages that Bob sees", len(r.bob.Messages()), 1)
}

func TestAFollowupAfterADeletedPlaceholderIsItsOwnMessage(t *testing.T) {
	r := online(t, fd.Options{})
	ix := r.answered(r.ann.Command("ping"), fd.CallbackDeferMessage, "")
	r.want(r.webhook("DELETE", ix, "@original", ""), 204, 0)
	sent := r.want(r.followup(ix, `"content":"sorry","flags":64`), 200, 0)
	answer, err := ix.Wait(r.ctx)
	r.check(err)
	if !answer.Deleted || answer.Message != nil || len(answer.Followups) != 1 || len(r.bob.Messages()) != 0 {
		t.Errorf("got %+v, want a deleted placeholder and one private follow-up", answer)
	}
	r.want(r.webhook("GET", ix, "@original", ""), 404, fd.CodeUnknownMessage)
	r.want(r.webhook("PATCH", ix, sent.ID, `{"content":"very sorry"}`), 200, 0)
	equal(t, "follow-up", answer.Followups[0].Latest().Content, "very sorry")

	other := r.answered(r.ann.Command("ping"), fd.CallbackMessage, board)
	r.want(r.webhook("GET", other, sent.ID, ""), 404, fd.CodeUnknownMessage)
}

func TestEditsKeepWhatTheyLeaveOut(t *testing.T) {
	r := online(t, fd.Options{})
	m := r.reply(board)
	r.answered(r.bob.Press(m, "go"), fd.CallbackUpdate, `"content":"two","components":null`)
	equal(t, "buttons after an update", len(m.Latest().Buttons()), 2)

	press := r.answered(r.bob.Press(m, "go"), fd.CallbackDeferUpdate, "")
	r.want(r.webhook("PATCH", press, "@original", `{"components":null}`), 200, 0)
	r.want(r.webhook("PATCH", press, "@original", `{"content":null}`), 400, fd.CodeEmptyMessage)
	latest, err := m.WaitUntil(r.ctx, func(m *fd.Message) bool { return len(m.Buttons()) == 0 })
	r.check(err)
	equal(t, "content", latest.Content, "two")
	equal(t, "the press's edit", press.Answer().Edits[0], latest)
	equal(t, "the old snapshot", m.Content, "board")
	if got := m.Versions(); len(got) != 3 || !slices.Equal(got, r.History()) {
		t.Errorf("got %d versions, want 3 and the same in History", len(got))
	}

	late := r.deliver(r.bob.Press(m, "go"))
	m.Delete()
	r.want(r.callback(late, fd.CallbackUpdate, board), 404, fd.CodeUnknownMessage)
}

func TestUserInstallsAreConfined(t *testing.T) {
	r := online(t, fd.Options{})
	installed := r.answered(r.ann.Command("ping"), fd.CallbackMessage, board)
	r.SetBotAbsent(r.guild, true)
	visiting := r.answered(r.ann.Command("ping"), fd.CallbackMessage, board)
	equal(t, "ephemeral", visiting.Answer().Message.Ephemeral(), false)
	for range 5 {
		r.want(r.followup(visiting, board), 200, 0)
		r.want(r.followup(installed, board), 200, 0)
	}
	r.want(r.followup(visiting, board), 400, fd.CodeTooManyFollowups)
	r.want(r.followup(installed, board), 200, 0)
	r.want(r.post(board), 403, fd.CodeMissingAccess)

	r.SetMember(r.guild, r.ann.User, fd.Member{Deny: fd.UseExternalApps})
	equal(t, "ephemeral without Use External Apps", r.reply(board).Ephemeral(), true)
}

func TestACallbackCanReturnItsMessage(t *testing.T) {
	r := online(t, fd.Options{})
	ix := r.deliver(r.ann.Command("ping"))
	got := r.want(r.do("POST", callbackPath(ix)+"?with_response=true", `{"type":4,"data":{"content":"hi"}}`), 200, 0)
	wantJSON(t, got.body, map[string]string{"interaction.response_message_id": ix.Answer().Message.ID, "resource.message.content": "hi"})
}

func TestNoHistoryKeepsOnlyWhatTheCallerHolds(t *testing.T) {
	r := online(t, fd.Options{NoHistory: true})
	m := r.reply(board)
	r.answered(r.ann.Press(m, "go"), fd.CallbackUpdate, `"content":"two"`)
	equal(t, "latest", m.Latest().Content, "two")
	equal(t, "versions", len(m.Versions()), 1)
	equal(t, "messages kept", len(r.History())+len(r.ann.Messages()), 0)
}
