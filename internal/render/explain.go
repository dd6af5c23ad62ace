package render

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/rules"
)

var timers = map[cause.Timer]string{
	cause.AtOnce:       "At once: waiting does not cure it.",
	cause.WhenStuck:    "After `--stuck-after`. Until then the release is `progressing`.",
	cause.WhileRetried: "At once, unless its Job still runs or Flux will retry a first failure. Then after `--stuck-after`.",
}

type section struct{ title, text string }

func sections(row rules.Row) []section {
	return []section{{"Detected", row.Detection}, {"Reported", timers[row.Timer]}, {"What to do", row.Action}}
}

func withoutMarkup(text string) string { return strings.ReplaceAll(text, "`", "") }

// Explain prints what one code means, how it is detected and what to do.
func Explain(out io.Writer, row rules.Row, options Options) error {
	var buffer bytes.Buffer
	s := newScreen(&buffer, options)
	s.line(s.bold.Render(string(row.Code)))
	s.hang("  ", withoutMarkup(row.Meaning))
	for _, section := range sections(row) {
		s.gap()
		s.line(s.bold.Render(section.title))
		s.hang("  ", withoutMarkup(section.text))
	}
	_, err := buffer.WriteTo(out)
	return err
}

// ExplainAll lists every code with its meaning.
func ExplainAll(out io.Writer, options Options) error {
	var buffer bytes.Buffer
	s := newScreen(&buffer, options)
	width := 0
	for _, row := range rules.Table {
		width = max(width, len(row.Code))
	}
	for _, family := range rules.Families {
		s.gap()
		s.line(s.bold.Render(string(family)))
		for _, row := range rules.Table {
			if row.Family == family {
				s.hang("  "+pad(string(row.Code), width+2), withoutMarkup(row.Meaning))
			}
		}
	}
	_, err := buffer.WriteTo(out)
	return err
}

// FindingsPage is the manual's page of codes, from the same text as Explain.
func FindingsPage() []byte {
	var page bytes.Buffer
	page.WriteString("<!-- Generated from internal/rules by `make docs`. -->\n\n# Findings\n\n" +
		"Every broken link is a finding, and a mere consequence is not. Findings come in the order of this page, except that\n" +
		"`DeletionBlocked` comes first, and the first is the root cause. A release that only waits on another carries that\n" +
		"release's cause. `kubectl cozy-diagnose explain CODE` prints the same text.\n")
	for _, family := range rules.Families {
		fmt.Fprintf(&page, "\n## %s\n", family)
		for _, row := range rules.Table {
			if row.Family != family {
				continue
			}
			fmt.Fprintf(&page, "\n### %s\n\n%s\n\n", row.Code, row.Meaning)
			for _, section := range sections(row) {
				fmt.Fprintf(&page, "- **%s:** %s\n", section.title, section.text)
			}
		}
	}
	return page.Bytes()
}
