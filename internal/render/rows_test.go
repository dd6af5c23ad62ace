package render_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
)

func causedBy(cluster, kind, name, reason, message string) report.Finding {
	object := report.Object{Cluster: cluster, Kind: kind, Name: name}
	return report.Finding{Severity: report.Error, Cause: report.Cause{Object: object, Reason: reason, Message: message}}
}

func troubled(name string, verdict report.Verdict, code report.Code, findings ...report.Finding) report.Release {
	return report.Release{Kind: "HelmRelease", Namespace: "ns", Name: name, Verdict: verdict, RootCause: code, Findings: findings}
}

func asTenant(release report.Release) report.Release {
	release.Tenant = &report.Tenant{Workers: &report.Workers{Wanted: 2, Joined: 2}}
	return release
}

func TestCausesAreTheSameWhenTheirObjectAndReasonAre(t *testing.T) {
	node := func(name, message string) report.Finding {
		return causedBy("management", "Node", name, "Down", message)
	}
	crash := func(cluster, name string) report.Finding { return causedBy(cluster, "Pod", name, "Crash", "it exits") }
	r := &report.Report{Releases: []report.Release{
		troubled("db", report.Degraded, "WorkloadDegraded", node("n1", "in other words")),
		troubled("web", report.Degraded, "WorkloadDegraded", crash("management", "web"), node("n1", "silent")),
		troubled("api", report.Degraded, "WorkloadDegraded", crash("management", "api")),
		asTenant(troubled("one", report.Blocked, "VMNotRunning", node("n1", "silent"))),
		asTenant(troubled("two", report.Blocked, "VMNotRunning", node("n2", "silent"))),
		asTenant(troubled("red", report.Degraded, "ClusterServiceDown", crash("tenant", "dns"))),
		asTenant(troubled("blue", report.Degraded, "ClusterServiceDown", crash("tenant", "dns"))),
		troubled("fine", report.Healthy, ""),
	}}
	var decoded report.Report
	require.NoError(t, json.Unmarshal([]byte(write(t, r, render.Options{Format: render.JSON})), &decoded))
	var got []string
	for _, incident := range decoded.Incidents {
		line := incident.Cause.Object.Name + ":"
		for _, entry := range incident.Affected {
			line += " " + entry.Name
		}
		got = append(got, line)
	}
	assert.Equal(t, []string{"n1: one db web", "n2: two", "dns: red", "dns: blue", "web: web", "api: api"}, got)

	table, _, _ := strings.Cut(write(t, r, render.Options{Layout: render.Table}), "Worst:")
	assert.Regexp(t, `ns/one +0/2 .*\n.*Node n1.*\n +Degrades 2 more \(WorkloadDegraded\): ns/db, ns/web\n +ns/two .*\n.*Node n2`, table)
	assert.Regexp(t, `ns/red .*\n.*\n +The same in 1 more: ns/blue\n +ns/web .*\n.*\n +ns/api `, table)
	assert.Contains(t, write(t, &report.Report{}, render.Options{Format: render.JSON}), `"incidents": []`)
}
