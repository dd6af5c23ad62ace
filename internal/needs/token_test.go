package needs_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

func talosPresenting(secret facts.Fact[facts.TokenSecret]) tenantEdit {
	return func(f *tenantFacts) {
		silentWorker(f)
		held := validToken()
		held.Secret = secret
		config := facts.Known(facts.JoinConfig{Token: held})
		f.UsesTalos, f.Token = true, facts.Known(held)
		f.pool.Bootstrap, f.pool.Template = facts.BootstrapTalos, facts.Known(facts.Template{Config: config})
		f.worker().Bootstrap, f.worker().Config = facts.BootstrapTalos, config
	}
}

var (
	tokenAccepted = talosPresenting(facts.Known(facts.TokenSecret{}))
	tokenMissing  = talosPresenting(facts.Absent[facts.TokenSecret]())
)

func TestTalosWorkersWaitForTheirToken(t *testing.T) {
	checkTenantEdges(t, []tenantEdge{
		{"Joined > Admits", tokenAccepted, tokenMissing},
		{"warning Admits", tokenAccepted, talosPresenting(facts.Known(facts.TokenSecret{Faults: []facts.TokenFault{{Field: "type"}}}))},
		{"warning Admits?", tokenAccepted, talosPresenting(facts.Unknown[facts.TokenSecret]("forbidden"))},
		{"Complete > Admits", allOf(tokenAccepted, poolShort), tokenMissing},
	})
}

// goalsOfApp returns the goals of a tenant whose release is a Ready Cozystack app, once both are edited.
func goalsOfApp(tenant tenantEdit, release func(*facts.Release)) []cause.Goal {
	f, r := healthyTenant(), settleRelease(unreadyRelease("shop"))
	r.IsApp = true
	tenant(f)
	release(r)
	f.Cluster, f.ControlPlane = facts.Known(f.cluster), facts.Known(f.plane)
	return needs.Build([]*facts.Entry{{Ref: r.Ref, Release: r, Tenant: f.Tenant}}, tenantNow)[0]
}

func goalOf(goals []cause.Goal, aspect cause.Aspect) *cause.Need {
	if at := slices.IndexFunc(goals, func(goal cause.Goal) bool { return goal.Need.Aspect == aspect }); at >= 0 {
		return goals[at].Need
	}
	return nil
}

func TestAMissingTokenWaitsForWhatShouldWriteIt(t *testing.T) {
	jobs := func(jobs ...facts.Job) tenantEdit { return func(f *tenantFacts) { f.TokenJobs = facts.Known(jobs) } }
	job := facts.Job{Ref: tenantRef("batch", "Job", "token"), Problem: unavailable("token")}
	done, failed := job, job
	done.Complete, failed.Failed = facts.Condition{Status: "True"}, facts.Condition{Status: "True"}
	ready := func(*facts.Release) {}
	failsBefore := func(hook facts.Hook) func(*facts.Release) {
		return func(r *facts.Release) {
			*r = *unreadyRelease("shop")
			failAttempt(r, facts.FailedApplying)
			r.Helm = &facts.HelmState{Attempt: facts.Known(facts.Record{Hooks: []facts.Hook{hook}})}
		}
	}
	for name, c := range map[string]struct {
		jobs    tenantEdit
		release func(*facts.Release)
		want    []cause.Aspect
	}{
		"no Job is left":      {jobs(), ready, []cause.Aspect{"HasTokenJob"}},
		"the Job has been":    {jobs(done), ready, []cause.Aspect{"HasTokenJob"}},
		"the Jobs are unread": {unchanged, ready, nil},
		"the Job runs":        {jobs(job), ready, []cause.Aspect{"TokenWritten", "Works"}},
		"the Job failed":      {jobs(failed), ready, []cause.Aspect{"TokenWritten", "Works"}},
		"its hook never ran":  {jobs(), failsBefore(facts.Hook{Ref: job.Ref, MakesToken: true}), []cause.Aspect{"HookRan"}},
		"another never ran":   {jobs(), failsBefore(facts.Hook{Ref: job.Ref}), nil},
	} {
		var got []cause.Aspect
		for need := goalOf(goalsOfApp(allOf(tokenMissing, c.jobs), c.release), "Admits"); len(need.Waits) > 0 && need.Aspect != "HookRan"; {
			need = need.Waits[0].On
			got = append(got, need.Aspect)
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestOnlyAKubeadmAppThatWaitsIsAtRiskFromTheUpgrade(t *testing.T) {
	atRisk := func(tenant tenantEdit, isApp, waits bool) bool {
		return goalOf(goalsOfApp(tenant, func(r *facts.Release) { r.IsApp, r.Upgrade.Waits = isApp, waits }), "UpgradeSafe") != nil
	}
	assert.True(t, atRisk(silentWorker, true, true))
	assert.False(t, atRisk(silentWorker, true, false))
	assert.False(t, atRisk(silentWorker, false, true))
	assert.False(t, atRisk(tokenAccepted, true, true))
}

func TestFrozenDataIsOutdatedOnlyByWhatWasRead(t *testing.T) {
	live := facts.Endpoint{Service: facts.Known(facts.Service{Host: "api.a.svc", Addresses: []string{"10.0.0.1"}, Ports: []string{"6443"}}), CA: facts.Known([]string{"new"})}
	assert.Empty(t, needs.Outdated(live, facts.JoinConfig{Host: "api.a.svc:6443", PinnedAddress: "10.0.0.1", CA: []string{"old", "new"}}))
	for want, frozen := range map[string]facts.JoinConfig{
		"no such port":          {Host: "api.a.svc:443"},
		"is at api.a.svc":       {Host: "api.b.svc:6443"},
		"which is now 10.0.0.1": {Host: "api.a.svc:6443", PinnedAddress: "10.0.0.2"},
		"another CA":            {CA: []string{"old"}},
	} {
		assert.Contains(t, needs.Outdated(live, frozen)[0], want)
		assert.Empty(t, needs.Outdated(facts.Endpoint{}, frozen))
	}
}
