package kube

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func reduceJob(ref facts.Ref, job *batchv1.Job) facts.Job {
	reduced := facts.Job{Ref: ref, Started: job.CreationTimestamp.Time}
	for _, c := range job.Status.Conditions {
		condition := conditionOf(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime)
		switch c.Type {
		case batchv1.JobComplete:
			reduced.Complete = condition
		case batchv1.JobFailed, batchv1.JobFailureTarget:
			reduced.Failed = condition
		}
	}
	return reduced
}

func IsComplete(job *batchv1.Job) bool { return reduceJob(facts.Ref{}, job).Complete.IsTrue() }

func checkJob(c *context, job *batchv1.Job) *problem {
	state := reduceJob(c.ref, job)
	if state.Complete.IsTrue() {
		return nil
	}
	pods := podsOf(c.api, c.ref, nil)
	if state.Running() && len(pods)+int(job.Status.Active+job.Status.Failed+job.Status.Succeeded) == 0 {
		if event, isRefused := c.refusalEvent(state.Started); isRefused {
			p := c.podsRefused(event.Evidence())
			p.Permanent, p.Since = true, event.First
			return p
		}
	}

	p := c.problem("JobRunning", facts.Starting)
	p.Causes = c.checkAll(latestAttempts(pods)).Problems()
	p.Step("See what became of the Job's Pods.", c.ref.Describe()...)
	if state.Running() {
		p.Say("%s is still running.", c.ref)
		p.QuoteField("", "is still running")
		if p.WorstRank() < facts.CannotRun {
			p.Impact = facts.Tolerable
		}
		return p
	}
	p.Reason, p.Rank, p.Since = cmp.Or(state.Failed.Reason, "JobFailed"), facts.Crashing, state.Failed.Since
	p.Quote(state.Failed.Evidence(c.ref))
	// A Job that has failed may have removed its Pods.
	if len(p.Causes) == 0 {
		window := Window{From: state.Started, Until: c.now()}
		if gone := c.checkEvents(window); gone != nil && (gone.Object != c.ref || gone.Is(facts.ReasonPodsRefused)) {
			p.AddCause(gone.done())
		}
	}
	return p
}

// latestAttempts returns a Job's Pods that have not ended, and the last that failed. An evicted Pod says nothing of
// the Job's own error, so it stands in only if there is no other.
func latestAttempts(pods []*Pod) []*Pod {
	byAge := slices.SortedStableFunc(slices.Values(pods), func(a, b *Pod) int { return a.Created.Compare(b.Created) })
	running := facts.Filter(byAge, func(pod *Pod) bool { return !pod.failed })
	failed := facts.Filter(byAge, func(pod *Pod) bool { return pod.failed && pod.object.Status.Reason != reasonEvicted })
	if len(running)+len(failed) == 0 {
		failed = byAge
	}
	return append(running, failed[max(0, len(failed)-1):]...)
}

// FindJobs returns the wanted Jobs of a namespace, newest first, each with its problem.
func FindJobs(api read.API, namespace string, wanted func(*batchv1.Job) bool) facts.Fact[[]facts.Job] {
	listed := read.List(api, source.Job.In(namespace), func(job *batchv1.Job) *batchv1.Job {
		job.ManagedFields = nil
		return job
	})
	return facts.Map(listed, func(all []*batchv1.Job) (found []facts.Job) {
		for _, object := range all {
			if wanted(object) {
				job := reduceJob(api.Ref(source.Job, namespace, object.Name), object)
				job.Problem = checkJob(newContext(api, job.Ref), object).done()
				found = append(found, job)
			}
		}
		slices.SortStableFunc(found, func(a, b facts.Job) int { return b.Started.Compare(a.Started) })
		return found
	})
}

func ReadJob(api read.API, ref facts.Ref) facts.Fact[facts.Job] {
	named := FindJobs(api, ref.Namespace, func(job *batchv1.Job) bool { return job.Name == ref.Name })
	return facts.Then(named, facts.First)
}

// HookPods returns the Pod that a hook is, or the latest Pods of its Job, whether or not that can be read.
func HookPods(api read.API, hook facts.Ref) facts.Pods {
	var pods []*Pod
	if hook.Kind == source.Job.Name {
		pods = latestAttempts(podsOf(api, hook, nil))
	} else if pod := podsIn(api, hook.Namespace).byName[hook.Name]; pod != nil {
		pods = []*Pod{pod}
	}
	return newContext(api, facts.Ref{}).checkAll(pods)
}
