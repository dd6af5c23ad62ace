package rules

// causes explain the deepest detail of a finding. The first that fits adds a sentence and steps, never a code.
var causes = firstOf(
	// Beneath a control plane or a pool.
	machineHeld, clusterHeld, planeMachineFails, credentialUnusable,
	// Beneath any workload.
	objectHasProblem,
	// Beneath a release's source.
	upstreamFails,
	// Beneath what creates releases.
	parentMissing,
)
