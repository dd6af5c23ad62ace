package needs_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var releaseNow = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)

func releaseAgo(d time.Duration) time.Time { return releaseNow.Add(-d) }

func appRef(kind, name string) facts.Ref {
	return facts.Ref{ClusterID: facts.Management, Kind: kind, Namespace: "apps", Name: name}
}

// unreadyRelease is a release that a controller has seen, and that is not Ready for no reason yet.
func unreadyRelease(name string) *facts.Release {
	action := facts.Action{Name: "install", Waits: true, RunsHooks: true, Timeout: 5 * time.Minute}
	return &facts.Release{
		Ref: appRef("HelmRelease", name), Created: releaseAgo(time.Hour), Generation: 1, SeenGeneration: 1, Install: action, Upgrade: action,
		Ready: facts.Condition{Status: "False", Since: releaseAgo(time.Hour)}, Unsettled: &facts.Unsettled{},
	}
}

func settleRelease(r *facts.Release) *facts.Release {
	r.Ready.Status, r.UpToDate = "True", true
	return r
}

func failAttempt(r *facts.Release, kind facts.FailureKind) {
	record := facts.Known(facts.Record{Ref: appRef("Secret", "record"), Status: "failed", Started: releaseAgo(time.Hour)})
	r.Failure, r.Failures, r.FailingSince = &facts.Failure{Kind: kind, Since: releaseAgo(time.Hour)}, 2, releaseAgo(time.Hour)
	r.Helm = &facts.HelmState{Newest: record, Attempt: record}
}

// startAttempt starts an attempt that has not failed.
func startAttempt(r *facts.Release, age time.Duration) {
	record := facts.Known(facts.Record{Ref: appRef("Secret", "record"), Status: "pending-install", Started: releaseAgo(age)})
	r.Running, r.Helm = "install", &facts.HelmState{Newest: record, Attempt: record}
}

func appProblem(kind, name string, rank facts.Rank, causes ...*facts.Problem) *facts.Problem {
	return &facts.Problem{Object: appRef(kind, name), Reason: "NotReady", Rank: rank, Since: releaseAgo(time.Hour), Causes: causes}
}

func podProblem(causes ...*facts.Problem) *facts.Problem {
	return appProblem("Pod", "pod", facts.Starting, causes...)
}

func unreadyWorkload(causes ...*facts.Problem) facts.Object {
	problem := appProblem("Deployment", "web", facts.Starting, causes...)
	status := facts.Known(facts.Status{State: "InProgress"})
	return facts.Object{Ref: problem.Object, HasPods: true, Status: status, Problem: problem}
}

// failWaitOn makes the release's wait fail on a workload with this one Pod.
func failWaitOn(r *facts.Release, pod *facts.Problem) {
	failAttempt(r, facts.FailedWaiting)
	r.Helm.Objects = []facts.Object{unreadyWorkload(pod)}
}

// releaseGraph lists the goals and edges of a release, as "error Released" and "Released>Current". An unknown need ends in "?".
// The problem of one of Kubernetes' own objects goes by its kind.
func releaseGraph(r *facts.Release, others ...*facts.Release) (lines []string, found map[cause.Aspect]*cause.Need) {
	var entries []*facts.Entry
	for _, release := range append([]*facts.Release{r}, others...) {
		entries = append(entries, &facts.Entry{Ref: release.Ref, Release: release})
	}
	found, seen := map[cause.Aspect]*cause.Need{}, map[*cause.Need]bool{}
	name := func(need *cause.Need) string {
		if !need.IsUnmet() {
			return string(need.Aspect) + "?"
		}
		if need.Aspect == needs.Works.Aspect {
			return need.Object.Kind
		}
		return string(need.Aspect)
	}
	var walk func(*cause.Need)
	walk = func(need *cause.Need) {
		if seen[need] {
			return
		}
		if seen[need] = true; found[need.Aspect] == nil {
			found[need.Aspect] = need
		}
		for _, wait := range need.Waits {
			lines = append(lines, name(need)+">"+name(wait.On))
			walk(wait.On)
		}
	}
	for _, goal := range needs.Build(entries, releaseNow)[0] {
		lines = append(lines, fmt.Sprint(goal.Severity, " ", name(goal.Need)))
		walk(goal.Need)
	}
	return lines, found
}

// releaseEdge is an edge, what brings it about, and the smallest further changes that each take it away.
type releaseEdge struct {
	edge    string
	with    func(*facts.Release)
	without []func(*facts.Release)
}

func checkReleaseEdges(t *testing.T, edges []releaseEdge, others ...*facts.Release) {
	t.Helper()
	for _, e := range edges {
		for at, undo := range slices.Concat([]func(*facts.Release){nil}, e.without) {
			r := unreadyRelease("app")
			e.with(r)
			if undo == nil {
				lines, _ := releaseGraph(r, others...)
				assert.Contains(t, lines, e.edge)
				continue
			}
			undo(r)
			lines, _ := releaseGraph(r, others...)
			assert.NotContains(t, lines, e.edge, "look-alike %d", at)
		}
	}
}

func unlessAny(changes ...func(*facts.Release)) []func(*facts.Release) { return changes }
