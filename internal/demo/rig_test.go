package demo

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"tilebot/internal/fakediscord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/view/tiles"
)

func TestMain(m *testing.M) { bottest.Main(m, 2) }

// running is a demo that lasts until its test ends.
type running struct {
	*stage
	url string
	// stop ends it sooner.
	stop func()
}

// englishTiles are drawn once. A bot would spend most of its test's CPU on drawing them again.
var englishTiles = sync.OnceValues(func() (map[string][]byte, error) {
	images := map[string][]byte{}
	for _, tile := range tiles.Of(language.English()) {
		image, err := tile.PNG()
		if err != nil {
			return nil, err
		}
		images[tile.Name()] = image
	}
	return images, nil
})

// start runs a demo whose app has the English tiles already, and fails the test if the bot sends
// anything that Discord would refuse.
func start(t *testing.T, cast []person) running {
	t.Helper()
	stage, err := newStage(cast, bottest.Noon)
	bottest.Must(t, err)
	images, err := englishTiles()
	bottest.Must(t, err)
	id := int64(1_300_000_000_000_000_000)
	for name, image := range images {
		id++
		stage.discord.RestoreEmoji(fakediscord.Emoji{ID: strconv.FormatInt(id, 10), Name: name}, image)
	}
	return startOn(t, stage, Options{})
}

// startWith runs a demo as its users do, so the bot uploads the tiles.
func startWith(t *testing.T, cast []person, options Options) running {
	t.Helper()
	stage, err := newStage(cast, bottest.Noon)
	if err != nil {
		t.Fatal(err)
	}
	return startOn(t, stage, options)
}

func startOn(t *testing.T, stage *stage, options Options) running {
	t.Helper()
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	ready, ended := make(chan string, 1), make(chan struct{})
	var log bottest.Output
	options.Log, options.Ready = &log, func(url string) { ready <- url }
	go func() {
		defer close(ended)
		if err := stage.run(ctx, options); err != nil {
			t.Error(err)
		}
	}()
	stop := func() {
		cancel()
		<-ended
	}
	t.Cleanup(func() {
		stop()
		stage.discord.Close()
		for _, violation := range stage.discord.Violations() {
			t.Errorf("Discord would refuse: %s", violation)
		}
		if t.Failed() {
			t.Logf("the bot logged:\n%s", log.String())
		}
	})
	select {
	case url := <-ready:
		return running{stage, url, stop}
	case <-ended:
		t.Fatal("the demo ended before it was ready")
		return running{}
	}
}

func (r running) as(name string) *fakediscord.Client {
	at := slices.IndexFunc(r.people, func(p person) bool { return p.Username == name })
	return r.people[at].app.running(r.discord.Client(r.people[at].User, r.channel))
}

// command runs a command as someone, and returns the reply.
func (r running) command(t *testing.T, name, path string, args ...fakediscord.Arg) *fakediscord.Message {
	t.Helper()
	answer, err := r.as(name).Command(path, args...).Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer.Message
}

// act does one of the page's actions as someone, and returns the answer.
func (r running) act(t *testing.T, name, action, body string) string {
	t.Helper()
	status, _, text := r.call(t, "/api/"+r.as(name).User.ID+"/"+action, body)
	if status != http.StatusOK {
		t.Fatalf("%s %s: %d %s", action, body, status, text)
	}
	return text
}

// loseWordle loses today's game as someone, and so learns the word.
func (r running) loseWordle(t *testing.T, name string) string {
	t.Helper()
	var board *fakediscord.Message
	for _, miss := range bottest.Misses(5, 6) {
		board = r.command(t, name, "wordle guess", fakediscord.String("word", miss))
	}
	word := revealed.FindStringSubmatch(strings.ReplaceAll(board.Text(), "*", ""))
	if word == nil {
		t.Fatalf("the board names no word: %s", board.Text())
	}
	return strings.ToLower(word[1])
}

func (r running) awaitTiles(t *testing.T) {
	t.Helper()
	if err := r.discord.WaitUntil(t.Context(), func() bool { return len(r.discord.Emojis()) == len(tiles.All(language.English().Letters())) }); err != nil {
		t.Fatal(err)
	}
}
