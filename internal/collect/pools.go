package collect

import (
	"slices"

	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readPool runs beside the reads that fill in the pool's workers, so it looks only at what the index gave them.
func (t *tenantReader) readPool(pool *facts.Pool) {
	if pool.Ref.IsZero() || pool.IsMachinePool() || pool.Deleting() {
		return
	}
	unjoined := slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool {
		return w.NodeName == "" || w.NodeHealthy.IsUnmet()
	})
	read.Together(
		func() {
			if pool.Template = t.ReadTemplate(pool); pool.Template.IsAbsent() {
				pool.TemplateJobs = cozystack.ReadTemplateJobs(t.cluster, pool)
			}
		},
		func() { pool.InfraTemplate = t.readInfraTemplate(pool) },
		func() {
			if unjoined || pool.Short() {
				read.Together(func() { pool.Sets = t.ReadSets(pool) }, func() { pool.HealthCheck = t.ReadHealthCheck(pool) })
			}
		},
	)
}

// readInfraTemplate takes KubeVirt's from the run's list. Any other costs a request, and so needs a suspicion.
func (t *tenantReader) readInfraTemplate(pool *facts.Pool) facts.Existence {
	ref := pool.InfraTemplateRef
	if read.KindOf(ref).Is(source.KubevirtMachineTemplate) {
		// The role covers this kind, so Cluster API's message, which can be minutes old, is never needed.
		pool.LacksInfraTemplate = false
		isNamed := func(listed *read.Object) bool { return listed.Metadata.Name == ref.Name }
		if slices.ContainsFunc(t.index.vmTemplates.Found(ref.Namespace), isNamed) {
			return facts.Known(struct{}{})
		}
	} else if ref.IsZero() || !pool.Short() && !pool.LacksInfraTemplate {
		return facts.Existence{}
	}
	return read.Exists(t.Management, ref)
}

// readTemplateJobs is for a template that is there, and may be out of date or have to be made again.
func (t *tenantReader) readTemplateJobs(pool *facts.Pool) {
	config, isRead := pool.Template.OrZero().Config.Get()
	if !isRead {
		return
	}
	namespace := pool.Ref.Namespace
	t.index.chartJobs.NoteFailure(t.Management, namespace)
	owed := slices.ContainsFunc(t.index.chartJobs.Found(namespace), func(job cozystack.ChartJob) bool {
		return job.OwesTemplate
	})
	if owed || config.Token.Replaced || !pool.Settled() {
		pool.TemplateJobs = cozystack.ReadTemplateJobs(t.cluster, pool)
	}
}

func (t *tenantReader) readAutoscaler() {
	if slices.ContainsFunc(t.Facts.Pools.OrZero(), (*facts.Pool).Autoscaled) {
		t.Facts.Autoscaler = t.ReadAutoscaler(cozystack.ShipsAutoscaler(t.owner))
		t.Facts.PendingPods = t.ReadPendingPods()
	}
}
