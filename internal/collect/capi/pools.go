package capi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// MachineDeployment is a MachineDeployment of either API version.
type MachineDeployment struct {
	facts.Pool
	ClusterName    string
	deleting       bool
	templateLabels map[string]string
}

// Namespace places the MachineDeployment in an index.
func (d *MachineDeployment) Namespace() string { return d.Ref.Namespace }

func newMachineDeployment(object *metav1.ObjectMeta, wanted *int32, paused bool, bootstrap, infra facts.Ref) *MachineDeployment {
	return &MachineDeployment{deleting: object.DeletionTimestamp != nil, Pool: facts.Pool{
		Owner: flux.OwnerOf(object.Labels), Ref: read.RefOf(source.MachineDeployment, object), Created: object.CreationTimestamp.Time, Wanted: replicas(wanted),
		PausedBy: pausedBy(object, paused), Bootstrap: bootstrapOf(bootstrap), TemplateRef: bootstrap, InfraTemplateRef: infra,
	}}
}

// readHealth takes the pool's trouble from whichever condition has been unmet longest.
func (d *MachineDeployment) readHealth(scalingUp facts.Condition, health ...facts.Condition) {
	d.ScalingNote = heldBecause(scalingUp.Message)
	for _, condition := range health {
		if condition.IsUnmet() {
			d.UnhealthySince = facts.Earliest(d.UnhealthySince, condition.Since)
		}
	}
}

func replicas(count *int32) int {
	if count == nil {
		return 0
	}
	return int(*count)
}

// AssemblePools goes by spec.clusterName, since a pool may belong to another release.
func (t *Reader) AssemblePools(allDeployments *read.Index[*MachineDeployment], allMachines *read.Index[*Machine]) facts.Fact[[]*facts.Pool] {
	cluster := t.Facts.ClusterRef
	deployments := allDeployments.In(t.Management, cluster.Namespace)
	machines := allMachines.In(t.Management, cluster.Namespace)
	if !deployments.IsPresent() || !machines.IsPresent() {
		return facts.Unknown[[]*facts.Pool](deployments.Reason() + machines.Reason())
	}
	var pools []*facts.Pool
	t.deployments = map[*facts.Pool]*MachineDeployment{}
	byName := map[string]*facts.Pool{}
	for _, deployment := range deployments.OrZero() {
		if deployment.ClusterName != cluster.Name {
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
		if machine.ClusterName != cluster.Name || !machine.isWorker {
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
