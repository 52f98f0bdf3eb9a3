package commands_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/language"
	"tilebot/internal/view/control"
	"tilebot/state"
)

// openings each make a screen for the admin, who also plays. All other screens are reached from them.
var openings = map[string]func(*server) discord.Message{
	"a won board": func(s *server) discord.Message { return s.win(admin) },
	"a won board beside a practice game": func(s *server) discord.Message {
		s.fill(admin, s.say(admin, "wordle practice"), "Guess", neverAnAnswer)
		return s.win(admin)
	},
	"a board beside many games": func(s *server) discord.Message {
		for range 6 {
			s.click(admin, s.zebraChallenge(), "Play")
		}
		return s.say(admin, "wordle play")
	},
	"a guess with two boards": func(s *server) discord.Message {
		s.say(admin, "wordle practice")
		time.Sleep(time.Hour)
		return s.do(guess(admin, neverAnAnswer)).Message
	},
	"a guess that fits another board": func(s *server) discord.Message {
		s.say(admin, "wordle practice", "length=7")
		return s.do(guess(admin, neverAnAnswer)).Message
	},
	"a guess that fits no board": func(s *server) discord.Message {
		s.say(admin, "wordle practice")
		time.Sleep(time.Hour)
		return s.do(guess(admin, "aahe")).Message
	},
	"help":        func(s *server) discord.Message { return s.say(admin, "wordle help") },
	"a challenge": func(s *server) discord.Message { return s.zebraChallenge() },
	"settings":    func(s *server) discord.Message { return s.say(admin, "wordle settings", "hard=true") },
	"a long leaderboard": func(s *server) discord.Message {
		for user := range discord.ID(11) {
			s.win(10 + user)
		}
		return s.say(admin, "wordle leaderboard")
	},
	"the best games, in a small game": func(s *server) discord.Message {
		s.midGame(admin, "small")
		return s.say(admin, "memory leaderboard", `by="best"`)
	},
	"the deal's leaderboard": func(s *server) discord.Message { return s.say(admin, "memory leaderboard") },
	"a fresh game":           func(s *server) discord.Message { return s.say(admin, "memory play") },
	"a medium game":          func(s *server) discord.Message { return s.midGame(admin, "medium") },
	"a huge game":            func(s *server) discord.Message { return s.midGame(admin, "huge") },
	"someone else's game":    func(s *server) discord.Message { return s.click(admin, s.midGame(ann, "small"), "A2") },
	"an invitation":          func(s *server) discord.Message { return s.invite() },
	"a duel that has stalled": func(s *server) discord.Message {
		board := s.click(ann, s.say(admin, "memory duel", `opponent="1"`), "Accept")
		s.duel, _ = firstArgument(s.labelled(board, "Resign"))
		time.Sleep(memory.IdleLimit)
		return s.click(admin, board, "A1")
	},
	"a co-op board":         func(s *server) discord.Message { return s.say(ann, "wordle coop") },
	"a solved co-op board":  func(s *server) discord.Message { return s.solvedCoop(admin) },
	"someone's lobby":       func(s *server) discord.Message { return s.say(ann, "wordle race") },
	"a lobby to start":      func(s *server) discord.Message { return s.click(ann, s.say(admin, "wordle race"), "Join") },
	"a finished race":       func(s *server) discord.Message { return s.finishedRace(admin) },
	"a party":               func(s *server) discord.Message { return s.say(ann, "memory party", `size="huge"`) },
	"a finished party":      func(s *server) discord.Message { return s.finishedParty(admin) },
	"a cleared deal":        func(s *server) discord.Message { return s.clearedDeal(admin) },
	"a private leaderboard": func(s *server) discord.Message { return s.say(admin, "wordle leaderboard", "private=true") },
	"a private game": func(s *server) discord.Message {
		return s.click(admin, s.say(admin, "memory play", "private=true"), "A1")
	},
	"a won board with a channel for results": func(s *server) discord.Message {
		s.setResults(6, mayPost)
		return s.win(admin)
	},
	"a calendar": func(s *server) discord.Message {
		s.win(ann)
		sleepUntil(40, 12)
		return s.say(admin, "wordle archive")
	},
	"a finished archive game": func(s *server) discord.Message {
		word := s.wordOn(10)
		sleepUntil(12, 12)
		return s.fill(admin, s.say(admin, "wordle archive", `date="2026-06-10"`), "Guess", word)
	},
	"a reminder of a server's word": func(s *server) discord.Message {
		return s.handler.Remind(&state.Nudge{Stakes: []state.Stake{{Series: state.Series{Puzzle: state.ServerWords, Server: guild}}}})
	},
	"a server with roles": func(s *server) discord.Message {
		s.setRole("ping", discord.Role{ID: 7, Mentionable: true})
		return s.setRole("champion", discord.Role{ID: 8})
	},
	"a short library": func(s *server) discord.Message { return s.say(admin, "wordle-admin add", `words="apple berry"`) },
	"a long library": func(s *server) discord.Message {
		return s.say(admin, "wordle-admin add", fmt.Sprintf("words=%q", strings.Join(language.English().Answers(5)[:40], " ")))
	},
	"a question about a library that has changed": func(s *server) discord.Message {
		question := s.click(admin, s.say(admin, "wordle-admin add", `words="apple"`), "Clear")
		s.say(admin, "wordle-admin add", `words="berry"`)
		return question
	},
	"an import": func(s *server) discord.Message { return s.previewOver("apple") },
	"an import into a library that has changed": func(s *server) discord.Message {
		preview := s.previewOver("apple")
		s.say(admin, "wordle-admin add", `words="berry"`)
		return preview
	},
	"a board with a hint": func(s *server) discord.Message {
		s.importWords("word,hint\ncomet,It has a tail")
		return s.say(admin, "wordle play", `puzzle="server"`)
	},
	"a new deck": func(s *server) discord.Message { return s.previewDeck("Sums", sums(8)) },
	"a deck that replaces one which has changed": func(s *server) discord.Message {
		s.importDeck("Sums", sums(6))
		preview := s.previewDeck("Sums", sums(8))
		s.replaceDeckBehindTheScenes("Sums")
		return preview
	},
	"a language that would spoil a library that has changed": func(s *server) discord.Message {
		s.say(admin, "wordle-admin add", `words="apple"`)
		question := s.say(admin, "wordle-admin setup", `language="ru"`)
		s.say(admin, "wordle-admin add", `words="berry"`)
		return question
	},
	"a language that would spoil the library": func(s *server) discord.Message {
		s.say(admin, "wordle-admin add", `words="apple"`)
		return s.say(admin, "wordle-admin setup", `language="ru"`)
	},
	"a paused recap": func(s *server) discord.Message {
		s.say(admin, "wordle-admin setup", `channel="5"`)
		s.must(s.store.PauseRecap(s.t.Context(), guild, 5))
		return s.setResults(6, mayPost)
	},
}

func firstArgument(customID string) (uint64, control.Route) {
	route, args := control.Parse(customID)
	return append(args, 0)[0], route
}

func (s *server) invite() discord.Message {
	invitation := s.say(ann, "memory duel", fmt.Sprintf(`opponent="%d"`, admin))
	s.duel, _ = firstArgument(s.labelled(invitation, "Accept"))
	return invitation
}

func (s *server) previewOver(word string) discord.Message {
	s.say(admin, "wordle-admin add", fmt.Sprintf("words=%q", word))
	s.upload = "crane\nplum\n"
	return s.say(admin, "wordle-admin import", `file="7"`)
}

// stakes describes all that a slip could cost the admin. Games that are untouched cost nothing.
func (s *server) stakes() string {
	ctx, p := s.t.Context(), s.player(admin)
	solo, err := s.store.Solo(ctx, admin, false)
	s.must(err)
	duel, err := s.store.Duel(ctx, s.duel)
	s.must(err)
	library, err := s.store.Library(ctx, guild)
	s.must(err)
	settings, err := s.store.Server(ctx, guild)
	s.must(err)
	decks, err := s.store.Decks(ctx, guild)
	s.must(err)
	var faces []memory.Face
	if solo.UnderWay(time.Now()) {
		faces = solo.Table.Faces
	}
	return fmt.Sprintln(p.Settings, p.Practice.Game.Guesses, s.today(admin).Guesses, fmt.Sprintf("%v", faces), solo.Table.Moves, duel.Phase, duel.Table.Moves,
		library.Words, decks, settings.Recap.Channel, settings.Recap.Paused, settings.Results, len(s.nonces))
}

// screen is a message, with the ID by which presses name it.
type screen struct {
	discord.Message
	id discord.ID
}

type place struct{ row, column int }

func (m screen) at(p place) (discord.Component, bool) {
	if p.row < 0 || p.row >= len(m.Rows) || p.column >= len(m.Rows[p.row]) {
		return discord.Component{}, false
	}
	return m.Rows[p.row][p.column], !m.Rows[p.row][p.column].Disabled
}

// use presses a button, or picks a select's first option, and returns what the admin then has before them.
func (s *server) use(m screen, component discord.Component) (commands.Reply, screen) {
	in := press(admin, component.CustomID)
	if in.Message.ID = m.id; m.Private {
		in.Message.Flags = int(discordgo.MessageFlagsEphemeral)
	}
	if component.Type == discord.Select {
		in.Data.Values = []string{component.Options[0].Value}
	}
	switch reply := s.do(in); reply.Type {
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
	languages *state.Languages
	locale    string
}

// run makes the first press in a server of its own, and has second make the other.
func (c doubleClick) run(t *testing.T, second func(s *server, before, after screen, first commands.Reply)) {
	inServerWith(t, c.languages, func(t *testing.T, s *server) {
		s.locale = c.locale
		var before screen
		var first commands.Reply
		after, labels := screen{openings[c.opening](s), 300}, []string{c.opening}
		for _, p := range c.path {
			time.Sleep(10 * time.Second)
			component, _ := after.at(p)
			before, labels = after, append(labels, component.Label)
			first, after = s.use(before, component)
		}
		single := s.stakes()
		time.Sleep(200 * time.Millisecond)
		if second(s, before, after, first); s.stakes() != single {
			t.Errorf("one click leaves\n%sand two leave\n%s", single, s.stakes())
		}
		if t.Failed() {
			t.Logf("the presses were %q", labels)
		}
	})
}

// check returns the screen that the first press leads to.
func (c doubleClick) check(t *testing.T) (next screen) {
	last := c.path[len(c.path)-1]
	// The second half comes before the screen has changed.
	c.run(t, func(s *server, before, after screen, first commands.Reply) {
		next = after
		component, _ := before.at(last)
		second, _ := s.use(before, component)
		if posts(second) {
			s.t.Error("the second half posts in public")
		}
		if first.Type == discord.Update && second.Type == discord.Update && textOf(first.Message) != textOf(second.Message) {
			s.t.Errorf("the first half reports\n%s\nand the second\n%s", textOf(first.Message), textOf(second.Message))
		}
	})
	// It lands on the next screen, which stays put at its foot or, if it is the same message, perhaps at its head.
	for _, fromFoot := range []bool{true, false} {
		c.run(t, func(s *server, before, after screen, _ commands.Reply) {
			landing := last
			if fromFoot {
				landing.row += len(after.Rows) - len(before.Rows)
			}
			if component, found := after.at(landing); found && component.Type == discord.Button && (fromFoot || after.id == before.id) {
				// A card that is turned by mistake costs nothing.
				if _, route := firstArgument(component.CustomID); route != control.Flip && route != control.FlipDaily {
					s.use(after, component)
				}
			}
		})
	}
	return next
}

// exploreScreens has visit make each press that the openings lead to, in servers like base's,
// and returns their routes.
func exploreScreens(t *testing.T, base doubleClick, visit func(doubleClick, *testing.T) screen) map[control.Route]bool {
	pressed := map[control.Route]bool{}
	for opening, open := range openings {
		var start screen
		inServerWith(t, base.languages, func(_ *testing.T, s *server) {
			s.locale = base.locale
			start = screen{Message: open(s)}
		})
		seen := map[string]bool{}
		var explore func(path []place, m screen)
		explore = func(path []place, m screen) {
			var places []place
			var routes []control.Route
			for row := range m.Rows {
				for column := range m.Rows[row] {
					// Of a board's cards, the last stands for all.
					component, enabled := m.at(place{row, column})
					if _, route := firstArgument(component.CustomID); enabled && isCard(route) && slices.Contains(routes, route) {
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
				pressed[routes[i]] = true
				click := doubleClick{opening, append(slices.Clip(path), p), base.languages, base.locale}
				if next := visit(click, t); !isCard(routes[i]) && !t.Failed() {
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
	textBoxes := []control.Route{control.Guess, control.CoopGuess, control.RaceGuess, control.SetChallenge, control.Find, control.Add, control.Respell, control.SetDate, control.SetMeaning, control.SetHint}
	for _, route := range commands.Routes() {
		if !pressed[route] && !slices.Contains(textBoxes, route) {
			t.Errorf("no screen of the test leads to route %q; add an opening", route)
		}
	}
}

func isCard(route control.Route) bool {
	return route == control.Flip || route == control.FlipDaily || route == control.FlipDuel || route == control.FlipParty
}
