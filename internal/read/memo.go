package read

import (
	"sync"

	"cozy-diagnose/internal/facts"
)

// Memo runs each keyed read once, however many ask for it at the same time. The key decides the type of the result.
type Memo struct{ reads sync.Map }

// Remember returns the result of the first read that was given for the key.
func Remember[K comparable, T any](m *Memo, key K, read func() (T, error)) (T, error) {
	once, known := m.reads.Load(key)
	if !known {
		once, _ = m.reads.LoadOrStore(key, sync.OnceValues(read))
	}
	return once.(func() (T, error))()
}

// Cached is Remember for work that cannot fail.
func Cached[K comparable, T any](m *Memo, key K, work func() T) T {
	result, _ := Remember(m, key, func() (T, error) { return work(), nil })
	return result
}

// Once runs reads that many entries need only once for the cluster. It returns their failures, for each entry to note
// those that concern it.
func Once[T any](api API, key string, read func(API) T) (T, []facts.Unread) {
	type result struct {
		value  T
		unread []facts.Unread
	}
	shared := Cached(api.memo(), api.ClusterID.ID+" "+key, func() result {
		own := api
		own.Session = api.Session.NewSession(func() {})
		own.Session.Scrubber, own.Session.loadSecrets = api.Session.Scrubber, api.Session.loadSecrets
		value := read(own)
		return result{value, own.Session.Close()}
	})
	return shared.value, shared.unread
}
