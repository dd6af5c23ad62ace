package read

import "sync"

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
