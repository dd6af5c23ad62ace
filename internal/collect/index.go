package collect

import (
	"errors"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// index holds the kinds that are listed for every release, reduced as each page arrives.
// The scope is listed once; a namespace outside it is listed when something points there.
type index struct {
	releases    *listings[*release]
	clusters    *listings[*cluster]
	deployments *listings[*machineDeployment]
	machines    *listings[*machine]
	templates   *listings[*talosTemplate]
}

func (r *run) newIndex(scope string) *index {
	return &index{
		releases:    startListing(r, source.HelmRelease, scope, releaseDecoder()),
		clusters:    startListing(r, source.Cluster, scope, decodeCluster),
		deployments: startListing(r, source.MachineDeployment, scope, decodeMachineDeployment),
		machines:    startListing(r, source.Machine, scope, decodeMachine),
		templates:   startListing(r, source.TalosConfigTemplate, scope, decodeTalosTemplate),
	}
}

func (i *index) unread(scope string) []facts.Unread {
	var unread []facts.Unread
	if err := i.releases.of(scope).err; err != nil {
		unread = append(unread, facts.Unread{What: "the rest of the HelmReleases", Reason: err.Error(), Needed: true})
	}
	if err := i.clusters.of(scope).err; err != nil && !errors.Is(err, source.ErrNotServed) {
		unread = append(unread, facts.Unread{What: "Clusters, so tenant clusters are recognised by their labels alone", Reason: err.Error()})
	}
	return unread
}

type namespaced interface{ namespace() string }

type listings[T namespaced] struct {
	kind        source.Kind
	clusterWide bool
	load        func(namespace string) *listing[T]
	loaded      memo
}

type listing[T namespaced] struct {
	// namespaces are in the order listed.
	namespaces  []string
	byNamespace map[string][]T
	err         error
}

func startListing[T namespaced](r *run, kind source.Kind, scope string, decode func([]byte) (T, error)) *listings[T] {
	l := &listings[T]{kind: kind, clusterWide: scope == ""}
	l.load = func(namespace string) *listing[T] {
		result := &listing[T]{byNamespace: map[string][]T{}}
		result.err = r.Management.List(r.ctx, source.Query{Kind: kind, Namespace: namespace}, func(raw []byte) error {
			item, err := decode(raw)
			if err != nil {
				return inObject(raw, err)
			}
			in := item.namespace()
			if result.byNamespace[in] == nil {
				result.namespaces = append(result.namespaces, in)
			}
			result.byNamespace[in] = append(result.byNamespace[in], item)
			return nil
		})
		return result
	}
	go l.of(scope)
	return l
}

// of returns the listing that covers the namespace, once it is complete.
func (l *listings[T]) of(namespace string) *listing[T] {
	if l.clusterWide {
		namespace = ""
	}
	loaded, _ := remember(&l.loaded, namespace, func() (*listing[T], error) { return l.load(namespace), nil })
	return loaded
}

// found returns what was listed in the namespace, which after an error may not be all.
func (l *listings[T]) found(namespace string) []T { return l.of(namespace).byNamespace[namespace] }

// in returns everything in the namespace, or records why it cannot.
func (l *listings[T]) in(p place, namespace string) facts.Fact[[]T] {
	if err := l.of(namespace).err; err != nil {
		return unread[[]T](p, describeList(l.kind, namespace), err)
	}
	return facts.Known(l.found(namespace))
}
