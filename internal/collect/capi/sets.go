package capi

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type machineSet struct {
	facts.MachineSet
	deployment string
}

func newMachineSet(object *metav1.ObjectMeta, observed int64, wanted *int32, existing int, scalingUp, created facts.Condition) machineSet {
	set := machineSet{deployment: object.Labels[clusterv1.MachineDeploymentNameLabel], MachineSet: facts.MachineSet{
		Ref: read.RefOf(source.MachineSet, object), Created: object.CreationTimestamp.Time, Wanted: replicas(wanted), Existing: existing,
		Spec: specChange(object, observed), Held: heldBecause(scalingUp.Message),
	}}
	if scalingUp.IsTrue() || set.Held != "" {
		set.HeldSince = scalingUp.Since
	}
	switch {
	case created.IsFalse():
		set.Held, set.HeldSince = created.Text(), created.Since
	case created.IsTrue():
		set.CreatingSince = created.Since
	}
	set.Misses, set.WebhookDown = missingTemplateKind(set.Held), WebhookDown(set.Held)
	return set
}

// ReadSets returns the pool's MachineSets.
func (t *Reader) ReadSets(pool *facts.Pool) facts.Fact[[]facts.MachineSet] {
	sets := read.ListDecoded(t.Management, source.Query{Kind: source.MachineSet, Namespace: pool.Ref.Namespace}, decodeMachineSet)
	return facts.Map(sets, func(all []machineSet) (own []facts.MachineSet) {
		for _, set := range all {
			if set.deployment == pool.Ref.Name {
				own = append(own, set.MachineSet)
			}
		}
		return own
	})
}
