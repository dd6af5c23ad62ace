package facts

import (
	"cmp"
	"time"
)

// Parent is what creates and updates releases: a Cozystack Package or a Flux Kustomization.
type Parent struct {
	Ref     Ref
	Created time.Time
	Ready   Condition
	// Dependencies are those that its controller says it is held by.
	Dependencies []ParentDependency

	// The rest is a Kustomization's.

	Suspended bool
	// Stalled says that its controller will not try again until the spec changes.
	Stalled bool
	// Timeout is what one attempt is allowed.
	Timeout time.Duration
	// UpToDate says that what it last tried is what it last applied, from its current spec.
	UpToDate bool
	// Failure is the error of its last finished attempt. It is nil if that succeeded, or nothing tells.
	Failure *ParentFailure
	// Upstream is its source, if the controller blames that for having no artifact.
	Upstream []SourceLink
}

// ParentDependency is another Package or Kustomization that must be Ready first.
type ParentDependency struct {
	Ref Ref
	// Field is where the dependent names it.
	Field  string
	Parent Fact[*Parent]
}

// ParentFailure is a failed attempt, which Ready shows only until the next one starts.
type ParentFailure struct {
	Evidence
	// Since is when attempts began to fail, as far back as anything shows.
	Since time.Time
	// Awaited are the objects that a health check gave up on. Only their kinds, namespaces and names are set.
	Awaited []Ref
}

// Rechecking reports whether it is not Ready only because Flux is going over it again, as it does at every interval.
func (m *Parent) Rechecking(now time.Time) bool {
	return m.Attempting() && m.UpToDate && now.Before(m.Ready.Since.Add(m.Timeout))
}

// Attempting reports whether an attempt is under way, and the last one did not fail.
func (m *Parent) Attempting() bool {
	return m.Failure == nil && m.Ready.IsUnmet() && !m.Ready.IsFalse()
}

// WhyNotReady returns the evidence that it is not Ready, and since when.
func (m *Parent) WhyNotReady() (Evidence, time.Time) {
	if f := m.Failure; f != nil {
		return f.Evidence, f.Since
	}
	if m.Ready.Status == "" {
		return m.Ref.Field(m.Ready.Field(), "no Ready condition").As("NotReconciled"), m.Created
	}
	return m.Ready.Evidence(m.Ref), cmp.Or(m.Ready.Since, m.Created)
}

// State is how it stands, in a few words.
func (m *Parent) State() string {
	switch {
	case m.Ready.IsTrue():
		return "Ready"
	case m.Suspended:
		return "suspended, and not Ready"
	case m.Ready.Status == "":
		return "never reconciled"
	}
	evidence, _ := m.WhyNotReady()
	return "not Ready (" + cmp.Or(evidence.Reason, "no reason given") + ")"
}
