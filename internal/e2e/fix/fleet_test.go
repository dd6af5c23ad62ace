package fix_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func fixesOf(result rig.Result, worlds []*scenario.World) (outcomes []report.Outcome, fixes []report.Fix) {
	releases := result.Report().Releases
	for _, world := range worlds {
		fix := releases[slices.IndexFunc(releases, func(r report.Release) bool { return r.Namespace == world.Namespace })].Fix
		outcomes, fixes = append(outcomes, fix.Outcome), append(fixes, fix)
	}
	return outcomes, fixes
}

func TestFleetHasOneQuestionAndProvesTheFirstRepair(t *testing.T) {
	worlds := []*scenario.World{
		deadlocked(t), deadlocked(t), deadlocked(t),
		scenario.Healthy(options(t, "")), scenario.Healthy(options(t, "")).UseKubeadm(), scenario.Flux(options(t, "")),
	}
	s := serve(t, worlds...)
	result := s.onTerminal(s.PluginCommand("-A", "--fix", "-o", "json"), typing("y\n"))
	require.Zero(t, result.Status, result.Stderr)
	outcomes, _ := fixesOf(result, worlds)
	assert.Equal(t, []report.Outcome{report.Created, report.Created, report.Created, report.Unchanged, report.Unchanged, report.Unchanged}, outcomes)
	assert.Equal(t, 1, strings.Count(result.Stderr, "Plan, in context"))
	assert.Equal(t, 1, strings.Count(result.Stderr, question))
	assert.Equal(t, 3, strings.Count(result.Stderr, "Undo:"))
	assert.Len(t, s.writes(), 3)
	for _, world := range worlds[:3] {
		requireChartsSecret(t, world)
	}

	requests, err := shared.Tenant.Requests(s.tenantMark)
	require.NoError(t, err)
	verified := slices.IndexFunc(requests, func(r lab.Request) bool { return r.User == "system:bootstrap:"+worlds[0].Cluster.Token.ID })
	require.GreaterOrEqual(t, verified, 0)
	assert.Len(t, slices.DeleteFunc(requests[:verified], func(r lab.Request) bool { return !r.IsWrite() }), 1, "writes before the first was verified")
}

func TestFailedVerificationOfTheFirstStopsTheRun(t *testing.T) {
	// The lab has one tenant, so every cluster must lack the binding for the first to.
	worlds := []*scenario.World{deadlocked(t).DeleteBinding(scenario.BootstrapBinding), deadlocked(t).DeleteBinding(scenario.BootstrapBinding)}
	s := serve(t, worlds...)
	result := s.Plugin("-A", "--fix", "--yes", "-o", "json")
	assert.Equal(t, 2, result.Status)
	outcomes, fixes := fixesOf(result, worlds)
	require.Equal(t, []report.Outcome{report.Failed, report.Refused}, outcomes, result.Stderr)
	assert.Contains(t, fixes[0].Reason, "may not request certificates")
	assert.False(t, fixes[0].Verified)
	assert.NotEmpty(t, fixes[0].Undo, "the Secret stays, so the way to remove it is given")
	assert.Contains(t, result.Stdout, "BootstrapRBACMissing")
	assert.Contains(t, fixes[1].Reason, "not attempted")
	assert.Equal(t, []string{"create secrets 201"}, s.writes())
}

func TestLaterFailureOrRefusalHoldsUpNobody(t *testing.T) {
	worlds := []*scenario.World{deadlocked(t), deadlocked(t), deadlocked(t, onCreate(lab.Fail(http.StatusForbidden))), deadlocked(t)}
	worlds[0].Cluster.Paused = true
	s := serve(t, worlds...)
	result := s.Plugin("-A", "--fix", "--yes", "-o", "json", "--tenant-access=direct", "--concurrency=1")
	assert.Equal(t, 2, result.Status)
	outcomes, _ := fixesOf(result, worlds)
	assert.Equal(t, []report.Outcome{report.Refused, report.Created, report.Failed, report.Created}, outcomes)
	assert.Len(t, s.writes(), 2)
}
