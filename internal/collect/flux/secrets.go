package flux

import (
	"errors"
	"slices"
	"sync/atomic"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// LoadSecrets tells the scrubber of the releases' values, their valuesFrom, and the Secrets that their charts made.
// It reports whether all of those could be read.
func (s *Reader) LoadSecrets(releases []*Release) bool {
	var failed atomic.Bool
	read.ForEach(releases, func(r *Release) {
		if !s.loadSecrets(r) {
			failed.Store(true)
		}
	})
	return !failed.Load()
}

func (s *Reader) loadSecrets(r *Release) bool {
	if r.DecodeError != nil {
		return false
	}
	s.Scrubber.Keep(r.Ref.Namespace, r.Ref.Name, r.HelmName)
	// The list keeps no values of a settled release, since a fleet has too many.
	if r.unsettled == nil {
		hr, isRead := read.Get[helmv2.HelmRelease](s.Management, r.Ref).Get()
		if !isRead {
			return false
		}
		r = reduceRelease(hr)
		r.readUnsettled(hr)
		if hr.Spec.Values != nil {
			r.Values = hr.Spec.Values.Raw
		}
	}
	s.Scrubber.AddValues(r.Values)
	var hasInputs, hasRecord bool
	var recordErr error
	read.Together(func() { hasInputs = s.loadValuesFrom(r) }, func() { hasRecord, recordErr = s.loadRecords(r) })
	// A record holds the values that Helm was given, wherever they came from.
	return recordErr == nil && (hasInputs || hasRecord)
}

// loadValuesFrom reports whether it read every input that the release requires.
func (s *Reader) loadValuesFrom(r *Release) bool {
	complete := true
	for _, reference := range r.unsettled.valuesFrom {
		holder := s.keysOf(inputRef(r, reference))
		content, found := holder.OrZero().keys[reference.GetValuesKey()]
		switch {
		case !found:
			complete = complete && reference.Optional && !holder.IsUnknown()
		case reference.TargetPath == "":
			s.Scrubber.AddValues(content)
		case reference.Kind == source.Secret.Name:
			s.Scrubber.Add(string(content))
		default:
			s.Scrubber.AddValue(reference.TargetPath, string(content))
		}
	}
	return complete
}

// loadRecords reads the revisions whose Pods may run. Saved input need not have them.
// A record in another cluster is left to ReadHelmState, since that cluster may be what is down.
func (s *Reader) loadRecords(r *Release) (found bool, failure error) {
	if r.Kubeconfig != nil {
		return false, nil
	}
	versions := []int{r.unsettled.lastFailed, r.unsettled.lastDeployed}
	for _, version := range slices.DeleteFunc(versions, func(version int) bool { return version == 0 }) {
		name := recordName(r, version)
		_, err := s.fetchRecord(s.Management, r, name)
		switch {
		case err == nil:
			found = true
		case !errors.Is(err, errPruned) && !errors.Is(err, source.ErrNotSaved):
			s.Management.Note("Helm record "+r.StorageNamespace+"/"+name, err)
			failure = err
		}
	}
	return found, failure
}

func inputRef(r *Release, reference helmv2.ValuesReference) facts.Ref {
	return read.Ref(source.KindOf("", "", reference.Kind), r.Ref.Namespace, reference.Name)
}
