package read

import "sync"

// Together runs the tasks side by side, and waits for them all.
func Together(tasks ...func()) { ForEach(tasks, func(task func()) { task() }) }

// ForEach handles the items side by side, and waits for them all.
func ForEach[T any](items []T, do func(T)) {
	if len(items) == 0 {
		return
	}
	var all sync.WaitGroup
	for _, item := range items[1:] {
		all.Go(func() { do(item) })
	}
	do(items[0])
	all.Wait()
}
