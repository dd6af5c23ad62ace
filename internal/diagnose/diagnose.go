// Package diagnose turns what the resolver finds into findings, verdicts and links. It reads no cluster and no clock.
package diagnose

import (
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/shell"
)

// Options are what a diagnosis knows besides the facts.
type Options struct {
	cause.Clock
	Shell shell.Commands
	Rules rules.Rows
}

type Diagnosis struct {
	Entry   *facts.Entry
	Release report.Release
	Repair  Repair
	// QuotedEntries are the other entries whose words its report carries.
	QuotedEntries []facts.Ref
}

// assessment is an entry and what its goals lead to.
type assessment struct {
	*facts.Entry
	cause.Outcome
	*Options
	goals  []cause.Goal
	repair Repair
	// all are the run's entries, by the Owner of their needs.
	all []assessment
}

// Run diagnoses the selected entries. The others are there because a selected one waits on them.
func Run(entries []*facts.Entry, options Options) []Diagnosis {
	goals := needs.Build(entries, options.Now)
	all := make([]assessment, len(entries))
	for at, outcome := range cause.Resolve(goals, options.Rules.Policy, options.Clock) {
		all[at] = assessment{Entry: entries[at], Outcome: outcome, Options: &options, goals: goals[at], all: all}
		all[at].repair = all[at].judgeRepair()
	}
	var diagnoses []Diagnosis
	loops := loopWriter{}
	for at := range all {
		if a := &all[at]; a.Selected {
			release := a.write(loops)
			diagnoses = append(diagnoses, Diagnosis{a.Entry, release, a.repair, a.quotedEntries(len(release.Cycle))})
		}
	}
	return diagnoses
}

func (a *assessment) ownerOf(need *cause.Need) *assessment { return &a.all[need.Owner] }

func (a *assessment) context() rules.Context {
	return rules.Context{Entry: a.Entry, Now: a.Now, Shell: a.Shell, Fix: a.repair.fix()}
}

// explain words a need as the entry that owns it would.
func (a *assessment) explain(all []cause.Result) []rules.Finding {
	return facts.MapSlice(all, func(r cause.Result) rules.Finding { return a.Rules.Explain(r, a.ownerOf(r.Need).context()) })
}

func (a *assessment) has(severity report.Severity) bool {
	return slices.ContainsFunc(a.Faults, func(result cause.Result) bool { return result.Severity == severity })
}

func (a *assessment) verdict() report.Verdict {
	hasFailed := func(u facts.Unread) bool { return !u.NotChecked }
	switch {
	case a.has(report.Error):
		return report.Blocked
	case a.has(report.Warning):
		return report.Degraded
	// A control plane that is known to be starting explains why its API does not answer.
	case len(a.Unknown) > 0, slices.ContainsFunc(a.Unread, hasFailed) && !a.lacksAPI():
		return report.Unknown
	case len(a.Awaited) > 0:
		return report.Progressing
	}
	return report.Healthy
}

// origin is the other entry whose cause, or whose unread state, decides this one's verdict.
func (a *assessment) origin() *assessment {
	owner := a
	if a.verdict().AtLeast(report.Degraded) {
		owner = a.ownerOf(a.Faults[0].Need)
	} else if len(a.Unknown) > 0 {
		owner = a.ownerOf(a.Unknown[0])
	}
	if owner == a {
		return nil
	}
	return owner
}

// loop is the first loop that is the entry's own, or its root cause.
func (a *assessment) loop() *cause.Loop {
	for at, result := range a.Faults {
		if result.Loop != nil && (at == 0 || a.ownerOf(result.Need) == a) {
			return result.Loop
		}
	}
	return nil
}

// hookInLoop returns the hook that Helm's wait keeps from running, if the wait needs it.
func (a *assessment) hookInLoop() (needs.UnrunHook, bool) {
	for _, result := range a.Faults {
		if result.Loop == nil || result.Loop.Kind != report.AfterWait {
			continue
		}
		for _, edge := range result.Loop.Edges {
			if hook, is := needs.HookRan.Of(edge.From); is && a.ownerOf(edge.From) == a {
				return hook, true
			}
		}
	}
	return needs.UnrunHook{}, false
}

// lacksAPI reports whether the tenant's control plane is down, for however short a time.
func (a *assessment) lacksAPI() bool {
	return slices.ContainsFunc(slices.Concat(a.Faults, a.Awaited), func(r cause.Result) bool {
		return isOutage(r.Need, a.Tenant)
	})
}

// lacksAPIOf is lacksAPI for any of the entry's clusters, and whatever the cause.
func (a *assessment) lacksAPIOf(t *facts.Tenant) bool {
	return t == a.Tenant && a.lacksAPI() || slices.ContainsFunc(a.goals, func(g cause.Goal) bool {
		return isOutage(g.Need, t)
	})
}

func isOutage(need *cause.Need, t *facts.Tenant) bool {
	outage, is := needs.Serves.Of(need)
	return is && outage.Tenant == t
}
