package flux

import (
	"cmp"
	"slices"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/apis/meta"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type unsettledSpec struct {
	valuesFrom   []helmv2.ValuesReference
	healthChecks []kustomize.CustomHealthCheck
	// choosesWait and choosesStrategy say that the spec leaves these to no gate of the controller's.
	choosesWait, choosesInstallStrategy, choosesUpgradeStrategy bool
	// attempted says that the status shows a Helm action, for this spec or an older one.
	attempted bool
	// usedUpRetries is by the counters, for a release that Flux remediates.
	usedUpRetries bool
	// lastFailed and lastDeployed are the revisions that history shows as such, or 0.
	lastFailed, lastDeployed int
}

func (r *Release) readUnsettled(hr *helmv2.HelmRelease) {
	conditions := hr.Status.Conditions
	r.Unsettled = &facts.Unsettled{
		Stalled:             read.ConditionOf(conditions, meta.StalledCondition),
		Reconciling:         read.ConditionOf(conditions, meta.ReconcilingCondition),
		Remediated:          read.ConditionOf(conditions, helmv2.RemediatedCondition),
		Finalizers:          hr.Finalizers,
		Changed:             read.SpecWritten(&hr.ObjectMeta),
		AttemptedGeneration: hr.Status.LastAttemptedGeneration,
		LastAction:          string(hr.Status.LastAttemptedReleaseAction),
		LegacyWait:          hr.GetWaitStrategy() == helmv2.WaitStrategyLegacy,
	}
	hr.Status.History = slices.DeleteFunc(hr.Status.History, func(s *helmv2.Snapshot) bool { return s == nil })
	r.unsettled = &unsettledSpec{
		valuesFrom: hr.Spec.ValuesFrom, healthChecks: hr.Spec.HealthCheckExprs, choosesWait: hr.Spec.WaitStrategy != nil,
		choosesInstallStrategy: hr.GetInstall().Strategy != nil, choosesUpgradeStrategy: hr.GetUpgrade().Strategy != nil,
	}
	if remediation := hr.GetActiveRemediation(); remediation != nil {
		r.unsettled.usedUpRetries = remediation.RetriesExhausted(hr)
	}
	r.Adopted = slices.Contains(hr.Finalizers, helmv2.HelmReleaseFinalizer)
	r.ClaimsRunning, _ = runningAction(r.Ready.Message)
	if r.Ready.Status == "Unknown" && strings.EqualFold(r.Ready.Message, inReconciliation) {
		r.ClaimsRunning = facts.Reconciliation
	}
	r.Settings = facts.Settings{
		ServiceAccount: hr.Spec.ServiceAccountName, UpgradesCRDs: string(hr.GetUpgrade().CRDs),
		KeepsOwners: hr.GetInstall().DisableTakeOwnership || hr.GetUpgrade().DisableTakeOwnership,
		SkipsCRDs:   hr.GetInstall().CRDs == helmv2.Skip,
	}
	r.Failure = failureOf(hr)
	r.readHistory(hr.Status.History)
	for _, dependency := range hr.Spec.DependsOn {
		ref := read.Ref(source.HelmRelease, cmp.Or(dependency.Namespace, hr.Namespace), dependency.Name)
		refused := dependency.ReadyExpr != "" && blamesReadyExpr(r.Ready.Message, ref, dependency.ReadyExpr)
		r.DependsOn = append(r.DependsOn, facts.Dependency{Ref: ref, ReadyExpr: dependency.ReadyExpr, Refused: refused})
	}
	r.Source.Ref = r.source
	r.Running, r.RunningTimeout = runningAction(r.Reconciling.Message)
}

// HelmNeverRan reports whether a release that is not settled has yet to get as far as Helm, and so has no record.
func (r *Release) HelmNeverRan() bool {
	stoppedEarly := r.Failure == nil && r.HeldBeforeHelm() || r.Ready.Reason == facts.ReasonRESTClientError
	return r.SeenGeneration == 0 || stoppedEarly && !r.unsettled.attempted
}

// readHistory finds the last revisions that failed and worked, and when the failures began.
func (r *Release) readHistory(history helmv2.Snapshots) {
	history.SortByVersion()
	r.unsettled.attempted = len(history) > 0 || r.LastAction != ""
	if len(history) > 0 && history[0].Status == "failed" {
		r.unsettled.lastFailed = history[0].Version
	}
	var firstFailed time.Time
	for _, snapshot := range history {
		if snapshot.Status == "deployed" || snapshot.Status == "superseded" {
			r.EverDeployed, r.unsettled.lastDeployed = true, snapshot.Version
			break
		}
		firstFailed = snapshot.LastDeployed.Time
	}
	switch {
	case r.Failure == nil:
	// History keeps only the last few attempts of a release that has never worked.
	case !r.EverDeployed && r.InstallFailures > 0:
		r.FailingSince = r.Created
	default:
		r.FailingSince = facts.Earliest(firstFailed, r.Failure.Since)
	}
}

func sourceOf(hr *helmv2.HelmRelease) facts.Ref {
	switch {
	case hr.Spec.ChartRef != nil:
		kind := source.KindOf(source.HelmChart.Group, "", hr.Spec.ChartRef.Kind)
		return read.Ref(kind, cmp.Or(hr.Spec.ChartRef.Namespace, hr.Namespace), hr.Spec.ChartRef.Name)
	case hr.Spec.Chart != nil:
		// Only the status shows that the template is of an OCIRepository, since the compiled-in API predates that.
		if kind, namespace, name := source.GeneratedSource(hr.Status.HelmChart); name != "" && kind != source.HelmChart {
			return read.Ref(kind, namespace, name)
		}
		namespace := cmp.Or(hr.Spec.Chart.Spec.SourceRef.Namespace, hr.Namespace)
		return read.Ref(source.HelmChart, namespace, hr.GetHelmChartName())
	}
	return facts.Ref{}
}

// ApplyDefaults settles what the spec leaves to the controller. The release does not show its gates.
func (r *Release) ApplyDefaults() {
	controller, known := r.Controller.Get()
	switch {
	case r.unsettled.choosesWait:
	case known && controller.Helm3Waits:
		r.LegacyWait = true
	case r.WaitFailed() && (!known || !controller.EmbedsHelm4):
		r.LegacyWait = saysOnlyDeadline(r.Failure.Message)
	}
	if known && controller.RetriesByDefault {
		r.Install.RetriesForever = r.Install.RetriesForever || !r.unsettled.choosesInstallStrategy
		r.Upgrade.RetriesForever = r.Upgrade.RetriesForever || !r.unsettled.choosesUpgradeStrategy
	}
	// Each later reconcile takes Stalled away for a moment. The counters say the same without it.
	idle := r.Stalled.Status == "" && r.Running == "" && r.Failure != nil
	if idle && r.unsettled.usedUpRetries && !r.Install.RetriesForever && !r.Upgrade.RetriesForever {
		r.Stalled = facts.Condition{Status: "True", Reason: "RetriesExceeded", Since: r.Failure.Since}
	}
}
