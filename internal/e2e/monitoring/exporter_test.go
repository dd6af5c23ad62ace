package monitoring_test

import (
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

const (
	lastSuccess = "last_success_timestamp_seconds"
	shopBlocked = `release_status{exported_namespace="tenant-blue",kind="HelmRelease",name="kubernetes-shop",root_cause="BootstrapTokenMissing",verdict="blocked"}`
)

func TestAScrapeGivesTheLastPassAndReadsNoCluster(t *testing.T) {
	w := deadlocked(t)
	shared.Serve(t, w, scenario.Flux(shared.Options(t, "plain", "cart", "")))
	admin := shared.Admin(t, w.Secrets()...)
	release := admin.Plugin("-n", w.Namespace, w.App, "-o", "json").Release()
	stuckSince, cause := release.StuckSince, release.Findings[0].Cause
	started := time.Now()
	exporter := startExporter(t, admin, "serve-metrics", "-A", "--interval=1h")
	exporter.awaitOK("/readyz")

	management, tenant := shared.Management.Mark(), shared.Tenant.Mark()
	series := exporter.scrape(t)
	assert.GreaterOrEqual(t, series[lastSuccess], float64(started.Unix()))
	assert.Positive(t, series["pass_duration_seconds"])
	maps.DeleteFunc(series, func(name string, _ float64) bool { return name == lastSuccess || strings.HasPrefix(name, "pass") })
	assert.Equal(t, map[string]float64{
		shopBlocked: 1,
		`release_cause{cause_kind="Secret",cause_name="` + cause.Object.Name + `",cause_namespace="kube-system",` +
			`exported_namespace="tenant-blue",kind="HelmRelease",name="kubernetes-shop",reason="` + cause.Reason + `"}`: 1,
		`release_stuck_since_timestamp_seconds{exported_namespace="tenant-blue",kind="HelmRelease",name="kubernetes-shop"}`: float64(stuckSince.Unix()),
		`releases{verdict="blocked"}`: 1, `releases{verdict="healthy"}`: 1,
		`releases{verdict="degraded"}`: 0, `releases{verdict="unknown"}`: 0, `releases{verdict="progressing"}`: 0,
		`workers{exported_namespace="tenant-blue",name="kubernetes-shop",state="wanted"}`: 2,
		`workers{exported_namespace="tenant-blue",name="kubernetes-shop",state="joined"}`: 0,
		`workers{exported_namespace="tenant-blue",name="kubernetes-shop",state="ready"}`:  0,
		"unread_lists": 0,
	}, series)
	for cluster, mark := range map[*lab.Cluster]lab.Mark{shared.Management: management, shared.Tenant: tenant} {
		requests, err := cluster.Requests(mark)
		require.NoError(t, err)
		for _, request := range requests {
			// A port-forward is recorded when it closes.
			assert.Equal(t, "portforward", request.Subresource, "%+v", request)
		}
	}
	assert.Zero(t, exporter.terminate().Status)

	oneNamespace := startExporter(t, admin, "serve-metrics", "-n", "plain")
	oneNamespace.awaitOK("/readyz")
	assert.NotContains(t, oneNamespace.scrape(t), shopBlocked)
	assert.EqualValues(t, 1, oneNamespace.scrape(t)[`releases{verdict="healthy"}`])
}

func TestItOutlivesAnOutageAndResolvesNothing(t *testing.T) {
	shared.Serve(t, deadlocked(t))
	var down atomic.Bool
	down.Store(true)
	dropConnection := func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }
	admin := adminBehind(t, lab.When(func(*http.Request) bool { return down.Load() }, dropConnection))
	exporter := startExporter(t, admin, "serve-metrics", "-A", "--interval=200ms")

	series := exporter.awaitPasses("failed", 1)
	assert.Zero(t, series[lastSuccess])
	assert.NotContains(t, series, `releases{verdict="blocked"}`, "what was never read is not counted as none")
	status, _ := exporter.get(t, "/readyz")
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Contains(t, exporter.log(), "cannot list HelmReleases")

	down.Store(false)
	assert.Contains(t, exporter.awaitPasses("complete", 2), shopBlocked)

	down.Store(true)
	before := exporter.awaitPasses("failed", 1)
	during := exporter.awaitPasses("failed", 1)
	assert.Contains(t, during, shopBlocked)
	assert.Equal(t, before[lastSuccess], during[lastSuccess])
	exporter.awaitOK("/healthz")

	down.Store(false)
	assert.Greater(t, exporter.awaitPasses("complete", 1)[lastSuccess], during[lastSuccess])
	assert.Zero(t, exporter.terminate().Status)
}

func TestSIGTERMEndsAPassThatHangs(t *testing.T) {
	var asked atomic.Bool
	admin := adminBehind(t, lab.Before(func(*http.Request) { asked.Store(true) }), lab.Hold(time.Hour))
	exporter := startExporter(t, admin, "serve-metrics", "-A", "--request-timeout=1h")
	require.Eventually(t, asked.Load, patience, poll)
	exporter.awaitOK("/metrics")
	result := exporter.terminate()
	assert.Zero(t, result.Status)
	assert.NotContains(t, result.Stderr, "pass failed")
}

func TestBadFlagsAreRefused(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = taken.Close() }()
	for argument, complaint := range map[string]string{
		"--interval=0":                      "--interval must be positive",
		"--concurrency=0":                   "--concurrency must be at least 1",
		"--selector=a b":                    "invalid label selector",
		"--fix":                             "unknown flag: --fix",
		"shop":                              `unknown command "shop"`,
		"--listen=127.0.0.1":                "missing port",
		"--listen=" + taken.Addr().String(): "address already in use",
	} {
		result := shared.Admin(t).Plugin("serve-metrics", "--listen=127.0.0.1:0", argument)
		assert.Equal(t, 2, result.Status, argument)
		assert.Contains(t, result.Stderr, complaint)
	}
}

func TestADegradedAppAndAStuckNamespaceHaveTheirCause(t *testing.T) {
	w := scenario.Flux(shared.Options(t, "plain", "cart", ""))
	w.Release.Workload().Break(stuck, scenario.RunsOutOfMemory())
	w.Add(scenario.ManagementServer, "v1", "Namespace", &corev1.Namespace{
		ObjectMeta: metav1.ObjectMeta{Name: "left", DeletionTimestamp: new(metav1.NewTime(time.Now().Add(-stuck)))},
		Spec:       corev1.NamespaceSpec{Finalizers: []corev1.FinalizerName{corev1.FinalizerKubernetes}},
		Status:     corev1.NamespaceStatus{Phase: corev1.NamespaceTerminating},
	})
	shared.Serve(t, w)
	exporter := startExporter(t, shared.Admin(t), "serve-metrics", "-A", "--interval=1h")
	exporter.awaitOK("/readyz")
	series := strings.Join(slices.Collect(maps.Keys(exporter.scrape(t))), "\n")
	assert.Contains(t, series, `name="cart",root_cause="WorkloadDegraded",verdict="degraded"}`)
	assert.Regexp(t, `release_cause{cause_kind="Pod",cause_name="cart-server-\S+,name="cart",reason="OOMKilled"}`, series)
	assert.Contains(t, series, `kind="Namespace",name="left",root_cause="DeletionBlocked",verdict="blocked"}`)
	assert.Regexp(t, `release_cause{cause_kind="Namespace",cause_name="left",\S+,name="left",reason="\w+"}`, series)
}
