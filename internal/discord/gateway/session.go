package gateway

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// serveSession runs a discordgo Session over pipe and returns once it has shut down. The Session
// has no other way out: neither its dialer nor its HTTP client reaches the network.
func (c *connection) serveSession(pipe net.Conn) {
	defer pipe.Close()
	defer logPanic(c.log)

	s, _ := discordgo.New(c.Token) // never fails
	s.Identify.Intents = discordgo.IntentsNone
	s.Identify.Shard = &c.shard
	s.StateEnabled = false
	s.SyncEvents = true
	s.ShouldReconnectOnError = false
	s.Compress = false                  // the relay reads the frames
	s.LogLevel = discordgo.LogError - 1 // silent: its messages quote tokens and payloads
	s.Client = &http.Client{Transport: pipeAddress{}}
	s.Dialer = &websocket.Dialer{
		NetDialContext: func(context.Context, string, string) (net.Conn, error) { return pipe, nil },
	}

	closed := make(chan struct{})
	markClosed := sync.OnceFunc(func() { close(closed) })
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { markClosed() })
	s.AddHandler(c.handle)
	if s.Open() == nil { // the relay knows better why it failed
		<-closed
	}
}

// pipeAddress answers the GET /gateway that Session.Open begins with.
type pipeAddress struct{}

func (pipeAddress) RoundTrip(*http.Request) (*http.Response, error) {
	body := strings.NewReader(`{"url":"ws://pipe.invalid"}`)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(body)}, nil
}

// acceptSession answers the websocket handshake of the Session at the other end of pipe.
func acceptSession(pipe net.Conn) (*websocket.Conn, error) {
	request, err := http.ReadRequest(bufio.NewReader(pipe))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errGaveUp, err)
	}
	upgrader := websocket.Upgrader{Error: func(http.ResponseWriter, *http.Request, int, error) {}}
	return upgrader.Upgrade(pipeResponse{pipe: pipe}, request, nil)
}

// pipeResponse is a ResponseWriter that can only be hijacked.
type pipeResponse struct {
	http.ResponseWriter
	pipe net.Conn
}

func (r pipeResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return r.pipe, bufio.NewReadWriter(bufio.NewReader(r.pipe), bufio.NewWriter(r.pipe)), nil
}
