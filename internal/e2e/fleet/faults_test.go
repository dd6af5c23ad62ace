package fleet_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

const pageSize = 500

// lostBackend answers as an ingress does when it has no route.
func lostBackend(w http.ResponseWriter, r *http.Request) bool {
	http.NotFound(w, r)
	return true
}

// oncePerURL applies a hook to the first try of every request.
func oncePerURL(hook lab.Hook) lab.Hook {
	var seen sync.Map
	return lab.When(func(r *http.Request) bool {
		_, again := seen.LoadOrStore(r.URL.String(), nil)
		return !again
	}, hook)
}

func manyReleases(t *testing.T, app string, count int) *scenario.World {
	w := scenario.Flux(options(t, app, ""))
	for i := range count - 1 {
		w.AddRelease(fmt.Sprintf("%s-%03d", app, i))
	}
	return w
}

func TestManagementFaults(t *testing.T) {
	all := worlds(t, "fault", "healthy", "deadlock", "flux-oci-repository-denied")
	shared.Serve(t, all...)
	full := shared.Admin(t).Plugin("-A", "-o", "json").Report()
	require.Empty(t, unreadOf(full))
	get := func(pathPart string, hook lab.Hook) lab.Hook { return lab.On(http.MethodGet, pathPart, hook) }
	cut := func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }
	page := func(code int) lab.Hook {
		return func(w http.ResponseWriter, _ *http.Request) bool {
			w.WriteHeader(code)
			_, _ = io.WriteString(w, "<html>Sign in</html>")
			return true
		}
	}

	// The cases mostly wait between retries, and change nothing in the lab.
	var cases sync.WaitGroup
	defer cases.Wait()
	run := func(name string, test func(*testing.T)) { cases.Go(func() { t.Run(name, test) }) }

	for name, hook := range map[string]lab.Hook{
		"429":       get("/helmreleases", lab.First(2, lab.Fail(http.StatusTooManyRequests))),
		"500":       oncePerURL(lab.Fail(http.StatusInternalServerError)),
		"502 page":  oncePerURL(page(http.StatusBadGateway)),
		"cut short": oncePerURL(cut),
	} {
		run("a passing "+name+" is retried", func(t *testing.T) {
			got := adminBehind(t, hook).Plugin("-A", "-o", "json").Report()
			assert.Equal(t, diagnoses(full), diagnoses(got))
			assert.Empty(t, unreadOf(got))
		})
	}

	for name, c := range map[string]struct {
		hook   lab.Hook
		reason string
	}{
		"429 on Machines":             {onList("machines", lab.Fail(http.StatusTooManyRequests)), "429 Too Many Requests"},
		"503 on Secrets":              {get("/secrets", lab.Fail(http.StatusServiceUnavailable)), "503 Service Unavailable"},
		"foreign 404 on Secrets":      {get("/secrets", lostBackend), "404 Not Found"},
		"foreign 404 on sources":      {get("/ocirepositories", lostBackend), "404 Not Found"},
		"foreign 404 on an API group": {get("/apis/cluster.x-k8s.io", lostBackend), "404 Not Found"},
		"foreign 403 on Secrets":      {get("/secrets", page(http.StatusForbidden)), "403 Forbidden"},
		"sign-in page on Machines":    {onList("machines", page(http.StatusOK)), "not a Kubernetes list"},
	} {
		run("a lasting "+name+" is reported", func(t *testing.T) {
			got := adminBehind(t, c.hook).Plugin("-A", "-o", "json").Report()
			assertNothingInvented(t, full, got)
			assert.Contains(t, unreadOf(got), c.reason)
		})
	}

	for name, c := range map[string]struct {
		hook   lab.Hook
		reason string
	}{
		"503":                 {lab.Fail(http.StatusServiceUnavailable), "503 Service Unavailable"},
		"foreign 404":         {lostBackend, "does not answer like a Kubernetes API server"},
		"foreign 404 on Flux": {get("/apis/helm.toolkit.fluxcd.io", lostBackend), "404 Not Found"},
	} {
		run("a lasting "+name+" for the releases ends the run", func(t *testing.T) {
			result := adminBehind(t, c.hook).Plugin("-A")
			assert.Equal(t, 2, result.Status)
			assert.Empty(t, result.Stdout)
			assert.Contains(t, result.Stderr, c.reason)
			assert.Equal(t, 1, strings.Count(result.Stderr, "\n"), result.Stderr)
		})
	}
}

func TestFailingDiscoveryIsNotAskedOnceForEachRelease(t *testing.T) {
	const releases = 6
	shared.Serve(t, worlds(t, "disc", slices.Repeat([]string{"flux-oci-repository-denied"}, releases)...)...)
	var asked atomic.Int64
	isDiscovery := func(r *http.Request) bool {
		return r.URL.Path == "/apis/source.toolkit.fluxcd.io/v1" && asked.Add(1) > 0
	}
	user := adminBehind(t, lab.On(http.MethodGet, "/ocirepositories", lab.Fail(http.StatusForbidden)),
		lab.When(isDiscovery, lab.Fail(http.StatusServiceUnavailable)))

	assert.Len(t, user.Plugin("-A", "-o", "json").Report().Releases, releases)
	const triesOfOneRead = 5
	assert.EqualValues(t, triesOfOneRead, asked.Load())
}

func TestTenantFaults(t *testing.T) {
	behind := func(app string, hook lab.Hook) *scenario.World {
		return build(t, "healthy", options(t, app, proxy(t, shared.Tenant, hook)))
	}
	passing := behind("passing", oncePerURL(lab.Fail(http.StatusTooManyRequests)))
	reasons := map[*scenario.World]string{
		behind("lasting", lab.Fail(http.StatusInternalServerError)):           "500 Internal Server Error",
		behind("unrouted", lostBackend):                                       "404 Not Found",
		behind("secretless", lab.On(http.MethodGet, "/secrets", lostBackend)): "404 Not Found",
	}
	all := []*scenario.World{passing}
	for w := range reasons {
		all = append(all, w)
	}
	shared.Serve(t, all...)

	result := shared.Admin(t).Plugin("-A", "-o", "json", "--tenant-access=direct")
	assert.Equal(t, 3, result.Status)
	assert.Equal(t, report.Healthy, entryOf(t, result.Report(), passing).Verdict)
	for w, reason := range reasons {
		release := entryOf(t, result.Report(), w)
		assert.Equal(t, report.Unknown, release.Verdict, w.App)
		assert.Empty(t, release.Findings, w.App)
		assert.Contains(t, fmt.Sprint(release.Unread), reason, w.App)
	}
}

func TestLongLists(t *testing.T) {
	// In storage, tenant-long-b/ sorts before tenant-long/, unlike the namespaces' names.
	first, second := manyReleases(t, "long-b", pageSize-100), manyReleases(t, "long", 150)
	shared.Serve(t, first, second)
	want := paths(shared.Admin(t).Plugin("-A", "-o", "json").Report())
	require.Len(t, slices.Compact(slices.Clone(want)), pageSize+50)

	t.Run("a page that keeps failing leaves the report incomplete", func(t *testing.T) {
		result := adminBehind(t, lab.When(isLaterPage, lab.Fail(http.StatusInternalServerError))).Plugin("-A", "-o", "name")
		assert.Equal(t, 3, result.Status)
		assert.Contains(t, result.Stderr, "the rest of the HelmReleases: the server answered 500", "a list of names has no room to say so")
	})

	t.Run("the list stays in pages, also past an expired continuation", func(t *testing.T) {
		var requests, unpaged atomic.Int64
		count := lab.On(http.MethodGet, "/helmreleases", lab.Before(func(r *http.Request) {
			if requests.Add(1); !r.URL.Query().Has("limit") {
				unpaged.Add(1)
			}
		}))
		assert.Equal(t, want, paths(adminBehind(t, count, lab.When(isLaterPage, lab.ExpireContinuation(true))).Plugin("-A", "-o", "json").Report()))
		assert.EqualValues(t, 3, requests.Load(), "two pages and the refused request")
		assert.Zero(t, unpaged.Load())
	})

	t.Run("an expired continuation loses and doubles nothing", func(t *testing.T) {
		// Deleting a release that was already delivered shifts every later one.
		var expired atomic.Bool
		shift := lab.When(isLaterPage, lab.Before(func(*http.Request) {
			expired.Store(true)
			assert.NoError(t, shared.Management.Delete(ofKind(first.Management(), "HelmRelease")[0]))
		}))
		result := adminBehind(t, shift, lab.When(isLaterPage, lab.ExpireContinuation(false))).Plugin("-A", "-o", "json")
		assert.True(t, expired.Load())
		assert.Equal(t, 0, result.Status)
		assert.Equal(t, want, paths(result.Report()))
	})
}

func TestObjectsThatVanishMidRun(t *testing.T) {
	for _, c := range []struct{ name, pathPart, reason string }{
		{"a Helm record after it was listed", "/secrets/sh.helm.release.", "pruned while it was being read"},
		{"bootstrap data after its Machine was listed", "/secrets/kubernetes-vanish-md", "it was deleted after the VM took its copy"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := world(t, "deadlock", "vanish")
			shared.Serve(t, w)
			full := shared.Admin(t).Plugin("-A", "-o", "json").Report()
			secrets := ofKind(w.Management(), "Secret")
			vanish := lab.On(http.MethodGet, c.pathPart, lab.Before(func(r *http.Request) {
				for _, secret := range secrets {
					if strings.HasSuffix(r.URL.Path, "/"+secret.GetName()) {
						assert.NoError(t, shared.Management.Delete(secret))
					}
				}
			}))
			got := adminBehind(t, vanish).Plugin("-A", "-o", "json").Report()
			assertNothingInvented(t, full, got)
			assert.Contains(t, unreadOf(got), c.reason)
		})
	}
}

func TestATenantTornDownMidRunIsNotBlamedForItsKubeconfig(t *testing.T) {
	w := world(t, "healthy", "torn")
	shared.Serve(t, w)
	tearDown := sync.OnceFunc(func() {
		for _, kind := range []string{"Cluster", "Secret"} {
			assert.NoError(t, shared.Management.Delete(ofKind(w.Management(), kind)...))
		}
	})
	user := adminBehind(t, lab.On(http.MethodGet, "/secrets/", lab.Before(func(*http.Request) { tearDown() })))
	release := entryOf(t, user.Plugin("-A", "-o", "json").Report(), w)
	assert.Equal(t, report.Unknown, release.Verdict)
	assert.Empty(t, release.Findings)
}

func TestATenantWhoseAddonsAreOnALostPageIsNotHealthy(t *testing.T) {
	w := world(t, "addon-does-not-render", "zcut")
	shared.Serve(t, w, manyReleases(t, "a", pageSize-1))
	result := adminBehind(t, lab.When(isLaterPage, lab.Fail(http.StatusInternalServerError))).Plugin("-A", "-o", "json")
	assert.Equal(t, report.Unknown, entryOf(t, result.Report(), w).Verdict)
}

func TestAManagementServerThatHangsIsNotAskedForEachTenant(t *testing.T) {
	const tenants = 8
	shared.Serve(t, worlds(t, "hung", slices.Repeat([]string{"healthy"}, tenants)...)...)
	var held atomic.Int64
	isTenantsRead := func(r *http.Request) bool {
		return strings.Contains(r.URL.Path, "/namespaces/tenant-") && held.Add(1) > 0
	}
	result := adminBehind(t, lab.When(isTenantsRead, lab.Hold(time.Minute))).Plugin("-A", "-o", "json", "--concurrency=1", "--request-timeout=2s")

	assert.Equal(t, 3, result.Status)
	require.Len(t, result.Report().Releases, tenants)
	for _, release := range result.Report().Releases {
		assert.Equal(t, report.Unknown, release.Verdict)
	}
	assert.Contains(t, unreadOf(result.Report()), "the server has stopped answering")
	assert.Less(t, held.Load(), int64(tenants))
}
