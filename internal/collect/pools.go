package collect

import (
	"slices"

	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// readPool runs beside the reads that fill in the pool's workers, so it looks only at what the index gave them.
func (t *tenantReader) readPool(pool *facts.Pool) {
	if pool.Ref.IsZero() || !pool.DeletedAt.IsZero() {
		return
	}
	unjoined := slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool { return w.NodeName == "" || w.NodeHealthy.IsUnmet() })
	read.Together(
		func() {
			if pool.Template = t.ReadTemplate(pool); pool.Template.IsAbsent() {
				pool.TemplateJobs = cozystack.ReadTemplateJobs(t.cluster, pool)
			}
		},
		func() {
			if pool.Short() && !pool.InfraTemplateRef.IsZero() {
				pool.InfraTemplate = read.Exists(t.Management, pool.InfraTemplateRef)
			}
		},
		func() {
			if unjoined || pool.Short() {
				read.Together(func() { pool.Sets = t.ReadSets(pool) }, func() { pool.HealthCheck = t.ReadHealthCheck(pool) })
			}
		},
	)
}

// readTemplateJobs is for a template that is there, and may have to be made again.
func (t *tenantReader) readTemplateJobs(pool *facts.Pool) {
	config, isRead := pool.Template.OrZero().Config.Get()
	if isRead && (config.Token.Replaced || !pool.Settled()) {
		pool.TemplateJobs = cozystack.ReadTemplateJobs(t.cluster, pool)
	}
}
