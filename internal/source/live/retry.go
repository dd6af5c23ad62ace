package live

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	attempts     = 5
	firstBackoff = 100 * time.Millisecond
	longestPause = 5 * time.Second
)

// Retry repeats a request while its failure may pass. The request must be safe to repeat.
func Retry(ctx context.Context, request func() ([]byte, error)) ([]byte, error) {
	pause := firstBackoff
	for attempt := 1; ; attempt++ {
		body, err := request()
		if err == nil || attempt == attempts || !transient(err) {
			return body, err
		}
		wait := pause
		if status, ok := errors.AsType[*StatusError](err); ok {
			wait = min(max(wait, status.retryAfter), longestPause)
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%w; before that: %w", context.Cause(ctx), err)
		case <-time.After(wait):
			pause *= 2
		}
	}
}
