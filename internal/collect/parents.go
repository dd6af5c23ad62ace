package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/collect/parent"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// parentNamed reads an argument such as package/NAME, ks/NAME or kustomization/NAMESPACE/NAME.
func parentNamed(argument string) (facts.Ref, bool) {
	readings := readingsOf(argument)
	switch last := readings[len(readings)-1]; builtInKind(last.kind) {
	case kindPackage:
		return read.RefIn(facts.Management, source.Package, "", last.name), true
	case kindKustomization:
		return read.RefIn(facts.Management, source.Kustomization, last.namespace, last.name), true
	}
	return facts.Ref{}, false
}

// parents is the part of a run that reads what creates releases.
type parents struct {
	*run
	selection Selection
	// indexes are by the name of their kind. A kind that nothing asks for is never listed.
	indexes map[string]*read.Index[*parent.Parent]
	entries map[*parent.Parent]*facts.Entry
	order   []*parent.Parent
}

// startParents begins to read what creates releases, and returns the function that adds it to the result.
func (r *run) startParents(selection Selection) func(*Result) error {
	a := &parents{run: r, selection: selection, indexes: map[string]*read.Index[*parent.Parent]{}, entries: map[*parent.Parent]*facts.Entry{}}
	if len(selection.Names) == 0 {
		a.indexOf(source.Kustomization, selection.Namespace)
		if selection.Namespace == "" {
			a.indexOf(source.Package, "")
		}
	}
	return a.addTo
}

// indexOf starts the kind's index on this scope, unless it has been started.
func (a *parents) indexOf(kind source.Kind, scope string) *read.Index[*parent.Parent] {
	if a.indexes[kind.Name] == nil {
		decode := parent.DecodeKustomization
		if kind.Is(source.Package) {
			decode = parent.DecodePackage
		}
		a.indexes[kind.Name] = read.StartIndex(a.reads, kind, scope, decode)
	}
	return a.indexes[kind.Name]
}

// list returns what arrived, which after an error may not be all.
func (a *parents) list(kind source.Kind, namespace string) ([]*parent.Parent, error) {
	index := a.indexOf(kind, namespace)
	return slices.Collect(index.All(namespace)), index.Of(namespace).Err
}

func (a *parents) addTo(result *Result) error {
	if len(a.selection.Names) == 0 {
		a.selectUnready(result)
	} else if err := a.selectNamed(result); err != nil {
		return err
	}
	for at := 0; at < len(a.order); at++ {
		a.addDependencies(a.order[at])
	}
	sessions := make(map[*parent.Parent]*read.Session, len(a.order))
	for _, m := range a.order {
		sessions[m] = a.reads.NewSession(func() {})
	}
	read.ForEach(a.order, func(m *parent.Parent) { m.Examine(sessions[m].Management) })
	for _, m := range a.order {
		e := a.entries[m]
		e.Selected = e.Selected && (len(a.selection.Names) > 0 || !m.Rechecking(a.Now))
		e.Unread = append(e.Unread, sessions[m].Close()...)
		result.Entries, result.Scrubbers[e.Ref] = append(result.Entries, e), sessions[m].Scrubber
	}
	return nil
}

func (a *parents) entryFor(m *parent.Parent) *facts.Entry {
	if a.entries[m] == nil {
		a.entries[m], a.order = &facts.Entry{Ref: m.Ref, Created: m.Created, Parent: &m.Parent}, append(a.order, m)
	}
	return a.entries[m]
}

func (a *parents) choose(m *parent.Parent) {
	if a.selection.Labels == nil || a.selection.Labels.Matches(labels.Set(m.Labels)) {
		a.entryFor(m).Selected = true
	}
}

// selectUnready takes what is in scope. A Package is in a namespace's scope if it owns a release there.
func (a *parents) selectUnready(result *Result) {
	namespace := a.selection.Namespace
	unready := a.unready(result, source.Kustomization, namespace)
	owners := map[facts.Ref]bool{}
	for _, release := range a.index.releases.Found(namespace) {
		if release.Package != nil {
			owners[*release.Package] = true
		}
	}
	if namespace == "" || len(owners) > 0 {
		isElsewhere := func(m *parent.Parent) bool { return namespace != "" && !owners[m.Ref] }
		unready = append(unready, slices.DeleteFunc(a.unready(result, source.Package, ""), isElsewhere)...)
	}
	for _, m := range unready {
		a.choose(m)
	}
}

// unready returns what was listed and is not Ready, and says in the result if there may be more.
func (a *parents) unready(result *Result, kind source.Kind, namespace string) []*parent.Parent {
	listed, err := a.list(kind, namespace)
	if err != nil && !errors.Is(err, source.ErrNotServed) && !errors.Is(err, source.ErrNotSaved) {
		result.Unread = append(result.Unread, facts.Unread{What: kind.Name + "s, which create releases", Reason: err.Error()})
		result.Incomplete = true
	}
	return slices.DeleteFunc(listed, func(m *parent.Parent) bool { return m.Ready.IsTrue() })
}

func (a *parents) selectNamed(result *Result) error {
	for _, argument := range a.selection.Names {
		ref, is := parentNamed(argument)
		// A namespace may be called "package", and then NAMESPACE/NAME comes first.
		if !is || slices.ContainsFunc(result.Entries, func(e *facts.Entry) bool { return e.Ref.Path() == argument }) {
			continue
		}
		kind := read.KindOf(ref)
		if !kind.ClusterScoped {
			ref.Namespace = cmp.Or(ref.Namespace, a.selection.Home)
		}
		listed, err := a.list(kind, ref.Namespace)
		matches := slices.DeleteFunc(listed, func(m *parent.Parent) bool { return m.Ref.Name != ref.Name })
		switch {
		case len(matches) == 1:
			a.choose(matches[0])
		case len(matches) > 1:
			return fmt.Errorf("%q is ambiguous: %d namespaces have one of that name; give one with -n", argument, len(matches))
		case err != nil:
			return fmt.Errorf("cannot list %ss: %w", kind.Name, err)
		case !a.selection.SkipMissing:
			return fmt.Errorf("%s not found", ref.Full())
		}
	}
	return nil
}

// addDependencies resolves what holds a maker, and gives those that are not Ready an entry.
func (a *parents) addDependencies(m *parent.Parent) {
	for at := range m.Dependencies {
		dependency := &m.Dependencies[at]
		ref := dependency.Ref
		beside, err := a.list(read.KindOf(ref), ref.Namespace)
		switch found := slices.IndexFunc(beside, func(other *parent.Parent) bool { return other.Ref == ref }); {
		case found >= 0:
			dependency.Parent = facts.Known(&beside[found].Parent)
			if !beside[found].Ready.IsTrue() {
				a.entryFor(beside[found])
			}
		case err == nil:
			dependency.Parent = facts.Absent[*facts.Parent]()
		default:
			dependency.Parent = facts.Unknown[*facts.Parent](err.Error())
			a.entries[m].Unread = append(a.entries[m].Unread, read.NewUnread(ref.Full(), err))
		}
	}
}
