package flux

import (
	"regexp"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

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
