package collect

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// job is a facts.Job with what tells its purpose.
type job struct {
	facts.Job
	labels, podLabels map[string]string
	hasPod            bool
	// secrets and secretKeys are what its environment reads, and nodeGroup the pool that it is for.
	secrets, secretKeys []string
	nodeGroup           string
}

func jobsIn(p place, namespace string) facts.Fact[[]job] {
	return list(p, source.Query{Kind: source.Job, Namespace: namespace}, func(object *batchv1.Job) job {
		reduced := job{
			Job:    facts.Job{Ref: p.ref(source.Job, object.Namespace, object.Name), Started: object.CreationTimestamp.Time},
			labels: object.Labels, podLabels: object.Spec.Template.Labels,
			hasPod: object.Status.Active+object.Status.Failed+object.Status.Succeeded > 0,
		}
		for _, c := range object.Status.Conditions {
			condition := facts.Condition{Status: string(c.Status), Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
			switch c.Type {
			case batchv1.JobComplete:
				reduced.Complete = condition
			case batchv1.JobFailed, batchv1.JobFailureTarget:
				reduced.Failed = condition
			}
		}
		for _, container := range object.Spec.Template.Spec.Containers {
			for _, variable := range container.Env {
				if variable.Name == "GROUP_NAME" {
					reduced.nodeGroup = variable.Value
				}
				if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
					reduced.secrets = append(reduced.secrets, from.SecretKeyRef.Name)
					reduced.secretKeys = append(reduced.secretKeys, from.SecretKeyRef.Key)
				}
			}
		}
		return reduced
	})
}

// findJobs returns the wanted Jobs, newest first, each with the reason that it has not succeeded.
func findJobs(p place, namespace string, wanted func(*job) bool) facts.Fact[[]facts.Job] {
	return facts.Map(jobsIn(p, namespace), func(all []job) []facts.Job {
		var found []facts.Job
		for i := range all {
			if wanted(&all[i]) {
				found = append(found, explainJob(p.detail(), &all[i]))
			}
		}
		slices.SortStableFunc(found, func(a, b facts.Job) int { return b.Started.Compare(a.Started) })
		return found
	})
}

func readJob(p place, ref facts.Ref) facts.Fact[facts.Job] {
	named := findJobs(p, ref.Namespace, func(candidate *job) bool { return candidate.Ref == ref })
	return facts.Then(named, func(found []facts.Job) facts.Fact[facts.Job] {
		if len(found) == 0 {
			return facts.Absent[facts.Job]()
		}
		return facts.Known(found[0])
	})
}

func explainJob(p place, unexplained *job) facts.Job {
	result := unexplained.Job
	if result.Complete.IsTrue() {
		return result
	}
	result.Pods = troubledPods(p, result.Ref, nil).OrZero()
	if result.Running() && !unexplained.hasPod && len(result.Pods) == 0 {
		event := lastWarning(p, result.Ref).OrZero()
		if event.Reason == "FailedCreate" && !event.At.Before(result.Started) {
			result.Refusal = event.Message
		}
	}
	return result
}
