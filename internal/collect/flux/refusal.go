package flux

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadRefusal is for a release whose records are not read.
func ReadRefusal(api read.API, r *Release) { readRefusal(api, r, facts.Fact[*record]{}) }

// readRefusal looks at what an error is about, since Flux keeps an old one while it backs off, and for good once it has given up.
func readRefusal(api read.API, r *Release, attempt facts.Fact[*record]) {
	if r.Failure == nil {
		return
	}
	refusal := &r.Failure.Refusal
	named := refusal.Object
	refusal.Site, refusal.Object = api.Site, facts.Ref{}
	switch refusal.Kind {
	case facts.MissingAPI, facts.OutdatedCRD, facts.AgainstSchema:
		readDefinition(api, r)
	case facts.MissingNamespace:
		refusal.Object = api.Ref(source.Namespace, "", named.Name)
		noteCreation(r, read.Get[metav1.PartialObjectMetadata](api, refusal.Object))
	case facts.TerminatingNamespace:
		refusal.Object = api.Ref(source.Namespace, "", named.Name)
	case facts.NotPermitted:
		refusal.Object = api.Ref(source.ServiceAccount, named.Namespace, named.Name)
		refusal.Exists = read.Exists(api, refusal.Object)
	case facts.WebhookUnreachable:
		readWebhook(api, r, named, attempt)
	case facts.StrategyLeftOver:
		refusal.Object = resolveNamed(api, r, named)
		if live, isRead := read.Get[appsv1.Deployment](api, refusal.Object).Get(); isRead && named.Kind == source.Deployment.Name && live.Spec.Strategy.RollingUpdate != nil {
			rolling := live.Spec.Strategy.RollingUpdate
			refusal.Detail = fmt.Sprintf("maxSurge: %v, maxUnavailable: %v", rolling.MaxSurge, rolling.MaxUnavailable)
		}
	case facts.NotOwned, facts.DriftNotCorrectable:
		refusal.Object = resolveNamed(api, r, named)
		refusal.Object.Namespace = named.Namespace
	default:
		if len(r.Failure.Named) > 0 {
			refusal.Object = resolveNamed(api, r, r.Failure.Named[0])
		}
	}
}

// noteCreation takes an object that was created after the error as its cure.
func noteCreation(r *Release, object facts.Fact[*metav1.PartialObjectMetadata]) {
	refusal := &r.Failure.Refusal
	refusal.Exists = facts.Map(object, func(found *metav1.PartialObjectMetadata) struct{} {
		if created := found.CreationTimestamp.Time; !created.Before(r.Failure.Since) && found.DeletionTimestamp == nil {
			refusal.CuredAt = created
		}
		return struct{}{}
	})
}

// readDefinition finds the CRD of the refused kind by its name, which is the kind's plural and its group.
func readDefinition(api read.API, r *Release) {
	refusal := &r.Failure.Refusal
	group, _, _ := strings.Cut(refusal.APIVersion, "/")
	if refusal.APIVersion != "" && !isCustom(source.Kind{Group: group}) && !strings.HasPrefix(group, "gateway.") && !strings.HasPrefix(group, "snapshot.") {
		return
	}
	some, all := read.ListSome(api, source.Query{Kind: source.CustomResourceDefinition, MetadataOnly: true},
		func(crd *metav1.PartialObjectMetadata) *metav1.PartialObjectMetadata {
			return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: crd.Name, Labels: crd.Labels, CreationTimestamp: crd.CreationTimestamp}}
		})
	guess, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: refusal.APIKind})
	at := slices.IndexFunc(some, func(crd *metav1.PartialObjectMetadata) bool {
		plural, itsGroup, _ := strings.Cut(crd.Name, ".")
		return (group == "" || itsGroup == group) && (plural == guess.Resource || plural == strings.ToLower(refusal.APIKind)+"s")
	})
	if at < 0 {
		refusal.Exists = facts.Then(all, func([]*metav1.PartialObjectMetadata) facts.Existence { return facts.Absent[struct{}]() })
		return
	}
	refusal.Object, refusal.OwnChart = api.Ref(source.CustomResourceDefinition, "", some[at].Name), OwnerOf(some[at].Labels) == r.Ref
	noteCreation(r, facts.Known(some[at]))
}
