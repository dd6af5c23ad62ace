package collect

import (
	"errors"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// addTerminatingNamespaces gives an entry to each Namespace in scope that is being deleted, unless a release in the
// report answers for it. One that still has a release which is not being deleted is not terminating.
func (r *run) addTerminatingNamespaces(scope string, result *Result) {
	stays := func(e *facts.Entry) bool {
		return e.Ref.Namespace == scope && e.Release != nil && !e.Release.Deleting()
	}
	if slices.ContainsFunc(result.Entries, stays) {
		return
	}
	namespaces, err := r.namespacesIn(scope)
	if err != nil && !errors.Is(err, source.ErrNotSaved) && !errors.Is(err, source.ErrNotFound) {
		r.noteUnread("Namespaces, which may be stuck terminating", err)
	}
	for _, namespace := range namespaces {
		meta := &namespace.Metadata
		isItsRelease := func(e *facts.Entry) bool { return e.Ref == kube.ReleaseOf(meta.Labels) && e.Release.Deleting() }
		if meta.Deleted == nil || !r.selection.matches(meta.Labels) || slices.ContainsFunc(result.Entries, isItsRelease) {
			continue
		}
		session := r.reads.NewSession(func() {})
		e := &facts.Entry{Ref: read.Ref(source.Namespace, "", meta.Name), Created: meta.Created.Time, Selected: true}
		e.Terminating = kube.Check(session.Management, e.Ref).OrZero()
		e.Unread, result.Scrubbers[e.Ref] = session.Close(), session.Scrubber
		result.Entries = append(result.Entries, e)
	}
}

func (r *run) namespacesIn(scope string) ([]*read.Object, error) {
	if scope == "" {
		query := source.Query{Kind: source.Namespace, MetadataOnly: true}
		return read.FetchAll(r.reads.Context, r.reads.Source, query, read.Decode[read.Object])
	}
	one, err := read.Fetch[read.Object](r.reads.Context, r.reads.Source, read.Ref(source.Namespace, "", scope))
	if err != nil {
		return nil, err
	}
	return []*read.Object{one}, nil
}
