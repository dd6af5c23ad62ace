package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// errAllNamespaces makes Collect start again with cluster-wide lists.
var errAllNamespaces = errors.New("the selection spans all namespaces")

// findObject tries each kind that the name spells, and asks discovery last. It returns nil, nil if there is none.
func (r *run) findObject(as reading) (object *kube.Object, err error) {
	tried := slices.Clone(indexedKinds)
	find := func(kind source.Kind) bool {
		if slices.Contains(tried, kind) {
			return false
		}
		var failure error
		object, failure = r.getObject(kind, cmp.Or(as.namespace, r.selection.Home), as.name)
		tried, err = append(tried, kind), cmp.Or(err, failure)
		return object != nil
	}
	if slices.ContainsFunc(source.KindsSpelled(as.kind), find) {
		return object, nil
	}
	discovered, failure := source.Discover(r.reads.Context, r.Management, as.kind)
	for _, kind := range discovered {
		if find(source.KindOf(kind.Group, "", kind.Kind)) {
			return object, nil
		}
	}
	if failure != nil {
		err = cmp.Or(err, fmt.Errorf("cannot tell whether %q is a kind: %w", as.kind, failure))
	}
	return nil, err
}

// getObject looks in every namespace if it is given none.
func (r *run) getObject(kind source.Kind, namespace, name string) (*kube.Object, error) {
	ref := read.Ref(kind, namespace, name)
	return read.Remember(&r.objects, ref.Group+ref.Full(), func() (*kube.Object, error) {
		var found []*kube.Object
		var err error
		if namespace == "" && !kind.ClusterScoped || source.RoleLists(kind) && !source.RoleGets(kind) {
			query := source.Query{Kind: kind, Namespace: ref.Namespace, MetadataOnly: true}
			found, err = r.listObjects(query, func(object *kube.Object) bool { return object.Ref.Name == name })
		} else if raw, failure := r.reads.Source.Get(r.reads.Context, kind, namespace, name); failure != nil {
			err = failure
		} else {
			return kube.DecodeObject(kind, raw)
		}
		switch {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return nil, ambiguous(name, len(found))
		case kind.ClusterScoped && errors.Is(err, source.ErrNotFound):
			return nil, fmt.Errorf("%s %q %w", kind.Name, name, err)
		case unlessNotServed(err) == nil || errors.Is(err, source.ErrNotFound):
			return nil, r.notFound(kind.Name, name, ref.Namespace, nil)
		}
		return nil, fmt.Errorf("cannot read %s: %w", ref.Full(), err)
	})
}

func (r *run) listObjects(query source.Query, wanted func(*kube.Object) bool) (found []*kube.Object, err error) {
	err = r.reads.Source.List(r.reads.Context, query, func(raw []byte) error {
		object, err := kube.DecodeObject(query.Kind, raw)
		if err == nil && wanted(object) {
			found = append(found, object)
		}
		return err
	})
	return found, err
}

// lineage returns an object's owners, the topmost first, and then the object. Of an owner that is gone or cannot be
// read, it has only the name.
func (r *run) lineage(object *kube.Object) (chain []*kube.Object, err error) {
	for !slices.Contains(chain, object) {
		chain = slices.Insert(chain, 0, object)
		owner := object.Owner
		if owner.IsZero() || r.entryAt(object.Ref) != nil {
			break
		}
		if r.entryAt(owner) == nil {
			if object, err = r.getObject(read.KindOf(owner), owner.Namespace, owner.Name); err == nil {
				continue
			}
		}
		object = &kube.Object{Ref: owner}
	}
	if errors.Is(err, source.ErrNotFound) {
		err = nil
	}
	return chain, err
}

// entryOfLineage goes by owners, and then by labels.
func (r *run) entryOfLineage(chain []*kube.Object) []match {
	candidates := []facts.Ref{chain[0].Ref}
	for _, object := range chain {
		candidates = append(candidates, ownersByLabel(object)...)
	}
	for _, ref := range candidates {
		if found := r.entryAt(ref); found != nil {
			return found[:1]
		}
	}
	return nil
}

// ownersByLabel returns what an object's labels name, the most exact first.
func ownersByLabel(object *kube.Object) []facts.Ref {
	beside := func(kind source.Kind, label string) facts.Ref {
		return read.Ref(kind, object.Ref.Namespace, object.Labels[label])
	}
	return []facts.Ref{
		kube.ReleaseOf(object.Labels),
		beside(source.Cluster, "cluster.x-k8s.io/cluster-name"),
		beside(source.Cluster, "kamaji.clastix.io/name"),
		beside(cozystack.AppKind(object.Labels), cozystack.LabelAppName),
		// A StatefulSet's claims have no owner, and only the labels of its selector.
		beside(source.HelmRelease, "app.kubernetes.io/instance"),
	}
}

// entryAt returns the entry of a release, an app or a Cluster API object.
func (r *run) entryAt(ref facts.Ref) []match {
	isIndexed := ref.Group == cozystack.TenantApp.Group || slices.Contains(indexedKinds, read.KindOf(ref))
	if !isIndexed || ref.Name == "" || ref.Namespace == "" {
		return nil
	}
	named, _ := r.directory(ref.Kind+"."+ref.Group, ref.Namespace)
	return named[ref.Name]
}

func (r *run) selectOwner(object *kube.Object) ([]match, error) {
	chain, err := r.lineage(object)
	found := r.entryOfLineage(chain)
	parent := kustomizationOf(chain[0].Labels)
	switch err = cmp.Or(err, r.index.releasesErr(object.Ref.Namespace)); {
	case found != nil:
		return found, nil
	case parent.Name != "":
		r.namedParents = append(r.namedParents, parent)
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("cannot tell what %s belongs to: %w", object.Ref.Full(), err)
	}
	return nil, fmt.Errorf("%s belongs to no release or cluster: neither its owners nor its labels lead to one",
		object.Ref.Full())
}

// selectOnNode returns the entries that have a Pod on the Node.
func (r *run) selectOnNode(name string) (all []match, err error) {
	if r.selection.Namespace != "" {
		return nil, errAllNamespaces
	}
	pods, unread := r.listObjects(source.Pod.In(""), func(pod *kube.Object) bool { return pod.Node == name })
	// The owners are remembered, so this reads them in parallel for the loop below.
	read.ForEach(pods, func(pod *kube.Object) { _, _ = r.lineage(pod) })
	for _, pod := range pods {
		chain, err := r.lineage(pod)
		found := r.entryOfLineage(chain)
		if all = append(all, found...); found == nil {
			unread = cmp.Or(unread, err)
		}
	}
	if len(all) > 0 {
		r.noteUnread("what else runs on Node "+name, unread)
		return all, nil
	}
	if err := cmp.Or(r.index.releasesErr(""), unread); err != nil {
		return nil, fmt.Errorf("cannot tell what runs on Node %s: %w", name, err)
	}
	_, err = r.getObject(source.Node, "", name)
	return nil, cmp.Or(err, fmt.Errorf("no release or cluster has a Pod on Node %s", name))
}
