package capi

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type MachineDeployment struct {
	facts.Pool
	ClusterName string
}

func (d *MachineDeployment) Namespace() string { return d.Ref.Namespace }

// newPool has what MachineDeployments and MachinePools share.
func newPool(kind source.Kind, o *object) facts.Pool {
	meta := &o.Metadata
	return facts.Pool{
		Ref: read.RefOf(kind, meta), Owner: kube.ReleaseOf(meta.Labels), Created: meta.CreationTimestamp.Time,
		Wanted: o.Spec.Replicas, Bounds: boundsOf(meta), Spec: o.specChange(), PausedBy: o.pausedBy(),
		Bootstrap: bootstrapOf(o.resolve(o.Spec.Template.Spec.Bootstrap.ConfigRef)), DeletedAt: read.DeletedAt(&o.Metadata),
		Finalizers: o.finalizersBesides(clusterv1.MachineDeploymentFinalizer, clusterv1.MachineDeploymentTopologyFinalizer,
			clusterv1.MachinePoolFinalizer, metav1.FinalizerDeleteDependents),
	}
}

func newMachineDeployment(o *object) *MachineDeployment {
	d := &MachineDeployment{newPool(source.MachineDeployment, o), o.Spec.ClusterName}
	template := &o.Spec.Template
	d.HasMachines, d.MachineLabels = true, template.Metadata.Labels
	d.TemplateRef, d.InfraTemplateRef = o.resolve(template.Spec.Bootstrap.ConfigRef), o.resolve(template.Spec.InfraRef)
	d.ReplacesOnDelete = cmp.Or(o.Spec.Strategy.Type, o.Spec.Rollout.Strategy.Type) == "OnDelete"
	d.Outdated = ptr.Deref(o.Status.UpToDateReplicas, d.Wanted) < d.Wanted ||
		o.isV1Beta1() && o.Status.UpdatedReplicas < d.Wanted

	current, old := o.styles()
	scalingUp := current.Conditions.Get("ScalingUp")
	d.ScalingNote, d.ScalingSince = heldBecause(scalingUp.Message), trueSince(scalingUp)
	d.LacksInfraTemplate = LacksTemplate(d.ScalingNote) && d.InfraTemplateRef.Kind != "" &&
		strings.Contains(d.ScalingNote, d.InfraTemplateRef.Kind)
	// The old style counts Ready Nodes. The current one minds everything that Cluster API has against a Machine.
	d.ShortSince = unmetSince(old.Conditions.Get("Available"), old.Conditions.Get("MachineSetReady"))
	d.UnhealthySince = unmetSince(current.Conditions.Get("Available"), current.Conditions.Get("MachinesReady"))
	return d
}

func unmetSince(conditions ...facts.Condition) (since time.Time) {
	for _, condition := range conditions {
		if condition.IsUnmet() {
			since = facts.Earliest(since, condition.Since)
		}
	}
	return since
}

// AssemblePools goes by spec.clusterName, since a pool may belong to another release.
func (t *Reader) AssemblePools() facts.Fact[[]*facts.Pool] {
	cluster, allPools := t.Facts.ClusterRef, t.Index.MachinePools
	deployments := t.Index.Deployments.In(t.Management, cluster.Namespace)
	machines := t.Index.Machines.In(t.Management, cluster.Namespace)
	if !deployments.IsPresent() || !machines.IsPresent() {
		return facts.Unknown[[]*facts.Pool](deployments.Reason() + machines.Reason())
	}
	var pools []*facts.Pool
	for _, deployment := range deployments.OrZero() {
		if deployment.ClusterName == cluster.Name {
			pools = append(pools, &deployment.Pool)
		}
	}
	machinePools := facts.Filter(allPools.Found(cluster.Namespace), func(p *MachinePool) bool {
		return p.ClusterName == cluster.Name
	})
	for _, machinePool := range machinePools {
		pools = append(pools, &machinePool.Pool)
	}
	loose := t.placeMachines(pools, machines.OrZero())
	for _, machinePool := range machinePools {
		machinePool.fill()
	}
	for _, pool := range pools {
		if pool.Deleting() {
			pool.Wanted, pool.Outdated = 0, false
		}
		// A controller that cannot find the new template leaves its counts as they were.
		current := slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool { return w.Bootstrap == pool.Bootstrap })
		pool.Outdated = pool.Outdated || pool.Wanted > 0 && !current
	}
	if loose.Wanted = len(loose.Workers); loose.Wanted+len(loose.Leaving) > 0 {
		pools = append(pools, loose)
	}
	// Most clusters have no MachinePool, so not knowing matters only where the workers can be nowhere else.
	err := allPools.Of(cluster.Namespace).Err
	mayHaveSome := len(pools) == 0 && (t.Cluster == nil || t.Cluster.countsWorkers)
	if err != nil && mayHaveSome && !errors.Is(err, source.ErrNotServed) {
		return read.Unread[[]*facts.Pool](t.Management, "MachinePools in "+cluster.Namespace, err)
	}
	allPools.NoteFailure(t.Management, cluster.Namespace)
	return facts.Known(pools)
}

// placeMachines gives each of the cluster's Machines to its pool or its control plane, and returns the rest as one pool.
func (t *Reader) placeMachines(pools []*facts.Pool, machines []*Machine) (loose *facts.Pool) {
	byRef := map[facts.Ref]*facts.Pool{}
	for _, pool := range pools {
		byRef[pool.Ref] = pool
	}
	loose = &facts.Pool{HasMachines: true}
	for _, machine := range machines {
		switch pool := cmp.Or(byRef[machine.pool], loose); {
		case machine.ClusterName != t.Facts.ClusterRef.Name:
		case machine.isControlPlane:
			t.Facts.ControlPlaneMachines = append(t.Facts.ControlPlaneMachines, &machine.Worker)
		case machine.Deleting():
			pool.Leaving = append(pool.Leaving, &machine.Worker)
		// The rest of a pool that is being deleted is about to follow.
		case !pool.Deleting():
			pool.Workers = append(pool.Workers, &machine.Worker)
		}
	}
	return loose
}
