package workload

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Job is a facts.Job with what tells its purpose.
type Job struct {
	facts.Job
	Labels, PodLabels map[string]string
	hasPod            bool
	// Secrets and SecretKeys are what its environment reads.
	Secrets, SecretKeys []string
	// Env holds the variables that it sets outright. They may be secret.
	Env map[string]string
}

func jobsIn(api read.API, namespace string) facts.Fact[[]Job] {
	return read.List(api, source.Query{Kind: source.Job, Namespace: namespace}, func(object *batchv1.Job) Job {
		reduced := Job{
			Job:    facts.Job{Ref: api.Ref(source.Job, object.Namespace, object.Name), Started: object.CreationTimestamp.Time},
			Labels: object.Labels, PodLabels: object.Spec.Template.Labels, Env: map[string]string{},
			hasPod: object.Status.Active+object.Status.Failed+object.Status.Succeeded > 0,
		}
		for _, c := range object.Status.Conditions {
			condition := facts.Condition{Type: string(c.Type), Status: string(c.Status), Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
			switch c.Type {
			case batchv1.JobComplete:
				reduced.Complete = condition
			case batchv1.JobFailed, batchv1.JobFailureTarget:
				reduced.Failed = condition
			}
		}
		for _, container := range object.Spec.Template.Spec.Containers {
			for _, variable := range container.Env {
				reduced.Env[variable.Name] = variable.Value
				if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
					reduced.Secrets = append(reduced.Secrets, from.SecretKeyRef.Name)
					reduced.SecretKeys = append(reduced.SecretKeys, from.SecretKeyRef.Key)
				}
			}
		}
		return reduced
	})
}

// FindJobs returns the wanted Jobs, newest first, each with the reason that it has not succeeded.
func FindJobs(api read.API, namespace string, wanted func(*Job) bool) facts.Fact[[]facts.Job] {
	return facts.Map(jobsIn(api, namespace), func(all []Job) []facts.Job {
		var found []facts.Job
		for i := range all {
			if wanted(&all[i]) {
				found = append(found, explainJob(api, &all[i]))
			}
		}
		slices.SortStableFunc(found, func(a, b facts.Job) int { return b.Started.Compare(a.Started) })
		return found
	})
}

// ReadJob returns one Job, with the reason that it has not succeeded.
func ReadJob(api read.API, ref facts.Ref) facts.Fact[facts.Job] {
	named := FindJobs(api, ref.Namespace, func(candidate *Job) bool { return candidate.Ref == ref })
	return facts.Then(named, func(found []facts.Job) facts.Fact[facts.Job] {
		if len(found) == 0 {
			return facts.Absent[facts.Job]()
		}
		return facts.Known(found[0])
	})
}

func explainJob(api read.API, unexplained *Job) facts.Job {
	result := unexplained.Job
	if result.Complete.IsTrue() {
		return result
	}
	result.Pods = TroubledPods(api, result.Ref, nil).OrZero()
	if result.Running() && !unexplained.hasPod && len(result.Pods) == 0 {
		event := LastWarning(api, result.Ref).OrZero()
		if event.Reason == reasonFailedCreate && !event.At.Before(result.Started) {
			result.Refusal = facts.Known(event)
		}
	}
	return result
}
