package commands_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/state/cards"
	"tilebot/state/reminders"
)

// opening makes a screen for the admin, who also plays. All other screens are reached from those.
type opening = func(*rig.Server) discord.Message

var openings = func() map[string]opening {
	all := maps.Clone(playerOpenings)
	maps.Copy(all, adminOpenings)
	return all
}()

var playerOpenings = map[string]opening{
	"a won board": func(s *rig.Server) discord.Message { return s.Win(rig.Admin) },
	"a won board beside a practice game": func(s *rig.Server) discord.Message {
		s.Fill(rig.Admin, s.Say(rig.Admin, "wordle practice"), "Guess", rig.NeverAnAnswer)
		return s.Win(rig.Admin)
	},
	"help after a win": func(s *rig.Server) discord.Message {
		s.Win(rig.Admin)
		s.ClearedDeal(rig.Admin)
		return s.Say(rig.Admin, "wordle help")
	},
	"a board beside many games": func(s *rig.Server) discord.Message {
		for range 6 {
			s.Click(rig.Admin, s.ZebraChallenge(), "Play")
		}
		return s.Say(rig.Admin, "wordle play")
	},
	"a guess with two boards": func(s *rig.Server) discord.Message {
		s.Say(rig.Admin, "wordle practice")
		time.Sleep(time.Hour)
		return s.Do(rig.Guess(rig.Admin, rig.NeverAnAnswer)).Message
	},
	"a guess that fits another board": func(s *rig.Server) discord.Message {
		s.Say(rig.Admin, "wordle practice", "length=7")
		return s.Do(rig.Guess(rig.Admin, rig.NeverAnAnswer)).Message
	},
	"a guess that fits no board": func(s *rig.Server) discord.Message {
		s.Say(rig.Admin, "wordle practice")
		time.Sleep(time.Hour)
		return s.Do(rig.Guess(rig.Admin, "aahe")).Message
	},
	"home":      func(s *rig.Server) discord.Message { return s.Say(rig.Admin, "games") },
	"the panel": func(s *rig.Server) discord.Message { return s.Say(rig.Admin, "wordle-admin panel") },
	"the offer after a first win": func(s *rig.Server) discord.Message {
		return *s.Do(rig.Guess(rig.Admin, s.WordOn(10))).FollowUp
	},
	"help":        func(s *rig.Server) discord.Message { return s.Say(rig.Admin, "wordle help") },
	"a challenge": func(s *rig.Server) discord.Message { return s.ZebraChallenge() },
	"settings":    func(s *rig.Server) discord.Message { return s.Say(rig.Admin, "wordle settings", "hard=true") },
	"a long leaderboard": func(s *rig.Server) discord.Message {
		for user := range discord.ID(11) {
			s.Win(10 + user)
		}
		return s.Say(rig.Admin, "wordle leaderboard")
	},
	"the best games, in a small game": func(s *rig.Server) discord.Message {
		s.MidGame(rig.Admin, "small")
		return s.Say(rig.Admin, "memory leaderboard", `by="best"`)
	},
	"the deal's leaderboard": func(s *rig.Server) discord.Message { return s.Say(rig.Admin, "memory leaderboard") },
	"a fresh game":           func(s *rig.Server) discord.Message { return s.Say(rig.Admin, "memory play") },
	"a medium game":          func(s *rig.Server) discord.Message { return s.MidGame(rig.Admin, "medium") },
	"a huge game":            func(s *rig.Server) discord.Message { return s.MidGame(rig.Admin, "huge") },
	"someone else's game":    func(s *rig.Server) discord.Message { return s.Click(rig.Admin, s.MidGame(rig.Ann, "small"), "A2") },
	"an invitation":          invite,
	"a duel that has stalled": func(s *rig.Server) discord.Message {
		board := s.Click(rig.Ann, s.Say(rig.Admin, "memory duel", `opponent="1"`), "Accept")
		s.Duel, _ = rig.FirstArgument(s.Labelled(board, "Resign"))
		time.Sleep(memory.IdleLimit)
		return s.Click(rig.Admin, board, "A1")
	},
	"a co-op board":         func(s *rig.Server) discord.Message { return s.Say(rig.Ann, "wordle coop") },
	"a solved co-op board":  func(s *rig.Server) discord.Message { return s.SolvedCoop(rig.Admin) },
	"someone's lobby":       func(s *rig.Server) discord.Message { return s.Say(rig.Ann, "wordle race") },
	"a lobby to start":      func(s *rig.Server) discord.Message { return s.Click(rig.Ann, s.Say(rig.Admin, "wordle race"), "Join") },
	"a finished race":       func(s *rig.Server) discord.Message { return s.FinishedRace(rig.Admin) },
	"a party":               func(s *rig.Server) discord.Message { return s.Say(rig.Ann, "memory party", `size="huge"`) },
	"a finished party":      func(s *rig.Server) discord.Message { return s.FinishedParty(rig.Admin) },
	"a cleared deal":        func(s *rig.Server) discord.Message { return s.ClearedDeal(rig.Admin) },
	"a private leaderboard": func(s *rig.Server) discord.Message { return s.Say(rig.Admin, "wordle leaderboard", "private=true") },
	"a private game": func(s *rig.Server) discord.Message {
		return s.Click(rig.Admin, s.Say(rig.Admin, "memory play", "private=true"), "A1")
	},
	"a won board with a channel for results": func(s *rig.Server) discord.Message {
		s.SetResults(6, rig.MayPost)
		return s.Win(rig.Admin)
	},
	"a calendar": func(s *rig.Server) discord.Message {
		s.Win(rig.Ann)
		rig.SleepUntil(40, 12)
		return s.Say(rig.Admin, "wordle archive")
	},
	"a finished archive game": func(s *rig.Server) discord.Message {
		word := s.WordOn(10)
		rig.SleepUntil(12, 12)
		return s.Fill(rig.Admin, s.Say(rig.Admin, "wordle archive", `date="2026-06-10"`), "Guess", word)
	},
	"a reminder of a server's word": func(s *rig.Server) discord.Message {
		return s.Handler.Remind(&reminders.DM{Stakes: []player.Stake{{Series: player.Series{Puzzle: wordle.ServerWords, Server: rig.Guild}}}})
	},
}

func invite(s *rig.Server) discord.Message {
	invitation := s.Say(rig.Ann, "memory duel", fmt.Sprintf(`opponent="%d"`, rig.Admin))
	s.Duel, _ = rig.FirstArgument(s.Labelled(invitation, "Accept"))
	return invitation
}

// stakes describes all that a slip could cost the admin. Games that are untouched cost nothing.
func stakes(s *rig.Server) string {
	ctx, p := s.T.Context(), s.Player(rig.Admin)
	solo, err := s.Store.Solo(ctx, rig.Admin, false)
	s.Must(err)
	duel, err := cards.Duels.Game(ctx, s.Store.Games, together.Ref{ID: ids.Action(s.Duel)})
	s.Must(err)
	library, err := s.Store.Library(ctx, rig.Guild)
	s.Must(err)
	settings, err := s.Store.Server(ctx, rig.Guild)
	s.Must(err)
	decks, err := s.Store.Decks(ctx, rig.Guild)
	s.Must(err)
	crown, err := s.Store.Champion(ctx, rig.Guild)
	s.Must(err)
	var faces []memory.Face
	if solo.UnderWay(time.Now()) {
		faces = solo.Table.Faces
	}
	return fmt.Sprintln(p.Settings, p.Practice.Game.Guesses, s.Today(rig.Admin).Guesses, fmt.Sprintf("%v", faces), solo.Table.Moves, duel.Phase, duel.Table.Moves,
		library.Words, decks, settings.Recap.Channel, settings.Recap.Paused, settings.Results, settings.Ping, crown.Role, len(s.Nonces))
}

// screen is a message, with the ID by which presses name it.
type screen struct {
	discord.Message
	id discord.ID
}

// place is that of a control. In a menu that stands for buttons, the column counts its options.
type place struct{ row, column int }

func (m screen) row(n int) (row []discord.Component) {
	if m.Rows[n][0].CustomID != control.Folded {
		return m.Rows[n]
	}
	for _, option := range m.Rows[n][0].Options {
		row = append(row, discord.Component{Type: discord.Select, CustomID: option.Value, Label: option.Label})
	}
	return row
}

func (m screen) at(p place) (discord.Component, bool) {
	if p.row < 0 || p.row >= len(m.Rows) || p.column >= len(m.row(p.row)) {
		return discord.Component{}, false
	}
	return m.row(p.row)[p.column], !m.row(p.row)[p.column].Disabled
}

// use presses a button, or picks a select's first option, and returns what the admin then has before them.
func use(s *rig.Server, m screen, component discord.Component) (commands.Reply, screen) {
	var picked []string
	switch {
	case component.Type == discord.Select && component.Options == nil:
		picked, component.CustomID = []string{component.CustomID}, control.Folded
	case component.Type == discord.Select:
		picked = []string{component.Options[0].Value}
	case component.Type != discord.Button:
		picked = []string{fmt.Sprint(rig.Bob)}
	}
	in := rig.Use(rig.Admin, m.Message, component, picked...)
	in.Message.ID = m.id
	switch reply := s.Do(in); reply.Type {
	case discord.Send:
		return reply, screen{reply.Message, in.ID}
	case discord.Update:
		reply.Message.Private = m.Private
		return reply, screen{reply.Message, m.id}
	default:
		return reply, m
	}
}

func posts(reply commands.Reply) bool {
	return reply.Type == discord.Send && !reply.Message.Private || reply.FollowUp != nil && !reply.FollowUp.Private
}

// doubleClick is the last press of a path from an opening.
type doubleClick struct {
	opening   string
	path      []place
	languages *language.Set
	locale    string
}

// run makes the first press in a server of its own, and has second make the other.
func (c doubleClick) run(t *testing.T, second func(s *rig.Server, before, after screen, first commands.Reply)) {
	rig.InServerWith(t, c.languages, func(t *testing.T, s *rig.Server) {
		s.Locale = c.locale
		var before screen
		var first commands.Reply
		after, labels := screen{openings[c.opening](s), 300}, []string{c.opening}
		for _, p := range c.path {
			time.Sleep(10 * time.Second)
			component, _ := after.at(p)
			before, labels = after, append(labels, component.Label)
			first, after = use(s, before, component)
		}
		single := stakes(s)
		time.Sleep(200 * time.Millisecond)
		if second(s, before, after, first); stakes(s) != single {
			t.Errorf("one click leaves\n%sand two leave\n%s", single, stakes(s))
		}
		if t.Failed() {
			t.Logf("the presses were %q", labels)
		}
	})
}

// check returns the screen that the first press leads to.
func (c doubleClick) check(t *testing.T) (next screen) {
	last, linked, below := c.path[len(c.path)-1], false, 0
	// The second half comes before the screen has changed.
	c.run(t, func(s *rig.Server, before, after screen, first commands.Reply) {
		component, _ := before.at(last)
		next, linked = after, component.Type == discord.Button && strings.HasPrefix(component.CustomID, "/") &&
			first.Type != discord.OpenModal
		if first.Type == discord.Send && component.Type == discord.Button {
			below = len(before.Rows) - 1 - last.row
		}
		second, _ := use(s, before, component)
		if posts(second) {
			s.T.Error("the second half posts in public")
		}
		if first.Type == discord.Update && second.Type == discord.Update && rig.TextOf(first.Message) != rig.TextOf(second.Message) {
			s.T.Errorf("the first half reports\n%s\nand the second\n%s", rig.TextOf(first.Message), rig.TextOf(second.Message))
		}
	})
	// A question in a new message has its red answer in the last row but one.
	if rows := len(next.Rows); below == 1 && rows == 2 && slices.ContainsFunc(next.Rows[0], isRed) {
		t.Errorf("%s %v: the red answer comes in the row that was pressed", c.opening, c.path)
	}
	// Rows wrap and texts differ in height, so on a screen that a link opens it may land on any button. A
	// question keeps its red answer out of the way.
	buttons := slices.DeleteFunc(slices.Concat(next.Rows...), func(c discord.Component) bool {
		_, route := rig.FirstArgument(c.CustomID)
		// Opening a server's word marks it as used, and resuming a recap only mends it.
		return c.Type != discord.Button || c.Disabled || isCard(route) || route == control.Play || route == control.RecapResume
	})
	if linked && next.Private {
		c.run(t, func(s *rig.Server, _, after screen, _ commands.Reply) {
			for _, button := range slices.Concat(after.Rows...) {
				isIt := func(c discord.Component) bool { return c.Label == button.Label && !isRed(c) }
				if slices.ContainsFunc(buttons, isIt) {
					landOn(s, after, button)
				}
			}
		})
		if !slices.ContainsFunc(buttons, isRed) {
			return next
		}
	}
	// It lands on the next screen, which stays put at its foot or, if it is the same message, perhaps at its head.
	for _, fromFoot := range []bool{true, false} {
		c.run(t, func(s *rig.Server, before, after screen, _ commands.Reply) {
			landing := last
			if fromFoot {
				landing.row += len(after.Rows) - len(before.Rows)
			}
			if component, found := after.at(landing); found && component.Type == discord.Button && (fromFoot || after.id == before.id) {
				// A card that is turned by mistake costs nothing.
				if _, route := rig.FirstArgument(component.CustomID); route != control.Flip && route != control.FlipDaily {
					landOn(s, after, component)
				}
			}
		})
	}
	return next
}

func isRed(c discord.Component) bool { return c.Style == discord.Red }

func landOn(s *rig.Server, m screen, button discord.Component) {
	if reply, _ := use(s, m, button); posts(reply) {
		s.T.Errorf("the second half lands on %q, which posts in public", button.Label)
	}
}

// exploreScreens has visit make each press that the openings lead to, in servers like base's,
// and returns their routes.
func exploreScreens(t *testing.T, base doubleClick, visit func(doubleClick, *testing.T) screen) map[control.Route]bool {
	pressed := map[control.Route]bool{}
	for _, opening := range slices.Sorted(maps.Keys(openings)) {
		var start screen
		rig.InServerWith(t, base.languages, func(_ *testing.T, s *rig.Server) {
			s.Locale = base.locale
			start = screen{Message: openings[opening](s)}
		})
		seen := map[string]bool{}
		var explore func(path []place, m screen)
		explore = func(path []place, m screen) {
			var places []place
			var routes []control.Route
			for row := range m.Rows {
				for column := range m.row(row) {
					// Of a board's cards, the last stands for all.
					component, enabled := m.at(place{row, column})
					if _, route := rig.FirstArgument(component.CustomID); enabled && isCard(route) && slices.Contains(routes, route) {
						places[len(places)-1] = place{row, column}
					} else if enabled {
						places, routes = append(places, place{row, column}), append(routes, route)
					}
				}
			}
			if seen[fmt.Sprint(routes)] {
				return
			}
			seen[fmt.Sprint(routes)] = true
			for i, p := range places {
				// Links join all screens to each other, so each is followed only once.
				followed := pressed[routes[i]] && strings.HasPrefix(string(routes[i]), "/")
				pressed[routes[i]] = true
				click := doubleClick{opening, append(slices.Clip(path), p), base.languages, base.locale}
				if next := visit(click, t); !isCard(routes[i]) && !followed && !t.Failed() {
					explore(click.path, next)
				}
			}
		}
		explore(nil, start)
	}
	return pressed
}

func TestEveryButtonOfEveryScreenCanBePressedTwice(t *testing.T) {
	t.Parallel()
	pressed := exploreScreens(t, doubleClick{}, doubleClick.check)
	for _, route := range commands.Routes() {
		if !pressed[route] && !slices.Contains(undrawn, route) {
			t.Errorf("no screen of the test leads to route %q; add an opening", route)
		}
	}
}

func isCard(route control.Route) bool {
	return route == control.Flip || route == control.FlipDaily || route == control.FlipDuel || route == control.FlipParty
}
