package inspect_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/golden"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// TestAnswersAreCurrent pins each scenario's verdicts, causes and commands, so that any change to one shows in a diff.
// This is where every faulty scenario requires an object and a reason, also one whose Want names only codes.
// TestEveryFindingHasACauseAndEveryFaultATime sees to it that neither is empty.
func TestAnswersAreCurrent(t *testing.T) {
	const folder = "testdata/answers"
	var pinned []string
	for _, s := range scenario.All() {
		path := filepath.Join(folder, s.Name+".txt")
		pinned = append(pinned, path)
		t.Run(s.Name, func(t *testing.T) {
			golden.Check(t, path, []byte(answerOf(saveScenario(t, s, scenario.V1Beta1).report(t))))
		})
	}
	files, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)
	for _, file := range files {
		if !slices.Contains(pinned, file) {
			require.True(t, golden.Updating(), "%s belongs to no scenario: run make docs", file)
			require.NoError(t, os.Remove(file))
		}
	}
}

func answerOf(got *report.Report) string {
	var answer strings.Builder
	for _, release := range got.Releases {
		fmt.Fprintf(&answer, "%s: %s\n", release.Object().Title(), release.Verdict)
		for _, finding := range release.Findings {
			fmt.Fprintf(&answer, "  %s %s: %s\n", finding.Severity, finding.Code, causeOf(finding))
			for _, step := range finding.NextSteps {
				if step.Command != "" {
					fmt.Fprintf(&answer, "    %s\n", step.Command)
				}
			}
		}
	}
	return answer.String()
}

func causeOf(finding report.Finding) string {
	return fmt.Sprintf("%s %s, %s", finding.Cause.Object.Kind, finding.Cause.Object.Path(), finding.Cause.Reason)
}
