package capi

import (
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// The Deployments that work for Clusters from outside them, each as one list for a whole run.
var (
	ControllerQuery = source.Query{Kind: source.Deployment, Labels: clusterv1.ProviderNameLabel}
	// No label marks an autoscaler. Cozystack's chart and the autoscaler's own manifest both set this one.
	AutoscalerQuery = source.Query{Kind: source.Deployment, Labels: "app"}
)

// Outsider is a Deployment, reduced to whether it runs and whom it works for.
type Outsider struct {
	facts.Outsider
	provider string
	// arguments are kept only for an autoscaler.
	arguments []string
}

// Namespace places the Deployment in an index.
func (o *Outsider) Namespace() string { return o.Ref.Namespace }

// DecodeOutsider reduces a Deployment.
func DecodeOutsider(raw []byte) (*Outsider, error) {
	var object struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Template struct {
				Spec struct {
					Containers []struct {
						Command []string `json:"command"`
						Args    []string `json:"args"`
					} `json:"containers"`
				} `json:"spec"`
			} `json:"template"`
		} `json:"spec"`
		Status struct {
			ReadyReplicas     int             `json:"readyReplicas"`
			AvailableReplicas int             `json:"availableReplicas"`
			Conditions        read.Conditions `json:"conditions"`
		} `json:"status"`
	}
	err := source.Decode(raw, &object)
	meta, status := &object.Metadata, &object.Status
	o := &Outsider{provider: meta.Labels[clusterv1.ProviderNameLabel]}
	o.Ref, o.Down = read.RefOf(source.Deployment, meta), status.ReadyReplicas+status.AvailableReplicas == 0
	available := status.Conditions.Get("Available")
	o.Since = facts.Latest(meta.CreationTimestamp.Time, available.Since)
	// A Deployment that is scaled to zero stays Available.
	if o.Down && available.IsTrue() {
		o.Since = facts.Latest(o.Since, read.SpecWritten(meta))
	}
	for _, container := range object.Spec.Template.Spec.Containers {
		if words := slices.Concat(container.Command, container.Args); slices.Contains(words, "--cloud-provider=clusterapi") {
			o.arguments = words
		}
	}
	return o, err
}

func (t *Reader) explainOutsider(o *Outsider) facts.Outsider {
	explained := o.Outsider
	if o.Down {
		explained.Object = workload.Read(t.Management, o.Ref)
	}
	return explained
}

// ReadStoppedControllers returns the controllers of Cluster API and its providers of which no copy runs.
func (t *Reader) ReadStoppedControllers(index *read.Index[*Outsider]) (stopped []facts.ProviderController) {
	all := slices.Collect(index.All(""))
	for _, controller := range all {
		if !slices.ContainsFunc(all, func(other *Outsider) bool { return other.provider == controller.provider && !other.Down }) {
			stopped = append(stopped, facts.ProviderController{Outsider: t.explainOutsider(controller), Provider: controller.provider})
		}
	}
	t.Management.NoteUnlessAbsent("Cluster API's controller Deployments", index.Of("").Err)
	return stopped
}

// AutoscalerRef is where Cozystack's chart puts a cluster's autoscaler.
func AutoscalerRef(cluster facts.Ref) facts.Ref {
	return read.RefIn(facts.Management, source.Deployment, cluster.Namespace, cluster.Name+"-cluster-autoscaler")
}

func (o *Outsider) scales(cluster facts.Ref) bool {
	return o.Ref == AutoscalerRef(cluster) || slices.ContainsFunc(o.arguments, func(argument string) bool {
		filters, discovers := strings.CutPrefix(argument, "--node-group-auto-discovery=clusterapi:")
		return discovers && slices.Contains(strings.Split(filters, ","), "clusterName="+cluster.Name)
	})
}

func (t *Reader) autoscalerOf(o *Outsider) facts.Autoscaler {
	const flag = "--enforce-node-group-min-size"
	return facts.Autoscaler{Outsider: t.explainOutsider(o), EnforcesMinimum: slices.Contains(o.arguments, flag) || slices.Contains(o.arguments, flag+"=true")}
}

// ReadAutoscaler returns the cluster's autoscaler. It is absent only if the chart is known to ship one.
func (t *Reader) ReadAutoscaler(index *read.Index[*Outsider], shipped bool) facts.Fact[facts.Autoscaler] {
	cluster := t.Facts.ClusterRef
	for _, candidate := range index.Found(cluster.Namespace) {
		if candidate.scales(cluster) {
			return facts.Known(t.autoscalerOf(candidate))
		}
	}
	if !shipped {
		return facts.Unknown[facts.Autoscaler]("none was found beside the Cluster")
	}
	var found *Outsider
	raw, err := t.Management.GetRaw(source.Deployment, AutoscalerRef(cluster))
	if err == nil {
		found, err = DecodeOutsider(raw)
	}
	return facts.Map(read.FactOf(t.Management, AutoscalerRef(cluster).Full(), found, err), t.autoscalerOf)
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
	return facts.Map(workload.PodsIn(api, ""), func(all []workload.Pod) (pending []facts.PendingPod) {
		// A DaemonSet's Pod is meant for one Node, and no other would do.
		unplaced := workload.TroubledAmong(api, all, func(pod *workload.Pod) bool { return pod.Unschedulable() && pod.OwnerKind != source.DaemonSet.Name })
		for _, pod := range slices.Backward(unplaced) {
			if slices.ContainsFunc(pod.Claims, func(claim facts.Claim) bool { return !claim.Class.OrZero().WaitsForConsumer }) {
				continue
			}
			last := workload.LastEvent(api, pod.Ref.Namespace, func(event facts.Event) bool {
				return event.IsAbout(pod.Ref) && (event.Reason == reasonDeclined || event.Reason == reasonScaledUp)
			})
			if last.OrZero().Reason == reasonScaledUp {
				last = facts.Absent[facts.Event]()
			}
			pending = append(pending, facts.PendingPod{Pod: pod, Declined: last})
		}
		return pending
	})
}
