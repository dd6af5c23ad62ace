package kube

import (
	"errors"
	"time"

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
		State: result.Status.String(), Message: result.Message, Changed: object.GetCreationTimestamp().Time,
		Untouched: live.Status == nil,
	}
	computed.Unobserved = len(result.Conditions) > 0 && result.Conditions[0].Reason == "LatestGenerationNotObserved"
	if live.Status == nil {
		return computed, nil, nil
	}
	for _, condition := range live.Status.Conditions {
		computed.Changed = facts.Latest(computed.Changed, condition.Since)
	}
	for _, updated := range fields(object.Object).at("status.conditions.lastUpdateTime") {
		at, _ := time.Parse(time.RFC3339, scalar(updated))
		computed.Changed = facts.Latest(computed.Changed, at)
	}
	return computed, live.Status.Conditions, nil
}
