package capi

import (
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func newMachineSet(o *object) facts.MachineSet {
	meta := &o.Metadata
	current, old := o.styles()
	scalingUp, created := current.Conditions.Get("ScalingUp"), old.Conditions.Get("MachinesCreated")
	set := facts.MachineSet{
		Ref: read.RefOf(source.MachineSet, meta), Created: meta.CreationTimestamp.Time, Spec: o.specChange(),
		Wanted: o.Spec.Replicas, Existing: o.Status.Replicas,
		Held: heldBecause(scalingUp.Message), CreatingSince: trueSince(created),
	}
	if scalingUp.IsTrue() || set.Held != "" {
		set.HeldSince = scalingUp.Since
	}
	if created.IsFalse() {
		set.Held, set.HeldSince = created.Text(), created.Since
	}
	set.Misses, set.WebhookDown = facts.Submatch(missingTemplate, set.Held), WebhookDown(set.Held)
	return set
}

func (t *Reader) ReadSets(pool *facts.Pool) facts.Fact[[]facts.MachineSet] {
	_, sets := read.ListWhole[object](t.Management, source.MachineSet.In(pool.Ref.Namespace))
	isOwn := func(o *object) bool { return o.Metadata.Labels[clusterv1.MachineDeploymentNameLabel] == pool.Ref.Name }
	return facts.Map(sets, func(all []*object) []facts.MachineSet {
		return facts.MapSlice(facts.Filter(all, isOwn), newMachineSet)
	})
}
