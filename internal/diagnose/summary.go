package diagnose

import (
	"cmp"
	"fmt"
	"strings"

	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

// summary gives the trouble if there is any, and else the state.
func (a *assessment) summary(release *report.Release, findings []rules.Finding) string {
	if release.WaitsOn != nil && release.Verdict == report.Degraded {
		return findings[0].Headline + ", in " + release.WaitsOn.Title()
	}
	if release.WaitsOn != nil {
		return "it waits on " + release.WaitsOn.Title()
	}
	var workers *report.Workers
	if release.Tenant != nil {
		workers = release.Tenant.Workers
	}
	switch {
	case workers != nil && workers.Joined < workers.Wanted && workers.Ready < workers.Joined:
		return fmt.Sprintf("%d of %s Ready", workers.Ready, rules.Count(workers.Wanted, "worker"))
	case workers != nil && workers.Joined < workers.Wanted:
		return fmt.Sprintf("%d of %s joined", workers.Joined, workersHave(workers.Wanted))
	case release.RootCause != "":
		return a.headline(findings[0])
	case release.Verdict == report.Unknown:
		return release.Unread[0].What + " could not be read"
	case release.Verdict == report.Progressing &&
		(a.Release == nil && a.Parent == nil || a.Release != nil && a.Release.Settled()):
		return "nothing has failed yet"
	case workers == nil || release.Verdict != report.Healthy:
		return a.releaseState()
	case workers.Wanted == 0 && workers.Joined == 0:
		return "no workers are requested"
	case workers.Joined > workers.Wanted:
		return fmt.Sprintf("%s joined, and it asks for %d", workersHave(workers.Joined), workers.Wanted)
	}
	return fmt.Sprintf("%d of %s joined", workers.Wanted, workersHave(workers.Wanted))
}

func workersHave(count int) string {
	if count == 1 {
		return "1 worker has"
	}
	return fmt.Sprintf("%d workers have", count)
}

// headline adds the object to look at, unless the rule has named it, and how often the release has failed.
func (a *assessment) headline(finding rules.Finding) string {
	var asides []string
	entry, object := rules.ObjectOf(a.Ref), finding.Subject
	if object == entry {
		object = finding.Cause.Object
	}
	isNamed := strings.Contains(finding.Headline, object.Kind+" ") && strings.Contains(finding.Headline, object.Name)
	if object != entry && !isNamed {
		asides = append(asides, "see "+object.InWords())
	}
	if r := a.Release; r != nil && r.Failure != nil && r.Failures > 1 && !r.Deleting() {
		asides = append(asides, a.releaseState())
	}
	if len(asides) == 0 {
		return finding.Headline
	}
	return finding.Headline + " (" + strings.Join(asides, "; ") + ")"
}

func (a *assessment) releaseState() string {
	switch r := a.Release; {
	case a.Parent != nil:
		return a.Parent.State()
	case a.Terminating != nil:
		return "being deleted"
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
