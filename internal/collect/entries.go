package collect

import (
	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/scrub"
)

// entry is a facts.Entry while it is being read.
type entry struct {
	facts.Entry
	family   *cozystack.Family
	scrubber *scrub.Scrubber
}

// releases returns the owner, then the members.
func (e *entry) releases() []*flux.Release {
	return append([]*flux.Release{e.family.Owner}, e.family.Members...)
}

// group is the releases of one namespace by name, folded into entries.
type group map[string]grouped

type grouped struct {
	release *flux.Release
	entry   *entry
}

func (r *run) group(namespace string) group {
	built, _ := read.Remember(&r.groups, namespace, func() (group, error) { return r.buildGroup(namespace), nil })
	return built
}

func (r *run) buildGroup(namespace string) group {
	releases := r.index.releases.Found(namespace)
	g := make(group, len(releases))
	for _, family := range cozystack.Fold(releases, r.index.clusters, r.index.deployments) {
		e := &entry{Entry: facts.Entry{Ref: family.Owner.Ref, Created: family.Owner.Created, Release: &family.Owner.Release}, family: family}
		g[family.Owner.Ref.Name] = grouped{family.Owner, e}
		for _, member := range family.Members {
			e.Members = append(e.Members, &member.Release)
			g[member.Ref.Name] = grouped{member, e}
		}
	}
	return g
}

// find returns a release that was listed, in any namespace.
func (r *run) find(ref facts.Ref) (*flux.Release, bool) {
	found, listed := r.group(ref.Namespace)[ref.Name]
	return found.release, listed
}

func (r *run) entryOf(release *flux.Release) *entry {
	return r.group(release.Ref.Namespace)[release.Ref.Name].entry
}
