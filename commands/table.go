package commands

import (
	"context"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

// entry is a handler and what it takes to reach it.
type entry struct {
	run    func(context.Context, *request) (Reply, error)
	needs  access
	public bool
	lane   lane
	// urgent marks a text box or a suggestion, which cannot be deferred. It does without the store if it must.
	urgent bool
	// asks names an option without which the command opens a text box.
	asks string
	// For a control: its name in logs and metrics, and the arguments in its ID.
	label string
	args  int
	// extra is how many more it may have, which buttons of earlier releases lack.
	extra int
}

// command is a subcommand. Its description, like a group's, names a message.
type command struct {
	name, description string
	options           []option
	entry
}

type group struct {
	name, description string
	needs             access
	commands          []command
}

func commandTable(v view.View) []group {
	d := describer{v}
	puzzle, whose := d.puzzle("option.puzzle"), d.option(discord.UserOption, "player", "option.player")
	size := d.choose("size", "option.size",
		d.choice("small", "choice.small"), d.choice("medium", "choice.medium"), d.choice("large", "choice.large"), d.choice("huge", "choice.huge"))
	theme := d.suggested("theme", "option.theme")
	length := d.number("length", "option.length", language.MinLength, language.MaxLength)
	inLanguage := d.language("option.language")
	period := d.choose("period", "option.period", d.choice("this", "choice.this_month"), d.choice("last", "choice.last_month"))
	private := d.option(discord.BooleanOption, "private", "option.private")

	return []group{{"wordle", "command.wordle", anyone, []command{
		{"guess", "command.guess", []option{required(d.text("word", "option.guess", 100)), puzzle}, entry{run: guessByCommand}},
		{"play", "command.play", []option{puzzle}, entry{run: playByCommand}},
		{"practice", "command.practice", []option{length, inLanguage}, entry{run: practiseByCommand}},
		{"archive", "command.archive", []option{d.text("date", "option.date", 100), puzzle}, entry{run: openArchive}},
		{"challenge", "command.challenge", []option{d.text("word", "option.challenge", 100), inLanguage}, entry{run: challengeByCommand, needs: company, asks: "word"}},
		{"coop", "command.coop", []option{length, inLanguage}, entry{run: openCoop, needs: company, public: true}},
		{"race", "command.race", []option{length, inLanguage}, entry{run: openRace, needs: company, public: true}},
		{"leaderboard", "command.leaderboard", []option{
			d.choose("by", "option.wordle_by",
				d.choice("streak", "choice.streak"), d.choice("today", "choice.today"), d.choice("wins", "choice.wins"), d.choice("average", "choice.average"),
				d.choice("coop", "choice.coop"), d.choice("races", "choice.races"), d.choice("points", "choice.points")),
			puzzle, private, period,
		}, entry{run: wordleLeaderboard, needs: inServer, public: true}},
		{"stats", "command.wordle_stats", []option{whose, puzzle}, entry{run: wordleStats}},
		{"settings", "command.settings", []option{
			d.option(discord.BooleanOption, "hard", "option.hard"),
			d.choose("tiles", "option.tiles", d.choice("standard", "choice.standard"), d.choice("contrast", "choice.contrast"), d.choice("text", "choice.text")),
			d.suggested("timezone", "option.own_zone"), d.reminder(), d.language("option.own_language", d.choice(automatic, "choice.auto_language")),
		}, entry{run: settings}},
		{"help", "command.help", nil, entry{run: help}},
	}}, {"memory", "command.memory", anyone, []command{
		{"play", "command.memory_play", []option{size, theme, private}, entry{run: playMemory, public: true}},
		{"duel", "command.duel", []option{
			required(d.option(discord.UserOption, "opponent", "option.opponent")), size, theme,
		}, entry{run: invite, needs: company, public: true}},
		{"party", "command.party", []option{size, theme}, entry{run: openParty, needs: company, public: true}},
		{"daily", "command.daily", nil, entry{run: playDaily}},
		{"leaderboard", "command.leaderboard", []option{
			d.choose("by", "option.memory_by",
				d.choice("today", "choice.daily_deal"), d.choice("best", "choice.best"), d.choice("duels", "choice.duels"), d.choice("party", "choice.party")),
			private, period,
		}, entry{run: memoryLeaderboard, needs: inServer, public: true}},
		{"stats", "command.memory_stats", []option{whose}, entry{run: memoryStats}},
	}}, {"wordle-admin", "command.admin", admin, []command{
		{"library", "command.library", nil, entry{run: openLibrary}},
		{"add", "command.add", []option{required(d.text("words", "option.words", 6000))}, entry{run: addByCommand}},
		{"import", "command.import", []option{required(d.option(discord.AttachmentOption, "file", "option.file"))}, entry{run: previewImport, lane: files}},
		{"export", "command.export", nil, entry{run: exportLibrary, lane: files}},
		{"setup", "command.setup", []option{
			d.puzzle("option.default_puzzle"), d.suggested("timezone", "option.server_zone"),
			d.channel("channel", "option.channel"), d.number("hour", "option.hour", 0, 23),
			d.channel("results", "option.results"), d.option(discord.RoleOption, "ping", "option.ping"), d.option(discord.RoleOption, "champion", "option.champion"),
			d.suggested("days", "option.days"),
			d.choose("guesses", "option.guesses", d.choice(listedGuesses, "choice.listed_guesses"), d.choice(anyGuesses, "choice.any_guesses")),
			d.language("option.server_language"),
		}, entry{run: setUp}},
		{"hide", "command.hide", []option{required(d.option(discord.UserOption, "member", "option.member"))}, entry{run: hide}},
		{"results", "command.results", []option{d.text("from", "option.from", 100), d.text("to", "option.to", 100), puzzle}, entry{run: exportRegister, lane: files}},
	}}, {"memory-admin", "command.memory_admin", admin, []command{
		{"import", "command.import_deck", []option{
			required(d.option(discord.AttachmentOption, "file", "option.deck_file")), d.text("name", "option.deck_name", memory.LongestName),
		}, entry{run: previewDeck, lane: files}},
		{"decks", "command.decks", nil, entry{run: showDecks}},
		{"export", "command.export_deck", []option{d.suggested("deck", "option.deck")}, entry{run: exportDeckByCommand}},
	}}}
}

// suggesters has what completes each option that has suggestions. Discord can show no error in their place.
var suggesters = map[string]func(ctx context.Context, r *request, typed string) []discord.Choice{
	"timezone": suggestZones, "days": suggestDays, "theme": suggestThemes, "deck": suggestDecks,
}

func suggest(ctx context.Context, r *request) (Reply, error) {
	reply := Reply{Callback: discord.Callback{Type: discord.Suggest}}
	if name, typed := r.in.Focused(); suggesters[name] != nil {
		choices := suggesters[name](ctx, r, typed)
		reply.Choices = choices[:min(len(choices), discord.MaxChoices)]
	}
	return reply, nil
}
