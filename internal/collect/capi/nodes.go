package capi

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const taintUninitialized = "node.cloudprovider.kubernetes.io/uninitialized"

// NodesIn lists a cluster's Nodes.
func NodesIn(api read.API) facts.Fact[[]facts.Node] {
	return read.List(api, source.Query{Kind: source.Node}, func(object *corev1.Node) facts.Node {
		node := facts.Node{
			Ref: api.Ref(source.Node, "", object.Name), Created: object.CreationTimestamp.Time, ProviderID: object.Spec.ProviderID,
			Cluster:       object.Annotations[clusterv1.ClusterNameAnnotation],
			Uninitialized: slices.ContainsFunc(object.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == taintUninitialized }),
		}
		for _, address := range object.Status.Addresses {
			node.Addresses = append(node.Addresses, address.Address)
		}
		for _, c := range object.Status.Conditions {
			if c.Type == corev1.NodeReady {
				node.Ready = facts.Condition{Type: string(c.Type), Status: string(c.Status), Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
			}
		}
		return node
	})
}

// knownAs lists the names under which a worker's kubelet may register.
func knownAs(worker *facts.Worker) []string {
	return append([]string{worker.InfraRef.Name, worker.Ref.Name}, worker.Addresses...)
}

// MatchNodes gives each worker its Node: first as Cluster API would, then by what else ties the two together.
func (t *Reader) MatchNodes() {
	nodes, known := t.Facts.Nodes.Get()
	if !known {
		return
	}
	unclaimed, workers := slices.Clone(nodes), t.Facts.Workers()
	for _, worker := range workers {
		worker.Node = facts.Absent[facts.Node]()
	}
	for _, matches := range []func(*facts.Worker, facts.Node) bool{
		func(w *facts.Worker, n facts.Node) bool { return w.NodeName == n.Ref.Name },
		func(w *facts.Worker, n facts.Node) bool { return w.ProviderID != "" && w.ProviderID == n.ProviderID },
		func(w *facts.Worker, n facts.Node) bool {
			return w.NodeName == "" && slices.Contains(knownAs(w), n.Ref.Name)
		},
		// Addresses are reused, so only a Node that registered in the Machine's lifetime counts.
		func(w *facts.Worker, n facts.Node) bool {
			return w.NodeName == "" && !n.Created.Before(w.Created) &&
				slices.ContainsFunc(n.Addresses, func(address string) bool { return slices.Contains(w.Addresses, address) })
		},
	} {
		for _, worker := range workers {
			if worker.Node.IsPresent() {
				continue
			}
			if at := slices.IndexFunc(unclaimed, func(n facts.Node) bool { return matches(worker, n) }); at >= 0 {
				worker.Node = facts.Known(unclaimed[at])
				unclaimed = slices.Delete(unclaimed, at, at+1)
			}
		}
	}
	t.Facts.StrayNodes = slices.DeleteFunc(unclaimed, func(n facts.Node) bool { return n.Cluster != "" })
}

// ReadNetworkPods reads the CNI's troubled Pods, if a Node is not ready.
func (t *Reader) ReadNetworkPods() {
	if !slices.ContainsFunc(t.Facts.Nodes.OrZero(), func(n facts.Node) bool { return n.Ready.IsFalse() }) {
		return
	}
	api := t.API()
	t.Facts.NetworkPods = facts.Map(workload.PodsIn(api, ""), func(all []workload.Pod) []facts.Pod {
		return workload.TroubledAmong(api, all, func(candidate *workload.Pod) bool { return workload.IsNetworkPlugin(candidate.Ref.Path()) })
	})
}
