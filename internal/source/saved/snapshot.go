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

// Snapshot answers each read as it was answered when the snapshot was made. It is also the way to its other clusters.
type Snapshot struct {
	Index
	Source source.Reader
	others map[clusterName]*replay
}

var _ source.Connector = (*Snapshot)(nil)

type clusterName struct {
	name     string
	isTenant bool
}

func (f *file) isIndex() bool { return f.index != nil }

// IsSnapshot reports whether the input is a snapshot, packed or not.
func (in *Input) IsSnapshot() bool { return slices.ContainsFunc(in.files, (*file).isIndex) }

// Snapshot opens an input for which IsSnapshot holds.
func (in *Input) Snapshot() (*Snapshot, error) {
	index := in.files[slices.IndexFunc(in.files, (*file).isIndex)]
	if version := index.index.text("apiVersion"); version != IndexVersion {
		return nil, inFile(in.name, fmt.Errorf("this snapshot has the format %.40q, and this release reads only %s; upgrade the plugin", version, IndexVersion))
	}
	s := &Snapshot{others: map[clusterName]*replay{}}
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
		r := &replay{Cluster: cluster, requests: map[request]Request{}}
		if err := r.open(index, unused); err != nil {
			return nil, err
		}
		if i == 0 {
			s.Source = r
		} else {
			s.others[clusterName{cluster.Name, cluster.IsTenant}] = r
		}
	}
	for _, f := range in.files {
		if unused[f.path] == f && f.failure == nil {
			return nil, inFile(f.name, errors.New("a snapshot cannot be mixed with other input; give it to --from, by itself"))
		}
	}
	return s, nil
}

// HasOverride implements source.Connector.
func (s *Snapshot) HasOverride() bool { return s.Question.TenantGiven }

// Connect implements source.Connector.
func (s *Snapshot) Connect(_ context.Context, target source.Target) (source.Connection, error) {
	other := s.others[clusterName{target.Name, target.IsTenant}]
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
	requests map[request]Request
}

// request is a Request without its outcome.
type request struct {
	scope
	name, labels string
	metadataOnly bool
}

func (r *replay) open(index *file, unused map[string]*file) error {
	for _, read := range r.Reads {
		r.requests[request{scope{groupKind{read.Group, read.Kind}, read.Namespace}, read.Name, read.Labels, read.MetadataOnly}] = read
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
	where := scope{groupKindOf(kind), namespace}
	found := r.find(kind, namespace, name)
	read, wasRead := r.requests[request{scope: where, name: name}]
	switch {
	case wasRead && read.Outcome != Succeeded:
		return nil, read.err()
	case found != nil:
		return bytes.Clone(found.json), nil
	case !wasRead && r.listed(request{scope: where, metadataOnly: true}):
		return nil, source.ErrNotFound
	}
	return nil, notSaved("it is not in the snapshot")
}

func (r *replay) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	query.Kind, query.Namespace = resolve(query.Kind, query.Namespace)
	if err := r.deliver(ctx, query, each); err != nil {
		return err
	}
	asked := request{scope: scope{groupKindOf(query.Kind), query.Namespace}, labels: query.Labels, metadataOnly: query.MetadataOnly}
	if read, wasRead := r.requests[asked]; wasRead {
		return read.err()
	}
	if r.listed(asked) {
		return nil
	}
	return notSaved("not all of those %s are in the snapshot", query.Kind)
}

func (r *replay) Discover(ctx context.Context, word string) ([]metav1.GroupKind, error) {
	kinds, err := r.catalogue.Discover(ctx, word)
	return slices.Concat(r.Kinds[strings.ToLower(word)], kinds), err
}

// listed reports whether a list succeeded that has all that this one would.
func (r *replay) listed(asked request) bool {
	for _, namespace := range []string{asked.namespace, ""} {
		for _, labels := range []string{asked.labels, ""} {
			for _, metadataOnly := range []bool{asked.metadataOnly, false} {
				if r.requests[request{scope{asked.kind, namespace}, "", labels, metadataOnly}].Outcome == Succeeded {
					return true
				}
			}
		}
	}
	return false
}
