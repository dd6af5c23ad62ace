// Package workload reads the readiness of any object, and the Pods, Jobs and Events beneath it.
// It serves hooks, add-ons, control planes and CNIs alike, in any cluster.
package workload

import (
	"errors"
	"slices"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// PodOwners are the kinds whose trouble their Pods explain.
var PodOwners = []source.Kind{source.Deployment, source.StatefulSet, source.DaemonSet, source.Job, source.Pod}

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
	computed.Changed, computed.Untouched = object.GetCreationTimestamp().Time, live.Status == nil
	if live.Status != nil {
		for _, condition := range live.Status.Conditions {
			computed.Changed = facts.Latest(computed.Changed, condition.LastTransitionTime.Time, condition.LastUpdateTime.Time)
		}
	}
	if refused := live.Condition("ReplicaFailure"); refused.IsTrue() {
		computed.Message, computed.Trouble = refused.Text(), refused
	} else if failed := live.Condition("Failed"); failed.IsTrue() && kind.Is(source.Job) {
		computed.Trouble = failed
	} else if !slices.ContainsFunc(PodOwners, kind.Is) {
		noteComplaints(&computed, raw, live)
	}
	// Plain kstatus is content once a Job has started. Flux waits for it to complete.
	if kind.Is(source.Job) && computed.State == facts.Current && !live.Condition("Complete").IsTrue() {
		computed.State = status.InProgressStatus.String()
	}
	return computed, nil
}
