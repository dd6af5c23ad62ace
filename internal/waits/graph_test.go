package waits_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/waits"
)

func node(i int) facts.Ref { return facts.Ref{Kind: "HelmRelease", Name: strconv.Itoa(i)} }

// distances is the slow, plain answer: the shortest path of at least one edge between every two nodes, or 0 for none.
func distances(adjacent [][]int) [][]int {
	for via := range adjacent {
		for from := range adjacent {
			for to := range adjacent {
				first, second := adjacent[from][via], adjacent[via][to]
				if first > 0 && second > 0 && (adjacent[from][to] == 0 || first+second < adjacent[from][to]) {
					adjacent[from][to] = first + second
				}
			}
		}
	}
	return adjacent
}

func TestACycleIsFoundExactlyWhereARandomGraphHasOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := []report.EdgeKind{report.DependsOn, report.DependsOn, report.HelmWait}
	found := 0
	for range 2000 {
		size := 1 + random.IntN(12)
		adjacent := make([][]int, size)
		for i := range adjacent {
			adjacent[i] = make([]int, size)
		}
		var graph waits.Graph
		for range random.IntN(2 * size) {
			from, to, kind := random.IntN(size), random.IntN(size), kinds[random.IntN(len(kinds))]
			graph.Add(waits.Edge{From: node(from), To: node(to), Kind: kind})
			if kind == report.DependsOn {
				adjacent[from][to] = 1
			}
		}
		cycles, shortest := graph.Cycles(report.DependsOn), distances(adjacent)
		for i := range size {
			cycle := cycles.Through(node(i))
			require.Len(t, cycle, shortest[i][i])
			for at, edge := range cycle {
				require.Equal(t, report.DependsOn, edge.Kind)
				require.Equal(t, cycle[(at+1)%len(cycle)].From, edge.To)
			}
			if cycle != nil {
				found++
				require.Equal(t, node(i), cycle[0].From)
			}
		}
	}
	require.Greater(t, found, 1000)
}

func TestMembersOfALargeLoopShareOneCycle(t *testing.T) {
	const size = 100_000
	var graph waits.Graph
	for i := range size {
		graph.Add(waits.Edge{From: node(i), To: node((i + 1) % size), Kind: report.DependsOn})
	}
	cycles := graph.Cycles(report.DependsOn)
	first := cycles.Through(node(0))
	require.Len(t, first, size)
	require.Same(t, first[0], cycles.Through(node(size / 2))[0])
	require.Equal(t, node(7), first.StartingAt(node(7))[0].From)
}
