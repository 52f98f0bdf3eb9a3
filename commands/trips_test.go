package commands_test

import (
	"testing"

	"github.com/alicebob/miniredis/v2"

	"tilebot/commands"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/rig"
	"tilebot/state"
)

// The languages are read along with the move, so the replies must be in the player's all the same.
func TestTheRoundTripsBeforeAReply(t *testing.T) {
	proxy := redistest.StartProxy(t, miniredis.RunT(t).Addr())
	s := &rig.Server{T: t}
	var err error
	s.Store, err = state.Open(t.Context(), state.Options{Redis: state.Redis{URL: proxy.URL()}})
	s.Must(err)
	defer s.Store.Close()
	s.Handler, err = commands.New(commands.Options{Store: s.Store})
	s.Must(err)

	s.Say(rig.Ann, "wordle settings", `language="de"`)
	// A first win also reads what to offer.
	s.WinPuzzle(rig.Ann, "en6")
	s.Say(rig.Ann, "wordle guess", `word="aahed"`, `puzzle="en5"`)
	card := rig.Controls(s.Say(rig.Ann, "memory play", "private=true"), control.Flip)[0]
	for _, c := range []struct {
		name   string
		in     *commands.Interaction
		trips  int
		button string
	}{
		{"a guess", rig.Guess(rig.Ann, "aalii"), 2, "button.guess"},
		{"a flip", rig.Press(rig.Ann, card), 2, "button.restart"},
		{"a win, with its rows", rig.Guess(rig.Ann, s.Today(rig.Ann).Answer), 3, "button.share"},
	} {
		before := proxy.RoundTrips()
		reply := s.Do(c.in)
		if trips := proxy.RoundTrips() - before; trips != c.trips || reply.Refused {
			t.Errorf("%s took %d round trips, and refused is %v", c.name, trips, reply.Refused)
		}
		wantLanguage(s, reply.Message, "de", c.button)
	}
}
