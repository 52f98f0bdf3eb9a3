package commands_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/view"
)

// step is one use of a control: a press, or a pick in a menu.
type step struct {
	on      screen
	control discord.Component
	picked  []string
}

func (st step) key() string {
	id, _, _ := strings.Cut(st.control.CustomID, "#")
	return fmt.Sprint(id, st.picked)
}

// stepsOn returns all that can be done on a screen, unless it is disabled.
func stepsOn(m screen) (steps []step) {
	for _, c := range slices.Concat(m.Rows...) {
		switch {
		case c.Disabled:
		case c.Type == discord.Button:
			steps = append(steps, step{m, c, nil})
		case c.Type != discord.Select:
			steps = append(steps, step{m, c, []string{fmt.Sprint(rig.Bob)}})
		}
		for _, option := range c.Options {
			steps = append(steps, step{m, c, []string{option.Value}})
		}
	}
	return steps
}

// take makes a step as a player who is new and has no game, and fills in any box that it opens. It
// returns the screen that follows, which is zero if there is none, and what the player has then got.
func (st step) take(s *rig.Server, user discord.ID) (next screen, got []string) {
	time.Sleep(time.Second)
	in := rig.Use(user, st.on.Message, st.control, st.picked...)
	reply := s.Do(in)
	if box := reply.Modal; reply.Type == discord.OpenModal {
		typed := map[string]string{"Set a challenge": "zebra", "Time zone": "Tokyo", "Opponent": fmt.Sprint(rig.Bob)}[box.Title]
		if typed == "" {
			return next, nil
		}
		reply = s.Do(s.Submit(user, box, typed))
	}
	wantToFit(s.T, reply)
	if reply.Refused && strings.Contains(rig.TextOf(reply.Message), "I don't know that") {
		s.T.Errorf("%s leads nowhere", st.control.CustomID)
	}
	if !reply.Refused {
		got = append(holdings(s, user), rig.TextOf(reply.Message))
	}
	// A note leaves the screen that was pressed in place.
	if reply.Type == discord.Send && len(reply.Message.Embeds)+len(reply.Message.Rows) == 0 {
		return screen{}, got
	}
	return screen{reply.Message, in.ID}, got
}

// inPlay reports whether a screen is a game that waits for a move.
func inPlay(m screen) bool {
	moves := []control.Route{control.AskGuess, control.AskCoopGuess, control.JoinRace, control.Accept}
	return slices.ContainsFunc(slices.Concat(m.Rows...), func(c discord.Component) bool {
		_, route := rig.FirstArgument(c.CustomID)
		return isCard(route) || slices.Contains(moves, route)
	})
}

// wantNoDeadEnd fails unless each screen that a step has led to is a game in play, or leads on to one or home.
func wantNoDeadEnd(t *testing.T, reached map[string]screen) {
	stuck := maps.Clone(reached)
	for left := 0; left != len(stuck); {
		left = len(stuck)
		maps.DeleteFunc(stuck, func(_ string, m screen) bool {
			return m.id == 0 || inPlay(m) || slices.ContainsFunc(slices.Concat(m.Rows...), func(c discord.Component) bool {
				key := step{control: c}.key()
				return c.CustomID == string(control.Home) || reached[key].id != 0 && stuck[key].id == 0
			})
		})
	}
	for key, m := range stuck {
		t.Errorf("%s leads to a dead end:\n%s", key, rig.TextOf(m.Message))
	}
}

// holdings describes a player's settings and games.
func holdings(s *rig.Server, user discord.ID) (got []string) {
	p := s.Player(ids.Player(user))
	reminder, err := s.Store.Reminder(s.T.Context(), ids.Player(user))
	s.Must(err)
	got = append(got, fmt.Sprintf("hard %t;tiles %s;zone %s;", p.Settings.Hard, p.Settings.Tiles, p.Settings.Zone))
	if reminder.Channel != 0 {
		got = append(got, fmt.Sprintf("reminder %d;", reminder.Hour))
	}
	for series := range p.Dailies {
		got = append(got, fmt.Sprintf("puzzle %s;", series.Puzzle))
	}
	if game := p.Practice.Game; game.Answer != "" {
		got = append(got, fmt.Sprintf("practice in %s;practice of %d;", cmp.Or(game.Language, language.EnglishCode), game.Length()))
	}
	solo, err := s.Store.Solo(s.T.Context(), ids.Player(user), false)
	if solo.Deal != 0 {
		got = append(got, fmt.Sprintf("size %s;theme %s;", solo.Table.Size(), solo.Look.Theme))
	}
	s.Must(err)
	return got
}

// goals has all that a player must be able to reach, each with the presses that it may take.
func goals(languages *language.Set) map[string]int {
	all := map[string]int{
		"Co-op Wordle · 5 letters": 3, "Wordle race · 5 letters": 3, "**Memory party**": 3,
		"**Daily deal**": 3, "Wordle archive": 3,
		"Your word is **ZEBRA**": 3, "to a memory duel": 3, "Wordle stats": 3, "Memory stats": 3, "How to play": 3,
		"hard true;": 3, "zone Asia/Tokyo;": 3, "Delete all your data?": 3, "last month": 3, "· today\n": 3, "These games start in this channel": 1,
		"theme Sums;": 3,
	}
	for _, in := range languages.All() {
		all["practice in "+string(in.Code())+";"], all[in.Say("settings.title")] = 3, 3
	}
	for _, puzzle := range wordle.Puzzles(languages) {
		if all["puzzle "+string(puzzle)+";"] = 3; puzzle.Language() != "" && puzzle.Language() != language.EnglishCode {
			all["puzzle "+string(puzzle)+";"] = 4
		}
		all["Wordle streaks · "+view.View{Language: languages.First(), Languages: languages}.PuzzleName(puzzle)+"\n"] = 3
	}
	for n := range 24 {
		if all[fmt.Sprintf("reminder %d;", n)] = 3; n >= language.MinLength && n <= language.MaxLength {
			all[fmt.Sprintf("practice of %d;", n)] = 3
		}
	}
	for _, size := range memory.Sizes() {
		all["size "+size.String()+";"] = 3
	}
	for _, theme := range view.BuiltInThemes() {
		all["theme "+theme+";"] = 3
	}
	for _, tiles := range []player.Tiles{player.Standard, player.Contrast, player.Text} {
		all["tiles "+string(tiles)+";"] = 3
	}
	for _, board := range []string{"wins", "average", "deal", "best", "duels", "coop", "races", "party", "points"} {
		all[languages.First().Say("leaderboard."+board)] = 3
	}
	return all
}

// Each step is made by a player of its own, since a screen holds all that its controls need.
func TestEverythingIsWithinThreePressesOfHomeAndNoScreenIsADeadEnd(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		s.ImportDeck("Sums", rig.Sums(8))
		wanted, taken, user := goals(s.Store.Languages()), map[string]screen{}, discord.ID(1000)
		screens := []screen{{Message: s.Say(rig.Ann, "games")}}
		for presses := 1; len(screens) > 0; presses++ {
			var further []screen
			for _, m := range screens {
				for _, st := range stepsOn(m) {
					key := st.key()
					// Later rounds only look for the way on, which is a button.
					if _, done := taken[key]; done || inPlay(m) || presses > 3 && st.control.Type != discord.Button {
						continue
					}
					user++
					next, got := st.take(s, user)
					taken[key] = next
					for goal, allowed := range wanted {
						if presses <= allowed && strings.Contains(strings.Join(got, ""), goal) {
							delete(wanted, goal)
						}
					}
					further = append(further, next)
				}
			}
			screens = further
		}
		if wantNoDeadEnd(t, taken); len(wanted) > 0 {
			t.Errorf("out of reach: %v", wanted)
		}
	})
}

func TestNoScreenOfAnAdminsIsADeadEnd(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		s.ImportDeck("Sums", rig.Sums(8))
		taken, screens := map[string]screen{}, []screen{{Message: s.Say(rig.Admin, "wordle-admin setup")}}
		for uses := make(map[control.Route]int); len(screens) > 0; screens = screens[1:] {
			for _, st := range stepsOn(screens[0]) {
				// One pick stands for all of a menu's, and the player's screens have a test of their own.
				later := st.control.Type == discord.Select && st.picked[0] != st.control.Options[0].Value
				_, route := rig.FirstArgument(st.control.CustomID)
				// A route's arguments can change with each use.
				if _, done := taken[st.key()]; !done && !later && !inPlay(screens[0]) && route != control.Home && uses[route] < 5 {
					uses[route]++
					taken[st.key()], _ = st.take(s, rig.Admin)
					screens = append(screens, taken[st.key()])
				}
			}
		}
		if wantNoDeadEnd(t, taken); len(taken) < 40 {
			t.Errorf("only %d steps were taken", len(taken))
		}
	})
}
