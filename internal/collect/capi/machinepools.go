package capi

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// MachinePool is a MachinePool of either API version. Its provider keeps the instances, and may make no Machines for them.
type MachinePool struct {
	facts.Pool
	ClusterName string
	// instance is what all its workers have in common.
	instance               facts.Worker
	providerIDs, nodeNames []string
}

// Namespace places the MachinePool in an index.
func (p *MachinePool) Namespace() string { return p.Ref.Namespace }

// eitherReference is a reference in the form of either API version.
type eitherReference struct {
	APIVersion string `json:"apiVersion"`
	APIGroup   string `json:"apiGroup"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
}

func (r eitherReference) from(object *metav1.ObjectMeta) facts.Ref {
	if r.Name == "" {
		return facts.Ref{}
	}
	kind := source.Kind{Group: r.APIGroup, Name: r.Kind}
	if r.APIGroup == "" {
		kind.Group = schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).Group
	}
	return read.RefIn(facts.Management, kind, object.Namespace, r.Name)
}

type machinePoolObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		ClusterName    string   `json:"clusterName"`
		Replicas       *int32   `json:"replicas"`
		ProviderIDList []string `json:"providerIDList"`
		Template       struct {
			Spec struct {
				Bootstrap struct {
					ConfigRef      eitherReference `json:"configRef"`
					DataSecretName *string         `json:"dataSecretName"`
				} `json:"bootstrap"`
				InfrastructureRef eitherReference `json:"infrastructureRef"`
			} `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
	Status struct {
		read.BothStyles    `json:",inline"`
		ObservedGeneration int64             `json:"observedGeneration"`
		Phase              string            `json:"phase"`
		FailureMessage     string            `json:"failureMessage"`
		NodeRefs           []eitherReference `json:"nodeRefs"`
	} `json:"status"`
}

// DecodeMachinePool reduces a MachinePool.
func DecodeMachinePool(raw []byte) (*MachinePool, error) {
	object, err := read.Decoded[machinePoolObject](raw, nil)
	if err != nil {
		return nil, err
	}
	meta, template, status := &object.Metadata, &object.Spec.Template.Spec, &object.Status
	instance := newMachine(meta, template.Bootstrap.ConfigRef.from(meta), template.InfrastructureRef.from(meta), template.Bootstrap.DataSecretName).Worker
	p := &MachinePool{ClusterName: object.Spec.ClusterName, providerIDs: object.Spec.ProviderIDList, Pool: facts.Pool{
		Ref: read.RefOf(source.MachinePool, meta), Owner: kube.ReleaseOf(meta.Labels), Created: meta.CreationTimestamp.Time, DeletedAt: deletedAt(meta),
		Wanted: replicas(object.Spec.Replicas), PausedBy: pausedBy(meta, false), Spec: specChange(meta, status.ObservedGeneration), Bounds: boundsOf(meta),
		Finalizers: foreignFinalizers(meta), Bootstrap: instance.Bootstrap, ShortSince: unmetSince(status.Get("ReplicasReady"), status.Get("Ready"), status.Get("Available")),
		Sets: facts.Known[[]facts.MachineSet](nil), HealthCheck: facts.Absent[facts.HealthCheck](),
	}}
	instance.Ref, instance.Phase, instance.Created = p.Ref, status.Phase, facts.Latest(p.Created, p.ShortSince, p.Spec.At)
	instance.BootstrapReady = read.FirstSet(status.Get("BootstrapConfigReady"), status.Get("BootstrapReady"))
	instance.InfraReady, instance.Failure = status.Get("InfrastructureReady"), cmp.Or(status.FailureMessage, status.Deprecated.V1Beta1.FailureMessage)
	p.instance = instance
	for _, node := range status.NodeRefs {
		p.nodeNames = append(p.nodeNames, node.Name)
	}
	return p, nil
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
	if !p.DeletedAt.IsZero() {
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
		var joined []facts.Node
		for _, node := range nodes {
			if node.ProviderID != "" && slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool { return w.ProviderID == node.ProviderID }) {
				joined = append(joined, node)
			}
		}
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
