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

// loopKinds run from the plainest loop to the subtlest. Each admits the edges of those before it.
var loopKinds = []struct {
	kind  report.EdgeKind
	edges []report.EdgeKind
}{
	{report.DependsOn, []report.EdgeKind{report.DependsOn}},
	{report.HelmWait, []report.EdgeKind{report.DependsOn, report.HelmWait, report.Needs}},
	{report.AfterWait, []report.EdgeKind{report.DependsOn, report.HelmWait, report.Needs, report.AfterWait}},
}

// ownLoopLimit keeps the work linear: in a larger component, all members share one of its loops.
const ownLoopLimit = 128

// component is a strongly connected component: needs that all wait for each other, or one that is on no loop.
type component struct {
	members []*Need
	shared  *Loop
}

// components are the strongly connected components among unmet needs and certain kinds of edge.
type components struct {
	kind  report.EdgeKind
	edges []report.EdgeKind
	of    map[*Need]*component
	// deepestFirst has each component after all that it waits for.
	deepestFirst []*component
}

func (t *components) follows(wait Wait) bool {
	return wait.On.IsUnmet() && slices.Contains(t.edges, wait.Kind)
}

// findComponents is Tarjan's algorithm with its own stack, so that the depth of a chain is no limit.
func findComponents(roots []*Need, kind report.EdgeKind, edges []report.EdgeKind) *components {
	type visit struct {
		need                 *Need
		order, low, nextWait int
	}
	t := &components{kind: kind, edges: edges, of: map[*Need]*component{}}
	visits := map[*Need]*visit{}
	var open []*Need
	var path []*visit
	enter := func(need *Need) {
		v := &visit{need: need, order: len(visits), low: len(visits)}
		visits[need], open, path = v, append(open, need), append(path, v)
	}
	for _, root := range roots {
		if visits[root] == nil {
			enter(root)
		}
		for len(path) > 0 {
			v := path[len(path)-1]
			if v.nextWait < len(v.need.Waits) {
				wait := v.need.Waits[v.nextWait]
				v.nextWait++
				switch seen := visits[wait.On]; {
				case !t.follows(wait):
				case seen == nil:
					enter(wait.On)
				case t.of[wait.On] == nil:
					v.low = min(v.low, seen.order)
				}
				continue
			}
			if path = path[:len(path)-1]; len(path) > 0 {
				path[len(path)-1].low = min(path[len(path)-1].low, v.low)
			}
			if v.low == v.order {
				open = t.close(open, v.need)
			}
		}
	}
	return t
}

// close makes a component of the open needs from root on, and returns those before it.
func (t *components) close(open []*Need, root *Need) []*Need {
	from := len(open) - 1
	for open[from] != root {
		from--
	}
	found := &component{members: slices.Clone(open[from:])}
	for _, member := range found.members {
		t.of[member] = found
	}
	t.deepestFirst = append(t.deepestFirst, found)
	return open[:from]
}

// through returns a shortest loop through the need, or nil if it is on none.
func (t *components) through(need *Need) *Loop {
	own := t.of[need]
	if len(own.members) <= ownLoopLimit {
		return t.search(need)
	}
	if own.shared == nil {
		own.shared = t.search(need)
	}
	return own.shared
}

func (t *components) search(start *Need) *Loop {
	reachedBy := map[*Need]Edge{}
	for queue := []*Need{start}; len(queue) > 0; queue = queue[1:] {
		for _, wait := range queue[0].Waits {
			if _, seen := reachedBy[wait.On]; seen || !t.follows(wait) || t.of[wait.On] != t.of[start] {
				continue
			}
			reachedBy[wait.On] = Edge{queue[0], wait}
			if wait.On != start {
				queue = append(queue, wait.On)
				continue
			}
			loop := &Loop{Kind: t.kind}
			for need := start; len(loop.Edges) == 0 || need != start; need = reachedBy[need].From {
				loop.Edges = append(loop.Edges, reachedBy[need])
			}
			slices.Reverse(loop.Edges)
			// A step from one aspect of an object to another is nothing to draw.
			if len(loop.Edges) > 1 {
				loop.Edges = slices.DeleteFunc(loop.Edges, func(e Edge) bool { return e.Kind == report.Needs && e.From.Object == e.On.Object })
			}
			// A hook behind a wait is reported from the wait on.
			if at := slices.IndexFunc(loop.Edges, func(e Edge) bool { return e.Kind == report.AfterWait }); at >= 0 {
				loop.Edges = slices.Concat(loop.Edges[at+1:], loop.Edges[:at+1])
			}
			return loop
		}
	}
	return nil
}
