package collect

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

// entry is a facts.Entry while it is being read.
type entry struct {
	facts.Entry
	family   *cozystack.Family
	children []*entry
	scrubber *scrub.Scrubber
}

// releases returns the owner if there is one, then the members.
func (e *entry) releases() []*flux.Release {
	if e.family.Owner == nil {
		return e.family.Members
	}
	return append([]*flux.Release{e.family.Owner}, e.family.Members...)
}

func (e *entry) labels() labels.Set {
	if e.family.Owner == nil {
		return e.family.Tenants[0].Cluster.Labels
	}
	return e.family.Owner.Labels
}

// group is the releases and Clusters of one namespace, folded into entries.
type group struct {
	byRelease map[string]grouped
	byCluster map[facts.Ref]*entry
	// byParent has the releases that another release has applied.
	byParent map[facts.Ref][]*flux.Release
}

type grouped struct {
	release *flux.Release
	entry   *entry
}

func (r *run) group(namespace string) group {
	return read.Cached(&r.groups, namespace, func() group { return r.buildGroup(namespace) })
}

func (r *run) buildGroup(namespace string) group {
	g := group{byRelease: map[string]grouped{}, byCluster: map[facts.Ref]*entry{}, byParent: map[facts.Ref][]*flux.Release{}}
	for _, release := range r.index.releases.Found(namespace) {
		if parent := kube.ReleaseOf(release.Labels); !parent.IsZero() {
			g.byParent[parent] = append(g.byParent[parent], release)
		}
	}
	for _, family := range cozystack.Fold(namespace, r.index.releases, r.index.Index) {
		e := &entry{family: family}
		if owner := family.Owner; owner != nil {
			e.Ref, e.Created, e.Release = owner.Ref, owner.Created, &owner.Release
			g.byRelease[owner.Ref.Name] = grouped{owner, e}
		} else {
			e.Ref, e.Created = family.Tenants[0].Ref, family.Tenants[0].Cluster.Created
		}
		for _, member := range family.Members {
			e.Members = append(e.Members, &member.Release)
			g.byRelease[member.Ref.Name] = grouped{member, e}
		}
		for _, tenant := range family.Tenants {
			g.byCluster[tenant.Ref] = e
		}
	}
	return g
}

// find returns a release that was listed, in any namespace.
func (r *run) find(ref facts.Ref) (*flux.Release, bool) {
	found, listed := r.group(ref.Namespace).byRelease[ref.Name]
	return found.release, listed
}

func (r *run) entryOf(release *flux.Release) *entry {
	return r.group(release.Ref.Namespace).byRelease[release.Ref.Name].entry
}

// entryOfCluster returns the entry that a Cluster belongs to, or nil. It may be a release in another namespace.
func (r *run) entryOfCluster(ref facts.Ref) *entry {
	if e := r.group(ref.Namespace).byCluster[ref]; e != nil {
		return e
	}
	if cluster := r.index.Cluster(ref); cluster != nil && !cluster.Owner.IsZero() {
		return r.group(cluster.Owner.Namespace).byCluster[ref]
	}
	return nil
}

// readChildren finds the releases that an entry's Ready releases have applied. Many apps keep their workloads in one.
func (r *run) readChildren(api read.API, e *entry) {
	for _, release := range e.releases() {
		if !release.Settled() || release.Kubeconfig != nil {
			continue
		}
		children, unlisted := slices.Clone(r.group(release.Ref.Namespace).byParent[release.Ref]), []facts.Ref(nil)
		for _, ref := range release.Applied(facts.Management) {
			if !read.KindOf(ref).Is(source.HelmRelease) {
				continue
			}
			if child, isListed := r.find(ref); isListed {
				children = append(children, child)
			} else {
				unlisted = append(unlisted, ref)
			}
		}
		release.Faults = append(release.Faults, kube.CheckSuspects(api, unlisted)...)
		for _, child := range children {
			if other := r.entryOf(child); other != e && !slices.Contains(e.children, other) {
				e.children, e.Children = append(e.children, other), append(e.Children, &other.Entry)
			}
		}
	}
}
