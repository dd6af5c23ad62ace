package workload

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Object is what is read from an object of any kind besides its kstatus.
type Object struct {
	Spec   jsontext.Value `json:"spec"`
	Status *struct {
		Conditions read.Conditions `json:"conditions"`
	} `json:"status"`

	// builtIn is zero for a custom kind, whose fields of the same names may have any type.
	builtIn builtIn
}

// builtIn has the fields of Deployments, StatefulSets, DaemonSets, Jobs and Services.
type builtIn struct {
	Metadata struct {
		Generation int64 `json:"generation"`
	} `json:"metadata"`
	Spec struct {
		Selector                jsontext.Value `json:"selector"`
		Replicas                *int           `json:"replicas"`
		Paused                  bool           `json:"paused"`
		ProgressDeadlineSeconds int            `json:"progressDeadlineSeconds"`
		MinReadySeconds         int            `json:"minReadySeconds"`
		PodManagementPolicy     string         `json:"podManagementPolicy"`
		Strategy                strategy       `json:"strategy"`
		UpdateStrategy          strategy       `json:"updateStrategy"`
		Type                    string         `json:"type"`
		ExternalIPs             []string       `json:"externalIPs"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration     int64       `json:"observedGeneration"`
		Replicas               int         `json:"replicas"`
		UpdatedReplicas        int         `json:"updatedReplicas"`
		ReadyReplicas          int         `json:"readyReplicas"`
		UpdateRevision         string      `json:"updateRevision"`
		DesiredNumberScheduled int         `json:"desiredNumberScheduled"`
		CurrentNumberScheduled int         `json:"currentNumberScheduled"`
		UpdatedNumberScheduled int         `json:"updatedNumberScheduled"`
		NumberReady            int         `json:"numberReady"`
		StartTime              metav1.Time `json:"startTime"`
		LoadBalancer           struct {
			Ingress []struct{} `json:"ingress"`
		} `json:"loadBalancer"`
	} `json:"status"`
}

type strategy struct {
	Type          string `json:"type"`
	RollingUpdate struct {
		MaxUnavailable *intstr.IntOrString `json:"maxUnavailable"`
		Partition      int                 `json:"partition"`
	} `json:"rollingUpdate"`
}

func decodeObject(raw []byte, kind source.Kind) (*Object, error) {
	object, err := read.Decoded[Object](raw, nil)
	if err == nil && (slices.ContainsFunc(PodOwners, kind.Is) || kind.Is(source.Service)) {
		err = source.Decode(raw, &object.builtIn)
	}
	return object, err
}

// Condition returns the zero one if the object lacks it.
func (o *Object) Condition(conditionType string) facts.Condition {
	if o.Status == nil {
		return facts.Condition{}
	}
	return o.Status.Conditions.Get(conditionType)
}

// Names reports whether any string in the object's spec is this name.
func (o *Object) Names(name string) bool { return bytes.Contains(o.Spec, []byte(`"`+name+`"`)) }

// Selector returns nil when the object was not read, or selects no Pods by their labels.
func (o *Object) Selector() *metav1.LabelSelector {
	var selector metav1.LabelSelector
	if o == nil || source.Decode(o.builtIn.Spec.Selector, &selector) != nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		return nil
	}
	return &selector
}

// counts are a workload's Pods, whichever kind it is.
type counts struct{ wanted, existing, updated, ready int }

func (b *builtIn) counts(kind source.Kind) counts {
	status := &b.Status
	if kind.Is(source.DaemonSet) {
		return counts{status.DesiredNumberScheduled, status.CurrentNumberScheduled, status.UpdatedNumberScheduled, status.NumberReady}
	}
	return counts{ptr.Deref(b.Spec.Replicas, 1), status.Replicas, status.UpdatedReplicas, status.ReadyReplicas}
}

func (b *builtIn) observed() bool { return b.Status.ObservedGeneration >= b.Metadata.Generation }

func (b *builtIn) replacesOnDelete() bool { return b.Spec.UpdateStrategy.Type == "OnDelete" }

func (b *builtIn) rollingOut(kind source.Kind) bool {
	pods := b.counts(kind)
	return !b.observed() || pods.updated+b.Spec.UpdateStrategy.RollingUpdate.Partition < pods.existing && !b.replacesOnDelete()
}

func (b *builtIn) lacksAddress() bool {
	return b.Spec.Type == "LoadBalancer" && len(b.Status.LoadBalancer.Ingress)+len(b.Spec.ExternalIPs) == 0
}

// PassesLegacyWait reports whether Helm 3's wait lets a workload through that kstatus does not.
func (o *Object) PassesLegacyWait(kind source.Kind) bool {
	b := &o.builtIn
	if b.Spec.Paused || b.replacesOnDelete() {
		return true
	}
	pods, spare := b.counts(kind), 0
	if limit := cmp.Or(b.Spec.Strategy.RollingUpdate.MaxUnavailable, b.Spec.UpdateStrategy.RollingUpdate.MaxUnavailable); limit != nil {
		spare, _ = intstr.GetScaledValueFromIntOrPercent(limit, pods.wanted, kind.Is(source.DaemonSet))
	}
	mayLackPods := kind.Is(source.Deployment) || kind.Is(source.DaemonSet)
	// Only Pods of the new revision count, so any that is not updated is taken to be among the ready ones.
	readyAndNew := pods.ready - (pods.existing - pods.updated)
	return mayLackPods && b.observed() && pods.updated >= pods.wanted && readyAndNew >= pods.wanted-spare
}
