package inspect_test

import (
	"slices"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// lessSpecific names the scenarios in which a failed read may lead to another code, which says less of the same fault.
var lessSpecific = []struct {
	code      report.Code
	reason    string
	scenarios []string
}{
	{"WorkloadNotReady", "Without the record or the Secret, all that is known is that the workload is not ready.", []string{
		"flux-hook-behind-wait", "flux-hook-behind-wait-config-map", "flux-hook-behind-wait-for-job",
		"flux-hook-behind-wait-helm3", "flux-hook-behind-wait-release-name", "flux-hook-behind-wait-retrying",
		"flux-hook-behind-wait-shortened-name", "flux-hook-behind-wait-storage-namespace", "flux-hook-behind-wait-target-namespace",
	}},
	{"ApplyRejected", "Without a look at what refused it, Flux's last error stands.", []string{
		"flux-api-has-gained-the-field", "flux-switch-to-recreate-made-by-hand", "flux-webhook-down-and-now-ignored",
		"flux-webhook-is-back", "flux-webhook-restarted-after-refused-connection",
	}},
	{"ImmutableField", "Without a look at the object, Flux's last error stands.", []string{"flux-immutable-workload-was-deleted"}},
	{"ReleaseFailed", "Without a look at the Secret, Flux's error may be older than it.", []string{"flux-kubeconfig-absent"}},
	{"ReleaseNotReconciled", "Without the controller's flags, all that shows is that it has never acted on the release.", []string{
		"flux-cross-namespace-source-forbidden",
	}},
	{"MachineCreationHeld", "Without the trouble that a stopped controller causes, the controller is still a warning.", []string{
		"cluster-api-down-before-bootstrap-data", "cluster-api-down-before-match", "kubeadm-provider-down-and-token-lost",
	}},
	{"WorkerSilent", "Without cluster-info, the finding asks for that to be checked.", []string{
		"kubeadm-token-may-not-sign", "kubeadm-token-not-signed",
	}},
	{"ClusterServiceDown", "Without the worker that it waits for, the service is still down.", []string{
		"service-waits-for-missing-worker",
	}},
	{"WorkloadDegraded", "Without the Pods that wait for it, a dead autoscaler is one more workload that is down.", []string{
		"autoscaler-down-at-zero",
	}},
}

// onlyFluxsError names the scenarios in which a failed read may leave ReleaseFailed, with nothing but the release blamed.
var onlyFluxsError = []struct {
	reason    string
	scenarios []string
}{
	{"Without Helm's record or the object, nothing shows what the wait failed on.", []string{
		"flux-certificate-has-no-controller", "flux-claim-keeps-class-of-first-attempt",
		"flux-claim-names-absent-class", "flux-claim-waits-for-a-consumer-that-never-comes",
		"flux-custom-resource-fails-to-make-secret", "flux-custom-resource-timed-out-and-reports-fault",
		"flux-daemon-pod-on-dead-node", "flux-daemon-pods-refused", "flux-deployment-is-paused",
		"flux-expression-refuses-broken-object", "flux-expression-refuses-ready-object",
		"flux-feature-gates-given-twice", "flux-finalizer-holds-pod", "flux-job-failed-and-kept-no-pod",
		"flux-job-failed-and-was-removed", "flux-job-fails-though-not-awaited",
		"flux-job-outlasted-the-wait-then-failed", "flux-legacy-wait-ignores-dependent-child",
		"flux-liveness-probe-kills", "flux-no-address-helm3", "flux-no-address-helm3-defaults-gate",
		"flux-no-address-legacy-strategy", "flux-no-revision-to-roll-back-to", "flux-node-has-no-network-yet",
		"flux-node-has-no-runtime", "flux-operator-derives-the-secrets-name", "flux-operator-has-its-own-condition",
		"flux-operator-has-only-a-phase", "flux-operator-is-degraded", "flux-operator-is-not-degraded",
		"flux-operator-lacks-the-same-secret", "flux-outdated-pod-and-same-image",
		"flux-outdated-pod-and-same-secret", "flux-outdated-pod-and-secret-dropped", "flux-pods-name-absent-priority",
		"flux-pods-out-of-limit-range", "flux-pods-over-quota", "flux-progressing-after-thousands-of-failures",
		"flux-readiness-gate-is-closed", "flux-readiness-probe-fails", "flux-rollout-outlasts-timeout",
		"flux-rollout-stops-at-crashing-pod", "flux-rollout-stops-at-young-pod-that-cannot-mount",
		"flux-second-container-cannot-pull", "flux-second-container-is-only-unready",
		"flux-second-container-runs-out-of-memory", "flux-statefulset-keeps-outdated-pod",
		"flux-statefulset-pod-is-current-and-cannot-pull", "flux-uninstalled-claim-had-no-class",
		"flux-uninstalled-events-remain", "flux-uninstalled-service-had-no-address",
		"retries-time-out-on-unobserved-health-check",
	}},
	{"Without Helm's record or the object, nothing shows that it has recovered since.", []string{
		"flux-address-came-after-giving-up", "flux-expression-refused-object-that-has-changed",
		"flux-job-outlasted-the-wait-then-completed", "flux-ready-after-progress-deadline",
		"flux-ready-once-its-image-came", "flux-workload-recovered-after-giving-up",
	}},
	{"Without Helm's record, nothing shows the hook behind the wait.", []string{
		"flux-hook-behind-wait-config-map", "flux-hook-behind-wait-helm3", "flux-hook-behind-wait-retrying",
	}},
	{"Without Helm's record, nothing shows that it is stuck.", []string{
		"flux-uninstall-interrupted",
	}},
}

// followsFromFullReport reports whether a finding that was made with some reads missing says nothing new.
func followsFromFullReport(s scenario.Scenario, full report.Release, finding report.Finding) bool {
	hasSameCause := func(other report.Finding) bool { return causeOf(other) == causeOf(finding) }
	if full.Has(finding.Code) || slices.ContainsFunc(full.Findings, hasSameCause) {
		return true
	}
	if s.JustCured && slices.ContainsFunc(full.Awaiting, func(a report.Awaited) bool { return a.Code == finding.Code }) {
		return true
	}
	blamesOnlyRelease := finding.Code == "ReleaseFailed" && finding.Cause.Object.Kind == "HelmRelease"
	for _, exemption := range onlyFluxsError {
		if blamesOnlyRelease && slices.Contains(exemption.scenarios, s.Name) {
			return full.Failures > 0 || full.WaitsOn != nil
		}
	}
	for _, exemption := range lessSpecific {
		if exemption.code == finding.Code && slices.Contains(exemption.scenarios, s.Name) {
			return true
		}
	}
	return false
}
