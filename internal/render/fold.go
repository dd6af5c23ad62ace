package render

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"cozy-diagnose/internal/report"
)

// sharedCause is one cause, the entries that have it, and those that only wait for them.
type sharedCause struct {
	// entries are worst first.
	entries, victims []*report.Release
}

func (c *sharedCause) first() *report.Release { return c.entries[0] }

// namespace is the one that all the entries are in, or empty.
func (c *sharedCause) namespace() string {
	if slices.ContainsFunc(c.entries, func(release *report.Release) bool { return release.Namespace != c.first().Namespace }) {
		return ""
	}
	return c.first().Namespace
}

// harm counts what is out of service. A cluster weighs as a few releases do, and more for each worker that it lacks.
func harm(releases ...*report.Release) (sum int) {
	const ofCluster = 3
	for _, release := range releases {
		sum++
		if tenant := release.Tenant; tenant != nil {
			sum += ofCluster
			if workers := tenant.Workers; workers != nil {
				sum += max(0, workers.Wanted-workers.Ready)
			}
		}
	}
	return sum
}

func olderFirst(a, b *report.Release) int {
	if a.StuckSince == nil || b.StuckSince == nil {
		return 0
	}
	return a.StuckSince.Compare(*b.StuckSince)
}

// foldByCause returns the causes by verdict, then by harm, then by age.
func foldByCause(r *report.Report, releases []*report.Release) (causes []*sharedCause) {
	byKey, byEntry := map[string]*sharedCause{}, map[report.Object]*sharedCause{}
	add := func(release *report.Release) {
		key := likeness(r, release)
		if byKey[key] == nil {
			byKey[key] = &sharedCause{}
			causes = append(causes, byKey[key])
		}
		byKey[key].entries = append(byKey[key].entries, release)
		byEntry[release.Object()] = byKey[key]
	}
	for _, release := range releases {
		if release.WaitsOn == nil {
			add(release)
		}
	}
	for _, release := range releases {
		if release.WaitsOn == nil {
			continue
		}
		if origin := byEntry[*release.WaitsOn]; origin != nil && origin.first().Verdict == release.Verdict && !acted(release) {
			origin.victims = append(origin.victims, release)
		} else {
			add(release)
		}
	}
	harms := map[*sharedCause]int{}
	for _, c := range causes {
		slices.SortStableFunc(c.entries, func(a, b *report.Release) int { return cmp.Or(cmp.Compare(harm(b), harm(a)), olderFirst(a, b)) })
		harms[c] = harm(c.entries...) + harm(c.victims...)
	}
	slices.SortStableFunc(causes, func(a, b *sharedCause) int {
		return cmp.Or(a.first().Verdict.Compare(b.first().Verdict), cmp.Compare(harms[b], harms[a]), olderFirst(a.first(), b.first()))
	})
	return causes
}

// particulars are what one fault says differently in each tenant besides its names: token ids, addresses, ages and counts of Machines.
var particulars = regexp.MustCompile(`token[ -][a-z0-9]{6}\b|\d+\.\d+\.\d+\.\d+(:\d+)?|\b(\d+[dhms])+\b|\b\d+ Machines of|\bMachine\b`)

// likeness is equal for entries whose cause is the same object, or the same thing gone wrong in each tenant.
func likeness(r *report.Report, release *report.Release) string {
	key := fmt.Sprint(release.Verdict, release.RootCause, release.Fix.Outcome)
	if release.RootCause != "" && len(release.Cycle) > 0 && release.Tenant == nil {
		return key + slices.MinFunc(release.Cycle, func(a, b report.Edge) int { return cmp.Compare(a.From.Path(), b.From.Path()) }).From.Path()
	}
	said := detail(r, release, math.MaxInt)
	if release.Tenant == nil {
		if release.RootCause != "" && release.Findings[0].Cause.Object != release.Object() {
			return fmt.Sprint(key, release.Findings[0].Cause.Object, release.Findings[0].Cause.Reason)
		}
		return key + said
	}
	words := slices.DeleteFunc(strings.Fields(particulars.ReplaceAllString(said, "")), func(word string) bool {
		return strings.Contains(word, release.Tenant.Cluster) || strings.Contains(word, release.Namespace)
	})
	return key + strings.Join(words, " ")
}
