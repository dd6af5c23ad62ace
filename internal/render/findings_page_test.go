package render

import (
	"bytes"
	"fmt"
	"strings"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/rules"
)

const findingsIntroduction = `<!-- Generated from internal/rules by ` + "`make docs`" + `. -->

# Findings

Each fault is a finding, and what merely follows from a fault is not. A report's first finding is its root cause, and
errors come before warnings. A release that only waits on another carries that release's cause.

A fault that waiting does not cure is reported without delay. A code marked ⏱ is normal for a while: the verdict is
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
		for _, row := range facts.Filter(rules.Table, func(row rules.Row) bool { return row.Family == family }) {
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
