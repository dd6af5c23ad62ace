package report

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/facts"

	"k8s.io/utils/ptr"
)

// Incident is one cause, and every entry that suffers from it.
type Incident struct {
	Cause    Cause   `json:"cause"`
	Affected []Entry `json:"affected" jsonschema:"The entries that have a finding with this cause, worst first."`
	// Releases are the entries of Affected.
	Releases []*Release `json:"-"`
}

// Entry names an item of Report.Releases. A Kustomization and its HelmRelease often share namespace and name.
type Entry struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

func (r *Release) Entry() Entry { return Entry{r.Kind, r.Namespace, r.Name} }

// causeKey is equal for causes that are the same.
type causeKey struct {
	object Object
	reason string
	// tenant tells apart the objects of different tenant clusters, which have the same names.
	tenant Object
}

func (r *Release) keyOf(cause Cause) causeKey {
	key := causeKey{object: cause.Object, reason: cause.Reason}
	if cause.Object.Cluster != r.Object().Cluster {
		key.tenant = ptr.Deref(r.WaitsOn, r.Object())
	}
	return key
}

// FindIncidents returns one incident for each distinct root cause, in order of harm.
func (r *Report) FindIncidents() []Incident {
	var all []*Release
	for release := range r.All {
		if release.RootCause != "" {
			all = append(all, release)
		}
	}
	slices.SortStableFunc(all, WorseFirst)
	incidents, positions := []Incident{}, map[causeKey]int{}
	for _, release := range all {
		cause := release.Findings[0].Cause
		key := release.keyOf(cause)
		if _, known := positions[key]; !known {
			positions[key], incidents = len(incidents), append(incidents, Incident{Cause: cause})
		}
		incidents[positions[key]].add(release)
	}
	// An entry with a worse fault of its own is a victim too.
	for _, release := range all {
		counted := map[causeKey]bool{release.keyOf(release.Findings[0].Cause): true}
		for _, finding := range release.Findings {
			key := release.keyOf(finding.Cause)
			if at, known := positions[key]; known && !counted[key] && finding.Severity != Info {
				counted[key] = true
				incidents[at].add(release)
			}
		}
	}
	slices.SortStableFunc(incidents, func(a, b Incident) int { return CompareHarm(a.Releases, b.Releases) })
	return incidents
}

func (i *Incident) add(release *Release) {
	i.Releases = append(i.Releases, release)
	i.Affected = append(i.Affected, release.Entry())
}

// WorseFirst orders entries by harm. Those that only wait for another come last among their verdict.
func WorseFirst(a, b *Release) int {
	waitersLast := facts.FalseFirst(a.WaitsOn != nil, b.WaitsOn != nil)
	return cmp.Or(a.Verdict.Compare(b.Verdict), waitersLast, CompareHarm([]*Release{a}, []*Release{b}))
}

// CompareHarm orders groups of entries, each led by its worst: by verdict, by what is out of service, and by age.
func CompareHarm(a, b []*Release) int {
	order := cmp.Or(a[0].Verdict.Compare(b[0].Verdict), cmp.Compare(harm(b), harm(a)))
	if order != 0 || a[0].StuckSince == nil || b[0].StuckSince == nil {
		return order
	}
	return a[0].StuckSince.Compare(*b[0].StuckSince)
}

// harm counts a cluster as a few releases, and more for each worker that it lacks.
func harm(releases []*Release) int {
	const ofCluster = 3
	sum := len(releases)
	for _, release := range releases {
		if tenant := release.Tenant; tenant != nil {
			workers := ptr.Deref(tenant.Workers, Workers{})
			sum += ofCluster + max(0, workers.Wanted-workers.Ready)
		}
	}
	return sum
}
