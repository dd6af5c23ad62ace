package flux

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// record is a facts.Record with the parts that stay in the collector.
type record struct {
	facts.Record
	manifest []helm.Object
	// scripts holds each hook's commands, by position in Hooks.
	scripts []string
	byHelm3 bool
}

var errPruned = errors.New("it was pruned while it was being read")

type recordLabels struct {
	name, status string
	version      int
}

// readRecords returns the newest revision, and the newest failed one while the release is failing.
func (s *Reader) readRecords(api read.API, r *Release) (newest, failed facts.Fact[*record]) {
	query := source.Query{
		Kind: source.Secret, Namespace: r.StorageNamespace, Labels: "owner=helm,name=" + r.HelmName, MetadataOnly: true,
	}
	if r.Failure != nil && r.unsettled.lastFailed > 0 {
		// The list nearly always leads to this record, so it is on its way meanwhile.
		var prefetch sync.WaitGroup
		defer prefetch.Wait()
		prefetch.Go(func() {
			_, _ = s.fetchRecord(api, r, recordName(r, r.unsettled.lastFailed))
		})
	}
	listed := read.List(api, query, func(secret *read.Head) recordLabels {
		version, _ := strconv.Atoi(secret.Metadata.Labels["version"])
		return recordLabels{name: secret.Metadata.Name, status: secret.Metadata.Labels["status"], version: version}
	})
	newestWhere := func(wanted func(recordLabels) bool) facts.Fact[*record] {
		return facts.Then(listed, func(all []recordLabels) facts.Fact[*record] {
			matching := facts.Filter(all, wanted)
			if len(matching) == 0 {
				return facts.Absent[*record]()
			}
			name := slices.MaxFunc(matching, func(a, b recordLabels) int { return cmp.Compare(a.version, b.version) }).name
			stored, err := s.fetchRecord(api, r, name)
			return read.FactOf(api, "Helm record "+r.StorageNamespace+"/"+name, stored, err)
		})
	}
	read.Together(
		func() { newest = newestWhere(func(recordLabels) bool { return true }) },
		func() {
			failed = newestWhere(func(l recordLabels) bool { return l.status == "failed" && r.Failure != nil })
		},
	)
	return newest, failed
}

func (s *Reader) fetchRecord(api read.API, r *Release, name string) (*record, error) {
	ref := api.Ref(source.Secret, r.StorageNamespace, name)
	return read.Remember(&s.Reads, "record "+api.ClusterID.ID+ref.Path(), func() (*record, error) {
		secret, err := read.Decoded[corev1.Secret](api.GetRawAgain(source.Secret, ref.Namespace, ref.Name))
		if errors.Is(err, source.ErrNotFound) {
			return nil, errPruned
		}
		if err != nil {
			return nil, err
		}
		stored, err := helm.Decode(secret.Data["release"])
		if err != nil {
			return nil, err
		}
		return s.reduceRecord(api, r, ref, stored)
	})
}

func (s *Reader) reduceRecord(api read.API, r *Release, ref facts.Ref, stored *helm.Record) (*record, error) {
	manifest, err := helm.ParseManifest(stored.Manifest)
	if err != nil {
		return nil, err
	}
	s.Scrubber.AddValues(stored.Config)
	reduced := &record{manifest: manifest, byHelm3: stored.ByHelm3(), Record: facts.Record{
		Ref: ref, Status: stored.Info.Status, Started: stored.Info.LastDeployed.At,
	}}
	for _, object := range manifest {
		s.Scrubber.AddGenerated(object.SecretValues...)
	}
	for _, hook := range stored.Hooks {
		objects, err := helm.ParseManifest(hook.Manifest)
		if err != nil {
			return nil, err
		}
		object := helm.Object{Kind: hook.Kind, Name: hook.Name}
		if len(objects) > 0 {
			object = objects[0]
		} else if hook.Kind == source.Job.Name {
			object.Group = source.Job.Group
		}
		s.Scrubber.AddGenerated(object.SecretValues...)
		reduced.scripts = append(reduced.scripts, object.Script)
		reduced.Hooks = append(reduced.Hooks, facts.Hook{
			Ref:    api.Ref(kindIn(object), cmp.Or(object.Namespace, r.TargetNamespace), object.Name),
			Events: hook.Events, Phase: hook.LastRun.Phase,
			Started: hook.LastRun.StartedAt.At, Completed: hook.LastRun.CompletedAt.At, MakesToken: s.makesToken(object),
			Prepares: setupHook.MatchString(object.Name),
		})
	}
	return reduced, nil
}

func kindIn(object helm.Object) source.Kind {
	return source.KindOf(object.Group, object.Version, object.Kind)
}

func (s *Reader) makesToken(object helm.Object) bool {
	return object.Kind == source.Job.Name && s.IsTokenJob(object.Name, object.SecretKeys)
}

func recordName(r *Release, version int) string {
	return fmt.Sprintf("sh.helm.release.v1.%s.v%d", r.HelmName, version)
}
