package capi

import (
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// MachinePool is a MachinePool of either API version. Its provider keeps the instances, and may make no Machines.
type MachinePool struct {
	facts.Pool
	ClusterName string
	// instance is what all its workers have in common.
	instance               facts.Worker
	providerIDs, nodeNames []string
}

func (p *MachinePool) Namespace() string { return p.Ref.Namespace }

func newMachinePool(o *object) *MachinePool {
	p := &MachinePool{
		Pool: newPool(source.MachinePool, o), ClusterName: o.Spec.ClusterName,
		instance: newWorker(o, &o.Spec.Template.Spec), providerIDs: o.Spec.ProviderIDList,
	}
	p.ShortSince = unmetSince(o.condition("ReplicasReady"), o.condition("Ready"), o.condition("Available"))
	p.Sets, p.HealthCheck = facts.Known[[]facts.MachineSet](nil), facts.Absent[facts.HealthCheck]()
	p.instance.Ref, p.instance.Created = p.Ref, facts.Latest(p.Created, p.ShortSince, p.Spec.At)
	p.nodeNames = facts.MapSlice(o.Status.NodeRefs, func(node source.Reference) string { return node.Name })
	return p
}

// mostInstances bounds what a hostile replica count can cost.
const mostInstances = 5000

// fill gives the pool its workers: its Machines if it has any, or else one for each instance.
func (p *MachinePool) fill() {
	shared := p.instance
	if p.HasMachines = len(p.Workers)+len(p.Leaving) > 0; p.HasMachines {
		// Such a Machine has no bootstrap data of its own.
		for _, w := range p.Workers {
			w.Bootstrap, w.ConfigRef, w.DataRef, w.Managed = shared.Bootstrap, shared.ConfigRef, shared.DataRef, shared.Managed
		}
		return
	}
	if p.Deleting() {
		return
	}
	for at, id := range p.providerIDs {
		w := shared
		w.ProviderID, w.Provisioned, w.InfraReady = id, true, facts.Condition{}
		if at < len(p.nodeNames) {
			w.NodeName = p.nodeNames[at]
		}
		p.Workers = append(p.Workers, &w)
	}
	// An instance that could not be made is a worker stuck at its start, as a Machine would be.
	fails := shared.InfraReady.IsFalse() || shared.BootstrapReady.IsFalse() || shared.Failure != ""
	for fails && len(p.Workers) < min(p.Wanted, mostInstances) {
		p.Workers = append(p.Workers, new(shared))
	}
}

// MatchInstances finds the Node of each instance that has no Machine. A MachinePool lists the two without pairing them.
func (t *Reader) MatchInstances() {
	nodes, isRead := t.Facts.Nodes.Get()
	for _, pool := range t.Facts.Pools.OrZero() {
		if !isRead || !pool.IsMachinePool() || pool.HasMachines {
			continue
		}
		var unmatched []string
		for _, w := range pool.Workers {
			if !slices.ContainsFunc(nodes, func(n facts.Node) bool { return n.ProviderID == w.ProviderID }) {
				unmatched = append(unmatched, w.ProviderID)
			}
		}
		joined := facts.Filter(nodes, func(n facts.Node) bool {
			return n.ProviderID != "" && slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool {
				return w.ProviderID == n.ProviderID
			})
		})
		// The workers that were listed without a Node come last, and only their bootstrap data was read.
		for at, w := range pool.Workers {
			if at < len(joined) {
				w.NodeName, w.ProviderID = joined[at].Ref.Name, joined[at].ProviderID
			} else if at-len(joined) < len(unmatched) {
				w.ProviderID = unmatched[at-len(joined)]
			}
		}
	}
}
