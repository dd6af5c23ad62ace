package render

import (
	"regexp"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// This file leaves out what a page has said already. It works on sanitized text, so it cannot split a secret.

var (
	reasonWord = regexp.MustCompile(`^[A-Z][A-Za-z]+$`)
	// onlyNotReady adds nothing to a finding about the object.
	onlyNotReady = regexp.MustCompile(`(?i)^(\w+ is )?not ready$`)
)

// withoutRepeatedReasons drops each reason that its message spells out, as in "PullError: pull error: no such tag".
func withoutRepeatedReasons(text string) string {
	clauses := strings.Split(text, ": ")
	var kept []string
	for at, clause := range clauses {
		message, _, _ := strings.Cut(strings.Join(clauses[at+1:], ": "), ". ")
		if !reasonWord.MatchString(clause) || !facts.SpellsOut(message, clause) {
			kept = append(kept, clause)
		}
	}
	return strings.Join(kept, ": ")
}

// newEvidence returns the evidence that adds to the finding's summary, and to the evidence before it.
func newEvidence(release *report.Release, finding report.Finding) (shown []report.Evidence) {
	said := finding.Summary
	for _, e := range finding.Evidence {
		message := strings.TrimSuffix(e.Observed, ".")
		if reason, rest, hasReason := strings.Cut(message, ": "); hasReason && reasonWord.MatchString(reason) {
			message = rest
		}
		inLinks := release.Tenant != nil && e.Object.Kind == "Machine" && e.Field == "status.phase"
		isSaid := strings.Contains(said, message) || e.Object == finding.Subject && e.Field == ""
		if inLinks || isSaid || onlyNotReady.MatchString(message) {
			continue
		}
		// A bare value, such as "not set", is news for each field that has it.
		if message != e.Observed {
			said += "\n" + message
		}
		e.Observed = withoutRepeatedReasons(e.Observed)
		shown = append(shown, e)
	}
	return shown
}
