package memory

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/viewtest"
	"tilebot/internal/view"
)

// turns has every kind of turn on a table where each card lies beside its twin: a miss, and then all the pairs.
func turns(size memory.Size) []memory.Table {
	table, cards := memory.Table{First: memory.None}, []memory.Card{0, 2}
	for card := range memory.Card(2 * size.Pairs()) {
		table.Faces, cards = append(table.Faces, memory.Face(card/2)), append(cards, card)
	}
	tables := []memory.Table{table}
	for i, card := range cards {
		table = viewtest.Played(table.Flip(card, viewtest.Noon.Add(time.Duration(i)*137*time.Second), time.Second))
		tables = append(tables, table)
	}
	return tables
}

// wholeGames draws each turn of each mode, with all its endings.
func wholeGames(v view.View, size memory.Size, look memory.Look, name string) map[string][]discord.Message {
	games := map[string][]discord.Message{}
	members := []together.Member{{ID: 1, Name: name}, {ID: 2, Name: name}, {ID: 3, Name: name}}
	for turn, table := range turns(size) {
		now, done := table.Flipped, table.Cleared()
		if turn > 10 {
			table.Moves += 100
		}
		for i, best := range []memory.Finish{{Moves: 99}, {Moves: table.Moves, Took: now.Sub(table.Started)}} {
			solo, daily := memory.Solo{Name: name, Look: look, Table: table, Best: best}, memory.Solo{Date: 1, Look: look, Table: table, Late: done && i == 0}
			games["solo"], games["daily"] = append(games["solo"], DrawSolo(v, 1, solo, now)), append(games["daily"], DrawSolo(v, 1, daily, now))
		}
		for i, phase := range []memory.Phase{memory.Playing, memory.Playing, memory.Resigned, memory.Claimed, memory.Finished, memory.Finished} {
			players := [2]memory.Duellist{{ID: 1, Name: name, Pairs: table.Found()}, {ID: 2, Name: name}}
			duel := memory.Duel{Players: players, Phase: phase, Winner: ids.Player(i % 2), Surplus: i == 4, Look: look, Table: table, Touched: now}
			games["duel"] = append(games["duel"], DrawDuel(v, duel, now.Add(time.Duration(i)*memory.IdleLimit)))
		}
		for seats := 1; seats <= len(members); seats++ {
			party := memory.Party{SharedGame: viewtest.SharedGame(""), PartyTable: memory.PartyTable{Look: look, Table: table, HoldEnds: now.Add(time.Second)}}
			// Someone who needs text can join at any time.
			if party.Needs.Text = seats == 2; turn > 0 {
				party.Members, party.Pairs = members[:seats], slices.Repeat([]int{table.Found()}, seats)
			}
			games["party"] = append(games["party"], DrawParty(v, party, now), DrawParty(v, party, now.Add(time.Minute)))
		}
	}
	return games
}

// shape describes a board by all that decides where its cards are. A line that a phone may break is given whole.
func shape(board discord.Message, cards int) (lines []string) {
	for line := range strings.SplitSeq(board.Content, "\n") {
		kind, room := "plain", headerRoom
		if rest, small := strings.CutPrefix(line, "-# "); small {
			kind, line, room = "small", rest, headerRoom*16/13
		}
		if strings.HasPrefix(line, "> ") {
			kind = "quoted"
		} else if span(line) > room {
			kind = fmt.Sprintf("%s, of %d px", line, span(line))
		}
		lines = append(lines, kind)
	}
	for _, card := range slices.Concat(board.Rows...)[:cards] {
		if (card.Emoji.Name == "") != (len(card.Label) == len("A1")) || len(card.Label) > len("A1") {
			lines = append(lines, "a wide card: "+card.Label)
		}
	}
	return append(lines, fmt.Sprint(len(board.Rows), " rows"))
}

func TestNoCardMovesInAWholeGame(t *testing.T) {
	views := viewtest.Played(view.NewSet(nil, nil))
	viewtest.EachLanguage(t, func(t *testing.T, v view.View) {
		v = views.For(v.Language.Code())
		v.HasLeaderboards, v.Themes.ByName["long"] = true, slices.Clone(v.Themes.ByName["fruit"])
		v.Themes.ByName["long"][1].Name = strings.Repeat("W", 32)
		faults := map[string]bool{}
		for i, name := range []string{"Ann", "Maximiliane von Hohenzollern III", strings.Repeat("Щ", 32), "WWWWWWW"} {
			size, look := memory.Sizes()[i], memory.Look{Theme: []string{"animals", "long"}[i/2], Text: i%2 == 1}
			for mode, boards := range wholeGames(v, size, look, name) {
				first := shape(boards[0], 2*size.Pairs())
				for _, board := range boards {
					if got := fmt.Sprintf("%q", shape(board, 2*size.Pairs())); got != fmt.Sprintf("%q", first) && !faults[got] {
						faults[got] = true
						t.Errorf("a %s game starts as %q, and becomes %s", mode, first, got)
					}
				}
			}
		}
	})
}
