package render_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
)

func pageOf(t *testing.T, options render.Options, summary string, observed ...string) string {
	t.Helper()
	finding := causedBy("management", "Queue", "q", "Down", "it is down")
	finding.Code, finding.Summary = "WorkloadNotReady", summary
	for _, each := range observed {
		evidence := report.Evidence{Object: finding.Cause.Object, Field: "status", Observed: each}
		finding.Evidence = append(finding.Evidence, evidence)
	}
	release := troubled("app", report.Blocked, "WorkloadNotReady", finding)
	return write(t, &report.Report{Releases: []report.Release{release}}, options)
}

func TestAPageSaysAFactOnce(t *testing.T) {
	for _, c := range []struct {
		name, summary  string
		observed, want []string
	}{
		{
			"a reason that its message spells out", "Queue q fails: ChartPullError: chart pull error: no tag.",
			[]string{"BrokerLost: Broker lost: EOF"},
			[]string{"Queue q fails: chart pull error: no tag.", "- Queue q, status: Broker lost: EOF"},
		},
		{
			"a reason that only a later sentence has", "Pod p: Evicted: no room. It was evicted twice.", nil,
			[]string{"Pod p: Evicted: no room. It was evicted twice."},
		},
		{
			"evidence that the summary quotes", "Queue q reports: no broker answers",
			[]string{"NoBroker: no broker answers.", "ClusterIsNotReady: Cluster Is Not Ready"},
			[]string{"Queue q reports: no broker answers"},
		},
		{
			"one message in two conditions", "Queue q is down.", []string{"Lost: disk full", "Gone: disk full", "Lost: no quorum"},
			[]string{"Queue q is down.", "- Queue q, status: Lost: disk full", "- Queue q, status: Lost: no quorum"},
		},
		{
			"one value in two fields", "Queue q is down.", []string{"not set", "not set"},
			[]string{"Queue q is down.", "- Queue q, status: not set", "- Queue q, status: not set"},
		},
	} {
		_, body, _ := strings.Cut(pageOf(t, render.Options{}, c.summary, c.observed...), "Root cause: WorkloadNotReady\n")
		assert.Equal(t, "  "+strings.Join(c.want, "\n  ")+"\n", body, c.name)
	}
}

func TestDetailsAndJSONKeepEveryQuotationWhole(t *testing.T) {
	const observed = "ClusterIsNotReady: Cluster Is Not Ready"
	for _, options := range []render.Options{{AllEvidence: true}, {Format: render.JSON}} {
		assert.Contains(t, pageOf(t, options, "Queue q reports: Cluster Is Not Ready.", observed), observed)
	}
}
