package live

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"cozy-diagnose/internal/source"
)

const (
	// replyTimeouts is how many timeouts a reply may take in all, if it keeps arriving.
	replyTimeouts = 20
	// subjectThreshold is more than one, since one object that hangs says little about its kind.
	subjectThreshold = 3
	// probeFraction makes a probe last a fifth of the timeout.
	probeFraction = 5
)

// idleTimeout cancels a request that receives no byte for the length of the timeout. It is also a circuit breaker: if
// nothing else is answered either, the next requests share one short probe. If that fails too, requests fail at once
// for the length of a timeout.
type idleTimeout struct {
	timeout time.Duration

	mu       sync.Mutex
	server   breaker
	subjects map[string]*breaker
}

// breaker is the state of a server, or of one subject, since its last byte.
type breaker struct {
	lastByte time.Time
	// timeouts counts the requests that have timed out.
	timeouts int
	// probeEnd is zero until a probe has begun.
	probeEnd time.Time
}

type requestTimer struct {
	idle     *idleTimeout
	subject  *breaker
	cancel   context.CancelCauseFunc
	arriving atomic.Bool

	// idle.mu guards these.
	began, lastByte time.Time
	timer           *time.Timer
}

type timerKey struct{}

func timerOf(ctx context.Context) *requestTimer { return ctx.Value(timerKey{}).(*requestTimer) }

// start returns a context that is cancelled when the request times out, which may be at once.
func (idle *idleTimeout) start(ctx context.Context, subject string) (context.Context, *requestTimer) {
	t := &requestTimer{idle: idle}
	ctx, t.cancel = context.WithCancelCause(context.WithValue(ctx, timerKey{}, t))
	if idle == nil {
		return ctx, t
	}
	idle.mu.Lock()
	defer idle.mu.Unlock()
	if idle.subjects == nil {
		idle.subjects = map[string]*breaker{}
	}
	if idle.subjects[subject] == nil {
		idle.subjects[subject] = &breaker{}
	}
	now := time.Now()
	t.subject, t.began, t.lastByte = idle.subjects[subject], now, now
	idle.update(&idle.server, 1, now)
	idle.update(t.subject, subjectThreshold, now)
	t.check()
	return ctx, t
}

// update begins a probe, or resets the breaker a timeout after one, so that --wait asks again.
func (idle *idleTimeout) update(b *breaker, threshold int, now time.Time) {
	switch begun := !b.probeEnd.IsZero(); {
	case begun && now.After(b.probeEnd.Add(idle.timeout)):
		*b = breaker{}
	case !begun && b.timeouts >= threshold && now.Sub(b.lastByte) > idle.timeout/2:
		b.probeEnd = now.Add(idle.timeout / probeFraction)
	}
}

// check cancels the request if it is overdue, or else schedules the next check. Its caller holds the lock.
func (t *requestTimer) check() {
	idle := t.idle
	deadline, cause := t.lastByte.Add(idle.timeout), error(source.TimeoutError(idle.timeout))
	if longest := replyTimeouts * idle.timeout; t.began.Add(longest).Before(deadline) {
		deadline, cause = t.began.Add(longest), source.TimeoutError(longest)
	}
	for _, b := range []*breaker{&idle.server, t.subject} {
		if !b.probeEnd.IsZero() && b.probeEnd.Before(deadline) {
			deadline = b.probeEnd
			cause = fmt.Errorf("the server has stopped answering: an earlier request had no answer within %s", idle.timeout)
		}
	}
	if left := time.Until(deadline); left > 0 {
		t.timer = time.AfterFunc(left, func() {
			idle.mu.Lock()
			defer idle.mu.Unlock()
			if t.timer != nil {
				t.check()
			}
		})
		return
	}
	// A failed probe does not count, since it had less than a whole timeout.
	if _, waitedOut := errors.AsType[source.TimeoutError](cause); waitedOut {
		idle.server.timeouts++
		t.subject.timeouts++
	}
	t.cancel(cause)
}

// touch notes that a part of the reply has come.
func (t *requestTimer) touch() {
	t.arriving.Store(true)
	if idle := t.idle; idle != nil {
		idle.mu.Lock()
		defer idle.mu.Unlock()
		t.lastByte = time.Now()
		idle.server, *t.subject = breaker{lastByte: t.lastByte}, breaker{lastByte: t.lastByte}
	}
}

func (t *requestTimer) stop() {
	t.cancel(nil)
	if idle := t.idle; idle != nil {
		idle.mu.Lock()
		defer idle.mu.Unlock()
		if t.timer != nil {
			t.timer.Stop()
			t.timer = nil
		}
	}
}

// explain rewords a timeout of a reply that had begun, which "no answer" would misdescribe.
func (t *requestTimer) explain(err error) error {
	if timeout, timedOut := errors.AsType[source.TimeoutError](err); timedOut && t.arriving.Load() {
		return permanent{fmt.Errorf("timed out: the reply began, and was not complete within %s", time.Duration(timeout))}
	}
	return err
}
