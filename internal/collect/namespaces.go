package collect

import (
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
		isItsRelease := func(e *facts.Entry) bool { return e.Ref == kube.ReleaseOf(namespace.Labels) && e.Release.Deleting() }
		if namespace.DeletionTimestamp == nil || !r.selection.matches(namespace.Labels) || slices.ContainsFunc(result.Entries, isItsRelease) {
			continue
		}
		session := r.reads.NewSession(func() {})
		e := &facts.Entry{Ref: read.RefOf(source.Namespace, &namespace.ObjectMeta), Created: namespace.CreationTimestamp.Time, Selected: true}
		e.Terminating = kube.Check(session.Management, e.Ref).OrZero()
		e.Unread, result.Scrubbers[e.Ref] = session.Close(), session.Scrubber
		result.Entries = append(result.Entries, e)
	}
}

func (r *run) namespacesIn(scope string) (namespaces []*metav1.PartialObjectMetadata, err error) {
	add := func(raw []byte, err error) error {
		namespace, err := read.Decoded[metav1.PartialObjectMetadata](raw, err)
		if err == nil {
			namespaces = append(namespaces, namespace)
		}
		return err
	}
	if scope != "" {
		err = add(r.reads.Source.Get(r.reads.Context, source.Namespace, "", scope))
		return namespaces, err
	}
	query := source.Query{Kind: source.Namespace, MetadataOnly: true}
	err = r.reads.Source.List(r.reads.Context, query, func(raw []byte) error { return add(raw, nil) })
	return namespaces, err
}
