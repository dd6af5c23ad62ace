package cozystack

import (
	"cmp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// What the charts put after the release's name in the names of their Jobs, and the label of a template Job's Pods.
const (
	tokenJobSuffix    = "-bootstrap-token-tenant"
	templateJobSuffix = "-talos-reconcile"
	labelTemplateJob  = "cozystack.io/talos-reconcile"
)

const labelInstance = "app.kubernetes.io/instance"

// longestStem is where the charts cut a Job's name, to leave room for a hash.
const longestStem = 56

func cutStem(stem string) string { return strings.TrimSuffix(stem[:min(len(stem), longestStem)], "-") }

// hasJobSuffix reports whether a Job's name has the suffix, or as much of it as the cut left.
func hasJobSuffix(name, suffix string) bool {
	if strings.Contains(name, suffix) {
		return true
	}
	stem := name[:max(0, strings.LastIndex(name, "-"))]
	// A release's name has at most 53 characters.
	for at := range min(len(stem), 53) + 1 {
		if stem == cutStem(stem[:at]+suffix) {
			return true
		}
	}
	return false
}

// IsTokenJob knows the Job by the keys that it reads, or else by the chart's name for it.
func IsTokenJob(name string, secretKeys []string) bool {
	return slices.Contains(secretKeys, token.KeyID) && slices.Contains(secretKeys, token.KeySecret) ||
		hasJobSuffix(name, tokenJobSuffix)
}

// ReadTokenJobs reads the Jobs that write the token into the tenant, if the tenant refuses one.
func ReadTokenJobs(t *capi.Reader, owner *flux.Release) {
	if !slices.ContainsFunc(t.Facts.TalosTokens(), facts.Token.Refused) {
		return
	}
	namespace := t.Facts.ClusterRef.Namespace
	t.Facts.TokenJobs = kube.FindJobs(t.Management, namespace, func(j *batchv1.Job) bool {
		ours := owner != nil && (j.Labels[labelInstance] == owner.HelmName || kube.ReleaseOf(j.Labels) == owner.Ref)
		var keys []string
		for _, variable := range environmentOf(j) {
			if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
				keys, ours = append(keys, from.SecretKeyRef.Key), ours || from.SecretKeyRef.Name == t.Facts.TokenSource.Name
			}
		}
		return ours && IsTokenJob(j.Name, keys)
	})
	if owner != nil && owner.Settled() && !slices.ContainsFunc(t.Facts.TokenJobs.OrZero(), facts.Job.Running) {
		stem := cutStem(owner.HelmName + tokenJobSuffix)
		t.Facts.TokenJobEvent = kube.Last(kube.EventsWithPrefix(t.Management, namespace, stem), func(event facts.Event) bool {
			return event.About.Kind == source.Job.Name
		})
	}
}

// ReadTemplateJobs returns the Jobs that create a pool's bootstrap template, newest first.
func ReadTemplateJobs(t *capi.Reader, pool *facts.Pool) facts.Fact[[]facts.Job] {
	group := strings.TrimPrefix(pool.Ref.Name, t.Facts.ClusterRef.Name+"-")
	owner := pool.Owner
	return kube.FindJobs(t.Management, pool.Ref.Namespace, func(j *batchv1.Job) bool {
		target := j.Spec.Template.Labels[labelTemplateJob]
		ours := target == t.Facts.ClusterRef.Name || !owner.IsZero() && kube.ReleaseOf(j.Labels) == owner
		return writesTemplate(j) && ours && isForGroup(j, group)
	})
}

func environmentOf(job *batchv1.Job) (variables []corev1.EnvVar) {
	for _, container := range job.Spec.Template.Spec.Containers {
		variables = append(variables, container.Env...)
	}
	return variables
}

// isForGroup goes by the variable that tells a template Job its node group, or else by the Job's whole name.
func isForGroup(j *batchv1.Job, group string) bool {
	for _, variable := range environmentOf(j) {
		if variable.Name == "GROUP_NAME" && variable.Value != "" {
			return variable.Value == group
		}
	}
	release := cmp.Or(j.Labels[labelInstance], kube.ReleaseOf(j.Labels).Name, j.Spec.Template.Labels[labelTemplateJob])
	hash, named := strings.CutPrefix(j.Name, cutStem(release+templateJobSuffix+"-"+group)+"-")
	return named && !strings.Contains(hash, "-")
}

// ChartJob is a Job, reduced to whether it is worth a closer look.
type ChartJob struct {
	namespace string
	// OwesTemplate says that it is to write a bootstrap template, and has not succeeded.
	OwesTemplate bool
}

func (j ChartJob) Namespace() string { return j.namespace }

func NewChartJob(j *batchv1.Job) ChartJob {
	return ChartJob{j.Namespace, writesTemplate(j) && !kube.IsComplete(j)}
}

func writesTemplate(j *batchv1.Job) bool {
	_, labelled := j.Spec.Template.Labels[labelTemplateJob]
	return labelled || hasJobSuffix(j.Name, templateJobSuffix)
}
