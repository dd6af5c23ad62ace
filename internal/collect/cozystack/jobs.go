package cozystack

import (
	"slices"
	"strings"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// IsTokenJob knows the Job by the keys that it reads, or else by the chart's name for it.
func IsTokenJob(name string, secretKeys []string) bool {
	return slices.Contains(secretKeys, token.KeyID) && slices.Contains(secretKeys, token.KeySecret) ||
		strings.Contains(name, "-bootstrap-token-tenant")
}

// ReadTokenJobs reads the Jobs that write the token into the tenant, if the tenant refuses one.
func ReadTokenJobs(t *capi.Reader, owner *flux.Release) {
	if !slices.ContainsFunc(t.Facts.TalosTokens(), func(presented facts.Token) bool { return presented.Refused() }) {
		return
	}
	namespace := t.Facts.ClusterRef.Namespace
	if owner == nil {
		t.Facts.TokenJobs = workload.FindJobs(t.Management, namespace, func(j *workload.Job) bool {
			return slices.Contains(j.Secrets, t.Facts.TokenSource.Name) && IsTokenJob(j.Ref.Name, j.SecretKeys)
		})
		return
	}
	t.Facts.TokenJobs = workload.FindJobs(t.Management, namespace, func(j *workload.Job) bool {
		ours := slices.Contains(j.Secrets, t.Facts.TokenSource.Name) || j.Labels["app.kubernetes.io/instance"] == owner.HelmName ||
			flux.OwnerOf(j.Labels) == owner.Ref
		return ours && IsTokenJob(j.Ref.Name, j.SecretKeys)
	})
	if owner.Settled() && !slices.ContainsFunc(t.Facts.TokenJobs.OrZero(), facts.Job.Running) {
		// The chart cuts the stem of the Job's name to leave room for a hash.
		const longestStem = 56
		stem := owner.HelmName + "-bootstrap-token-tenant"
		stem = strings.TrimSuffix(stem[:min(len(stem), longestStem)], "-")
		t.Facts.TokenJobEvent = workload.LastEvent(t.Management, namespace, func(event facts.Event) bool {
			return event.About.Kind == source.Job.Name && strings.HasPrefix(event.About.Name, stem)
		})
	}
}

// ReadTemplateJobs returns the Jobs that create a pool's bootstrap template, newest first.
func ReadTemplateJobs(t *capi.Reader, pool *facts.Pool) facts.Fact[[]facts.Job] {
	group := strings.TrimPrefix(pool.Ref.Name, t.Facts.ClusterRef.Name+"-")
	owner := pool.Owner
	return workload.FindJobs(t.Management, pool.Ref.Namespace, func(j *workload.Job) bool {
		target, labelled := j.PodLabels["cozystack.io/talos-reconcile"]
		ours := target == t.Facts.ClusterRef.Name || !owner.IsZero() && flux.OwnerOf(j.Labels) == owner
		nodeGroup := j.Env["GROUP_NAME"]
		forGroup := nodeGroup == group || nodeGroup == "" && strings.Contains(j.Ref.Name, "-"+group+"-")
		return (labelled || strings.Contains(j.Ref.Name, templateJobMark)) && ours && forGroup
	})
}

const templateJobMark = "-talos-reconcile"

// ChartJobQuery selects the Jobs that releases have made, as one list for a whole run.
var ChartJobQuery = source.Query{Kind: source.Job, Labels: "helm.toolkit.fluxcd.io/name"}

// ChartJob is a Job, reduced to whether it is worth a closer look.
type ChartJob struct {
	namespace string
	// OwesTemplate says that it is to write a bootstrap template, and has not succeeded.
	OwesTemplate bool
}

// Namespace places the Job in an index.
func (j ChartJob) Namespace() string { return j.namespace }

// DecodeChartJob reduces a Job.
func DecodeChartJob(raw []byte) (ChartJob, error) {
	var job struct {
		read.Head `json:",inline"`
		Status    struct {
			Conditions read.Conditions `json:"conditions"`
		} `json:"status"`
	}
	err := source.Decode(raw, &job)
	return ChartJob{job.Metadata.Namespace, strings.Contains(job.Metadata.Name, templateJobMark) && !job.Status.Conditions.Get("Complete").IsTrue()}, err
}
