package collect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/source"
)

// release is a facts.Release with what only the collector needs.
type release struct {
	facts.Release
	entry  *entry
	labels map[string]string
	// poolOfApp is the app whose node pool this release is.
	poolOfApp          string
	inventoriedCluster *facts.Ref
	undecodable        error
	// trouble is kept only for a release that is not settled.
	trouble *troubleSpec
}

type troubleSpec struct {
	values     []byte
	valuesFrom []helmv2.ValuesReference
	// judgedByCEL are the kinds whose readiness healthCheckExprs decides.
	judgedByCEL  []string
	hasInventory bool
	// lastFailed is the revision that history shows as failed last, or 0.
	lastFailed int
}

func (r *release) namespace() string { return r.Ref.Namespace }

type objectMeta struct {
	Metadata struct {
		Namespace string            `json:"namespace"`
		Name      string            `json:"name"`
		Labels    map[string]string `json:"labels"`
	} `json:"metadata"`
}

// releaseDecoder lets a release share the labels of the one before it, as a tenant's add-ons can.
func releaseDecoder() func([]byte) (*release, error) {
	var last atomic.Pointer[release]
	return func(raw []byte) (*release, error) {
		r, err := decodeRelease(raw)
		if err != nil {
			return nil, err
		}
		if previous := last.Load(); previous != nil && maps.Equal(previous.labels, r.labels) {
			r.labels = previous.labels
		}
		last.Store(r)
		return r, nil
	}
}

func decodeRelease(raw []byte) (*release, error) {
	var hr helmv2.HelmRelease
	problem := source.Decode(raw, &hr)
	if problem == nil {
		return reduceRelease(&hr), nil
	}
	// One odd release must not hide the others.
	var head objectMeta
	if err := source.Decode(raw, &head); err != nil {
		return nil, err
	}
	ref := refIn(facts.Management, source.HelmRelease, head.Metadata.Namespace, head.Metadata.Name)
	return &release{Release: facts.Release{Ref: ref, Undecodable: true, Trouble: &facts.Trouble{}}, labels: head.Metadata.Labels, undecodable: problem}, nil
}

func reduceRelease(hr *helmv2.HelmRelease) *release {
	status := &hr.Status
	r := &release{labels: hr.Labels, Release: facts.Release{
		Ref:       refIn(facts.Management, source.HelmRelease, hr.Namespace, hr.Name),
		Created:   hr.CreationTimestamp.Time,
		Trouble:   facts.NoTrouble,
		Suspended: hr.Spec.Suspend,
		Shard:     hr.Labels[labelShard],

		Generation:     hr.Generation,
		SeenGeneration: max(0, status.ObservedGeneration, status.LastAttemptedGeneration),
		UpToDate:       status.ObservedGeneration >= hr.Generation,

		Ready: conditionOf(status.Conditions, meta.ReadyCondition),

		Failures: status.Failures, InstallFailures: status.InstallFailures, UpgradeFailures: status.UpgradeFailures,

		ChartVersion:     status.LastAttemptedRevision,
		HelmName:         helm.ShortenName(hr.GetReleaseName()),
		TargetNamespace:  hr.GetReleaseNamespace(),
		StorageNamespace: cmp.Or(status.StorageNamespace, hr.GetStorageNamespace()),
	}}
	if hr.DeletionTimestamp != nil {
		r.DeletedAt = hr.DeletionTimestamp.Time
	}
	for _, condition := range status.Conditions {
		r.SeenGeneration = max(r.SeenGeneration, cmp.Or(condition.ObservedGeneration, hr.Generation))
	}
	r.readActions(hr)
	if latest := slices.IndexFunc(status.History, func(s *helmv2.Snapshot) bool { return s != nil }); r.ChartVersion == "" && latest >= 0 {
		r.ChartVersion = status.History[latest].ChartVersion
	}
	r.readMembership(hr)
	if kubeconfig := hr.Spec.KubeConfig; kubeconfig != nil {
		r.Kubeconfig = &facts.Input{}
		if kubeconfig.SecretRef != nil {
			r.Kubeconfig.Ref = refIn(facts.Management, source.Secret, hr.Namespace, kubeconfig.SecretRef.Name)
			r.Kubeconfig.Key = kubeconfig.SecretRef.Key
		}
	}
	if r.Settled() {
		r.Ready.Message = ""
	} else {
		r.readTrouble(hr)
	}
	return r
}

func conditionOf(conditions []metav1.Condition, conditionType string) facts.Condition {
	for _, c := range conditions {
		if c.Type == conditionType {
			return facts.Condition{
				Status: string(c.Status), Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time, Generation: c.ObservedGeneration,
			}
		}
	}
	return facts.Condition{}
}

func (r *release) readActions(hr *helmv2.HelmRelease) {
	install, upgrade := hr.GetInstall(), hr.GetUpgrade()
	r.Install = facts.Action{
		Name: "install", Waits: !install.DisableWait, WaitsForJobs: !install.DisableWaitForJobs, RunsHooks: !install.DisableHooks,
		RetriesForever: install.GetRetry(false) != nil, Timeout: install.GetTimeout(hr.GetTimeout()).Duration,
	}
	r.Upgrade = facts.Action{
		Name: "upgrade", Waits: !upgrade.DisableWait, WaitsForJobs: !upgrade.DisableWaitForJobs, RunsHooks: !upgrade.DisableHooks,
		RetriesForever: upgrade.GetRetry(false) != nil, Timeout: upgrade.GetTimeout(hr.GetTimeout()).Duration,
	}
}

func (r *release) readHistory(history helmv2.Snapshots) {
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

func (r *release) readMembership(hr *helmv2.HelmRelease) {
	if hr.Labels[labelAppKind] == appKindPool && hr.Spec.Values != nil {
		var values struct {
			Cluster string `json:"cluster"`
		}
		if source.Decode(hr.Spec.Values.Raw, &values) == nil {
			r.poolOfApp = values.Cluster
		}
	}
	if hr.Status.Inventory == nil {
		return
	}
	for _, entry := range hr.Status.Inventory.Entries {
		if id, isCluster := strings.CutSuffix(entry.ID, "_"+source.Cluster.Group+"_"+source.Cluster.Name); isCluster {
			namespace, name, _ := strings.Cut(id, "_")
			r.inventoriedCluster = new(refIn(facts.Management, source.Cluster, namespace, name))
			return
		}
	}
}

func (r *release) readTrouble(hr *helmv2.HelmRelease) {
	conditions := hr.Status.Conditions
	r.Trouble = &facts.Trouble{
		Stalled:     conditionOf(conditions, meta.StalledCondition),
		Reconciling: conditionOf(conditions, meta.ReconcilingCondition),
		Remediated:  conditionOf(conditions, helmv2.RemediatedCondition),
		Finalizers:  hr.Finalizers,
		LastAction:  string(hr.Status.LastAttemptedReleaseAction),
		LegacyWait:  hr.GetWaitStrategy() == helmv2.WaitStrategyLegacy,
	}
	r.readHistory(hr.Status.History)
	r.trouble = &troubleSpec{valuesFrom: hr.Spec.ValuesFrom, hasInventory: hr.Status.Inventory != nil}
	if history := hr.Status.History; len(history) > 0 && history[0] != nil && history[0].Status == "failed" {
		r.trouble.lastFailed = history[0].Version
	}
	if hr.Spec.Values != nil {
		r.trouble.values = hr.Spec.Values.Raw
	}
	for _, check := range hr.Spec.HealthCheckExprs {
		r.trouble.judgedByCEL = append(r.trouble.judgedByCEL, check.Kind)
	}
	for _, dependency := range hr.Spec.DependsOn {
		r.DependsOn = append(r.DependsOn, facts.Dependency{
			Ref:             refIn(facts.Management, source.HelmRelease, cmp.Or(dependency.Namespace, hr.Namespace), dependency.Name),
			CustomReadiness: dependency.ReadyExpr != "",
		})
	}
	r.Source.Ref = sourceOf(hr)
	r.Running, r.IsNetworkPlugin = runningAction(r.Reconciling.Message), networkPlugin.MatchString(r.HelmName)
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

func sourceOf(hr *helmv2.HelmRelease) facts.Ref {
	switch {
	case hr.Spec.ChartRef != nil:
		kind := source.KindOf(source.HelmChart.Group, "", hr.Spec.ChartRef.Kind)
		return refIn(facts.Management, kind, cmp.Or(hr.Spec.ChartRef.Namespace, hr.Namespace), hr.Spec.ChartRef.Name)
	case hr.Spec.Chart != nil:
		namespace := cmp.Or(hr.Spec.Chart.Spec.SourceRef.Namespace, hr.Namespace)
		return refIn(facts.Management, source.HelmChart, namespace, hr.GetHelmChartName())
	}
	return facts.Ref{}
}

// failureOf finds the last attempt's error. During a retry Ready says only Progressing, and Released keeps it.
func failureOf(hr *helmv2.HelmRelease, ready facts.Condition) *facts.Failure {
	for _, name := range []string{helmv2.ReleasedCondition, meta.ReadyCondition} {
		condition := conditionOf(hr.Status.Conditions, name)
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

func (r *release) describe(what string) string { return fmt.Sprintf("%s of %s", what, r.Ref.Path()) }
