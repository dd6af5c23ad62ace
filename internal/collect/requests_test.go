package collect_test

import (
	"bytes"
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// requestLog holds the requests that are made for one tenant. Lists of the whole cluster serve every tenant.
type requestLog struct {
	mu       sync.Mutex
	requests []string
}

func (l *requestLog) add(verb string, kind source.Kind) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.requests = append(l.requests, verb+" "+kind.Name)
}

type countingReader struct {
	source.Reader
	role saved.Role
	log  *requestLog
}

func (r countingReader) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	r.log.add("get", kind)
	return r.Reader.Get(ctx, kind, namespace, name)
}

func (r countingReader) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if forEveryTenant := r.role == saved.Management && (query.Namespace == "" || query.Kind.Is(source.Deployment)); !forEveryTenant {
		r.log.add("list", query.Kind)
	}
	return r.Reader.List(ctx, query, each)
}

// fleetConnector serves a tenant as a live run would, to which nobody has given its objects.
type fleetConnector struct{ saved.Connector }

func (fleetConnector) HasOverride() bool { return false }

func requestsFor(t *testing.T, world *scenario.World, now time.Time) []string {
	t.Helper()
	var log requestLog
	counted := func(role saved.Role, list []byte) source.Reader {
		store, err := saved.Parse(role, "scenario", bytes.NewReader(list))
		require.NoError(t, err)
		return countingReader{Reader: store, role: role, log: &log}
	}
	_, err := collect.Collect(t.Context(), collect.Options{
		Management: counted(saved.Management, scenario.List(world.Management())),
		Connector:  fleetConnector{saved.Connector{Tenant: counted(saved.Tenant, scenario.List(world.Tenant()))}},
		Scrubber:   &scrub.Scrubber{}, Now: now, Timeout: time.Hour,
	}, collect.Selection{})
	require.NoError(t, err)
	return log.requests
}

// The fleet is the benchmark's, in which one tenant in ten is deadlocked.
func TestAFleetStaysWithinItsRequests(t *testing.T) {
	options := scenario.Options{Now: time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC), Addons: 26}
	healthy := requestsFor(t, scenario.Healthy(options), options.Now)
	deadlocked := requestsFor(t, scenario.Installed(options, 2*time.Hour+5*time.Minute).Deadlock(), options.Now)
	t.Logf("healthy: %d, deadlocked: %d %q", len(healthy), len(deadlocked), deadlocked)

	const portForward = 2
	assert.LessOrEqual(t, len(healthy)+portForward, 12)
	assert.LessOrEqual(t, float64(9*len(healthy)+len(deadlocked))/10, 12.0)
	for _, listed := range []source.Kind{source.Cluster, source.MachineDeployment, source.TalosConfigTemplate} {
		assert.NotContains(t, deadlocked, "get "+listed.Name)
	}
}

func TestAnAutoscaledTenantCostsNoMoreThanAnother(t *testing.T) {
	options := scenario.Options{Now: time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)}
	world := scenario.Healthy(options)
	world.Pool().Autoscale(1, 5)

	requests := requestsFor(t, world, options.Now)
	assert.Contains(t, requests, "list Pod")
	assert.Len(t, requests, len(requestsFor(t, scenario.Healthy(options), options.Now)))
}
