package capi

import (
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// AutoscalerRef is where Cozystack's chart puts a cluster's autoscaler.
func AutoscalerRef(cluster facts.Ref) facts.Ref {
	return read.Ref(source.Deployment, cluster.Namespace, cluster.Name+"-cluster-autoscaler")
}

func (o *Controller) scales(cluster facts.Ref) bool {
	return o.Ref == AutoscalerRef(cluster) || slices.ContainsFunc(o.arguments, func(argument string) bool {
		filters, discovers := strings.CutPrefix(argument, "--node-group-auto-discovery=clusterapi:")
		return discovers && slices.Contains(strings.Split(filters, ","), "clusterName="+cluster.Name)
	})
}

func (t *Reader) autoscalerOf(o *Controller) facts.Autoscaler {
	const flag = "--enforce-node-group-min-size"
	return facts.Autoscaler{
		Controller:      o.Check(t.Management, ""),
		EnforcesMinimum: slices.Contains(o.arguments, flag) || slices.Contains(o.arguments, flag+"=true"),
	}
}

// ReadAutoscaler returns the cluster's autoscaler. It is absent only if the chart is known to ship one.
func (t *Reader) ReadAutoscaler(shipped bool) facts.Fact[facts.Autoscaler] {
	cluster, index := t.Facts.ClusterRef, t.Index.Autoscalers
	for _, candidate := range index.Found(cluster.Namespace) {
		if candidate.scales(cluster) {
			return facts.Known(t.autoscalerOf(candidate))
		}
	}
	if !shipped {
		index.NoteFailure(t.Management, cluster.Namespace)
		return facts.Unknown[facts.Autoscaler]("none was found beside the Cluster")
	}
	found := read.Get[appsv1.Deployment](t.Management, AutoscalerRef(cluster))
	return facts.Map(facts.Map(found, newController), t.autoscalerOf)
}

func boundsOf(object *metav1.ObjectMeta) facts.Bounds {
	// The autoscaler leaves a pool alone unless both are numbers.
	least, minErr := strconv.Atoi(object.Annotations[clusterv1.AutoscalerMinSizeAnnotation])
	most, maxErr := strconv.Atoi(object.Annotations[clusterv1.AutoscalerMaxSizeAnnotation])
	if minErr != nil || maxErr != nil {
		return facts.Bounds{}
	}
	return facts.Bounds{Min: least, Max: most, Written: read.SpecWritten(object)}
}

// ReadPendingPods returns the tenant's Pods that wait for a Node and for nothing else, oldest first.
func (t *Reader) ReadPendingPods() facts.Fact[[]facts.PendingPod] {
	api := t.API()
	// A DaemonSet's Pod is meant for one Node, and no other would do.
	unplaced := kube.FindPods(api, "", func(pod *kube.Pod) bool { return pod.Node == "" && !pod.PerNode })
	return facts.Map(unplaced, func(pods facts.Pods) (pending []facts.PendingPod) {
		slices.SortStableFunc(pods, func(a, b facts.Pod) int { return a.Created.Compare(b.Created) })
		for _, pod := range pods {
			if !pod.Unschedulable() || len(pod.Problem.Causes) > 0 {
				continue
			}
			last := kube.Last(kube.EventsOf(api, pod.Ref), func(event facts.Event) bool {
				return event.Reason == reasonDeclined || event.Reason == reasonScaledUp
			})
			if last.OrZero().Reason == reasonScaledUp {
				last = facts.Absent[facts.Event]()
			}
			pending = append(pending, facts.PendingPod{Pod: pod, Declined: last})
		}
		return pending
	})
}
