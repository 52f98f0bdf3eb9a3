package discord

import (
	"net/url"
	"testing"

	"golang.org/x/time/rate"

	fd "tilebot/internal/fakediscord"
	"tilebot/internal/fakediscord/apispec"
)

// standIn is a client of a stand-in that has one guild and one user.
type standIn struct {
	*fd.Server
	client *Client
	guild  fd.Guild
	ann    fd.User
}

func newStandIn(t *testing.T) standIn { return newStandInWith(t, fd.GatewayOptions{}) }

func newStandInWith(t *testing.T, gateway fd.GatewayOptions) standIn {
	server, err := fd.Start(fd.Options{Gateway: gateway, GlobalLimit: -1, CheckBody: apispec.Checker()})
	if err != nil {
		t.Fatal(err)
	}
	origin, _ := url.Parse(server.URL())
	client := NewClient(origin, server.Token(), "DiscordBot (test, 0)", func(*Error) {})
	client.pace.SetLimit(rate.Inf)
	t.Cleanup(func() {
		client.Close()
		server.Close()
		for _, violation := range server.Violations() {
			t.Error(violation)
		}
	})
	return standIn{server, client, server.AddGuild(fd.Guild{Name: "Games"}), server.AddUser(fd.User{Username: "ann"})}
}

func idOf(text string) (id ID) {
	_ = id.UnmarshalText([]byte(text))
	return id
}
