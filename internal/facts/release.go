package facts

import (
	"slices"
	"time"
)

type Release struct {
	Ref       Ref
	Created   time.Time
	DeletedAt time.Time
	Suspended bool
	Shard     string
	// IsApp marks the release of a Cozystack app, and Package names the Cozystack Package that made it, if one did.
	IsApp   bool
	Package *Ref
	// Undecodable is set when nothing but the name could be read.
	Undecodable bool

	Generation int64
	// SeenGeneration is the newest generation that a controller has acted on; 0 if none ever has.
	SeenGeneration int64
	// UpToDate says that status.observedGeneration matches, which Flux demands of a dependency.
	UpToDate bool
	// Concluded says that Ready is about the current spec, and that Flux is not reconciling. It writes that a moment
	// before status.observedGeneration.
	Concluded bool
	Ready     Condition

	Failures, InstallFailures, UpgradeFailures int64

	ChartVersion string
	// HelmName, TargetNamespace and StorageNamespace are as Helm sees them.
	HelmName, TargetNamespace, StorageNamespace string
	Install, Upgrade                            Action

	// Kubeconfig is set when the release deploys to another cluster.
	Kubeconfig *Input
	// IntoTenant marks an add-on: a member that deploys into its own tenant cluster.
	IntoTenant bool
	Controller Fact[*FluxController]
	// Rivals are the other HelmReleases that write the same Helm release.
	Rivals []Ref
	// Faults are its workloads that are down or stuck, and that no wait of Helm's accounts for.
	Faults []*Problem
	// Obstacles keep changes from it while it is Ready.
	Obstacles []Obstacle

	*Unsettled
}

// Unsettled is what matters only of a release that is not settled. Nearly all of a fleet is, and shares NothingUnsettled.
type Unsettled struct {
	// Stalled has no Type when only the counters show it.
	Stalled, Reconciling, Remediated Condition
	Finalizers                       []string
	// Changed is when the spec was last written, if the API server's record of that was read.
	Changed time.Time
	// AttemptedGeneration is the generation of the running or last attempt.
	AttemptedGeneration int64
	// Failure is the last attempt's error, if it still stands for the current spec.
	Failure *Failure
	// FailingSince is the start of the oldest attempt in the unbroken run of failures, as far as history goes.
	FailingSince time.Time
	// Running is the action under way, or empty.
	Running, LastAction string
	// RunningTimeout is the one that it began with.
	RunningTimeout time.Duration
	EverDeployed   bool
	LegacyWait     bool

	Settings Settings
	// Adopted says that a controller has set its finalizer, whatever else it has left undone.
	Adopted bool
	// ClaimsRunning is the action that the Ready condition says is under way, or empty.
	ClaimsRunning string

	// Upstream leads from Source to where the chart comes from.
	Upstream []SourceLink
	// DownloadFault is why an artifact that its source has could not be fetched from source-controller.
	DownloadFault Fault
	// SourceController says why that is down. It is read only if the source's status is stale, or a download fails.
	SourceController *Problem
	DependsOn        []Dependency
	Source           Input
	ValuesFrom       []Input
	// Helm is nil unless the release has got as far as Helm.
	Helm *HelmState
}

// Settings are those parts of the spec that a remedy may have to name.
type Settings struct {
	ServiceAccount string
	// UpgradesCRDs is spec.upgrade.crds, or empty.
	UpgradesCRDs string
	KeepsOwners  bool
	// SkipsCRDs says that an install leaves out the chart's crds folder.
	SkipsCRDs bool
}

// SourceLink is a Flux source that another one is made from.
type SourceLink struct {
	Ref Ref
	// Missing says that it does not exist. FoundIn is then another namespace that has a source of this name.
	Missing bool
	FoundIn string
	// Ready is dated from the first of a run of failures.
	Ready Condition
	Fault Fault
	// Behind says that it is suspended, and that its artifact is not what its spec asks for.
	Suspended, Behind, HasArtifact bool
	// Unseen says that it exists, though the link before it calls it not found.
	Unseen            bool
	Shard, URL, Chart string
	// Fetched is when its artifact last changed, and Interval how often it looks for a newer one.
	Fetched  time.Time
	Interval time.Duration
	// Credentials is its Secret, if it names one. That is looked for only when an error calls it not found.
	Credentials      Ref
	LacksCredentials bool
}

// Fails reports whether the source says that it cannot fetch or build, and is still meant to.
func (l SourceLink) Fails() bool { return l.Ready.IsFalse() && !l.Suspended }

// Obstacle keeps changes from a Ready release. The object of its evidence is what stands in the way.
type Obstacle struct {
	Kind     ObstacleKind
	Evidence Evidence
	Since    time.Time
	// Upstream is the chain of sources that explains it, if one does.
	Upstream []SourceLink
}

// ObstacleKind says what stands in the way of a change.
type ObstacleKind uint8

// The obstacles. The last two are no faults.
const (
	SourceFails ObstacleKind = iota
	KustomizationFails
	UpgradeUnrecorded
	UpdatesSuspended
	DriftRecurs
)

// LabelShard assigns a Flux object to a shard's controller.
const LabelShard = "sharding.fluxcd.io/key"

// ReasonUninstallFailed is that of the Ready condition of a release that Flux cannot remove.
const ReasonUninstallFailed = "UninstallFailed"

// Reconciliation stands for the action when Ready names none.
const Reconciliation = "reconciliation"

// NothingUnsettled must never be written to.
var NothingUnsettled = &Unsettled{}

// Action holds the settings of an install or an upgrade.
type Action struct {
	Name           string
	Waits          bool
	WaitsForJobs   bool
	RunsHooks      bool
	RetriesForever bool
	Timeout        time.Duration
}

type Dependency struct {
	Ref Ref
	// ReadyExpr is the CEL expression that decides, if one does, and Refused says that Flux blames it.
	ReadyExpr string
	Refused   bool
	Release   Fact[*Release]
}

// Input is an object that a release needs before Helm can run.
type Input struct {
	Ref Ref
	Key string
	// Blamed says that the release's Ready condition complains about this input.
	Blamed bool
	// Restored says that the release calls it not found, and it has been created since.
	Restored bool
	State    Fact[InputState]
}

// InputState is what the input itself says.
type InputState struct {
	// Problem is empty when the input is usable.
	Problem string
	// Reason is Problem in CamelCase, if the input gives one.
	Reason string
	// LacksVersion says that the index lacks the chart or version, Unobserved that no controller has seen the spec.
	LacksVersion, Unobserved bool
	// Since is when it came into this state.
	Since time.Time
}

// Lacks reports whether there is such an input, and it is known to be absent or unusable.
func (i *Input) Lacks() bool {
	return i != nil && (i.State.IsAbsent() || i.State.OrZero().Problem != "")
}

type FluxController struct {
	// Controller has the zero Ref when none selects the release.
	Controller
	// Container is helm-controller's own, which may share a Pod with others. Running is about that alone.
	Container string
	Running   bool
	// OwnNamespaceOnly is --no-cross-namespace-refs.
	OwnNamespaceOnly bool
	// Helm3Waits is for a version before 1.5, or the gate UseHelm3Defaults. RetriesByDefault is the gate
	// DefaultToRetryOnFailure.
	Helm3Waits, RetriesByDefault bool
	// EmbedsHelm4 is false also when its image does not show its version.
	EmbedsHelm4 bool
	// DefaultAccount is --default-service-account.
	DefaultAccount string
	// Selectors lists what the controllers that were found do select.
	Selectors []string
}

// Reasons of the Ready condition that stop a release before Helm runs.
const (
	ReasonDependencyNotReady = "DependencyNotReady"
	ReasonValuesError        = "ValuesError"
	ReasonArtifactFailed     = "ArtifactFailed"
	ReasonSourceNotReady     = "SourceNotReady"
	ReasonAccessDenied       = "AccessDenied"
	ReasonRESTClientError    = "RESTClientError"
)

// Deleting reports whether the release has been asked to go.
func (r *Release) Deleting() bool { return !r.DeletedAt.IsZero() }

// Settled reports whether the release is Ready for its current spec.
func (r *Release) Settled() bool {
	return r.Ready.IsTrue() && (r.UpToDate || r.Concluded || r.Suspended) && !r.Deleting()
}

func (r *Release) GaveUp() bool { return r.Stalled.IsTrue() && r.SeenGeneration >= r.Generation }

// ClaimsToDeploy reports whether Ready says that an install or an upgrade is under way.
func (r *Release) ClaimsToDeploy() bool {
	return r.ClaimsRunning == "install" || r.ClaimsRunning == "upgrade"
}

// HeldBeforeHelm reports whether the release waits for a dependency or an input.
func (r *Release) HeldBeforeHelm() bool {
	reasons := []string{ReasonDependencyNotReady, ReasonValuesError, ReasonArtifactFailed, ReasonSourceNotReady}
	return !r.Ready.IsTrue() && slices.Contains(reasons, r.Ready.Reason)
}

// UnreadyDependencies returns the dependencies that exist and hold the release up.
func (r *Release) UnreadyDependencies() []*Release {
	if r.Settled() || r.Deleting() {
		return nil
	}
	var unready []*Release
	for _, dependency := range r.DependsOn {
		other, ok := dependency.Release.Get()
		if !ok || (other.Ready.IsTrue() && other.UpToDate) {
			continue
		}
		if dependency.ReadyExpr == "" || r.Ready.Reason == ReasonDependencyNotReady {
			unready = append(unready, other)
		}
	}
	return unready
}
