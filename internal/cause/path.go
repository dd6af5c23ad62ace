package cause

import (
	"cmp"
	"time"

	"cozy-diagnose/internal/facts"
)

// Path leads from a need down through its details to the one that is its cause.
type Path []*Need

// Path returns the details that a finding about the need would name, the deepest last.
func (n *Need) Path() Path { return paths{}.beneath(n) }

// paths has the path beneath each need that has been visited.
type paths map[*Need]Path

// beneath picks the cause of a need among its details, or returns nil if none is unmet by its own fault.
// Of ranked details it picks the highest, then the oldest. Any other keeps its place in the order of the waits.
func (known paths) beneath(need *Need) (best Path) {
	if path, isVisited := known[need]; isVisited {
		return path
	}
	// Details may wait for each other in a loop.
	known[need] = nil
	for _, wait := range need.Waits {
		detail := wait.On
		if !detail.Detail || !detail.IsUnmet() {
			continue
		}
		deeper := known.beneath(detail)
		if deeper == nil && !waitsForNothing(detail) {
			continue
		}
		path := append(Path{detail}, deeper...)
		if best == nil || best[0].Rank != 0 && detail.Rank != 0 && path.compare(best) < 0 {
			best = path
		}
	}
	known[need] = best
	return best
}

// compare puts the path with the highest rank first, then the one whose trouble is oldest.
func (p Path) compare(other Path) int {
	since, otherSince := p.since(), other.since()
	datedFirst := facts.FalseFirst(since.IsZero(), otherSince.IsZero())
	return cmp.Or(cmp.Compare(other.rank(), p.rank()), datedFirst, since.Compare(otherSince))
}

func (p Path) rank() (highest facts.Rank) {
	for _, detail := range p {
		highest = max(highest, detail.Rank)
	}
	return highest
}

func (p Path) since() (first time.Time) {
	for _, detail := range p {
		first = facts.Earliest(first, detail.Since)
	}
	return first
}
