package hosting

import (
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
	"tilebot/internal/view/tiles"
)

const lettered = "TILEBOT_LETTER_TILES=true"

var emojiCode = regexp.MustCompile(`<:(\w+):(\d+)>`)

func TestTilesAreUploadedOnceAndThenUsed(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{Gateway: fake.GatewayOptions{RoundRobin: true}})
	store := "REDIS_URL=" + redistest.Start(t).URL()
	// The first process is stopped part way; two more share the rest.
	first := w.Start(store, lettered)
	if err := w.Discord.WaitUntil(w.Context(), func() bool { return len(w.Discord.Emojis()) >= 5 }); err != nil {
		t.Fatal(err)
	}
	first.Stop()
	bots := []*bottest.Bot{w.Start(store, lettered), w.Start(store, lettered)}
	for _, bot := range bots {
		bot.AwaitOutput("lettered tiles are ready")
	}
	if stats := w.Discord.Stats(); len(w.Discord.Emojis()) != len(tiles.All(language.English().Letters())) || len(stats.Refused) > 0 || stats.RateLimited > 0 {
		t.Errorf("%d emojis after %+v", len(w.Discord.Emojis()), stats)
	}

	// The largest board: eight letters, five rows and the keyboard, in contrast.
	ann := w.Player("ann")
	ann.Do("wordle settings", "tiles", "contrast")
	board := ann.DoWith("wordle practice", fake.Int("length", 8))
	for _, miss := range bottest.Misses(8, 5) {
		board = ann.Fill(board, "Guess", miss)
	}
	codes := emojiCode.FindAllStringSubmatch(board.Text(), -1)
	// The key has a plain square for a mark that no guess has got.
	withoutKey := regexp.MustCompile(`(?m)^\S+ (right spot|wrong spot|not in the word)$`).ReplaceAllString(board.Text(), "")
	if len(codes) < 6*8+26 || strings.ContainsAny(withoutKey, "⬜⬛🟦🟧") {
		t.Fatalf("%d tiles in:\n%s", len(codes), board.Text())
	}
	for _, code := range codes {
		if _, uploaded := w.Discord.EmojiImage(code[2]); !uploaded || strings.HasSuffix(code[1], "_correct") {
			t.Fatalf("the board uses %s", code[0])
		}
	}
}

func TestBoardsUseSquaresUntilAWholeSetIsUploaded(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	var uploads atomic.Int32
	w.Discord.SetFaults(func(r fake.Request) (fault fake.Fault) {
		if r.Kind == fake.KindCreateEmoji && uploads.Add(1) > 30 {
			fault.Code = fake.CodeTooManyEmojis
		}
		return fault
	})
	w.Start(lettered).AwaitOutput("use squares")
	board := w.Player("ann").Guess(bottest.Misses(5, 1)[0])
	if bottest.Want(t, board, "⬜⬜⬜⬜⬜"); emojiCode.MatchString(board.Text()) {
		t.Error("a board mixes tiles and squares")
	}
}
