package collect

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apimachinery/pkg/labels"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// assemblePools goes by spec.clusterName, since a pool may belong to another release.
func (t *tenantReader) assemblePools() facts.Fact[[]*facts.Pool] {
	cluster := t.seed.ref
	deployments := t.index.deployments.in(t.management, cluster.Namespace)
	machines := t.index.machines.in(t.management, cluster.Namespace)
	if !deployments.IsPresent() || !machines.IsPresent() {
		return facts.Unknown[[]*facts.Pool](deployments.Reason() + machines.Reason())
	}
	var pools []*facts.Pool
	t.deployments = map[*facts.Pool]*machineDeployment{}
	byName := map[string]*facts.Pool{}
	for _, deployment := range deployments.OrZero() {
		if deployment.cluster != cluster.Name {
			continue
		}
		pool := &deployment.Pool
		byName[pool.Ref.Name] = pool
		if !deployment.deleting {
			pools, t.deployments[pool] = append(pools, pool), deployment
		}
	}
	loose := &facts.Pool{}
	for _, machine := range machines.OrZero() {
		if machine.cluster != cluster.Name || !machine.isWorker {
			continue
		}
		pool := byName[machine.deployment]
		if pool == nil {
			pool = loose
			loose.Wanted++
		}
		pool.Workers = append(pool.Workers, &machine.Worker)
	}
	for _, pool := range pools {
		// A controller that cannot find the new template leaves its counts as they were.
		current := slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool { return w.Bootstrap == pool.Bootstrap })
		pool.Outdated = pool.Outdated || pool.Wanted > 0 && !current
	}
	if loose.Wanted > 0 {
		pools = append(pools, loose)
	}
	return facts.Known(pools)
}

// readPool runs beside the reads that fill in the pool's workers, so it looks only at what the index gave them.
func (t *tenantReader) readPool(pool *facts.Pool) {
	if pool.Ref.IsZero() {
		return
	}
	unjoined := slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool { return w.NodeName == "" || w.NodeHealthy.IsUnmet() })
	together(
		func() { t.readTemplate(pool) },
		func() {
			if pool.Short() && !pool.InfraTemplateRef.IsZero() {
				pool.InfraTemplate = exists(t.management.detail(), pool.InfraTemplateRef)
			}
		},
		func() {
			if unjoined || pool.Short() {
				together(func() { pool.Sets = t.readSets(pool) }, func() { pool.HealthCheck = t.readHealthCheck(pool) })
			}
		},
	)
}

func (t *tenantReader) readTemplate(pool *facts.Pool) {
	switch {
	case pool.Bootstrap == facts.BootstrapTalos:
		pool.Template = t.readTalosTemplate(pool.TemplateRef)
	case pool.Short() && !pool.TemplateRef.IsZero():
		pool.Template = facts.Map(exists(t.management, pool.TemplateRef), func(struct{}) facts.Template { return facts.Template{} })
	}
	if !pool.Template.IsAbsent() {
		return
	}
	group := strings.TrimPrefix(pool.Ref.Name, t.seed.ref.Name+"-")
	owner := pool.Owner
	pool.TemplateJobs = findJobs(t.management, pool.Ref.Namespace, func(j *job) bool {
		target, labelled := j.podLabels["cozystack.io/talos-reconcile"]
		ours := target == t.seed.ref.Name || !owner.IsZero() && ownerOf(j.labels) == owner
		forGroup := j.nodeGroup == group || j.nodeGroup == "" && strings.Contains(j.Ref.Name, "-"+group+"-")
		return (labelled || strings.Contains(j.Ref.Name, "-talos-reconcile")) && ours && forGroup
	})
}

// listVersioned lists a Cluster API kind, whose Go type depends on the version of each item.
func listVersioned[T any](p place, query source.Query, decode func([]byte) (T, error)) facts.Fact[[]T] {
	results := list(p, query, func(raw *jsontext.Value) outcome[T] {
		value, err := decode(*raw)
		return outcome[T]{value, err}
	})
	return facts.Then(results, func(results []outcome[T]) facts.Fact[[]T] {
		values := make([]T, len(results))
		for i, result := range results {
			if result.err != nil {
				return unread[[]T](p, describeList(query.Kind, query.Namespace), result.err)
			}
			values[i] = result.value
		}
		return facts.Known(values)
	})
}

func (t *tenantReader) readSets(pool *facts.Pool) facts.Fact[[]facts.MachineSet] {
	p := t.management
	p.optional = !pool.Short()
	sets := listVersioned(p, source.Query{Kind: source.MachineSet, Namespace: pool.Ref.Namespace}, decodeMachineSet)
	return facts.Map(sets, func(all []machineSet) (own []facts.MachineSet) {
		for _, set := range all {
			if set.deployment == pool.Ref.Name {
				own = append(own, set.MachineSet)
			}
		}
		return own
	})
}

func (t *tenantReader) readHealthCheck(pool *facts.Pool) facts.Fact[facts.HealthCheck] {
	checks := listVersioned(t.management.detail(), source.Query{Kind: source.MachineHealthCheck, Namespace: pool.Ref.Namespace}, decodeHealthCheck)
	machineLabels := labels.Merge(t.deployments[pool].templateLabels, labels.Set{
		capi.ClusterNameLabel: t.seed.ref.Name, capi.MachineDeploymentNameLabel: pool.Ref.Name,
	})
	return facts.Then(checks, func(all []healthCheck) facts.Fact[facts.HealthCheck] {
		for _, check := range all {
			if check.cluster == t.seed.ref.Name && check.selector.Matches(machineLabels) {
				return facts.Known(check.HealthCheck)
			}
		}
		return facts.Absent[facts.HealthCheck]()
	})
}
