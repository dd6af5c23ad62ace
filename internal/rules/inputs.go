package rules

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
)

// lacks reports whether an input is known to be absent or unusable.
func lacks(input *facts.Input) bool {
	return input != nil && (input.State.IsAbsent() || input.State.OrZero().Problem != "")
}

func problemOf(input facts.Input) string {
	if input.State.IsAbsent() {
		return "it does not exist"
	}
	return input.State.OrZero().Problem
}

func (c *Case) brokenInput(r *facts.Release, input facts.Input, role string) Observation {
	problem := problemOf(input)
	subject := cmp.Or(input.Ref, r.Ref)
	o := fault(subject, unsettledSince(r), "%s needs %s %s: %s.", r.Ref, role, subject.Full(), cmp.Or(problem, r.Ready.Message))
	o.Awaited = fmt.Sprintf("%s, which %s needs (%s)", subject, r.Ref, cmp.Or(problem, r.Ready.Reason))
	o.saw(input.Ref, "", problem)
	// The release's copy of an error lags, so it is shown only when the input itself says nothing.
	if problem == "" {
		o.saw(r.Ref, "status.conditions[Ready]", r.Ready.Text())
	}
	return o
}

var sourceNotReady = Rule{
	Code:      "SourceNotReady",
	Meaning:   "The release's chart is not to be had.",
	Detection: "The HelmChart, OCIRepository or ExternalArtifact is absent or not Ready. Its own error is quoted, since the release's copy lags.",
	Action:    "Repair the source, or correct the release's reference to it.",
	Check: perRelease(func(c *Case, r *facts.Release) []Observation {
		recovered := r.Source.State.IsPresent() && !lacks(&r.Source) &&
			(r.Ready.Reason == facts.ReasonSourceNotReady || r.Source.State.OrZero().Since.After(r.Ready.Since))
		if !r.Source.Blamed || recovered {
			return nil
		}
		o := c.brokenInput(r, r.Source, "its source")
		if r.Source.State.IsAbsent() || r.Source.Ref.IsZero() {
			o.next("Create the source, or correct spec.chartRef or spec.chart.", "")
		} else {
			o.next("Read the source's conditions and Events.", c.describe(r.Source.Ref))
		}
		return one(o)
	}),
}

var valuesUnresolved = Rule{
	Code:      "ValuesUnresolved",
	Meaning:   "A Secret or ConfigMap in `valuesFrom` is absent, lacks its key, or cannot be merged.",
	Detection: "The release reports `ValuesError`, and each reference is read to find the one at fault.",
	Action:    "Create the object or its key, or mark the reference `optional`.",
	Check: perRelease(func(c *Case, r *facts.Release) (all []Observation) {
		if r.Ready.Reason != facts.ReasonValuesError {
			return nil
		}
		broken := slices.DeleteFunc(slices.Clone(r.ValuesFrom), func(input facts.Input) bool { return !lacks(&input) })
		if len(broken) == 0 {
			var blamed facts.Input
			if at := slices.IndexFunc(r.ValuesFrom, func(input facts.Input) bool { return input.Blamed }); at >= 0 {
				blamed = r.ValuesFrom[at]
			}
			if blamed.Restored {
				return nil
			}
			broken = append(broken, blamed)
		}
		for _, input := range broken {
			o := c.brokenInput(r, input, "values from")
			o.next(fmt.Sprintf("Provide valid values under key %s, or correct spec.valuesFrom. Flux retries by itself.", cmp.Or(input.Key, "values.yaml")), "")
			all = append(all, o)
		}
		return all
	}),
}

var kubeconfigMissing = Rule{
	Code:      "KubeconfigMissing",
	Meaning:   "The release deploys to another cluster, and the Secret with that cluster's kubeconfig is absent or lacks its key.",
	Detection: "The release reports `RESTClientError`, and the Secret in `spec.kubeConfig.secretRef` is read.",
	Action:    "Create the Secret in the release's namespace, or correct the reference.",
	Check: perRelease(func(c *Case, r *facts.Release) []Observation {
		if !lacks(r.Kubeconfig) || c.Excused(r) {
			return nil
		}
		o := c.brokenInput(r, *r.Kubeconfig, "the kubeconfig in")
		o.next(fmt.Sprintf("Put the kubeconfig under key %s of that Secret, or correct spec.kubeConfig.secretRef.", cmp.Or(r.Kubeconfig.Key, "value")), "")
		return one(o)
	}),
}

var dependencyMissing = Rule{
	Code:      "DependencyMissing",
	Meaning:   "`dependsOn` names a HelmRelease that does not exist.",
	Detection: "Each dependency of a release that is not Ready is looked up, in its own namespace.",
	Action:    "Create that release, or correct the name or namespace in `spec.dependsOn`.",
	Check: perRelease(func(c *Case, r *facts.Release) (all []Observation) {
		for _, dependency := range r.DependsOn {
			if dependency.Release.IsAbsent() {
				o := c.brokenInput(r, facts.Input{Ref: dependency.Ref, State: facts.Absent[facts.InputState]()}, "its dependency")
				o.saw(r.Ref, "spec.dependsOn", dependency.Ref.Path())
				o.next("Create it, or correct spec.dependsOn. To see whether it is in another namespace:",
					c.Shell.Kubectl("", "get", dependency.Ref.Type(), "-A", "--field-selector", "metadata.name="+dependency.Ref.Name))
				all = append(all, o)
			}
		}
		return all
	}),
}
