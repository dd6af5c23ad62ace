package live

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
)

var backoff = wait.Backoff{Steps: 5, Duration: 100 * time.Millisecond, Factor: 2}

// do retries a request while its error is transient.
func (c *Client) do(ctx context.Context, subject string, request func() *rest.Request) (body []byte, err error) {
	var last error
	err = retry.OnError(backoff, transient, func() error {
		if last != nil && !awaitRetryAfter(ctx, last) {
			return permanent{fmt.Errorf("%w; before that: %w", context.Cause(ctx), last)}
		}
		body, last = c.try(ctx, subject, request())
		// client-go renews a credential when it is refused, and leaves it to the caller to ask again.
		if c.renewsCredentials && HasStatus(last, http.StatusUnauthorized) {
			body, last = c.try(ctx, subject, request())
		}
		return last
	})
	return body, err
}

// awaitRetryAfter honours Retry-After, and reports whether there is still time for a request.
func awaitRetryAfter(ctx context.Context, failure error) bool {
	const longest = 5 * time.Second
	select {
	case <-ctx.Done():
	case <-time.After(min(replyOf(failure).retryAfter, longest)):
	}
	return ctx.Err() == nil
}
