package flux

import (
	"cmp"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (s *Reader) readHookRuns(api read.API, r *Release, records ...facts.Fact[*record]) []facts.HookRun {
	var runs []facts.HookRun
	add := func(run facts.HookRun, manifest []helm.Object) {
		if slices.ContainsFunc(runs, func(other facts.HookRun) bool { return other.Ref == run.Ref }) {
			return
		}
		if run.Ref.Kind == source.Job.Name {
			run.Job = kube.ReadJob(api, run.Ref)
		}
		if kube.HasPods(run.Ref) {
			run.Pods = kube.HookPods(api, run.Ref)
		}
		if len(run.Pods.Problems()) == 0 && r.Failure.InHook() && !run.Job.OrZero().Complete.IsTrue() {
			if len(run.Pods) > 0 {
				run.RunningPod = run.Pods[0].Ref
			} else {
				run.Remains = kube.CheckEvents(api, run.Ref, failedAttempts(r))
			}
		}
		run.TooEarlyFor = appliedLater(api, r, run, manifest)
		runs = append(runs, run)
	}
	for _, fact := range records {
		if stored, ok := fact.Get(); ok {
			for _, hook := range stored.Hooks {
				if hook.Phase != "" && hook.Phase != "Succeeded" {
					add(facts.HookRun{Hook: hook, Record: stored.Ref}, stored.manifest)
				}
			}
		}
	}
	// Without the record, as after an uninstall remediation, Flux's message may still name the Job.
	if len(runs) == 0 && r.Failure.InHook() {
		for _, named := range r.Failure.Named {
			add(facts.HookRun{Hook: facts.Hook{Ref: resolveNamed(api, r, named), Phase: "Failed", MakesToken: s.IsTokenJob(named.Name, nil)}}, nil)
		}
	}
	return runs
}

// appliedLater returns what a pre hook lacks and the manifest holds, or the zero Ref.
func appliedLater(api read.API, r *Release, run facts.HookRun, manifest []helm.Object) facts.Ref {
	if !slices.Contains(run.Events, "pre-"+r.CurrentAction().Name) || r.Deleting() || r.Failure != nil && !r.Failure.Is(facts.FailedInPreHook) {
		return facts.Ref{}
	}
	var lacked []facts.Ref
	for _, problem := range run.Problems() {
		lacked = append(lacked, problem.MissingObjects()...)
		if account := kube.AccountMissedBy(problem); account != "" {
			lacked = append(lacked, api.Ref(source.ServiceAccount, run.Ref.Namespace, account))
		}
	}
	for _, ref := range lacked {
		if slices.ContainsFunc(manifest, func(o helm.Object) bool {
			return o.Kind == ref.Kind && o.Name == ref.Name && cmp.Or(o.Namespace, r.TargetNamespace) == ref.Namespace
		}) {
			return ref
		}
	}
	return facts.Ref{}
}

func (r *record) noteMentions(objects []facts.Object) {
	for _, object := range objects {
		for _, lacked := range object.Problem.MissingObjects() {
			for i := range r.Hooks {
				if strings.Contains(r.scripts[i], lacked.Name) && !slices.Contains(r.Hooks[i].Mentions, lacked) {
					r.Hooks[i].Mentions = append(r.Hooks[i].Mentions, lacked)
				}
			}
		}
	}
}
