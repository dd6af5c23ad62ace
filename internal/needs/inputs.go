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
	HasSource = Key[Input]{Aspect: "HasSource"}
	// SourceReachable is that the controller may use a source in another namespace.
	SourceReachable = Key[*facts.Release]{Aspect: "SourceReachable"}
	// Fetches is that a source, or one that it is made from, has what is asked of it.
	Fetches       = Key[Upstream]{Aspect: "Fetches", Detail: true}
	HasValues     = Key[Input]{Aspect: "HasValues"}
	HasKubeconfig = Key[Input]{Aspect: "HasKubeconfig"}
	HasDependency = Key[Input]{Aspect: "HasDependency"}
	// AcceptsDependency is that a readyExpr holds.
	AcceptsDependency = Key[facts.Dependency]{Aspect: "AcceptsDependency"}
	// Updatable is that changes reach a Ready release.
	Updatable = Key[Obstacle]{Aspect: "Updatable"}
)

// Input is an input that a release cannot use. Its Ref is zero when the release's error names none.
type Input struct {
	facts.Input
	Of *facts.Release
}

// Upstream is a link of the chain from a release's source to its repository.
type Upstream struct {
	facts.SourceLink
	// First begins the chain, and may be the link itself. From is the next link, if that was read.
	First, From facts.SourceLink
	// Of is nil for a Kustomization's source.
	Of *facts.Release
}

// InOtherShard reports whether the link is called not found only because another shard's controller serves it.
func (u Upstream) InOtherShard() bool { return u.Unseen && u.Shard != u.First.Shard }

// Obstacle is what keeps changes from one release.
type Obstacle struct {
	facts.Obstacle
	Of *facts.Release
}

func (b *builder) addObstacles(r *facts.Release) {
	for _, o := range r.Obstacles {
		severity := report.Warning
		if o.Kind >= facts.UpdatesSuspended {
			severity = report.Info
		}
		b.goal(severity, once(b, Updatable, o.Evidence.Object, func() *cause.Need {
			need := unmet(b, Updatable, o.Evidence.Object, Obstacle{o, r}, o.Since, o.Evidence)
			need.WaitFor(b.upstream(o.Upstream, r))
			return need
		}))
	}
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
		case dependency.Refused && dependency.Release.OrZero().Settled():
			since := facts.Latest(unsettledSince(r), dependency.Release.OrZero().Ready.Since)
			top.WaitFor(unmet(b, AcceptsDependency, r.Ref, dependency, since, r.Ready.Evidence(r.Ref)))
		}
	}
	for _, other := range r.UnreadyDependencies() {
		top.Add(cause.Wait{
			On: b.readiness(other), Kind: report.DependsOn, Because: "depends on " + other.Ref.Full(),
			Evidence: r.Ref.Field("spec.dependsOn", other.Ref.Name),
		})
	}
}

func (b *builder) input(key Key[Input], r *facts.Release, input facts.Input) *cause.Need {
	object := cmp.Or(input.Ref, r.Ref)
	// The release's copy of an error lags, so it is quoted only when the input itself says nothing.
	evidence := r.Ready.Evidence(r.Ref)
	if state := input.State.OrZero(); state.Problem != "" {
		evidence = facts.Evidence{Object: input.Ref, Message: state.Problem, Label: state.Reason}
	} else if input.State.IsAbsent() {
		evidence = facts.NotFoundEvidence(input.Ref)
	}
	return unmetOnce(b, key, object, Input{input, r}, unsettledSince(r), evidence)
}

// sourceIsOutOfBounds goes by the controller's flag, since one that refuses a HelmChart's source writes no condition.
func sourceIsOutOfBounds(r *facts.Release) bool {
	controller, known := r.Controller.Get()
	elsewhere := r.Source.Ref.Namespace != "" && r.Source.Ref.Namespace != r.Ref.Namespace
	return elsewhere && (known && controller.Running && controller.OwnNamespaceOnly || r.Ready.Reason == facts.ReasonAccessDenied)
}

func (b *builder) source(r *facts.Release) *cause.Need {
	if sourceIsOutOfBounds(r) {
		evidence := r.Ready.Evidence(r.Ref)
		if controller := r.Controller.OrZero(); controller != nil && controller.OwnNamespaceOnly {
			evidence = controller.Ref.Field("args", "--no-cross-namespace-refs")
		}
		return unmet(b, SourceReachable, r.Ref, r, facts.Latest(r.Created, r.Changed), evidence.As("CrossNamespaceBlocked"))
	}
	state, read := r.Source.State.Get()
	errorIsOld := r.Ready.Reason == facts.ReasonSourceNotReady || state.Since.After(r.Ready.Since)
	if !r.Source.Blamed || read && !r.Source.Lacks() && errorIsOld && r.SourceController == nil {
		return nil
	}
	need := b.input(HasSource, r, r.Source)
	if len(need.Waits) == 0 {
		need.WaitFor(cmp.Or(b.problem(r.SourceController, nil), b.upstream(r.Upstream, r)))
	}
	return need
}

// upstream returns the furthest link that fails. Those before it only repeat that, or work from what it last fetched.
func (b *builder) upstream(links []facts.SourceLink, r *facts.Release) *cause.Need {
	var from facts.SourceLink
	for at, link := range slices.Backward(links) {
		fact, evidence := Upstream{link, links[0], from, r}, link.Ready.Evidence(link.Ref)
		holdsUp := at > 0 && !links[at-1].Ready.IsTrue()
		switch {
		case link.Missing:
			evidence = facts.NotFoundEvidence(link.Ref)
		case link.LacksCredentials:
			evidence = facts.NotFoundEvidence(link.Credentials)
		case fact.InOtherShard():
			evidence = field("metadata.labels", cmp.Or(link.Shard, "not set")).As("ShardDiffers")
		case link.Fails():
		case link.Suspended && (holdsUp || link.Ready.IsFalse()):
			evidence = facts.SuspendedEvidence(link.Ref)
		case holdsUp && r != nil && r.Source.State.OrZero().LacksVersion && !link.Fetched.IsZero():
			fetched := facts.Timestamp(link.Fetched)
			evidence = field("status.artifact.lastUpdateTime", fetched).As("VersionNotInIndex")
		default:
			from = link
			continue
		}
		return unmet(b, Fetches, link.Ref, fact, undated, evidence)
	}
	return nil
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
	blamed := facts.Find(r.ValuesFrom, func(input facts.Input) bool { return input.Blamed }).OrZero()
	if len(needs) > 0 || blamed.Restored {
		return needs
	}
	return []*cause.Need{b.input(HasValues, r, blamed)}
}
