package state

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
)

const ann, bob, cy, dee, eve, fay, gus, hal, ivy, jon, kim, lou, mia = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13

const club, barred, school, island, left, deleted = 900, 901, 902, 903, 904, 905

const (
	annsChallenge, faysChallenge, jonsChallenge             = 9001, 9002, 9003
	faysPractice, lousPractice, gussPractice                = 9011, 9012, 9013
	lousHeld, gussHeld                                      = 9021, 9022
	bobsSolo, bobsSoloMessage, bobsDeal                     = 9031, 9032, 9033
	wonDuel, drawnDuel, resignedDuel                        = 9041, 9042, 9043
	invitedDuel, runningDuel, uncountedDuel                 = 9044, 9045, 9046
	solvedCoop, earlierCoop, runningCoop                    = 9051, 9052, 9053
	finishedRace, lobbyRace, runningRace                    = 9061, 9062, 9063
	finishedParty, runningParty, uncountedParty             = 9071, 9072, 9073
	wordsDraft, fileDraft, annsEdit, annsMark, annsMarkedBy = 9081, 9082, 9083, 9084, 9085
)

const missShows = time.Second

var storyEnds = time.Date(2026, 8, 5, 12, 0, 0, 0, time.UTC)

var shapes = Deck{Name: "Shapes", Pairs: []memory.Pair{
	{"dot", "punto"}, {"line", "línea"}, {"ring", "aro"}, {"star", "⭐"}, {"cube", "cubo"}, {"cone", "cono"}, {"arc", "arco"},
}}

// told returns a store at the story's end. watched, if set, reaches the same Redis through Sentinel.
func told(t *testing.T, options Options, watched *Store) *backend {
	b := newBackend(t, options)
	b.ids.Store(10_000)
	// Some fields are written only by an upgrade, and this gives both stores the same secret.
	b.must(b.Import(t.Context(), strings.NewReader(fixture(t, "export.jsonl")), nil))
	b.did(b.Claim(t.Context(), 4242))
	for ago := 47; ago > 0; ago-- {
		b.now = storyEnds.Add(-time.Duration(ago) * day)
		b.playDay(ago)
	}
	b.goDown()
	b.now = storyEnds.Add(-time.Hour)
	b.playLastMorning()
	b.now = storyEnds.Add(-10 * time.Minute)
	b.playWordle()
	b.playMemory()
	b.playTogether()
	b.administer()
	b.must(b.Sweep(t.Context(), b.now))
	b.now = storyEnds.Add(-time.Minute)
	b.leaveWorkUndone(watched)
	b.raw(b.prolong)
	return b
}

// wrong returns a listed word that a game has not had, and is not its answer.
func (b *backend) wrong(game Game) string {
	words := b.languages.First(game.Language).Answers(game.Length())
	return words[slices.IndexFunc(words, func(w string) bool { return w != game.Answer && !slices.Contains(game.Guesses, w) })]
}

// play follows a script on a board: h takes the hint, x guesses wrong, and w wins.
func (b *backend) play(server, who uint64, board Board, script string) Board {
	b.t.Helper()
	for _, step := range script {
		var err error
		switch step {
		case 'h':
			board, err = b.TakeHint(b.t.Context(), b.within(server, who), board.Ref)
		case 'x':
			board, err = b.Guess(b.t.Context(), b.within(server, who), board.Ref, b.wrong(board.Game))
		case 'w':
			board, err = b.Guess(b.t.Context(), b.within(server, who), board.Ref, board.Game.Answer)
		}
		b.must(err)
	}
	return board
}

func (b *backend) daily(server, who uint64, puzzle Puzzle, script string) Board {
	b.t.Helper()
	board, err := b.OpenBoard(b.t.Context(), b.within(server, who), puzzle)
	b.must(err)
	return b.play(server, who, board, script)
}

func (b *backend) archived(server, who uint64, puzzle Puzzle, date Date, script string) {
	b.t.Helper()
	board, err := b.OpenArchive(b.t.Context(), b.within(server, who), puzzle, date)
	b.must(err)
	b.play(server, who, board, script)
}

func (b *backend) practice(action Action, answer string, in LanguageCode, script string) Board {
	b.t.Helper()
	board, err := b.RequestPractice(b.t.Context(), action, answer, PracticeWish{Language: in})
	b.must(err)
	return b.play(action.Server, action.Player, board, script)
}

func (b *backend) moveTo(who uint64, zone string) {
	b.did(b.Configure(b.t.Context(), b.by(who), func(s *Settings) { s.Zone = zone }))
}

// playDay plays the noon that is so many days before the story's end.
func (b *backend) playDay(ago int) {
	ctx := b.t.Context()
	b.must(b.Sweep(ctx, b.now))
	b.did(b.ClaimRecap(ctx, club, b.now))
	b.did(b.DueReminders(ctx, b.now))
	b.daily(club, ann, wordle.English5, strings.Repeat("x", ago%4)+"w")
	if ago <= 8 {
		b.daily(club, ann, wordle.English6, "xw")
		b.daily(club, cy, wordle.English6, "xxw")
		b.daily(club, ivy, wordle.English5, "xxxw")
	}
	if ago <= 9 && ago > 1 {
		// Bob earns a freeze and spends it. Hal misses only the day of the outage.
		b.daily(club, bob, wordle.English5, "xw")
		b.daily(club, hal, wordle.English6, "w")
	}
	if ago <= 20 {
		b.playAtSchool(ago)
	}
	switch ago {
	case 30:
		b.daily(left, kim, wordle.English5, "xxxxxx")
		b.daily(deleted, kim, wordle.English6, "w")
		b.did(b.SetUp(ctx, b.within(left, kim), Setup{Hour: new(6)}))
		b.did(b.SetUp(ctx, b.within(deleted, kim), Setup{Hour: new(6)}))
	case 3:
		b.moveTo(gus, "Pacific/Pago_Pago")
		b.daily(club, gus, wordle.English5, "w")
	case 2:
		// Gus crosses the date line, which skips a date.
		b.moveTo(gus, "Pacific/Kiritimati")
		b.daily(club, gus, wordle.English5, "xw")
		b.did(b.ReviewServer(ctx, left, true, 30*day, b.now))
		b.did(b.ReviewServer(ctx, deleted, true, day, b.now))
	case 1:
		b.daily(club, gus, wordle.English5, "w")
		b.daily(club, hal, wordle.English5, "xx")
		b.did(b.SetReminder(ctx, b.by(cy), ReminderWish{Channel: 63, Hour: 14}))
		b.did(b.SetReminder(ctx, b.by(ann), ReminderWish{Channel: 61, Hour: 18, Language: "de"}))
		b.did(b.SetReminder(ctx, b.by(ivy), ReminderWish{Channel: 69, Hour: 8}))
		b.must(b.PauseReminder(ctx, &Nudge{Player: ivy, Channel: 69}))
		b.now = b.now.Add(4 * time.Hour)
		b.did(b.ClaimReminder(ctx, ann, b.now))
		b.flipSolo(cy, b.deal(b.by(cy)), "mx")
	}
}

// playAtSchool has Fay play a server's own words, which are in French for a day and then in Spanish.
func (b *backend) playAtSchool(ago int) {
	ctx := b.t.Context()
	switch ago {
	case 20:
		b.did(b.SetServerLanguage(ctx, b.within(school, fay), "fr", 0))
		b.did(b.EditLibrary(ctx, b.within(school, fay), func(l *Library) error {
			for _, word := range []string{"arbol", "cajon", "jabon", "lapiz", "limon"} {
				b.must(l.Words.Add(wordle.Entry{Word: word}))
			}
			return nil
		}))
		weekdays := Weekdays(1 << time.Sunday).Others()
		b.did(b.SetUp(ctx, b.within(school, fay), Setup{Puzzle: wordle.ServerWords, Days: weekdays, AnyGuess: new(true)}))
		b.did(b.Configure(ctx, b.within(school, fay), func(s *Settings) { s.Hard = true }))
		b.must(b.SetLanguage(ctx, b.within(school, fay), "es"))
	case 19:
		b.did(b.SetServerLanguage(ctx, b.within(school, fay), "es", 0))
		b.did(b.EditLibrary(ctx, b.within(school, fay), func(l *Library) error {
			for i, spelling := range []string{"árbol", "cajón", "jabón", "lápiz", "limón"} {
				thing := []string{"tree", "drawer", "soap", "pencil", "lemon"}[i]
				l.Words[i].Note = wordle.Note{Meaning: thing, Hint: "In English it starts with " + thing[:1], Spelling: spelling}
			}
			return nil
		}))
	}
	switch {
	case b.now.Weekday() == time.Sunday:
	case ago == 12:
		b.daily(school, fay, "", "")
	case ago%5 == 0:
		b.daily(school, fay, "", "hx")
	default:
		b.daily(school, fay, "", "hxw")
	}
	if ago == 2 {
		b.archived(school, fay, "", daysAgo(12), "hx")
	}
}

func daysAgo(ago Date) Date { return calendar.DateOf(storyEnds, time.UTC) - ago }

// goDown has the bot miss the last evening.
func (b *backend) goDown() {
	b.must(b.Beat(b.t.Context(), storyEnds.Add(-17*time.Hour)))
	b.reopen()
	b.now = storyEnds.Add(-10 * time.Hour)
	b.must(b.Beat(b.t.Context(), b.now))
	b.must(b.Sweep(b.t.Context(), b.now))
}

func (b *backend) playLastMorning() {
	late, err := b.Solo(b.t.Context(), cy, true)
	b.must(err)
	b.flipSolo(cy, late, "mmmmmmm")
	b.practice(b.named(lousPractice, lou), "garden", "", "x")
	b.practice(b.named(gussPractice, gus), "garden", "", "x")
	for i, script := range []string{"xw", "xxxxxx", "w", "xx"} {
		b.archived(club, cy, wordle.English5, daysAgo(Date(20+i)), script)
	}
}

func (b *backend) share(server, who uint64, board Board) {
	_, _, err := b.Share(b.t.Context(), b.within(server, who), board.Ref, 70)
	b.must(err)
}

func (b *backend) playWordle() {
	ctx := b.t.Context()
	b.share(club, ann, b.daily(club, ann, wordle.English5, "xxw"))
	b.share(club, ann, b.daily(club, ann, wordle.ServerWords, "w"))
	b.daily(club, cy, wordle.English6, "")
	b.daily(club, hal, wordle.English5, "")
	b.daily(club, jon, wordle.English5, "xw")
	b.daily(school, fay, "", "hx")
	b.daily(school, fay, "es5", "xw")

	// Ivy moves east in the middle of a game.
	b.daily(club, ivy, wordle.English5, "x")
	b.did(b.Configure(ctx, b.by(ivy), func(s *Settings) { s.Zone, s.Tiles = "Asia/Tokyo", player.Contrast }))

	b.share(school, fay, b.practice(b.within(school, fay), "nubes", "es", "xw"))
	second := b.within(school, fay)
	second.ID = faysPractice
	b.practice(second, "playa", "es", "x")

	for _, held := range []Action{b.named(lousHeld, lou), b.named(gussHeld, gus)} {
		if _, err := b.Guess(ctx, held, Ref{}, "planet"); !errors.As(err, new(player.WhichBoardError)) {
			b.t.Fatal("the guess is not held:", err)
		}
	}
	_, _, err := b.PlaceGuess(ctx, b.by(gus), Ref{Mode: player.Practice, ID: gussPractice}, gussHeld)
	b.must(err)

	take := func(who, challenge uint64, script string) {
		board, err := b.TakeChallenge(ctx, b.by(who), challenge, Post{70, challenge + 10_000_000})
		b.must(err)
		b.play(club, who, board, script)
	}
	b.did(b.SetChallengeOf(ctx, b.named(annsChallenge, ann), Game{Answer: "maple"}))
	b.did(b.SetChallengeOf(ctx, b.named(faysChallenge, fay), Game{Answer: "avion", Language: "es", Spelling: "avión"}))
	b.did(b.SetChallengeOf(ctx, b.named(jonsChallenge, jon), Game{Answer: "cedar"}))
	take(cy, annsChallenge, "xw")
	take(jon, annsChallenge, "w")
	take(bob, faysChallenge, "x")
}

func (b *backend) deal(action Action) Solo {
	game, err := b.StartDaily(b.t.Context(), action, []string{"animals"})
	b.must(err)
	return game
}

// turn calls flip for each card of a script, a second apart.
func (b *backend) turn(table Table, script string, flip func(card memory.Card, last bool)) {
	cards := cardsFor(table.Faces, table.Matched, script)
	for i, card := range cards {
		b.now = b.now.Add(time.Second)
		flip(memory.Card(card), i == len(cards)-1)
	}
}

func (b *backend) flipSolo(who uint64, game Solo, script string) {
	b.turn(game.Table, script, func(card memory.Card, _ bool) {
		button := memory.Button{Deal: game.Deal, Message: game.Message}
		b.did(b.FlipSolo(b.t.Context(), b.by(who), Flip{game.Date != 0, button, card, missShows}))
	})
}

func pictures(seed uint64) Deal { return NewDeal(memory.Small, "food", rand.New(rand.NewPCG(seed, 1))) }

func fromDeck(seed uint64) Deal {
	return DealFrom(memory.Small, shapes, rand.New(rand.NewPCG(seed, 1)))
}

func (b *backend) playMemory() {
	ctx := b.t.Context()
	b.must(b.SaveDeck(ctx, b.by(ann), shapes, 0))
	b.flipSolo(ann, b.deal(b.by(ann)), "xmmmmmmmm")
	b.flipSolo(bob, b.deal(b.named(bobsDeal, bob)), "mx1")
	solo := func(action Action, deal Deal, wish Wish, script string) {
		game, err := b.RequestSolo(ctx, action, deal, wish)
		b.must(err)
		b.flipSolo(action.Player, game, script)
	}
	solo(b.by(ann), pictures(1), Wish{}, "xmmmmmm")
	solo(b.named(bobsSolo, bob), fromDeck(2), Wish{}, "mx1")
	solo(b.named(bobsSoloMessage, bob), fromDeck(2), Wish{Resume: []Size{memory.Small}, Private: true}, "")

	b.flipDuel(ctx, b.begunDuel(wonDuel, pictures(3)), "mxmmmmm")
	b.flipDuel(ctx, b.begunDuel(drawnDuel, pictures(4)), "mmmxmmm")
	b.begunDuel(resignedDuel, pictures(5))
	b.did(b.MoveDuel(ctx, b.by(bob), resignedDuel, func(d DuelGame) (DuelGame, error) { return d.Resign(bob, b.now) }))
	b.invite(invitedDuel, pictures(6))
	b.flipDuel(ctx, b.begunDuel(runningDuel, fromDeck(7)), "mxm1")
}

// invite has Ann ask Bob for a duel.
func (b *backend) invite(id uint64, deal Deal) {
	b.did(b.MoveDuel(b.t.Context(), b.named(id, ann), id, func(DuelGame) (DuelGame, error) {
		host, guest := memory.Duellist{ID: ann, Name: "p1"}, memory.Duellist{ID: bob, Name: "p2"}
		return memory.Invite(id, host, guest, deal.Table, deal.Look, b.now)
	}))
}

func (b *backend) begunDuel(id uint64, deal Deal) Duel {
	b.invite(id, deal)
	duel, err := b.MoveDuel(b.t.Context(), b.by(bob), id, func(d DuelGame) (DuelGame, error) {
		d.Look = player.SharedLook(d.Look, Settings{Tiles: player.Text})
		return d.Accept(bob, b.now)
	})
	b.must(err)
	return duel
}

func (b *backend) flipDuel(ctx context.Context, duel Duel, script string) {
	b.turn(duel.Table, script, func(card memory.Card, _ bool) {
		who := duel.Players[duel.Mover()].ID
		var err error
		duel, err = b.MoveDuel(ctx, b.by(who), duel.ID, func(d DuelGame) (DuelGame, error) {
			return d.Flip(who, d.Turn, card, b.now, missShows)
		})
		b.must(err)
	})
}

// bringUpCoop draws a channel's board in the message post.
func (b *backend) bringUpCoop(action Action, channel, post uint64, wish CoopWish) Coop {
	coop, err := b.OpenCoop(b.t.Context(), action, channel, wish)
	b.must(err)
	coop, err = b.MoveCoop(b.t.Context(), b.by(action.Player), coop.Ref, func(c Coop) (Coop, error) {
		return c.PostedIn(action.ID, post), nil
	})
	b.must(err)
	return coop
}

func (b *backend) guessInCoop(who uint64, coop Coop, wins bool) {
	action := b.by(who)
	b.did(b.MoveCoop(b.t.Context(), action, coop.Ref, func(c Coop) (Coop, error) {
		word := c.Game.Answer
		if !wins {
			word = b.wrong(c.Game)
		}
		return c.Guess(action.Member(), word, b.languages.First(c.Game.Language), b.now)
	}))
}

// lobby has the first of racers open a race, whose post is its ID with a 0 added, and the others join it.
func (b *backend) lobby(id, channel uint64, word Game, racers ...uint64) GameRef {
	ctx, host := b.t.Context(), b.named(id, racers[0])
	fresh := host.Gathering(channel)
	b.did(b.MoveRace(ctx, host, fresh.Ref, func(Race) (Race, error) { return together.NewRace(fresh, host.Member(), word), nil }))
	b.did(b.MoveGathering(ctx, b.by(host.Player), fresh.Ref, func(g Gathering) (Gathering, error) {
		g.Post = id * 10
		return g, nil
	}))
	for _, who := range racers[1:] {
		action := b.by(who)
		b.did(b.MoveRace(ctx, action, fresh.Ref, func(r Race) (Race, error) { return r.Join(action.Member(), b.now) }))
	}
	return fresh.Ref
}

func (b *backend) startRace(ref GameRef) {
	b.did(b.MoveRace(b.t.Context(), b.by(ann), ref, func(r Race) (Race, error) { return r.Start(ann, b.now) }))
}

func (b *backend) raceGuess(who uint64, ref GameRef, word string) {
	b.now = b.now.Add(time.Second)
	b.did(b.MoveRace(b.t.Context(), b.by(who), ref, func(r Race) (Race, error) {
		return r.Guess(who, word, b.languages.First(r.Language), b.now)
	}))
}

// party has Ann and Cy take turns with the scripts. ending is the context of the last flip.
func (b *backend) party(ending context.Context, id, channel uint64, deal Deal, scripts ...string) {
	host := b.named(id, ann)
	fresh := host.Gathering(channel)
	party, err := b.MoveParty(b.t.Context(), host, fresh.Ref, func(Party) (Party, error) {
		return Party{Gathering: fresh, Table: deal.Table, Look: deal.Look}, nil
	})
	b.must(err)
	for i, script := range scripts {
		b.turn(party.Table, script, func(card memory.Card, last bool) {
			ctx, action := b.t.Context(), b.by([]uint64{ann, cy}[i%2])
			if last && i == len(scripts)-1 {
				ctx = ending
			}
			party, err = b.MoveParty(ctx, action, fresh.Ref, func(p Party) (Party, error) {
				return p.Flip(action.Member(), card, b.now, missShows)
			})
			b.must(err)
		})
	}
}

func (b *backend) playTogether() {
	ctx := b.t.Context()
	for i, id := range []uint64{solvedCoop, earlierCoop} {
		coop := b.bringUpCoop(b.named(id, ann), uint64(74+i), id*10, CoopWish{Answer: "baker"})
		b.guessInCoop(cy, coop, false)
		b.guessInCoop(ann, coop, true)
	}
	coop := b.bringUpCoop(b.named(runningCoop, ann), 75, 751, CoopWish{Answer: "campo", Language: "es"})
	b.guessInCoop(bob, coop, false)
	b.guessInCoop(ivy, coop, false)
	// The board moves twice. Its first message has been deleted, and its second awaits an edit.
	b.bringUpCoop(b.by(ann), 75, 752, CoopWish{Answer: "campo", Language: "es"})
	b.must(b.DropPost(ctx, b.claimed("moved:751:75"), false))
	b.bringUpCoop(b.named(runningCoop+1, ann), 75, 753, CoopWish{Answer: "campo", Language: "es"})

	race := b.lobby(finishedRace, 76, Game{Answer: "tiger"}, ann, cy)
	b.startRace(race)
	b.raceGuess(cy, race, "tiger")
	b.raceGuess(ann, race, "tiger")
	b.lobby(lobbyRace, 76, Game{Answer: "lemon"}, ann, cy)
	b.did(b.MoveGathering(ctx, b.named(lobbyRace, ann), race, func(g Gathering) (Gathering, error) {
		return g.Follow(0, lobbyRace, b.now)
	}))
	b.party(ctx, finishedParty, 78, pictures(8), "mmx", "mmmm")
}

// claimed returns the edit of a post that is due, once its channel's turn has come.
func (b *backend) claimed(name string) *Edit {
	b.t.Helper()
	time.Sleep(editGap)
	due, err := b.DuePosts(b.t.Context(), b.now)
	b.must(err)
	i := slices.IndexFunc(due, func(p PostJob) bool { return p.job.Detail == name })
	if i < 0 {
		b.t.Fatalf("%s is not among %v", name, due)
	}
	edit, err := b.ClaimPost(b.t.Context(), due[i], b.now)
	b.must(err)
	return edit
}

func (b *backend) roleChange(server uint64, refused bool) {
	change, err := b.ClaimRoleChange(b.t.Context(), server, b.now)
	b.must(err)
	b.must(b.FinishRoleChange(b.t.Context(), server, *change, refused, b.now))
}

func (b *backend) administer() {
	ctx, today := b.t.Context(), daysAgo(0)
	results := "results:" + decimal(uint64(today))

	// The club's results are deleted, made anew, and then asked for once more.
	b.did(b.SetUp(ctx, b.by(ann), Setup{Results: 72, Ping: 82, Champion: 80}))
	b.must(b.DropPost(ctx, b.claimed(results+":72"), false))
	edit := b.claimed(results + ":72")
	edit.Post.Message = 720
	b.must(b.FinishPost(ctx, edit, b.now))
	b.did(b.SetUp(ctx, b.by(ann), Setup{Results: 72}))

	// Its former champion's role cannot be taken back, and the new one is yet to be given.
	b.roleChange(club, false)
	b.did(b.SetUp(ctx, b.by(ann), Setup{Champion: 81}))
	b.roleChange(club, true)

	b.did(b.Visit(ctx, b.within(barred, ann)))
	b.did(b.SetUp(ctx, b.within(barred, ann), Setup{Results: 73, Champion: 83}))
	b.must(b.DropPost(ctx, b.claimed(results+":73"), true))
	b.roleChange(barred, true)

	b.did(b.EditLibrary(ctx, b.within(school, fay), func(l *Library) error { return l.Words.Add(wordle.Entry{Word: "queso", Date: today + 7}) }))
	_, _, err := b.EditLibraryOnce(ctx, b.named(annsEdit, ann), func(l *Library) (Receipt, error) {
		return Receipt{Notice: "Added MARTEN.", Word: "marten"}, l.Words.Add(wordle.Entry{Word: "marten"})
	})
	b.must(err)
	note := wordle.Note{Meaning: "a small hunter", Hint: "It is long and quick", Spelling: "wéasel"}
	b.must(b.HoldDraft(ctx, b.named(wordsDraft, ann), Words{{Word: "stoat", Used: true}, {Word: "weasel", Date: today + 20, Note: note}}))
	b.must(b.HoldFile(ctx, b.named(fileDraft, cy), File{Name: "Colours", Data: []byte("red,rojo\nblue,azul\n")}))
	b.did(b.Once(ctx, b.named(annsMarkedBy, ann), annsMark))
	b.did(b.ReviewPlayer(ctx, kim, 365*day, b.now))
	b.did(b.ReviewServer(ctx, left, true, 30*day, b.now))
}

// leaveWorkUndone plays the last minute, which no sweep follows.
func (b *backend) leaveWorkUndone(watched *Store) {
	ctx := b.t.Context()
	race := b.lobby(runningRace, 77, Game{Answer: "fuego", Language: "es"}, ann, cy, jon)
	b.startRace(race)
	b.raceGuess(ann, race, "campo")
	b.raceGuess(jon, race, "playa")
	b.flipDuel(b.dying(), b.begunDuel(uncountedDuel, pictures(9)), "mmmmmm")
	b.party(b.dying(), uncountedParty, 79, pictures(10), "mmmmx", "mm")
	b.now = storyEnds.Add(-9 * time.Second)
	b.party(ctx, runningParty, 78, fromDeck(11), "mx", "m1")
	b.now = storyEnds

	if watched == nil {
		watched = b.Store
	}
	board := b.daily(club, mia, wordle.English6, "x")
	b.did(watched.Guess(ctx, b.by(mia), board.Ref, board.Game.Answer))
	board = b.daily(club, mia, wordle.English5, "x")
	b.did(b.Guess(b.dying(), b.by(mia), board.Ref, board.Game.Answer))
	if err := b.Erase(b.dying(), b.by(jon)); !errors.Is(err, ErrBoardsPending) {
		b.t.Fatal("the deletion was not cut short:", err)
	}
	b.did(b.Hide(b.dying(), b.by(ann), gus))
	b.did(b.ReviewServer(ctx, deleted, true, day, b.now))

	b.did(b.SetUp(ctx, b.within(island, ann), Setup{Channel: 68, Hour: new(20)}))
	b.did(b.SetUp(ctx, b.within(island, ann), Setup{Zone: "Pacific/Kiritimati"}))
	report, err := b.ClaimRecap(ctx, club, b.now)
	b.must(err)
	report.Doubted = b.now
	b.did(b.PutOffRecap(ctx, report, b.now, time.Minute))
	b.claimed("race:" + decimal(runningRace) + ":77")
	b.must(b.Beat(ctx, b.now))
}
