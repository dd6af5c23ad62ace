package collect

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ErrNoFlux is the error for a cluster without the HelmRelease API, and with no Cluster in scope.
var ErrNoFlux = errors.New("the cluster does not serve HelmReleases (helm.toolkit.fluxcd.io): Flux is not installed, or this is not the management cluster")

// ListError means that the HelmReleases could not be listed.
type ListError struct{ Cause error }

func (e *ListError) Error() string { return "cannot list HelmReleases: " + e.Cause.Error() }

func (e *ListError) Unwrap() error { return e.Cause }

// match is an entry, and the object by which it was found.
type match struct {
	entry  *entry
	path   string
	labels labels.Set
}

func (r *run) selectEntries() (entries []*entry, err error) {
	var chosen []match
	selection := r.selection
	if len(selection.Names) > 0 {
		chosen, err = r.selectNamed()
	} else {
		chosen, err = r.selectAll(selection.Namespace)
	}
	mayLackFlux := len(chosen) == 0 && !selection.SkipMissing && !errors.Is(err, errAllNamespaces)
	if mayLackFlux && r.lacksFluxAndClusters(selection.Namespace) {
		return nil, ErrNoFlux
	}
	if err != nil {
		return nil, err
	}
	visited := map[*entry]bool{}
	for _, found := range chosen {
		if selection.matches(found.labels) {
			entries = appendUnvisited(entries, visited, found.entry)
		}
	}
	return entries, r.checkOverride(entries)
}

func (r *run) lacksFluxAndClusters(scope string) bool {
	return errors.Is(r.index.releases.Of(scope).Err, source.ErrNotServed) && len(r.index.Clusters.Of(scope).Items) == 0
}

// selectAll selects a whole namespace, or all of them if the scope is empty.
func (r *run) selectAll(scope string) (all []match, err error) {
	// Part of a list is still worth a report.
	err = r.index.releasesErr(scope)
	if err != nil && len(r.index.releases.Of(scope).Items) == 0 && !r.index.hasAllThatWasSaved(scope) {
		// Of a terminating Namespace, saved input may have nothing else.
		if scope == "" || !errors.Is(err, source.ErrNotSaved) || !r.isTerminating(scope) {
			return nil, &ListError{err}
		}
	}
	if !slices.Contains(r.wholeScopes, scope) {
		r.wholeScopes = append(r.wholeScopes, scope)
	}
	for _, release := range r.index.releases.All(scope) {
		all = append(all, match{r.entryOf(release), release.Ref.Path(), release.Labels})
	}
	for _, cluster := range r.index.Clusters.All(scope) {
		if e := r.entryOfCluster(cluster.Ref); e != nil && e.Release == nil {
			all = append(all, match{e, cluster.Ref.Path(), cluster.Labels})
		}
	}
	return all, nil
}

func (r *run) isTerminating(namespace string) bool {
	found, _ := r.namespacesIn(namespace)
	return len(found) == 1 && found[0].Metadata.Deleted != nil
}

// checkOverride keeps one tenant's objects from being read as another's.
func (r *run) checkOverride(entries []*entry) error {
	var tenants []string
	for _, e := range entries {
		if len(e.family.Tenants) > 0 && len(e.family.Tenants[0].NamedBy) == 0 {
			tenants = append(tenants, e.Ref.Path())
		}
	}
	if len(tenants) > 1 && r.Connector.HasOverride() {
		return fmt.Errorf("--tenant-kubeconfig and --tenant-from describe one tenant cluster, but %d are selected: name one of %s",
			len(tenants), facts.FewOf(tenants))
	}
	return nil
}

// noteUnread records a failed read that may have kept entries out of the selection.
func (r *run) noteUnread(what string, err error) {
	if err != nil {
		r.result.Unread = append(r.result.Unread, read.NewUnread(what, err))
		r.result.Incomplete = r.result.Incomplete || !errors.Is(err, source.ErrNotSaved)
	}
}
