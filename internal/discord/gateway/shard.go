package gateway

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"tilebot/internal/discord"
)

// maxFailedResumes is how many resumes in a row may come to nothing before the session is dropped.
const maxFailedResumes = 3

// session is what resuming needs. Without an id there is nothing to resume.
type session struct {
	ID        string `json:"session_id"`
	ResumeURL string `json:"resume_gateway_url"`
	sequence  int64
}

// attempt describes one connection.
type attempt struct {
	url     string
	shard   [2]int // id and count
	session session
	log     *slog.Logger
	onReady func() // called at most once, before the connection has ended
}

// outcome is how a connection ended.
type outcome struct {
	session session
	greeted bool // an identify or a resume was sent
	err     error
}

// shard reconnects one shard for as long as it runs.
type shard struct {
	*runner
	id   int
	gate *identifyGate
	log  *slog.Logger

	url           string // where the session began
	session       session
	failures      int // connections since the last stable one
	failedResumes int
}

// run returns a *FatalError or ctx's error.
func (s *shard) run(ctx context.Context) error {
	for {
		err := s.connectOnce(ctx)
		if stop := cmp.Or(onlyFatal(err), ctx.Err()); stop != nil {
			return stop
		}
		level := slog.LevelWarn
		if errors.Is(err, errReconnect) {
			level = slog.LevelInfo // routine: Discord moves its connections every few hours
		}
		wait := s.backoff(s.failures)
		s.failures++
		s.log.Log(ctx, level, "gateway connection ended", "reason", err, "resumable", s.session.ID != "", "retry_in", wait)
		if err := discord.Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// connectOnce resumes or identifies, and returns the reason why the connection ended.
func (s *shard) connectOnce(ctx context.Context) (err error) {
	resuming := s.session.ID != ""
	release := func() {}
	if !resuming {
		if release, err = s.admit(ctx); err != nil {
			return err
		}
	}
	defer release()

	var readyAt time.Time
	out := s.connect(ctx, attempt{
		url:     cmp.Or(s.session.ResumeURL, s.url),
		shard:   [2]int{s.id, s.ShardCount},
		session: s.session,
		log:     s.log,
		onReady: func() {
			readyAt = time.Now()
			release()
			s.log.Info("gateway ready", "resumed", resuming)
			s.report(true)
		},
	})
	s.session = out.session

	switch {
	case !readyAt.IsZero():
		s.report(false)
		s.failedResumes = 0
		if time.Since(readyAt) >= s.stableAfter {
			s.failures = 0
		}
	case resuming && out.greeted:
		s.failedResumes++
	case resuming:
		s.session.ResumeURL = "" // that host may be gone, and the ordinary one resumes too
	case !out.greeted:
		s.gate.refund(s.identifyCost)
	}
	if errors.Is(out.err, errSessionLost) || s.failedResumes == maxFailedResumes {
		s.session, s.failedResumes = session{}, 0
	}
	return out.err
}

func (s *shard) report(ready bool) {
	defer logPanic(s.log)
	s.OnState(s.id, ready)
}
