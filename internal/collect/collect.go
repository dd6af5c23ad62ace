// Package collect turns objects into facts. It selects the entries and orders their reads; the packages
// below it, which nothing else imports, each read one subject. Flux and Cluster API types, and every secret
// value, end here.
package collect

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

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

type Selection struct {
	// Namespace is empty for all.
	Namespace string
	// Home is where KIND/NAME is looked for, or empty for everywhere.
	Home   string
	Names  []string
	Labels labels.Selector
	// SkipMissing passes over names that match nothing, for following releases that may be deleted.
	SkipMissing bool
}

func (s Selection) matches(set labels.Set) bool { return s.Labels == nil || s.Labels.Matches(set) }

type Result struct {
	// Entries are the selected ones, then those that they wait on.
	Entries []*facts.Entry
	// Unread are the failed reads that concern the whole run.
	Unread []facts.Unread
	// Scrubbers know the secret values that were read for each entry, by its Ref.
	Scrubbers map[facts.Ref]*scrub.Scrubber
	// Incomplete says that releases in scope may be missing.
	Incomplete bool
}

// run is one pass over a cluster.
type run struct {
	Options
	reads *read.Run
	index *index

	selection Selection
	// wholeScopes are the namespaces that are selected whole. The empty one stands for all.
	wholeScopes []string
	// namedParents are the Packages and Kustomizations that were asked for.
	namedParents []facts.Ref
	result       Result

	controllers                           *flux.Controllers
	groups, directories, objects, parents read.Memo
	done, total                           atomic.Int64
}

// Collect reads the selected releases and all that they wait on. It fails only when it cannot tell what is selected.
func Collect(ctx context.Context, options Options, selection Selection) (Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &run{Options: options, selection: selection, reads: &read.Run{
		Context: ctx, Source: capi.InStoredVersion(options.Management), Connector: options.Connector,
		Scrubber: options.Scrubber, Now: options.Now, Timeout: options.Timeout, ClusterWide: selection.Namespace == "",
	}}
	r.index = newIndex(r.reads, selection.Namespace)
	r.controllers = flux.FindControllers(r.reads)

	// A run that names nothing will need these lists, so they start beside the releases'.
	if len(selection.Names) == 0 {
		r.indexOf(source.Kustomization, selection.Namespace)
		if selection.Namespace == "" {
			r.indexOf(source.Package, "")
			go r.prefetchSurvey()
		}
	}
	selected, err := r.selectEntries()
	if errors.Is(err, errAllNamespaces) {
		selection.Namespace = ""
		return Collect(ctx, options, selection)
	}
	if err != nil {
		return Result{}, err
	}
	result := &r.result
	result.Scrubbers = map[facts.Ref]*scrub.Scrubber{}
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
			result.Scrubbers[e.Ref] = e.scrubber
			children = appendUnvisited(children, visited, append(r.awaitedBy(e), e.children...)...)
		}
		wave = children
	}
	scope := r.scopeOfAnswer(selected)
	result.Unread = append(r.index.unread(scope), result.Unread...)
	// A Cluster that no release stands behind may be missing too.
	result.Incomplete = result.Incomplete || r.index.releasesErr(scope) != nil || source.Failed(r.index.Clusters.Of(scope).Err)
	for _, whole := range r.wholeScopes {
		r.addTerminatingNamespaces(whole, result)
	}
	err = r.addParents(result)
	return *result, err
}

// prefetchSurvey lists the fleet's Pods and workloads beside its releases. Any Ready release will need them.
func (r *run) prefetchSurvey() {
	// A session needs the server's clock, which its first answer gives.
	r.index.Controllers.Of("")
	kube.SurveyOf(r.reads.NewSession(func() {}).Management, "")
}

// scopeOfAnswer is not the selection's namespace when A/B turned out to be the other of NAMESPACE/NAME and KIND/NAME.
func (r *run) scopeOfAnswer(selected []*entry) string {
	switch {
	case r.selection.Namespace == "":
		return ""
	case len(r.wholeScopes) > 0:
		return r.wholeScopes[0]
	case len(selected) > 0:
		return selected[0].Ref.Namespace
	case len(r.namedParents) > 0:
		return cmp.Or(r.namedParents[0].Namespace, r.selection.Namespace)
	}
	return r.selection.Namespace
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
		for _, release := range entries[i].releases() {
			if release.Settled() {
				continue
			}
			for d := range release.DependsOn {
				dependency := &release.DependsOn[d]
				other, found := r.find(dependency.Ref)
				if !found {
					continue
				}
				dependency.Release = facts.Known(&other.Release)
				if !other.Settled() {
					entries = appendUnvisited(entries, visited, r.entryOf(other))
				}
			}
		}
	}
	return entries
}

// awaitedBy returns the entries of the child releases that an examined entry's waits hang on.
func (r *run) awaitedBy(e *entry) (awaited []*entry) {
	for _, release := range e.Releases() {
		if release.Helm == nil {
			continue
		}
		for _, object := range release.Helm.Objects {
			if object.Release != nil && object.Blocks() {
				child, _ := r.find(object.Ref)
				awaited = append(awaited, r.entryOf(child))
			}
		}
	}
	return awaited
}

func (r *run) examineAll(entries []*entry) {
	r.total.Add(int64(len(entries)))
	slots := make(chan struct{}, max(1, r.Concurrency))
	var all sync.WaitGroup
	for _, e := range entries {
		slots <- struct{}{}
		all.Go(func() {
			session := r.reads.NewSession(sync.OnceFunc(func() { <-slots }))
			r.report(0)
			r.examine(session, e)
			r.readChildren(session.Management, e)
			e.Unread, e.scrubber = session.Close(), session.Scrubber
			r.report(1)
		})
	}
	all.Wait()
}

func (r *run) examine(session *read.Session, e *entry) {
	owner := e.family.Owner
	if owner != nil && owner.DecodeError != nil {
		session.Management.Note(owner.Ref.Full(), owner.DecodeError)
		return
	}
	// These lists say which Clusters and releases belong to the entry, so without them any entry may lack a part.
	r.index.releases.NoteFailure(session.Management, e.Ref.Namespace)
	r.index.Clusters.NoteFailure(session.Management, e.Ref.Namespace)
	releases := r.newReleaseReader(session)
	session.MaskWith(func() bool { return releases.LoadSecrets(e.releases()) })
	if len(e.family.Tenants) == 0 {
		releases.examine(owner)
		return
	}
	tenants := facts.MapSlice(e.family.Tenants, func(t *cozystack.Tenant) *tenantReader {
		return r.newTenantReader(session, e.family, t)
	})
	main := tenants[0]
	releases.tenant, e.Tenant = main.cluster, main.Facts
	e.OtherTenants = facts.MapSlice(tenants[1:], func(other *tenantReader) *facts.Tenant { return other.Facts })
	// A member that is not settled may have to be read inside the tenant, so it waits for that.
	early := slices.DeleteFunc(slices.Clone(e.releases()), func(release *flux.Release) bool {
		return release != owner && !release.Settled()
	})
	late := slices.DeleteFunc(slices.Clone(e.family.Members), (*flux.Release).Settled)
	read.Together(func() { read.ForEach(tenants, (*tenantReader).examine) }, func() { read.ForEach(early, releases.examine) })
	if owner != nil {
		cozystack.RecheckToken(main.cluster, owner)
	}
	read.ForEach(late, releases.examine)
}

func (r *run) report(finished int64) {
	if done := r.done.Add(finished); r.Progress != nil {
		r.Progress(int(done), int(r.total.Load()))
	}
}
