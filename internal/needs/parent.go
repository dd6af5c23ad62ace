package needs

import (
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Reconciled is that a Package or a Kustomization is Ready, and so keeps its releases up to date.
var Reconciled = Key[*facts.Parent]{Aspect: "Reconciled"}

// noticeWithin is generous: Flux looks at a dependency every 30 seconds, and Cozystack's operator at once.
const noticeWithin = 2 * time.Minute

func (b *builder) parentTop(m *facts.Parent) *cause.Need {
	evidence, since := m.WhyNotReady()
	need := unmet(b, Reconciled, m.Ref, m, since, evidence)
	need.Retried = !m.Stalled
	if m.Attempting() {
		need.Until = since.Add(m.Timeout)
	}
	return need
}

func (b *builder) addParent() {
	m := b.Parent
	if m == nil || m.Ready.IsTrue() {
		return
	}
	top := b.tops[m.Ref]
	// Someone chose to stop it, and what its status says is as old as that.
	if m.Suspended {
		b.goal(report.Warning, top)
		return
	}
	b.goal(report.Error, top)
	top.WaitFor(b.upstream(m.Upstream, nil))
	for _, dependency := range m.Dependencies {
		b.addParentDependency(top, dependency)
	}
	if m.Failure != nil {
		b.addHealthChecks(top, m.Failure.Awaited)
	}
}

var ParentExists = Key[MissingParent]{Aspect: "ParentExists", Detail: true}

type MissingParent struct{ Ref, NeededBy facts.Ref }

func (b *builder) addParentDependency(top *cause.Need, dependency facts.ParentDependency) {
	ref := dependency.Ref
	switch other, read := dependency.Parent.Get(); {
	case dependency.Parent.IsAbsent():
		top.WaitFor(unmet(b, ParentExists, ref, MissingParent{ref, top.Object}, undated, facts.NotFoundEvidence(ref)))
	case !read:
	case other.Ready.IsTrue():
		top.Until = facts.Latest(top.Until, other.Ready.Since.Add(noticeWithin))
	default:
		top.Add(cause.Wait{
			On: b.tops[ref], Kind: report.DependsOn, Because: "depends on " + ref.Full(),
			Evidence: top.Object.Field(dependency.Field, ref.Name),
		})
	}
}

// addHealthChecks hands a failed health check over to other entries, if they account for all that it gave up on.
func (b *builder) addHealthChecks(top *cause.Need, awaited []facts.Ref) {
	groups := map[string]string{"HelmRelease": "helm.toolkit.fluxcd.io", top.Object.Kind: top.Object.Group}
	var waits []cause.Wait
	for _, ref := range awaited {
		ref.ClusterID, ref.Group = facts.Management, groups[ref.Kind]
		if b.tops[ref] == nil {
			return
		}
		waits = append(waits, cause.Wait{
			On: b.tops[ref], Kind: report.Needs, Because: "checks the health of " + ref.Full(), Evidence: top.Evidence,
		})
	}
	for _, wait := range waits {
		top.Add(wait)
	}
}
