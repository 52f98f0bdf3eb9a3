package core_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/language"
	"tilebot/internal/testkit/statetest"
)

func TestAPinnedWordThatIsNoLongerAnAnswerPlaysOut(t *testing.T) {
	b := statetest.New(t)
	// An earlier release has used all of its words but one, and pinned NAPPY for today.
	answers := language.English().Answers(5)
	used := "lorry nappy tonne " + strings.Join(answers[1:], " ")
	b.Put("words:0:en5", fmt.Sprintf(`{"v":2,"rev":1,"data":{"pins":{"%d":"nappy"},"used":%q}}`, b.Today(), used))
	_, err := b.Guess(t.Context(), b.By(1), player.Ref{}, "nappy")
	b.Must(err)

	b.Pass(24 * time.Hour)
	if got := b.Answer(); got != answers[0] {
		t.Errorf("the last unused word is %q, but %q was drawn", answers[0], got)
	}
	b.Win(1)
	if lines := b.PageOf(statetest.Streaks, 0, 1).Lines; len(lines) != 1 || lines[0].Figure != 2 {
		t.Errorf("two wins in a row gave %+v", lines)
	}
	b.Pass(24 * time.Hour)
	if got := b.Answer(); !language.English().IsAnswer(got) {
		t.Errorf("the list started over with %q", got)
	}
}

func TestALotDependsOnTheSecretAndOnNoProcess(t *testing.T) {
	lotIn := func(b *statetest.Rig) [32]byte {
		r := b.DB.Reader(t.Context())
		lot := b.Lot(r, "en5", 1)
		b.Must(r.Err())
		return lot
	}
	b := statetest.New(t)
	lot := lotIn(b)
	if lotIn(statetest.New(t)) == lot {
		t.Error("the draw does not depend on the secret")
	}
	if lotIn(b.Copy()) != lot {
		t.Error("a copy of the store draws otherwise")
	}
}
