package flux

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const platformValues = "cozystack-values"

// Release is a facts.Release with what only collectors need.
type Release struct {
	facts.Release
	Labels map[string]string
	// Values is spec.values. A settled release has them only if Decoder was asked to keep them.
	Values []byte
	// ChartName is empty until a first attempt has ended.
	ChartName string
	// HasPlatformValues says that it takes the values that Cozystack gives to each of its own charts.
	HasPlatformValues bool
	// InventoriedCluster is the Cluster API Cluster in its inventory, if there is one.
	InventoriedCluster *facts.Ref
	// DecodeError is set when nothing but the metadata could be read.
	DecodeError error
	// inventory has the ids of its objects. It is nil for a controller that keeps none.
	inventory []string
	source    facts.Ref
	updateSigns
	// unsettled is kept only for a release that is not settled.
	unsettled *unsettledSpec
}

func (r *Release) Namespace() string { return r.Ref.Namespace }

// Decoder returns the function that reduces a HelmRelease. keepValues picks, by their labels, the settled releases
// whose values are wanted. A release shares what it has in common with the one before it, as a tenant's add-ons do.
func Decoder(keepValues func(labels map[string]string) bool) func([]byte) (*Release, error) {
	var last atomic.Pointer[Release]
	var inventories read.Memo
	return func(raw []byte) (*Release, error) {
		r, err := decodeRelease(raw, keepValues)
		if err != nil {
			return nil, err
		}
		if previous := last.Load(); previous != nil {
			r.shareWith(previous)
		}
		last.Store(r)
		// Every tenant's copy of an add-on has the same objects.
		if own := r.inventory; r.Kubeconfig != nil && len(own) > 0 {
			r.inventory = read.Cached(&inventories, strings.Join(own, "\n"), func() []string { return own })
		}
		return r, nil
	}
}

func (r *Release) shareWith(previous *Release) {
	if maps.Equal(previous.Labels, r.Labels) {
		r.Labels = previous.Labels
	}
	// Only a release that is not settled has its kubeconfig examined, and so written to.
	if r.Settled() && previous.Settled() && r.Kubeconfig != nil && previous.Kubeconfig != nil &&
		*r.Kubeconfig == *previous.Kubeconfig {
		r.Kubeconfig = previous.Kubeconfig
	}
}

func decodeRelease(raw []byte, keepValues func(labels map[string]string) bool) (*Release, error) {
	var hr helmv2.HelmRelease
	problem := source.Decode(raw, &hr)
	if problem == nil {
		r := reduceRelease(&hr)
		if hr.Spec.Values != nil && (!r.Settled() || keepValues(hr.Labels)) {
			r.Values = hr.Spec.Values.Raw
		}
		return r, nil
	}
	// One odd release must not hide the others.
	var head read.Head
	if err := source.Decode(raw, &head); err != nil {
		return nil, err
	}
	ref := read.Ref(source.HelmRelease, head.Metadata.Namespace, head.Metadata.Name)
	return &Release{Release: facts.Release{Ref: ref, Undecodable: true, Unsettled: &facts.Unsettled{}},
		Labels: head.Metadata.Labels, DecodeError: problem}, nil
}

func reduceRelease(hr *helmv2.HelmRelease) *Release {
	status := &hr.Status
	r := &Release{Labels: hr.Labels, source: sourceOf(hr), Release: facts.Release{
		Ref:       read.Ref(source.HelmRelease, hr.Namespace, hr.Name),
		Created:   hr.CreationTimestamp.Time,
		DeletedAt: read.DeletedAt(&hr.ObjectMeta),
		Unsettled: facts.NothingUnsettled,
		Suspended: hr.Spec.Suspend,
		Shard:     hr.Labels[facts.LabelShard],

		Generation:     hr.Generation,
		SeenGeneration: max(0, status.ObservedGeneration, status.LastAttemptedGeneration),
		UpToDate:       status.ObservedGeneration >= hr.Generation,

		Ready: read.ConditionOf(status.Conditions, meta.ReadyCondition),

		Failures: status.Failures, InstallFailures: status.InstallFailures, UpgradeFailures: status.UpgradeFailures,

		ChartVersion:     status.LastAttemptedRevision,
		HelmName:         helm.ShortenName(hr.GetReleaseName()),
		TargetNamespace:  hr.GetReleaseNamespace(),
		StorageNamespace: cmp.Or(status.StorageNamespace, hr.GetStorageNamespace()),
	}}
	reconciling := read.ConditionOf(status.Conditions, meta.ReconcilingCondition)
	r.Concluded = r.Ready.Generation >= max(1, hr.Generation) && !reconciling.IsTrue()
	for _, owner := range hr.OwnerReferences {
		if owner.Kind == "Package" && strings.HasPrefix(owner.APIVersion, "cozystack.io/") {
			r.Package = &facts.Ref{ClusterID: facts.Management, Group: "cozystack.io", Kind: owner.Kind, Name: owner.Name}
		}
	}
	for _, condition := range status.Conditions {
		r.SeenGeneration = max(r.SeenGeneration, cmp.Or(condition.ObservedGeneration, hr.Generation))
	}
	r.readActions(hr)
	if latest := slices.IndexFunc(status.History, func(s *helmv2.Snapshot) bool { return s != nil }); latest >= 0 {
		r.updateSigns = updateSignsOf(hr, r.Ready, status.History[latest])
		r.ChartName = status.History[latest].ChartName
		r.ChartVersion = cmp.Or(r.ChartVersion, status.History[latest].ChartVersion)
	}
	r.HasPlatformValues = slices.ContainsFunc(hr.Spec.ValuesFrom, func(from helmv2.ValuesReference) bool {
		return from.Name == platformValues
	})
	r.readInventory(status.Inventory)
	if kubeconfig := hr.Spec.KubeConfig; kubeconfig != nil {
		r.Kubeconfig = &facts.Input{}
		if kubeconfig.SecretRef != nil {
			r.Kubeconfig.Ref = read.Ref(source.Secret, hr.Namespace, kubeconfig.SecretRef.Name)
			r.Kubeconfig.Key = kubeconfig.SecretRef.Key
		}
	}
	if r.Settled() {
		r.Ready.Message = ""
	} else {
		r.readUnsettled(hr)
	}
	return r
}

func (r *Release) readActions(hr *helmv2.HelmRelease) {
	install, upgrade := hr.GetInstall(), hr.GetUpgrade()
	r.Install = facts.Action{
		Name: "install", Waits: !install.DisableWait, WaitsForJobs: !install.DisableWaitForJobs,
		RunsHooks:      !install.DisableHooks,
		RetriesForever: install.GetRetry(false) != nil, Timeout: install.GetTimeout(hr.GetTimeout()).Duration,
	}
	r.Upgrade = facts.Action{
		Name: "upgrade", Waits: !upgrade.DisableWait, WaitsForJobs: !upgrade.DisableWaitForJobs,
		RunsHooks:      !upgrade.DisableHooks,
		RetriesForever: upgrade.GetRetry(false) != nil, Timeout: upgrade.GetTimeout(hr.GetTimeout()).Duration,
	}
}

func (r *Release) readInventory(inventory *helmv2.ResourceInventory) {
	if inventory == nil {
		return
	}
	r.inventory = make([]string, len(inventory.Entries))
	suffix := "_" + source.Cluster.Group + "_" + source.Cluster.Name
	for at, entry := range inventory.Entries {
		if r.inventory[at] = entry.ID; r.InventoriedCluster == nil && strings.HasSuffix(entry.ID, suffix) {
			r.InventoriedCluster = new(refOfID(facts.Management, entry.ID))
		}
	}
}
