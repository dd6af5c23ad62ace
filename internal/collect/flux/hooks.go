package flux

import (
	"cmp"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/source"
)

// readHookRuns reads the hooks that are running, or have failed, in any of the records.
func (a *attempt) readHookRuns(records ...*record) (runs []facts.HookRun) {
	add := func(run facts.HookRun, stored *record) {
		if !slices.ContainsFunc(runs, func(other facts.HookRun) bool { return other.Ref == run.Ref }) {
			a.readHookRun(&run)
			run.TooEarlyFor = a.appliedLater(run, stored)
			runs = append(runs, run)
		}
	}
	for _, stored := range slices.DeleteFunc(records, func(stored *record) bool { return stored == nil }) {
		for _, hook := range stored.Hooks {
			if hook.Phase != "" && hook.Phase != "Succeeded" {
				add(facts.HookRun{Hook: hook, Record: stored.Ref}, stored)
			}
		}
	}
	// Without the record, as after an uninstall remediation, Flux's message may still name the Job.
	if len(runs) == 0 && a.Failure.InHook() {
		for _, named := range a.Failure.Named {
			hook := facts.Hook{Ref: a.resolve(named), Phase: "Failed", MakesToken: a.reader.IsTokenJob(named.Name, nil)}
			add(facts.HookRun{Hook: hook}, nil)
		}
	}
	return runs
}

// readHookRun takes a hook's problems from its Job, else from its Pods, else from the Events that those left.
func (a *attempt) readHookRun(run *facts.HookRun) {
	if is(run.Ref, source.Job) {
		run.Job = kube.ReadJob(a.api, run.Ref)
	}
	var pods facts.Pods
	if kube.HasPods(run.Ref) {
		pods = kube.HookPods(a.api, run.Ref)
	}
	job := run.Job.OrZero()
	problem := job.Problem
	if run.Problems = pods.Problems(); len(run.Problems) == 0 && a.Failure.InHook() && !job.Complete.IsTrue() {
		if len(pods) > 0 {
			run.RunningPod = pods[0].Ref
		} else if problem == nil || len(problem.Causes) == 0 {
			problem = cmp.Or(kube.CheckEvents(a.api, run.Ref, a.window()), problem)
		}
	}
	if problem != nil {
		run.Problems = []*facts.Problem{problem}
	}
}

// appliedLater returns what a pre hook lacks and the record's manifest holds, or the zero Ref.
func (a *attempt) appliedLater(run facts.HookRun, stored *record) facts.Ref {
	failedLater := a.Failure != nil && !a.Failure.Is(facts.FailedInPreHook)
	if failedLater || a.Deleting() || !slices.Contains(run.Events, "pre-"+a.CurrentAction().Name) {
		return facts.Ref{}
	}
	for _, problem := range run.Problems {
		account := a.api.Ref(source.ServiceAccount, run.Ref.Namespace, kube.AccountMissedBy(problem))
		for _, ref := range append(problem.MissingObjects(), account) {
			if !ref.IsZero() && includes(a.objectsIn(stored), ref) {
				return ref
			}
		}
	}
	return facts.Ref{}
}

// noteMentions tells each hook which of the missing objects its commands name.
func (r *record) noteMentions(missing []facts.Ref) {
	for _, ref := range missing {
		for i := range r.Hooks {
			if strings.Contains(r.scripts[i], ref.Name) && !slices.Contains(r.Hooks[i].Mentions, ref) {
				r.Hooks[i].Mentions = append(r.Hooks[i].Mentions, ref)
			}
		}
	}
}
