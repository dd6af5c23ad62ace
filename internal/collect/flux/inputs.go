package flux

import (
	"cmp"
	"errors"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadInputs reads what a release needs before Helm can run, as far as its status gives cause.
func (s *Reader) ReadInputs(r *Release) {
	if r.Deleting() {
		return
	}
	if r.Failure != nil || r.Ready.Reason == facts.ReasonValuesError {
		s.hideValues(r, r.Values)
	}
	read.Together(
		func() { s.confirmDependencies(r) },
		func() { s.readSource(r) },
		func() { s.readValues(r) },
		func() { s.readKubeconfigInput(r) },
	)
}

// confirmDependencies asks for each dependency that the index lacks, since a list can be partial or stale.
func (s *Reader) confirmDependencies(r *Release) {
	for i := range r.DependsOn {
		dependency := &r.DependsOn[i]
		if dependency.Release.IsPresent() {
			continue
		}
		_, err := s.Management.GetRaw(source.HelmRelease, dependency.Ref)
		if err == nil {
			err = cmp.Or(s.Releases.Of(dependency.Ref.Namespace).Err, errors.New("it was created during this run"))
		}
		dependency.Release = read.FactOf[*facts.Release](s.Management, dependency.Ref.Full(), nil, err)
		if dependency.Release.IsUnknown() && saysNotFound(r.Ready.Message, dependency.Ref.Name) {
			dependency.Release = facts.Absent[*facts.Release]()
		}
	}
}

type chartSource struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Suspend bool `json:"suspend"`
	} `json:"spec"`
	Status struct {
		Artifact   *struct{}          `json:"artifact"`
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

func (s *Reader) readSource(r *Release) {
	r.Source.Blamed = r.Ready.Reason == facts.ReasonArtifactFailed || r.Ready.Reason == facts.ReasonSourceNotReady
	if !r.Source.Blamed || r.Source.Ref.IsZero() {
		return
	}
	r.Source.State = facts.Map(read.Get[chartSource](s.Management, r.Source.Ref), func(source *chartSource) facts.InputState {
		ready := read.ConditionOf(source.Status.Conditions, meta.ReadyCondition)
		state := facts.InputState{Since: facts.Latest(ready.Since, source.Metadata.CreationTimestamp.Time)}
		switch {
		case ready.IsUnmet():
			state.Problem, state.Reason = cmp.Or(ready.Text(), "it is not Ready"), ready.Reason
		case source.Status.Artifact == nil && source.Spec.Suspend:
			state.Problem = "it is suspended and has no artifact"
		case source.Status.Artifact == nil && !ready.IsTrue():
			state.Problem = "it has no artifact yet"
		}
		return state
	})
}
