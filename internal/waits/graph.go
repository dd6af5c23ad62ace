// Package waits holds the waits-for graph of releases and objects, and finds its cycles.
package waits

import (
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Edge is one observed wait.
type Edge struct {
	From, To facts.Ref
	Kind     report.EdgeKind
	// Because is a clause that follows the name of From.
	Because string
	// Field and Observed are the evidence, and Witness the object that shows it.
	Witness         facts.Ref
	Field, Observed string
}

// Graph is a directed graph of waits.
type Graph struct {
	ids map[facts.Ref]int
	out [][]arc
}

type arc struct {
	to   int
	edge *Edge
}

// Add adds an edge.
func (g *Graph) Add(edge Edge) {
	from, to := g.id(edge.From), g.id(edge.To)
	g.out[from] = append(g.out[from], arc{to, &edge})
}

func (g *Graph) id(ref facts.Ref) int {
	id, known := g.ids[ref]
	if !known {
		if g.ids == nil {
			g.ids = map[facts.Ref]int{}
		}
		id = len(g.out)
		g.ids[ref], g.out = id, append(g.out, nil)
	}
	return id
}

// Cycle is a closed path. Callers share it and must not change it.
type Cycle []*Edge

// StartingAt returns the same cycle, told from the object if it is on it.
func (c Cycle) StartingAt(ref facts.Ref) Cycle {
	at := slices.IndexFunc(c, func(edge *Edge) bool { return edge.From == ref })
	if at <= 0 {
		return c
	}
	return slices.Concat(c[at:], c[:at])
}

// ownCycleLimit keeps the work linear: in a larger tangle, all members share one of its cycles.
const ownCycleLimit = 128

// Cycles answers which nodes lie on a cycle of certain kinds of edge.
type Cycles struct {
	graph     *Graph
	kinds     []report.EdgeKind
	component []int
	size      map[int]int
	shared    map[int]Cycle
}

// Cycles finds the strongly connected components among edges of these kinds.
func (g *Graph) Cycles(kinds ...report.EdgeKind) *Cycles {
	c := &Cycles{graph: g, kinds: kinds, size: map[int]int{}, shared: map[int]Cycle{}}
	c.findComponents()
	return c
}

func (c *Cycles) follows(a arc) bool { return slices.Contains(c.kinds, a.edge.Kind) }

// findComponents is Tarjan's algorithm with its own stack, so that the depth of a chain is no limit.
func (c *Cycles) findComponents() {
	const unassigned = -1
	nodes := len(c.graph.out)
	order, low, nextArc := make([]int, nodes), make([]int, nodes), make([]int, nodes)
	c.component = slices.Repeat([]int{unassigned}, nodes)
	var open, path []int
	visited := 0
	enter := func(node int) {
		visited++
		order[node], low[node] = visited, visited
		open, path = append(open, node), append(path, node)
	}
	for root := range nodes {
		if order[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			node := path[len(path)-1]
			if nextArc[node] < len(c.graph.out[node]) {
				a := c.graph.out[node][nextArc[node]]
				nextArc[node]++
				if c.follows(a) && order[a.to] == 0 {
					enter(a.to)
				} else if c.follows(a) && c.component[a.to] == unassigned {
					low[node] = min(low[node], order[a.to])
				}
				continue
			}
			if path = path[:len(path)-1]; len(path) > 0 {
				parent := path[len(path)-1]
				low[parent] = min(low[parent], low[node])
			}
			for low[node] == order[node] && c.component[node] == unassigned {
				c.component[open[len(open)-1]] = node
				c.size[node]++
				open = open[:len(open)-1]
			}
		}
	}
}

// Through returns a shortest cycle through the object, or nil if it is on none.
func (c *Cycles) Through(ref facts.Ref) Cycle {
	node, known := c.graph.ids[ref]
	if !known {
		return nil
	}
	component := c.component[node]
	if c.size[component] <= ownCycleLimit {
		return c.search(node)
	}
	if c.shared[component] == nil {
		c.shared[component] = c.search(node)
	}
	return c.shared[component]
}

func (c *Cycles) search(start int) Cycle {
	type step struct {
		from int
		edge *Edge
	}
	reachedBy := map[int]step{}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, a := range c.graph.out[queue[0]] {
			if _, seen := reachedBy[a.to]; seen || !c.follows(a) || c.component[a.to] != c.component[start] {
				continue
			}
			reachedBy[a.to] = step{queue[0], a.edge}
			if a.to != start {
				queue = append(queue, a.to)
				continue
			}
			var cycle Cycle
			for node := start; len(cycle) == 0 || node != start; node = reachedBy[node].from {
				cycle = append(cycle, reachedBy[node].edge)
			}
			slices.Reverse(cycle)
			return cycle
		}
	}
	return nil
}
