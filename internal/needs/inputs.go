package needs

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What a release needs before Helm can run.
var (
	HasSource     = Key[Input]{Aspect: "HasSource"}
	HasValues     = Key[Input]{Aspect: "HasValues"}
	HasKubeconfig = Key[Input]{Aspect: "HasKubeconfig"}
	HasDependency = Key[Input]{Aspect: "HasDependency"}
)

// Input is an input that a release cannot use. Its Ref is zero when the release's error names none.
type Input struct {
	facts.Input
	Of *facts.Release
}

func (b *builder) addInputs(r *facts.Release, top *cause.Need) {
	top.WaitFor(b.source(r))
	top.WaitFor(b.values(r)...)
	for _, dependency := range r.DependsOn {
		switch {
		case dependency.Release.IsAbsent():
			top.WaitFor(b.input(HasDependency, r, facts.Input{Ref: dependency.Ref, State: facts.Absent[facts.InputState]()}))
		case dependency.Release.IsUnknown():
			top.WaitFor(unknown(b, HasDependency, dependency.Ref, dependency.Release.Reason()))
		}
	}
	for _, other := range r.UnreadyDependencies() {
		top.Add(cause.Wait{
			On: b.readiness(other), Kind: report.DependsOn, Because: "depends on " + other.Ref.Full(),
			Evidence: cause.Word{Object: r.Ref, Field: "spec.dependsOn", Message: other.Ref.Name},
		})
	}
}

func (b *builder) input(key Key[Input], r *facts.Release, input facts.Input) *cause.Need {
	object := cmp.Or(input.Ref, r.Ref)
	return once(b, key, object, func() *cause.Need {
		// The release's copy of an error lags, so it is quoted only when the input itself says nothing.
		says := condition(r.Ref, r.Ready)
		if state := input.State.OrZero(); state.Problem != "" {
			says = cause.Word{Object: input.Ref, Message: state.Problem, Label: state.Reason}
		} else if input.State.IsAbsent() {
			says = notFound(input.Ref)
		}
		return unmet(b, key, object, Input{input, r}, unsettledSince(r), says)
	})
}

func (b *builder) source(r *facts.Release) *cause.Need {
	state, read := r.Source.State.Get()
	errorIsOld := r.Ready.Reason == facts.ReasonSourceNotReady || state.Since.After(r.Ready.Since)
	if !r.Source.Blamed || read && !r.Source.Lacks() && errorIsOld {
		return nil
	}
	return b.input(HasSource, r, r.Source)
}

func (b *builder) values(r *facts.Release) (needs []*cause.Need) {
	if r.Ready.Reason != facts.ReasonValuesError {
		return nil
	}
	for _, input := range r.ValuesFrom {
		if input.Lacks() {
			needs = append(needs, b.input(HasValues, r, input))
		}
	}
	var blamed facts.Input
	if at := slices.IndexFunc(r.ValuesFrom, func(input facts.Input) bool { return input.Blamed }); at >= 0 {
		blamed = r.ValuesFrom[at]
	}
	if len(needs) > 0 || blamed.Restored {
		return needs
	}
	return []*cause.Need{b.input(HasValues, r, blamed)}
}

func (b *builder) kubeconfig(r *facts.Release) *cause.Need {
	if !r.Kubeconfig.Lacks() {
		return nil
	}
	return b.input(HasKubeconfig, r, *r.Kubeconfig)
}
