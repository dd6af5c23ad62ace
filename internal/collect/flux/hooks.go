package flux

import (
	"slices"
	"strings"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (s *Reader) readHookRuns(api read.API, r *Release, records ...facts.Fact[*record]) []facts.HookRun {
	var runs []facts.HookRun
	add := func(run facts.HookRun) {
		if slices.ContainsFunc(runs, func(other facts.HookRun) bool { return other.Ref == run.Ref }) {
			return
		}
		if run.Ref.Kind == source.Job.Name {
			run.Job = workload.ReadJob(api, run.Ref)
		}
		if run.Ref.Kind == source.Pod.Name || run.Ref.Kind == source.Job.Name && run.Job.IsUnknown() {
			run.Pods = workload.TroubledPods(api, run.Ref, nil).OrZero()
		}
		if len(run.Pods)+len(run.Job.OrZero().Pods) == 0 && r.Failure.InHook() && !run.Job.OrZero().Complete.IsTrue() {
			run.LastWarning = workload.GravestWarning(api, run.Ref, failedAttempts(r))
		}
		runs = append(runs, run)
	}
	for _, fact := range records {
		if stored, ok := fact.Get(); ok {
			for _, hook := range stored.Hooks {
				if hook.Phase != "" && hook.Phase != "Succeeded" {
					add(facts.HookRun{Hook: hook, Record: stored.Ref})
				}
			}
		}
	}
	// Without the record, as after an uninstall remediation, Flux's message may still name the Job.
	if len(runs) == 0 && r.Failure.InHook() {
		for _, named := range r.Failure.Named {
			add(facts.HookRun{Hook: facts.Hook{Ref: resolveNamed(api, r, named), Phase: "Failed", MakesToken: s.IsTokenJob(named.Name, nil)}})
		}
	}
	return runs
}

func (r *record) noteMentions(objects []facts.Object) {
	for _, object := range objects {
		for _, pod := range object.Pods.OrZero() {
			for _, lacked := range pod.Lacks {
				for i := range r.Hooks {
					if strings.Contains(r.scripts[i], lacked.Name) && !slices.Contains(r.Hooks[i].Mentions, lacked) {
						r.Hooks[i].Mentions = append(r.Hooks[i].Mentions, lacked)
					}
				}
			}
		}
	}
}
