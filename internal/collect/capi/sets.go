package capi

import (
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type machineSet struct {
	facts.MachineSet
	deployment string
}

func newMachineSet(o *object) machineSet {
	meta := &o.Metadata
	current, old := o.styles()
	scalingUp, created := current.Conditions.Get("ScalingUp"), old.Conditions.Get("MachinesCreated")
	set := machineSet{deployment: meta.Labels[clusterv1.MachineDeploymentNameLabel], MachineSet: facts.MachineSet{
		Ref: read.RefOf(source.MachineSet, meta), Created: meta.CreationTimestamp.Time, Spec: o.specChange(),
		Wanted: o.Spec.Replicas, Existing: o.Status.Replicas,
		Held: heldBecause(scalingUp.Message), CreatingSince: trueSince(created),
	}}
	if scalingUp.IsTrue() || set.Held != "" {
		set.HeldSince = scalingUp.Since
	}
	if created.IsFalse() {
		set.Held, set.HeldSince = created.Text(), created.Since
	}
	set.Misses, set.WebhookDown = missingTemplateKind(set.Held), WebhookDown(set.Held)
	return set
}

func (t *Reader) ReadSets(pool *facts.Pool) facts.Fact[[]facts.MachineSet] {
	sets := read.List(t.Management, source.MachineSet.In(pool.Ref.Namespace), newMachineSet)
	return facts.Map(sets, func(all []machineSet) (own []facts.MachineSet) {
		for _, set := range all {
			if set.deployment == pool.Ref.Name {
				own = append(own, set.MachineSet)
			}
		}
		return own
	})
}
