package needs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

func TestWhatAReleaseWaitsForBeforeHelm(t *testing.T) {
	dependency, suspended := relUnready("base"), relSettle(relUnready("frozen"))
	suspended.Suspended, suspended.UpToDate = true, false
	dependOn := func(other facts.Fact[*facts.Release]) func(*facts.Release) {
		return func(r *facts.Release) { r.DependsOn = []facts.Dependency{{Ref: dependency.Ref, Release: other}} }
	}
	controller := func(c facts.FluxController) func(*facts.Release) {
		return func(r *facts.Release) { c.Ref = relRef("Deployment", "helm"); r.Controller = facts.Known(&c) }
	}
	brokenSource := func(links ...facts.SourceLink) func(*facts.Release) {
		return func(r *facts.Release) {
			r.Source = facts.Input{Ref: relRef("HelmChart", "chart"), Blamed: true, State: facts.Known(facts.InputState{Problem: "no", LacksVersion: true})}
			r.Ready.Reason, r.Upstream = facts.ReasonSourceNotReady, append([]facts.SourceLink{{Ref: r.Source.Ref}}, links...)
		}
	}
	repository, absent := relRef("HelmRepository", "charts"), facts.Absent[facts.InputState]()
	relCheck(t, []relEdge{
		{"error Released", func(*facts.Release) {}, relUnless(func(r *facts.Release) { relSettle(r) })},
		{"error Released?", func(r *facts.Release) { r.Undecodable = true }, relUnless(func(r *facts.Release) { r.Undecodable = false })},
		{"Released>Resumed", func(r *facts.Release) { r.Suspended = true }, relUnless(func(r *facts.Release) { r.Suspended = false }, func(r *facts.Release) { r.DeletedAt = relNow })},
		{"info Resumed", func(r *facts.Release) { relSettle(r).Suspended = true }, relUnless(func(r *facts.Release) { r.Suspended = false })},
		{"Released>Uninstalled", func(r *facts.Release) { r.DeletedAt = relNow }, relUnless(func(r *facts.Release) { r.DeletedAt = time.Time{} })},
		{"Released>Served", func(r *facts.Release) { r.SeenGeneration = 0 }, relUnless(func(r *facts.Release) { r.SeenGeneration = 1 }, func(r *facts.Release) { r.Suspended = true })},
		{"Released>Served", controller(facts.FluxController{}), relUnless(controller(facts.FluxController{Running: true}))},
		{"Served>Deployment", controller(facts.FluxController{Problem: relWorkload(relPod()).Problem}), relUnless(controller(facts.FluxController{}))},
		{"warning Served", func(r *facts.Release) { controller(facts.FluxController{})(relSettle(r)) }, relUnless(func(r *facts.Release) { r.Controller = facts.Unknown[*facts.FluxController]("") })},
		{"warning SoleWriter", func(r *facts.Release) { relSettle(r).Rivals = []facts.Ref{dependency.Ref} }, relUnless(func(r *facts.Release) { r.Rivals = nil })},
		{"Released>Released", dependOn(facts.Known(dependency)), relUnless(func(r *facts.Release) { r.DependsOn[0].ReadyExpr = "true" }, dependOn(facts.Known(relSettle(relUnready("base")))))},
		{"Released>Resumed", dependOn(facts.Known(suspended)), relUnless(func(r *facts.Release) { r.DependsOn = nil })},
		{"Released>HasDependency", dependOn(facts.Absent[*facts.Release]()), relUnless(dependOn(facts.Unknown[*facts.Release]("")))},
		{"Released>HasDependency?", dependOn(facts.Unknown[*facts.Release]("")), relUnless(dependOn(facts.Known(dependency)))},
		{"Released>HasSource", brokenSource(), relUnless(func(r *facts.Release) { r.Source.Blamed = false }, func(r *facts.Release) { r.Source.State = facts.Known(facts.InputState{}) })},
		{"HasSource>Fetches", brokenSource(facts.SourceLink{Ref: repository, Ready: facts.Condition{Status: "False"}}), relUnless(func(r *facts.Release) { r.Upstream[1].Ready.Status = "True" })},
		{"HasSource>Fetches", brokenSource(facts.SourceLink{Ref: repository, Missing: true}), relUnless(func(r *facts.Release) { r.Upstream[1].Missing = false })},
		{"HasSource>Fetches", brokenSource(facts.SourceLink{Ref: repository, Fetched: relNow}), relUnless(
			func(r *facts.Release) { r.Upstream[1].Fetched = time.Time{} }, func(r *facts.Release) { r.Source.State = facts.Known(facts.InputState{Problem: "no"}) },
		)},
		{"HasSource>Deployment", func(r *facts.Release) { brokenSource()(r); r.SourceController = relWorkload().Problem }, relUnless(func(r *facts.Release) { r.SourceController = nil })},
		{"Released>SourceReachable", func(r *facts.Release) {
			controller(facts.FluxController{Running: true, OwnNamespaceOnly: true})(r)
			r.Source.Ref.Namespace = "flux"
		}, relUnless(
			func(r *facts.Release) { r.Source.Ref.Namespace = "apps" }, controller(facts.FluxController{Running: true}),
		)},
		{"Released>HasValues", func(r *facts.Release) {
			r.Ready.Reason, r.ValuesFrom = facts.ReasonValuesError, []facts.Input{{Ref: repository, State: absent}}
		}, relUnless(
			func(r *facts.Release) { r.Ready.Reason = "" }, func(r *facts.Release) { r.ValuesFrom[0] = facts.Input{Blamed: true, Restored: true} },
		)},
		{"Released>HasKubeconfig", func(r *facts.Release) { r.Kubeconfig = &facts.Input{Ref: repository, State: absent} }, relUnless(func(r *facts.Release) { r.Kubeconfig.State = facts.Fact[facts.InputState]{} })},
	}, dependency)
}

func TestWhatAnAttemptWaitsFor(t *testing.T) {
	giveUp := func(r *facts.Release) { r.Stalled = facts.Condition{Status: "True", Since: relNow} }
	failHook := func(job facts.Job) func(*facts.Release) {
		return func(r *facts.Release) {
			relFail(r, facts.FailedInPreHook)
			job.Ref = relRef("Job", "hook")
			r.Helm.RanHooks = []facts.HookRun{{Hook: facts.Hook{Ref: job.Ref, Phase: "Failed"}, Job: facts.Known(job)}}
			r.Helm.RanHooks[0].Problems = []*facts.Problem{job.Problem}
		}
	}
	complete := facts.Job{Complete: facts.Condition{Status: "True"}}
	failedJob := facts.Job{Problem: relProblem("Job", "hook", facts.Starting, relPod())}
	ready := relWorkload()
	ready.Problem = nil
	ready.Status = facts.Known(facts.Status{State: facts.Current, Changed: relNow})
	unchanged, unread := ready, ready
	unchanged.Status, unread.Status = facts.Known(facts.Status{State: facts.Current}), facts.Unknown[facts.Status]("")
	waitOn := func(objects ...facts.Object) func(*facts.Release) {
		return func(r *facts.Release) { relFail(r, facts.FailedWaiting); r.Helm.Objects = objects }
	}
	relCheck(t, []relEdge{
		{"Released>Succeeded", func(r *facts.Release) { relFail(r, facts.FailedApplying) }, relUnless(
			func(r *facts.Release) { r.Failure = nil }, func(r *facts.Release) { giveUp(r); r.Failure.Refusal.CuredAt = relNow },
			func(r *facts.Release) { r.Kubeconfig = &facts.Input{State: facts.Absent[facts.InputState]()} },
		)},
		{"Succeeded>Pod", func(r *facts.Release) {
			relFail(r, facts.FailedApplying)
			r.Failure.Refusal.Problems = []*facts.Problem{relPod()}
		}, relUnless(func(r *facts.Release) { r.Failure.Refusal.Problems = nil })},
		{"Released>Succeeded", waitOn(unread), relUnless(waitOn(ready), waitOn(relWorkload()))},
		{"Released>Succeeded", waitOn(unchanged), relUnless(giveUp)},
		{"Released>Current", waitOn(relWorkload()), relUnless(waitOn(ready), func(r *facts.Release) { r.Install.Waits = false })},
		{"Released>Unlocked", func(r *facts.Release) { relRun(r, time.Hour) }, relUnless(func(r *facts.Release) { relRun(r, 5*time.Minute) }, func(r *facts.Release) { r.RunningTimeout = 2 * time.Hour })},
		{"Released>Unlocked?", func(r *facts.Release) { r.Helm = &facts.HelmState{} }, relUnless(func(r *facts.Release) { relRun(r, 0) })},
		{"Released>HookEnded", failHook(facts.Job{}), relUnless(func(r *facts.Release) { failHook(complete)(r); giveUp(r) }, func(r *facts.Release) { r.Helm.RanHooks = nil })},
		{"HookEnded>Job", failHook(failedJob), relUnless(failHook(facts.Job{}))},
		{"Job>Pod", failHook(failedJob), relUnless(failHook(facts.Job{Problem: relProblem("Job", "hook", facts.Starting)}))},
		{"Released>Reported", func(r *facts.Release) {
			r.ClaimsRunning, r.Helm = "install", &facts.HelmState{Newest: facts.Known(facts.Record{Status: "deployed", Started: r.Ready.Since})}
		}, relUnless(
			func(r *facts.Release) { r.ClaimsRunning = "test" }, func(r *facts.Release) { r.Ready.Since = relNow }, func(r *facts.Release) { relRun(r, 0) },
		)},
	})
}

func TestWhatLiesBeneathAWorkload(t *testing.T) {
	secret := &facts.Problem{Object: relRef("Secret", "key"), Reason: "SecretMissing", Rank: facts.CannotRun}
	await := func(pod *facts.Problem) func(*facts.Release) { return func(r *facts.Release) { relAwait(r, pod) } }
	lackSecret := await(relPod(secret))
	lateClaim := relProblem("PersistentVolumeClaim", "data", facts.Starting, relPod())
	lateClaim.Reason = facts.ReasonWaitForFirstConsumer
	rollOut := func(sound bool, rank facts.Rank) func(*facts.Release) {
		return func(r *facts.Release) {
			relAwait(r, relProblem("Pod", "pod", rank))
			r.Helm.Objects[0].Rollout = facts.Rollout{UnderWay: true, Sound: sound}
		}
	}
	rollSlowly := rollOut(true, facts.Crashing)
	relCheck(t, []relEdge{
		{"Current>Deployment", await(relPod()), relUnless(rollSlowly)},
		{"Current>Deployment", rollOut(false, facts.Starting), relUnless(rollSlowly)},
		{"Current>Deployment", rollOut(true, facts.CannotRun), relUnless(rollSlowly)},
		{"Deployment>Pod", await(relPod()), relUnless(rollSlowly)},
		{"Pod>Secret", lackSecret, relUnless(await(relPod()))},
		{"PersistentVolumeClaim>Current", func(r *facts.Release) {
			relAwait(r, relPod())
			claim := facts.Object{Ref: lateClaim.Object, Status: r.Helm.Objects[0].Status, Problem: lateClaim}
			r.Helm.Objects = append(r.Helm.Objects, claim)
		}, relUnless(func(r *facts.Release) { r.Helm.Objects = r.Helm.Objects[1:] })},
		{"Secret>Current", func(r *facts.Release) {
			lackSecret(r)
			r.Helm.Producers = map[facts.Ref]facts.Object{secret.Object: {Ref: relRef("Vault", "key")}}
		}, relUnless(func(r *facts.Release) { r.Helm.Producers = nil })},
		{"HookRan>Released", func(r *facts.Release) {
			lackSecret(r)
			r.Helm.Attempt = facts.Known(facts.Record{Hooks: []facts.Hook{{Ref: secret.Object, Events: []string{"post-install"}}}})
		}, relUnless(
			func(r *facts.Release) { r.Install.RunsHooks = false },
			func(r *facts.Release) { r.Helm.Attempt.OrZero().Hooks[0].Phase = "Succeeded" },
		)},
		{"Current>Deployment", func(r *facts.Release) {
			relFail(r, facts.FailedWaiting)
			r.Remediated.Status, r.Helm.RolledBack = "True", []facts.Object{relWorkload()}
		}, relUnless(func(r *facts.Release) { r.Remediated.Status = "" })},
		{"StillWorks>Deployment", relWithFault, relUnless(func(r *facts.Release) { r.Faults = nil })},
		{"warning StillWorks", relWithFault, relUnless(func(r *facts.Release) { r.Faults = nil })},
	})
}

func relWithFault(r *facts.Release) {
	relSettle(r).Faults = []*facts.Problem{relWorkload(relPod()).Problem}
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
		"many, and cured since":       {func(r *facts.Release) { r.Failures, r.Failure.Refusal.CuredAt = 9, relNow }, true},
	} {
		r := relUnready("app")
		relFail(r, facts.FailedApplying)
		r.Failures = 1
		c.edit(r)
		_, found := relGraph(r)
		assert.Equal(t, c.retried, found[needs.Succeeded.Aspect].Retried, name)
	}
}

func TestAnAttemptThatHasNotFailedHasItsWholeTimeout(t *testing.T) {
	r := relUnready("app")
	relRun(r, 2*time.Minute)
	r.Helm.Objects = []facts.Object{relWorkload(&facts.Problem{Object: relRef("Pod", "pod"), Permanent: true})}
	_, found := relGraph(r)
	assert.Equal(t, relNow.Add(4*time.Minute), found[needs.Current.Aspect].Until, "five minutes, and one to apply")
}
