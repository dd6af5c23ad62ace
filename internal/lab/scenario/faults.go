package scenario

import (
	"slices"
	"time"
)

// Fault is an edit to a Healthy World that owes nothing to any other Fault, so each must be reported beside the rest.
type Fault struct {
	Name string
	// Code is the finding that the main release's entry must have.
	Code string
	// Excludes names the faults that edit the same thing, or that would explain this one.
	Excludes []string
	Edit     func(*World)
}

// CombinesWith reports whether both faults can be applied to one World, in either order.
func (f Fault) CombinesWith(other Fault) bool {
	return f.Name != other.Name && !slices.Contains(f.Excludes, other.Name) && !slices.Contains(other.Excludes, f.Name)
}

// Faults returns the faults. Each has lasted past the default --stuck-after, and has a pool or a release to itself.
func Faults() []Fault { return slices.Concat(releaseFaults(), workerFaults(), clusterFaults()) }

func releaseFaults() []Fault {
	return []Fault{
		{Name: "upgrade-rejected", Code: "ApplyRejected", Edit: func(w *World) { w.Release.KeepFailing(stuck, w.webhookDown()) }},
		{Name: "pool-release-immutable", Code: "ImmutableField", Edit: func(w *World) {
			pool := w.AddPoolRelease("batch", 1)
			job := pool.Release.AddJob(pool.Name + "-seed")
			job.Start(young, PodFault{})
			pool.Release.KeepFailing(stuck, Refused(`Job.batch %q is invalid: spec.template: Invalid value: {}: field is immutable`, job.Name))
		}},
		{Name: "addon-keeps-failing", Code: "ReleaseFailed", Edit: func(w *World) { w.failAddon() }},
		{Name: "addon-source-broken", Code: "SourceNotReady", Edit: func(w *World) {
			w.Cluster.Addons[2].breakSource("BuildFailed", "no files match the copy pattern")
		}},
		{Name: "addon-does-not-render", Code: "RenderFailed", Edit: func(w *World) { w.Cluster.Addons[3].FailEarly(time.Hour, renderError()) }},
	}
}

func workerFaults() []Fault {
	stopAt := func(group string, stage Stage, message string) func(*World) {
		return func(w *World) { w.AddPool(group, 1).StopAt(stage, message) }
	}
	return []Fault{
		{Name: "template-missing", Code: "BootstrapTemplateMissing", Edit: func(w *World) {
			pool := w.AddPool("bare", 1)
			pool.Template, pool.Workers = nil, nil
		}},
		{Name: "machines-held", Code: "MachineCreationHeld", Edit: func(w *World) {
			pool := w.AddPool("held", 1)
			pool.Workers, pool.HeldReason, pool.HeldMessage = nil, "InfrastructureTemplateCloningFailed", machineQuotaError
		}},
		{Name: "drain-refused", Code: "MachineDeletionBlocked", Edit: func(w *World) { w.AddPool("shrunk", 2).Shrink(refusedDrain(stuck)) }},
		{Name: "disk-import-fails", Code: "VMDiskNotReady", Edit: stopAt("disk", ImportingDisk, importError)},
		{Name: "vm-unschedulable", Code: "VMUnschedulable", Edit: stopAt("gpu", Unscheduled, scheduleError)},
		{
			Name: "worker-silent", Code: "WorkerSilent", Edit: stopAt("quiet", Booted, ""),
			Excludes: []string{"token-missing", "token-invalid", "binding-missing"},
		},
		{Name: "request-unsigned", Code: "CSRNotIssued", Edit: stopAt("unsigned", CSRApproved, "")},
		{Name: "node-lost", Code: "NodeNotReady", Edit: func(w *World) {
			w.AddPool("lost", 1).StopAt(NodeUnready, "").Workers[0].LostAge = stuck
		}},
	}
}

func clusterFaults() []Fault {
	return []Fault{
		{Name: "token-missing", Code: "BootstrapTokenMissing", Edit: func(w *World) { w.DeleteToken() }},
		{
			Name: "token-invalid", Code: "BootstrapTokenInvalid", Excludes: []string{"token-missing"},
			Edit: func(w *World) { w.SetTokenKey("usage-bootstrap-authentication", "false") },
		},
		{Name: "binding-missing", Code: "BootstrapRBACMissing", Edit: func(w *World) { w.DeleteBinding(BootstrapBinding) }},
		{Name: "replica-down", Code: "ControlPlaneDegraded", Edit: func(w *World) { w.ControlPlaneReplicaDown(stuck, NoRoom()) }},
	}
}
