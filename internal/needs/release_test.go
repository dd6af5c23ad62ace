package needs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

func TestWhatAReleaseWaitsForBeforeHelm(t *testing.T) {
	dependency, suspended := unreadyRelease("base"), settleRelease(unreadyRelease("frozen"))
	suspended.Suspended, suspended.UpToDate = true, false
	dependOn := func(other facts.Fact[*facts.Release]) func(*facts.Release) {
		return func(r *facts.Release) { r.DependsOn = []facts.Dependency{{Ref: dependency.Ref, Release: other}} }
	}
	controller := func(c facts.FluxController) func(*facts.Release) {
		return func(r *facts.Release) { c.Ref = appRef("Deployment", "helm"); r.Controller = facts.Known(&c) }
	}
	brokenSource := func(links ...facts.SourceLink) func(*facts.Release) {
		return func(r *facts.Release) {
			r.Source = facts.Input{Ref: appRef("HelmChart", "chart"), Blamed: true, State: facts.Known(facts.InputState{Problem: "no", LacksVersion: true})}
			r.Ready.Reason, r.Upstream = facts.ReasonSourceNotReady, append([]facts.SourceLink{{Ref: r.Source.Ref}}, links...)
		}
	}
	repository, absent := appRef("HelmRepository", "charts"), facts.Absent[facts.InputState]()
	checkReleaseEdges(t, []releaseEdge{
		{"error Released", func(*facts.Release) {}, unlessAny(func(r *facts.Release) { settleRelease(r) })},
		{"error Released?", func(r *facts.Release) { r.Undecodable = true }, unlessAny(func(r *facts.Release) { r.Undecodable = false })},
		{"Released>Resumed", func(r *facts.Release) { r.Suspended = true }, unlessAny(func(r *facts.Release) { r.Suspended = false }, func(r *facts.Release) { r.DeletedAt = releaseNow })},
		{"info Resumed", func(r *facts.Release) { settleRelease(r).Suspended = true }, unlessAny(func(r *facts.Release) { r.Suspended = false })},
		{"Released>Uninstalled", func(r *facts.Release) { r.DeletedAt = releaseNow }, unlessAny(func(r *facts.Release) { r.DeletedAt = time.Time{} })},
		{"Released>Served", func(r *facts.Release) { r.SeenGeneration = 0 }, unlessAny(func(r *facts.Release) { r.SeenGeneration = 1 }, func(r *facts.Release) { r.Suspended = true })},
		{"Released>Served", controller(facts.FluxController{}), unlessAny(controller(facts.FluxController{Running: true}))},
		{"Served>Deployment", controller(facts.FluxController{Controller: facts.Controller{Problem: unreadyWorkload(podProblem()).Problem}}), unlessAny(controller(facts.FluxController{}))},
		{"warning Served", func(r *facts.Release) { controller(facts.FluxController{})(settleRelease(r)) }, unlessAny(func(r *facts.Release) { r.Controller = facts.Unknown[*facts.FluxController]("") })},
		{"warning SoleWriter", func(r *facts.Release) { settleRelease(r).Rivals = []facts.Ref{dependency.Ref} }, unlessAny(func(r *facts.Release) { r.Rivals = nil })},
		{"Released>Released", dependOn(facts.Known(dependency)), unlessAny(func(r *facts.Release) { r.DependsOn[0].ReadyExpr = "true" }, dependOn(facts.Known(settleRelease(unreadyRelease("base")))))},
		{"Released>Resumed", dependOn(facts.Known(suspended)), unlessAny(func(r *facts.Release) { r.DependsOn = nil })},
		{"Released>HasDependency", dependOn(facts.Absent[*facts.Release]()), unlessAny(dependOn(facts.Unknown[*facts.Release]("")))},
		{"Released>HasDependency?", dependOn(facts.Unknown[*facts.Release]("")), unlessAny(dependOn(facts.Known(dependency)))},
		{"Released>HasSource", brokenSource(), unlessAny(func(r *facts.Release) { r.Source.Blamed = false }, func(r *facts.Release) { r.Source.State = facts.Known(facts.InputState{}) })},
		{"HasSource>Fetches", brokenSource(facts.SourceLink{Ref: repository, Ready: facts.Condition{Status: "False"}}), unlessAny(func(r *facts.Release) { r.Upstream[1].Ready.Status = "True" })},
		{"HasSource>Fetches", brokenSource(facts.SourceLink{Ref: repository, Missing: true}), unlessAny(func(r *facts.Release) { r.Upstream[1].Missing = false })},
		{"HasSource>Fetches", brokenSource(facts.SourceLink{Ref: repository, Fetched: releaseNow}), unlessAny(
			func(r *facts.Release) { r.Upstream[1].Fetched = time.Time{} }, func(r *facts.Release) { r.Source.State = facts.Known(facts.InputState{Problem: "no"}) },
		)},
		{"HasSource>Deployment", func(r *facts.Release) { brokenSource()(r); r.SourceController = unreadyWorkload().Problem }, unlessAny(func(r *facts.Release) { r.SourceController = nil })},
		{"Released>SourceReachable", func(r *facts.Release) {
			controller(facts.FluxController{Running: true, OwnNamespaceOnly: true})(r)
			r.Source.Ref.Namespace = "flux"
		}, unlessAny(
			func(r *facts.Release) { r.Source.Ref.Namespace = "apps" }, controller(facts.FluxController{Running: true}),
		)},
		{"Released>HasValues", func(r *facts.Release) {
			r.Ready.Reason, r.ValuesFrom = facts.ReasonValuesError, []facts.Input{{Ref: repository, State: absent}}
		}, unlessAny(
			func(r *facts.Release) { r.Ready.Reason = "" }, func(r *facts.Release) { r.ValuesFrom[0] = facts.Input{Blamed: true, Restored: true} },
		)},
		{"Released>HasKubeconfig", func(r *facts.Release) { r.Kubeconfig = &facts.Input{Ref: repository, State: absent} }, unlessAny(func(r *facts.Release) { r.Kubeconfig.State = facts.Fact[facts.InputState]{} })},
	}, dependency)
}

func TestWhatAnAttemptWaitsFor(t *testing.T) {
	giveUp := func(r *facts.Release) { r.Stalled = facts.Condition{Status: "True", Since: releaseNow} }
	failHook := func(job facts.Job) func(*facts.Release) {
		return func(r *facts.Release) {
			failAttempt(r, facts.FailedInPreHook)
			job.Ref = appRef("Job", "hook")
			r.Helm.RanHooks = []facts.HookRun{{Hook: facts.Hook{Ref: job.Ref, Phase: "Failed"}, Job: facts.Known(job)}}
			r.Helm.RanHooks[0].Problems = []*facts.Problem{job.Problem}
		}
	}
	complete := facts.Job{Complete: facts.Condition{Status: "True"}}
	failedJob := facts.Job{Problem: appProblem("Job", "hook", facts.Starting, podProblem())}
	ready := unreadyWorkload()
	ready.Problem = nil
	ready.Status = facts.Known(facts.Status{State: facts.Current, Changed: releaseNow})
	unchanged, unread := ready, ready
	unchanged.Status, unread.Status = facts.Known(facts.Status{State: facts.Current}), facts.Unknown[facts.Status]("")
	waitOn := func(objects ...facts.Object) func(*facts.Release) {
		return func(r *facts.Release) { failAttempt(r, facts.FailedWaiting); r.Helm.Objects = objects }
	}
	checkReleaseEdges(t, []releaseEdge{
		{"Released>Succeeded", func(r *facts.Release) { failAttempt(r, facts.FailedApplying) }, unlessAny(
			func(r *facts.Release) { r.Failure = nil }, func(r *facts.Release) { giveUp(r); r.Failure.Refusal.CuredAt = releaseNow },
			func(r *facts.Release) { r.Kubeconfig = &facts.Input{State: facts.Absent[facts.InputState]()} },
		)},
		{"Succeeded>Pod", func(r *facts.Release) {
			failAttempt(r, facts.FailedApplying)
			r.Failure.Refusal.Problems = []*facts.Problem{podProblem()}
		}, unlessAny(func(r *facts.Release) { r.Failure.Refusal.Problems = nil })},
		{"Released>Succeeded", waitOn(unread), unlessAny(waitOn(ready), waitOn(unreadyWorkload()))},
		{"Released>Succeeded", waitOn(unchanged), unlessAny(giveUp)},
		{"Released>Current", waitOn(unreadyWorkload()), unlessAny(waitOn(ready), func(r *facts.Release) { r.Install.Waits = false })},
		{"Released>Unlocked", func(r *facts.Release) { startAttempt(r, time.Hour) }, unlessAny(func(r *facts.Release) { startAttempt(r, 5*time.Minute) }, func(r *facts.Release) { r.RunningTimeout = 2 * time.Hour })},
		{"Released>Unlocked?", func(r *facts.Release) { r.Helm = &facts.HelmState{} }, unlessAny(func(r *facts.Release) { startAttempt(r, 0) })},
		{"Released>HookEnded", failHook(facts.Job{}), unlessAny(func(r *facts.Release) { failHook(complete)(r); giveUp(r) }, func(r *facts.Release) { r.Helm.RanHooks = nil })},
		{"HookEnded>Job", failHook(failedJob), unlessAny(failHook(facts.Job{}))},
		{"Job>Pod", failHook(failedJob), unlessAny(failHook(facts.Job{Problem: appProblem("Job", "hook", facts.Starting)}))},
		{"Released>Reported", func(r *facts.Release) {
			r.ClaimsRunning, r.Helm = "install", &facts.HelmState{Newest: facts.Known(facts.Record{Status: "deployed", Started: r.Ready.Since})}
		}, unlessAny(
			func(r *facts.Release) { r.ClaimsRunning = "test" }, func(r *facts.Release) { r.Ready.Since = releaseNow }, func(r *facts.Release) { startAttempt(r, 0) },
		)},
	})
}

func TestWhatLiesBeneathAWorkload(t *testing.T) {
	secret := &facts.Problem{Object: appRef("Secret", "key"), Reason: "SecretMissing", Rank: facts.CannotRun}
	await := func(pod *facts.Problem) func(*facts.Release) { return func(r *facts.Release) { failWaitOn(r, pod) } }
	lackSecret := await(podProblem(secret))
	lateClaim := appProblem("PersistentVolumeClaim", "data", facts.Starting, podProblem())
	lateClaim.Reason = facts.ReasonWaitForFirstConsumer
	rollOut := func(sound bool, rank facts.Rank) func(*facts.Release) {
		return func(r *facts.Release) {
			failWaitOn(r, appProblem("Pod", "pod", rank))
			r.Helm.Objects[0].Rollout = facts.Rollout{UnderWay: true, Sound: sound}
		}
	}
	rollSlowly := rollOut(true, facts.Crashing)
	checkReleaseEdges(t, []releaseEdge{
		{"Current>Deployment", await(podProblem()), unlessAny(rollSlowly)},
		{"Current>Deployment", rollOut(false, facts.Starting), unlessAny(rollSlowly)},
		{"Current>Deployment", rollOut(true, facts.CannotRun), unlessAny(rollSlowly)},
		{"Deployment>Pod", await(podProblem()), unlessAny(rollSlowly)},
		{"Pod>Secret", lackSecret, unlessAny(await(podProblem()))},
		{"PersistentVolumeClaim>Current", func(r *facts.Release) {
			failWaitOn(r, podProblem())
			claim := facts.Object{Ref: lateClaim.Object, Status: r.Helm.Objects[0].Status, Problem: lateClaim}
			r.Helm.Objects = append(r.Helm.Objects, claim)
		}, unlessAny(func(r *facts.Release) { r.Helm.Objects = r.Helm.Objects[1:] })},
		{"Secret>Current", func(r *facts.Release) {
			lackSecret(r)
			r.Helm.Producers = map[facts.Ref]facts.Object{secret.Object: {Ref: appRef("Vault", "key")}}
		}, unlessAny(func(r *facts.Release) { r.Helm.Producers = nil })},
		{"HookRan>Released", func(r *facts.Release) {
			lackSecret(r)
			r.Helm.Attempt = facts.Known(facts.Record{Hooks: []facts.Hook{{Ref: secret.Object, Events: []string{"post-install"}}}})
		}, unlessAny(
			func(r *facts.Release) { r.Install.RunsHooks = false },
			func(r *facts.Release) { r.Helm.Attempt.OrZero().Hooks[0].Phase = "Succeeded" },
		)},
		{"Current>Deployment", func(r *facts.Release) {
			failAttempt(r, facts.FailedWaiting)
			r.Remediated.Status, r.Helm.RolledBack = "True", []facts.Object{unreadyWorkload()}
		}, unlessAny(func(r *facts.Release) { r.Remediated.Status = "" })},
		{"StillWorks>Deployment", withFault, unlessAny(func(r *facts.Release) { r.Faults = nil })},
		{"warning StillWorks", withFault, unlessAny(func(r *facts.Release) { r.Faults = nil })},
	})
}

func withFault(r *facts.Release) {
	settleRelease(r).Faults = []*facts.Problem{unreadyWorkload(podProblem()).Problem}
}

func TestAFailureIsRetriedOnlyWhileItMayHeal(t *testing.T) {
	for name, c := range map[string]struct {
		edit    func(*facts.Release)
		retried bool
	}{
		"a first failure":             {func(*facts.Release) {}, true},
		"a second":                    {func(r *facts.Release) { r.Failures = 2 }, false},
		"an install, then an upgrade": {func(r *facts.Release) { r.InstallFailures, r.UpgradeFailures = 1, 1 }, false},
		"a refusal for good":          {func(r *facts.Release) { r.Failure.Lasting = true }, false},
		"suspended":                   {func(r *facts.Release) { r.Suspended = true }, false},
		"given up":                    {func(r *facts.Release) { r.Stalled.Status = "True" }, false},
		"many, and cured since":       {func(r *facts.Release) { r.Failures, r.Failure.Refusal.CuredAt = 9, releaseNow }, true},
	} {
		r := unreadyRelease("app")
		failAttempt(r, facts.FailedApplying)
		r.Failures = 1
		c.edit(r)
		_, found := releaseGraph(r)
		assert.Equal(t, c.retried, found[needs.Succeeded.Aspect].Retried, name)
	}
}

func TestAnAttemptThatHasNotFailedHasItsWholeTimeout(t *testing.T) {
	r := unreadyRelease("app")
	startAttempt(r, 2*time.Minute)
	r.Helm.Objects = []facts.Object{unreadyWorkload(&facts.Problem{Object: appRef("Pod", "pod"), Permanent: true})}
	_, found := releaseGraph(r)
	assert.Equal(t, releaseNow.Add(4*time.Minute), found[needs.Current.Aspect].Until, "five minutes, and one to apply")
}
