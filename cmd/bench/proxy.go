package main

import (
	"io"
	"net"
	"sync/atomic"
)

// proxy stands on loopback in front of one Redis. It counts a round trip whenever a
// connection sends after it has been answered, so a pipeline is one.
type proxy struct {
	address string
	trips   atomic.Int64
}

func (l *lab) startProxy(upstream string) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	l.onStop(func() { _ = listener.Close() })
	p := &proxy{address: listener.Addr().String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.serve(client, upstream)
		}
	}()
	return p, nil
}

// serve ends when either side hangs up. The bot reports a failure, so it need not.
func (p *proxy) serve(client net.Conn, upstream string) {
	defer client.Close()
	server, err := net.Dial("tcp", upstream)
	if err != nil {
		return
	}
	defer server.Close()
	var waiting atomic.Bool
	go func() {
		_, _ = io.Copy(client, noticing{server, func() { waiting.Store(false) }})
		_ = client.Close()
	}()
	_, _ = io.Copy(server, noticing{client, func() {
		if !waiting.Swap(true) {
			p.trips.Add(1)
		}
	}})
}

// noticing calls notice whenever it has read something, before passing that on.
type noticing struct {
	from   io.Reader
	notice func()
}

func (n noticing) Read(buffer []byte) (int, error) {
	read, err := n.from.Read(buffer)
	if read > 0 {
		n.notice()
	}
	return read, err
}
