package read_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// slow reaches no cluster. Each attempt takes the duration that is the cluster's name.
type slow struct{}

func (slow) HasOverride() bool { return false }

func (slow) Connect(ctx context.Context, target source.Target) (source.Connection, error) {
	delay, _ := time.ParseDuration(target.Name)
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	return nil, source.ErrForbidden
}

func TestASlowTenantKeepsItsSlotWhileOthersAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run := newRun(t, nil)
		run.Connector = slow{}
		connect := func(delay string, yield func()) {
			_, _, _ = run.NewSession(yield).Connect(facts.ClusterID{Role: facts.InTenant, ID: delay}, source.Target{})
		}
		var yielded atomic.Bool
		var silent sync.WaitGroup
		silent.Go(func() { connect("1h", func() { yielded.Store(true) }) })

		for range 20 {
			connect("1s", func() {})
		}
		assert.False(t, yielded.Load(), "a busy run must not start more tenants")

		time.Sleep(run.Timeout / 20)
		assert.True(t, yielded.Load(), "a run that only waits must start more tenants")
		silent.Wait()
	})
}
