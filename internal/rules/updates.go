package rules

import (
	"cmp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var updatesBlocked = Rule{
	Code:     "UpdatesBlocked",
	Headline: "changes cannot reach it",
	Meaning:  "The release is Ready on what it last got, and a change cannot reach it.",
	Detection: "One of its sources fails, or the Kustomization that its labels name, or that one's source. Or an upgrade failed before Helm recorded it. " +
		"A source that is suspended behind its spec, a suspended Kustomization, and drift that keeps coming back are only notes.",
	Action: "Repair the source or Kustomization that is named. What is deployed keeps running meanwhile.",
	Case:   on(needs.Updatable, explainObstacle),
}

func explainObstacle(f *Finding, o needs.Obstacle) {
	r, object := o.Of, o.Evidence.Object
	f.Await("%s to pass changes on to %s", object, r.Ref.Name)
	switch o.Kind {
	case facts.UpdatesSuspended:
		f.Say("%s is suspended, so changes do not reach %s.", object.Full(), r.Ref)
		f.resume(object)
	case facts.DriftRecurs:
		f.Say("Flux corrects the same drift again and again, so something keeps undoing it: %s.", o.Evidence.Text())
		f.Advise("Stop what changes it, or list that field in spec.driftDetection.ignore. An autoscaler changes /spec/replicas.")
	case facts.UpgradeUnrecorded:
		f.Say("%s is Ready on its old revision. Its last upgrade failed before Helm recorded it.", r.Ref)
		if o.Evidence.Reason != "" {
			f.Say("Flux said: %s.", o.Evidence.Text())
		}
		f.Next(cmp.Or(releaseAdvice.on(o.Evidence.Message), "Check spec.postRenderers, whose failure Flux does not retry."), "")
		f.Reconcile("Then force an upgrade. It runs the chart's hooks again.", r, "--force")
	case facts.KustomizationFails:
		f.Say("%s is Ready, but changes do not reach it. %s fails: %s.", r.Ref, object.Full(), o.Evidence.Text())
		f.Look("Diagnose the Kustomization.", f.Shell.Plugin(object))
	case facts.SourceFails:
		f.Say("%s is Ready, but changes do not reach it.", r.Ref)
	}
}
