package rules

import (
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

func isPackage(m *facts.Parent) bool { return m.Ref.Kind == "Package" }

var packageNotReady = Rule{
	Code:     "PackageNotReady",
	Headline: "the Package creates and updates no release",
	Meaning:  "A Cozystack Package is stuck, so its releases are neither created nor updated. Those that exist may still be Ready.",
	Detection: "Its `Ready` is not True. `status.dependencies` is followed to the Package at fault. " +
		"With `-n`, only the Packages that own a release in that namespace are reported.",
	Action: "Start from the operator's message on the Package at fault. Those that depend on it follow by themselves.",
	Case: when(needs.Reconciled, isPackage, func(f *Finding, m *facts.Parent) {
		explainParent(f, m, "Cozystack's operator")
		// A Package's description would print its values.
		f.Look("Read its status.", f.getField(m.Ref, ".status"))
		f.Look("Check the PackageSource of the same name, which defines its variants and dependencies.",
			f.Kubectl(m.Ref, "get", "packagesource."+m.Ref.Group, m.Ref.Name))
	}),
}

var kustomizationFailed = Rule{
	Code:     "KustomizationFailed",
	Headline: "the Kustomization cannot finish applying",
	Meaning:  "A Flux Kustomization is stuck, so what it holds, releases included, may not be created or updated.",
	Detection: "Its `Ready` is not True. Every retry restarts that condition's clock, so its history and Events date the trouble. " +
		"`dependsOn` and failed health checks are followed to the entry at fault. A suspended one is a warning.",
	Action: "Correct what Flux's message names, in the Kustomization's source. Flux retries by itself.",
	Case: firstOf(
		healthCheckLoop,
		when(needs.Reconciled, func(m *facts.Parent) bool { return !isPackage(m) }, explainKustomization),
	),
}

func explainKustomization(f *Finding, m *facts.Parent) {
	if m.Suspended {
		f.Say("%s is suspended, and was not Ready when it was stopped.", m.Ref)
		f.Await("%s to be resumed", m.Ref)
		f.Saw(m.Ref, "spec.suspend", "true")
		f.resume(m.Ref)
		return
	}
	explainParent(f, m, "Flux")
	if m.Failure != nil {
		// The graph follows a release only if the run has read it.
		if at := slices.IndexFunc(m.Failure.Awaited, func(ref facts.Ref) bool { return ref.Kind == "HelmRelease" }); at >= 0 {
			f.Next("Diagnose the release that its health check gave up on.", f.Shell.Plugin(m.Failure.Awaited[at]))
		}
	}
	f.Look("Read its Events.", f.Events(m.Ref))
	if m.Stalled {
		f.Advise("Correct its spec. Flux does not retry until that changes.")
	} else if m.Failure != nil {
		f.refresh("Correct the cause. Flux retries at its next interval, or when asked:", m.Ref)
	}
}

func explainParent(f *Finding, m *facts.Parent, controller string) {
	evidence, _ := m.WhyNotReady()
	switch {
	case m.Ready.Status == "":
		f.Say("%s has never reported on %s, so it makes no release.", controller, m.Ref)
		f.Await("%s to reconcile %s", controller, m.Ref)
		f.Advise("Check that its controller is running, and read that controller's log.")
	case f.hasDeeperCause:
		f.Say("%s is not Ready, so it creates and updates no release.", m.Ref)
	default:
		f.Say("%s is not Ready: %s.", m.Ref, evidence.Text())
		f.Await("%s to become Ready (%s)", m.Ref, evidence.Text())
	}
	explainDependencies(f, m)
}

// explainDependencies is for those that the graph could not follow.
func explainDependencies(f *Finding, m *facts.Parent) {
	var unread, ready []string
	for _, dependency := range m.Dependencies {
		if dependency.Parent.IsUnknown() {
			unread = append(unread, dependency.Ref.Path())
			f.Saw(m.Ref, dependency.Field, dependency.Ref.Name)
			f.Next("Look at its dependency.", f.Run("get", dependency.Ref))
		} else if other, read := dependency.Parent.Get(); read && other.Ready.IsTrue() {
			ready = append(ready, dependency.Ref.Path())
		}
	}
	switch {
	case len(unread) > 0:
		f.Say("It depends on %s, which could not be read.", facts.FewOf(unread))
	case len(ready) > 0 && len(ready) == len(m.Dependencies):
		f.Say("Yet what it depends on is Ready: %s.", facts.FewOf(ready))
	}
}

var parentMissing = on(needs.ParentExists, func(f *Finding, missing needs.MissingParent) {
	f.Say("It depends on %s, which does not exist.", missing.Ref.Full())
	if missing.Ref.Kind == "Package" {
		f.Advise("Create or enable that Package. If it is left out on purpose, add it to spec.ignoreDependencies of %s.", missing.NeededBy)
		return
	}
	findDependency(f, missing.Ref)
})

// healthCheckLoop is a loop among Kustomizations that is more than dependsOn. Helm has no part in it.
func healthCheckLoop(_ *cause.Need, loop *cause.Loop) func(*Finding) {
	if loop == nil || loop.Kind == report.DependsOn || loop.Edges[0].From.Aspect != needs.Reconciled.Aspect {
		return nil
	}
	return func(f *Finding) {
		f.Say("These wait for each other through a health check: %s.", explainLoop(f, loop))
		if edge, found := firstEdge(loop, report.Needs); found {
			f.Advise("Stop %s from waiting for %s: turn spec.wait off, or take it out of spec.healthChecks.", edge.From.Object.Path(), edge.On.Object.Name)
		}
		removeDependency(f, "Or remove", loop)
	}
}
