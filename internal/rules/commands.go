package rules

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
)

// Kubectl aims a command at whichever cluster and namespace hold the object.
func (f *Finding) Kubectl(ref facts.Ref, arguments ...string) string {
	entry, commands := f.Entry, f.Shell
	switch ref.ClusterID.Role {
	case facts.InTenant:
		for _, tenant := range entry.Tenants() {
			if tenant.ClusterID == ref.ClusterID {
				return commands.InTenant(tenant, ref.Namespace, arguments...)
			}
		}
	case facts.InRemote:
		for _, release := range entry.Releases() {
			if kubeconfig := release.Kubeconfig; kubeconfig != nil && strings.HasSuffix(ref.ClusterID.ID, " "+kubeconfig.Ref.Path()) {
				return commands.Through(kubeconfig.Ref, cmp.Or(kubeconfig.Key, "value"), ref.Namespace, arguments...)
			}
		}
	default:
		return commands.Kubectl(ref.Namespace, arguments...)
	}
	return ""
}

// Run is Kubectl for a verb that takes the object.
func (f *Finding) Run(verb string, ref facts.Ref, rest ...string) string {
	return f.Kubectl(ref, ref.Args(verb, rest...)...)
}

func (f *Finding) Describe(ref facts.Ref) string { return f.Run("describe", ref) }

// Logs prints the end of the log of a Pod or a Deployment. It is empty for the zero Ref.
func (f *Finding) Logs(ref facts.Ref, flags ...string) string {
	if ref.IsZero() {
		return ""
	}
	target := strings.TrimPrefix(ref.Type()+"/"+ref.Name, "pod/")
	return f.Kubectl(ref, slices.Concat([]string{"logs", target}, flags, []string{"--tail=50"})...)
}

// Everywhere is Kubectl for a command that is about no one namespace of the object's cluster.
func (f *Finding) Everywhere(ref facts.Ref, arguments ...string) string {
	return f.Kubectl(facts.Ref{ClusterID: ref.ClusterID}, arguments...)
}

func (f *Finding) Patch(ref facts.Ref, patch string) string {
	return f.Kubectl(ref, ref.Patch(patch)...)
}

// Annotate sets annotations to the present time, which makes a controller look at the object again.
func (f *Finding) Annotate(ref facts.Ref, keys ...string) string {
	arguments := []string{"annotate", "--overwrite", ref.Type(), ref.Name}
	for _, key := range keys {
		arguments = append(arguments, key+"="+facts.Timestamp(f.Now))
	}
	return f.Kubectl(ref, arguments...)
}

// Events is for objects that are gone, and for releases, whose description would print their values.
func (f *Finding) Events(ref facts.Ref) string { return f.Kubectl(ref, ref.Events()...) }

func (f *Finding) resume(ref facts.Ref) {
	f.Next("If the reason for suspending it has passed, resume it.", f.Patch(ref, `{"spec":{"suspend":false}}`))
}

// refresh adds the step that makes Flux act on a source or a Kustomization now.
func (f *Finding) refresh(description string, ref facts.Ref) {
	// No controller watches an ExternalArtifact.
	if ref.Kind != "ExternalArtifact" {
		f.Next(description, f.Annotate(ref, "reconcile.fluxcd.io/requestedAt"))
	}
}

// endBackOff adds the step for a failure that Flux retries by itself, at intervals of up to 15 minutes.
func (f *Finding) endBackOff(r *facts.Release) {
	if !r.GaveUp() && r.Ready.IsFalse() && (r.Failure == nil || r.Failure.Refusal.Cure == "" && r.Failure.NotUndone == "") {
		f.Reconcile("Once that is mended, have Flux try again now.", r)
	}
}

// Reconcile adds the steps that make Flux act on a release now.
func (f *Finding) Reconcile(description string, r *facts.Release, flags ...string) {
	// A forced upgrade would bring back what is being removed.
	if tenant := f.Entry.Tenant; r.Deleting() || tenant != nil && tenant.Deleting() {
		return
	}
	// flux refuses a suspended release, and by itself gives up after five minutes.
	if r.Suspended {
		f.resume(r.Ref)
	}
	timeout := max(r.Install.Timeout, r.Upgrade.Timeout)
	if r.Helm != nil {
		// An earlier step may have raised the timeout for a slow rollout.
		for _, object := range r.Helm.Objects {
			if needed := object.Rollout.InAll(); object.Rollout.UnderWay && needed > r.CurrentAction().Timeout {
				timeout = max(timeout, raisedTimeout(r, needed))
			}
		}
	}
	if r.Running != "" {
		timeout *= 2
	}
	if slices.Contains(flags, "--force") {
		description += f.costOfUpgrade(r)
	}
	f.Next(description, f.Shell.Reconcile(r.Ref, append(flags, "--timeout="+(timeout+time.Minute).String())...))
}

// costOfUpgrade knows the chart of Cozystack v1.5, which fixes every pool's size, by its kubeadm workers.
func (f *Finding) costOfUpgrade(r *facts.Release) string {
	if tenant := f.Entry.Tenant; tenant != nil && !r.IntoTenant && !tenant.UsesTalos && tenant.Uses(facts.BootstrapKubeadm) {
		return " On Cozystack v1.5 this also resets each autoscaled pool to 2 workers."
	}
	return ""
}

// Reapply adds the steps that force an upgrade of the release that made the pool.
func (f *Finding) Reapply(pool *facts.Pool) {
	const description = "Have Helm apply the chart again."
	releases := f.Entry.Releases()
	if len(releases) == 0 {
		f.Advise("Apply the cluster's manifests again.")
		return
	}
	r := cmp.Or(f.Entry.ReleaseNamed(pool.Owner), releases[0])
	if !r.Upgrade.Waits {
		f.Reconcile(description, r, "--force")
		return
	}
	// flux would not return before Helm's wait ends, and that may need the steps that follow.
	if r.Suspended {
		f.resume(r.Ref)
	}
	f.Next(description+f.costOfUpgrade(r), f.Annotate(r.Ref, "reconcile.fluxcd.io/requestedAt", "reconcile.fluxcd.io/forceAt"))
}

// Edit adds a step that changes a release's spec, and says what would undo it.
func (f *Finding) Edit(description string, r *facts.Release, patch string) {
	// Cozystack's operator puts the whole spec of a Package's release back at once.
	if r.Package != nil {
		f.Next(description+" Make the change in "+r.Package.String()+" or its source: Cozystack undoes any edit of the release.", "")
		return
	}
	command, caveat := "", " Make the same change where the HelmRelease is defined, or it will be undone."
	if patch != "" {
		command = f.Patch(r.Ref, patch)
	}
	if f.Entry.Tenant != nil || r.IsApp {
		caveat = " An update of the Cozystack app undoes this."
	}
	f.Next(description+caveat, command)
}

const disableWait = `{"spec":{"install":{"disableWait":true},"upgrade":{"disableWait":true}}}`

// OfferFix adds the step that runs --fix, or says why there is none.
func (f *Finding) OfferFix(verb string) {
	entry := f.Entry.Ref
	switch fix := f.Fix; {
	case !fix.Available:
		f.Say("--fix leaves it alone for now: %s.", fix.Reason)
		f.Next("When that is cleared, diagnose again.", f.Shell.Plugin(entry))
	case fix.NeedsReplace:
		f.Next("Unblock now: "+verb+".", f.Shell.Plugin(entry, "--fix", "--replace"))
	default:
		f.Next("Unblock now: "+verb+".", f.Shell.Plugin(entry, "--fix"))
	}
}
