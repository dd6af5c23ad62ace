// Package diagnose turns what the resolver finds into a report: findings, verdicts and links. It reads no cluster and no clock.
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

// Diagnosis is the result for one selected entry.
type Diagnosis struct {
	Entry   *facts.Entry
	Release report.Release
	Repair  Repair
	// Lenders are the other entries whose words its report carries.
	Lenders []facts.Ref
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

// Run diagnoses the selected entries. The others only lend their causes to those that wait on them.
func Run(entries []*facts.Entry, options Options) []Diagnosis {
	goals := needs.Build(entries, options.Now)
	all := make([]assessment, len(entries))
	for at, outcome := range cause.Resolve(goals, options.Rules, options.Clock) {
		all[at] = assessment{Entry: entries[at], Outcome: outcome, Options: &options, goals: goals[at], all: all}
		all[at].repair = all[at].judgeRepair()
	}
	var diagnoses []Diagnosis
	loops := loopWriter{}
	for at := range all {
		if a := &all[at]; a.Selected {
			release := a.write(loops)
			diagnoses = append(diagnoses, Diagnosis{Entry: a.Entry, Release: release, Repair: a.repair, Lenders: a.lenders(len(release.Cycle))})
		}
	}
	return diagnoses
}

func (a *assessment) ownerOf(need *cause.Need) *assessment { return &a.all[need.Owner] }

func (a *assessment) scene() rules.Scene {
	return rules.Scene{Entry: a.Entry, Now: a.Now, Shell: a.Shell, Fix: a.repair.fix()}
}

// tell words a need as the entry that owns it would.
func (a *assessment) tell(all []cause.Told) []rules.Finding {
	findings := make([]rules.Finding, len(all))
	for at, told := range all {
		findings[at] = a.Rules.Tell(told, a.ownerOf(told.Need).scene())
	}
	return findings
}

func (a *assessment) has(severity report.Severity) bool {
	return slices.ContainsFunc(a.Faults, func(told cause.Told) bool { return told.Severity == severity })
}

func (a *assessment) verdict() report.Verdict {
	switch {
	case a.has(report.Error):
		return report.Blocked
	case a.has(report.Warning):
		return report.Degraded
	case len(a.Unknown) > 0 || slices.ContainsFunc(a.Unread, func(u facts.Unread) bool { return !u.NotChecked }):
		return report.Unknown
	case len(a.Awaited) > 0:
		return report.Progressing
	}
	return report.Healthy
}

// origin is the other entry whose cause, or whose unread state, decides this one's verdict.
func (a *assessment) origin() *assessment {
	var deciding *cause.Need
	switch a.verdict() {
	case report.Blocked:
		deciding = a.Faults[slices.IndexFunc(a.Faults, func(told cause.Told) bool { return told.Severity == report.Error })].Need
	case report.Unknown:
		if len(a.Unknown) > 0 {
			deciding = a.Unknown[0]
		}
	}
	if deciding == nil || a.ownerOf(deciding) == a {
		return nil
	}
	return a.ownerOf(deciding)
}

// loop is the first loop that is the entry's own, or its root cause.
func (a *assessment) loop() *cause.Loop {
	for at, told := range a.Faults {
		if told.Loop != nil && (at == 0 || a.ownerOf(told.Need) == a) {
			return told.Loop
		}
	}
	return nil
}

// hookInLoop returns the hook that Helm's wait keeps from running, if the wait needs it.
func (a *assessment) hookInLoop() (needs.UnrunHook, bool) {
	for _, told := range a.Faults {
		if told.Loop == nil || told.Loop.Kind != report.AfterWait {
			continue
		}
		for _, edge := range told.Loop.Edges {
			if hook, is := needs.HookRan.Of(edge.From); is && a.ownerOf(edge.From) == a {
				return hook, true
			}
		}
	}
	return needs.UnrunHook{}, false
}

// lacksAPI reports whether the tenant's control plane is down, for however short a time.
func (a *assessment) lacksAPI() bool {
	return slices.ContainsFunc(slices.Concat(a.Faults, a.Awaited), func(told cause.Told) bool {
		outage, is := needs.Serves.Of(told.Need)
		return is && outage.Tenant == a.Tenant
	})
}
