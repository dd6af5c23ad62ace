package kube

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// limits match each part of a refusal that names a rule. lifted returns how that has gone since, or "".
var limits = []struct {
	pattern *regexp.Regexp
	lifted  func(api read.API, namespace string, match []string) string
}{
	{regexp.MustCompile(`with binding '([^']+)' denied request`), bindingLifted},
	{regexp.MustCompile(`exceeded quota: ([^,]+), requested: (\S+), used: (\S+), limited`), quotaLifted},
	{regexp.MustCompile(`(max|min)imum (\S+) usage per (\w+) is ([\w.]*\w)(?:, but \w+ is ([\w.]*\w))?|ratio per`), rangeLifted},
}

// Lifted says, as a clause, that every rule which a refusal names is gone or wide enough now. Otherwise it returns "".
// The namespace is the refused object's, or empty if that is not known.
func Lifted(api read.API, namespace, refusal string) (lifted string) {
	for _, limit := range limits {
		for _, match := range limit.pattern.FindAllStringSubmatch(refusal, -1) {
			if lifted = limit.lifted(api, namespace, match); lifted == "" {
				return ""
			}
		}
	}
	return lifted
}

func bindingLifted(api read.API, _ string, match []string) string {
	if ref := api.Ref(source.PolicyBinding, "", match[1]); read.GetOptional[struct{}](api, ref).IsAbsent() {
		return ref.String() + " is gone"
	}
	return ""
}

// quotaLifted goes by what was used then, since a rollback may have freed room that the next attempt needs again.
func quotaLifted(api read.API, namespace string, match []string) string {
	if namespace == "" {
		return ""
	}
	ref := api.Ref(source.ResourceQuota, namespace, match[1])
	found := read.GetOptional[corev1.ResourceQuota](api, ref)
	if found.IsAbsent() {
		return ref.String() + " is gone"
	}
	needed := map[string]resource.Quantity{}
	for pair := range strings.SplitSeq(match[2]+","+match[3], ",") {
		name, amount, _ := strings.Cut(pair, "=")
		sum, err := resource.ParseQuantity(amount)
		if err != nil || found.IsUnknown() {
			return ""
		}
		sum.Add(needed[name])
		if hard, isSet := found.OrZero().Spec.Hard[corev1.ResourceName(name)]; isSet && sum.Cmp(hard) > 0 {
			return ""
		}
		needed[name] = sum
	}
	return ref.String() + " has been raised"
}

func rangeLifted(api read.API, namespace string, match []string) string {
	asked, err := resource.ParseQuantity(match[5])
	if namespace == "" || err != nil {
		return ""
	}
	some, all := read.ListSome(api, source.LimitRange.In(namespace),
		func(r *corev1.LimitRange) []corev1.LimitRangeItem { return r.Spec.Limits })
	for _, limit := range slices.Concat(some...) {
		bounds, beyond := limit.Max, 1
		if match[1] == "min" {
			bounds, beyond = limit.Min, -1
		}
		if bound, isSet := bounds[corev1.ResourceName(match[2])]; isSet && string(limit.Type) == match[3] && asked.Cmp(bound) == beyond {
			return ""
		}
	}
	if len(some) == 0 && all.IsUnknown() {
		return ""
	}
	return "the namespace's LimitRanges allow " + match[5] + " now"
}
