package rules

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

// explainInput says what a release needs, as "values from" an object, and what is wrong with that.
func explainInput(f *Finding, input needs.Input, role string) {
	r, problem := input.Of, input.State.OrZero().Problem
	if input.State.IsAbsent() {
		problem = "it does not exist"
	}
	if input.Ref.IsZero() {
		f.Say("%s cannot use its inputs: %s.", r.Ref, r.Ready.Message)
		f.Await("the inputs of %s (%s)", r.Ref, r.Ready.Reason)
		return
	}
	f.Say("%s needs %s %s: %s.", r.Ref, role, input.Ref.Full(), cmp.Or(problem, r.Ready.Message))
	f.Await("%s, which %s needs (%s)", input.Ref, r.Ref, cmp.Or(problem, r.Ready.Reason))
}

var valuesUnresolved = Rule{
	Code:      "ValuesUnresolved",
	Headline:  "its values cannot be read",
	Meaning:   "A Secret or ConfigMap in `valuesFrom` is absent, lacks its key, or cannot be merged.",
	Detection: "The release reports `ValuesError`, and each reference is read to find the one at fault.",
	Action:    "Create the object or its key, or mark the reference `optional`.",
	Case: on(needs.HasValues, func(f *Finding, values needs.Input) {
		explainInput(f, values, "values from")
		step := fmt.Sprintf("Provide valid values under key %s, in the release's own namespace, or correct spec.valuesFrom.", cmp.Or(values.Key, "values.yaml"))
		f.Next(cmp.Or(releaseAdvice.on(values.Of.Ready.Message), step), "")
		f.endBackOff(values.Of)
	}),
}

var kubeconfigMissing = Rule{
	Code:      "KubeconfigMissing",
	Headline:  "its kubeconfig is missing",
	Meaning:   "The release deploys to another cluster, and the Secret with that cluster's kubeconfig is absent or lacks its key.",
	Detection: "The release reports `RESTClientError`, and the Secret in `spec.kubeConfig.secretRef` is read.",
	Action:    "Create the Secret in the release's namespace, or correct the reference.",
	Case: on(needs.HasKubeconfig, func(f *Finding, kubeconfig needs.Input) {
		explainInput(f, kubeconfig, "the kubeconfig in")
		f.Advise("Put the kubeconfig under key %s of that Secret, or correct spec.kubeConfig.secretRef.", cmp.Or(kubeconfig.Key, "value"))
	}),
}

var dependencyMissing = Rule{
	Code:      "DependencyMissing",
	Headline:  "a dependency does not exist",
	Meaning:   "`dependsOn` names a HelmRelease that does not exist.",
	Detection: "Each dependency of a release that is not Ready is looked up, in its own namespace.",
	Action:    "Create that release, or correct the name or namespace in `spec.dependsOn`.",
	Case: on(needs.HasDependency, func(f *Finding, dependency needs.Input) {
		ref := dependency.Ref
		f.Headline = "its dependency " + ref.String() + " does not exist"
		explainInput(f, dependency, "its dependency")
		f.Saw(dependency.Of.Ref, "spec.dependsOn", ref.Name)
		findDependency(f, ref)
	}),
}

func findDependency(f *Finding, ref facts.Ref) {
	f.Next(fmt.Sprintf("Create it, or correct spec.dependsOn, which can name only a %s. To see whether it is in another namespace:", ref.Kind),
		f.Everywhere(ref, "get", ref.Type(), "-A", "--field-selector", "metadata.name="+ref.Name))
}

var dependencyRefused = Rule{
	Code:      "DependencyRefused",
	Headline:  "its readyExpr refuses a dependency",
	Meaning:   "A dependency is Ready, and the release's `readyExpr` for it is false or fails.",
	Detection: "Flux's message blames the expression. Only Flux evaluates it.",
	Action:    "Make the two releases meet the expression, or correct it.",
	Case: on(needs.AcceptsDependency, func(f *Finding, dependency facts.Dependency) {
		f.Say("%s is Ready, but does not meet its readyExpr: %s.", dependency.Ref.Full(), dependency.ReadyExpr)
		f.Headline = "its readyExpr refuses " + dependency.Ref.String()
		f.Await("%s to meet its readyExpr", dependency.Ref)
		f.Advise("Change either release so that this holds, or correct readyExpr in spec.dependsOn.")
	}),
}
