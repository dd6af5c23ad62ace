package parent

import (
	"slices"
	"time"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
)

// historyEntry covers every attempt to apply one set of manifests. status.history has the newest first.
type historyEntry struct {
	First    metav1.Time `json:"firstReconciled"`
	Last     metav1.Time `json:"lastReconciled"`
	Outcome  string      `json:"lastReconciledStatus"`
	Metadata struct {
		Revision string `json:"revision"`
	} `json:"metadata"`
}

func (h historyEntry) succeeded() bool { return h.Outcome == meta.ReconciliationSucceededReason }

// readFailure finds the last error, and when the failures began. Ready shows neither, since each retry resets it.
func (p *Parent) readFailure(api read.API) {
	k := p.kustomization
	warnings := k.warningsSinceSuccess(api, p.Ref)
	var failure facts.ParentFailure
	switch history := k.Status.History; {
	case p.Ready.IsFalse():
		failure.Evidence, failure.Since = p.Ready.Evidence(p.Ref), p.Ready.Since
	case len(warnings) > 0:
		last := warnings[len(warnings)-1]
		failure.Evidence, failure.Since = last.Evidence(), last.At
	case len(history) > 0 && !history[0].succeeded():
		failure.Field, failure.Reason = "status.history[0].lastReconciledStatus", history[0].Outcome
		failure.Since = history[0].Last.Time
	default:
		return
	}
	failure.Object, failure.Since = p.Ref, facts.Earliest(failure.Since, k.failingSince())
	for _, warning := range warnings {
		failure.Since = facts.Earliest(failure.Since, warning.First)
	}
	if failure.Reason == meta.HealthCheckFailedReason && k.Spec.KubeConfig == nil {
		failure.Awaited = flux.NamedObjects(failure.Message)
	}
	p.Failure = &failure
}

// failingSince is what the status shows of the first failure, or zero.
func (k *kustomization) failingSince() time.Time {
	status := &k.Status
	if status.LastAppliedRevision == "" && status.LastAttemptedRevision != "" {
		if len(status.History) > 0 {
			return status.History[len(status.History)-1].First.Time
		}
		return k.Metadata.CreationTimestamp.Time
	}
	// Manifests that once applied keep their entry when they begin to fail, so only a newer entry dates the failure.
	applied := slices.IndexFunc(status.History, historyEntry.succeeded)
	if applied < 1 || status.History[applied].Metadata.Revision != status.LastAppliedRevision {
		return time.Time{}
	}
	return facts.Latest(status.History[applied-1].First.Time, status.History[applied].Last.Time)
}

// warningsSinceSuccess returns them oldest first.
func (k *kustomization) warningsSinceSuccess(api read.API, ref facts.Ref) (warnings []facts.Event) {
	events := kube.EventsOf(api, ref)
	success := facts.Find(k.Status.History, historyEntry.succeeded).Or(historyEntry{Last: k.Metadata.CreationTimestamp}).Last.Time
	for _, event := range events {
		if event.Reason == meta.ReconciliationSucceededReason {
			success = facts.Latest(success, event.At)
		}
	}
	for _, event := range events {
		if !event.Warning || !event.At.After(success) {
			continue
		}
		// The same error is counted in the same Event, even with a success in between.
		if event.First.Before(success) {
			event.First = event.At
		}
		warnings = append(warnings, event)
	}
	return warnings
}
