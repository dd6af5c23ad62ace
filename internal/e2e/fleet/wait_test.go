package fleet_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

const deadlockedState = "blocked: BootstrapTokenMissing, 0 of 2 workers joined, release not Ready"

// play stands in for the controllers, and moves both clusters on to a later world.
func play(t *testing.T, later *scenario.World) {
	t.Helper()
	require.NoError(t, shared.Tenant.Load(later.Tenant()))
	require.NoError(t, shared.Management.Load(later.Management()))
}

func deleteReleases(t *testing.T, w *scenario.World) {
	t.Helper()
	require.NoError(t, shared.Management.Delete(ofKind(w.Management(), "HelmRelease")...))
}

// statesIn returns what --wait printed for a release.
func statesIn(stderr string, w *scenario.World) []string {
	var states []string
	for _, match := range regexp.MustCompile(`(?m)^\[\w+\] `+pathOf(w)+`: (.*)$`).FindAllStringSubmatch(stderr, -1) {
		states = append(states, match[1])
	}
	return states
}

func TestWaitPrintsOnlyChangesUntilRecovery(t *testing.T) {
	o := options(t, "waits", "")
	w := build(t, "deadlock-one-replica", o)
	shared.Serve(t, w)
	var passes atomic.Int64
	run := start(adminBehind(t, onList("helmreleases", lab.Before(func(*http.Request) { passes.Add(1) }))),
		pathOf(w), "--wait=1m", "-o", "json")
	require.Eventually(t, func() bool { return passes.Load() >= 3 }, patience, 20*time.Millisecond)
	assert.Len(t, statesIn(run.stderr.String(), w), 1, "two passes saw the same state")

	later := build(t, "deadlock-one-replica", o)
	later.AcceptToken(later.Cluster.Token, time.Second)
	later.Pool().StopAt(scenario.Joined, "")
	play(t, later)
	run.stderr.await(t, "1 of 1 workers joined, release not Ready")
	for _, release := range later.Releases {
		release.Create(time.Hour).Succeed(time.Second)
	}
	play(t, later)

	result := run.wait()
	assert.Equal(t, 0, result.Status, result.String())
	assert.True(t, result.Release().Tenant.ReleaseReady)
	states := statesIn(result.Stderr, w)
	assert.Equal(t, slices.Compact(slices.Clone(states)), states)
	assert.Contains(t, states[len(states)-1], "1 of 1 workers joined, release Ready")
}

func TestFixAndWaitEndsOnRecovery(t *testing.T) {
	o := options(t, "mends", "")
	w := build(t, "deadlock-unnamed-timeout", o)
	shared.Serve(t, w)
	run := start(shared.Admin(t, w.Secrets()...), pathOf(w), "--fix", "--yes", "--wait=1m", "-o", "json")
	run.stderr.await(t, "progressing, 0 of 2 workers joined, release not Ready")
	play(t, build(t, "deadlock-recovered", o))

	result := run.wait()
	assert.Equal(t, 0, result.Status, result.String())
	release := result.Release()
	assert.Equal(t, report.Created, release.Fix.Outcome)
	assert.True(t, release.Tenant.ReleaseReady && release.Tenant.Workers.AllJoined())
}

func TestWaitSaysWhatIsMissingOnTimeout(t *testing.T) {
	stuck, installing, well := world(t, "deadlock", "late"), world(t, "flux-first-install-waits-for-pods", "slow"), world(t, "healthy", "fine")
	shared.Serve(t, stuck, installing, well)
	admin := shared.Admin(t)

	result := admin.Plugin("-A", "--wait=200ms")
	assert.Equal(t, 1, result.Status)
	assert.Contains(t, result.Stderr, pathOf(stuck)+": timed out after 200ms, still missing: 2 of 2 workers have not joined; "+
		"the release is not Ready; root cause BootstrapTokenMissing")
	assert.Contains(t, result.Stderr, pathOf(installing)+": timed out after 200ms, still missing: the release is not Ready")
	assert.NotContains(t, result.Stderr, pathOf(well))
	assert.Contains(t, result.Stdout, "--wait timed out after 200ms.")

	assert.Equal(t, 3, admin.Plugin(pathOf(installing), "--wait=200ms").Status)

	result = admin.Plugin(pathOf(well), "--wait")
	assert.Equal(t, 0, result.Status)
	assert.Empty(t, result.Stderr)

	result = admin.Plugin(pathOf(stuck), "--fix", "--yes", "--wait=200ms", "-o", "json")
	assert.Equal(t, 1, result.Status, "the token is verified, but no worker has joined")
	assert.True(t, result.Release().Fix.Verified)
	assert.Contains(t, result.Stderr, "still missing: 2 of 2 workers have not joined")
}

func TestWaitOnAReleaseThatIsDeleted(t *testing.T) {
	for _, c := range []struct {
		name, scenario, app string
		flags               []string
		want                int
	}{
		{"it never recovered", "deadlock", "gone", nil, 1},
		{"its workers never joined after a fix", "deadlock", "mended", []string{"--fix", "--yes"}, 1},
		{"its deletion was what hung", "flux-deletion-blocked", "leaving", nil, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := world(t, c.scenario, c.app)
			shared.Serve(t, w)
			run := start(shared.Admin(t), append(c.flags, pathOf(w), "--wait=1m", "-o", "json")...)
			run.stderr.await(t, "[0s] "+pathOf(w))
			deleteReleases(t, w)

			result := run.wait()
			assert.Equal(t, c.want, result.Status)
			assert.Contains(t, statesIn(result.Stderr, w), "deleted")
			assert.Empty(t, result.Report().Releases)
			assert.Contains(t, result.Report().Notes, pathOf(w)+" was deleted during this run.")
		})
	}
}

func TestWaitOutlastsAnOutage(t *testing.T) {
	o := options(t, "outage", "")
	w := build(t, "deadlock-unnamed-timeout", o)
	shared.Serve(t, w)
	var down atomic.Bool
	run := start(adminBehind(t, lab.When(func(*http.Request) bool { return down.Load() }, lostBackend)), pathOf(w), "--wait=1m", "-o", "json")
	run.stderr.await(t, deadlockedState)
	down.Store(true)
	run.stderr.await(t, "management cluster: cannot list HelmReleases")
	play(t, build(t, "deadlock-recovered", o))
	down.Store(false)

	result := run.wait()
	assert.Equal(t, 0, result.Status, result.String())
	assert.Equal(t, report.Healthy, result.Release().Verdict)
	assert.Equal(t, 1, strings.Count(result.Stderr, "management cluster: answers again"), result.Stderr)
}

func TestWaitDoesNotMistakeATenantForAPlainRelease(t *testing.T) {
	w := world(t, "other-providers-workers-silent", "unlabelled")
	shared.Serve(t, w)
	// An older Flux keeps no inventory, so only Cluster API's objects show that the release is a tenant.
	releases := ofKind(w.Management(), "HelmRelease")
	for _, release := range releases {
		unstructured.RemoveNestedField(release.Object, "status", "inventory")
	}
	require.NoError(t, shared.Management.Load(releases))
	run := start(adminBehind(t, onList("clusters", afterFirst(lostBackend)), onList("machinedeployments", afterFirst(lostBackend))), pathOf(w), "--wait=1m", "-o", "json")
	run.stderr.await(t, "management cluster: the server answered 404")

	result := run.interrupt(t)
	assert.Equal(t, 1, result.Status)
	assert.EqualValues(t, "WorkerSilent", result.Release().RootCause)
}

func TestWaitSaysWhenItsLastReadingIsOld(t *testing.T) {
	for name, outage := range map[string]lab.Hook{"failing": lostBackend, "hanging": lab.Hold(time.Minute)} {
		t.Run(name, func(t *testing.T) {
			w := world(t, "deadlock", "blind")
			shared.Serve(t, w)
			var down atomic.Bool
			run := start(adminBehind(t, lab.When(func(*http.Request) bool { return down.Load() }, outage)), pathOf(w), "--wait=5s", "-o", "json")
			run.stderr.await(t, deadlockedState)
			down.Store(true)

			result := run.wait()
			got := result.Report()
			assert.Equal(t, 1, result.Status)
			assert.True(t, got.Incomplete)
			assert.Contains(t, strings.Join(got.Notes, "\n"), "This is the last reading, from "+got.ReadAt.Format(time.RFC3339))
			require.NotEmpty(t, result.Release().Unread)
			assert.Contains(t, result.Release().Unread[0].What, "its state since")
		})
	}
}
