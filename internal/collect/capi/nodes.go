package capi

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const taintUninitialized = "node.cloudprovider.kubernetes.io/uninitialized"

func NodesIn(api read.API) facts.Fact[[]facts.Node] {
	return read.List(api, source.Node.In(""), func(object *corev1.Node) facts.Node {
		node := facts.Node{
			Ref: api.Ref(source.Node, "", object.Name), Created: object.CreationTimestamp.Time,
			ProviderID: object.Spec.ProviderID,
			Cluster:    object.Annotations[clusterv1.ClusterNameAnnotation],
			Uninitialized: slices.ContainsFunc(object.Spec.Taints, func(taint corev1.Taint) bool {
				return taint.Key == taintUninitialized
			}),
		}
		node.Addresses = facts.MapSlice(object.Status.Addresses, func(a corev1.NodeAddress) string { return a.Address })
		for _, condition := range object.Status.Conditions {
			node.Heartbeat = facts.Latest(node.Heartbeat, condition.LastHeartbeatTime.Time)
		}
		node.Ready, node.StartupTaint = kube.NodeReady(object), kube.StartupTaint(object)
		node.LacksNetwork = kube.LacksNetwork(node.Ready)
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
	t.Facts.StrayNodes = facts.Filter(unclaimed, func(n facts.Node) bool { return n.Cluster == "" })
}

// ReadNodePods reads the Pods that a Node can wait for: the CNI's, and the cloud controller's.
func (t *Reader) ReadNodePods() {
	nodes := t.Facts.Nodes.OrZero()
	if slices.ContainsFunc(nodes, func(n facts.Node) bool { return n.LacksNetwork }) {
		t.Facts.NetworkPods = systemPods(t.API(), kube.IsNetworkPlugin)
		if slices.ContainsFunc(nodes, t.Facts.LacksNetworkPod) {
			t.Facts.NetworkRefusal = networkRefusal(t.API())
		}
	}
	if slices.ContainsFunc(nodes, facts.Node.AwaitsCloudController) {
		t.Facts.CloudPods = systemPods(t.API(), cloudController.MatchString)
	}
}

func networkRefusal(api read.API) *facts.Problem {
	refusal := kube.CheckAdmission(api, source.Pod)
	for _, p := range kube.CheckNetworkPlugin(api) {
		if p.Is(facts.ReasonPodsRefused) && p.Object.Kind == source.DaemonSet.Name {
			refusal = cmp.Or(refusal, p)
		}
	}
	return refusal
}

// ReadRefusal looks for a webhook that keeps out a worker which has nothing else against it.
func (t *Reader) ReadRefusal(w *facts.Worker) {
	issued := w.Request.OrZero().Issued
	mayAsk := w.Request.IsAbsent() && (w.Managed || w.Token().Accepted())
	if w.NodeName != "" || !w.Node.IsAbsent() || !issued && !mayAsk {
		return
	}
	if !issued && !w.Managed {
		w.Refusal = kube.CheckAdmission(t.API(), source.CertificateSigningRequest)
	}
	// An issued request is deleted after an hour, and the kubelet makes no other.
	if w.Refusal == nil && (issued || w.Managed || t.Now.Sub(w.Created) > time.Hour) {
		w.Refusal = kube.CheckAdmission(t.API(), source.Node)
	}
}

// ReadCloudController finds one that runs beside the Cluster. No label marks it, so it must bear this Cluster's name
// and no neighbour's.
func (t *Reader) ReadCloudController() facts.Fact[facts.Controller] {
	own := t.Facts.ClusterRef
	neighbours := t.Index.Clusters.Found(own.Namespace)
	found := t.listControllers(source.Query{Namespace: own.Namespace}, func(name string) bool {
		role, isNamedAfter := strings.CutPrefix(name, own.Name+"-")
		return isNamedAfter && cloudController.MatchString(role) && !slices.ContainsFunc(neighbours, func(other *Cluster) bool {
			return len(other.Ref.Name) > len(own.Name) && strings.HasPrefix(name, other.Ref.Name+"-")
		})
	})
	if len(found) == 0 {
		return facts.Unknown[facts.Controller]("none was found beside the Cluster")
	}
	return facts.Known(found[0].Check(t.Management, ""))
}

func systemPods(api read.API, isWanted func(path string) bool) facts.Fact[facts.Pods] {
	return kube.FindPods(api, "", func(pod *kube.Pod) bool { return isWanted(pod.Ref.Path()) })
}
