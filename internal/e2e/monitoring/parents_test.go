package monitoring_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
)

// stuckAbove has a Ready release "cart". Its Package, another Package and a Kustomization of the same name are stuck.
func stuckAbove(t *testing.T) *scenario.World {
	w := scenario.Flux(shared.Options(t, "shop", "cart", ""))
	w.AddPackage("cozystack.cart").Await(stuck, "cozystack.postgres")
	w.AddPackage("cozystack.other").Ready = scenario.NotReady("VariantNotFound", "Variant fast not found", stuck)
	w.AddKustomization("cart").Fail("ArtifactFailed", `GitRepository "fleet" not found`, stuck)
	w.AddKustomization("fine")
	owner := map[string]string{"apiVersion": "cozystack.io/v1alpha1", "kind": "Package", "name": "cozystack.cart", "uid": "1"}
	return w.Patch(scenario.ManagementServer, "HelmRelease", "cart", scenario.SetField([]map[string]string{owner}, "metadata", "ownerReferences"))
}

func verdictsOf(result rig.Result) []string {
	var verdicts []string
	for _, entry := range result.Report().Releases {
		verdicts = append(verdicts, entry.Kind+" "+entry.Name+" "+string(entry.Verdict))
	}
	slices.Sort(verdicts)
	return verdicts
}

const (
	releaseIsHealthy       = "HelmRelease cart healthy"
	kustomizationIsBlocked = "Kustomization cart blocked"
	packageIsBlocked       = "Package cozystack.cart blocked"
)

func TestPackagesAndKustomizationsFollowTheScope(t *testing.T) {
	shared.Serve(t, stuckAbove(t))
	var mu sync.Mutex
	var requests []string
	admin := adminBehind(t, lab.Before(func(r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if strings.Contains(r.URL.Path, "/cozystack.io") || strings.Contains(r.URL.Path, "/kustomize.") {
			requests = append(requests, r.URL.Path)
		}
	}))
	for arguments, want := range map[string]struct {
		entries []string
		lists   int
	}{
		"-A":                         {[]string{releaseIsHealthy, kustomizationIsBlocked, packageIsBlocked, "Package cozystack.other blocked"}, 2},
		"-n shop":                    {[]string{releaseIsHealthy, kustomizationIsBlocked, packageIsBlocked}, 2},
		"-n default":                 {nil, 1},
		"-A -l team=blue":            {nil, 2},
		"-n shop cart":               {[]string{releaseIsHealthy}, 0},
		"-n shop kustomization/cart": {[]string{kustomizationIsBlocked}, 1},
		"-n shop cart ks/fine":       {[]string{releaseIsHealthy, "Kustomization fine healthy"}, 1},
		"Kustomization/shop/cart":    {[]string{kustomizationIsBlocked}, 1},
		"package/cozystack.cart":     {[]string{packageIsBlocked}, 1},
	} {
		result := admin.Plugin(strings.Fields(arguments + " -o json")...)
		assert.Equal(t, want.entries, verdictsOf(result), arguments)
		mu.Lock()
		assert.Len(t, requests, want.lists, arguments)
		requests = nil
		mu.Unlock()
	}
	missing := admin.Plugin("package/cozystack.absent")
	assert.Equal(t, 2, missing.Status)
	assert.Contains(t, missing.Stderr, "Package cozystack.absent not found")
	assert.Empty(t, admin.Plugin("-A", "-o", "name").Stdout)
	assert.Contains(t, admin.Plugin("-n", "shop", "--wait=2s").Stderr, "timed out", "they are followed, and not taken for deleted")
}

func TestWhatAParentLacksIsItsCause(t *testing.T) {
	shared.Serve(t, stuckAbove(t))
	require.NoError(t, shared.Management.InstallCRDs(lab.CRDOf(source.GitRepository)))
	for name, want := range map[string]struct{ reason, object, advice string }{
		"package/cozystack.cart":  {"PackageMissing", "cozystack.postgres", "spec.ignoreDependencies"},
		"kustomization/shop/cart": {"GitRepositoryMissing", "fleet", "spec.sourceRef"},
	} {
		finding := shared.Admin(t).Plugin(name, "-o", "json").Release().Findings[0]
		assert.Equal(t, want.reason, finding.Cause.Reason)
		assert.Equal(t, want.object, finding.Cause.Object.Name)
		assert.Contains(t, finding.NextSteps[0].Description, want.advice)
	}
}

func isAboutParents(r *http.Request) bool {
	return strings.HasSuffix(r.URL.Path, "/packages") || strings.HasSuffix(r.URL.Path, "/kustomizations")
}

func TestUnreadParentsChangeNoVerdict(t *testing.T) {
	t.Run("not installed", func(t *testing.T) {
		shared.Serve(t, scenario.Flux(shared.Options(t, "shop", "cart", "")))
		result := shared.Admin(t).Plugin("-A", "-o", "json")
		assert.Zero(t, result.Status)
		assert.Empty(t, result.Report().Unread)
	})
	for _, code := range []int{http.StatusForbidden, http.StatusInternalServerError} {
		t.Run(http.StatusText(code), func(t *testing.T) {
			shared.Serve(t, stuckAbove(t))
			result := adminBehind(t, lab.When(isAboutParents, lab.Fail(code))).Plugin("-A", "-o", "json")
			assert.Equal(t, 3, result.Status, result.String())
			assert.Equal(t, report.Healthy, result.Release().Verdict)
			assert.Len(t, result.Report().Unread, 2)
		})
	}
}

func TestAnIncompletePassKeepsWhatItCouldNotList(t *testing.T) {
	w := stuckAbove(t)
	shared.Serve(t, w)
	var failing atomic.Bool
	broken := func(r *http.Request) bool { return failing.Load() && isAboutParents(r) }
	exporter := startExporter(t, adminBehind(t, lab.When(broken, lab.Fail(http.StatusInternalServerError))), "serve-metrics", "-A", "--interval=200ms")
	const series = `release_status{exported_namespace="",kind="Package",name="cozystack.other",root_cause="PackageNotReady",verdict="blocked"}`
	require.Contains(t, exporter.awaitPasses("complete", 1), series)

	failing.Store(true)
	before, during := exporter.awaitPasses("incomplete", 1), exporter.awaitPasses("incomplete", 1)
	assert.Contains(t, during, series)
	assert.Equal(t, before[lastSuccess], during[lastSuccess])
	assert.Contains(t, exporter.log(), "pass incomplete; unread: Kustomizations")

	removed := shared.Admin(t).Shell("kubectl delete package cozystack.other")
	require.Zero(t, removed.Status, removed.String())
	failing.Store(false)
	assert.NotContains(t, exporter.awaitPasses("complete", 2), series)
}
