package embedded

import (
	"bytes"
	"errors"
	"net"
	"os"
	"strconv"
	"time"
)

// maxIdleBuffer is the most that a connection's buffer keeps between requests.
const maxIdleBuffer = 16 << 10

var errIncomplete = errors.New("embedded store: a reply was awaited with no whole command sent")

// conn is the client's side of a session. It is as much of a net.Conn as
// go-redis needs: one goroutine writes whole requests and then reads their
// replies. Write only gathers; Read runs the commands on the caller's own
// goroutine, which spares the switches between goroutines that a pipe costs.
type conn struct {
	store    *Store
	session  *session
	requests bytes.Buffer
	deadline time.Time
	// closed is guarded by the store's lock, since any goroutine may close the connection.
	closed bool
}

func newConn(s *Store) *conn { return &conn{store: s, session: newSession(s.keys)} }

func (c *conn) Write(p []byte) (int, error) { return c.requests.Write(p) }

func (c *conn) Read(p []byte) (int, error) {
	replies := &c.session.replies
	if replies.Len() == 0 {
		if err := c.runRequests(); err != nil {
			return 0, err
		}
	}
	if err := c.awaitCommit(); err != nil {
		return 0, err
	}
	defer shrink(replies)
	return replies.Read(p)
}

func (c *conn) runRequests() error {
	if !c.deadline.IsZero() && !time.Now().Before(c.deadline) {
		return os.ErrDeadlineExceeded
	}
	defer shrink(&c.requests)
	for {
		args, ok := nextRequest(&c.requests)
		if !ok {
			return errIncomplete
		}
		if err := c.run(args); err != nil || c.requests.Len() == 0 {
			return err
		}
	}
}

func (c *conn) run(args []string) error {
	c.store.mu.Lock()
	defer c.store.mu.Unlock()
	if err := c.store.unavailable(); err != nil {
		return err
	}
	if c.closed {
		return net.ErrClosed
	}
	c.session.handle(args)
	return nil
}

// awaitCommit holds the replies back until all that they show is durable.
func (c *conn) awaitCommit() error {
	b := c.session.needs
	if b == nil {
		return nil
	}
	var timeout <-chan time.Time
	if !c.deadline.IsZero() {
		timer := time.NewTimer(time.Until(c.deadline))
		defer timer.Stop()
		timeout = timer.C
	}
	var err error
	select {
	case <-b.durable:
	case <-c.store.failed:
		err = c.store.Err()
	case <-timeout:
		err = os.ErrDeadlineExceeded
	}
	select {
	case <-b.durable: // Success wins a tie.
		c.session.needs = nil
		return nil
	default:
		return err
	}
}

func (c *conn) Close() error {
	c.store.mu.Lock()
	defer c.store.mu.Unlock()
	c.closed = true
	c.session.release()
	return nil
}

func (c *conn) SetDeadline(t time.Time) error     { return c.SetReadDeadline(t) }
func (c *conn) SetReadDeadline(t time.Time) error { c.deadline = t; return nil }
func (c *conn) SetWriteDeadline(time.Time) error  { return nil }
func (c *conn) LocalAddr() net.Addr               { return address{} }
func (c *conn) RemoteAddr() net.Addr              { return address{} }

type address struct{}

func (address) Network() string { return "embedded" }
func (address) String() string  { return "embedded" }

func shrink(b *bytes.Buffer) {
	if b.Len() == 0 && b.Cap() > maxIdleBuffer {
		*b = bytes.Buffer{}
	}
}

// nextRequest takes one RESP array of bulk strings off b.
func nextRequest(b *bytes.Buffer) ([]string, bool) {
	n, ok := nextLength(b, '*')
	if !ok || n == 0 {
		return nil, false
	}
	args := make([]string, n)
	for i := range args {
		size, ok := nextLength(b, '$')
		if !ok {
			return nil, false
		}
		args[i] = string(b.Next(size))
		b.Next(len("\r\n"))
	}
	return args, true
}

// nextLength takes a line such as "$5\r\n" off b.
func nextLength(b *bytes.Buffer, mark byte) (int, bool) {
	line := b.Next(bytes.IndexByte(b.Bytes(), '\n') + 1)
	if len(line) < len("$0\r\n") || line[0] != mark {
		return 0, false
	}
	n, err := strconv.Atoi(string(line[1 : len(line)-2]))
	return n, err == nil && n >= 0 && n < b.Len()
}
