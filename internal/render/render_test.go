package render_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/demo"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

func demoReport(t *testing.T) *report.Report {
	t.Helper()
	inspector, err := demo.Inspector()
	require.NoError(t, err)
	result, err := inspector.Run(t.Context(), collect.Selection{})
	require.NoError(t, err)
	return result.Report
}

func write(t *testing.T, r *report.Report, options render.Options) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, render.Write(&out, r, options))
	return out.String()
}

func TestTheDeadlockFitsAScreenWithTheAnswerFirst(t *testing.T) {
	incident := demoReport(t)
	incident.Notes = nil
	var commands []string
	for _, finding := range incident.Releases[0].Findings {
		for _, step := range finding.NextSteps {
			commands = append(commands, step.Command)
		}
	}
	for width, mostLines := range map[int]int{80: 28, 160: 24, 0: 26} {
		lines := strings.Split(strings.TrimSuffix(write(t, incident, render.Options{Width: width}), "\n"), "\n")
		assert.LessOrEqual(t, len(lines), mostLines)
		assert.Contains(t, lines[0], "is blocked")
		assert.Equal(t, "Root cause: BootstrapTokenMissing", lines[2])
		whole := 0
		for _, line := range lines {
			if slices.Contains(commands, strings.TrimSpace(line)) {
				whole++
			} else if width > 0 {
				assert.LessOrEqual(t, ansi.StringWidth(line), width, line)
			}
		}
		assert.Equal(t, len(commands), whole, "commands are never wrapped")
	}
}

func TestColourAddsNothingThatTheTextLacks(t *testing.T) {
	incident := demoReport(t)
	for _, layout := range []render.Layout{render.Pages, render.Table} {
		plain, coloured := write(t, incident, render.Options{Width: 80, Layout: layout}), write(t, incident, render.Options{Width: 80, Layout: layout, Color: true})
		assert.NotEqual(t, plain, coloured)
		assert.Equal(t, plain, ansi.Strip(coloured))
	}
}

func TestMarkdownIsSafeToPublish(t *testing.T) {
	incident := demoReport(t)
	incident.Context = "corp-production"
	release := &incident.Releases[0]
	release.Tenant.Access.Address = "https://shop.corp.example:443"
	release.Findings[0].NextSteps[0].Command = "kubectl --context corp-production"
	release.Unread = []report.Unread{{
		What: "the tenant's API",
		Reason: "direct to https://shop.corp.example:443: lookup shop.corp.example on 10.1.2.3:53, or [fd00::7]:53, at 10:00:00; " +
			"certificate is valid for a.corp.example, b.corp.example, not shop.corp.example",
	}}
	release.Hints = []string{"`` @everyone <img src=x> `"}
	page := write(t, incident, render.Options{Format: render.Markdown})
	for _, private := range []string{"corp", "10.1.2.3", "fd00"} {
		assert.NotContains(t, page, private)
	}
	assert.Contains(t, page, "10:00:00")
	assert.Contains(t, page, "- ``` `` @everyone <img src=x> ` ```\n", "cluster text stays inside its code span")
	assert.Contains(t, page, "Root cause: **BootstrapTokenMissing**")
}

func TestEveryCodeIsExplained(t *testing.T) {
	for _, row := range rules.Table {
		assert.NotEmpty(t, row.Headline, row.Code)
		var out bytes.Buffer
		require.NoError(t, render.Explain(&out, row, render.Options{}))
		for _, text := range []string{row.Meaning, row.Detection, row.Action} {
			require.True(t, strings.HasSuffix(text, "."), "%s needs whole sentences", row.Code)
			assert.Contains(t, out.String(), strings.ReplaceAll(text, "`", ""))
		}
	}
}
