package flux

import (
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readWebhook follows a webhook that could not be called to its Service and Pods, and then to its configuration.
func (r *refusal) readWebhook(service facts.Ref) {
	if !service.IsZero() {
		r.Object = r.api.Ref(source.Service, service.Namespace, service.Name)
		r.readBackend()
	}
	if r.APIKind != "" {
		r.Definition, _, _ = r.findDefinition()
	} else if r.Cure == "" && !r.OwnChart {
		// The next attempt would put back the configuration of the chart's own webhook.
		r.readConfiguration(r.Detail)
	}
	if r.Cure != "" {
		r.Problems = nil
	}
}

func (r *refusal) readBackend() {
	found := kube.ReadBackend(r.api, r.Object)
	backend, lastTry := found.OrZero(), r.Failure.Since
	r.Exists, r.OwnChart = found.Exists(), kube.ReleaseOf(backend.Labels) == r.Ref || r.brings(r.Object)
	if r.record != nil && !r.record.Pending() {
		lastTry = facts.Latest(lastTry, r.record.Started)
	}
	switch {
	// Whatever Flux has undone, it would undo again.
	case r.OwnChart && r.Remediated.IsTrue():
	case backend.ReadySince.IsZero():
		r.Problems = backend.Problems
	case curedByReadyPod(r.Failure.Fault, backend.ReadySince.Sub(lastTry)):
		r.cure(backend.ReadySince, "%s has a ready Pod now", r.Object.Full())
	default:
		r.Answers = true
	}
}

// curedByReadyPod reports whether a Pod that became ready so long after a call negates the call's error.
func curedByReadyPod(fault facts.Fault, after time.Duration) bool {
	// A firewall times out too, so a Pod counts only if it can have been on its way then.
	const timeToStart = 10 * time.Minute
	if fault == facts.NoAnswer || fault == facts.ServerTrouble {
		return after >= 0 && after < timeToStart
	}
	return fault == facts.NoEndpoints || fault == facts.NoConnection && after >= 0
}

// brings reports whether the Service is part of the release's chart.
func (a *attempt) brings(service facts.Ref) bool {
	if a.record != nil {
		return includes(a.manifest, service)
	}
	if a.inventory != nil {
		return slices.Contains(a.Applied(a.api.ClusterID), service)
	}
	// An uninstall leaves no account of the chart. But the Service went with it, and Pods came and went beside it.
	wasRemoved := a.Remediated.IsTrue() && service.Namespace == a.TargetNamespace && read.Exists(a.api, service).IsAbsent()
	return wasRemoved && len(kube.WorkloadsActiveIn(a.api, service.Namespace, a.window())) > 0
}

// readConfiguration takes it as the cure that the webhook has been removed, or that its failures are ignored.
func (r *refusal) readConfiguration(name string) {
	// The mutating kind has the same fields.
	webhooksOf := func(c *admissionv1.ValidatingWebhookConfiguration) []admissionv1.ValidatingWebhook { return c.Webhooks }
	ignored, allRead := false, true
	for _, kind := range []source.Kind{source.ValidatingWebhookConfiguration, source.MutatingWebhookConfiguration} {
		some, all := read.ListSome(r.api, kind.In(""), webhooksOf)
		allRead = allRead && all.IsPresent()
		for _, each := range slices.Concat(some...) {
			if each.Name != name {
				continue
			}
			ignored = ptr.Deref(each.FailurePolicy, "") == admissionv1.Ignore && r.Failure.Fault != facts.DeniedByPolicy
			if !ignored {
				return
			}
		}
	}
	switch {
	case ignored:
		r.cure(time.Time{}, "webhook %s has failurePolicy Ignore now", name)
	// Between two attempts, it may be Flux that has removed it.
	case allRead && (r.GaveUp() || r.Remediated.Status == ""):
		r.cure(time.Time{}, "webhook %s is no longer configured", name)
	}
}
