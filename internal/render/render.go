// Package render writes a report, and the text of the finding codes, in each output format.
package render

import (
	"encoding/json"
	"io"

	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/shell"
)

// Format is a value of -o.
type Format string

const (
	Text     Format = "text"
	JSON     Format = "json"
	YAML     Format = "yaml"
	Markdown Format = "markdown"
	Name     Format = "name"
)

var Formats = []Format{Text, JSON, YAML, Markdown, Name}

// Layout chooses between a page for each release and a table of them.
type Layout uint8

const (
	// Fitting is pages for a few releases in trouble, and a table for more.
	Fitting Layout = iota
	// Pages is a page for every release, and TroubledPages leaves the healthy ones to the count.
	Pages
	TroubledPages
	Table
)

// Options say how text is drawn. They do not affect the machine formats.
type Options struct {
	Format Format
	Layout Layout
	// Width is the terminal's. At 0, lines are not wrapped.
	Width int
	Color bool
	// AllEvidence prints what a page leaves out to fit a screen.
	AllEvidence bool
	Shell       shell.Commands
}

// Write prints a sanitized report.
func Write(out io.Writer, r *report.Report, options Options) error {
	// --only, --fix and --wait change the releases until now.
	r.Incidents = r.FindIncidents()
	s := newScreen(options)
	switch options.Format {
	case JSON:
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	case YAML:
		encoded, err := yaml.Marshal(r)
		if err != nil {
			return err
		}
		s.out.Write(encoded)
	case Markdown:
		writeMarkdown(&s.out, r)
	case Name:
		for _, release := range r.Releases {
			// Scripts hand these names to flux and kubectl as releases.
			if release.Kind == "HelmRelease" && (release.Verdict != report.Healthy || options.Layout == Pages) {
				s.line(release.Path())
			}
		}
	default:
		s.report(r)
	}
	return s.writeTo(out)
}
