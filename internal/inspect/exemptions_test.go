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

// followsFromFullReport reports whether a finding that was made with some reads missing says nothing new.
func followsFromFullReport(s scenario.Scenario, full report.Release, finding report.Finding) bool {
	hasSameCause := func(other report.Finding) bool { return causeOf(other) == causeOf(finding) }
	if full.Has(finding.Code) || slices.ContainsFunc(full.Findings, hasSameCause) {
		return true
	}
	if s.JustCured && slices.ContainsFunc(full.Awaiting, func(a report.Awaited) bool { return a.Code == finding.Code }) {
		return true
	}
	// That a release has failed is true if Flux counts a failure, as long as nothing but the release is blamed.
	if finding.Code == "ReleaseFailed" && finding.Cause.Object.Kind == "HelmRelease" {
		return full.Failures > 0 || full.WaitsOn != nil
	}
	for _, exemption := range lessSpecific {
		if exemption.code == finding.Code && slices.Contains(exemption.scenarios, s.Name) {
			return true
		}
	}
	return false
}
