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
	// timeoutsForAReply bounds a reply that keeps arriving.
	timeoutsForAReply = 20
	// lapsesForASubject is more than one, since one object that hangs says little about its kind.
	lapsesForASubject = 3
	lastChancesInOne  = 5
)

// patience decides how long to wait for one server. A request is given up after a timeout without a byte.
// Once that has happened and nothing else is answered either, the next requests share one short last chance.
// Those after it fail at once, for the length of a timeout.
type patience struct {
	timeout time.Duration

	mu       sync.Mutex
	server   silence
	subjects map[string]*silence
}

// silence is the record of a server, or of one subject, since it was last heard.
type silence struct {
	kubeletCalled time.Time
	// lapses counts the requests that have timed out.
	lapses int
	// lastChance is when that ends. It is zero until it has begun.
	lastChance time.Time
}

// waiting is one request's wait for its reply.
type waiting struct {
	patience *patience
	subject  *silence
	cancel   context.CancelCauseFunc
	arriving atomic.Bool

	// patience.mu guards these.
	began, kubeletCalled time.Time
	timer                *time.Timer
}

type waitKey struct{}

func waitOf(ctx context.Context) *waiting { return ctx.Value(waitKey{}).(*waiting) }

// await returns a context that ends when patience does, which may be at once.
func (p *patience) await(ctx context.Context, subject string) (context.Context, *waiting) {
	w := &waiting{patience: p}
	ctx, w.cancel = context.WithCancelCause(context.WithValue(ctx, waitKey{}, w))
	if p == nil {
		return ctx, w
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.subjects == nil {
		p.subjects = map[string]*silence{}
	}
	if p.subjects[subject] == nil {
		p.subjects[subject] = &silence{}
	}
	now := time.Now()
	w.subject, w.began, w.kubeletCalled = p.subjects[subject], now, now
	p.review(&p.server, 1, now)
	p.review(w.subject, lapsesForASubject, now)
	w.check()
	return ctx, w
}

// review begins a last chance, or forgets one that is long over, so that --wait asks again.
func (p *patience) review(s *silence, enough int, now time.Time) {
	switch begun := !s.lastChance.IsZero(); {
	case begun && now.After(s.lastChance.Add(p.timeout)):
		*s = silence{}
	case !begun && s.lapses >= enough && now.Sub(s.kubeletCalled) > p.timeout/2:
		s.lastChance = now.Add(p.timeout / lastChancesInOne)
	}
}

// check gives up, or sets the time to check again. Its caller holds the lock.
func (w *waiting) check() {
	p := w.patience
	deadline, cause := w.kubeletCalled.Add(p.timeout), error(source.TimeoutError(p.timeout))
	if longest := timeoutsForAReply * p.timeout; w.began.Add(longest).Before(deadline) {
		deadline, cause = w.began.Add(longest), source.TimeoutError(longest)
	}
	for _, s := range []*silence{&p.server, w.subject} {
		if !s.lastChance.IsZero() && s.lastChance.Before(deadline) {
			deadline, cause = s.lastChance, fmt.Errorf("the server has stopped answering: an earlier request had no answer within %s", p.timeout)
		}
	}
	if left := time.Until(deadline); left > 0 {
		w.timer = time.AfterFunc(left, func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			if w.timer != nil {
				w.check()
			}
		})
		return
	}
	// A request that was given only a last chance is no further evidence.
	if _, waitedOut := errors.AsType[source.TimeoutError](cause); waitedOut {
		p.server.lapses++
		w.subject.lapses++
	}
	w.cancel(cause)
}

// hear notes that a part of the reply has come.
func (w *waiting) hear() {
	w.arriving.Store(true)
	if p := w.patience; p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		w.kubeletCalled = time.Now()
		p.server, *w.subject = silence{kubeletCalled: w.kubeletCalled}, silence{kubeletCalled: w.kubeletCalled}
	}
}

func (w *waiting) end() {
	w.cancel(nil)
	if p := w.patience; p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		if w.timer != nil {
			w.timer.Stop()
			w.timer = nil
		}
	}
}

// explain keeps a reply that had begun from being called no answer.
func (w *waiting) explain(err error) error {
	if timeout, timedOut := errors.AsType[source.TimeoutError](err); timedOut && w.arriving.Load() {
		return permanent{fmt.Errorf("timed out: the reply began, and was not complete within %s", time.Duration(timeout))}
	}
	return err
}
