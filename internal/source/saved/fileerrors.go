package saved

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"cozy-diagnose/internal/source"
)

// fileErrors has the error of each unreadable file that was meant to hold objects. Such a file counts as a failed
// read. Only its path says what it held, so each segment of the path is taken as a possible kind and namespace.
type fileErrors map[pathKey]error

type pathKey struct{ kind, namespace string }

func (e fileErrors) of(kind source.Kind, namespace string) error {
	singular := strings.ToLower(kind.Name)
	return cmp.Or(e[pathKey{singular, namespace}], e[pathKey{cmp.Or(kind.Resource, singular+"s"), namespace}])
}

func (e fileErrors) add(g *fileGroup, f *file) {
	// cozyreport puts Helm's record beside each release, and asks for kinds that a cluster need not have.
	if path.Base(f.path) == "helm-release.json" || strings.Contains(f.failure.Error(), noSuchKind) {
		return
	}
	stems := pathStems(strings.TrimPrefix(f.path, g.root+"/"))
	// A bundle's first folder is a namespace, or a section such as "cluster".
	kinds := stems[1:]
	if g.layout == nil {
		stems = stems[max(0, len(stems)-2):]
		kinds = kindsOfLooseFile(stems[len(stems)-1])
	}
	err := fmt.Errorf("the saved input is incomplete: %w", f.failure)
	for _, kind := range kinds {
		for _, namespace := range append(stems, "") {
			e[pathKey{kind, namespace}] = err
		}
	}
}

// kindsOfLooseFile takes a file to have held releases, unless it is named after another kind.
func kindsOfLooseFile(stem string) []string {
	isNamed := func(kind source.Kind) bool { return stem == kind.Resource || stem == strings.ToLower(kind.Name) }
	if slices.ContainsFunc(slices.Concat(CompleteKinds(Management), CompleteKinds(Tenant)), isNamed) {
		return []string{stem}
	}
	return []string{stem, source.HelmRelease.Resource}
}

// pathStems returns the folders and the file of a path, without endings such as an API group or .json.
// troubleshoot writes KIND-errors.json for a kind that it could not list.
func pathStems(name string) (stems []string) {
	for segment := range strings.SplitSeq(name, "/") {
		stem, _, _ := strings.Cut(segment, ".")
		stems = append(stems, strings.TrimSuffix(stem, "-errors"))
	}
	return stems
}
