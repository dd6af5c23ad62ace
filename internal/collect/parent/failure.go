package parent

import (
	"slices"
	"time"

	"github.com/fluxcd/pkg/apis/meta"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
)

// succeeded is for an entry of status.history, which covers every attempt at one set of manifests. The newest is first.
func succeeded(entry meta.Snapshot) bool {
	return entry.LastReconciledStatus == meta.ReconciliationSucceededReason
}

// readFailure finds the last error, and when the failures began. Ready shows neither, since each retry resets it.
func (p *Parent) readFailure(api read.API) {
	k := p.kustomization
	warnings := p.warningsSinceSuccess(api)
	var failure facts.ParentFailure
	switch history := k.Status.History; {
	case p.Ready.IsFalse():
		failure.Evidence, failure.Since = p.Ready.Evidence(p.Ref), p.Ready.Since
	case len(warnings) > 0:
		last := warnings[len(warnings)-1]
		failure.Evidence, failure.Since = last.Evidence(), last.At
	case len(history) > 0 && !succeeded(history[0]):
		failure.Field, failure.Reason = "status.history[0].lastReconciledStatus", history[0].LastReconciledStatus
		failure.Since = history[0].LastReconciled.Time
	default:
		return
	}
	failure.Object, failure.Since = p.Ref, facts.Earliest(failure.Since, p.failingSince())
	for _, warning := range warnings {
		failure.Since = facts.Earliest(failure.Since, warning.First)
	}
	if failure.Reason == meta.HealthCheckFailedReason && k.Spec.KubeConfig == nil {
		failure.Awaited = flux.NamedObjects(failure.Message)
	}
	p.Failure = &failure
}

// failingSince is what the status shows of the first failure, or zero.
func (p *Parent) failingSince() time.Time {
	status := &p.kustomization.Status
	if status.LastAppliedRevision == "" && status.LastAttemptedRevision != "" {
		if len(status.History) > 0 {
			return status.History[len(status.History)-1].FirstReconciled.Time
		}
		return p.Created
	}
	// Manifests that once applied keep their entry when they begin to fail, so only a newer entry dates the failure.
	applied := slices.IndexFunc(status.History, succeeded)
	if applied < 1 || status.History[applied].Metadata["revision"] != status.LastAppliedRevision {
		return time.Time{}
	}
	return facts.Latest(status.History[applied-1].FirstReconciled.Time, status.History[applied].LastReconciled.Time)
}

// warningsSinceSuccess returns them oldest first.
func (p *Parent) warningsSinceSuccess(api read.API) (warnings []facts.Event) {
	k, events := p.kustomization, kube.EventsOf(api, p.Ref)
	creation := meta.Snapshot{LastReconciled: k.CreationTimestamp}
	success := facts.Find(k.Status.History, succeeded).Or(creation).LastReconciled.Time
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
