package read

import (
	"context"

	"golang.org/x/sync/errgroup"
)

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

// UntilDone waits for a call that cannot be cancelled, such as the read of a pipe, but no longer than the context lasts.
func UntilDone[T any](ctx context.Context, call func() (T, error)) (none T, _ error) {
	var result T
	failure := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		failure <- err
	}()
	select {
	case <-ctx.Done():
		return none, context.Cause(ctx)
	case err := <-failure:
		return result, err
	}
}
