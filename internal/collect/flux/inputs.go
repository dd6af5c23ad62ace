package flux

import (
	"cmp"
	"errors"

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
