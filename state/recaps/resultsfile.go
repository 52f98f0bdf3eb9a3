package recaps

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/libraries"
	"tilebot/state/players"
)

// These bound a results file.
const (
	mostMembers  = 5000
	mostAttempts = 50_000
)

// Why a results file is not made.
var (
	ErrTooManyMembers  = errors.New("more members have played than a results file holds")
	ErrTooManyAttempts = errors.New("the dates have more games than a results file holds")
)

// FileRequest asks how a server's members did in a puzzle from First to Last.
type FileRequest struct {
	Server      ids.Server
	Puzzle      wordle.Puzzle
	First, Last calendar.Date
	At          time.Time
}

// ResultsFile reads one, which is whole for the last [player.ResultsDays] days.
// The server's roster says whose records to read.
func (s Recaps) ResultsFile(ctx context.Context, request FileRequest) (player.ResultsFile, error) {
	r := s.DB.Reader(ctx)
	inOrder := 0 < request.First && request.First <= request.Last && request.Last-request.First <= 366
	r.Fail(cmp.Or(s.CheckPuzzle(request.Puzzle), core.Need(inOrder, "dates in order, at most a year apart")))
	roster, total := leaderboards.PlayedSince(r, request.Server, request.First, mostMembers, request.At)
	if total > mostMembers {
		return player.ResultsFile{}, ErrTooManyMembers
	}
	file := player.ResultsFile{Words: s.spentWords(r, request)}
	var mu sync.Mutex
	attempts := 0
	r.Fail(store.Each(ctx, roster, func(ctx context.Context, id ids.Player) error {
		r, record, history := s.DB.Reader(ctx), players.Records.At(id), players.Histories.At(id)
		r.Load(record.Key, history.Key)
		p := &record.Read(r).Data
		played := p.Attempts(request.Server, request.Puzzle, history.Read(r).Data, request.First, request.Last)
		mu.Lock()
		defer mu.Unlock()
		if len(played) > 0 {
			member := player.MemberResults{Player: id, Name: p.Servers[request.Server].Name, Attempts: played}
			file.Members, attempts = append(file.Members, member), attempts+len(played)
		}
		if attempts > mostAttempts {
			return ErrTooManyAttempts
		}
		return r.Err()
	}))
	slices.SortFunc(file.Members, func(a, b player.MemberResults) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Player, b.Player))
	})
	return file, r.Err()
}

// spentWords returns the words that a results file may show. Admins know their server's own.
func (s Recaps) spentWords(r *store.Reader, request FileRequest) map[calendar.Date]string {
	series, words := player.SeriesOf(request.Puzzle, request.Server), wordle.Fixed{}
	// Later dates are read too, as one of them may have the same word.
	for month := request.First.Month(); month <= (calendar.DateOf(request.At, time.UTC) + 1).Month(); month++ {
		maps.Copy(words, core.Answers(series, month).Read(r).Data)
	}
	spelled := s.Languages().First(series.Puzzle.Language()).Spelled
	if series.Server != 0 {
		spelled = func(word string) string { return cmp.Or(libraries.ReadNotes(r, series.Server)[word].Spelling, word) }
	}
	spent := map[calendar.Date]string{}
	for date, word := range words {
		_, live := words.Playing(word, request.At)
		if request.First <= date && date <= request.Last && (!live || series.Server != 0) {
			spent[date] = spelled(word)
		}
	}
	return spent
}
