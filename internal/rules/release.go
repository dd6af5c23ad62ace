package rules

import (
	"fmt"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var releaseSuspended = Rule{
	Code:      "ReleaseSuspended",
	Headline:  "it is suspended",
	Meaning:   "The release is suspended, so Flux does nothing to it. While it is Ready, that is only a note.",
	Detection: "`spec.suspend` is true. Flux sets no condition for it, and the status stays as it was.",
	Action:    "Find out why it was suspended, then resume it.",
	Case: on(needs.Resumed, func(f *Finding, r *facts.Release) {
		if r.Settled() {
			f.Say("%s is suspended. It was Ready, and changes to it are not applied.", r.Ref)
		} else {
			f.Say("%s is suspended and not Ready, so nothing will act on it.", r.Ref)
		}
		f.Await("%s to be resumed", r.Ref)
		f.resume(r.Ref)
	}),
}

var releaseNotReconciled = Rule{
	Code:     "ReleaseNotReconciled",
	Headline: "no controller acts on it",
	Meaning:  "No helm-controller is acting on the release. A Ready status is then frozen, and proves nothing.",
	Detection: "The release has no conditions at all, or its shard label matches no helm-controller's `--watch-label-selector`, " +
		"or the controller that it matches has no ready Pod.",
	Action: "Start the shard's controller, or move the release to a shard that has one.",
	Case: on(needs.Served, func(f *Finding, r *facts.Release) {
		shard := "it has no shard label"
		if r.Shard != "" {
			shard = "its shard is " + r.Shard
		}
		f.Await("a helm-controller to act on %s", r.Ref)
		switch controller, known := r.Controller.Get(); {
		case known && controller.Ref.IsZero():
			f.Say("No helm-controller selects %s: %s. Of those that were found, %s.", r.Ref, shard, strings.Join(controller.Selectors, "; "))
			f.Next("Give it the key of a shard that is served. On Cozystack the shard operator does that, so check that it runs.",
				f.Everywhere(r.Ref, "get", "deployments", "-A", "-o", "wide")+" | grep -e helm-controller -e flux")
		case known && !controller.Running:
			f.Say("%s, which serves %s, has no ready Pod; %s.", controller.Ref.Full(), r.Ref, shard)
			f.Look("See why the controller is down.", f.Describe(controller.Ref))
		case known:
			f.Say("No controller has ever acted on %s; %s.", r.Ref, shard)
			f.Next("Its controller runs. Read its log.",
				f.Logs(controller.Ref, "-c", controller.Container))
		default:
			f.Say("No controller has ever written a status for %s; %s.", r.Ref, shard)
			if r.Adopted && r.Source.Ref.Namespace != r.Ref.Namespace {
				f.Say("One has set its finalizer, as it does before --no-cross-namespace-refs makes it refuse a source in another namespace.")
			}
			f.Next("Compare the shard with each helm-controller's --watch-label-selector.",
				f.Everywhere(r.Ref, "get", "deployments", "-A", "-o", "yaml")+" | grep -e --watch-label-selector")
		}
		if r.Settled() {
			f.Say("Its Ready status is frozen.")
		}
	}),
}

var releaseNameConflict = Rule{
	Code:      "ReleaseNameConflict",
	Headline:  "another release overwrites it",
	Meaning:   "Two HelmReleases write one Helm release, and each undoes the other at every interval. Both can read Ready.",
	Detection: "Their release name, storage namespace and cluster are the same, and neither is suspended. Only releases that are listed together are compared.",
	Action:    "Suspend the one that should not have it, then delete that one or give it a name of its own. Deleting it unsuspended uninstalls both.",
	Case: on(needs.SoleWriter, func(f *Finding, r *facts.Release) {
		names := append([]string{r.Ref.Path()}, facts.MapSlice(r.Rivals, facts.Ref.Path)...)
		f.Headline = r.Rivals[0].Full() + " overwrites it"
		f.inShort("%s overwrite each other's Helm release", strings.Join(slices.Sorted(slices.Values(names)), " and "))
		f.Say("Helm release %s is written by %s, and each undoes what the other did.", r.HelmName, strings.Join(names, " and by "))
		f.Next(fmt.Sprintf("Decide which should keep it, and suspend the other. This keeps %s:", r.Ref.Name), f.Patch(r.Rivals[0], `{"spec":{"suspend":true}}`))
		f.Advise("Delete the other while it is suspended, and create it again with a spec.releaseName of its own. Deleting or renaming it unsuspended uninstalls the shared release.")
	}),
}
