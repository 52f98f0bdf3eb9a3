package commands_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/view"
)

// step is one use of a control: a press, or a pick in a menu.
type step struct {
	on      screen
	control discord.Component
	picked  []string
}

// stepsOn returns all that can be done on a screen, less turning cards.
func stepsOn(m screen) (steps []step) {
	for _, c := range slices.Concat(m.Rows...) {
		switch _, route := rig.FirstArgument(c.CustomID); {
		case c.Disabled || isCard(route):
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
	// A note leaves the screen that was pressed in place.
	if note := reply.Type == discord.Send && len(reply.Message.Embeds) == 0; len(reply.Message.Rows) == 0 && !note {
		s.T.Errorf("%s leads to a dead end: %+v", st.control.CustomID, reply)
	}
	if !reply.Refused {
		got = append(holdings(s, user), rig.TextOf(reply.Message))
	}
	return screen{reply.Message, in.ID}, got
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
		"Co-op Wordle": 3, "Wordle race": 3, "Memory party": 3, "**Daily deal**": 3, "Wordle archive": 3,
		"Your word is **ZEBRA**": 3, "to a memory duel": 3, "Wordle stats": 3, "Memory stats": 3, "How to play": 3,
		"hard true;": 3, "zone Asia/Tokyo;": 3, "Delete all your data?": 3, "last month": 3, "· today\n": 3,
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
		wanted, taken, user := goals(s.Store.Languages()), map[string]bool{}, discord.ID(1000)
		screens := []screen{{Message: s.Say(rig.Ann, "games")}}
		for presses := 1; presses <= 4; presses++ {
			var further []screen
			for _, m := range screens {
				for _, st := range stepsOn(m) {
					key := fmt.Sprint(st.control.CustomID, st.picked)
					// The last round is only for the puzzles of other languages.
					if taken[key] || presses == 4 && st.control.Label != "Play" {
						continue
					}
					taken[key], user = true, user+1
					next, got := st.take(s, user)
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
		if len(wanted) > 0 {
			t.Errorf("out of reach: %v", wanted)
		}
	})
}
