package commands

import (
	"cmp"
	"context"

	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/view/control"
	"tilebot/state"
)

// lastPage bounds the rows that a page number in a custom ID can make us read.
const lastPage = 100_000

var (
	wordleMeasures = map[string]player.Measure{
		"": player.ByStreak, "streak": player.ByStreak, "today": player.ByToday, "wins": player.ByWins, "average": player.ByAverage, "points": player.ByPoints,
		"coop": player.ByCoop, "races": player.ByRaces,
	}
	memoryMeasures = map[string]player.Measure{
		"": player.ByDailyMoves, "today": player.ByDailyMoves, "best": player.ByBestMoves, "duels": player.ByDuelsWon, "party": player.ByParty,
	}
)

func wordleLeaderboard(ctx context.Context, r *request) (Reply, error) {
	puzzle, err := r.puzzle()
	if err != nil {
		return Reply{}, err
	}
	return r.postLeaderboard(ctx, wordleMeasures, player.ByPoints, puzzle)
}

func memoryLeaderboard(ctx context.Context, r *request) (Reply, error) {
	return r.postLeaderboard(ctx, memoryMeasures, player.ByParty, "")
}

// postLeaderboard ranks by one of measures, or by monthly if only a period is given.
func (r *request) postLeaderboard(ctx context.Context, measures map[string]player.Measure, monthly player.Measure, puzzle wordle.Puzzle) (Reply, error) {
	by, _ := discord.Option[string](r.in, "by")
	period, _ := discord.Option[string](r.in, "period")
	wish := pageWish{measure: measures[by], puzzle: puzzle, last: period == "last"}
	if by == "" && period != "" {
		wish.measure = monthly
	}
	page, err := r.leaderboard(ctx, wish)
	if err != nil {
		return Reply{}, err
	}
	reply := send(r.drawPage(page, r.private()))
	if page.Hidden {
		reply.FollowUp = new(view.Notice(r.view.Say("hidden.you")))
	}
	return reply, nil
}

func (r *request) drawPage(page player.Page, private bool) discord.Message {
	return r.seenBy(private).Leaderboard(page, r.action.Player, r.action.Name, private)
}

// turnPage turns the message for whoever called it up. Anyone else gets a private
// copy, so that two readers do not turn each other's pages.
func turnPage(ctx context.Context, r *request) (Reply, error) {
	page, err := r.pageNamed(ctx, r.args[1:], r.args[5])
	switch {
	case err != nil:
		return Reply{}, err
	case r.args[0] == r.action.Player:
		return update(r.drawPage(page, r.args[4] != 0)), nil
	}
	return send(r.drawPage(page, true)), nil
}

// postPage shows everyone the page that a private leaderboard is at, once.
func postPage(ctx context.Context, r *request) (Reply, error) {
	page, err := r.pageNamed(ctx, r.args, r.args[3])
	if err != nil {
		return Reply{}, err
	}
	switch first, err := r.store.Once(ctx, r.action, r.action.Press); {
	case err != nil:
		return Reply{}, err
	case !first:
		return Reply{}, r.mistake("leaderboard.posted")
	}
	return send(r.drawPage(page, false)), nil
}

// pageNamed returns the page that a control's measure, puzzle and number name. month is
// set if it was over when the control was drawn.
func (r *request) pageNamed(ctx context.Context, args []uint64, month uint64) (player.Page, error) {
	return r.leaderboard(ctx, pageWish{control.Measures.Value(args[0]), wordle.PuzzleCoded(args[1]), int(min(args[2], lastPage)), month != 0, calendar.Month(month)})
}

type pageWish struct {
	measure player.Measure
	puzzle  wordle.Puzzle
	number  int
	// last asks for the month before the player's, which must be month if that is set.
	last  bool
	month calendar.Month
}

func (r *request) leaderboard(ctx context.Context, wish pageWish) (player.Page, error) {
	switch {
	case wish.measure == "":
		return player.Page{}, errUnknown
	case wish.last && !wish.measure.Monthly():
		return player.Page{}, r.mistake("leaderboard.not_monthly")
	}
	visitor, err := r.visit(ctx)
	if err != nil {
		return player.Page{}, err
	}
	ranking := player.Ranking{Measure: wish.measure, Date: visitor.Today}
	if wish.measure.ByPuzzle() {
		ranking.Puzzle = cmp.Or(wish.puzzle, visitor.Puzzle)
	}
	if last := visitor.Today.Month() - 1; wish.month != 0 && wish.month < last {
		return player.Page{}, r.mistake("leaderboard.month_gone")
	} else if wish.last {
		ranking.Date = cmp.Or(wish.month, last).Last()
	}
	if wish.last && wish.puzzle == "" && wish.measure.ByPuzzle() {
		season, err := r.store.Season(ctx, r.action.Server, ranking.Date.Month(), r.action.At)
		if err != nil {
			return player.Page{}, err
		}
		ranking.Puzzle = season.Ranking.Puzzle
	}
	page, err := r.store.Page(ctx, state.PageRequest{Scope: r.action.Server, Ranking: ranking, Number: wish.number, Player: r.action.Player, At: r.action.At})
	page.Past = wish.last
	return page, err
}

// subject returns the player that a stats command is about, and their name.
func (r *request) subject(ctx context.Context) (state.Visitor, *player.Player, string, error) {
	visitor, err := r.visit(ctx)
	if err != nil {
		return visitor, nil, "", err
	}
	person, given := r.in.Person("player")
	if !given {
		person = r.in.Invoker()
	}
	p, err := r.store.Player(ctx, uint64(person.User.ID), r.action.At)
	return visitor, p, person.Name(), err
}

func wordleStats(ctx context.Context, r *request) (Reply, error) {
	puzzle, err := r.puzzle()
	if err != nil {
		return Reply{}, err
	}
	visitor, p, name, err := r.subject(ctx)
	if err != nil {
		return Reply{}, err
	}
	series := player.SeriesOf(cmp.Or(puzzle, visitor.Puzzle), r.action.Server)
	switch {
	case puzzle == wordle.ServerWords && r.action.Server == 0:
		return Reply{}, state.ErrNoServer
	case puzzle == "":
		series = p.Plays(series, func(other player.Series) bool {
			return other == player.SeriesOf(other.Puzzle, r.action.Server) && other.Puzzle.Among(r.languages)
		}, r.action.At)
	}
	return send(r.view.WordleStats(name, p, series, visitor.Settings.Tiles)), nil
}

func memoryStats(ctx context.Context, r *request) (Reply, error) {
	_, p, name, err := r.subject(ctx)
	if err != nil {
		return Reply{}, err
	}
	return send(r.view.MemoryStats(name, p.Memory, p.Together)), nil
}
