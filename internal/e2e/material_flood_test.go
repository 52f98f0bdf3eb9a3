package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestAFloodOfImportsIsToldToWaitWhileOthersPlay(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	release := make(chan struct{})
	w.Discord.SetFaults(func(r fake.Request) fake.Fault {
		if r.Method == http.MethodGet && strings.Contains(r.Path, "attachments") {
			<-release
		}
		return fake.Fault{}
	})
	imports := make([]*fake.Interaction, 20)
	for i := range imports {
		imports[i] = admin.Command("wordle-admin import", fake.File("file", "words.csv", []byte("planet")))
	}
	if err := w.Discord.Deliver(imports...); err != nil {
		t.Fatal(err)
	}
	answered := func(text string) (n int) {
		for _, interaction := range imports {
			if m := interaction.Answer().Message; m != nil && strings.Contains(m.Text(), text) {
				n++
			}
		}
		return n
	}
	bottest.Eventually(t, func() error {
		if n := answered("wait"); n < 18 {
			return fmt.Errorf("%d imports were told to wait", n)
		}
		return nil
	})
	wantList(t, bottest.Rows(ann.Guess(misses(5)[0])), misses(5)[0])

	close(release)
	for _, interaction := range imports {
		w.Reply(interaction)
	}
	if answered("PLANET") == 0 {
		t.Error("no import was read")
	}
	bottest.Want(t, upload(admin, "planet"), "PLANET")
}
