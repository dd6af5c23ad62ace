// Package scenario builds the objects that Flux, Cluster API and their providers leave behind, and
// states the diagnosis that each arrangement calls for.
//
// A World holds facts, not objects. Statuses are derived when it is rendered, so one edit, such as
// a worker's Stage, reaches its Machine, VM, pool and Node alike. Every time.Duration in a World is
// an age: how long before Options.Now something happened.
package scenario

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	day = 24 * time.Hour
	// settled is the age of anything whose age does not matter.
	settled = 6 * day
	// platformAge dates what all Worlds share, so that their copies are identical.
	platformAge = 90 * day

	managementNode = "host-1"
)

// World is one namespace of a management cluster, and the tenant cluster that runs there, if any.
type World struct {
	Options
	// Release is the tenant cluster's parent release, or the first release of a plain Flux World.
	Release *Release
	// Releases holds every release, parents before their children.
	Releases    []*Release
	Controllers []*Controller
	Events      []Event
	// Cluster is nil in a plain Flux World.
	Cluster *Cluster

	secrets []string
	extras  []extra
	patches []patch
}

// Flux returns a cluster without Cluster API that has one healthy release, named after the App.
func Flux(o Options) *World {
	w := &World{Options: o.withDefaults()}
	w.AddController("flux-system", "helm-controller", "!"+shardLabel)
	w.Release = w.AddRelease(w.App)
	return w
}

// ReleaseName is the name of the main release, which lives in Namespace.
func (w *World) ReleaseName() string { return w.Release.Name }

// Management renders the management cluster's objects. Sources, controllers and the namespace's
// values Secret are the same in every World that has them: keep one copy when merging Worlds.
func (w *World) Management() []*unstructured.Unstructured {
	out := w.newObjects(ManagementServer)
	if w.Cluster != nil {
		out.addCluster(w.Cluster)
	}
	out.addExtras()
	// A parent's manifest holds its children, so they are rendered first.
	for _, release := range slices.Backward(w.Releases) {
		out.addRelease(release)
	}
	for _, controller := range w.Controllers {
		out.addWorkload(nil, &controller.Workload)
	}
	out.addEvents()
	out.applyPatches()
	return out.sorted()
}

// Tenant renders the tenant cluster's objects. It is nil when there is no API server to read.
func (w *World) Tenant() []*unstructured.Unstructured {
	if w.Cluster == nil || !w.Cluster.reachable() {
		return nil
	}
	out := w.newObjects(TenantServer)
	out.addTenant(w.Cluster)
	out.addExtras()
	out.applyPatches()
	return out.sorted()
}

// Token is the release's current bootstrap token, or empty in a plain Flux World.
func (w *World) Token() string {
	if w.Cluster == nil {
		return ""
	}
	return w.Cluster.Token.String()
}

// Password is the canary in every release's Helm values.
func (w *World) Password() string { return w.secret("password", 20) }

// Secrets lists the values that must never be printed, both plain and in base64.
func (w *World) Secrets() []string {
	all := slices.Clone(w.secrets)
	for _, value := range w.secrets {
		all = append(all, base64Of([]byte(value)))
	}
	return all
}

// secret derives a confidential value and notes it for Secrets.
func (w *World) secret(purpose string, length int) string {
	return w.confidential(w.random("secret/"+purpose, length))
}

func (w *World) confidential(value string) string {
	if !slices.Contains(w.secrets, value) {
		w.secrets = append(w.secrets, value)
	}
	return value
}
