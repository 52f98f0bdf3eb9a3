package fakediscord

import (
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
)

// line is a connection that can go dead without either end being told.
type line struct {
	net.Conn
	dead atomic.Bool
}

func (l *line) Read(p []byte) (int, error) {
	for {
		if n, err := l.Conn.Read(p); err != nil || !l.dead.Load() {
			return n, err
		}
	}
}

func (l *line) Write(p []byte) (int, error) {
	if l.dead.Load() {
		return len(p), nil
	}
	return l.Conn.Write(p)
}

// lines is a listener that knows which of its connections carry REST calls.
type lines struct {
	net.Listener
	rest sync.Map // of *line
}

func (l *lines) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &line{Conn: conn}, nil
}

func lineUnder(conn net.Conn) *line {
	if secured, ok := conn.(*tls.Conn); ok {
		conn = secured.NetConn()
	}
	return conn.(*line)
}

func (l *lines) track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		l.rest.Store(lineUnder(conn), nil)
	case http.StateHijacked, http.StateClosed:
		l.rest.Delete(lineUnder(conn))
	}
}

// DeadenLines has every open REST connection swallow all traffic from now on, as
// when a router forgets it. New connections work, and so does the gateway
// unless [Gateway.Deaden] is called too.
func (s *Server) DeadenLines() {
	for conn := range s.lines.rest.Range {
		conn.(*line).dead.Store(true)
	}
}
