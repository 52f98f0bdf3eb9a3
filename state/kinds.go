package state

import (
	"strconv"
	"time"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/retention"
	"tilebot/internal/game/together"
	"tilebot/internal/store"
)

// The table of kinds. Each entry's comment gives the rest of its key: the owner, then any
// further parts. A scope is a server or a challenge: whatever has leaderboards.
var (
	schema = store.Schema{}

	// 0, a built-in puzzle.
	draws = store.Declare(schema, store.Kind[wordsRecord]{Name: "words", Upgrade: upgradeDraw})
	// 0.
	pulses = store.Declare(schema, store.Kind[pulseRecord]{Name: "pulse", Idle: true})
	// 0, a count of shards. It has the latest heartbeat of each.
	shardPulses = store.Declare(schema, store.Kind[map[int]millis]{Name: "shards", Keep: 24 * time.Hour, Export: store.Never, Idle: true})
	// A server or 0, a puzzle, a month.
	answers = store.Declare(schema, store.Kind[answersRecord]{Name: "answers", Review: jobReviewServer})

	// A player. Deleting their data empties it instead, and its jobs then remove their
	// rows and challenges.
	players = store.Declare(schema, store.Kind[playerRecord]{Name: "player", Review: jobReviewPlayer, Jobs: playerJobs, Upgrade: upgradePlayer})
	// A player.
	solos = store.Declare(schema, store.Kind[soloRecord]{Name: "solo", Keep: memory.KeptFor, Personal: true})
	// A player.
	dailyDeals = store.Declare(schema, store.Kind[soloRecord]{Name: "deal", Keep: memory.KeptFor, Personal: true})
	// A player.
	shares = store.Declare(schema, store.Kind[[]shareRecord]{Name: "shares", Keep: sharesKeptFor, Personal: true})
	// A player.
	marks = store.Declare(schema, store.Kind[[]markRecord]{Name: "marks", Keep: marksKeptFor, Personal: true})
	// A player.
	histories = store.Declare(schema, store.Kind[historyRecord]{Name: "history", Personal: true})
	// A player.
	reminders = store.Declare(schema, store.Kind[reminderRecord]{Name: "reminder", Personal: true, Jobs: reminderJobs})
	// A player.
	seats = store.Declare(schema, store.Kind[[]seatRecord]{Name: "seats", Keep: player.SeatKeptFor, Personal: true})
	// A player. It outlasts the deletion of their data, which would otherwise lift its limits.
	hostedGames = store.Declare(schema, store.Kind[[]hostedRecord]{Name: "hosted", Keep: hostedKeptFor})
	// A player.
	playerUses = store.Declare(schema, store.Kind[awayRecord]{Name: "seen", Personal: true, Jobs: reviewJobs(retention.Players, jobReviewPlayer)})

	// A channel, the action that began it.
	gatherings = store.Declare(schema, store.Kind[gatheringRecord]{Name: "game", Keep: together.KeptFor, Export: store.First, Jobs: gatheringJobs})
	// A channel.
	channels = store.Declare(schema, store.Kind[channelRecord]{Name: "channel", Keep: runKeptFor})
	// A server or channel, a [postRecord.name].
	posts = store.Declare(schema, store.Kind[postRecord]{Name: "post", Keep: postKeptFor, Jobs: postJobs})

	// The action that began it.
	duels = store.Declare(schema, store.Kind[duelRecord]{Name: "duel", Keep: memory.KeptFor, Export: store.First, Jobs: duelJobs})
	// The action that set it.
	challenges = store.Declare(schema, store.Kind[challengeRecord]{Name: "challenge", Keep: player.ChallengeLasts})

	// A server.
	servers = store.Declare(schema, store.Kind[serverRecord]{Name: "server", Review: jobReviewServer, Jobs: serverJobs, Upgrade: upgradeServer})
	// A server.
	libraries = store.Declare(schema, store.Kind[libraryRecord]{Name: "library", Review: jobReviewServer})
	// A server.
	notes = store.Declare(schema, store.Kind[notesRecord]{Name: "notes", Review: jobReviewServer})
	// A player. Every interaction reads it, so it is apart from their large record.
	playerLanguages = store.Declare(schema, store.Kind[languageRecord]{Name: "language", Personal: true})
	// A server, a digest of the deck's name.
	decks = store.Declare(schema, store.Kind[deckRecord]{Name: "deck", Review: jobReviewServer})
	// A server. It lists its decks.
	deckLists = store.Declare(schema, store.Kind[[]deckListingRecord]{Name: "decks", Review: jobReviewServer})
	// A server.
	crowns = store.Declare(schema, store.Kind[crownRecord]{Name: "crown", Review: jobReviewServer, Jobs: crownJobs})
	// A server. It lists its latest changes of default puzzle.
	puzzleChanges = store.Declare(schema, store.Kind[[]puzzleChangeRecord]{Name: "seasons", Review: jobReviewServer})
	// A server.
	wordlessDates = store.Declare(schema, store.Kind[wordlessRecord]{Name: "wordless", Review: jobReviewServer})
	// A server, an admin.
	drafts = store.Declare(schema, store.Kind[draftRecord]{Name: "draft", Keep: draftKeptFor})
	// A server, an admin.
	receipts = store.Declare(schema, store.Kind[receiptRecord]{Name: "receipt", Keep: store.RememberedFor})
	// A server. It lists whom hiddenMarks hides.
	hiddenLists = store.Declare(schema, store.Kind[[]id]{Name: "unlisted", Review: jobReviewServer})
	// A server.
	days = store.Declare(schema, store.Kind[daysRecord]{Name: "days", Review: jobReviewServer})
	// A server.
	serverUses = store.Declare(schema, store.Kind[awayRecord]{Name: "used", Review: jobReviewServer, Jobs: reviewJobs(retention.Servers, jobReviewServer)})

	// A scope, a player.
	hiddenMarks = store.Declare(schema, store.Kind[hiddenRecord]{Name: "hidden", Review: jobReviewServer, Upgrade: listHidden})
	// A scope, a player.
	members = store.Declare(schema, store.Kind[memberRecord]{Name: "member", Export: store.Never})
	// A scope, a [leaderboardName].
	leaderboards = store.DeclareSet(schema, "board")
	// A scope, a [leaderboardName].
	shelfLists = store.DeclareSet(schema, "lapses")
)

func decimal(id uint64) string { return strconv.FormatUint(id, 10) }
