package collect

import (
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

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
