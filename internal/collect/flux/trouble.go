package flux

import (
	"cmp"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type troubleSpec struct {
	valuesFrom []helmv2.ValuesReference
	// judgedByCEL are the kinds whose readiness healthCheckExprs decides.
	judgedByCEL  []string
	hasInventory bool
	// attempted says that the status shows a Helm action, for this spec or an older one.
	attempted bool
	// lastFailed is the revision that history shows as failed last, or 0.
	lastFailed int
}

func (r *Release) readTrouble(hr *helmv2.HelmRelease) {
	conditions := hr.Status.Conditions
	r.Trouble = &facts.Trouble{
		Stalled:             read.ConditionOf(conditions, meta.StalledCondition),
		Reconciling:         read.ConditionOf(conditions, meta.ReconcilingCondition),
		Remediated:          read.ConditionOf(conditions, helmv2.RemediatedCondition),
		Finalizers:          hr.Finalizers,
		Changed:             read.SpecWritten(&hr.ObjectMeta),
		AttemptedGeneration: hr.Status.LastAttemptedGeneration,
		LastAction:          string(hr.Status.LastAttemptedReleaseAction),
		LegacyWait:          hr.GetWaitStrategy() == helmv2.WaitStrategyLegacy,
	}
	r.readHistory(hr.Status.History)
	r.trouble = &troubleSpec{valuesFrom: hr.Spec.ValuesFrom, hasInventory: hr.Status.Inventory != nil}
	r.trouble.attempted = len(hr.Status.History) > 0 || r.LastAction != ""
	if history := hr.Status.History; len(history) > 0 && history[0] != nil && history[0].Status == "failed" {
		r.trouble.lastFailed = history[0].Version
	}
	for _, check := range hr.Spec.HealthCheckExprs {
		r.trouble.judgedByCEL = append(r.trouble.judgedByCEL, check.Kind)
	}
	for _, dependency := range hr.Spec.DependsOn {
		r.DependsOn = append(r.DependsOn, facts.Dependency{
			Ref:             read.RefIn(facts.Management, source.HelmRelease, cmp.Or(dependency.Namespace, hr.Namespace), dependency.Name),
			CustomReadiness: dependency.ReadyExpr != "",
		})
	}
	r.Source.Ref = sourceOf(hr)
	r.Running, r.IsNetworkPlugin = runningAction(r.Reconciling.Message), workload.IsNetworkPlugin(r.HelmName)
	r.Failure = failureOf(hr, r.Ready)
	if r.Failure != nil {
		r.FailingSince = facts.Earliest(r.FailingSince, r.Failure.Since)
		// History keeps only the last few attempts of a release that has never worked.
		if !r.EverDeployed && r.InstallFailures > 0 {
			r.FailingSince = r.Created
		}
	} else {
		r.FailingSince = time.Time{}
	}
}

// HelmNeverRan reports whether a release that is not settled has yet to get as far as Helm, and so has no record.
func (r *Release) HelmNeverRan() bool {
	stoppedEarly := r.Failure == nil && r.HeldBeforeHelm() || r.Ready.Reason == facts.ReasonRESTClientError
	return r.SeenGeneration == 0 || stoppedEarly && !r.trouble.attempted
}

func (r *Release) readHistory(history helmv2.Snapshots) {
	history = slices.DeleteFunc(history, func(s *helmv2.Snapshot) bool { return s == nil })
	history.SortByVersion()
	for _, snapshot := range history {
		if snapshot.Status == "deployed" || snapshot.Status == "superseded" {
			r.EverDeployed = true
			return
		}
		r.FailingSince = snapshot.LastDeployed.Time
	}
}

func sourceOf(hr *helmv2.HelmRelease) facts.Ref {
	switch {
	case hr.Spec.ChartRef != nil:
		kind := source.KindOf(source.HelmChart.Group, "", hr.Spec.ChartRef.Kind)
		return read.RefIn(facts.Management, kind, cmp.Or(hr.Spec.ChartRef.Namespace, hr.Namespace), hr.Spec.ChartRef.Name)
	case hr.Spec.Chart != nil:
		namespace := cmp.Or(hr.Spec.Chart.Spec.SourceRef.Namespace, hr.Namespace)
		return read.RefIn(facts.Management, source.HelmChart, namespace, hr.GetHelmChartName())
	}
	return facts.Ref{}
}

// failureOf finds the last attempt's error. During a retry Ready says only Progressing, and Released keeps it.
func failureOf(hr *helmv2.HelmRelease, ready facts.Condition) *facts.Failure {
	for _, name := range []string{helmv2.ReleasedCondition, meta.ReadyCondition} {
		condition := read.ConditionOf(hr.Status.Conditions, name)
		forOlderSpec := condition.Generation != 0 && condition.Generation < hr.Generation
		if !condition.IsFalse() || forOlderSpec || !isFailureReason(condition.Reason) || ready.IsTrue() {
			continue
		}
		failure := classify(condition.Reason, condition.Message)
		failure.Condition, failure.Since = name, condition.Since
		return &failure
	}
	return nil
}
