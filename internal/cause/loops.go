package cause

import (
	"slices"

	"cozy-diagnose/internal/report"
)

// Loop is a closed path of waits. Callers share it and must not change it.
type Loop struct {
	// Kind is the kind of edge without which there would be no loop.
	Kind  report.EdgeKind
	Edges []Edge
}

// Edge is a wait, with the need that it starts from.
type Edge struct {
	From *Need
	Wait
}

// edgeKinds run from the plainest to the subtlest. A loop of one kind may have edges of the kinds before it.
var edgeKinds = []report.EdgeKind{report.DependsOn, report.Needs, report.HelmWait, report.AfterWait}

// ownLoopLimit keeps the work linear: in a larger component, all members share one of its loops.
const ownLoopLimit = 128

// component is a strongly connected component: needs that all wait for each other, or one that is on no loop.
type component struct {
	members []*Need
	shared  *Loop
}

// components are the strongly connected components among unmet needs, for one kind of loop.
type components struct {
	kind report.EdgeKind
	of   map[*Need]*component
	// deepestFirst has each component after all that it waits for.
	deepestFirst []*component
}

func (c *components) follows(wait Wait) bool {
	return wait.On.IsUnmet() && slices.Index(edgeKinds, wait.Kind) <= slices.Index(edgeKinds, c.kind)
}

// findComponents is Tarjan's algorithm.
func findComponents(roots []*Need, kind report.EdgeKind) *components {
	c := &components{kind: kind, of: map[*Need]*component{}}
	// lowLink is by order of visit, from 1. The stack has the visited needs that are in no component yet.
	lowLink, stack := map[*Need]int{}, []*Need{}
	var visit func(*Need)
	visit = func(need *Need) {
		order, depth := len(lowLink)+1, len(stack)
		lowLink[need], stack = order, append(stack, need)
		for _, wait := range need.Waits {
			if c.follows(wait) && lowLink[wait.On] == 0 {
				visit(wait.On)
			}
			if c.follows(wait) && c.of[wait.On] == nil {
				lowLink[need] = min(lowLink[need], lowLink[wait.On])
			}
		}
		if lowLink[need] == order {
			found := &component{members: slices.Clone(stack[depth:])}
			for _, member := range found.members {
				c.of[member] = found
			}
			c.deepestFirst, stack = append(c.deepestFirst, found), stack[:depth]
		}
	}
	for _, root := range roots {
		if root.IsUnmet() && lowLink[root] == 0 {
			visit(root)
		}
	}
	return c
}

// through returns a shortest loop through the need, or nil if it is on none.
func (c *components) through(need *Need) *Loop {
	own := c.of[need]
	if len(own.members) <= ownLoopLimit {
		return c.search(need)
	}
	if own.shared == nil {
		own.shared = c.search(need)
	}
	return own.shared
}

func (c *components) search(start *Need) *Loop {
	reachedBy := map[*Need]Edge{}
	for queue := []*Need{start}; len(queue) > 0; queue = queue[1:] {
		for _, wait := range queue[0].Waits {
			if _, seen := reachedBy[wait.On]; seen || !c.follows(wait) || c.of[wait.On] != c.of[start] {
				continue
			}
			reachedBy[wait.On] = Edge{queue[0], wait}
			if wait.On != start {
				queue = append(queue, wait.On)
				continue
			}
			return &Loop{Kind: c.kind, Edges: traceBack(start, reachedBy)}
		}
	}
	return nil
}

// traceBack returns the edges of the loop that a search from start has found, as a report draws them.
func traceBack(start *Need, reachedBy map[*Need]Edge) (edges []Edge) {
	for need := start; len(edges) == 0 || need != start; need = reachedBy[need].From {
		edges = append(edges, reachedBy[need])
	}
	slices.Reverse(edges)
	// A step from one aspect of an object to another is nothing to draw.
	if len(edges) > 1 {
		edges = slices.DeleteFunc(edges, func(e Edge) bool { return e.Kind == report.Needs && e.From.Object == e.On.Object })
	}
	// A hook behind a wait is reported from the wait on.
	at := slices.IndexFunc(edges, func(e Edge) bool { return e.Kind == report.AfterWait })
	return slices.Concat(edges[at+1:], edges[:at+1])
}
