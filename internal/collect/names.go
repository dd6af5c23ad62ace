package collect

import (
	"cmp"
	"strings"

	"github.com/hbollon/go-edlib"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// indexedKinds are those whose names are looked up in lists that a run makes anyway.
var indexedKinds = []source.Kind{
	source.HelmRelease, source.Package, source.Kustomization,
	source.Cluster, source.MachineDeployment, source.MachinePool, source.Machine,
}

// indexedKind returns the one that the word spells, or the zero Kind.
func indexedKind(word string) source.Kind {
	return facts.Find(indexedKinds, func(kind source.Kind) bool { return kind.IsSpelled(word) }).OrZero()
}

// reading is one way to understand a NAME argument.
type reading struct {
	// kind is as typed, or empty for a release, an app or a Cluster.
	kind string
	// namespace is empty when the argument gives none.
	namespace, name string
}

// readingsOf returns the readings in the order in which they are tried. A/B is a namespace before it is a kind.
func readingsOf(argument string) []reading {
	parts := strings.SplitN(argument, "/", 3)
	switch {
	case len(parts) == 1:
		return []reading{{name: argument}}
	case len(parts) == 3:
		return []reading{{kind: parts[0], namespace: parts[1], name: parts[2]}}
	case source.HelmRelease.IsSpelled(parts[0]) || parts[0] != strings.ToLower(parts[0]) || strings.Contains(parts[0], "."):
		return []reading{{kind: parts[0], name: parts[1]}}
	}
	return []reading{{namespace: parts[0], name: parts[1]}, {kind: parts[0], name: parts[1]}}
}

// SplitName returns the likeliest reading of a NAME argument. It is exact if the argument gives a kind or a namespace.
func SplitName(argument string) (namespace, name string, exact bool) {
	readings := readingsOf(argument)
	likeliest := readings[0]
	if last := readings[len(readings)-1]; indexedKind(last.kind).Name != "" {
		likeliest = last
	}
	return likeliest.namespace, likeliest.name, likeliest.kind != "" || likeliest.namespace != ""
}

// Select turns a command's arguments into a selection. home is the namespace of a name that gives none.
func Select(arguments []string, home string, everywhere bool, selector labels.Selector) Selection {
	selection := Selection{Namespace: home, Home: home, Names: arguments, Labels: selector}
	if everywhere {
		selection.Home = ""
	}
	for at, argument := range arguments {
		namespace, _, _ := SplitName(argument)
		// In pod/NAME, the first word is seldom a namespace.
		if namespace == "" || source.KindsSpelled(namespace) != nil {
			namespace = home
		}
		everywhere = everywhere || at > 0 && namespace != selection.Namespace
		selection.Namespace = namespace
	}
	if everywhere {
		selection.Namespace = ""
	}
	return selection
}

// scopeOf is the namespace in whose indexes a name is looked up, or empty for all.
func (s Selection) scopeOf(as reading) string {
	if as.kind == "" || s.Namespace == "" {
		return cmp.Or(as.namespace, s.Namespace)
	}
	return cmp.Or(as.namespace, s.Home)
}

// Only selects exactly these entries, within one namespace if they share it.
func Only(entries ...facts.Ref) Selection {
	selection := Selection{Namespace: entries[0].Namespace, SkipMissing: true}
	for _, entry := range entries {
		selection.Names = append(selection.Names, strings.TrimPrefix(strings.ToLower(entry.Kind)+"/"+entry.Path(), "/"))
		if entry.Namespace != selection.Namespace {
			selection.Namespace = ""
		}
	}
	return selection
}

// Nearest returns the candidate of which the name is most likely a typo, or "".
func Nearest(name string, candidates []string) (best string) {
	allowed := min(2, len(name)/3)
	for _, candidate := range candidates {
		if distance := edlib.OSADamerauLevenshteinDistance(strings.ToLower(name), strings.ToLower(candidate)); distance <= allowed {
			best, allowed = candidate, distance-1
		}
	}
	return best
}
