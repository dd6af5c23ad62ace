package live

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"cozy-diagnose/internal/source"
)

const timeout = 10 * time.Second

// slowClient simulates a network on a fake clock. Each byte of a reply takes the pause that its path is given.
func slowClient(t *testing.T, pauseFor func(path string) time.Duration) *Client {
	client, err := newClient(roundTripper(func(request *http.Request) (*http.Response, error) {
		reply := &slowBody{ctx: request.Context(), pause: pauseFor(request.URL.Path), left: strings.NewReader(`{"a":1}`)}
		if err := reply.wait(); err != nil {
			return nil, err
		}
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(reply)}, nil
	}), &rest.Config{Host: "https://wire.invalid"})
	require.NoError(t, err)
	client.idle = &idleTimeout{timeout: timeout}
	return client
}

type slowBody struct {
	ctx   context.Context
	pause time.Duration
	left  *strings.Reader
}

func (d *slowBody) wait() error {
	select {
	case <-d.ctx.Done():
		return d.ctx.Err()
	case <-time.After(d.pause):
		return nil
	}
}

func (d *slowBody) Read(data []byte) (int, error) {
	if d.left.Len() == 0 {
		return 0, io.EOF
	}
	if err := d.wait(); err != nil {
		return 0, err
	}
	return d.left.Read(data[:1])
}

func get(ctx context.Context, client *Client, kind source.Kind, name string) error {
	_, err := client.Get(ctx, kind, "blue", name)
	return err
}

func hangingOn(part string) func(string) time.Duration {
	return func(path string) time.Duration {
		if strings.Contains(path, part) {
			return time.Hour
		}
		return 0
	}
}

func TestAReplyThatKeepsArrivingIsWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := slowClient(t, func(string) time.Duration { return timeout / 2 })
		require.NoError(t, get(t.Context(), client, source.Secret, "slow"))

		ctx, cancel := context.WithTimeoutCause(t.Context(), timeout, source.TimeoutError(timeout))
		defer cancel()
		assert.EqualError(t, get(ctx, client, source.Secret, "slow"), "timed out: the reply began, and was not complete within 10s")
	})
}

func TestASilentServerCostsOneTimeoutAndIsTriedAgainLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pause atomic.Int64
		pause.Store(int64(time.Hour))
		client, began := slowClient(t, func(string) time.Duration { return time.Duration(pause.Load()) }), time.Now()
		require.ErrorContains(t, get(t.Context(), client, source.Secret, "first"), "no answer within 10s")
		for range 100 {
			require.ErrorContains(t, get(t.Context(), client, source.Pod, "next"), "the server has stopped answering")
		}
		assert.Equal(t, timeout+timeout/probeFraction, time.Since(began))

		pause.Store(0)
		time.Sleep(timeout + time.Second)
		assert.NoError(t, get(t.Context(), client, source.Pod, "next"))
	})
}

func TestOneObjectThatHangsStopsNoOtherRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := slowClient(t, hangingOn("stuck"))
		for range 5 {
			require.ErrorContains(t, get(t.Context(), client, source.Secret, "stuck"), "no answer")
			time.Sleep(timeout / 2)
			require.NoError(t, get(t.Context(), client, source.Secret, "fine"))
		}
	})
}

func TestAKindThatHangsIsGivenUpAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, began := slowClient(t, hangingOn("/secrets/")), time.Now()
		for range 10 {
			var batch sync.WaitGroup
			for range 4 {
				batch.Go(func() {
					assert.NoError(t, get(t.Context(), client, source.Pod, "fine"))
					assert.Error(t, get(t.Context(), client, source.Secret, "any"))
				})
			}
			batch.Wait()
		}
		assert.Less(t, time.Since(began), 2*timeout)
	})
}

func TestSkewIgnoresWhatTheHeadersPrecisionExplains(t *testing.T) {
	sent := time.Date(2026, time.March, 12, 10, 0, 0, 900e6, time.UTC)
	received := sent.Add(20 * time.Second)
	assert.Zero(t, skewOf(sent.Truncate(time.Second), sent, received))
	assert.InDelta(t, time.Hour, skewOf(received.Add(time.Hour), sent, received), float64(time.Second))
}
