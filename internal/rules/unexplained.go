package rules

import (
	"cmp"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var releaseFailed = Rule{
	Code:     "ReleaseFailed",
	Headline: "its last attempt failed",
	Meaning:  "The release has failed in a way that no other code explains, or what would explain it is unread.",
	Detection: "`Released` or `Ready` is False for the current spec. Flux's own message is given. " +
		"A request that failed in the API server or on the way to it counts here, and so does a rollback that fails while Flux still tries.",
	Action: "Start from the message, and from anything listed as unread.",
	Case: firstOf(remediationFailed, on(needs.Succeeded, func(f *Finding, r *facts.Release) {
		awaitRetry(f, r)
		if !explainRefusal(f, r) {
			f.Say("%s has failed: %s", r.Ref, cmp.Or(r.Failure.Message, r.Ready.Reason))
			f.Look(cmp.Or(releaseAdvice.on(r.Failure.Message), "Read the release's Events, which carry Helm's log."),
				f.Events(r.Ref))
		}
		f.endBackOff(r)
		if r.GaveUp() {
			f.Reconcile("Flux has given up. Once the cause is cleared, make it try again.", r, "--reset")
		}
	})),
}

func awaitRetry(f *Finding, r *facts.Release) {
	f.Await("Flux to retry %s, which failed once: %s", r.Ref.Name, r.Failure.Message)
}

var waitUnexplained = Rule{
	Code:      "WaitUnexplained",
	Headline:  "it is stuck, for no known reason",
	Meaning:   "Something is not as it should be, and no other code explains why.",
	Detection: "An object has not reached the state that is asked of it, and waits for nothing else that was read. Its controller is quoted.",
	Action:    "Start from the object's conditions and Events, and from its controller's log.",
	Case: firstOf(
		on(needs.Released, explainUnready),
		on(needs.RolledOut, func(f *Finding, pool *facts.Pool) {
			f.Say("%s has outdated Machines, and its rollout does not move.", pool.Ref)
			f.Await("%s to roll out", pool.Ref)
			f.Look("Read its conditions and Events, and check that Cluster API's controller runs.", f.Describe(pool.Ref))
		}),
	),
}

func explainUnready(f *Finding, r *needs.Release) {
	switch {
	case r.Running != "":
		f.Say("%s has said for too long that Helm's %s is running.", r.Ref, r.Running)
		f.Await("Helm's %s of %s%s", r.Running, r.Ref.Name, queued(r.Release))
	case r.Recovered:
		f.Say("What made %s fail has recovered, and Flux has not tried again.", r.Ref)
		f.Await("Flux to retry %s, since what made it fail has recovered", r.Ref.Name)
	case r.SeenGeneration < r.Generation:
		f.Say("Flux has not acted on generation %d of %s.", r.Generation, r.Ref)
		f.Await("Flux to act on the new spec of %s", r.Ref.Name)
	default:
		f.Say("%s is not Ready, and nothing that it needs is seen to be missing. Flux says: %s.", r.Ref, cmp.Or(r.Ready.Text(), "nothing"))
		f.Await("Flux to reconcile %s", r.Ref)
	}
	f.Look("Read the release's Events.", f.Events(r.Ref))
	f.Reconcile("Ask Flux to look at it now.", r.Release)
}

// explainUnexplained is for a need that no rule knows at all.
func explainUnexplained(f *Finding, need *cause.Need) {
	f.Say("%s is not as it should be, and no rule explains why.", need.Object)
	if evidence := need.Evidence; evidence.Text() != "" {
		f.Say("%s says: %s.", evidence.Object, facts.Explain(evidence.Field, evidence.Text()))
	}
	f.Look("Read its Events.", f.Events(need.Object))
}
