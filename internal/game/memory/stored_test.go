package memory_test

import (
	"testing"
	"time"

	"tilebot/internal/game/memory"
	"tilebot/internal/testkit/ruletest"
)

func TestFacesAreStoredAsLetters(t *testing.T) {
	ruletest.WantStored(t, memory.Faces{3, 6, 5, 4, 4, 2, 1, 5, 0, 2, 0, 3, 7, 6, 7, 1}, `"dgfeecbfacadhghb"`)
}

func TestAMoveIsStoredAsAPairOfCards(t *testing.T) {
	ruletest.WantStored(t, memory.Move{12, 14}, `[12,14]`)
	ruletest.WantUnreadable[memory.Move](t, `[12]`, `"12"`)
}

func TestAStoredGameStillShowsItsMiss(t *testing.T) {
	at := time.UnixMilli(1781784033000)
	game := memory.Solo{Deal: 5123, Message: 5123, Name: "p2", Look: memory.Look{Text: true}, Touched: at}
	game.Table = memory.Table{Faces: memory.Faces{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5}, First: memory.None}
	button := memory.Button{Deal: 5123, Message: 5123}
	game = ruletest.Must(game.Flip(button, 1, at, time.Second))
	game = ruletest.Must(game.Flip(button, 2, at.Add(time.Second), time.Second))
	ruletest.WantStored(t, game.Table, `{"faces":"abcdefabcdef","first":-1,"last":[1,2],"moves":1,`+
		`"missEnds":1781784035000,"started":1781784033000,"flipped":1781784034000}`)
}
