// Package saved reads the saved output of kubectl get -o yaml or -o json as if it were a cluster.
// What was not saved is unknown, never absent.
package saved

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// Store holds the saved objects of one cluster. It never changes once it is loaded.
type Store struct {
	*catalogue
	coverage *coverage
	// Latest is the newest time in any object, and CapturedAt is when the input says it was saved. Either may be zero.
	Latest, CapturedAt time.Time
	// Skipped are the files that are not Kubernetes objects, and SetAside what holds another cluster. Both are safe to
	// print.
	Skipped, SetAside []string
}

// Store returns the objects of the cluster in that role. A bundle's other clusters are set aside.
func (in *Input) Store(role Role) (*Store, error) {
	if in.IsSnapshot() {
		return nil, inFile(in.name, errors.New("this is a snapshot, which holds its own tenants; give it to --from, by itself"))
	}
	s := &Store{coverage: newCoverage(role)}
	groups, err := in.groups()
	if err != nil {
		return nil, err
	}
	if groups, s.SetAside, err = chooseGroups(role, groups); err != nil {
		return nil, err
	}
	var objects []*object
	for _, g := range groups {
		objects = append(objects, g.objects...)
		s.Skipped, s.CapturedAt = append(s.Skipped, g.skipped...), facts.Latest(s.CapturedAt, g.capturedAt)
		g.cover(s.coverage, len(groups) == 1)
	}
	if err := checkRole(role, objects); err != nil {
		return nil, err
	}
	if err := checkOneCluster(groups); err != nil {
		return nil, err
	}
	s.catalogue = newCatalogue(objects)
	for _, o := range s.sorted {
		s.Latest = facts.Latest(s.Latest, o.latest)
	}
	s.markStripped()
	s.findContradictions()
	for _, g := range groups {
		for _, f := range g.failed {
			s.coverage.fileErrors.add(g, f)
			if g.layout == nil {
				s.markPartial("", printable(f.name)+" holds no objects, as when kubectl fails")
			}
		}
	}
	return s, nil
}

// HasEntries reports whether there is anything to diagnose, or a damaged file that may have held something.
func (s *Store) HasEntries() bool {
	return s.coverage.fileErrors.of(source.HelmRelease, "") != nil || slices.ContainsFunc(s.sorted, (*object).isEntry)
}

// Get returns an object of any kind that the input has. For one that it lacks, the error is
// source.ErrNotFound only if the input is complete for that kind and namespace.
func (s *Store) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	kind, namespace = resolve(kind, namespace)
	if found := s.find(kind, namespace, name); found != nil {
		return bytes.Clone(found.json), nil
	}
	return nil, cmp.Or(s.coverage.unread(kind, namespace), source.ErrNotFound)
}

// List delivers what the input has, and then fails unless the input is complete for the kind and namespace. each must
// not change the bytes.
func (s *Store) List(ctx context.Context, query source.Query, each func(object []byte) error) error {
	query.Kind, query.Namespace = resolve(query.Kind, query.Namespace)
	if err := s.eachMatch(ctx, query, each); err != nil {
		return err
	}
	return s.coverage.unread(query.Kind, query.Namespace)
}
