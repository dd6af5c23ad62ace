package flux

import (
	"cmp"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// failureOf finds the error that stops a release now. During a retry Ready says only Progressing, and Released keeps it.
func failureOf(hr *helmv2.HelmRelease) *facts.Failure {
	if read.ConditionOf(hr.Status.Conditions, meta.ReadyCondition).IsTrue() {
		return nil
	}
	failure, latest := failureIn(hr, helmv2.ReleasedCondition), failureIn(hr, meta.ReadyCondition)
	if test := hr.GetTest(); test.Enable && !test.IgnoreFailures {
		failure = cmp.Or(failure, failureIn(hr, helmv2.TestSuccessCondition))
	}
	switch undoing := failureIn(hr, helmv2.RemediatedCondition); {
	case failure == nil:
		return latest
	case supersedes(latest, failure):
		latest.Earlier = failure.Message
		return latest
	case undoing != nil && !undoing.Since.Before(failure.Since):
		failure.NotUndone = undoing.Message
	}
	return failure
}

// supersedes reports whether Ready has a newer error, which keeps Flux from getting as far as the older one.
func supersedes(latest, older *facts.Failure) bool {
	precedeHelm := []string{"StateError", "FactoryError", facts.ReasonRESTClientError}
	if latest == nil || !slices.Contains(precedeHelm, latest.Reason) || latest.Since.Before(older.Since) {
		return false
	}
	// A hiccup of the API server must not hide the fault that outlasts it. A chart that does not render fails anywhere.
	return latest.Refusal.Kind != facts.ServerFailed && !older.Is(facts.FailedRendering)
}

// failureIn is nil unless the condition holds an error for the current spec.
func failureIn(hr *helmv2.HelmRelease, name string) *facts.Failure {
	condition := read.ConditionOf(hr.Status.Conditions, name)
	forOlderSpec := condition.Generation != 0 && condition.Generation < hr.Generation
	if !condition.IsFalse() || forOlderSpec || slices.Contains(notFailures, condition.Reason) {
		return nil
	}
	failure := classify(condition.Reason, condition.Message)
	failure.Condition, failure.Since = name, condition.Since
	refusal, isRemote := &failure.Refusal, hr.Spec.KubeConfig != nil
	failsAtOnce := refusal.Kind == facts.RefusedOtherwise && strings.Contains(failure.Message, recordsUnread)
	switch {
	case isRemote && refusal.Kind == facts.NotPermitted && refusal.Detail == "system:anonymous":
		failure.Kind, failure.Fault, refusal.Kind = facts.FailedOtherwise, facts.BadCredentials, facts.RemoteUnusable
	case isRemote && (refusal.Kind == facts.ServerFailed || failsAtOnce):
		refusal.Kind = facts.RemoteUnusable
	case refusal.Kind == facts.RemoteUnusable && !isRemote, refusal.Kind == facts.ServerFailed && !failure.Fault.MayPass():
		refusal.Kind = facts.RefusedOtherwise
	}
	return &failure
}
