package collect

import (
	"fmt"
	"slices"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/collect/parent"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// parents is the part of a run that reads what creates releases.
type parents struct {
	*run
	entries map[*parent.Parent]*facts.Entry
	order   []*parent.Parent
}

// indexOf starts the kind's index on this scope, once. A kind that nothing asks for is never listed.
func (r *run) indexOf(kind source.Kind, scope string) *read.Index[*parent.Parent] {
	return read.Cached(&r.parents, kind.Name, func() *read.Index[*parent.Parent] {
		return read.StartIndex(r.reads, kind.In(scope), parent.Decoder(kind), nil)
	})
}

func kustomizationOf(labels map[string]string) facts.Ref {
	const prefix = "kustomize.toolkit.fluxcd.io/"
	return read.Ref(source.Kustomization, labels[prefix+"namespace"], labels[prefix+"name"])
}

// kustomizationObstacles follows a release to the Kustomization that its labels name.
func (r *run) kustomizationObstacles(api read.API, release *flux.Release) []facts.Obstacle {
	ref := kustomizationOf(release.Labels)
	namespace := ref.Namespace
	if namespace == "" {
		return nil
	}
	index := r.indexOf(source.Kustomization, api.Scope(namespace))
	if m, found := facts.Find(index.Found(namespace), func(m *parent.Parent) bool { return m.Ref == ref }).Get(); found {
		return m.Obstacles(api)
	}
	index.NoteFailure(api, namespace)
	return nil
}

// list returns what arrived, which after an error may not be all.
func (a *parents) list(kind source.Kind, namespace string) ([]*parent.Parent, error) {
	index := a.indexOf(kind, namespace)
	return index.All(namespace), index.Of(namespace).Err
}

// addParents adds the Packages and Kustomizations that were named, or are in scope and not Ready.
func (r *run) addParents(result *Result) error {
	a := &parents{run: r, entries: map[*parent.Parent]*facts.Entry{}}
	for _, scope := range a.wholeScopes {
		a.selectUnready(scope)
	}
	if err := a.selectNamed(); err != nil {
		return err
	}
	for at := 0; at < len(a.order); at++ {
		a.addDependencies(a.order[at])
	}
	sessions := read.Map(a.order, func(m *parent.Parent) *read.Session {
		session := a.reads.NewSession(func() {})
		m.Examine(session.Management)
		return session
	})
	for at, m := range a.order {
		e := a.entries[m]
		e.Selected = e.Selected && (len(a.namedParents) > 0 || !m.Rechecking(a.Now))
		e.Unread = append(e.Unread, sessions[at].Close()...)
		result.Entries, result.Scrubbers[e.Ref] = append(result.Entries, e), sessions[at].Scrubber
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
	if a.selection.matches(m.Labels) {
		a.entryFor(m).Selected = true
	}
}

// selectUnready takes what is in scope. A Package is in a namespace's scope if it owns a release there.
func (a *parents) selectUnready(namespace string) {
	unready := a.unready(source.Kustomization, namespace)
	owners := map[facts.Ref]bool{}
	for _, release := range a.index.releases.Found(namespace) {
		if release.Package != nil {
			owners[*release.Package] = true
		}
	}
	if namespace == "" || len(owners) > 0 {
		isElsewhere := func(m *parent.Parent) bool { return namespace != "" && !owners[m.Ref] }
		unready = append(unready, slices.DeleteFunc(a.unready(source.Package, ""), isElsewhere)...)
	}
	for _, m := range unready {
		a.choose(m)
	}
}

// unready returns what was listed and is not Ready, and says in the result if there may be more.
func (a *parents) unready(kind source.Kind, namespace string) []*parent.Parent {
	listed, err := a.list(kind, namespace)
	if source.Failed(err) {
		a.noteUnread(kind.Name+"s, which create releases", err)
	}
	return facts.Filter(listed, func(m *parent.Parent) bool { return !m.Ready.IsTrue() })
}

func (a *parents) selectNamed() error {
	for _, ref := range a.namedParents {
		kind := read.KindOf(ref)
		listed, err := a.list(kind, ref.Namespace)
		matches := facts.Filter(listed, func(m *parent.Parent) bool { return m.Ref.Name == ref.Name })
		switch {
		case len(matches) == 1:
			a.choose(matches[0])
		case len(matches) > 1:
			return ambiguous(ref.Name, len(matches))
		case err != nil:
			return fmt.Errorf("cannot list %ss: %w", kind.Name, err)
		case !a.selection.SkipMissing:
			return fmt.Errorf("%s not found", ref.Full())
		}
	}
	return nil
}

// addDependencies resolves what a parent waits for, and gives those that are not Ready an entry.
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
