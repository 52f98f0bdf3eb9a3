package redis

import (
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2"

	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

func TestARefusedPasswordInQuotesIsPointedOut(t *testing.T) {
	server := miniredis.RunT(t)
	server.RequireAuth("s3cret")
	for password, quoted := range map[string]bool{`"s3cret"`: true, "'s3cret'": true, "s3cret'": false} {
		_, err := Dial(t.Context(), Config{URL: "redis://" + server.Addr(), Password: password}, false, quiet)
		if err == nil || strings.Contains(err.Error(), "quotes") != quoted || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v", password, err)
		}
	}
}

func TestEveryNodeOfAClusterIsHeldToTheGivenNameAndNotToItsAddress(t *testing.T) {
	slow.Test(t)
	cluster := redistest.StartCluster(t, redistest.Options{TLS: true})
	config := Config{Cluster: cluster.Addrs()[:1], CAFile: cluster.CAFile, TLSServerName: redistest.CertifiedName}
	d := dial(t, config)
	if servers, err := d.Servers(t.Context()); len(servers) != 3 || d.Inspect(t.Context()).Unknown != nil {
		t.Errorf("it reaches %d masters: %v", len(servers), err)
	}
	config.TLSServerName = "other.invalid"
	if _, err := Dial(t.Context(), config, false, quiet); err == nil || !strings.Contains(err.Error(), "REDIS_TLS_SERVER_NAME") {
		t.Errorf("with another name: %v", err)
	}
}
