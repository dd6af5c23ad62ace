package rules

import "cozy-diagnose/internal/needs"

var workloadDegraded = Rule{
	Code:     "WorkloadDegraded",
	Headline: "something that it deployed does not work",
	Meaning: "Something that the release applied, or that an operator or a child release made for it, is at fault or gone. " +
		"Flux does not look again once Helm has finished, so the release may be Ready.",
	Detection: "Each object of the inventory is checked, and then what it owns. A custom resource is judged by its conditions, " +
		"phase and error fields. One that is paused, suspended, halted or scaled to zero is fine, and so is a rollout that moves.",
	Action: "Repair what the object reports. Reconciling the release helps only if the object is gone.",
	Case:   on(needs.StillWorks, explainFault),
}

func explainFault(f *Finding, fault needs.Fault) {
	state := "does not work as it should"
	switch {
	case fault.IsMissing():
		state = "does not exist"
		f.Reconcile("Have Helm apply the chart again. Without spec.driftDetection, nothing else brings it back.", fault.Of, "--force")
	case fault.IsDown():
		state = "is not available"
	}
	f.Headline = fault.Object.String() + " " + state
	f.Await("%s to work", fault.Object)
	switch {
	// Its own words follow.
	case fault.Reported && fault.Of.Settled():
		f.Say("%s is Ready, but what it deployed is not.", fault.Of.Ref)
	case fault.Of.Settled():
		f.Say("%s %s, though %s is Ready.", fault.Object, state, fault.Of.Ref)
	default:
		f.Say("As it is deployed now, %s %s.", fault.Object, state)
	}
}
