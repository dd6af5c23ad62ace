package collect

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
)

// The kinds that a name can give, besides those of Cozystack's apps.
const (
	kindRelease           = "helmrelease"
	kindCluster           = "cluster"
	kindMachineDeployment = "machinedeployment"
	kindMachinePool       = "machinepool"
	kindMachine           = "machine"
	// These two are selected by startParents.
	kindPackage       = "package"
	kindKustomization = "kustomization"
)

var shortKinds = map[string]string{
	"pkg": kindPackage, "ks": kindKustomization,
	"hr": kindRelease, "cl": kindCluster, "md": kindMachineDeployment, "mp": kindMachinePool, "ma": kindMachine,
}

// isSpelling reports whether a word is the kind as kubectl takes it: in any letter case, plural, or with its group.
func isSpelling(word, kind string) bool {
	word, _, _ = strings.Cut(strings.ToLower(word), ".")
	kind = strings.ToLower(kind)
	return kind != "" && slices.Contains([]string{kind, kind + "s", kind + "es"}, word)
}

// builtInKind returns the kind that the word spells, or "" if it can only be an app's.
func builtInKind(word string) string {
	for short, kind := range shortKinds {
		if strings.EqualFold(word, short) || isSpelling(word, kind) {
			return kind
		}
	}
	return ""
}

// reading is one way to understand a NAME argument.
type reading struct {
	// kind is as typed, or empty for a release, an app or a Cluster.
	kind string
	// namespace is empty when the argument gives none.
	namespace, name string
}

var releasePrefixes = []string{"hr/", "helmrelease/", "helmreleases/", "helmrelease.helm.toolkit.fluxcd.io/"}

// readingsOf returns the readings in the order in which they are tried. A/B is a namespace before it is a kind.
func readingsOf(argument string) []reading {
	parts := strings.SplitN(argument, "/", 3)
	switch {
	case len(parts) == 1:
		return []reading{{name: argument}}
	case len(parts) == 3:
		return []reading{{kind: parts[0], namespace: parts[1], name: parts[2]}}
	case slices.Contains(releasePrefixes, parts[0]+"/") || parts[0] != strings.ToLower(parts[0]) || strings.Contains(parts[0], "."):
		return []reading{{kind: parts[0], name: parts[1]}}
	}
	return []reading{{namespace: parts[0], name: parts[1]}, {kind: parts[0], name: parts[1]}}
}

// SplitName returns the likeliest reading of a NAME argument. It is exact if the argument gives a kind or a namespace.
func SplitName(argument string) (namespace, name string, exact bool) {
	readings := readingsOf(argument)
	likeliest := readings[0]
	if last := readings[len(readings)-1]; builtInKind(last.kind) != "" {
		likeliest = last
	}
	return likeliest.namespace, likeliest.name, likeliest.kind != "" || likeliest.namespace != ""
}

// Select turns a command's arguments into a selection. home is the namespace of a name that gives none.
func Select(arguments []string, home string, everywhere bool, selector labels.Selector) Selection {
	selection := Selection{Namespace: home, Home: home, Names: arguments, Labels: selector}
	for at, argument := range arguments {
		namespace, _, _ := SplitName(argument)
		if namespace == "" {
			namespace = home
		}
		everywhere = everywhere || at > 0 && namespace != selection.Namespace
		selection.Namespace = namespace
	}
	if everywhere {
		selection.Namespace, selection.Home = "", ""
	}
	return selection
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

// nearest returns the candidate that a slip of the fingers would turn into the name, or "".
func nearest(name string, candidates []string) (best string) {
	allowed := min(2, len(name)/3)
	for _, candidate := range candidates {
		if distance := slips(strings.ToLower(name), candidate); distance <= allowed {
			best, allowed = candidate, distance-1
		}
	}
	return best
}

// slips counts the letters that must be added, dropped, changed or swapped.
func slips(typed, meant string) int {
	rows := make([][]int, len(typed)+1)
	for i := range rows {
		rows[i] = make([]int, len(meant)+1)
		for j := range rows[i] {
			switch {
			case i == 0 || j == 0:
				rows[i][j] = i + j
			case typed[i-1] == meant[j-1]:
				rows[i][j] = rows[i-1][j-1]
			case i > 1 && j > 1 && typed[i-2:i] == string([]byte{meant[j-1], meant[j-2]}):
				rows[i][j] = 1 + rows[i-2][j-2]
			default:
				rows[i][j] = 1 + min(rows[i-1][j], rows[i][j-1], rows[i-1][j-1])
			}
		}
	}
	return rows[len(typed)][len(meant)]
}
