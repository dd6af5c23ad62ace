//go:build flux

package flux_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const badImage = "values: {tag: 2-" + unpushed + "}"

func TestSuspended(t *testing.T) {
	s := newSite(t, "suspended", deployment)
	s.create("suspend: true")
	s.cure(s.blockedBy("ReleaseSuspended"))
}

func TestRetriesExhaustedAfterRecovery(t *testing.T) {
	s := newSite(t, "recovered", deployment)
	s.create(hasty, badImage)
	s.awaitStalled()
	s.blockedBy("WorkloadNotReady", "ImagePullBackOff")
	s.pushImage()
	s.Kubectl("rollout", "status", "deployment/kiosk-web", "--timeout="+patience.String())
	s.cure(s.blockedBy("RetriesExhausted", "recovered"))
}

func TestMissingRollbackTarget(t *testing.T) {
	s := newSite(t, "no-way-back", deployment)
	s.create("timeout: 3s", badImage)
	s.awaitStalled()
	s.change(hasty, "values: {tag: 3-"+unpushed+"}", "upgrade: {remediation: {retries: 1}}")
	s.await(releaseName, "Stalled", metav1.ConditionTrue, "MissingRollbackTarget")
	s.cure(s.blockedBy("WorkloadNotReady", "ImagePullBackOff", "MissingRollbackTarget"), byHand{"image", s.pushImage})
}

func TestStaleIndex(t *testing.T) {
	s := newSite(t, "stale-index", deployment)
	s.install()
	s.publish("1.1.0", deployment)
	s.change("chart: {spec: {version: 1.1.0}}")
	s.awaitFailure("SourceNotReady")
	s.Kubectl("wait", "helmchart/stale-index-kiosk", "--for=condition=Stalled", "--timeout="+patience.String())
	s.cure(s.blockedBy("SourceNotReady", "shelf", "1.1.0"))
}

// deleteBehindHook leaves the release deleting, with a pre-delete hook that cannot start.
func (s *site) deleteBehindHook() {
	s.install("uninstall: {timeout: 10s}")
	s.Kubectl("delete", "helmrelease", releaseName, "--wait=false")
	s.awaitFailure("UninstallFailed")
}

func TestDeletionBlockedByAHook(t *testing.T) {
	s := newSite(t, "held", deployment, farewellHook)
	s.deleteBehindHook()
	s.follow(s.blockedBy("DeletionBlocked", "kiosk-farewell", "ImagePullBackOff"))
	s.awaitGone()
	assert.Empty(t, s.Kubectl("get", "deployments", "-o", "name"))
}

// Flux unlocks the record that is left in the state uninstalling, so nothing is stuck.
func TestUninstallInterrupted(t *testing.T) {
	s := newSite(t, "half-removed", deployment, farewellHook)
	s.deleteBehindHook()
	// As a tired operator does: force the release out, and create it again.
	s.Kubectl("patch", "helmrelease", releaseName, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
	s.awaitGone()
	s.create()
	s.neverBlocked()
}
