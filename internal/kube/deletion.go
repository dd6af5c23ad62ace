package kube

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	crdv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// checkDeletion returns the problem of a deleted object of any kind that a finalizer keeps, or nil.
func checkDeletion(c *context, meta *read.Metadata) *problem {
	if meta.Deleted == nil || len(meta.Finalizers) == 0 {
		return nil
	}
	finalizers := strings.Join(meta.Finalizers, ", ")
	p := c.problem(facts.ReasonFinalizer, facts.CannotRun)
	p.Since = meta.Deleted.Time
	p.Say("%s was deleted, and has not gone. It still has finalizer %s.", c.ref, finalizers)
	p.QuoteField("metadata.finalizers", finalizers)
	p.Step("Mend or start the controller that owns the finalizer.", c.ref.Events()...)
	// Kubernetes' own finalizers guard data that is still in use, and go by themselves once it is not.
	if !slices.ContainsFunc(meta.Finalizers, kubernetesFinalizer.MatchString) {
		p.Step("If that controller is gone for good, remove the finalizer. Whatever it would have cleaned up then stays behind.",
			c.ref.Patch(`{"metadata":{"finalizers":null}}`)...)
		p.Reported = true
		followOperator(p)
	}
	return p
}

func checkNamespace(c *context, namespace *corev1.Namespace) *problem {
	if namespace.DeletionTimestamp == nil {
		return nil
	}
	p := c.problem(facts.ReasonTerminating, facts.Starting)
	p.Since, p.Reported = namespace.DeletionTimestamp.Time, true
	p.Say("%s is Terminating.", c.ref)
	for _, condition := range namespace.Status.Conditions {
		if condition.Status != corev1.ConditionTrue {
			continue
		}
		p.Rank = facts.CannotRun
		p.Say("%s.", condition.Message)
		p.QuoteField("status.conditions["+string(condition.Type)+"]", condition.Message)
		if condition.Type == corev1.NamespaceDeletionDiscoveryFailure {
			p.Step("Repair the aggregated API that does not answer, or delete its APIService if it is gone for good.", "get", "apiservices")
		}
		for _, remaining := range remainingResources.FindAllStringSubmatch(condition.Message, -1) {
			followRemaining(p, strings.TrimSuffix(remaining[1], "."))
		}
	}
	p.QuoteField("status.phase", string(namespace.Status.Phase))
	p.Step("Read its conditions.", c.ref.Describe()...)
	return p
}

// followRemaining adds the objects of one resource, such as secrets, that a finalizer keeps in a namespace.
func followRemaining(p *problem, resource string) {
	p.Step("See what is left, and which finalizer holds it. Mend or start the controller that owns that.",
		"-n", p.ref.Name, "get", resource, "-o", "custom-columns=NAME:.metadata.name,FINALIZERS:.metadata.finalizers")
	kind, isKnown := facts.First(source.KindsSpelled(resource)).Get()
	if !isKnown {
		definition := p.beside(source.CustomResourceDefinition, resource)
		crd, isRead := read.Get[crdv1.CustomResourceDefinition](p.api, definition).Get()
		if !isRead {
			return
		}
		kind = source.KindOf(crd.Spec.Group, "", crd.Spec.Names.Kind)
	}
	query := source.Query{Kind: kind, Namespace: p.ref.Name, MetadataOnly: true}
	objects, _ := read.ListWhole[read.Object](p.api, query)
	for _, object := range objects {
		p.AddCause(checkDeletion(p.child(p.api.Ref(kind, p.ref.Name, object.Metadata.Name)), &object.Metadata).done())
	}
}
