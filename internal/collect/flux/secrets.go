package flux

import (
	"errors"
	"regexp"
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

var templatePath = regexp.MustCompile(`[\w./-]*templates/[\w./:-]+|<\.Values[\w.]*>`)

// hideValues keeps a release's values out of the report. A template's error can quote any of them.
func (s *Reader) hideValues(r *Release, values []byte) {
	s.keepWording(r)
	s.Scrubber.AddValues(values)
	if r.Failure.Is(facts.FailedRendering) {
		s.Scrubber.AddQuoted(values, r.Failure.Message)
	}
}

// hideInput is hideValues for one key that valuesFrom names. No error may quote a value that is kept in a Secret.
func (s *Reader) hideInput(r *Release, reference helmv2.ValuesReference, content []byte) {
	if reference.TargetPath != "" {
		s.Scrubber.Add(string(content))
		return
	}
	s.hideValues(r, content)
	if r.Failure != nil && reference.Kind == source.Secret.Name {
		s.Scrubber.AddQuoted(content, r.Failure.AllText())
	}
}

// keepWording spares the words by which a failure is classified, so that it reads the same once it is scrubbed.
func (s *Reader) keepWording(r *Release) {
	s.Scrubber.Keep(r.Ref.Namespace, r.Ref.Name, r.HelmName)
	if r.Failure == nil {
		return
	}
	message := wordingOf(r.Failure.Message)
	s.Scrubber.Keep(templatePath.FindAllString(message, -1)...)
	for _, each := range failurePatterns {
		s.Scrubber.Keep(each.FindAllString(message, -1)...)
	}
	for _, each := range faultPatterns {
		s.Scrubber.Keep(each.FindAllString(message, -1)...)
	}
	for _, named := range r.Failure.Named {
		s.Scrubber.Keep(named.Name)
	}
}
