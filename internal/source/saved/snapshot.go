package saved

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
)

// Snapshot answers each read as it was answered when the snapshot was made. It is the source.Connector for its other
// clusters.
type Snapshot struct {
	Index
	Source source.Reader
	others map[ClusterKey]*replay
}

// ClusterKey identifies a cluster other than the management cluster.
type ClusterKey struct {
	Name     string
	IsTenant bool
}

func (f *file) isIndex() bool { return f.index != nil }

// IsSnapshot reports whether the input is a snapshot, packed or not.
func (in *Input) IsSnapshot() bool { return slices.ContainsFunc(in.files, (*file).isIndex) }

// Snapshot opens an input for which IsSnapshot holds.
func (in *Input) Snapshot() (*Snapshot, error) {
	index := in.files[slices.IndexFunc(in.files, (*file).isIndex)]
	if version := index.index.text("apiVersion"); version != IndexVersion {
		return nil, inFile(in.name, fmt.Errorf(
			"this snapshot has the format %.40q, and this release reads only %s; upgrade the plugin", version, IndexVersion))
	}
	s := &Snapshot{others: map[ClusterKey]*replay{}}
	if err := source.Decode(encode(index.index), &s.Index); err != nil {
		return nil, inFile(index.name, err)
	}
	if s.CapturedAt.IsZero() || s.Management.File == "" {
		return nil, inFile(index.name, errors.New("the index is incomplete or was cut short"))
	}
	unused := map[string]*file{}
	for _, f := range in.files {
		if f != index {
			unused[f.path] = f
		}
	}
	for i, cluster := range slices.Concat([]Cluster{s.Management}, s.Clusters) {
		r := &replay{Cluster: cluster, errs: map[Request]error{}}
		if err := r.open(index, unused); err != nil {
			return nil, err
		}
		if i == 0 {
			s.Source = r
		} else {
			s.others[ClusterKey{cluster.Name, cluster.IsTenant}] = r
		}
	}
	for _, f := range in.files {
		if unused[f.path] == f && f.failure == nil {
			return nil, inFile(f.name, errors.New("a snapshot cannot be mixed with other input; give it to --from, by itself"))
		}
	}
	return s, nil
}

func (s *Snapshot) HasOverride() bool { return s.Question.TenantGiven }

func (s *Snapshot) Connect(_ context.Context, target source.Target) (source.Connection, error) {
	other := s.others[ClusterKey{target.Name, target.IsTenant}]
	switch {
	case other == nil:
		return nil, notSaved("it is not in the snapshot")
	case other.Error != "":
		return nil, source.Because(outcomeErrors[other.Outcome], other.Error)
	}
	return connection{other}, nil
}

// replay is one cluster of a snapshot.
type replay struct {
	Cluster
	*catalogue
	// errs has the error of each read, which is nil if it succeeded. The keys have no outcome.
	errs map[Request]error
}

func (r *replay) open(index *file, unused map[string]*file) error {
	for _, read := range r.Reads {
		key := read
		key.Outcome, key.Error = "", ""
		r.errs[key] = read.err()
	}
	if r.Error != "" {
		return nil
	}
	name := path.Join(path.Dir(index.path), r.File)
	objects := unused[name]
	switch {
	case objects == nil:
		return inFile(index.name, fmt.Errorf("the snapshot lacks its file %.80q; give the whole archive or folder", r.File))
	case objects.failure != nil:
		return objects.failure
	}
	delete(unused, name)
	r.catalogue = newCatalogue(objects.objects)
	return nil
}

func (r *replay) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	kind, namespace = resolve(kind, namespace)
	found := r.find(kind, namespace, name)
	err, wasRead := r.errs[Request{Group: kind.Group, Kind: kind.Name, Namespace: namespace, Name: name}]
	switch {
	case err != nil:
		return nil, err
	case found != nil:
		return bytes.Clone(found.json), nil
	case !wasRead && r.listed(source.Query{Kind: kind, Namespace: namespace, MetadataOnly: true}):
		return nil, source.ErrNotFound
	}
	return nil, notSaved("it is not in the snapshot")
}

func (r *replay) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	query.Kind, query.Namespace = resolve(query.Kind, query.Namespace)
	if err := r.eachMatch(ctx, query, each); err != nil {
		return err
	}
	if err, wasRead := r.errs[ListRequest(query)]; wasRead || r.listed(query) {
		return err
	}
	return notSaved("not all of those %s are in the snapshot", query.Kind)
}

func (r *replay) Discover(ctx context.Context, word string) ([]metav1.GroupKind, error) {
	kinds, err := r.catalogue.Discover(ctx, word)
	return slices.Concat(r.Kinds[strings.ToLower(word)], kinds), err
}

// listed reports whether the snapshot has a successful list that is at least as wide as the query.
func (r *replay) listed(query source.Query) bool {
	wider := ListRequest(query)
	for _, wider.Namespace = range []string{query.Namespace, ""} {
		for _, wider.Labels = range []string{query.Labels, ""} {
			for _, wider.MetadataOnly = range []bool{query.MetadataOnly, false} {
				if err, wasRead := r.errs[wider]; wasRead && err == nil {
					return true
				}
			}
		}
	}
	return false
}
