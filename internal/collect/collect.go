// Package collect turns objects into facts. Flux and Cluster API types, and every secret value, end here.
package collect

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

// Options say where to read and how.
type Options struct {
	Management source.Reader
	Connector  source.Connector
	// Scrubber is told of every secret value that is read.
	Scrubber *scrub.Scrubber
	Now      time.Time
	// Timeout is the deadline for one tenant cluster's reads.
	Timeout     time.Duration
	Concurrency int
	// PinTenantCA makes a tenant prove that it is the release's own. It is for a kubeconfig that the user supplies.
	PinTenantCA bool
	// Progress, if set, is called as entries are finished, from several goroutines.
	Progress func(done, total int)
}

// Selection says which releases to report on.
type Selection struct {
	// Namespace is empty for all.
	Namespace string
	Names     []string
	Labels    labels.Selector
	// SkipMissing passes over names that match nothing, for following releases that may be deleted.
	SkipMissing bool
}

// Result is what was read.
type Result struct {
	// Entries are the selected ones, then those that they wait on.
	Entries []*facts.Entry
	// Unread are the failed reads that concern the whole run.
	Unread []facts.Unread
}

// run is one pass over a cluster.
type run struct {
	Options
	ctx   context.Context
	index *index

	controllers   *controllers
	groups, lists memo
	done, total   atomic.Int64
}

// Collect reads the selected releases and all that they wait on. It fails only when it cannot tell what is selected.
func Collect(ctx context.Context, options Options, selection Selection) (Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &run{Options: options, ctx: ctx}
	r.index = r.newIndex(selection.Namespace)
	r.controllers = r.findControllers()

	selected, err := r.selectEntries(selection)
	if err != nil {
		return Result{}, err
	}
	var result Result
	visited := make(map[*entry]bool, len(selected))
	for _, e := range selected {
		e.Selected, visited[e] = true, true
	}
	for wave := selected; len(wave) > 0; {
		wave = r.withDependencies(wave, visited)
		r.examineAll(wave)
		var children []*entry
		for _, e := range wave {
			result.Entries = append(result.Entries, &e.Entry)
			children = appendUnvisited(children, visited, e.awaited...)
		}
		wave = children
	}
	result.Unread = r.index.unread(selection.Namespace)
	return result, nil
}

func appendUnvisited(entries []*entry, visited map[*entry]bool, candidates ...*entry) []*entry {
	for _, e := range candidates {
		if !visited[e] {
			visited[e] = true
			entries = append(entries, e)
		}
	}
	return entries
}

// withDependencies resolves dependsOn for unsettled releases, and adds the entries that they wait on.
func (r *run) withDependencies(entries []*entry, visited map[*entry]bool) []*entry {
	for i := 0; i < len(entries); i++ {
		for _, release := range entries[i].releases {
			if release.Settled() {
				continue
			}
			for d := range release.DependsOn {
				dependency := &release.DependsOn[d]
				other, found := r.group(dependency.Ref.Namespace).byName[dependency.Ref.Name]
				if !found {
					continue
				}
				dependency.Release = facts.Known(&other.Release)
				if !other.Settled() {
					entries = appendUnvisited(entries, visited, other.entry)
				}
			}
		}
	}
	return entries
}

func (r *run) examineAll(entries []*entry) {
	r.total.Add(int64(len(entries)))
	slots := make(chan struct{}, max(1, r.Concurrency))
	var all sync.WaitGroup
	for _, e := range entries {
		slots <- struct{}{}
		all.Go(func() {
			s := r.newSession(e, sync.OnceFunc(func() { <-slots }))
			r.report(0)
			s.examine()
			s.close()
			r.report(1)
		})
	}
	all.Wait()
}

func (s *session) examine() {
	e := s.entry
	if e.owner.undecodable != nil {
		s.management.note(e.Release.Ref.Full(), e.owner.undecodable)
		return
	}
	if e.tenant == nil {
		s.examineRelease(e.owner, true)
		return
	}
	reader := s.newTenantReader()
	// While workers are missing they explain the wait, and the rest of the manifest is not worth its requests.
	thorough := reader.facts.WorkersSettled()
	together(reader.read, func() { s.examineRelease(e.owner, thorough) })
	reader.recheckToken()
	forEach(e.releases[1:], func(member *release) { s.examineRelease(member, true) })
	e.Tenant = reader.facts
}

func (s *session) examineRelease(r *release, thorough bool) {
	if !r.Settled() {
		together(func() { s.readInputs(r) }, func() {
			if s.needsHelmState(r) {
				r.Helm = s.readHelmState(r, thorough)
			}
		})
	}
	r.Controller = s.controllerOf(r)
}

func together(tasks ...func()) { forEach(tasks, func(task func()) { task() }) }

func forEach[T any](items []T, do func(T)) {
	if len(items) == 0 {
		return
	}
	var all sync.WaitGroup
	for _, item := range items[1:] {
		all.Go(func() { do(item) })
	}
	do(items[0])
	all.Wait()
}

func (r *run) report(finished int64) {
	if done := r.done.Add(finished); r.Progress != nil {
		r.Progress(int(done), int(r.total.Load()))
	}
}
