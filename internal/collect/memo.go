package collect

import "sync"

// memo runs each keyed read once, however many ask for it at the same time. The key decides the type of the result.
type memo struct{ reads sync.Map }

type outcome[T any] struct {
	value T
	err   error
}

func remember[T any](m *memo, key string, read func() (T, error)) (T, error) {
	once, known := m.reads.Load(key)
	if !known {
		once, _ = m.reads.LoadOrStore(key, sync.OnceValues(read))
	}
	return once.(func() (T, error))()
}
