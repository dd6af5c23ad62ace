package metrics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/report"
)

func TestOnlyWhatWasReadEasesAFault(t *testing.T) {
	unread := []report.Unread{{What: "Machines", Reason: "connection refused"}}
	pass := func(verdict report.Verdict, rootCause report.Code, unread []report.Unread) report.Report {
		return report.Report{Releases: []report.Release{{Name: "shop", Verdict: verdict, RootCause: rootCause, Unread: unread}}}
	}
	blocked, healthy, unknown := pass(report.Blocked, "WorkerSilent", nil), pass(report.Healthy, "", nil), pass(report.Unknown, "", unread)
	withoutClusters := healthy
	withoutClusters.Unread = unread
	for name, c := range map[string]struct {
		passes []report.Report
		want   report.Verdict
	}{
		"a recovery shows at once":              {[]report.Report{blocked, healthy}, report.Healthy},
		"a deletion shows at once":              {[]report.Report{blocked, {}}, ""},
		"one doubtful pass is not believed":     {[]report.Report{blocked, unknown}, report.Blocked},
		"nor one that lacks a whole list":       {[]report.Report{blocked, withoutClusters}, report.Blocked},
		"two in a row are":                      {[]report.Report{blocked, unknown, unknown}, report.Unknown},
		"two apart are not":                     {[]report.Report{blocked, unknown, blocked, unknown}, report.Blocked},
		"health is never held":                  {[]report.Report{healthy, unknown}, report.Unknown},
		"what could not be listed is not eased": {[]report.Report{blocked, {Incomplete: true}, {Incomplete: true}}, report.Blocked},
	} {
		var states map[identity]state
		for _, r := range c.passes {
			states = statesAfter(states, &r)
		}
		assert.Equal(t, c.want, states[identity{name: "shop"}].verdict, name)
	}
}
