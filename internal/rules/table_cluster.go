package rules

import "cozy-diagnose/internal/cause"

// clusterRows come before any worker exists.
var clusterRows = Rows{
	{Rule: datastoreMissing, Family: WorkerChain, Link: ControlPlaneLink, Brief: "not created"},
	{Rule: poolClusterMissing, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink, Brief: "not created"},
	{Rule: infrastructureNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Yields: true},
	{Rule: controlPlaneNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink, Brief: "not ready"},
	{Rule: adminCertificateExpired, Family: WorkerChain, Link: ControlPlaneLink, Brief: "its admin certificate has expired"},
	{Rule: controlPlaneUpdateRejected, Family: WorkerChain, Link: ControlPlaneLink, Brief: "its update is refused"},
	{Rule: clusterPaused, Family: WorkerChain},
	{Rule: clusterAPIDisconnected, Family: WorkerChain, Timer: cause.WhenStuck, Yields: true},
	{Rule: bootstrapTemplateMissing, Family: WorkerChain, Timer: cause.WhileRetried},
	{Rule: machineDeletionBlocked, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},
	{Rule: machineCreationHeld, Family: WorkerChain, Timer: cause.WhenStuck, Yields: true},
	{Rule: autoscalerNotScaling, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink, Yields: true},
}

// lesserClusterRows stop no worker, and so follow the workers' findings.
var lesserClusterRows = Rows{
	{Rule: bootstrapTemplateStale, Family: WorkerChain, Timer: cause.WhenStuck, Yields: true},
	{Rule: controlPlaneDegraded, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink, Yields: true},
}

// clusterCauses explain the details beneath a control plane or a pool.
var clusterCauses = Cases{machineHeld, clusterHeld, datastoreDown, podKeepsRestarting, planeMachineFails, credentialUnusable, controllerStopped}
