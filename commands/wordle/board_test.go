package wordle

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/viewtest"
	"tilebot/internal/view"
	"tilebot/internal/view/tiles"
)

func TestABoardIsDrawnInTheLettersOfItsGame(t *testing.T) {
	ru, _ := (*language.Set)(nil).Find("ru")
	var uploaded []discord.Emoji
	for _, tile := range tiles.All(ru.Letters()) {
		uploaded = append(uploaded, discord.Emoji{ID: 1, Name: tile.Name()})
	}
	draw := func(setting player.Tiles, emojis *view.Emojis) discord.Message {
		v, game := view.View{Language: language.English(), Emojis: emojis}, wordle.Game{Answer: "кошка", Guesses: []string{"какао", "ложка"}, Language: "ru"}
		board := player.Board{Ref: player.Ref{Mode: player.Practice}, Game: game, Tiles: setting}
		return DrawBoard(v, board, WordRefused(v, wordle.Refusal{Cause: wordle.NotLetters}, "crane", game))
	}
	// The tiles of another alphabet are of no use, so the first board has squares.
	boards := viewtest.Transcript(draw(player.Standard, viewtest.AllTiles()), draw(player.Text, nil), draw(player.Standard, view.NewEmojis(uploaded, nil, func(language.Code) {})))
	viewtest.Golden(t, "cyrillic", regexp.MustCompile(`<:(\w+):1>`).ReplaceAllString(boards, "‹$1›"))
}

func TestTheSummaryKeepsASecondCopyThatIsKnown(t *testing.T) {
	board := player.Board{Ref: player.Ref{Mode: player.Practice}, Game: wordle.Game{Answer: "level", Guesses: []string{"eerie", "lolly"}}, Tiles: player.Text}
	if text := viewtest.Transcript(DrawBoard(view.View{Language: language.English()}, board, "")); !strings.Contains(text, "Right spot: L, E, blank, blank, blank.\nWrong spot: E, L.") {
		t.Errorf("the board is\n%s", text)
	}
}

func TestAFirstBoardsLegendHasEveryMarkAndNoFalseClue(t *testing.T) {
	for guess, want := range map[string]string{"eerie": "<:e_elsewhere:1> wrong spot", "think": "🟨 wrong spot"} {
		board := player.Board{Ref: player.Ref{Mode: player.Practice}, Game: wordle.Game{Answer: "level", Guesses: []string{guess}}, First: true}
		if text := viewtest.Transcript(DrawBoard(view.View{Language: language.English(), Emojis: viewtest.AllTiles()}, board, "")); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

// ownBoard has that many guesses at a server's own word, with their letters in the wrong places.
func ownBoard(in *language.Language, answer string, note wordle.Note, setting player.Tiles, guesses int) player.Board {
	board := player.Board{
		Ref:  player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: wordle.ServerWords, Server: 1}, Date: calendar.DateOf(viewtest.Noon, time.UTC)},
		Game: wordle.Game{Answer: answer, Language: in.Code(), Hinted: true, Hard: true}, Note: note, Tiles: setting, First: true, Next: viewtest.Noon,
	}
	for i := range guesses {
		board.Game.Guesses = append(board.Game.Guesses, string(append([]rune(answer)[1:], in.Letters()[i])))
	}
	return board
}

func TestTheLongestWordAndNoteFitAMessage(t *testing.T) {
	note := wordle.Note{Meaning: strings.Repeat("*", wordle.LongestMeaning), Hint: strings.Repeat("*", wordle.LongestHint)}
	viewtest.EachLanguage(t, func(t *testing.T, v view.View) {
		letters := v.Language.Letters()
		for _, v.Emojis = range []*view.Emojis{nil, viewtest.EveryTile()} {
			for _, setting := range []player.Tiles{player.Standard, player.Contrast, player.Text} {
				for guesses := range wordle.Attempts + 1 {
					viewtest.WantToFit(t, DrawBoard(v, ownBoard(v.Language, string(letters[len(letters)-language.MaxOwnLength:]), note, setting, guesses), ""))
				}
			}
		}
	})
}

func TestAHintAndAMeaningAreAllWordsInText(t *testing.T) {
	v, note := view.View{Language: language.English()}, wordle.Note{Meaning: "What genes are made of", Hint: "A double helix"}
	shown := viewtest.Transcript(DrawBoard(v, ownBoard(v.Language, "dna", note, player.Text, 1), ""), DrawBoard(v, ownBoard(v.Language, "dna", note, player.Text, wordle.Attempts), ""))
	if viewtest.WantAllWords(t, shown); !strings.Contains(shown, note.Hint) || !strings.Contains(shown, note.Meaning) {
		t.Errorf("the note is not in:\n%s", shown)
	}
}
