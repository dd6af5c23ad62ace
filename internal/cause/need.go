// Package cause holds the graph of what waits for what, and alone tells cause from consequence. It knows no kind.
package cause

import (
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Aspect is what must hold of an object: Released, Joined, Admits, Bound.
type Aspect string

// ID names one thing that must hold: this Machine has joined, this Secret admits its token.
type ID struct {
	Object facts.Ref
	Aspect Aspect
}

// Need is one ID that is not known to hold. A nil *Need is met.
type Need struct {
	ID
	// Unmet is false for a need that is unread, which is never a fault. What is met is left out of the graph.
	Unmet bool
	// Owner is the position of the entry that the need belongs to.
	Owner int
	// Detail marks a need that has no code of its own, such as a Pod's. It deepens the finding of what waits for it.
	Detail bool
	// Rank is zero except for a detail that is the problem of one of Kubernetes' own objects.
	Rank     facts.Rank
	Evidence facts.Evidence
	Waits    []Wait
	// Fact is all that a rule sees. Only the typed key that put it here takes it out.
	Fact any

	// Since is when it became unmet, or zero if no object tells.
	Since time.Time
	// Retried says that something is still at work on it, and may yet succeed.
	Retried bool
	// Until is the end of the time that its own controller allows it. It is no fault before then.
	Until time.Time
	// GaveUp is when its controller stopped trying. No timer applies to what was unmet beneath it by then.
	GaveUp time.Time

	waitedFor map[*Need]bool
}

// Wait is an edge. All of a need's waits must end before it is met.
type Wait struct {
	On   *Need
	Kind report.EdgeKind
	// Because is a clause that follows the name of the object that waits.
	Because  string
	Evidence facts.Evidence
}

// Add adds an edge, unless it leads to a need that is met or that is waited for already.
func (n *Need) Add(wait Wait) {
	if wait.On == nil || n.waitedFor[wait.On] {
		return
	}
	if n.waitedFor == nil {
		n.waitedFor = map[*Need]bool{}
	}
	n.waitedFor[wait.On] = true
	n.Waits = append(n.Waits, wait)
}

// WaitFor adds plain edges, whose evidence is what the other needs say.
func (n *Need) WaitFor(others ...*Need) {
	for _, other := range others {
		if other != nil {
			n.Add(Wait{On: other, Kind: report.Needs, Because: "waits for " + other.Object.String(), Evidence: other.Evidence})
		}
	}
}

func (n *Need) IsUnmet() bool { return n != nil && n.Unmet }

// Goal is where an entry's walk starts. What was asked for is an error, and being able to grow is a warning.
type Goal struct {
	Need     *Need
	Severity report.Severity
}
