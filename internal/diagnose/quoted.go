package diagnose

import (
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// quotedEntries returns the other entries that this one's report quotes. Of a loop, only the edges shown count.
func (a *assessment) quotedEntries(edgesShown int) (others []facts.Ref) {
	seen := map[*assessment]bool{a: true}
	add := func(needs ...*cause.Need) {
		for _, need := range needs {
			if owner := a.ownerOf(need); !seen[owner] {
				seen[owner], others = true, append(others, owner.Ref)
			}
		}
	}
	add(a.Unknown...)
	for _, result := range slices.Concat(a.Faults, a.Awaited) {
		add(result.Need)
		add(result.Path...)
	}
	if loop := a.shownLoop(); loop != nil {
		for _, edge := range loop.Edges[:edgesShown] {
			add(edge.From)
		}
	}
	return others
}
