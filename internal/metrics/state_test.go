package metrics

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/report"
)

// statusesAfter returns the labels of the release_status series that the passes leave.
func statusesAfter(t *testing.T, passes []report.Report) (statuses []string) {
	var states map[report.Entry]state
	for _, r := range passes {
		states = statesAfter(states, &r)
	}
	families, err := seriesOf(states).Gather()
	require.NoError(t, err)
	for _, family := range families {
		if family.GetName() != prefix+"release_status" {
			continue
		}
		for _, series := range family.GetMetric() {
			labels := map[string]string{}
			for _, label := range series.GetLabel() {
				labels[label.GetName()] = label.GetValue()
			}
			statuses = append(statuses, labels["verdict"]+" "+labels["root_cause"])
		}
	}
	return statuses
}

func TestAFaultsSeriesStaysUntilItIsReadAsCured(t *testing.T) {
	unread := []report.Unread{{What: "Machines", Reason: "connection refused"}}
	pass := func(verdict report.Verdict, rootCause report.Code, unread []report.Unread) report.Report {
		release := report.Release{Name: "shop", Verdict: verdict, RootCause: rootCause, Unread: unread}
		return report.Report{Releases: []report.Release{release}}
	}
	blocked, healthy := pass(report.Blocked, "WorkerSilent", nil), pass(report.Healthy, "", nil)
	unknown, degraded := pass(report.Unknown, "", unread), pass(report.Degraded, "WorkloadDegraded", nil)
	partlyRead, partlyChecked := pass(report.Degraded, "WorkloadDegraded", unread), pass(report.Healthy, "", unread)
	partlyChecked.Releases[0].NotChecked = []string{"Machines"}
	incomplete := report.Report{Incomplete: true}
	const first, second = "blocked WorkerSilent", "degraded WorkloadDegraded"
	for name, c := range map[string]struct {
		passes []report.Report
		want   []string
	}{
		"a recovery shows at once":             {[]report.Report{blocked, healthy}, nil},
		"a deletion shows at once":             {[]report.Report{blocked, {}}, nil},
		"another cause shows at once":          {[]report.Report{blocked, degraded}, []string{second}},
		"no number of unknown passes ends it":  {[]report.Report{blocked, unknown, unknown, unknown}, []string{first}},
		"a recovery after them does":           {[]report.Report{blocked, unknown, unknown, healthy}, nil},
		"a partial pass adds its own fault":    {[]report.Report{blocked, partlyRead, partlyRead}, []string{first, second}},
		"both outlast an unknown pass":         {[]report.Report{blocked, partlyRead, unknown}, []string{first, second}},
		"a whole pass ends the earlier one":    {[]report.Report{blocked, partlyRead, degraded}, []string{second}},
		"what is never checked holds nothing":  {[]report.Report{blocked, partlyChecked}, nil},
		"health is never held":                 {[]report.Report{healthy, unknown}, []string{"unknown "}},
		"what could not be listed is not gone": {[]report.Report{blocked, incomplete, incomplete}, []string{first}},
	} {
		assert.ElementsMatch(t, c.want, statusesAfter(t, c.passes), name)
	}
}

func TestFreeTextReachesNoLabel(t *testing.T) {
	for reason, want := range map[string]string{"OOMKilled": "OOMKilled", "Not enough disk space": "Other"} {
		cause := report.Cause{Object: report.Object{Kind: "Cluster", Name: "db"}, Reason: reason, Message: "text"}
		got := stateOf(&report.Release{RootCause: "WorkloadDegraded", Findings: []report.Finding{{Cause: cause}}})
		assert.Equal(t, report.Cause{Object: cause.Object, Reason: want}, got.cause)
	}
}
