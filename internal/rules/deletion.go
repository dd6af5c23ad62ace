package rules

import (
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var deletionBlocked = Rule{
	Code:     DeletionBlocked,
	Headline: "its deletion cannot finish",
	Meaning:  "A release, its Cluster or a Namespace is being deleted and cannot finish.",
	Detection: "It has a `deletionTimestamp`. It is followed to a delete hook that runs or has failed, " +
		"or to the finalizer that holds one of its objects.",
	Action: "Let the hook finish, or skip it with `spec.uninstall.disableHooks`. Removing a finalizer by hand leaves the release's objects behind.",
	Case: firstOf(
		on(needs.Uninstalled, explainUninstall),
		on(needs.NamespaceGone, func(f *Finding, p *facts.Problem) {
			f.Say("%s has been deleting for %s, and its name cannot be used again until it has gone.", p.Object, f.Age(p.Since))
			f.Await("%s to be deleted", p.Object)
		}),
		on(needs.ClusterGone, func(f *Finding, t *facts.Tenant) {
			explainDeleting(f, t.ClusterRef, t.Cluster.OrZero().DeletedAt)
		}),
		on(needs.PoolGone, func(f *Finding, pool *facts.Pool) {
			explainDeleting(f, pool.Ref, pool.DeletedAt)
		}),
	),
}

func explainUninstall(f *Finding, r needs.Uninstall) {
	f.Say("%s has been deleting for %s.", r.Ref, f.Age(r.DeletedAt))
	f.Await("%s to be uninstalled", r.Ref)
	f.Saw(r.Ref, "metadata.finalizers", strings.Join(r.Finalizers, ", "))
	if r.Hook == nil {
		explainUninstallError(f, r.Release)
		return
	}
	explainHook(f, *r.Hook)
	skip := "Or, if the hook's work can be lost, skip it."
	if r.OfCluster {
		skip = "Or skip the hook. That leaves the tenant's disks (DataVolumes) and LoadBalancer Services behind, for you to delete."
	}
	f.Next(skip, f.Patch(r.Ref, `{"spec":{"uninstall":{"disableHooks":true}}}`))
}

func explainUninstallError(f *Finding, r *facts.Release) {
	if f.hasDeeperCause || !r.Ready.IsFalse() || r.Ready.Reason != facts.ReasonUninstallFailed {
		f.Look("Find the controller that owns each finalizer, and read the release's Events.", f.Events(r.Ref))
		return
	}
	f.Say("Flux says: %s.", r.Ready.Message)
	if r.Kubeconfig != nil && !r.Kubeconfig.Ref.IsZero() {
		f.Say("It uninstalls from the cluster in %s.", r.Kubeconfig.Ref)
	}
	f.Look("Mend what that names. An object that does not go has a finalizer of its own. These are the release's Events:", f.Events(r.Ref))
}
