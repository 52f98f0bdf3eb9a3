package embedded

// A watch is the keys that a session is watching, in one generation of miniredis.
type watch struct {
	keys       []string
	generation int
}

func (s *session) watch(c command) {
	if len(s.watched.keys) == 0 {
		s.watched.generation = s.keys.live.generation
	}
	if s.watched.generation != s.keys.live.generation {
		s.peer.WriteOK() // The watch is broken already.
		return
	}
	s.watched.keys = append(s.watched.keys, c.keys...)
	s.keys.hold(c.keys)
	s.keys.live.server.Dispatch(s.peer, c.args)
}

// watchBroken reports whether a watched key has changed. An empty transaction has miniredis judge that.
func (s *session) watchBroken() bool {
	if len(s.watched.keys) == 0 {
		return false
	}
	for _, key := range s.watched.keys {
		s.keys.expire(key)
	}
	s.ask("MULTI")
	return s.ask("EXEC") != "*0\r\n" || s.watched.generation != s.keys.live.generation
}

func (s *session) unwatch() {
	if len(s.watched.keys) > 0 {
		s.ask("UNWATCH")
		s.release()
	}
}

// release lets go of the watched keys. It leaves the replies alone, which the client reads without a lock.
func (s *session) release() {
	if s.watched.generation == s.keys.live.generation {
		s.keys.release(s.watched.keys)
	}
	s.watched = watch{}
}

// ask has miniredis run a command of the session's own, whose reply the client does not see.
func (s *session) ask(name string) string {
	s.peer.Flush()
	start := s.replies.Len()
	s.keys.live.server.Dispatch(s.peer, []string{name})
	s.peer.Flush()
	reply := string(s.replies.Bytes()[start:])
	s.replies.Truncate(start)
	return reply
}
