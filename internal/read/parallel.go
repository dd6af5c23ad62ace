package read

import "golang.org/x/sync/errgroup"

// Together runs the tasks side by side, and waits for them all.
func Together(tasks ...func()) { ForEach(tasks, func(task func()) { task() }) }

// ForEach handles the items side by side, and waits for them all.
func ForEach[T any](items []T, do func(T)) {
	Map(items, func(item T) struct{} {
		do(item)
		return struct{}{}
	})
}

// Map is ForEach for a task with a result. It runs only so many at once, since each holds a request and its answer.
func Map[T, U any](items []T, do func(T) U) []U {
	const mostAtOnce = 64
	results := make([]U, len(items))
	var all errgroup.Group
	all.SetLimit(mostAtOnce)
	for at, item := range items {
		task := func() error {
			results[at] = do(item)
			return nil
		}
		// The caller would only wait, and its stack has grown already.
		if at == len(items)-1 {
			_ = task()
		} else {
			all.Go(task)
		}
	}
	_ = all.Wait()
	return results
}
