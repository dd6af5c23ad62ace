package read

import (
	"sync"

	"cozy-diagnose/internal/facts"
)

// Memo runs each keyed read once, however many ask for it at the same time. The key decides the type of the result.
type Memo struct{ reads sync.Map }

// Remember returns the result of the first read that was given for the key.
func Remember[T any](m *Memo, key string, read func() (T, error)) (T, error) {
	once, known := m.reads.Load(key)
	if !known {
		once, _ = m.reads.LoadOrStore(key, sync.OnceValues(read))
	}
	return once.(func() (T, error))()
}

// OnceForRun runs reads that many entries need only once, and notes their failures in the session of each that asks.
func OnceForRun[T any](s *Session, m *Memo, key string, read func(API) T) T {
	type result struct {
		value  T
		unread []facts.Unread
	}
	shared, _ := Remember(m, key, func() (result, error) {
		own := s.NewSession(func() {})
		own.Scrubber, own.loadSecrets = s.Scrubber, s.loadSecrets
		value := read(own.Management)
		return result{value, own.Close()}, nil
	})
	for _, unread := range shared.unread {
		s.note(unread)
	}
	return shared.value
}
