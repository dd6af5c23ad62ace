package report

import (
	"cmp"
	"slices"
)

type Verdict string

const (
	Blocked     Verdict = "blocked"
	Degraded    Verdict = "degraded"
	Unknown     Verdict = "unknown"
	Progressing Verdict = "progressing"
	Healthy     Verdict = "healthy"
)

// Verdicts lists them, worst first.
var Verdicts = []Verdict{Blocked, Degraded, Unknown, Progressing, Healthy}

// Compare orders verdicts worst first.
func (v Verdict) Compare(other Verdict) int {
	return cmp.Compare(slices.Index(Verdicts, v), slices.Index(Verdicts, other))
}

// AtLeast reports whether the verdict is as bad as the other, or worse.
func (v Verdict) AtLeast(other Verdict) bool { return v.Compare(other) <= 0 }

// Sort orders the releases worst first, and keeps those with one cause together, the commonest cause first.
func (r *Report) Sort() {
	sharing := map[Code]int{}
	for release := range r.All {
		sharing[release.RootCause]++
	}
	slices.SortFunc(r.Releases, func(a, b Release) int {
		return cmp.Or(
			a.Verdict.Compare(b.Verdict),
			cmp.Compare(sharing[b.RootCause], sharing[a.RootCause]),
			cmp.Compare(a.RootCause, b.RootCause),
			cmp.Compare(a.Namespace, b.Namespace),
			cmp.Compare(a.Name, b.Name),
		)
	})
}
