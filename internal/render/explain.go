package render

import (
	"io"
	"slices"
	"strings"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/rules"
)

// timers has no entry for what is reported at once, which is most.
var timers = map[cause.Timer]string{
	cause.WhenStuck:    "After `--stuck-after`.",
	cause.WhileRetried: "After `--stuck-after` while a Job still works on it or Flux will retry a first failure. Otherwise without delay.",
}

type section struct{ title, text string }

func sections(row rules.Row) []section {
	all := []section{{"Detected", row.Detection}, {"Reported", timers[row.Timer]}, {"What to do", row.Action}}
	return slices.DeleteFunc(all, func(s section) bool { return s.text == "" })
}

func withoutMarkup(text string) string { return strings.ReplaceAll(text, "`", "") }

// Explain prints what one code means, how it is detected and what to do.
func Explain(out io.Writer, row rules.Row, options Options) error {
	s := newScreen(options)
	s.heading(string(row.Code))
	s.hang("  ", withoutMarkup(row.Meaning))
	for _, section := range sections(row) {
		s.heading(section.title)
		s.hang("  ", withoutMarkup(section.text))
	}
	return s.writeTo(out)
}

// ExplainReason lists the codes that can lie behind a controller's own reason.
func ExplainReason(out io.Writer, name string, reason rules.ForeignReason, options Options) error {
	s := newScreen(options)
	s.heading(name)
	s.hang("  ", reason.Meaning)
	s.heading("A diagnosis says which of these lies behind it")
	s.codes(facts.Filter(rules.Table, func(row rules.Row) bool { return slices.Contains(reason.Codes, row.Code) }))
	return s.writeTo(out)
}

func ExplainAll(out io.Writer, options Options) error {
	s := newScreen(options)
	for _, family := range rules.Families {
		s.heading(string(family))
		s.codes(facts.Filter(rules.Table, func(row rules.Row) bool { return row.Family == family }))
	}
	return s.writeTo(out)
}

func (s *screen) codes(rows rules.Rows) {
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Code))
	}
	for _, row := range rows {
		s.hang("  "+pad(string(row.Code), width+2), withoutMarkup(row.Meaning))
	}
}
