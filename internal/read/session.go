// Package read turns requests into facts. It shares each read among those who need it, keeps the
// deadlines, and records what could not be read. It knows no kind in particular.
package read

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

// Run is what all the sessions of one pass have in common. It must not be copied once used.
type Run struct {
	Context context.Context
	// Source is the management cluster.
	Source    source.Reader
	Connector source.Connector
	// Scrubber knows the secrets of the run itself, such as the user's credentials.
	Scrubber *scrub.Scrubber
	Now      time.Time
	// Timeout is the deadline for all the reads of one other cluster.
	Timeout time.Duration
	// ClusterWide says that the run is about every namespace.
	ClusterWide bool

	lists Memo
	// answers counts the reads of other clusters that ended in time.
	answers atomic.Int64
}

// Session is the reading of one entry. It shares each read among those who need it, and records the ones that fail.
type Session struct {
	*Run
	Management API
	// Scrubber holds every secret value that is read for this entry. Another entry's report must not
	// be masked with them: a blank in place of a known word would give the secret away.
	Scrubber *scrub.Scrubber
	// Now is the run's time by the management cluster's clock, which is known once it has answered.
	Now time.Time
	// Reads has each read that the session shares.
	Reads Memo
	yield func()
	// loadSecrets is nil for an entry without releases.
	loadSecrets func() bool

	mu       sync.Mutex
	unread   map[string]facts.Unread
	cleanups []func()
}

// NewSession starts an entry. yield frees the entry's concurrency slot, and may be called more than once.
func (r *Run) NewSession(yield func()) *Session {
	s := &Session{Run: r, Scrubber: scrub.Joining(r.Scrubber), Now: r.Now, yield: yield, unread: map[string]facts.Unread{}}
	if server, clocked := r.Source.(source.Clocked); clocked {
		s.Now = s.Now.Add(server.Skew())
	}
	s.Management = API{Session: s, ClusterID: facts.Management, ctx: r.Context, reader: r.Source}
	return s
}

// Close frees the session's slot, closes its connections, and returns the reads that failed.
func (s *Session) Close() []facts.Unread {
	s.yield()
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	return slices.SortedFunc(maps.Values(s.unread), func(a, b facts.Unread) int { return cmp.Compare(a.What, b.What) })
}

func (s *Session) onClose(cleanup func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, cleanup)
}

// MaskWith sets how MayQuote loads the entry's secret values. load reports whether it could read them.
// It must be called before the session is shared.
func (s *Session) MaskWith(load func() bool) { s.loadSecrets = sync.OnceValue(load) }

// MayQuote reports whether the scrubber knows the values and Secrets of the entry's releases, so that a container's
// output may be quoted. The first call reads them, so call it only when there is text to keep.
func (s *Session) MayQuote() bool { return s.loadSecrets == nil || s.loadSecrets() }
