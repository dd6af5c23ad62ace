package rules

import (
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// ForeignReason is a reason that Flux, Cluster API or Kubernetes gives, and the codes that tell its causes apart.
type ForeignReason struct {
	// Names are spellings of the same thing.
	Names   []string
	Meaning string
	Codes   []report.Code
}

func foreign(names, meaning string, leadsTo ...Rule) ForeignReason {
	codes := facts.MapSlice(leadsTo, func(rule Rule) report.Code { return rule.Code })
	return ForeignReason{Names: strings.Fields(names), Meaning: meaning, Codes: codes}
}

// ForeignReasons are those that an operator is likely to have seen before asking.
var ForeignReasons = []ForeignReason{
	foreign("InstallFailed UpgradeFailed", "Flux says that Helm's last attempt failed. It says so for any cause.",
		renderFailed, applyRejected, immutableField, hookFailed, workloadNotReady,
		hookBehindWait, waitCycle, releaseStorageStuck, releaseFailed),
	foreign("RetriesExceeded Stalled", "Flux has stopped trying. The first fault is another one, and may be over.", retriesExhausted, missingRollbackTarget),
	foreign("RollbackSucceeded RollbackFailed UninstallSucceeded UninstallFailed Remediated",
		"Flux has undone a failed attempt, or tried to. The attempt's own error is in the Released condition.", workloadNotReady, applyRejected, hookFailed, deletionBlocked),
	foreign("Progressing ProgressingWithRetry Reconciling", "Flux says that an attempt is running. It says so during each retry too, even after thousands of failures.",
		hookBehindWait, workloadNotReady, releaseStatusStale, releaseStorageStuck, releaseNotReconciled),
	foreign("PendingRelease", "Flux found Helm's record left pending, and unlocked it.", releaseStorageStuck),
	foreign("TestFailed", "A Helm test of the chart failed.", hookFailed),
	foreign("DependencyNotReady DependenciesNotReady", "Something that it depends on is not Ready, or does not exist. The cause is at the end of that chain.",
		dependencyMissing, dependencyRefused, dependencyCycle, waitCycle, packageNotReady),
	foreign("ArtifactFailed AccessDenied InvalidChartReference FetchFailed", "Flux cannot get the chart.", sourceNotReady, updatesBlocked),
	foreign("ValuesError", "Flux cannot put the release's values together.", valuesUnresolved),
	foreign("RESTClientError FactoryError StateError", "Flux cannot reach or read the cluster that it deploys to.", kubeconfigMissing, applyRejected, releaseFailed),
	foreign("BuildFailed ReconciliationFailed HealthCheckFailed", "A Flux Kustomization cannot build or apply its objects, or they do not become healthy.", kustomizationFailed),
	foreign("Provisioned NodeProvisioning WaitingForNodeRef NodeStartupTimeout", "The Machine has a VM and no Node. From the management cluster, many faults look like this.",
		bootstrapTokenMissing, bootstrapTokenInvalid, bootstrapTokenStale, kubeadmTokenLost,
		bootstrapRBACMissing, csrNotApproved, providerIDMismatch, workerSilent, vmNotRunning),
	foreign("TooManyUnhealthy", "So many Machines fail their health check that Cluster API replaces none. That follows from another fault.",
		bootstrapTokenMissing, workerSilent, vmNotRunning, nodeNotReady),
	foreign("WaitingForAvailableMachines ScalingUp", "A pool has fewer working Machines than it wants.",
		bootstrapTemplateMissing, machineCreationHeld, machineDeletionBlocked, vmDiskNotReady,
		bootstrapTokenMissing, workerSilent),
	foreign("PreflightCheckFailed BootstrapTemplateCloningFailed InfrastructureTemplateCloningFailed", "A MachineSet will not, or cannot, create a Machine.",
		machineCreationHeld, bootstrapTemplateMissing, controlPlaneUpdateRejected),
	foreign("WaitingForBootstrapData WaitingForDataSecret DataSecretGenerationFailed", "A Machine has no bootstrap data yet.", bootstrapDataMissing),
	foreign("WaitingForControlPlane WaitingForControlPlaneAvailable", "The control plane's provider does not call it ready. It may serve all the same.",
		controlPlaneNotReady, controlPlaneDegraded, datastoreMissing),
	foreign("WaitingForInfrastructure WaitingForClusterInfrastructure Provisioning", "The provider has not finished a VM, or the cluster's own infrastructure.",
		infrastructureNotReady, vmDiskNotReady, vmUnschedulable, vmNotRunning),
	foreign("DVPending DVNotReady DVFailed DVImagePullFailed", "A worker's disk is not imported.", vmDiskNotReady),
	foreign("VMNotReady VMCreateFailed", "A worker's VM is not up.", vmNotRunning, vmUnschedulable),
	foreign("NodeNotFound NodeDeleted NodeConditionsFailed UnhealthyNode", "A Machine's Node is gone, or is not healthy.", nodeNotReady, vmNotRunning),
	foreign("DrainingNode Draining DrainingFailed WaitingForVolumeDetach", "A Machine that is being deleted waits for its Pods or volumes to leave.", machineDeletionBlocked),
	foreign("ProbeFailed RemoteConnectionProbe", "Cluster API cannot reach the tenant.",
		clusterAPIDisconnected, controlPlaneNotReady, adminCertificateExpired),
	foreign("CrashLoopBackOff ImagePullBackOff ErrImagePull OOMKilled Unschedulable", "A Pod does not run. That is given as the cause of whatever stands on the Pod.",
		workloadNotReady, workloadDegraded, hookFailed, controlPlaneNotReady, vmNotRunning),
}

// LookupReason finds a foreign reason, in any letter case, and returns its name as its controller spells it.
func LookupReason(name string) (ForeignReason, string, bool) {
	for _, reason := range ForeignReasons {
		if at := slices.IndexFunc(reason.Names, func(known string) bool { return strings.EqualFold(known, name) }); at >= 0 {
			return reason, reason.Names[at], true
		}
	}
	return ForeignReason{}, "", false
}
