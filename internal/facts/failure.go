package facts

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// FailureKind says at which step an attempt failed.
type FailureKind uint8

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
	Fault   Fault
	// Earlier is the error of the last Helm action, when a newer one keeps Flux from starting another.
	Earlier string
	// NotUndone is the error of the rollback or uninstall that followed, if that failed too.
	NotUndone string
	// Named are the objects that the message names. Only kind, namespace and name are set.
	Named   []Ref
	Refusal Refusal
	// Lasting says that the same input is bound to fail in the same way, so that no retry can help.
	Lasting bool
	Since   time.Time
}

// AllText is every error that the failure holds.
func (f *Failure) AllText() string {
	return strings.TrimSpace(f.Message + "\n" + f.Earlier + "\n" + f.NotUndone)
}

// InHook reports whether a hook ran and failed.
func (f *Failure) InHook() bool { return f.Is(FailedInPreHook, FailedInPostHook) }

func (f *Failure) Is(kinds ...FailureKind) bool { return f != nil && slices.Contains(kinds, f.Kind) }

func (f *Failure) Names(ref Ref) bool {
	return f != nil && slices.ContainsFunc(f.Named, func(named Ref) bool {
		return named.Kind == ref.Kind && named.Name == ref.Name && cmp.Or(named.Namespace, ref.Namespace) == ref.Namespace
	})
}

// WaitFailed reports whether the last attempt failed in Helm's wait.
func (r *Release) WaitFailed() bool { return r.Failure.Is(FailedWaiting) }

// FailureEvidence quotes the release's error. It is empty if there is none.
func (r *Release) FailureEvidence() Evidence {
	if f := r.Failure; f != nil {
		return r.Ref.Field(Condition{Type: f.Condition}.Field(), f.Message).As(f.Reason)
	}
	return Evidence{}
}

// RefusalKind tells apart the errors that each have a remedy of their own. It is the reason that a report gives.
type RefusalKind string

const (
	RefusedOtherwise RefusalKind = ""
	// RemovedAPI is a kind that the deployed revision holds, and that the cluster no longer serves.
	RemovedAPI  RefusalKind = "APIRemoved"
	MissingAPI  RefusalKind = "APIMissing"
	OutdatedCRD RefusalKind = "CRDOutdated"
	// AgainstSchema is a custom resource with a value that its CRD does not allow, perhaps only since that is outdated.
	AgainstSchema RefusalKind = "Invalid"
	// VersionStillStored is a CRD that drops a version in which objects may still be stored.
	VersionStillStored RefusalKind = "VersionStillStored"
	// NotEstablished is a CRD whose names are not accepted.
	NotEstablished RefusalKind = "CRDNotEstablished"
	// HookLeftOver is the object of an earlier hook, which Helm cannot replace.
	HookLeftOver         RefusalKind = "HookLeftOver"
	TerminatingNamespace RefusalKind = "NamespaceTerminating"
	NotOwned             RefusalKind = "NotOwned"
	MissingNamespace     RefusalKind = "NamespaceMissing"
	RecordTooLarge       RefusalKind = "RecordTooLarge"
	// NotPermitted is the account as which Helm acts.
	NotPermitted       RefusalKind = "Forbidden"
	OverQuota          RefusalKind = "QuotaExceeded"
	WebhookUnreachable RefusalKind = "WebhookUnreachable"
	// StrategyLeftOver is a live Deployment's rollingUpdate, which forbids the switch to Recreate.
	StrategyLeftOver         RefusalKind = "StrategyLeftOver"
	FieldConflict            RefusalKind = "FieldConflict"
	ForceWithServerSideApply RefusalKind = "ForceWithServerSideApply"
	// ReplacedByForce is an object whose replacement would lose an immutable field that Kubernetes filled in.
	ReplacedByForce     RefusalKind = "ReplacedByForce"
	DriftNotCorrectable RefusalKind = "DriftNotCorrectable"
	// DiscoveryFails is an aggregated API that does not answer.
	DiscoveryFails RefusalKind = "DiscoveryFails"
	// RemoteUnusable is the cluster in spec.kubeConfig, and ServerFailed the release's own.
	RemoteUnusable RefusalKind = "RemoteUnusable"
	ServerFailed   RefusalKind = "APIServerFailed"
)

// Refusal is what an error is about, and how that stands now.
type Refusal struct {
	Kind RefusalKind
	// ClusterID is the cluster that refused.
	ClusterID ClusterID
	// Object is what the error is about: the CRD, namespace, account or Service that Helm needs, or the object that it
	// may not write.
	Object Ref
	Exists Existence
	// APIKind and APIVersion are those of the refused object, where its API is at fault.
	APIKind, APIVersion string
	// Detail is the webhook's name, the field, the quota, the user or the other owner that the message gives, or the
	// live strategy.
	Detail string
	// Cure is what was read that negates the error, as a clause. CuredAt is its time, or the error's if it left none.
	Cure    string
	CuredAt time.Time
	// OwnChart says that the release itself brings Object.
	OwnChart bool
	// Problems say why a webhook or an aggregated API has no working Pod.
	Problems []*Problem
	// Answers says that a webhook has a ready Pod, and that this does not negate the error.
	Answers bool
	// Definition is the CRD that names a conversion webhook.
	Definition Ref
}

// builtInGroups are the dotted groups that kube-apiserver serves itself. Others under k8s.io, such as Gateway API's,
// are CRDs.
var builtInGroups = strings.Fields(`admissionregistration apiextensions apiregistration authentication authorization certificates coordination
	discovery events flowcontrol.apiserver internal.apiserver networking node rbac.authorization resource scheduling storage storagemigration`)

// IsBuiltInGroup reports whether an API group is one that no CRD defines.
func IsBuiltInGroup(group string) bool {
	stem, isKubernetes := strings.CutSuffix(group, ".k8s.io")
	return !strings.Contains(group, ".") || isKubernetes && slices.Contains(builtInGroups, stem)
}

// IsBuiltIn reports whether APIVersion is known, and is one that no CRD defines.
func (r Refusal) IsBuiltIn() bool {
	group, _, _ := strings.Cut(r.APIVersion, "/")
	return group != "" && IsBuiltInGroup(group)
}
