// Package needs turns facts into the graph: what must hold, and every "this waits for that". It has a file for each
// subject. It says what is unmet and what that waits for, and never which of them is the cause.
package needs

import (
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Key is an aspect, and the type of the fact that a rule is given for it.
type Key[T any] struct {
	Aspect cause.Aspect
	// Detail marks an aspect that has no code of its own, and gives depth to the finding above it.
	Detail bool
}

// Of returns the need's fact if the need is of this aspect.
func (k Key[T]) Of(need *cause.Need) (fact T, is bool) {
	if need.Aspect == k.Aspect {
		fact, is = need.Fact.(T)
	}
	return fact, is
}

// builder adds the needs of one entry.
type builder struct {
	*facts.Entry
	owner int
	now   time.Time
	// tops has the top need of every unsettled release and parent. Only those are waited for across entries.
	tops  map[facts.Ref]*cause.Need
	made  map[cause.ID]*cause.Need
	goals []cause.Goal
	// hasProblem marks the objects whose problems are in the graph.
	hasProblem map[facts.Ref]bool
	// clusters are the entry's tenants, the main one first.
	clusters []*cluster
}

// Build returns the goals of each entry, in the entries' order. The rest of the graph hangs from them.
func Build(entries []*facts.Entry, now time.Time) [][]cause.Goal {
	tops := map[facts.Ref]*cause.Need{}
	builders := make([]builder, len(entries))
	byEntry := make(map[*facts.Entry]*builder, len(entries))
	for owner, entry := range entries {
		b := &builders[owner]
		byEntry[entry] = b
		*b = builder{Entry: entry, owner: owner, now: now, tops: tops}
		for _, r := range entry.Releases() {
			if !r.Settled() {
				tops[r.Ref] = b.top(r)
			}
		}
		if m := entry.Parent; m != nil && !m.Ready.IsTrue() {
			tops[m.Ref] = b.parentTop(m)
		}
	}
	goals := make([][]cause.Goal, len(entries))
	for owner := range builders {
		b := &builders[owner]
		b.clusters = facts.MapSlice(b.Tenants(), func(tenant *facts.Tenant) *cluster { return newCluster(b, tenant) })
		for _, c := range b.clusters {
			c.addGoals()
		}
		for _, r := range b.Releases() {
			b.addRelease(r)
		}
		b.addParent()
		b.addNamespace()
	}
	for owner, entry := range entries {
		goals[owner] = slices.Concat(builders[owner].goals, goalsOfChildren(entry, byEntry))
	}
	return goals
}

func (b *builder) goal(severity report.Severity, needs ...*cause.Need) {
	for _, need := range needs {
		if need != nil {
			b.goals = append(b.goals, cause.Goal{Need: need, Severity: severity})
		}
	}
}

// unmet makes a need that is known not to hold. Its object is the one that says so, unless the evidence names another.
func unmet[T any](b *builder, key Key[T], object facts.Ref, fact T, since time.Time, evidence facts.Evidence) *cause.Need {
	if evidence.Object.IsZero() {
		evidence.Object = object
	}
	return &cause.Need{
		ID: cause.ID{Object: object, Aspect: key.Aspect}, Unmet: true, Owner: b.owner, Detail: key.Detail,
		Fact: fact, Since: since, Evidence: evidence,
	}
}

// field is evidence in the object of the need that it is given to.
func field(path, value string) facts.Evidence { return facts.Ref{}.Field(path, value) }

// unknown makes a need that could not be read.
func unknown[T any](b *builder, key Key[T], object facts.Ref, reason string) *cause.Need {
	id, evidence := cause.ID{Object: object, Aspect: key.Aspect}, facts.Evidence{Object: object, Message: reason}
	return &cause.Need{ID: id, Owner: b.owner, Detail: key.Detail, Evidence: evidence}
}

// once gives all who wait for the same thing the same need, so that it is reported once.
func once[T any](b *builder, key Key[T], object facts.Ref, build func() *cause.Need) *cause.Need {
	id := cause.ID{Object: object, Aspect: key.Aspect}
	need, done := b.made[id]
	if !done {
		need = build()
		if b.made == nil {
			b.made = map[cause.ID]*cause.Need{}
		}
		b.made[id] = need
	}
	return need
}

// unmetOnce is unmet for a need that waits for nothing, and that several may wait for.
func unmetOnce[T any](b *builder, key Key[T], object facts.Ref, fact T, since time.Time, evidence facts.Evidence) *cause.Need {
	return once(b, key, object, func() *cause.Need { return unmet(b, key, object, fact, since, evidence) })
}
