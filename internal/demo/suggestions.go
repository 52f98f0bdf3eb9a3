package demo

// suggestion is a command line that the page offers to run.
type suggestion struct {
	Line  string `json:"line"`
	About string `json:"about"`
	// Admin says that the page must switch to the admin first.
	Admin bool `json:"admin"`
	// NeedsFile says that the page must put the line in the command box, for the visitor to add a file.
	NeedsFile bool `json:"needs_file,omitempty"`
}

// gamesTogether lists the games in which the crowd plays along.
func gamesTogether() []suggestion {
	return []suggestion{
		{Line: "/wordle coop", About: "Find one word on one board"},
		{Line: "/wordle race", About: "Fewest guesses wins"},
		{Line: "/memory party", About: "Anyone can turn the cards"},
	}
}

// reminderSuggestion is also what the DM offers.
func reminderSuggestion() suggestion {
	return suggestion{Line: "/wordle settings reminder:20:00", About: "Finish a Wordle, and Next day brings a DM"}
}

// suggestions lists the best first.
func suggestions() []suggestion {
	return []suggestion{
		{Line: "/wordle play", About: "Find today's word in six guesses"},
		{Line: "/memory play", About: "Turn up cards and find the pairs"},
		{Line: "/wordle-admin setup #general", About: "Finish a Wordle, and Next day brings a recap", Admin: true},
		reminderSuggestion(),
		{Line: "/wordle-admin setup language:de", About: "German words, and public messages in German", Admin: true},
		{Line: "/wordle archive", About: "Play, skip two days, and find the word that you missed"},
		{Line: "/wordle-admin setup #general ping:@Players champion:@Champion", About: "Go to Month’s end and win. Next day brings the podium", Admin: true},
		{Line: "/wordle-admin setup results:#general", About: "Finish a Wordle, and one post shows the scores", Admin: true},
		{Line: "/wordle practice", About: "A random word, as often as you like"},
		{Line: "/wordle leaderboard", About: "Who has the longest streak"},
		{Line: "/memory duel Cleo", About: "Then play as Cleo to accept"},
		{Line: "/wordle-admin library", About: "Edit this server's own words", Admin: true},
		{Line: "/wordle-admin import", About: "Bring words, meanings and hints from a spreadsheet", Admin: true, NeedsFile: true},
		{Line: "/wordle-admin setup server days:Mon-Fri", About: "Play this server's own words, on weekdays only", Admin: true},
		{Line: "/wordle-admin results", About: "Finish a Wordle, and download everyone's results", Admin: true},
		{Line: "/memory-admin import", About: "Make a deck from a file of pairs, such as perro,dog", Admin: true, NeedsFile: true},
	}
}
