// Package kube judges Kubernetes' own objects, in any cluster, with one file for each kind.
//
// A check judges its own object and follows every edge to other objects. It never picks among the causes that it
// finds: the resolver in package cause does that.
package kube

import (
	"fmt"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// check returns the problem of an object, or nil if it is fine. The error is for an object that cannot be decoded.
type check func(c *context, raw []byte) (*problem, error)

// checkOf is the list of checks. Every other kind has the default one.
func checkOf(kind source.Kind) check {
	switch kind {
	case source.Deployment:
		return decoding(checkDeployment)
	case source.StatefulSet:
		return decoding(checkStatefulSet)
	case source.DaemonSet:
		return decoding(checkDaemonSet)
	case source.Job:
		return decoding(checkJob)
	case source.Pod:
		return decoding(checkPod)
	case source.PersistentVolumeClaim:
		return decoding(checkClaim)
	case source.PersistentVolume:
		return decoding(checkVolume)
	case source.Service:
		return decoding(checkService)
	case source.Namespace:
		return decoding(checkNamespace)
	case source.Ingress:
		return decoding(checkIngress)
	case source.Node:
		return decoding(checkNode)
	}
	return checkAny
}

func decoding[T any](check func(*context, *T) *problem) check {
	return func(c *context, raw []byte) (*problem, error) {
		return read.Decoder(func(object *T) *problem { return check(c, object) })(raw)
	}
}

// Check returns an object's problem, or nil if it is fine. The fact is absent if the object does not exist.
func Check(api read.API, ref facts.Ref) facts.Fact[*facts.Problem] {
	return newContext(api, ref).check()
}

// CheckFetched is Check for an object that the caller has asked for already.
func CheckFetched(api read.API, ref facts.Ref, raw []byte, err error) facts.Fact[*facts.Problem] {
	return newContext(api, ref).checkFetched(raw, err)
}

// context is the object that is being checked, and the way that led to it.
type context struct {
	api read.API
	ref facts.Ref
	// parent is the object whose check led here, or nil.
	parent *context
	// container is the one to blame first, if the caller needs only one of a Pod's.
	container string
}

func newContext(api read.API, ref facts.Ref) *context { return &context{api: api, ref: ref} }

func (c *context) child(ref facts.Ref) *context {
	return &context{api: c.api, ref: ref, parent: c, container: c.container}
}

func (c *context) now() time.Time { return c.api.Session.Now }

// beside names another object in the same cluster and, unless its kind has none, the same namespace.
func (c *context) beside(kind source.Kind, name string) facts.Ref {
	return c.api.Ref(kind, c.ref.Namespace, name)
}

// isChecking reports whether the object is on the way that led here. Objects can wait for each other in a loop.
func (c *context) isChecking(ref facts.Ref) bool {
	return c != nil && (c.ref == ref || c.parent.isChecking(ref))
}

func (c *context) check() facts.Fact[*facts.Problem] {
	return c.checkFetched(c.api.GetRaw(read.KindOf(c.ref), c.ref))
}

// problemOf returns the problem of an object that this one leads to. It is nil also if that is absent or unread.
func (c *context) problemOf(ref facts.Ref) *facts.Problem {
	if c.isChecking(ref) {
		return nil
	}
	return c.child(ref).check().OrZero()
}

func (c *context) checkFetched(raw []byte, err error) facts.Fact[*facts.Problem] {
	var found *problem
	// A Pod and a Namespace say more of their own deletion.
	explainsDeletion := c.ref.Kind == source.Pod.Name || c.ref.Kind == source.Namespace.Name
	if object, err := read.Decoded[read.Object](raw, err); err == nil && !explainsDeletion {
		found = checkDeletion(c, &object.Metadata)
	}
	if err == nil && found == nil {
		found, err = checkOf(read.KindOf(c.ref))(c, raw)
	}
	fact := read.FactOf(c.api, c.ref.Full(), found.done(), err)
	if fact.IsUnknown() {
		if byPods := checkUnread(c); byPods != nil {
			return facts.Known(byPods.done())
		}
	}
	return fact
}

// problem is a facts.Problem while a check writes it.
type problem struct {
	facts.Problem
	*context
}

// problem starts the problem of the object that is being checked.
func (c *context) problem(reason string, rank facts.Rank) *problem {
	// This loads the entry's secret values, so that whatever is quoted from here on can be masked.
	c.api.Session.MayQuote()
	return &problem{facts.Problem{Object: c.ref, Reason: reason, Rank: rank, Impact: facts.Degraded}, c}
}

func (p *problem) done() *facts.Problem {
	if p == nil {
		return nil
	}
	return &p.Problem
}

// clusterStep is step for a command that takes no namespace.
func (p *problem) clusterStep(description string, kubectl ...string) {
	p.StepAt(facts.Ref{ClusterID: p.ref.ClusterID}, description, kubectl...)
}

// follow checks another object that this one needs. Its problem, or its absence, becomes a cause.
func (p *problem) follow(ref facts.Ref) {
	if p.isChecking(ref) {
		return
	}
	found := p.child(ref).check()
	if found.IsAbsent() {
		p.AddCause(p.missing(ref).done())
	}
	p.AddCause(found.OrZero())
}

// missing is the problem of an object that this one needs, and that does not exist.
func (c *context) missing(ref facts.Ref) *problem {
	p := c.child(ref).notFound()
	p.Say("%s needs %s, which does not exist.", c.ref, ref)
	p.Step(fmt.Sprintf("Create %s, or correct the chart's reference to it.", ref.Full()))
	return p
}

func (c *context) notFound() *problem {
	evidence := facts.NotFoundEvidence(c.ref)
	p := c.problem(evidence.Label, facts.CannotRun)
	p.Impact = facts.Down
	p.Quote(evidence)
	return p
}
