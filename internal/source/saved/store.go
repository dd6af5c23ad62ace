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
	coverage           *coverage
	latest, capturedAt time.Time
	skipped, setAside  []string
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
	if groups, s.setAside, err = chooseGroups(role, groups); err != nil {
		return nil, err
	}
	var objects []*object
	for _, g := range groups {
		objects = append(objects, g.objects...)
		s.skipped, s.capturedAt = append(s.skipped, g.skipped...), facts.Latest(s.capturedAt, g.capturedAt)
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
		s.latest = facts.Latest(s.latest, o.latest)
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

// CapturedAt returns when the input was saved, or the zero time if it does not say.
func (s *Store) CapturedAt() time.Time { return s.capturedAt }

// SetAside returns the folders and files that hold another cluster. The paths are safe to print.
func (s *Store) SetAside() []string { return s.setAside }

// Latest returns the newest time at which something happened, or the zero time if no object tells.
func (s *Store) Latest() time.Time { return s.latest }

// Skipped returns the files in folders and archives that were passed over for not being Kubernetes objects.
// The paths are safe to print.
func (s *Store) Skipped() []string { return s.skipped }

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
