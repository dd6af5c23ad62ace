package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// record is a facts.Record with the parts that stay in the collector.
type record struct {
	facts.Record
	manifest []helm.Object
	// scripts holds each hook's commands, by position in Hooks.
	scripts []string
	byHelm3 bool
}

type recordLabels struct {
	name, status string
	version      int
}

func (s *session) needsHelmState(r *release) bool {
	if r.Deleting() {
		return true
	}
	if r.SeenGeneration == 0 || r.Failure == nil && r.HeldBeforeHelm() || r.Ready.Reason == facts.ReasonRESTClientError {
		return false
	}
	// An add-on in a tenant without Nodes can only be waiting for one.
	return !r.IntoTenant || s.tenant.facts.HasReadyNode()
}

func (s *session) readHelmState(r *release, thorough bool) *facts.HelmState {
	p := s.placeOf(r)
	// An add-on that has not failed is under way, whatever its record says.
	p.optional = r != s.entry.owner && r.Failure == nil
	newest, failed := readRecords(p, r)
	attempt := failed
	if running, ok := newest.Get(); ok && running.Pending() {
		attempt = newest
	}
	plain := func(r *record) facts.Record { return r.Record }
	state := &facts.HelmState{Newest: facts.Map(newest, plain), Attempt: facts.Map(attempt, plain)}
	together(
		func() { state.RanHooks = readHookRuns(p, r, newest, failed) },
		func() { state.Objects = readAwaited(p, r, attempt, thorough) },
	)
	if attempted, ok := attempt.Get(); ok {
		attempted.noteMentions(state.Objects)
	}
	return state
}

// readRecords returns the newest revision, and the newest failed one while the release is failing.
func readRecords(p place, r *release) (newest, failed facts.Fact[*record]) {
	query := source.Query{Kind: source.Secret, Namespace: r.StorageNamespace, Labels: "owner=helm,name=" + r.HelmName, MetadataOnly: true}
	if r.Failure != nil && r.trouble.lastFailed > 0 {
		// The list nearly always leads to this record, so it is on its way meanwhile.
		var prefetch sync.WaitGroup
		defer prefetch.Wait()
		prefetch.Go(func() {
			_, _ = fetchRecord(p, r, fmt.Sprintf("sh.helm.release.v1.%s.v%d", r.HelmName, r.trouble.lastFailed))
		})
	}
	listed := list(p, query, func(secret *objectMeta) recordLabels {
		version, _ := strconv.Atoi(secret.Metadata.Labels["version"])
		return recordLabels{name: secret.Metadata.Name, status: secret.Metadata.Labels["status"], version: version}
	})
	newestWhere := func(wanted func(recordLabels) bool) facts.Fact[*record] {
		return facts.Then(listed, func(all []recordLabels) facts.Fact[*record] {
			matching := slices.DeleteFunc(slices.Clone(all), func(l recordLabels) bool { return !wanted(l) })
			if len(matching) == 0 {
				return facts.Absent[*record]()
			}
			name := slices.MaxFunc(matching, func(a, b recordLabels) int { return cmp.Compare(a.version, b.version) }).name
			read, err := fetchRecord(p, r, name)
			return factOf(p, "Helm record "+r.StorageNamespace+"/"+name, read, err)
		})
	}
	together(
		func() { newest = newestWhere(func(recordLabels) bool { return true }) },
		func() {
			failed = newestWhere(func(l recordLabels) bool { return l.status == "failed" && r.Failure != nil })
		},
	)
	return newest, failed
}

func fetchRecord(p place, r *release, name string) (*record, error) {
	ref := p.ref(source.Secret, r.StorageNamespace, name)
	return shared(p.session, "record "+p.site.ID+ref.Path(), func() (*record, error) {
		secret, err := decoded[corev1.Secret](p.fetch(source.Secret, ref.Namespace, ref.Name))
		if errors.Is(err, source.ErrNotFound) {
			return nil, errors.New("it was pruned while it was being read")
		}
		if err != nil {
			return nil, err
		}
		stored, err := helm.Decode(secret.Data["release"])
		if err != nil {
			return nil, err
		}
		return reduceRecord(p, r, ref, stored)
	})
}

func reduceRecord(p place, r *release, ref facts.Ref, stored *helm.Record) (*record, error) {
	manifest, err := helm.ParseManifest(stored.Manifest)
	if err != nil {
		return nil, err
	}
	scrubber := p.session.Scrubber
	scrubber.AddValues(stored.Config)
	reduced := &record{manifest: manifest, byHelm3: stored.ByHelm3(), Record: facts.Record{
		Ref: ref, Status: stored.Info.Status, Started: stored.Info.LastDeployed.At,
	}}
	for _, object := range manifest {
		scrubber.AddGenerated(object.SecretValues...)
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
		scrubber.AddGenerated(object.SecretValues...)
		reduced.scripts = append(reduced.scripts, object.Script)
		reduced.Hooks = append(reduced.Hooks, facts.Hook{
			Ref:    p.ref(kindIn(object), cmp.Or(object.Namespace, r.TargetNamespace), object.Name),
			Events: hook.Events, Phase: hook.LastRun.Phase,
			Started: hook.LastRun.StartedAt.At, Completed: hook.LastRun.CompletedAt.At, MakesToken: makesToken(object),
			Prepares: setupHook.MatchString(object.Name),
		})
	}
	return reduced, nil
}

func kindIn(object helm.Object) source.Kind {
	return source.KindOf(object.Group, object.Version, object.Kind)
}

func makesToken(object helm.Object) bool {
	return object.Kind == source.Job.Name && isTokenJob(object.Name, object.SecretKeys)
}

// isTokenJob knows the Job by the keys that it reads, or else by the chart's name for it.
func isTokenJob(name string, secretKeys []string) bool {
	return slices.Contains(secretKeys, token.KeyID) && slices.Contains(secretKeys, token.KeySecret) ||
		strings.Contains(name, "-bootstrap-token-tenant")
}

func (r *record) noteMentions(objects []facts.Object) {
	for _, object := range objects {
		for _, pod := range object.Pods.OrZero() {
			for _, lacked := range pod.Lacks {
				for i := range r.Hooks {
					if strings.Contains(r.scripts[i], lacked.Name) && !slices.Contains(r.Hooks[i].Mentions, lacked) {
						r.Hooks[i].Mentions = append(r.Hooks[i].Mentions, lacked)
					}
				}
			}
		}
	}
}

func readHookRuns(p place, r *release, records ...facts.Fact[*record]) []facts.HookRun {
	var runs []facts.HookRun
	add := func(run facts.HookRun) {
		if slices.ContainsFunc(runs, func(other facts.HookRun) bool { return other.Ref == run.Ref }) {
			return
		}
		if run.Ref.Kind == source.Job.Name {
			run.Job = readJob(p.detail(), run.Ref)
		}
		runs = append(runs, run)
	}
	for _, fact := range records {
		if read, ok := fact.Get(); ok {
			for _, hook := range read.Hooks {
				if hook.Phase != "" && hook.Phase != "Succeeded" {
					add(facts.HookRun{Hook: hook, Record: read.Ref})
				}
			}
		}
	}
	// Without the record, as after an uninstall remediation, Flux's message may still name the Job.
	if len(runs) == 0 && r.Failure.InHook() {
		for _, named := range r.Failure.Named {
			add(facts.HookRun{Hook: facts.Hook{Ref: resolveNamed(p, r, named), Phase: "Failed", MakesToken: isTokenJob(named.Name, nil)}})
		}
	}
	return runs
}
