package saved

import (
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/source"
)

const timestampFile = "collected.timestamp"

// layout is how to know the folder in which a tool has saved one cluster. All are then read alike.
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

// part is the files that belong together: one cluster's folder in a bundle, or all that are in no bundle.
type part struct {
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

// parts gives each file to the innermost bundle around it.
func (in *Input) parts() ([]*part, error) {
	byRoot := map[string]*part{"": {name: in.name}}
	for _, f := range in.files {
		for _, known := range layouts {
			if match := known.mark.FindStringSubmatch(f.path); match != nil && byRoot[match[1]] == nil {
				name := strings.TrimSuffix(f.name, strings.TrimPrefix(f.path, match[1]))
				byRoot[match[1]] = &part{name: name, root: match[1], layout: known}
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
	var parts []*part
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		parts = append(parts, byRoot[root])
	}
	if loose := parts[0]; len(parts) > 1 && len(loose.objects) == 0 {
		parts[1].skipped = append(parts[1].skipped, loose.skipped...)
		return parts[1:], nil
	}
	return parts, nil
}

func (p *part) add(f *file) error {
	if at, err := time.Parse(`"2006-01-02 15:04:05 MST"`, strings.TrimSpace(f.head)); err == nil {
		p.capturedAt = at.UTC()
	}
	inBundle := p.layout != nil
	switch {
	// A bundle's logs may quote any cluster's objects.
	case inBundle && (!savedName.MatchString(f.path) || errors.Is(f.failure, errNotRegular)):
	case inBundle && f.failure != nil:
		p.failed = append(p.failed, f)
	case f.failure == nil:
		p.objects = append(p.objects, f.objects...)
		for _, kind := range f.emptyLists {
			p.emptyLists = append(p.emptyLists, scope{kind, namespaceInPath(f.path, kind)})
		}
		return nil
	case f.fate == refused:
		return f.failure
	case f.fate == missed:
		p.failed = append(p.failed, f)
	}
	p.skipped = append(p.skipped, printable(f.name))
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

// cover adds what the part can be taken to have all of.
func (p *part) cover(c *coverage, isAlone bool) {
	if p.layout == nil && isAlone {
		c.isAssumed = true
		c.assume(CompleteKinds(c.role), p.objects)
		return
	}
	present := map[groupKind]bool{}
	for _, o := range p.objects {
		present[o.kind] = true
		if p.layout != nil && o.inList {
			c.complete[scope{o.kind, o.namespace}] = true
		}
	}
	if p.layout == nil || p.layout.savesWholeKinds {
		c.assume(slices.DeleteFunc(CompleteKinds(c.role), func(kind source.Kind) bool { return !present[groupKindOf(kind)] }), p.objects)
	}
	if p.layout != nil {
		for _, where := range p.emptyLists {
			c.complete[where] = true
		}
		p.coverAllNamespaces(c)
	}
}

// coverAllNamespaces completes the kinds that have an empty List for each of the cluster's Namespaces.
func (p *part) coverAllNamespaces(c *coverage) {
	if !c.complete[scope{kind: groupKindOf(source.Namespace)}] {
		return
	}
	namespaces := slices.DeleteFunc(slices.Clone(p.objects), func(o *object) bool { return !o.is(source.Namespace) })
	checked := map[groupKind]bool{}
	for _, where := range p.emptyLists {
		if !checked[where.kind] && !slices.ContainsFunc(namespaces, func(o *object) bool { return !c.complete[scope{where.kind, o.name}] }) {
			c.complete[scope{kind: where.kind}] = true
		}
		checked[where.kind] = true
	}
}
