package diagnose

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

func (a *assessment) summary(release *report.Release) string {
	if release.WaitsOn != nil {
		return "it waits on " + a.origin().Ref.Path()
	}
	if tenant := release.Tenant; tenant != nil && tenant.Workers != nil {
		switch workers := tenant.Workers; {
		case workers.Wanted == 0 && workers.Joined == 0:
			return "no workers are requested"
		case workers.AllJoined() && workers.Ready < workers.Joined:
			return fmt.Sprintf("%d of %d workers are Ready", workers.Ready, workers.Wanted)
		case !workers.AllJoined() || a.Release == nil || a.Release.Failure == nil:
			return fmt.Sprintf("%d of %d workers have joined", workers.Joined, workers.Wanted)
		}
	}
	return a.releaseState()
}

func (a *assessment) releaseState() string {
	switch r := a.Release; {
	case a.Maker != nil:
		return a.Maker.State()
	case r == nil:
		return "it has no release"
	case r.Undecodable:
		return "it cannot be decoded"
	case r.Deleting():
		return "being deleted"
	case r.Settled():
		return "Ready"
	case r.Failure != nil && r.UpgradeFailures > 0:
		return rules.Count(r.UpgradeFailures, "upgrade failure")
	case r.Failure != nil && r.Failures > 0:
		return rules.Count(r.Failures, "failed attempt")
	case r.Running != "":
		return r.Running + " under way"
	case r.SeenGeneration == 0:
		return "never reconciled"
	case r.Ready.IsTrue():
		return "its new spec is not applied yet"
	default:
		return "not Ready (" + cmp.Or(r.Ready.Reason, "no reason given") + ")"
	}
}
