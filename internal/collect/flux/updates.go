package flux

import (
	"fmt"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
)

// ReadObstacles returns what keeps a new chart, or its own spec, from taking effect in a Ready release.
func (s *Reader) ReadObstacles(r *Release) []facts.Obstacle {
	obstacles := SourceObstacles(s.Management, r.source)
	if r.hasFailedUpgrade || s.Now.Sub(r.driftCorrected) < kube.EventLifetime {
		obstacles = append(obstacles, s.obstaclesInEvents(r)...)
	}
	return obstacles
}

// SourceObstacles returns the furthest source of a chain that fails, or else one that is suspended behind its spec.
func SourceObstacles(api read.API, first facts.Ref) (obstacles []facts.Obstacle) {
	links := ReadChain(api, first)
	for _, link := range slices.Backward(links) {
		if link.Fails() {
			return []facts.Obstacle{{Evidence: link.Ready.Evidence(link.Ref), Since: link.Ready.Since, Upstream: links}}
		}
		if link.Behind {
			obstacles = append(obstacles, facts.Obstacle{
				Kind: facts.UpdatesSuspended, Evidence: facts.SuspendedEvidence(link.Ref),
			})
		}
	}
	return obstacles
}

// obstaclesInEvents finds what a Ready status does not keep: an upgrade that failed, and drift that keeps coming back.
func (s *Reader) obstaclesInEvents(r *Release) (obstacles []facts.Obstacle) {
	const recurring = 3
	upgrade := facts.Obstacle{Kind: facts.UpgradeUnrecorded, Since: r.Ready.Since}
	drift := facts.Obstacle{Kind: facts.DriftRecurs}
	// The Event expires. After that, the only sign is that the newest revision is still the install.
	if r.hasFailedUpgrade && r.runsInstall {
		upgrade.Evidence = r.Ref.Field("status.failures", fmt.Sprint(r.Failures)).As(helmv2.UpgradeFailedReason)
	}
	for _, event := range kube.EventsOf(s.Management, r.Ref) {
		switch {
		case event.Reason == helmv2.UpgradeFailedReason && r.hasFailedUpgrade && event.At.After(r.deployed):
			event.Message = errorIn(event.Message)
			upgrade.Evidence = event.Evidence()
		case event.Reason == helmv2.UpgradeSucceededReason && event.At.After(r.deployed):
			upgrade.Evidence = facts.Evidence{}
		case event.Reason == "DriftCorrected" && event.Count >= recurring && !r.driftCorrected.IsZero():
			drift.Evidence = event.Evidence()
		}
	}
	for _, each := range []facts.Obstacle{upgrade, drift} {
		if each.Evidence.Object.IsZero() {
			continue
		}
		if !s.MayQuote() {
			each.Evidence.Message = ""
		} else if hr := read.Get[helmv2.HelmRelease](s.Management, r.Ref).OrZero(); hr != nil && hr.Spec.Values != nil {
			s.Scrubber.AddQuoted(hr.Spec.Values.Raw, upgrade.Evidence.Message)
		}
		obstacles = append(obstacles, each)
	}
	return obstacles
}

// updateSigns is what a release's own status shows of whether its Events are worth reading.
type updateSigns struct {
	// hasFailedUpgrade is true too if a retry succeeded. runsInstall says that its newest revision is its install.
	hasFailedUpgrade, runsInstall bool
	// deployed is when its newest revision began, and driftCorrected when drift may last have been corrected.
	deployed, driftCorrected time.Time
}

func updateSignsOf(hr *helmv2.HelmRelease, ready facts.Condition, latest *helmv2.Snapshot) updateSigns {
	signs := updateSigns{
		hasFailedUpgrade: hr.Status.Failures > 0 && hr.Status.LastAttemptedReleaseAction == helmv2.ReleaseActionUpgrade,
		runsInstall:      latest.Action == helmv2.ReleaseActionInstall, deployed: latest.LastDeployed.Time,
	}
	// A correction turns Ready Unknown for a moment, and leaves Released as it is.
	released := read.ConditionOf(hr.Status.Conditions, helmv2.ReleasedCondition)
	if hr.GetDriftDetection().GetMode() == helmv2.DriftDetectionEnabled && ready.Since.After(released.Since) {
		signs.driftCorrected = ready.Since
	}
	return signs
}
