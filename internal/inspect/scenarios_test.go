package inspect_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

var versions = []string{scenario.V1Beta1, scenario.V1Beta2}

// emptyClause is what a sentence is left with when the words that it quotes are missing.
var emptyClause = regexp.MustCompile(`: [.,]( |$)|:$| \(\)|\w \.( |$)|\w  \w|^ |%!`)

func TestEveryScenarioGetsItsAnswer(t *testing.T) {
	for _, version := range versions {
		for _, s := range scenario.All() {
			t.Run(version+"/"+s.Name, func(t *testing.T) {
				got := saveScenario(t, s, version).report(t)
				require.Len(t, got.Releases, len(s.Want))
				for name, want := range s.Want {
					checkEntry(t, entry(t, got, name), want)
				}
			})
		}
	}
}

func checkEntry(t *testing.T, got report.Release, want scenario.Want) {
	t.Helper()
	const answer = "%s, root cause %q, findings %v, cycle %t, fix %t, replace %t"
	assert.Equal(t,
		fmt.Sprintf(answer, want.Verdict, want.RootCause, want.Codes, want.Cycle, want.Fix, want.NeedsReplace),
		fmt.Sprintf(answer, got.Verdict, got.RootCause, codesOf(got), len(got.Cycle) > 0, got.Fix.Available, got.Fix.NeedsReplace),
		got.Name)
	checkRootCause(t, got)
	whole := asJSON(t, got)
	for _, word := range want.Mentions {
		assert.True(t, strings.Contains(whole, strings.Trim(asJSON(t, word), "\"\n")), "%s does not mention %q", got.Name, word)
	}
	var blame, advice string
	for _, finding := range got.Findings {
		assert.NotRegexp(t, emptyClause, finding.Summary)
		blame += fmt.Sprintln(finding.Summary, finding.Subject, finding.Cause, finding.Evidence)
		advice += fmt.Sprintln(finding.NextSteps)
	}
	for _, awaited := range got.Awaiting {
		assert.NotRegexp(t, emptyClause, awaited.What)
	}
	checkWords(t, blame, want.Blames, want.Never)
	checkWords(t, advice, want.Advice, want.BadAdvice)
	if want.Subject != "" && assert.NotEmpty(t, got.Findings) {
		assert.Equal(t, want.Subject, got.Findings[0].Subject.Kind)
	}
	for i, edge := range got.Cycle {
		assert.Equal(t, got.Cycle[(i+1)%len(got.Cycle)].From, edge.To, "the cycle must close")
		assert.NotEmpty(t, edge.Evidence.Observed, "every edge has evidence")
	}
	if got.RootCause != "" {
		assert.NotEmpty(t, got.Findings[0].NextSteps, "a root cause has a next step")
		assert.NotEmpty(t, got.Findings[0].Evidence, "a root cause has evidence")
	}
	if got.Verdict == report.Progressing {
		assert.NotEmpty(t, got.Awaiting, "progressing says what is awaited")
	}
	if got.Verdict == report.Unknown {
		assert.NotEmpty(t, got.Unread, "unknown says what is unread")
	}
}

func checkWords(t *testing.T, text string, present, absent []string) {
	t.Helper()
	for _, word := range present {
		assert.Contains(t, text, word)
	}
	for _, word := range absent {
		assert.NotContains(t, text, word)
	}
}

func TestEveryCodeFiresInSomeScenario(t *testing.T) {
	fired := map[string]bool{}
	for _, s := range scenario.All() {
		for _, release := range saveScenario(t, s, scenario.V1Beta1).report(t).Releases {
			for _, code := range codesOf(release) {
				fired[code] = true
			}
		}
	}
	for _, row := range rules.Table {
		assert.True(t, fired[string(row.Code)], "no scenario makes %s fire", row.Code)
	}
}

func TestNoCodeFiresOnAHealthyCluster(t *testing.T) {
	for _, version := range versions {
		options := scenario.Options{Now: now, ClusterAPIVersion: version}
		for _, world := range []*scenario.World{scenario.Healthy(options), scenario.Healthy(options).UseKubeadm(), scenario.Flux(options)} {
			inspector := save(t, world).inspector()
			inspector.StuckAfter = 0
			release := entry(t, run(t, inspector), world.ReleaseName())
			assert.Equal(t, report.Healthy, release.Verdict)
			assert.Empty(t, release.Findings)
			assert.Empty(t, release.Unread)
		}
	}
}

func TestFindingsFollowTheirSeverityAndThenTheTable(t *testing.T) {
	position := func(finding report.Finding) int {
		at := slices.IndexFunc(rules.Table, func(row rules.Row) bool { return row.Code == finding.Code })
		return at + len(rules.Table)*slices.Index([]report.Severity{report.Error, report.Warning, report.Info}, finding.Severity)
	}
	for _, s := range scenario.Sample() {
		for _, release := range saveScenario(t, s, scenario.V1Beta1).report(t).Releases {
			sorted := slices.IsSortedFunc(release.Findings, func(a, b report.Finding) int { return position(a) - position(b) })
			assert.True(t, sorted, "%s: %v", s.Name, codesOf(release))
		}
	}
}

func TestNoFormatPrintsASecretOrAControlCharacter(t *testing.T) {
	for _, s := range scenario.Sample() {
		in := saveScenario(t, s, scenario.V1Beta1)
		got := in.report(t)
		for _, format := range render.Formats {
			var out bytes.Buffer
			require.NoError(t, render.Write(&out, got, render.Options{Format: format, Layout: render.Pages, AllEvidence: true}))
			for _, secret := range in.secrets {
				assert.False(t, strings.Contains(out.String(), secret), "%s leaks a secret in %s", s.Name, format)
			}
			assert.False(t, strings.ContainsFunc(out.String(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }), "%s in %s", s.Name, format)
		}
	}
}
