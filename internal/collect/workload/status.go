// Package workload reads the readiness of any object, and the Pods, Jobs and Events beneath it.
// It serves hooks, add-ons, control planes and CNIs alike, in any cluster.
package workload

import (
	"errors"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// PodOwners are the kinds whose trouble their Pods explain.
var PodOwners = []source.Kind{source.Deployment, source.StatefulSet, source.DaemonSet, source.Job, source.Pod}

// Object is what is read from an object of any kind besides its kstatus.
type Object struct {
	Spec struct {
		Selector jsontext.Value `json:"selector"`
	} `json:"spec"`
	Status struct {
		Conditions read.Conditions `json:"conditions"`
	} `json:"status"`
}

// Selector returns nil when the object was not read, or selects no Pods by their labels.
func (o *Object) Selector() *metav1.LabelSelector {
	var selector metav1.LabelSelector
	if o == nil || source.Decode(o.Spec.Selector, &selector) != nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		return nil
	}
	return &selector
}

// computeStatus judges an object as Flux's wait does. live is the same object, decoded.
func computeStatus(raw []byte, kind source.Kind, live *Object) (facts.Status, error) {
	var object unstructured.Unstructured
	if object.UnmarshalJSON(raw) != nil {
		return facts.Status{}, errors.New("it is not a valid object")
	}
	result, err := status.Compute(&object)
	if err != nil {
		return facts.Status{}, errors.New("kstatus cannot read its status")
	}
	computed := facts.Status{State: result.Status.String(), Message: result.Message}
	var changed time.Time
	for _, condition := range live.Status.Conditions {
		changed = facts.Latest(changed, condition.LastTransitionTime.Time, condition.LastUpdateTime.Time)
	}
	computed.Changed = facts.Latest(changed, object.GetCreationTimestamp().Time)
	conditions := live.Status.Conditions
	if refused := conditions.Get("ReplicaFailure"); refused.IsTrue() {
		computed.Message, computed.Trouble = refused.Text(), refused
	}
	// Plain kstatus is content once a Job has started. Flux waits for it to complete.
	if kind.Is(source.Job) && computed.State == facts.Current && !conditions.Get("Complete").IsTrue() {
		computed.State = status.InProgressStatus.String()
	}
	return computed, nil
}
