// Package setup is how admins run the bot in their server: its settings, channels and roles, hidden
// members and the results file. It also draws the recap and the results post.
package setup

import (
	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/state/posts"
	"tilebot/state/recaps"
	"tilebot/state/setups"
)

const (
	toShowSetup      route.Plain                = "rs"
	toRecapOff       route.Plain                = "ro"
	toRecapResume    route.Plain                = "rr"
	toResultsOff     route.Plain                = "rx"
	toPingOff        route.Plain                = "rp"
	toChampionOff    route.Plain                = "rc"
	toChangeLanguage route.With[languageAnswer] = "rl"
	// toListHidden has a page.
	toListHidden route.With[int] = "rh"
)

// Feature has the commands and controls of a server's setup.
var Feature = chat.ForAdmins(chat.Feature{
	Commands: []chat.Command{
		chat.Slash("wordle-admin setup", "command.setup", page(overview).setUp, chat.Admin, settingOptions...),
		page(recapPage).at(toRecap), page(resultsPage).at(toResults), page(puzzlePage).at(toPuzzle),
		chat.Slash("wordle-admin hide", "command.hide", hiding(func(was bool) bool { return !was }), chat.Admin,
			memberOption),
		chat.Screen(string(toHide[1:]), hiding(func(bool) bool { return true }), chat.Admin, memberOption),
		chat.Screen(string(toUnhide[1:]), hiding(func(bool) bool { return false }), chat.Admin, memberOption),
		chat.Slash("wordle-admin results", "command.results", exportResults, chat.Admin|chat.FileWork,
			chat.Labelled("label.from", chat.Text("from", "option.from", 100)),
			chat.Labelled("label.to", chat.Text("to", "option.to", 100)), chat.WhichPuzzle),
	},
	Controls: []chat.Control{
		chat.OnPlain(toShowSetup, "setup", page(overview).setUp),
		chat.OnPlain(toRecapOff, "recap", page(recapPage).applying(setups.Setup{RecapOff: true})),
		chat.OnPlain(toRecapResume, "recap", resumeRecap, chat.Guards),
		chat.OnPlain(toResultsOff, "setup", page(resultsPage).applying(setups.Setup{ResultsOff: true})),
		chat.OnPlain(toPingOff, "setup", page(recapPage).applying(setups.Setup{PingOff: true})),
		chat.OnPlain(toChampionOff, "setup", page(resultsPage).applying(setups.Setup{ChampionOff: true})),
		chat.On(toChangeLanguage, "setup", confirmLanguage, chat.FileWork),
		chat.On(toListHidden, "setup", listHidden),
	},
	Refusals: []chat.Refusal{
		chat.Is(recaps.ErrTooManyMembers, "register.too_many_members"),
		chat.Is(recaps.ErrTooManyAttempts, "register.too_many_games"),
	},
	Posts: map[posts.Kind]chat.DrawPost{posts.Results: resultsPost},
})
