package saved

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"cozy-diagnose/internal/source"
)

// damage has the error of each file that was meant to hold objects and cannot be read. That is a failed read, and
// not a choice of what to save. Only its path says what it held, so any word of that may be its kind or namespace.
type damage map[pathKey]error

type pathKey struct{ kind, namespace string }

func (d damage) of(kind source.Kind, namespace string) error {
	singular := strings.ToLower(kind.Name)
	return cmp.Or(d[pathKey{singular, namespace}], d[pathKey{cmp.Or(kind.Resource, singular+"s"), namespace}])
}

func (d damage) add(p *part, f *file) {
	// cozyreport puts Helm's record beside each release, and asks for kinds that a cluster need not have.
	if path.Base(f.path) == "helm-release.json" || strings.Contains(f.failure.Error(), noSuchKind) {
		return
	}
	words := pathWords(strings.TrimPrefix(f.path, p.root+"/"))
	// A bundle's first folder is a namespace, or a section such as "cluster".
	kinds := words[1:]
	if p.layout == nil {
		words = words[max(0, len(words)-2):]
		kinds = kindsOfLooseFile(words[len(words)-1])
	}
	err := fmt.Errorf("the saved input is incomplete: %w", f.failure)
	for _, kind := range kinds {
		for _, namespace := range append(words, "") {
			d[pathKey{kind, namespace}] = err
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

// pathWords returns the folders and the file of a path, without endings such as an API group or .json.
// troubleshoot writes KIND-errors.json for a kind that it could not list.
func pathWords(name string) (words []string) {
	for segment := range strings.SplitSeq(name, "/") {
		stem, _, _ := strings.Cut(segment, ".")
		words = append(words, strings.TrimSuffix(stem, "-errors"))
	}
	return words
}
