package flux

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readWebhook follows a webhook that could not be called to its Service and Pods, and then to its configuration.
func readWebhook(api read.API, r *Release, service facts.Ref, attempt facts.Fact[*record]) {
	refusal := &r.Failure.Refusal
	if !service.IsZero() {
		readBackend(api, r, api.Ref(source.Service, service.Namespace, service.Name), attempt)
	}
	if refusal.APIKind != "" {
		refusal.Definition, _, _ = findDefinition(api, refusal)
	} else if refusal.Cure == "" && !refusal.OwnChart {
		// The next attempt would put back the configuration of the chart's own webhook.
		readConfiguration(api, r, refusal.Detail)
	}
	if refusal.Cure != "" {
		refusal.Problems = nil
	}
}

func readBackend(api read.API, r *Release, service facts.Ref, attempt facts.Fact[*record]) {
	refusal := &r.Failure.Refusal
	found := kube.ReadBackend(api, service)
	backend := found.OrZero()
	refusal.Object, refusal.Exists = service, found.Exists()
	refusal.OwnChart = kube.ReleaseOf(backend.Labels) == r.Ref || bringsService(api, r, service, attempt)

	lastTry := r.Failure.Since
	if attempted, recorded := attempt.Get(); recorded && !attempted.Pending() {
		lastTry = facts.Latest(lastTry, attempted.Started)
	}
	switch readySince := backend.ReadySince; {
	// Whatever Flux has undone, it would undo again.
	case refusal.OwnChart && r.Remediated.IsTrue():
	case readySince.IsZero():
		refusal.Problems = backend.Problems
	case curedByReadyPod(r.Failure.Fault, readySince.Sub(lastTry)):
		cure(r, readySince, "%s has a ready Pod now", service.Full())
	default:
		refusal.Answers = true
	}
}

// curedByReadyPod reports whether a Pod that became ready so long after a call negates the call's error.
func curedByReadyPod(fault facts.Fault, after time.Duration) bool {
	// A firewall times out too, so a Pod counts only if it can have been on its way then.
	const timeToStart = 10 * time.Minute
	switch fault {
	case facts.NoEndpoints:
		return true
	case facts.NoConnection:
		return after >= 0
	case facts.NoAnswer, facts.ServerTrouble:
		return after >= 0 && after < timeToStart
	default:
		return false
	}
}

func bringsService(api read.API, r *Release, service facts.Ref, attempt facts.Fact[*record]) bool {
	if attempted, recorded := attempt.Get(); recorded {
		return slices.ContainsFunc(attempted.manifest, func(member helm.Object) bool {
			return member.Kind == service.Kind && member.Name == service.Name && cmp.Or(member.Namespace, r.TargetNamespace) == service.Namespace
		})
	}
	if r.inventory != nil {
		return slices.Contains(r.Applied(api.ClusterID), service)
	}
	// An uninstall leaves no account of the chart. But the Service went with it, and Pods came and went in its namespace meanwhile.
	return r.Remediated.IsTrue() && service.Namespace == r.TargetNamespace && read.Exists(api, service).IsAbsent() &&
		len(kube.WorkloadsActiveIn(api, service.Namespace, failedAttempts(r))) > 0
}

// readConfiguration takes it as the cure that the webhook has been removed, or that its failures are ignored.
func readConfiguration(api read.API, r *Release, name string) {
	type webhook struct {
		Name          string `json:"name"`
		FailurePolicy string `json:"failurePolicy"`
	}
	type configuration struct {
		Webhooks []webhook `json:"webhooks"`
	}
	ignored, allRead := false, true
	for _, kind := range []source.Kind{source.ValidatingWebhookConfiguration, source.MutatingWebhookConfiguration} {
		some, all := read.ListSome(api, source.Query{Kind: kind}, func(c *configuration) []webhook { return c.Webhooks })
		allRead = allRead && all.IsPresent()
		for _, each := range slices.Concat(some...) {
			if each.Name != name {
				continue
			}
			if ignored = each.FailurePolicy == "Ignore" && r.Failure.Fault != facts.DeniedByPolicy; !ignored {
				return
			}
		}
	}
	switch {
	case ignored:
		cure(r, time.Time{}, "webhook %s has failurePolicy Ignore now", name)
	// Between two attempts, it may be Flux that has removed it.
	case allRead && (r.GaveUp() || r.Remediated.Status == ""):
		cure(r, time.Time{}, "webhook %s is no longer configured", name)
	}
}
