package state_test

import (
	"errors"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/once"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/cards"
	"tilebot/state/core"
)

// The players of the stories.
const ann, bob, cy, fay, ivy, lou = 1, 2, 3, 6, 9, 12

// gamesCounted returns how many games of each sort every player has finished.
func gamesCounted(b *statetest.Rig) map[string]int {
	people, counts := facts{}, map[string]int{}
	for id := ids.Player(1); id <= 13; id++ {
		people[id.Text()] = shownPlayer(b, id)
	}
	isCount := regexp.MustCompile(`\.played$|\.memory\.(cleared|won|drawn|lost)$`)
	for path, count := range fieldsOf(b, people) {
		if isCount.MatchString(path) {
			counts[path[1:]], _ = strconv.Atoi(count)
		}
	}
	return counts
}

// wantCounted checks what has been counted since before, and that an export and an import count nothing again.
func wantCounted(b *statetest.Rig, before, want map[string]int) {
	b.T.Helper()
	for _, b := range []*statetest.Rig{b, b.Copy()} {
		b.Must(b.Settle(b.T.Context(), b.Now))
		added := gamesCounted(b)
		for path, count := range before {
			added[path] -= count
		}
		maps.DeleteFunc(added, func(_ string, count int) bool { return count == 0 })
		statetest.WantSame(b.T, "games counted", want, added)
	}
}

// solve has a player find the word of a board on which they have made some guesses.
func solve(b *statetest.Rig, action core.Action, ref player.Ref, guesses int) {
	b.T.Helper()
	board, err := b.ResumeBoard(b.T.Context(), action, ref)
	b.Must(err)
	action.ID = statetest.NewID()
	board, err = b.Guess(b.T.Context(), action, board.Ref, board.Game.Answer)
	if b.Must(err); !board.Game.Won() || len(board.Game.Guesses) != guesses+1 {
		b.T.Errorf("%+v has ended as %+v", ref, board.Game)
	}
}

func boardOf(mode player.Mode, puzzle wordle.Puzzle, date calendar.Date) player.Ref {
	return player.Ref{Mode: mode, Series: player.Series{Puzzle: puzzle}, Date: date}
}

// playOnMemory finishes the games that both stories have: Bob's own two, an invitation and a duel.
func playOnMemory(b *statetest.Rig) {
	b.ClearSolo(bob, false)
	b.ClearSolo(bob, true)
	b.Accept(bob, together.Ref{ID: 9044})
	b.ClearDuel(bob, together.Ref{ID: 9044})
	b.ClearDuel(ann, together.Ref{ID: 9045})
	// A job that comes again counts nothing, whichever release has counted its duel.
	for duel := ids.Action(9041); duel <= 9046; duel++ {
		b.Queue(store.JobOf(countJob, duel), b.Now)
	}
}

func playOnFormat1(b *statetest.Rig) {
	before := gamesCounted(b)
	solve(b, b.By(bob), boardOf(player.Daily, wordle.English5, 0), 1)
	solve(b, b.By(bob), player.Ref{Mode: player.Practice, ID: 9011}, 1)
	solve(b, b.By(bob), player.Ref{Mode: player.Challenge, ID: 9001}, 1)
	playOnMemory(b)
	if words, err := b.Draft(b.T.Context(), b.By(ann), 9081); err != nil || len(words) == 0 {
		b.T.Errorf("the draft is %v: %v", words, err)
	}
	wantCounted(b, before, map[string]int{
		"1.memory.won": 1, "1.memory.lost": 1, "2.memory.won": 1, "2.memory.lost": 1, "2.memory.cleared": 2, "2.puzzles.en5.played": 1,
	})
}

func playOnFormat2(b *statetest.Rig) {
	ctx, before := b.T.Context(), gamesCounted(b)
	solve(b, b.By(ivy), boardOf(player.Daily, wordle.English5, 0), 1)
	solve(b, b.In(902, fay), boardOf(player.Daily, wordle.ServerWords, 0), 1)
	solve(b, b.In(902, fay), player.Ref{Mode: player.Practice, ID: 9011}, 1)
	_, held, err := b.PlaceGuess(ctx, b.By(lou), player.Ref{Mode: player.Practice, ID: 9012}, 9021)
	if b.Must(err); held != "planet" {
		b.T.Errorf("the held guess is %q", held)
	}
	solve(b, b.By(lou), player.Ref{Mode: player.Practice, ID: 9012}, 2)
	solve(b, b.By(cy), boardOf(player.Archive, wordle.English5, 20647), 2)
	solve(b, b.In(902, fay), boardOf(player.Archive, wordle.ServerWords, 20658), 1)
	solve(b, b.By(bob), player.Ref{Mode: player.Challenge, ID: 9002}, 1)
	playOnMemory(b)
	playOnTogether(b)
	wantSharesKept(b)
	words, errDraft := b.Draft(ctx, b.By(ann), 9081)
	file, errFile := b.File(ctx, b.By(cy), 9082)
	if b.Must(errors.Join(errDraft, errFile)); len(words) == 0 || len(file.Data) == 0 {
		b.T.Errorf("the drafts are %v and %+v", words, file)
	}
	// After an import, a race waits for its deleted racer until its deadline.
	b.Pass(wordle.RaceLasts)
	wantCounted(b, before, map[string]int{
		"1.memory.won": 1, "1.memory.lost": 1, "2.memory.won": 1, "2.memory.lost": 1, "2.memory.cleared": 2,
		"9.puzzles.en5.played": 1, "6.puzzles.server:902.played": 1, "3.archive.played": 1, "6.archive.played": 1,
		"2.together.coop.played": 1, "9.together.coop.played": 1,
		"1.together.races.played": 2, "3.together.races.played": 2, "1.together.party.played": 1, "3.together.party.played": 1,
	})
}

func playOnTogether(b *statetest.Rig) {
	var coop wordle.Coop
	for i, word := range strings.Fields("fuego playa clase limon avion negro campo") {
		coop = b.GuessInCoop([]ids.Player{bob, ivy}[i%2], together.Ref{Channel: 75, ID: 9053}, word)
	}
	if !coop.Game.Won() || len(coop.Game.Guesses) != 9 || coop.Run() != 2 {
		b.T.Errorf("the co-op game has ended as %+v", coop)
	}

	lobby, running := together.Ref{Channel: 76, ID: 9062}, together.Ref{Channel: 77, ID: 9063}
	b.StartRace(ann, lobby)
	for _, racer := range []ids.Player{ann, cy} {
		b.GuessInRace(racer, lobby, "lemon")
		b.GuessInRace(racer, running, "fuego")
	}

	flip := func(party memory.Party, a core.Action) (memory.Party, error) {
		return party.Flip(a.Member(), statetest.NextCard(party.Table), a.At, 0)
	}
	for cleared := false; !cleared; {
		cleared = statetest.Move(b, cards.Parties, cy, together.Ref{Channel: 78, ID: 9072}, flip).Table.Cleared()
	}
}

func wantSharesKept(b *statetest.Rig) {
	b.T.Helper()
	daily := boardOf(player.Daily, wordle.English5, 20670)
	own := player.Ref{Mode: player.Daily, Series: player.SeriesOf(wordle.ServerWords, 900), Date: 20670}
	for i, c := range []struct {
		by    ids.Player
		key   once.Key
		first bool
	}{
		{ann, daily.SharedIn(70), false},
		{ann, own.SharedIn(70), false},
		{fay, player.Ref{Mode: player.Practice, ID: 10461}.SharedIn(70), false},
		{ann, 9084, false},
		{ann, daily.SharedIn(71), true},
	} {
		if first, err := b.Once(b.T.Context(), b.By(c.by), c.key); err != nil || first != c.first {
			b.T.Errorf("share %d is the first: %t, %v", i, first, err)
		}
	}
}
