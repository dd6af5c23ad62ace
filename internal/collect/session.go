package collect

import (
	"cmp"
	"slices"
	"sync"

	"cozy-diagnose/internal/facts"
)

// session is the reading of one entry. It shares each read among those who need it, and records the ones that fail.
type session struct {
	*run
	entry      *entry
	management place
	// yield gives the entry's turn to another. Calling it again does nothing.
	yield func()
	// tenant is set for a tenant cluster.
	tenant *tenantReader

	reads memo

	mu       sync.Mutex
	cleanups []func()
}

func (r *run) newSession(e *entry, yield func()) *session {
	s := &session{run: r, entry: e, yield: yield}
	s.management = place{session: s, ctx: r.ctx, reader: r.Management, site: facts.Management}
	return s
}

func (s *session) close() {
	s.yield()
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	slices.SortFunc(s.entry.Unread, func(a, b facts.Unread) int { return cmp.Compare(a.What, b.What) })
}

func (s *session) onClose(cleanup func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, cleanup)
}

// shared runs a read once for the session.
func shared[T any](s *session, key string, read func() (T, error)) (T, error) {
	return remember(&s.reads, key, read)
}
