package saved

import (
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

const timestampFile = "collected.timestamp"

// layout recognises the folder in which a support-bundle tool has saved one cluster.
type layout struct {
	// mark matches the path of a file that only this tool writes. Its group is the cluster's folder.
	mark *regexp.Regexp
	// savesWholeKinds is set if one object of a kind shows that the tool saved them all.
	savesWholeKinds bool
}

var layouts = []*layout{
	{regexp.MustCompile(`^(.*)/` + regexp.QuoteMeta(timestampFile) + `$`), true},       // crust-gather
	{regexp.MustCompile(`^(.*)/cluster-resources/`), true},                             // troubleshoot
	{regexp.MustCompile(`^(.*)/kubernetes/(?:helmreleases|namespaces)\.txt$`), false},  // cozyreport
	{regexp.MustCompile(`^(.*)/[^/]+/replication-controllers\.(?:json|yaml)$`), false}, // kubectl cluster-info dump
}

// fileGroup is the files that belong together: one cluster's folder in a bundle, or all that are in no bundle.
type fileGroup struct {
	// name is for messages, and root the path of the bundle's folder.
	name, root string
	// layout is nil outside a bundle.
	layout  *layout
	objects []*object
	// emptyLists are the scopes that a bundle shows to be empty.
	emptyLists []scope
	capturedAt time.Time
	skipped    []string
	// failed are the files that were meant to hold objects, and cannot be read.
	failed []*file
}

// groups assigns each file to the innermost bundle that contains it.
func (in *Input) groups() ([]*fileGroup, error) {
	byRoot := map[string]*fileGroup{"": {name: in.name}}
	for _, f := range in.files {
		for _, known := range layouts {
			if match := known.mark.FindStringSubmatch(f.path); match != nil && byRoot[match[1]] == nil {
				name := strings.TrimSuffix(f.name, strings.TrimPrefix(f.path, match[1]))
				byRoot[match[1]] = &fileGroup{name: name, root: match[1], layout: known}
			}
		}
	}
	for _, f := range in.files {
		root := f.path
		for byRoot[root] == nil {
			root = root[:max(0, strings.LastIndexByte(root, '/'))]
		}
		if err := byRoot[root].add(f); err != nil {
			return nil, err
		}
	}
	groups := facts.MapSlice(slices.Sorted(maps.Keys(byRoot)), func(root string) *fileGroup { return byRoot[root] })
	if loose := groups[0]; len(groups) > 1 && len(loose.objects) == 0 {
		groups[1].skipped = append(groups[1].skipped, loose.skipped...)
		return groups[1:], nil
	}
	return groups, nil
}

func (g *fileGroup) add(f *file) error {
	if at, err := time.Parse(`"2006-01-02 15:04:05 MST"`, strings.TrimSpace(f.head)); err == nil {
		g.capturedAt = at.UTC()
	}
	inBundle := g.layout != nil
	switch {
	// A bundle's logs may quote any cluster's objects.
	case inBundle && (!savedName.MatchString(f.path) || errors.Is(f.failure, errNotRegular)):
	case inBundle && f.failure != nil:
		g.failed = append(g.failed, f)
	case f.failure == nil:
		g.objects = append(g.objects, f.objects...)
		for _, kind := range f.emptyLists {
			g.emptyLists = append(g.emptyLists, scope{kind, namespaceInPath(f.path, kind)})
		}
		return nil
	case f.handling == refused:
		return f.failure
	case f.handling == failedSave:
		g.failed = append(g.failed, f)
	}
	g.skipped = append(g.skipped, printable(f.name))
	return nil
}

// namespaceInPath reads the namespace of an empty List from KIND/NAMESPACE.json or NAMESPACE/KIND.json.
func namespaceInPath(name string, kind groupKind) string {
	if kind.kind().ClusterScoped {
		return ""
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if strings.EqualFold(strings.ReplaceAll(stem, "-", ""), kind.name+"s") {
		return path.Base(path.Dir(name))
	}
	return stem
}

// cover records the scopes of which the group is taken to have every object.
func (g *fileGroup) cover(c *coverage, isAlone bool) {
	if g.layout == nil && isAlone {
		c.isAssumed = true
		c.assume(CompleteKinds(c.role), g.objects)
		return
	}
	present := map[groupKind]bool{}
	for _, o := range g.objects {
		present[o.kind] = true
		if g.layout != nil && o.inList {
			c.complete[scope{o.kind, o.namespace}] = true
		}
	}
	if g.layout == nil || g.layout.savesWholeKinds {
		isAbsent := func(kind source.Kind) bool { return !present[groupKindOf(kind)] }
		c.assume(slices.DeleteFunc(CompleteKinds(c.role), isAbsent), g.objects)
	}
	if g.layout != nil {
		for _, where := range g.emptyLists {
			c.complete[where] = true
		}
		g.coverAllNamespaces(c)
	}
}

// coverAllNamespaces completes the kinds that have an empty List for each of the cluster's Namespaces.
func (g *fileGroup) coverAllNamespaces(c *coverage) {
	if !c.complete[scopeOf(source.Namespace, "")] {
		return
	}
	namespaces := facts.Filter(g.objects, func(o *object) bool { return o.is(source.Namespace) })
	checked := map[groupKind]bool{}
	for _, where := range g.emptyLists {
		isUncovered := func(namespace *object) bool { return !c.complete[scope{where.kind, namespace.name}] }
		if !checked[where.kind] && !slices.ContainsFunc(namespaces, isUncovered) {
			c.complete[scope{kind: where.kind}] = true
		}
		checked[where.kind] = true
	}
}
