package scenario

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const retryInterval = 30 * time.Second

// Release is a HelmRelease with its source, Helm's records and what its chart ships.
type Release struct {
	Namespace, Name string
	Labels          map[string]string
	Age             time.Duration
	// DeletedAge is how long ago deletion was asked for, or zero.
	DeletedAge time.Duration
	Spec       helmv2.HelmReleaseSpec
	// Status lacks history and inventory, which are derived from Revisions and the manifest.
	Status helmv2.HelmReleaseStatus

	Chart, Version string
	Source         Source
	// Parent is the release whose chart ships this one.
	Parent    *Release
	Workloads []*Workload
	Jobs      []*Job
	Hooks     []*Hook

	// Revisions are Helm's records, oldest first.
	Revisions []Revision
	// Helm3 writes the records as Helm 3 does.
	Helm3 bool
	// CorruptRecords cuts every record short.
	CorruptRecords bool
	// Unapplied means that Helm stopped before it created anything of the manifest.
	Unapplied bool

	world *World
	// edits counts the changes to the spec since the release was created.
	edits int64
}

// AddRelease adds a healthy release of one Deployment, with Flux's default settings.
func (w *World) AddRelease(name string) *Release { return w.AddReleaseIn(w.Namespace, name) }

// AddReleaseIn is AddRelease in another namespace.
func (w *World) AddReleaseIn(namespace, name string) *Release {
	r := w.newRelease(namespace, name, name, settled)
	r.Workloads = []*Workload{newWorkload(name+"-server", "server", settled)}
	return r.Succeed(settled)
}

func (w *World) newRelease(namespace, name, chart string, age time.Duration) *Release {
	r := &Release{
		Namespace: namespace, Name: name, Labels: map[string]string{}, Age: age, Chart: chart, Version: "2.4.0", world: w,
		Source: Source{Kind: OCIRepository, Namespace: namespace, Name: name + "-chart"},
		Spec: helmv2.HelmReleaseSpec{
			Interval: metav1.Duration{Duration: 5 * time.Minute}, Install: &helmv2.Install{}, Upgrade: &helmv2.Upgrade{},
		},
		Status: helmv2.HelmReleaseStatus{ObservedGeneration: -1},
	}
	r.setValues(`"logLevel":"info"`)
	w.Releases = append(w.Releases, r)
	return r
}

// setValues takes JSON members, and adds the canary to them.
func (r *Release) setValues(members string) {
	r.Spec.Values = &apiextensionsv1.JSON{Raw: fmt.Appendf(nil, `{"adminPassword":%q,%s}`, r.world.Password(), members)}
}

// Workload is the release's first Deployment.
func (r *Release) Workload() *Workload { return r.Workloads[0] }

// AddJob adds a Job to the manifest.
func (r *Release) AddJob(name string) *Job {
	job := newJob(name)
	r.Jobs = append(r.Jobs, job)
	return job
}

// AddChild adds a release that this one's chart ships, and that no controller has seen yet.
func (r *Release) AddChild(name string) *Release {
	child := r.world.AddReleaseIn(r.targetNamespace(), name).Create(r.Age)
	child.Parent = r
	return child
}

// DependOn adds to dependsOn. As people do, it names a namespace only if that is another one.
func (r *Release) DependOn(other *Release) *Release {
	dependency := helmv2.DependencyReference{Name: other.Name}
	if other.Namespace != r.Namespace {
		dependency.Namespace = other.Namespace
	}
	r.Spec.DependsOn = append(r.Spec.DependsOn, dependency)
	return r
}

// SetWait turns Helm's wait on or off for installs and upgrades.
func (r *Release) SetWait(on bool) *Release {
	r.Spec.Install.DisableWait, r.Spec.Upgrade.DisableWait = !on, !on
	return r
}

// DisableHooks turns hooks off for installs and upgrades.
func (r *Release) DisableHooks() *Release {
	r.Spec.Install.DisableHooks, r.Spec.Upgrade.DisableHooks = true, true
	return r
}

// DisableWaitForJobs takes Jobs out of Helm's wait.
func (r *Release) DisableWaitForJobs() *Release {
	r.Spec.Install.DisableWaitForJobs, r.Spec.Upgrade.DisableWaitForJobs = true, true
	return r
}

// UseLegacyWait selects Helm 3's wait, which ignores custom resources.
func (r *Release) UseLegacyWait() *Release {
	r.Spec.WaitStrategy = &helmv2.WaitStrategy{Name: helmv2.WaitStrategyLegacy}
	return r
}

// SetTimeout sets the timeout of installs and upgrades.
func (r *Release) SetTimeout(timeout time.Duration) *Release {
	r.Spec.Install.Timeout, r.Spec.Upgrade.Timeout = &metav1.Duration{Duration: timeout}, &metav1.Duration{Duration: timeout}
	return r
}

// Edited raises the generation, as a change to the spec does. The status tells of the old one until Flux next acts.
func (r *Release) Edited() *Release {
	r.edits++
	return r
}

func (r *Release) generation() int64 { return 1 + r.edits }

func (r *Release) retryOnFailure() *Release {
	name, interval := string(helmv2.ActionStrategyRetryOnFailure), &metav1.Duration{Duration: retryInterval}
	r.Spec.Install.Strategy = &helmv2.InstallStrategy{Name: name, RetryInterval: interval}
	r.Spec.Upgrade.Strategy = &helmv2.UpgradeStrategy{Name: name, RetryInterval: interval}
	return r
}

// HelmName is the name of Helm's release, shortened as helm-controller shortens it.
func (r *Release) HelmName() string {
	name := r.Name
	if r.Spec.TargetNamespace != "" {
		name = r.Spec.TargetNamespace + "-" + name
	}
	name = cmp.Or(r.Spec.ReleaseName, name)
	if len(name) > 53 {
		return name[:40] + "-" + hexSum(name)[:12]
	}
	return name
}

// RecordName is the name of the Secret that holds a revision.
func (r *Release) RecordName(revision int) string {
	return fmt.Sprintf("sh.helm.release.v1.%s.v%d", r.HelmName(), revision)
}

func (r *Release) targetNamespace() string  { return cmp.Or(r.Spec.TargetNamespace, r.Namespace) }
func (r *Release) storageNamespace() string { return cmp.Or(r.Spec.StorageNamespace, r.Namespace) }
func (r *Release) applied() bool            { return len(r.Revisions) > 0 && !r.Unapplied }

func (r *Release) timeout() time.Duration {
	return r.Spec.Install.GetTimeout(metav1.Duration{Duration: 5 * time.Minute}).Duration
}

func (r *Release) ownerLabels() map[string]string {
	return map[string]string{
		"app.kubernetes.io/managed-by":     "Helm",
		"helm.toolkit.fluxcd.io/name":      r.Name,
		"helm.toolkit.fluxcd.io/namespace": r.Namespace,
	}
}

func (r *Release) ownerAnnotations() map[string]string {
	return map[string]string{"meta.helm.sh/release-name": r.HelmName(), "meta.helm.sh/release-namespace": r.targetNamespace()}
}

func (o *objects) addRelease(r *Release) {
	for _, workload := range r.Workloads {
		o.addWorkload(r, workload)
	}
	for _, job := range r.Jobs {
		o.addJob(r, job, nil)
	}
	for _, hook := range r.Hooks {
		if hook.Job != nil {
			o.addJob(r, hook.Job, hook)
		}
	}
	// A remote release keeps its records in the cluster that it targets.
	if r.Spec.KubeConfig == nil {
		o.addRecords(r)
	}

	object := &helmv2.HelmRelease{ObjectMeta: o.metaIn(r.Namespace, r.Name, r.Age, r.Labels), Spec: r.Spec, Status: r.Status}
	object.Generation = r.generation()
	if len(r.Status.Conditions) > 0 {
		object.Finalizers = []string{helmv2.HelmReleaseFinalizer}
	}
	if r.DeletedAge > 0 {
		object.DeletionTimestamp = new(o.ago(r.DeletedAge))
	}
	object.Status.History = o.history(r)
	if len(object.Status.History) > 0 {
		object.Status.Inventory = o.inventory(r)
	}
	o.addSource(r, object)
	o.addFor(r.Parent, kindHelmRelease, object)
}

// history is newest first. A revision enters it only when its action has ended.
func (o *objects) history(r *Release) helmv2.Snapshots {
	var history helmv2.Snapshots
	for _, revision := range r.Revisions {
		if strings.HasPrefix(revision.Status, "pending-") {
			continue
		}
		history = append(helmv2.Snapshots{{
			APIVersion: "v2", Name: r.HelmName(), Namespace: r.targetNamespace(),
			Version: revision.Number, Status: revision.Status, Action: helmv2.ReleaseAction(revision.Action),
			ChartName: r.Chart, ChartVersion: r.Version, AppVersion: r.Version,
			Digest: digest(r.RecordName(revision.Number)), ConfigDigest: r.configDigest(), OCIDigest: r.Source.digest(),
			FirstDeployed: o.ago(r.Age), LastDeployed: o.ago(revision.Age),
		}}, history...)
	}
	return history
}

func (r *Release) configDigest() string { return digest(string(r.Spec.Values.Raw)) }

func (o *objects) inventory(r *Release) *helmv2.ResourceInventory {
	inventory := &helmv2.ResourceInventory{}
	list := func(namespace, name, group, objectKind, version string) {
		inventory.Entries = append(inventory.Entries, helmv2.ResourceRef{ID: strings.Join([]string{namespace, name, group, objectKind}, "_"), Version: version})
	}
	for _, object := range o.manifests[r] {
		gvk := object.GroupVersionKind()
		list(cmp.Or(object.GetNamespace(), r.targetNamespace()), object.GetName(), gvk.Group, gvk.Kind, gvk.Version)
	}
	if r.Spec.KubeConfig == nil {
		return inventory
	}
	// What a remote chart ships is not modelled, but its inventory gives the object a realistic size.
	for _, part := range []string{"-agent", "-operator"} {
		for _, objectKind := range []string{"ServiceAccount", "ConfigMap", "Service"} {
			list(r.targetNamespace(), r.Chart+part, "", objectKind, "v1")
		}
		list("", r.Chart+part, "rbac.authorization.k8s.io", "ClusterRole", "v1")
	}
	return inventory
}
