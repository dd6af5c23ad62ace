package rules

// causes explain the deepest detail of a finding. They add a sentence and steps, and never change its code. The first that fits is reported.
var causes = Cases{
	// Beneath a control plane or a pool.
	machineHeld, clusterHeld, planeMachineFails, credentialUnusable,
	// Beneath any workload.
	objectHasProblem,
	// Beneath a release's source.
	upstreamFails,
	// Beneath what creates releases.
	parentMissing,
}
