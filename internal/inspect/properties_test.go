package inspect_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

const weeks = 21 * 24 * time.Hour

func (in input) reportLater(t *testing.T, by time.Duration, table rules.Rows) *report.Report {
	t.Helper()
	inspector := in.inspector()
	inspector.Clock, inspector.Rules = func() time.Time { return now.Add(by) }, table
	return run(t, inspector)
}

func TestProgressingHasADeadlineAndKeepsIt(t *testing.T) {
	for _, s := range scenario.Sample() {
		in := saveScenario(t, s, scenario.V1Beta1)
		for _, release := range in.report(t).Releases {
			if release.Verdict != report.Progressing {
				continue
			}
			last := now
			assert.NotEmpty(t, release.Awaiting, s.Name)
			for _, awaited := range release.Awaiting {
				if assert.NotNil(t, awaited.FaultAt, "%s: %s", s.Name, awaited.What) && awaited.FaultAt.After(last) {
					last = *awaited.FaultAt
				}
			}
			assert.True(t, last.After(now), s.Name)
			assert.True(t, entry(t, in.reportLater(t, last.Sub(now), nil), release.Name).Verdict.AtLeast(report.Degraded), "%s at its deadline", s.Name)
		}
	}
}

func TestWeeksLaterNothingIsStillProgressing(t *testing.T) {
	for _, version := range versions {
		for _, s := range scenario.Sample() {
			for _, release := range saveScenario(t, s, version).reportLater(t, weeks, nil).Releases {
				assert.NotEqual(t, report.Progressing, release.Verdict, "%s: %v", s.Name, release.Awaiting)
			}
		}
	}
}

// A row that gives an entry no finding cannot change it by its absence, so only the others are taken out.
func TestWithAnyRowTakenOutABlockedEntryStaysBlocked(t *testing.T) {
	tried := 0
	for _, s := range scenario.All() {
		in := saveScenario(t, s, scenario.V1Beta1)
		for _, release := range in.report(t).Releases {
			if release.Verdict != report.Blocked {
				continue
			}
			for _, code := range slices.Compact(codesOf(release)) {
				without := slices.DeleteFunc(slices.Clone(rules.Table), func(row rules.Row) bool { return string(row.Code) == code })
				got := entry(t, in.reportLater(t, inspect.DefaultStuckAfter, without), release.Name)
				assert.Equal(t, report.Blocked, got.Verdict, "%s without %s", s.Name, code)
				tried++
			}
		}
	}
	assert.Greater(t, tried, 200)
}

func TestEveryFindingHasACauseAndEveryFaultATime(t *testing.T) {
	for _, s := range scenario.Sample() {
		for _, release := range saveScenario(t, s, scenario.V1Beta1).report(t).Releases {
			assert.Equal(t, release.RootCause != "", release.StuckSince != nil, s.Name)
			for _, finding := range release.Findings {
				assert.NotEmpty(t, finding.Cause.Object.Name, "%s: %s", s.Name, finding.Code)
				assert.Regexp(t, `^[A-Z][A-Za-z0-9]+$`, finding.Cause.Reason, "%s: %s", s.Name, finding.Code)
				assert.NotEmpty(t, finding.Cause.Message, "%s: %s", s.Name, finding.Code)
			}
		}
	}
}
