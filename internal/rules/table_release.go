package rules

import "cozy-diagnose/internal/cause"

// releaseRows follow a release from its controller to Helm's last word.
var releaseRows = Rows{
	{Rule: releaseSuspended, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: releaseNotReconciled, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: sourceNotReady, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: valuesUnresolved, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: kubeconfigMissing, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: dependencyMissing, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: dependencyCycle, Family: AnyRelease},
	{Rule: waitCycle, Family: AnyRelease},
	{Rule: releaseNameConflict, Family: AnyRelease},
	{Rule: renderFailed, Family: AnyRelease},
	{Rule: applyRejected, Family: AnyRelease, Timer: cause.WhileRetried},
	{Rule: immutableField, Family: AnyRelease},
	{Rule: hookFailed, Family: AnyRelease, Timer: cause.WhileRetried},
	{Rule: workloadNotReady, Family: AnyRelease, Timer: cause.WhileRetried},
	{Rule: releaseStorageStuck, Family: AnyRelease},
	{Rule: releaseStatusStale, Family: AnyRelease, Timer: cause.WhenStuck},
	{Rule: retriesExhausted, Family: AnyRelease, OnPath: true, Aftermath: true},
	{Rule: missingRollbackTarget, Family: AnyRelease, OnPath: true, Aftermath: true},
	{Rule: workloadDegraded, Family: AnyRelease, Timer: cause.WhenStuck, Yields: true},
}

// workloadCauses explain the details beneath any workload.
var workloadCauses = Cases{
	storageClassMissing, claimWithoutConsumer, claimUnbound, objectMissing, nodeDown, podsRefused, onlyAnEventTells,
	podOfOldRevision, volumeAttachedElsewhere, imageMissing, podUnschedulable, podDoesNotStart, containerFails, jobWithoutPod,
}

// sourceCauses explain the details beneath a release's source.
var sourceCauses = Cases{upstreamMissing, credentialsMissing, upstreamSuspended, upstreamFails, versionNotInIndex, sourceControllerDown}
