package link

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2"
)

func TestARefusedPasswordInQuotesIsPointedOut(t *testing.T) {
	server := miniredis.RunT(t)
	server.RequireAuth("s3cret")
	for password, quoted := range map[string]bool{`"s3cret"`: true, "'s3cret'": true, "s3cret'": false} {
		_, err := Dial(t.Context(), Redis{URL: "redis://" + server.Addr(), Password: password}, false, slog.New(slog.DiscardHandler))
		if err == nil || strings.Contains(err.Error(), "quotes") != quoted || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v", password, err)
		}
	}
}
