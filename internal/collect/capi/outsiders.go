package capi

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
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
	// selector is kept only for one that has come up again since it was made.
	selector labels.Set
}

// Namespace places the Deployment in an index.
func (o *Outsider) Namespace() string { return o.Ref.Namespace }

// DecodeOutsider reduces a Deployment.
func DecodeOutsider(raw []byte) (*Outsider, error) {
	var object struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Selector struct {
				MatchLabels labels.Set `json:"matchLabels"`
			} `json:"selector"`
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
	if available.Since.Sub(meta.CreationTimestamp.Time) > facts.RestartWindow {
		o.selector = object.Spec.Selector.MatchLabels
	}
	for _, container := range object.Spec.Template.Spec.Containers {
		if words := slices.Concat(container.Command, container.Args); slices.Contains(words, "--cloud-provider=clusterapi") {
			o.arguments = words
		}
	}
	return o, err
}

// mayBeDown is true too of one that has only just come up again.
func (o *Outsider) mayBeDown(now time.Time) bool {
	return o.Down || len(o.selector) > 0 && now.Sub(o.Since) < facts.RestartWindow
}

func (t *Reader) explainOutsider(o *Outsider) facts.Outsider {
	explained := o.Outsider
	if o.Down {
		explained.Object = workload.Read(t.Management, o.Ref)
	} else if o.mayBeDown(t.Now) {
		explained.Restarting = t.betweenCrashes(o)
		explained.Down = len(explained.Restarting) > 0
	}
	return explained
}

// betweenCrashes returns the Deployment's ready Pods, if every one of them is in a crash loop.
func (t *Reader) betweenCrashes(o *Outsider) (restarting []facts.Pod) {
	// A container that had run for long is restarted at once, as when it loses its lease now and then.
	const backOff = time.Minute
	selector := o.selector.AsSelector()
	for _, pod := range workload.PodsIn(t.Management, o.Ref.Namespace).OrZero() {
		switch {
		case !pod.Ready || !selector.Matches(labels.Set(pod.Labels)):
		// Unknown is how a container ends when its host restarts.
		case pod.RestartedAgain(t.Now) && pod.ReadySince.Sub(pod.LastExit.At) >= backOff && pod.LastExit.Reason != "Unknown":
			restarting = append(restarting, pod.Pod)
		default:
			return nil
		}
	}
	return restarting
}

// stoppedAmong returns the controllers of which no copy runs.
func (t *Reader) stoppedAmong(all []*Outsider) (stopped []facts.ProviderController) {
	for _, controller := range all {
		if slices.ContainsFunc(all, func(other *Outsider) bool { return other.provider == controller.provider && !other.mayBeDown(t.Now) }) {
			continue
		}
		stopped = append(stopped, facts.ProviderController{Outsider: t.explainOutsider(controller), Provider: controller.provider})
	}
	running := slices.DeleteFunc(slices.Clone(stopped), func(c facts.ProviderController) bool { return c.Down })
	return slices.DeleteFunc(stopped, func(c facts.ProviderController) bool {
		return slices.ContainsFunc(running, func(other facts.ProviderController) bool { return other.Provider == c.Provider })
	})
}

// ReadStoppedControllers returns the controllers of Cluster API and its providers that are down.
func (t *Reader) ReadStoppedControllers(index *read.Index[*Outsider]) []facts.ProviderController {
	t.Management.NoteUnlessAbsent("Cluster API's controller Deployments", index.Of("").Err)
	return t.stoppedAmong(slices.Collect(index.All("")))
}

// Operator is a controller beneath a provider, by the labels that its makers give its Deployment.
type Operator struct {
	Labels string
	// Name tells it from others with those labels, if there are any.
	Name string
}

// ReadStoppedOperator returns nil unless the operator is known to be down. It costs a request, so ask only when its work is left undone.
func (t *Reader) ReadStoppedOperator(operator Operator) *facts.ProviderController {
	copies := t.listOutsiders(source.Query{Labels: operator.Labels}, func(name string) bool { return operator.Name == "" || name == operator.Name })
	if stopped := t.stoppedAmong(copies); len(stopped) > 0 {
		return &stopped[0]
	}
	return nil
}

func (t *Reader) listOutsiders(query source.Query, isWanted func(name string) bool) []*Outsider {
	query.Kind = source.Deployment
	listed, _ := read.ListSome(t.Management, query, func(raw *jsontext.Value) *Outsider {
		if o, err := DecodeOutsider(*raw); err == nil {
			return o
		}
		return nil
	})
	return slices.DeleteFunc(slices.Clone(listed), func(o *Outsider) bool { return o == nil || !isWanted(o.Ref.Name) })
}
