//go:build unix

package monitoring_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

func TestAFrozenEtcdIsNeverGoodNews(t *testing.T) {
	shared.Serve(t, deadlocked(t), scenario.Flux(shared.Options(t, "plain", "cart", "")))
	admin := shared.Admin(t)
	exporter := startExporter(t, admin, "serve-metrics", "-A", "--interval=200ms", "--request-timeout=3s", "--timeout=5s")
	require.Contains(t, exporter.awaitPasses("complete", 1), shopBlocked)

	require.NoError(t, shared.FreezeEtcd())
	defer func() { require.NoError(t, shared.ThawEtcd()) }()
	result := admin.Plugin("-n", "plain", "--request-timeout=2s")
	assert.Equal(t, 2, result.Status, result.String())
	assert.Contains(t, result.Stderr, "cannot list HelmReleases")

	before, during := exporter.awaitPasses("failed", 1), exporter.awaitPasses("failed", 2)
	assert.Contains(t, during, shopBlocked)
	assert.Equal(t, before[lastSuccess], during[lastSuccess])
}

func TestAFaultOutlastsAnOutageOfItsTenant(t *testing.T) {
	var down atomic.Bool
	tenant, err := shared.Tenant.Proxy(lab.When(func(*http.Request) bool { return down.Load() }, lab.Fail(http.StatusUnauthorized)))
	require.NoError(t, err)
	defer func() { _ = tenant.Close() }()
	shared.Serve(t, scenario.Installed(shared.Options(t, "tenant-blue", "shop", tenant.URL()), stuck).Deadlock())
	exporter := startExporter(t, shared.Admin(t), "serve-metrics", "-A", "--interval=200ms", "--tenant-access=direct")
	require.Contains(t, exporter.awaitPasses("complete", 1), shopBlocked)

	down.Store(true)
	assert.Contains(t, exporter.awaitPasses("complete", 4), shopBlocked)
}

func TestAFaultOutlastsARefusedList(t *testing.T) {
	shared.Serve(t, deadlocked(t))
	for resource, result := range map[string]string{"machines": "complete", "clusters": "incomplete"} {
		var refused atomic.Bool
		isRefused := func(r *http.Request) bool { return refused.Load() && strings.HasSuffix(r.URL.Path, "/"+resource) }
		admin := adminBehind(t, lab.When(isRefused, lab.Fail(http.StatusForbidden)))
		exporter := startExporter(t, admin, "serve-metrics", "-A", "--interval=200ms")
		require.Contains(t, exporter.awaitPasses("complete", 1), shopBlocked)

		refused.Store(true)
		assert.Contains(t, exporter.awaitPasses(result, 4), shopBlocked, resource)
		assert.Zero(t, exporter.terminate().Status)
	}
}
