package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

func unsettledSince(r *facts.Release) time.Time { return facts.Latest(r.Created, r.Ready.Since) }

var releaseSuspended = Rule{
	Code:      "ReleaseSuspended",
	Meaning:   "The release is suspended, so Flux does nothing to it. While it is Ready, that is only a note.",
	Detection: "`spec.suspend` is true. Flux sets no condition for it, and the status stays as it was.",
	Action:    "Find out why it was suspended, then resume it.",
	Check: func(c *Case) (all []Observation) {
		for _, r := range c.Releases() {
			if !r.Suspended || r.Deleting() {
				continue
			}
			o := fault(r.Ref, unsettledSince(r), "%s is suspended and not Ready, so nothing will act on it.", r.Ref)
			if r.Settled() {
				o.Severity, o.Summary = report.Info, fmt.Sprintf("%s is suspended. It was Ready, and changes to it are not applied.", r.Ref)
			}
			o.Awaited = fmt.Sprintf("%s to be resumed", r.Ref)
			o.saw(r.Ref, "spec.suspend", "true")
			o.next("If the reason for suspending it has passed, resume it.", c.Shell.Patch(r.Ref, `{"spec":{"suspend":false}}`))
			all = append(all, o)
		}
		return all
	},
}

var releaseNotReconciled = Rule{
	Code:    "ReleaseNotReconciled",
	Meaning: "No helm-controller is acting on the release. A Ready status is then frozen, and proves nothing.",
	Detection: "The release has no conditions at all, or its shard label matches no helm-controller's `--watch-label-selector`, " +
		"or the controller that it matches has no ready Pod.",
	Action: "Start the shard's controller, or move the release to a shard that has one.",
	Check: func(c *Case) (all []Observation) {
		// A dead shard takes every add-on with it, and is told once.
		told := map[string]int{}
		for _, r := range c.Releases() {
			controller, known := r.Controller.Get()
			if r.Suspended || r.Undecodable || r.SeenGeneration > 0 && (!known || controller.Running) {
				continue
			}
			if at, seen := told[r.Shard]; !seen {
				told[r.Shard], all = len(all), append(all, c.unattended(r))
			} else if !r.Settled() && !c.Excused(r) {
				all[at].Severity = report.Error
			}
		}
		return all
	},
}

func (c *Case) unattended(r *facts.Release) Observation {
	controller, known := r.Controller.Get()
	shard := "it has no shard label"
	if r.Shard != "" {
		shard = "its shard is " + r.Shard
	}
	o := fault(r.Ref, r.Created, "No controller has ever acted on %s; %s.", r.Ref, shard)
	o.Awaited = fmt.Sprintf("a helm-controller to act on %s", r.Ref)
	switch {
	case known && controller.Ref.IsZero():
		o.Since, o.Summary = unsettledSince(r), fmt.Sprintf("No helm-controller selects %s: %s.", r.Ref, shard)
		o.saw(r.Ref, "controllers", strings.Join(controller.Selectors, "; "))
		o.next("Give it the key of a shard that is served. On Cozystack the shard operator does that, so check that it runs.",
			c.Shell.Kubectl("", "get", "deployments", "-A", "-o", "wide")+" | grep -e helm-controller -e flux")
	case known && !controller.Running:
		o.Since = controller.Since
		o.Summary = fmt.Sprintf("%s, which serves %s, has no ready Pod; %s.", controller.Ref.Full(), r.Ref, shard)
		o.Subject = ObjectOf(controller.Ref)
		o.saw(controller.Ref, "status.readyReplicas", "0")
		o.next("See why the controller is down.", c.describe(controller.Ref))
	case known:
		o.next("Its controller runs. Read its log.", c.kubectl(controller.Ref, "logs", "deployment/"+controller.Ref.Name, "--tail=50"))
	default:
		o.next("Compare the shard with each helm-controller's --watch-label-selector.",
			c.Shell.Kubectl("", "get", "deployments", "-A", "-o", "yaml")+" | grep -e --watch-label-selector")
	}
	o.saw(r.Ref, "metadata.labels[sharding.fluxcd.io/key]", cmp.Or(r.Shard, "not set"))
	if r.SeenGeneration == 0 {
		o.saw(r.Ref, "status.conditions", "none")
	}
	if r.Settled() {
		o.Severity = report.Warning
		o.Summary += " Its Ready status is frozen."
	}
	return o
}

var deletionBlocked = Rule{
	Code:      DeletionBlocked,
	Meaning:   "The release, or its Cluster, is being deleted and cannot finish.",
	Detection: "It has a `deletionTimestamp`. Helm's record shows a delete hook that is running or has failed, and the finalizers show who else holds it.",
	Action:    "Let the hook finish, or skip it with `spec.uninstall.disableHooks`. Removing a finalizer by hand leaves the release's objects behind.",
	Check: func(c *Case) (all []Observation) {
		for _, r := range c.Releases() {
			if r.Deleting() && (r == c.Release || !c.Release.Deleting()) {
				all = append(all, c.stuckDeletion(r))
			}
		}
		if t := c.Tenant; t != nil && t.Deleting() && !c.Release.Deleting() {
			o := fault(t.ClusterRef, t.Cluster.OrZero().DeletedAt, "%s is being deleted, and has not gone.", t.ClusterRef)
			o.Awaited = fmt.Sprintf("%s to be deleted", t.ClusterRef)
			o.saw(t.ClusterRef, "metadata.deletionTimestamp", c.Age(o.Since)+" ago")
			o.next("See what Cluster API is waiting for.", c.describe(t.ClusterRef))
			all = append(all, o)
		}
		return all
	},
}

func (c *Case) stuckDeletion(r *facts.Release) Observation {
	o := fault(r.Ref, r.DeletedAt, "%s has been deleting for %s.", r.Ref, c.Age(r.DeletedAt))
	o.Awaited = fmt.Sprintf("%s to be uninstalled", r.Ref)
	var runs []facts.HookRun
	if r.Helm != nil {
		runs = r.Helm.RanHooks
	}
	at := slices.IndexFunc(runs, func(run facts.HookRun) bool {
		return slices.Contains(run.Events, "pre-delete") || slices.Contains(run.Events, "post-delete")
	})
	if at >= 0 {
		o.Summary += " " + c.explainHook(&o, runs[at])
		o.next("Or, if the hook's work can be lost, skip it.", c.Shell.Patch(r.Ref, `{"spec":{"uninstall":{"disableHooks":true}}}`))
	} else {
		o.next("Find the controller that owns each finalizer, and read the release's Events.", c.eventsOf(r.Ref))
	}
	if r.Ready.IsFalse() {
		o.saw(r.Ref, "status.conditions[Ready]", r.Ready.Text())
	}
	o.saw(r.Ref, "metadata.finalizers", strings.Join(r.Finalizers, ", "))
	return o
}
