package rules

import "cozy-diagnose/internal/cause"

// clusterRows come before any worker exists.
var clusterRows = Rows{
	{Rule: datastoreMissing, Family: WorkerChain, Link: ControlPlaneLink, Brief: "not created"},
	{Rule: controlPlaneNotReady, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink, Brief: "not ready"},
	{Rule: clusterPaused, Family: WorkerChain},
	{Rule: bootstrapTemplateMissing, Family: WorkerChain, Timer: cause.WhileRetried},
	{Rule: machineDeletionBlocked, Family: WorkerChain, Timer: cause.WhenStuck, Link: NodeLink},
	{Rule: machineCreationHeld, Family: WorkerChain, Timer: cause.WhenStuck},
}

// lesserClusterRows stop no worker, and so follow the workers' findings.
var lesserClusterRows = Rows{
	{Rule: controlPlaneDegraded, Family: WorkerChain, Timer: cause.WhenStuck, Link: ControlPlaneLink, Yields: true},
}

// clusterCauses explain the details beneath a control plane or a pool.
var clusterCauses = Cases{machineHeld}
