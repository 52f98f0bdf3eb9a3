// Package control is the grammar of custom IDs: "1:route:number:number".
//
// Buttons outlive releases, so a route's name and arguments are fixed for good;
// a change takes a new route. Arguments are numbers and routes are not words,
// so an ID cannot hold an answer, a guess or anything else that a user typed.
package control

import (
	"slices"
	"strconv"
	"strings"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
)

// Route says what a button, select or text box does.
type Route string

// The routes, each with its arguments. A board is the two numbers of [Board].
const (
	Play             Route = "wp" // puzzle
	AskGuess         Route = "wa" // board, length
	Guess            Route = "wg" // board
	Share            Route = "ws" // board
	Analyse          Route = "wn" // board
	Practise         Route = "wr" // length, perhaps language
	ConfirmPractice  Route = "wy" // game to give up, length, perhaps language
	Resume           Route = "wo" // board
	PickBoard        Route = "wl" // number of the select; its values are IDs of Resume
	PlaceGuess       Route = "wh" // board, held guess
	CancelGuess      Route = "wx" // held guess
	TakeHint         Route = "wi" // board
	ShowMonth        Route = "hm" // puzzle, month
	PickDate         Route = "hd" // puzzle, number of the select; its values are dates
	PlayThere        Route = "wt" // server
	StopReminders    Route = "pr"
	SetChallenge     Route = "cs" // perhaps language
	TakeChallenge    Route = "ct" // challenge
	RefreshChallenge Route = "cr" // challenge
	TurnPage         Route = "lp" // asker, measure, puzzle, page, perhaps 1 for private, perhaps a month that is over
	PostPage         Route = "lo" // measure, puzzle, page, perhaps a month that is over
	ShowSettings     Route = "ps"
	AskErase         Route = "pa"
	Erase            Route = "pe"
	Dismiss          Route = "no"

	Flip           Route = "mf" // owner, deal, message, card
	FlipDaily      Route = "md" // owner, deal, message, card
	Restart        Route = "mr" // owner, deal, message
	NewGame        Route = "mn"
	DailyDeal      Route = "mt"
	PlayMedium     Route = "mm"
	ResumeGame     Route = "mk" // perhaps 1 for private
	ShareDeal      Route = "ms" // date
	ConfirmRestart Route = "mx" // deal, message, post
	ConfirmDeal    Route = "my" // deal to give up, size, theme handle, perhaps 1 for private

	Accept        Route = "da" // duel
	Decline       Route = "dd" // duel
	FlipDuel      Route = "df" // duel, turn, card
	Resign        Route = "dr" // duel
	Claim         Route = "dc" // duel
	ConfirmResign Route = "dy" // duel, post

	AskCoopGuess Route = "oa" // game, drawing, length
	CoopGuess    Route = "og" // game, drawing
	RefreshCoop  Route = "or" // game, drawing
	NextWord     Route = "on" // length, perhaps language

	JoinRace     Route = "xj" // game
	StartRace    Route = "xs" // game
	RefreshRace  Route = "xr" // game
	OpenLane     Route = "xb" // game
	AskRaceGuess Route = "xa" // channel, game, length
	RaceGuess    Route = "xg" // channel, game
	Rematch      Route = "xm" // game

	FlipParty    Route = "tf" // game, card
	RefreshParty Route = "tr" // game
	NextParty    Route = "tn" // game

	ShowLibrary Route = "bp" // page
	PickWord    Route = "bw" // page
	AskFind     Route = "bq"
	Find        Route = "bf"
	AskAdd      Route = "bn" // page
	Add         Route = "ba" // page
	AskSpelling Route = "bs" // page, word handle
	Respell     Route = "br" // page, word handle
	AskDate     Route = "bt" // page, word handle
	SetDate     Route = "bd" // page, word handle
	AskMeaning  Route = "bg" // page, word handle
	SetMeaning  Route = "bm" // page, word handle
	AskHint     Route = "bi" // page, word handle
	SetHint     Route = "bh" // page, word handle
	Remove      Route = "bx" // page, word handle
	AskClear    Route = "bk" // page
	Clear       Route = "bc" // library revision, perhaps times asked before

	ImportAdd     Route = "ia" // draft, perhaps its file's layout
	ImportReplace Route = "ir" // draft, library revision, perhaps times asked before, perhaps its file's layout
	ImportLayout  Route = "il" // draft, number of the select; its values are layouts
	ImportCancel  Route = "ic"

	DeckLayout    Route = "kl" // draft, number of the select; its values are layouts
	SaveDeck      Route = "ks" // draft, layout, deck revision, times asked before
	ShowDecks     Route = "kp"
	PickDeck      Route = "kw" // its values are deck handles
	ExportDeck    Route = "ke" // deck handle
	AskRemoveDeck Route = "ka" // deck handle
	RemoveDeck    Route = "kx" // deck handle, deck revision

	ShowSetup      Route = "rs"
	ListHidden     Route = "rh" // page
	RecapOff       Route = "ro"
	RecapResume    Route = "rr"
	ResultsOff     Route = "rx"
	PingOff        Route = "rp"
	ChampionOff    Route = "rc"
	ChangeLanguage Route = "rl" // language, library revision, times asked before
)

const version = "1"

// ID returns the custom ID of a route with its arguments.
func (r Route) ID(args ...uint64) string {
	var buffer [100]byte
	id := append(append(buffer[:0], version+":"...), r...)
	for _, arg := range args {
		id = strconv.AppendUint(append(id, ':'), arg, 10)
	}
	return string(id)
}

// Opening returns the custom ID for one opening of a text box. Phones remember what
// was typed by this ID, and would show it again.
func Opening(id string, interaction uint64) string {
	return id + "#" + strconv.FormatUint(interaction, 10)
}

// Parse undoes [Route.ID] and [Opening]. Anything else gives the empty route.
func Parse(id string) (Route, []uint64) {
	id, _, _ = strings.Cut(id, "#")
	parts := strings.Split(id, ":")
	if len(parts) < 2 || parts[0] != version {
		return "", nil
	}
	args := make([]uint64, len(parts)-2)
	for i := range args {
		var err error
		if args[i], err = strconv.ParseUint(parts[i+2], 10, 64); err != nil {
			return "", nil
		}
	}
	return Route(parts[1]), args
}

// WithExtras adds to args those that a control may lack, less any zeros at their end.
func WithExtras(args []uint64, extras ...uint64) []uint64 {
	for len(extras) > 0 && extras[len(extras)-1] == 0 {
		extras = extras[:len(extras)-1]
	}
	return append(args, extras...)
}

// Flag returns the argument that stands for set.
func Flag(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// WithPrivate adds to args the last argument of a control that keeps its reply private.
func WithPrivate(private bool, args ...uint64) []uint64 { return WithExtras(args, Flag(private)) }

// codes numbers values by their place in it. New values go at the end.
type codes[T comparable] []T

// Code returns the number of value.
func (c codes[T]) Code(value T) uint64 { return uint64(slices.Index(c, value)) }

// Value returns the value with that number, or the zero value.
func (c codes[T]) Value(code uint64) (value T) {
	if code < uint64(len(c)) {
		value = c[code]
	}
	return value
}

// Measures has the numbers by which IDs name what a leaderboard ranks by.
var Measures = codes[player.Measure]{
	"", player.ByStreak, player.ByToday, player.ByWins, player.ByAverage,
	player.ByDailyMoves, player.ByBestMoves, player.ByDuelsWon,
	player.ByCoop, player.ByRaces, player.ByParty, player.ByPoints,
}

// Kinds of board beyond the puzzles' own numbers.
const (
	practiceBoard  = 100
	challengeBoard = 101
	// archiveBoards is added to a puzzle's number.
	archiveBoards = 200
)

// Board returns the two arguments that name a board: its kind, and its date or ID.
func Board(ref player.Ref) []uint64 {
	switch ref.Mode {
	case player.Practice:
		return []uint64{practiceBoard, ref.ID}
	case player.Challenge:
		return []uint64{challengeBoard, ref.ID}
	case player.Archive:
		return []uint64{archiveBoards + wordle.CodeOf(ref.Series.Puzzle), uint64(ref.Date)}
	default:
		return []uint64{wordle.CodeOf(ref.Series.Puzzle), uint64(ref.Date)}
	}
}

// Ref undoes [Board], for a button pressed in server.
func Ref(args []uint64, server uint64) player.Ref {
	switch args[0] {
	case practiceBoard:
		return player.Ref{Mode: player.Practice, ID: args[1]}
	case challengeBoard:
		return player.Ref{Mode: player.Challenge, ID: args[1]}
	}
	mode, puzzle := player.Daily, args[0]
	if puzzle%wordle.CodeStep > archiveBoards {
		mode, puzzle = player.Archive, puzzle-archiveBoards
	}
	return player.Ref{Mode: mode, Series: player.SeriesOf(wordle.PuzzleCoded(puzzle), server), Date: calendar.Date(args[1])}
}
