package collect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// ErrNoFlux is the error for a cluster without the HelmRelease API.
var ErrNoFlux = errors.New("the cluster does not serve HelmReleases (helm.toolkit.fluxcd.io): Flux is not installed, or this is not the management cluster")

// ListError means that the HelmReleases could not be listed.
type ListError struct{ Cause error }

func (e *ListError) Error() string { return "cannot list HelmReleases: " + e.Cause.Error() }

func (e *ListError) Unwrap() error { return e.Cause }

func (r *run) selectEntries(selection Selection) ([]*entry, error) {
	listed := r.index.releases.Of(selection.Namespace)
	switch {
	case errors.Is(listed.Err, source.ErrNotServed):
		return nil, ErrNoFlux
	// Part of a list is still worth a report, but cannot show that a name is unique or absent.
	case listed.Err != nil && (len(listed.Namespaces) == 0 || len(selection.Names) > 0):
		return nil, &ListError{listed.Err}
	}
	var candidates []*flux.Release
	for _, namespace := range listed.Namespaces {
		candidates = append(candidates, listed.ByNamespace[namespace]...)
	}
	chosen := candidates
	if len(selection.Names) > 0 {
		chosen = nil
		names := newNameIndex(candidates, r.entryOf)
		for _, name := range selection.Names {
			release, err := names.resolve(name, selection.Namespace)
			if err == nil {
				chosen = append(chosen, release)
			} else if !selection.SkipMissing {
				return nil, err
			}
		}
	}
	var entries []*entry
	visited := map[*entry]bool{}
	for _, release := range chosen {
		if selection.Labels == nil || selection.Labels.Matches(labels.Set(release.Labels)) {
			entries = appendUnvisited(entries, visited, r.entryOf(release))
		}
	}
	return entries, r.checkOverride(entries)
}

// checkOverride keeps one tenant's objects from being read as another's.
func (r *run) checkOverride(entries []*entry) error {
	var tenants []string
	for _, e := range entries {
		if e.family.Tenant != nil {
			tenants = append(tenants, e.Release.Ref.Path())
		}
	}
	if len(tenants) > 1 && r.Connector.HasOverride() {
		return fmt.Errorf("--tenant-kubeconfig and --tenant-from describe one tenant cluster, but %d are selected: name one of %s",
			len(tenants), someOf(tenants))
	}
	return nil
}

type nameIndex struct {
	byName, byApp map[string][]*flux.Release
	entryOf       func(*flux.Release) *entry
}

func newNameIndex(releases []*flux.Release, entryOf func(*flux.Release) *entry) nameIndex {
	names := nameIndex{byName: map[string][]*flux.Release{}, byApp: map[string][]*flux.Release{}, entryOf: entryOf}
	for _, release := range releases {
		for _, prefix := range []string{"", release.Ref.Namespace + "/"} {
			names.byName[prefix+release.Ref.Name] = append(names.byName[prefix+release.Ref.Name], release)
			if app := cozystack.AppOf(release); app != "" && app != release.Ref.Name {
				names.byApp[prefix+app] = append(names.byApp[prefix+app], release)
			}
		}
	}
	return names
}

var releasePrefixes = []string{"hr/", "helmrelease/", "helmreleases/", "helmrelease.helm.toolkit.fluxcd.io/"}

// SplitName separates a NAME argument from its kind prefix, and returns the namespace in NAMESPACE/NAME.
func SplitName(argument string) (namespace, name string, exact bool) {
	for _, prefix := range releasePrefixes {
		if rest, found := strings.CutPrefix(argument, prefix); found {
			argument, exact = rest, true
			break
		}
	}
	if namespace, name, found := strings.Cut(argument, "/"); found {
		return namespace, name, true
	}
	return "", argument, exact
}

func (n nameIndex) resolve(argument, scope string) (*flux.Release, error) {
	namespace, name, exact := SplitName(argument)
	key := name
	if namespace != "" {
		key, scope = namespace+"/"+name, namespace
	}
	matches := n.byName[key]
	if !exact || len(matches) == 0 && namespace != "" {
		matches = slices.Concat(matches, n.byApp[key])
	}
	var distinct []string
	visited := map[*entry]bool{}
	for _, match := range matches {
		if len(appendUnvisited(nil, visited, n.entryOf(match))) > 0 {
			distinct = append(distinct, match.Ref.Path())
		}
	}
	switch {
	case len(distinct) == 1:
		return matches[0], nil
	case len(distinct) > 1:
		return nil, fmt.Errorf("%q is ambiguous: it matches %s; give one of those, or hr/NAME with -n", argument, someOf(distinct))
	case scope == "":
		return nil, fmt.Errorf("HelmRelease or app %q not found in any namespace", name)
	}
	return nil, fmt.Errorf("HelmRelease or app %q not found in namespace %s; -A searches every namespace", name, scope)
}

func someOf(names []string) string {
	const shown = 5
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

// Only selects exactly these releases, within one namespace if they share it.
func Only(releases ...facts.Ref) Selection {
	selection := Selection{Namespace: releases[0].Namespace, SkipMissing: true}
	for _, release := range releases {
		selection.Names = append(selection.Names, releasePrefixes[0]+release.Path())
		if release.Namespace != selection.Namespace {
			selection.Namespace = ""
		}
	}
	return selection
}
