package facts

import "time"

// Release is a Flux HelmRelease.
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
	Ready    Condition

	Failures, InstallFailures, UpgradeFailures int64

	ChartVersion string
	// HelmName, TargetNamespace and StorageNamespace are as Helm sees them.
	HelmName, TargetNamespace, StorageNamespace string
	Install, Upgrade                            Action

	// Kubeconfig is set when the release deploys to another cluster.
	Kubeconfig *Input
	// IntoTenant marks an add-on: a member that deploys into its own tenant cluster.
	IntoTenant bool
	Controller Fact[*Controller]

	*Trouble
}

// Trouble is what matters only of a release that is not settled. Nearly all of a fleet is, and shares NoTrouble.
type Trouble struct {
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
	EverDeployed        bool
	LegacyWait          bool
	// IsNetworkPlugin marks a CNI, which cannot become ready without a Node.
	IsNetworkPlugin bool

	DependsOn  []Dependency
	Source     Input
	ValuesFrom []Input
	// Helm is nil unless the release has got as far as Helm.
	Helm *HelmState
}

// NoTrouble must never be written to.
var NoTrouble = &Trouble{}

// Action holds the settings of an install or an upgrade.
type Action struct {
	Name           string
	Waits          bool
	WaitsForJobs   bool
	RunsHooks      bool
	RetriesForever bool
	Timeout        time.Duration
}

// Dependency is one entry of dependsOn.
type Dependency struct {
	Ref Ref
	// CustomReadiness is set when a CEL expression decides, which only Flux can evaluate.
	CustomReadiness bool
	Release         Fact[*Release]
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
	// Reason is the input's own word for Problem, if it has one.
	Reason string
	// Since is when it came into this state.
	Since time.Time
}

// Lacks reports whether there is such an input, and it is known to be absent or unusable.
func (i *Input) Lacks() bool {
	return i != nil && (i.State.IsAbsent() || i.State.OrZero().Problem != "")
}

// Controller says which helm-controller serves a release.
type Controller struct {
	// Ref is zero when no controller selects the release.
	Ref Ref
	// Container is helm-controller's own, which may share a Pod with others.
	Container string
	Running   bool
	Since     time.Time
	// Selectors lists what the controllers that were found do select.
	Selectors []string
}

// FailureKind says at which step an attempt failed.
type FailureKind uint8

// The steps at which an attempt can fail.
const (
	FailedOtherwise FailureKind = iota
	FailedRendering
	FailedApplying
	FailedOnImmutableField
	FailedInPreHook
	FailedWaiting
	FailedInPostHook
	FailedInStorage
)

// Failure is the error of a release's last attempt.
type Failure struct {
	Kind FailureKind
	// Condition names the condition that carries the message.
	Condition string
	Reason    string
	// Message is the error without Flux's standard preamble.
	Message string
	// Named are the objects that the message names. Only kind, namespace and name are set.
	Named []Ref
	// WebhookDown says that the API server could not call an admission webhook.
	WebhookDown bool
	OverQuota   bool
	// Lasting says that the same input is bound to fail in the same way, so that no retry can help.
	Lasting bool
	Since   time.Time
}

// InHook reports whether a hook ran and failed.
func (f *Failure) InHook() bool {
	return f != nil && (f.Kind == FailedInPreHook || f.Kind == FailedInPostHook)
}

// Is reports whether there is a failure of this kind.
func (f *Failure) Is(kind FailureKind) bool { return f != nil && f.Kind == kind }

// Names reports whether the message names the object.
func (f *Failure) Names(ref Ref) bool {
	if f == nil {
		return false
	}
	for _, named := range f.Named {
		if named.Kind == ref.Kind && named.Name == ref.Name && (named.Namespace == "" || named.Namespace == ref.Namespace) {
			return true
		}
	}
	return false
}

// Reasons of the Ready condition that stop a release before Helm runs.
const (
	ReasonDependencyNotReady = "DependencyNotReady"
	ReasonValuesError        = "ValuesError"
	ReasonArtifactFailed     = "ArtifactFailed"
	ReasonSourceNotReady     = "SourceNotReady"
	ReasonRESTClientError    = "RESTClientError"
)

// Deleting reports whether the release has been asked to go.
func (r *Release) Deleting() bool { return !r.DeletedAt.IsZero() }

// Settled reports whether the release is Ready for its current spec.
func (r *Release) Settled() bool {
	return r.Ready.IsTrue() && (r.UpToDate || r.Suspended) && !r.Deleting()
}

// GaveUp reports whether Flux has stopped trying.
func (r *Release) GaveUp() bool { return r.Stalled.IsTrue() && r.SeenGeneration >= r.Generation }

// HeldBeforeHelm reports whether the release waits for a dependency or an input.
func (r *Release) HeldBeforeHelm() bool {
	switch r.Ready.Reason {
	case ReasonDependencyNotReady, ReasonValuesError, ReasonArtifactFailed, ReasonSourceNotReady:
		return !r.Ready.IsTrue()
	}
	return false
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
		if !dependency.CustomReadiness || r.Ready.Reason == ReasonDependencyNotReady {
			unready = append(unready, other)
		}
	}
	return unready
}
