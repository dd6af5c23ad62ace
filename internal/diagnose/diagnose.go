// Package diagnose runs the rules on facts, and gives each entry its verdict. It reads no cluster and no clock.
package diagnose

import (
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/shell"
)

// Options are what the rules know besides the facts.
type Options struct {
	Now        time.Time
	StuckAfter time.Duration
	Shell      shell.Commands
}

// Diagnosis is the result for one selected entry.
type Diagnosis struct {
	Entry   *facts.Entry
	Release report.Release
	Repair  rules.Repair
}

// assessment is an entry while it is being judged.
type assessment struct {
	rules.Case
	findings []rules.Observation
	// aftermath are findings that wait to see whether something else is the cause.
	aftermath []rules.Observation
	awaiting  []report.Awaited
	// origin is the entry whose cause, or whose unread state, this one carries.
	origin *assessment
	// waiters are the entries that this one holds up.
	waiters []*assessment
}

// Run diagnoses the selected entries. The others only lend their causes to those that wait on them.
func Run(entries []*facts.Entry, options Options) []Diagnosis {
	loops := rules.FindLoops(entries)
	all := make([]*assessment, len(entries))
	for i, entry := range entries {
		all[i] = &assessment{Case: rules.Case{Entry: entry, Now: options.Now, StuckAfter: options.StuckAfter, Loops: loops, Shell: options.Shell}}
		all[i].applyRules()
	}
	spreadCauses(all)
	var diagnoses []Diagnosis
	cycles := cycleWriter{}
	for _, a := range all {
		if a.Selected {
			repair := a.Repair()
			diagnoses = append(diagnoses, Diagnosis{Entry: a.Entry, Release: a.write(repair, cycles), Repair: repair})
		}
	}
	return diagnoses
}

func (a *assessment) applyRules() {
	for _, row := range rules.Table {
		for _, o := range row.Check(&a.Case) {
			o.Code = row.Code
			// A wait with no recorded start is counted from the release's creation.
			since := o.Since
			if since.IsZero() {
				since = a.Release.Created
			}
			switch {
			case row.Timed(o) && !a.Stuck(since):
				if faultAt := since.Add(a.StuckAfter).UTC(); o.Awaited != "" {
					a.awaiting = append(a.awaiting, report.Awaited{What: o.Awaited, Code: o.Code, FaultAt: &faultAt})
				}
			case o.Aftermath:
				a.aftermath = append(a.aftermath, o)
			default:
				a.findings = append(a.findings, o)
			}
		}
	}
}

func (a *assessment) has(severity report.Severity) bool {
	return slices.ContainsFunc(a.findings, func(o rules.Observation) bool { return o.Severity == severity })
}

func (a *assessment) lacksNeededFact() bool {
	return slices.ContainsFunc(a.Unread, func(unread facts.Unread) bool { return unread.Needed })
}

// unsettled returns the releases that are not Ready, apart from add-ons that wait for a Node nobody asked for.
func (a *assessment) unsettled() []*facts.Release {
	idle := a.Tenant != nil && a.Tenant.Pools.IsPresent() && a.Tenant.Wanted() == 0
	return slices.DeleteFunc(a.Releases(), func(r *facts.Release) bool { return r.Settled() || idle && a.Excused(r) })
}

func (a *assessment) verdict() report.Verdict {
	switch {
	case a.has(report.Error):
		return report.Blocked
	case a.has(report.Warning):
		return report.Degraded
	// A control plane that is still starting is why the tenant is unread, and is no mystery.
	case a.origin != nil || a.lacksNeededFact() && !a.awaitsCluster():
		return report.Unknown
	case len(a.awaiting) > 0 || len(a.unsettled()) > 0 || a.Tenant != nil && !a.Tenant.WorkersSettled():
		return report.Progressing
	}
	return report.Healthy
}

func (a *assessment) awaitsCluster() bool {
	return slices.ContainsFunc(a.awaiting, func(awaited report.Awaited) bool {
		return awaited.Code == rules.ControlPlaneNotReady || awaited.Code == rules.DeletionBlocked
	})
}
