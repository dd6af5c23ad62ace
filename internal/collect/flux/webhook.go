package flux

import (
	"cmp"
	"slices"
	"strings"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readWebhook follows a webhook that could not be called to its Service and Pods.
func readWebhook(api read.API, r *Release, service facts.Ref, attempt facts.Fact[*record]) {
	refusal := &r.Failure.Refusal
	if service.IsZero() {
		noteRemoval(api, r)
		return
	}
	ref := api.Ref(source.Service, service.Namespace, service.Name)
	found := workload.ReadBackend(api, ref)
	backend := found.OrZero()
	refusal.Object, refusal.Exists = ref, facts.Map(found, func(workload.Backend) struct{} { return struct{}{} })
	refusal.OwnChart = OwnerOf(backend.Labels) == r.Ref || bringsService(api, r, ref, attempt)

	lastTry := r.Failure.Since
	if attempted, recorded := attempt.Get(); recorded && !attempted.Pending() {
		lastTry = facts.Latest(lastTry, attempted.Started)
	}
	switch readySince := backend.ReadySince; {
	// Whatever Flux has undone, it would undo again.
	case refusal.OwnChart && r.Remediated.IsTrue():
	case readySince.IsZero():
		if refusal.Pods = backend.Unready; len(refusal.Pods) == 0 {
			noteRemoval(api, r)
		}
	case !readySince.Before(lastTry) || saysNobodyListened(r.Failure.Message):
		refusal.CuredAt = readySince
	default:
		refusal.Answers = true
	}
}

func bringsService(api read.API, r *Release, service facts.Ref, attempt facts.Fact[*record]) bool {
	if attempted, recorded := attempt.Get(); recorded {
		return slices.ContainsFunc(attempted.manifest, func(member helm.Object) bool {
			return member.Kind == service.Kind && member.Name == service.Name && cmp.Or(member.Namespace, r.TargetNamespace) == service.Namespace
		})
	}
	if r.trouble.inventory != nil {
		return slices.Contains(r.trouble.inventory, facts.Ref{Kind: service.Kind, Namespace: service.Namespace, Name: service.Name})
	}
	// An uninstall leaves no account of the chart. But the Service went with it, and Pods came and went in its namespace meanwhile.
	return r.Remediated.IsTrue() && service.Namespace == r.TargetNamespace && read.Exists(api, service).IsAbsent() &&
		len(workload.WorkloadsActiveIn(api, service.Namespace, failedAttempts(r))) > 0
}

// noteRemoval takes it as the cure that no configuration has the webhook any more. It left no time behind, so the error's stands.
func noteRemoval(api read.API, r *Release) {
	type configuration struct {
		Webhooks []struct {
			Name string `json:"name"`
		} `json:"webhooks"`
	}
	refusal := &r.Failure.Refusal
	if !r.GaveUp() || !strings.Contains(refusal.Detail, ".") {
		return
	}
	for _, kind := range []source.Kind{source.ValidatingWebhookConfiguration, source.MutatingWebhookConfiguration} {
		configured, isRead := read.List(api, source.Query{Kind: kind}, func(c *configuration) (names []string) {
			for _, webhook := range c.Webhooks {
				names = append(names, webhook.Name)
			}
			return names
		}).Get()
		if !isRead || slices.Contains(slices.Concat(configured...), refusal.Detail) {
			return
		}
	}
	refusal.CuredAt = r.Failure.Since
}
