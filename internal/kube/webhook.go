package kube

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// CheckAdmission returns the problem of a webhook that refuses every new object of a kind because it is down, or nil.
func CheckAdmission(api read.API, created source.Kind) *facts.Problem {
	for _, kind := range []source.Kind{source.MutatingWebhookConfiguration, source.ValidatingWebhookConfiguration} {
		// The mutating kind has the same fields.
		all, _ := listOptional[admissionv1.ValidatingWebhookConfiguration](api, kind.In(""))
		for _, each := range all {
			for _, webhook := range each.Webhooks {
				if !mustAdmit(&webhook, created) {
					continue
				}
				if p := checkWebhook(newContext(api, api.Ref(kind, "", each.Name)), &webhook, created); p != nil {
					return p.done()
				}
			}
		}
	}
	return nil
}

// mustAdmit reports whether no object of the kind can be created without the webhook's answer.
func mustAdmit(webhook *admissionv1.ValidatingWebhook, kind source.Kind) bool {
	selects := func(s *metav1.LabelSelector) bool { return s != nil && len(s.MatchLabels)+len(s.MatchExpressions) > 0 }
	if selects(webhook.ObjectSelector) || len(webhook.MatchConditions) > 0 {
		return false
	}
	if ptr.Deref(webhook.FailurePolicy, "") == admissionv1.Ignore ||
		!kind.ClusterScoped && selects(webhook.NamespaceSelector) {
		return false
	}
	return slices.ContainsFunc(webhook.Rules, func(rule admissionv1.RuleWithOperations) bool {
		if scope := ptr.Deref(rule.Scope, "*"); scope != "*" && (scope == admissionv1.ClusterScope) != kind.ClusterScoped {
			return false
		}
		return covers(rule.Operations, admissionv1.Create) && covers(rule.APIGroups, kind.Group) &&
			covers(rule.Resources, kind.Resource)
	})
}

func covers[T ~string](patterns []T, value T) bool {
	return slices.ContainsFunc(patterns, func(pattern T) bool {
		return pattern == value || pattern == "*" || pattern == "*/*"
	})
}

// checkWebhook gives no causes: its Pods may well need the very objects that it refuses.
func checkWebhook(c *context, webhook *admissionv1.ValidatingWebhook, created source.Kind) *problem {
	target := webhook.ClientConfig.Service
	if target == nil {
		return nil
	}
	service, state := c.api.Ref(source.Service, target.Namespace, target.Name), "has no ready Pod"
	backend := ReadBackend(c.api, service)
	if backend.IsAbsent() {
		state = "does not exist"
	} else if pods, isRead := backend.OrZero().Pods.Get(); !isRead || pods.CountReady() > 0 {
		return nil
	}
	p := c.problem("WebhookDown", facts.CannotRun)
	p.Say("%s refuses every new %s: webhook %s fails closed, and %s %s.", c.ref, created.Name, webhook.Name, service.Full(), state)
	p.QuoteField("webhooks.name", webhook.Name)
	p.Step("Bring the webhook back. If it cannot run without a new "+created.Name+", set its failurePolicy to Ignore "+
		"until it does. That turns its checks off meanwhile.", c.ref.Describe()...)
	return p
}
