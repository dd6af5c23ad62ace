package facts

import (
	"time"
)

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
	Named   []Ref
	Refusal Refusal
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

// RefusalKind tells apart the errors that each have a remedy of their own.
type RefusalKind uint8

// The refusals.
const (
	RefusedOtherwise RefusalKind = iota
	// RemovedAPI is a kind that the deployed revision holds, and that the cluster no longer serves.
	RemovedAPI
	MissingAPI
	OutdatedCRD
	// AgainstSchema is a custom resource with a value that its CRD does not allow, perhaps only since that is outdated.
	AgainstSchema
	TerminatingNamespace
	NotOwned
	MissingNamespace
	RecordTooLarge
	// NotPermitted is the account as which Helm acts.
	NotPermitted
	OverQuota
	WebhookUnreachable
	// StrategyLeftOver is a live Deployment's rollingUpdate, which forbids the switch to Recreate.
	StrategyLeftOver
	FieldConflict
	ForceWithServerSideApply
	DriftNotCorrectable
	RemoteUnusable
)

// Refusal is what an error is about, and how that stands now.
type Refusal struct {
	Kind RefusalKind
	// Site is the cluster that refused.
	Site Site
	// Object is what the error is about: the CRD, namespace, account or Service that Helm needs, or the object that it may not write.
	Object Ref
	Exists Existence
	// APIKind and APIVersion are those of the refused object, where its API is at fault.
	APIKind, APIVersion string
	// Detail is the webhook's name, the field, the user or the other owner that the message gives, or the live strategy.
	Detail string
	// CuredAt is when Object was seen to come right, after the error.
	CuredAt time.Time
	// OwnChart says that the release itself brings Object.
	OwnChart bool
	// Pods are those behind a webhook, while none of them is ready.
	Pods []Pod
	// Answers says that a webhook's Pod was ready at the time, so that the fault lies on the way to it.
	Answers bool
}
