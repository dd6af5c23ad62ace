package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cozy-diagnose/internal/report"
)

// groups is a map of lists that keeps its keys in the order of their first use.
type groups[K comparable, V any] struct {
	keys []K
	of   map[K][]V
}

func (g *groups[K, V]) add(key K, values ...V) {
	if g.of == nil {
		g.of = map[K][]V{}
	}
	if g.of[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.of[key] = append(g.of[key], values...)
}

// row is the entries that stand together in the table. The first is the worst, and speaks for all.
type row []*report.Release

// rowsOf returns a row for each incident, and rows for the entries that have no root cause, in order of harm.
func rowsOf(r *report.Report, shown []*report.Release) (rows []row) {
	var byCause groups[string, *report.Release]
	for at, incident := range r.Incidents {
		key, first, object := fmt.Sprint(at), incident.Releases[0], incident.Cause.Object
		switch {
		// Each release of a loop is its own cause.
		case first.Tenant == nil && len(first.Cycle) > 0:
			byName := func(a, b report.Edge) int { return cmp.Compare(a.From.Path(), b.From.Path()) }
			key = slices.MinFunc(first.Cycle, byName).From.Title()
		// One fault in the own objects of many tenant clusters, as from a bad chart, must not fill the screen.
		case first.Tenant != nil && (object.Namespace == first.Namespace || object.Cluster == "tenant"):
			key = fmt.Sprintln(first.Verdict, first.RootCause, object.Kind, incident.Cause.Reason, fixOf(first))
		}
		byCause.add(key, incident.Releases...)
	}
	for _, release := range slices.SortedStableFunc(slices.Values(shown), report.WorseFirst) {
		if release.RootCause != "" {
			continue
		}
		key := fmt.Sprintln(release.Verdict, fixOf(release), release.Tenant == nil)
		if release.Verdict == report.Unknown && len(release.Unread) > 0 {
			key += strings.ReplaceAll(release.Unread[0].What, release.Namespace, "")
		} else if len(release.Awaiting) > 0 {
			key += string(release.Awaiting[0].Code)
		}
		byCause.add(key, release)
	}
	for _, key := range byCause.keys {
		rows = append(rows, byCause.of[key])
	}
	slices.SortStableFunc(rows, func(a, b row) int { return report.CompareHarm(a, b) })
	return rows
}

// fixOf says what --fix did to the release, or nothing.
func fixOf(release *report.Release) string {
	switch fix := release.Fix; {
	case fix.Unsuccessful():
		return fmt.Sprintf("fix %s: %s", fix.Outcome, fix.Reason)
	case acted(release):
		return "fix: " + string(fix.Outcome)
	}
	return ""
}

// namespace is the one that all the entries are in, or empty.
func (r row) namespace() string {
	if slices.ContainsFunc(r, func(release *report.Release) bool { return release.Namespace != r[0].Namespace }) {
		return ""
	}
	return r[0].Namespace
}
