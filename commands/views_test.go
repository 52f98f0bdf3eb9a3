package commands_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/commands/home"
	"tilebot/commands/leaderboard"
	"tilebot/commands/setup"
	"tilebot/internal/discord"
	"tilebot/internal/game/analysis"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/viewtest"
	"tilebot/internal/view"
	"tilebot/state/players"
)

var en5 = player.Series{Puzzle: wordle.English5}

// privateViews draws what one player sees in a day, with the given setting.
func privateViews(setting player.Tiles, emojis *view.Emojis) string {
	date := calendar.DateOf(viewtest.Noon, time.UTC)
	board := func(guesses ...string) player.Board {
		return player.Board{
			Ref:  player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: wordle.English5}, Date: date},
			Game: wordle.Game{Answer: "crane", Guesses: guesses}, Streak: streak.Streak{Current: 3, Best: 9},
			Next: date.End(time.UTC), Tiles: setting, First: len(guesses) == 0,
		}
	}
	playing, won := board("speed", "trace"), board("speed", "trace", "crane")
	lost := board("speed", "trace", "grace", "brace", "crave", "craze")
	lost.Streak.Current = 0
	report, err := analysis.Review(context.Background(), won.Game, language.English())
	if err != nil {
		panic(err)
	}
	stats := wordle.Stats{Scores: [wordle.Lost]int{0, 1, 8, 14, 6, 2, 1}}
	deal := memory.Solo{Deal: 1, Date: date, Look: memory.Look{Text: setting == player.Text}, Table: viewtest.TableAfter(0, 6, 1, 2)}
	v := view.View{Language: language.English(), Themes: viewtest.Themes(), Emojis: emojis}
	return viewtest.Transcript(
		drawBoard(v, board(), ""), drawBoard(v, playing, wordRefused(v, wordle.Refusal{Cause: wordle.NotListed}, "zzzzz", playing.Game)),
		drawBoard(v, won, ""), drawShared(v, "Ann", won), drawBoard(v, lost, ""), drawAnalysis(v, won, report, []recap.Group{{Score: 3, Count: 2}, {Score: 5, Count: 1}}), leaderboard.DrawWordleStats(v, "Ann", &player.Player{Dailies: map[player.Series]player.Track{en5: {Daily: wordle.Daily{Stats: stats, Habit: streak.Habit[wordle.Game]{Streak: won.Streak}}}}}, en5, setting),
		home.DrawHelp(v, setting),
		home.DrawSettings(v, home.Panel{Visitor: players.Visitor{Settings: player.Settings{Tiles: setting}, Zone: time.UTC}, PrivacyURL: "https://example.org/privacy"}, viewtest.Noon), drawSolo(v, 1, deal, viewtest.Noon),
	)
}

func TestPrivateViews(t *testing.T) {
	viewtest.Golden(t, "standard", privateViews("", nil))
	viewtest.Golden(t, "contrast", privateViews(player.Contrast, nil))
	viewtest.Golden(t, "lettered", regexp.MustCompile(`<:(\w+):1>`).ReplaceAllString(privateViews(player.Standard, viewtest.AllTiles()), "‹$1›"))
	viewtest.Golden(t, "text", privateViews(player.Text, viewtest.AllTiles()))
}

func TestTextViewsAreAllWords(t *testing.T) {
	viewtest.WantAllWords(t, privateViews(player.Text, viewtest.AllTiles()))
}

// rounds has three guesses in each language, the last of them the answer.
var rounds = map[language.Code]string{
	"en": "speed trace crane", "es": "perro señal sueño", "fr": "avion livre eleve",
	"de": "blume träne küche", "pt": "carro amigo irmao", "ru": "кошка метла щетка",
}

func TestADayInEachLanguage(t *testing.T) {
	viewtest.EachLanguage(t, func(t *testing.T, v view.View) {
		in, date := v.Language, calendar.DateOf(viewtest.Noon, time.UTC)
		guesses, puzzle := strings.Fields(rounds[in.Code()]), wordle.UsualPuzzle(in)
		word := wordle.NewGame(guesses[2], in.Code())
		board := player.Board{
			Ref:  player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: puzzle}, Date: date},
			Game: word, Streak: streak.Streak{Current: 3, Best: 21}, Next: date.End(time.UTC), First: true,
		}
		coop := wordle.Coop{SharedGame: viewtest.SharedGame(""), CoopBoard: wordle.CoopBoard{Game: wordle.CoopWord(word), Before: 2}}
		daily, shared := []discord.Message{home.DrawHelp(v, ""), drawBoard(v, board, "")}, []discord.Message{drawCoop(v, coop)}
		for i, guess := range guesses {
			board.Game, board.First = viewtest.Played(board.Game.Play(wordle.Guess{Word: guess, Listed: in.IsGuess(guess), In: in})), false
			coop = viewtest.Played(coop.Guess(crowd[i], guess, in, viewtest.Noon))
			daily, shared = append(daily, drawBoard(v, board, "")), append(shared, drawCoop(v, coop))
		}
		daily = append(daily, drawShared(v, "Ann", board), drawAnalysis(v, board, viewtest.Played(analysis.Review(t.Context(), board.Game, in)), nil))
		report := recap.Recap{Date: date, Sections: []recap.Section{{
			Puzzle: puzzle, ServerStreak: 22, Streaks: []recap.Streak{{Name: "Ann", Days: 3}},
			Groups: []recap.Group{{Score: 3, Count: 1, Names: []string{"Ann"}}, {Score: 4, Count: 1203, Names: []string{"Bob", "Cy"}}},
		}}}
		viewtest.Golden(t, "day_"+string(in.Code()), viewtest.Transcript(slices.Concat(daily, shared, []discord.Message{setup.DrawRecap(v, report)})...))
	})
}

var crowd = []together.Member{{ID: 1, Name: "Ann"}, {ID: 2, Name: "Bob"}, {ID: 3, Name: "Christabel *the* Third"}, {ID: 4, Name: "Di"}, {ID: 5, Name: "Ed"}}

func coopAfter(setting player.Tiles, guesses ...string) wordle.Coop {
	coop := wordle.Coop{SharedGame: viewtest.SharedGame(setting), CoopBoard: wordle.CoopBoard{Game: wordle.CoopWord(wordle.Game{Answer: "crane"}), Before: 2}}
	for i, guess := range guesses {
		coop = viewtest.Played(coop.Guess(crowd[i%3], guess, language.English(), viewtest.Noon))
	}
	return coop
}

func lobbyOf(setting player.Tiles, answer string, racers []together.Member) wordle.Race {
	race := wordle.NewRace(viewtest.SharedGame(setting), racers[0], wordle.Game{Answer: answer})
	for _, racer := range racers[1:] {
		race = viewtest.Played(race.Join(racer, viewtest.Noon))
	}
	return race
}

// sharedViews draws a game of each kind, for players with the given setting.
func sharedViews(setting player.Tiles, emojis *view.Emojis) string {
	v := view.View{Language: language.English(), Themes: viewtest.Themes(), Emojis: emojis}
	lobby := lobbyOf(setting, "crane", crowd)
	race, at := viewtest.Played(lobby.Start(1, viewtest.Noon)), viewtest.Noon
	for i, guesses := range []string{"speed trace crane", "trace crane", "speed trace grace brace crave craze", "speed"} {
		for guess := range strings.FieldsSeq(guesses) {
			at = at.Add(20 * time.Second)
			race = viewtest.Played(race.Guess(crowd[i].ID, guess, language.English(), at))
		}
	}
	party := func(wait time.Duration, cards ...memory.Card) discord.Message {
		party, at := memory.Party{SharedGame: viewtest.SharedGame(setting), PartyTable: memory.PartyTable{Table: viewtest.TableAfter()}}, viewtest.Noon
		for i, card := range cards {
			at = at.Add(2 * time.Second)
			party = viewtest.Played(party.Flip(crowd[min(1, i/4)], card, at, time.Second))
		}
		return drawParty(v, party, at.Add(wait))
	}
	return viewtest.Transcript(
		drawCoop(v, coopAfter(setting)), drawCoop(v, coopAfter(setting, "speed", "think", "trace")), drawCoop(v, coopAfter(setting, "speed", "think", "trace", "crane")),
		drawCoop(v, coopAfter(setting, strings.Fields("speed think trace grace brace crave craze crate crake")...)),
		drawRace(v, lobby, viewtest.Noon), drawRace(v, race, at), drawRaceBoard(v, race, 3, setting, at, ""), drawRaceBoard(v, race, 1, setting, at, ""), drawRaceBoard(v, race, 2, setting, at, ""), drawRace(v, race, race.Deadline),
		party(0), party(0, 0), party(memory.HoldLasts, 0), party(0, 0, 6), party(0, 0, 6, 1, 2), party(0, 0, 6, 1, 2, 1, 7, 2, 8, 3, 9, 4, 10, 5, 11),
	)
}

func TestSharedViews(t *testing.T) {
	viewtest.Golden(t, "together", sharedViews("", nil))
	viewtest.Golden(t, "together_text", sharedViews(player.Text, viewtest.AllTiles()))
	viewtest.WantAllWords(t, sharedViews(player.Text, viewtest.AllTiles()))
	if contrast := sharedViews(player.Contrast, nil); strings.ContainsAny(contrast, "🟩🟨") || !strings.Contains(contrast, "🟧🟦") && !strings.Contains(contrast, "🟦🟧") {
		t.Errorf("the contrast views are\n%s", contrast)
	}
}

func TestTheLargestSharedViewsFit(t *testing.T) {
	var racers []together.Member
	for i := range uint64(wordle.MostRacers) {
		racers = append(racers, together.Member{ID: ids.Player(i + 1), Name: fmt.Sprint(strings.Repeat("*", 30), i)})
	}
	picture := regexp.MustCompile(`<:\w+:\d+>|[🟩🟨⬛⬜]`)
	viewtest.EachLanguage(t, func(t *testing.T, v view.View) {
		in, words := v.Language, v.Language.Answers(8)
		word := wordle.NewGame(words[len(words)-1], in.Code())
		v.Emojis = viewtest.EveryTile()
		for _, setting := range []player.Tiles{player.Standard, player.Text} {
			lobby := lobbyOf(setting, word.Answer, racers)
			lobby.Language = word.Language
			race, coop := viewtest.Played(lobby.Start(1, viewtest.Noon)), wordle.Coop{SharedGame: viewtest.SharedGame(setting), CoopBoard: wordle.CoopBoard{Game: wordle.CoopWord(word)}}
			for _, racer := range racers {
				race = viewtest.Played(race.Guess(racer.ID, words[0], in, viewtest.Noon))
			}
			for i, guess := range words[:wordle.CoopRows-1] {
				coop = viewtest.Played(coop.Guess(racers[i], guess, in, viewtest.Noon))
			}
			solved := viewtest.Played(coop.Guess(racers[9], word.Answer, in, viewtest.Noon))
			for _, m := range []discord.Message{drawRace(v, lobby, viewtest.Noon), drawRace(v, race, viewtest.Noon), drawRace(v, race, race.Deadline), drawCoop(v, coop), drawCoop(v, solved)} {
				viewtest.WantToFit(t, m)
				for _, embed := range m.Embeds {
					if pictures := len(picture.FindAllString(embed.Description, -1)); pictures > 110 {
						t.Errorf("some apps would not draw all %d pictures of:\n%s", pictures, viewtest.Transcript(m))
					}
				}
			}
		}
	})
}
