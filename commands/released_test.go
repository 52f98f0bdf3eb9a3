package commands

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
)

// postedIDs has an ID of each shape that is on buttons in people's channels. Add to
// it, but never change or remove a line.
var postedIDs = map[string]control.Route{
	"1:wp:1":           control.Play,
	"1:hm:1:2":         control.ShowMonth,
	"1:hd:1:0":         control.PickDate,
	"1:wt:1":           control.PlayThere,
	"1:pr":             control.StopReminders,
	"1:rp":             control.PingOff,
	"1:rc":             control.ChampionOff,
	"1:lp:1:2:3:4:0:6": control.TurnPage,
	"1:lo:1:2:3:4":     control.PostPage,
	"1:wa:1:2:3":       control.AskGuess,
	"1:wg:1:2":         control.Guess,
	"1:ws:1:2":         control.Share,
	"1:wn:1:2":         control.Analyse,
	"1:wr:1":           control.Practise,
	"1:cs":             control.SetChallenge,
	"1:ct:1":           control.TakeChallenge,
	"1:cr:1":           control.RefreshChallenge,
	"1:lp:1:2:3:4":     control.TurnPage,
	"1:ps":             control.ShowSettings,
	"1:pa":             control.AskErase,
	"1:pe":             control.Erase,
	"1:mf:1:2:3:4":     control.Flip,
	"1:md:1:2:3:4":     control.FlipDaily,
	"1:mr:1:2:3":       control.Restart,
	"1:mn":             control.NewGame,
	"1:mt":             control.DailyDeal,
	"1:da:1":           control.Accept,
	"1:dd:1":           control.Decline,
	"1:df:1:2:3":       control.FlipDuel,
	"1:dr:1":           control.Resign,
	"1:dc:1":           control.Claim,
	"1:bp:1":           control.ShowLibrary,
	"1:bw:1":           control.PickWord,
	"1:bq":             control.AskFind,
	"1:bf":             control.Find,
	"1:bn:1":           control.AskAdd,
	"1:ba:1":           control.Add,
	"1:bs:1:2":         control.AskSpelling,
	"1:br:1:2":         control.Respell,
	"1:bt:1:2":         control.AskDate,
	"1:bd:1:2":         control.SetDate,
	"1:bx:1:2":         control.Remove,
	"1:bk:1":           control.AskClear,
	"1:bc:1":           control.Clear,
	"1:ia:1":           control.ImportAdd,
	"1:ir:1:2":         control.ImportReplace,
	"1:ic":             control.ImportCancel,
	"1:ro":             control.RecapOff,
	"1:rr":             control.RecapResume,

	"1:no":       control.Dismiss,
	"1:wy:1:2":   control.ConfirmPractice,
	"1:wo:1:2":   control.Resume,
	"1:wl:1":     control.PickBoard,
	"1:wh:1:2:3": control.PlaceGuess,
	"1:wx:1":     control.CancelGuess,
	"1:mm":       control.PlayMedium,
	"1:mk":       control.ResumeGame,
	"1:mx:1:2:3": control.ConfirmRestart,
	"1:my:1:2:3": control.ConfirmDeal,
	"1:dy:1:2":   control.ConfirmResign,
	"1:bc:1:2":   control.Clear,
	"1:ir:1:2:3": control.ImportReplace,
	"1:rs":       control.ShowSetup,
	"1:rh:1":     control.ListHidden,

	"1:lp:1:2:3:4:1": control.TurnPage,
	"1:lo:1:2:3":     control.PostPage,
	"1:mk:1":         control.ResumeGame,
	"1:my:1:2:3:1":   control.ConfirmDeal,
	"1:ms:1":         control.ShareDeal,
	"1:rx":           control.ResultsOff,
	"1:oa:1:2:3":     control.AskCoopGuess,
	"1:og:1:2":       control.CoopGuess,
	"1:or:1:2":       control.RefreshCoop,
	"1:on:1":         control.NextWord,
	"1:xj:1":         control.JoinRace,
	"1:xs:1":         control.StartRace,
	"1:xr:1":         control.RefreshRace,
	"1:xb:1":         control.OpenLane,
	"1:xa:1:2:3":     control.AskRaceGuess,
	"1:xg:1:2":       control.RaceGuess,
	"1:xm:1":         control.Rematch,
	"1:tf:1:2":       control.FlipParty,
	"1:tr:1":         control.RefreshParty,
	"1:tn:1":         control.NextParty,

	"1:wr:1:2":     control.Practise,
	"1:wy:1:2:3":   control.ConfirmPractice,
	"1:cs:1":       control.SetChallenge,
	"1:on:1:2":     control.NextWord,
	"1:rl:1:2:3":   control.ChangeLanguage,
	"1:wi:1:2":     control.TakeHint,
	"1:bg:1:2":     control.AskMeaning,
	"1:bm:1:2":     control.SetMeaning,
	"1:bi:1:2":     control.AskHint,
	"1:bh:1:2":     control.SetHint,
	"1:ia:1:2":     control.ImportAdd,
	"1:ir:1:2:3:4": control.ImportReplace,
	"1:il:1:2":     control.ImportLayout,
	"1:kl:1:2":     control.DeckLayout,
	"1:ks:1:2:3:4": control.SaveDeck,
	"1:kp":         control.ShowDecks,
	"1:kw":         control.PickDeck,
	"1:ke:1":       control.ExportDeck,
	"1:ka:1":       control.AskRemoveDeck,
	"1:kx:1:2":     control.RemoveDeck,

	"1:bu:1": control.Undo,
}

func newHandler(t *testing.T) *Handler {
	t.Helper()
	h, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestEveryPostedIDStillReachesItsHandler(t *testing.T) {
	h := newHandler(t)
	for id, want := range postedIDs {
		in := &Interaction{Type: discord.ComponentUse, Data: discord.InteractionData{CustomID: id}}
		if route, args := control.Parse(id); route != want || want.ID(args...) != id || h.Route(in).Name == "unknown" {
			t.Errorf("%s has route %q and reaches %q; want route %q", id, route, h.Route(in).Name, want)
		}
	}
	for _, route := range Routes() {
		if !slices.Contains(slices.Collect(maps.Values(postedIDs)), route) {
			t.Errorf("postedIDs lacks route %q", route)
		}
	}
}

// outline writes all of the commands that people's habits, scripts and servers'
// permissions rest on. Descriptions and the names of choices are only wording.
func outline(commands []discord.Command) string {
	var text strings.Builder
	for _, command := range commands {
		prefix := map[discord.CommandType]string{discord.Typed: "/", discord.RightClick: "right-click "}[command.Type]
		fmt.Fprintf(&text, "%s%s permissions=%d contexts=%d installs=%d\n", prefix, command.Name, command.Permissions, command.Contexts, command.Installs)
		for _, subcommand := range command.Options {
			fmt.Fprintf(&text, "  %s\n", subcommand.Name)
			for _, o := range subcommand.Options {
				fmt.Fprintf(&text, "    %s type=%d required=%t autocomplete=%t longest=%d channels=%d", o.Name, o.Type, o.Required, o.Autocomplete, o.MaxLength, o.ChannelTypes)
				if o.Min != nil {
					fmt.Fprintf(&text, " %d..%d", *o.Min, *o.Max)
				}
				for _, choice := range o.Choices {
					text.WriteString(" " + choice.Value)
				}
				text.WriteString("\n")
			}
		}
	}
	return text.String()
}

func TestTheCommandsAreThoseReleased(t *testing.T) {
	want, err := os.ReadFile("testdata/commands.txt")
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), outline(newHandler(t).Definitions(true))); err != nil || diff != "" {
		t.Errorf("the commands differ from testdata/commands.txt (%v). Additions go in that file; nothing may be taken away.\n%s", err, diff)
	}
}

func TestNoRouteOrCommandIsDeclaredTwice(t *testing.T) {
	if h := newHandler(t); len(h.controls) != len(features.Controls) || len(h.commands) != len(features.Commands) {
		t.Errorf("%d of %d controls and %d of %d commands can be reached", len(h.controls), len(features.Controls), len(h.commands), len(features.Commands))
	}
}

func TestTheLibraryTheDecksAndTheSetupAreOnlyForAdmins(t *testing.T) {
	for _, declared := range features.Controls {
		// These routes start with the letters of the library, imports, decks and setup.
		if want := strings.ContainsAny(declared.Route[:1], "bikr"); declared.Traits.Has(chat.Admin) != want {
			t.Errorf("route %q is for admins: %t, want %t", declared.Route, !want, want)
		}
	}
}
