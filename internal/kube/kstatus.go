package kube

import (
	"errors"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// Kstatus judges an object as kstatus does, on which Flux's wait is built. It also returns the object's conditions.
func Kstatus(raw []byte) (facts.Status, read.Conditions, error) {
	var object unstructured.Unstructured
	if object.UnmarshalJSON(raw) != nil {
		return facts.Status{}, nil, errors.New("it is not a valid object")
	}
	live, err := read.Decode[struct {
		Status *struct {
			Conditions read.Conditions `json:"conditions"`
		} `json:"status"`
	}](raw)
	if err != nil {
		return facts.Status{}, nil, err
	}
	result, err := status.Compute(&object)
	if err != nil {
		return facts.Status{}, nil, errors.New("kstatus cannot read its status")
	}
	computed := facts.Status{
		State: result.Status.String(), Message: result.Message, Changed: object.GetCreationTimestamp().Time, Untouched: live.Status == nil,
	}
	computed.Unobserved = len(result.Conditions) > 0 && result.Conditions[0].Reason == "LatestGenerationNotObserved"
	if live.Status == nil {
		return computed, nil, nil
	}
	for _, condition := range live.Status.Conditions {
		computed.Changed = facts.Latest(computed.Changed, condition.LastTransitionTime.Time, condition.LastUpdateTime.Time)
	}
	return computed, live.Status.Conditions, nil
}
