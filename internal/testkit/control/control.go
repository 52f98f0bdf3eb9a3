// Package control reads and forges custom IDs as a client would, for tests, the demo and the bench.
// It shares nothing with the bot's own routes, so a change to one of those fails a test.
package control

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilebot/internal/game/player"
)

// Route says what a button, select or text box does.
type Route string

// The routes that have been released, each with its arguments. A board is its kind, and its date or ID.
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
	Home             Route = "/games"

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
	Undo        Route = "bu" // word handle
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

// Folded is the custom ID of a menu whose values are those of buttons.
const Folded = "*"

// ID returns the custom ID of a route with its arguments.
func (r Route) ID(args ...uint64) string {
	id := "1:" + string(r)
	for _, arg := range args {
		id += ":" + strconv.FormatUint(arg, 10)
	}
	return id
}

var linkValues = regexp.MustCompile(`\|\w+=[^|]*`)

// Parse returns the route and arguments of a custom ID. A link's route is its command, with the
// options that it leaves open. Any other text gives the empty route.
func Parse(id string) (Route, []uint64) {
	id, _, _ = strings.Cut(id, "#")
	if strings.HasPrefix(id, "/") {
		return Route(linkValues.ReplaceAllString(id, "")), nil
	}
	parts := strings.Split(id, ":")
	if len(parts) < 2 || parts[0] != "1" {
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

// Measure returns the number by which posted buttons name a leaderboard.
func Measure(measure player.Measure) uint64 {
	return uint64(slices.Index([]player.Measure{
		"", player.ByStreak, player.ByToday, player.ByWins, player.ByAverage,
		player.ByDailyMoves, player.ByBestMoves, player.ByDuelsWon,
		player.ByCoop, player.ByRaces, player.ByParty, player.ByPoints,
	}, measure))
}
