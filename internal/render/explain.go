package render

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"cozy-diagnose/internal/cause"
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

// ExplainReason leads from a controller's own reason to the codes that tell its causes apart.
func ExplainReason(out io.Writer, name string, reason rules.ForeignReason, options Options) error {
	var buffer bytes.Buffer
	s := newScreen(&buffer, options)
	s.line(s.bold.Render(name))
	s.hang("  ", reason.Meaning)
	s.gap()
	s.line(s.bold.Render("A diagnosis says which of these lies behind it"))
	s.codes(slices.DeleteFunc(slices.Clone(rules.Table), func(row rules.Row) bool { return !slices.Contains(reason.Codes, row.Code) }))
	_, err := buffer.WriteTo(out)
	return err
}

// ExplainAll lists every code with its meaning.
func ExplainAll(out io.Writer, options Options) error {
	var buffer bytes.Buffer
	s := newScreen(&buffer, options)
	for _, family := range rules.Families {
		s.gap()
		s.line(s.bold.Render(string(family)))
		s.codes(rowsOf(family))
	}
	_, err := buffer.WriteTo(out)
	return err
}

func rowsOf(family rules.Family) rules.Rows {
	return slices.DeleteFunc(slices.Clone(rules.Table), func(row rules.Row) bool { return row.Family != family })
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

const findingsIntroduction = `<!-- Generated from internal/rules by ` + "`make docs`" + `. -->

# Findings

Every broken link is a finding, and a mere consequence is not. Findings come in the order of the index, and the first is
the root cause. A release that only waits on another carries that release's cause.

A fault that waiting does not cure is reported without delay. A code marked ⏱ is normal for a while: the entry is
` + "`progressing` until the trouble is `--stuck-after` old." + `

` + "`kubectl cozy-diagnose explain CODE` prints the same text. It also takes Flux's and Cluster API's own reasons, such as\n`UpgradeFailed`, and leads from them to these codes." + `

| Code | Trouble |
|---|---|
`

// FindingsPage is the manual's page of codes, from the same text as Explain.
func FindingsPage() []byte {
	page := bytes.NewBufferString(findingsIntroduction)
	for _, row := range rules.Table {
		mark := ""
		if row.Timer != cause.AtOnce {
			mark = " ⏱"
		}
		fmt.Fprintf(page, "| [%s](#%s)%s | %s |\n", row.Code, strings.ToLower(string(row.Code)), mark, row.Headline)
	}
	for _, family := range rules.Families {
		fmt.Fprintf(page, "\n## %s\n", family)
		for _, row := range rowsOf(family) {
			fmt.Fprintf(page, "\n### %s\n\n%s\n\n", row.Code, row.Meaning)
			for _, section := range sections(row) {
				// The index has said that much.
				if section.text != timers[cause.WhenStuck] {
					fmt.Fprintf(page, "- **%s:** %s\n", section.title, section.text)
				}
			}
		}
	}
	return page.Bytes()
}
