//go:build flux

package flux_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHookBehindTheWait(t *testing.T) {
	s := newSite(t, "hook-loop", deployment, keyHook)
	s.create(hasty, "values: {secret: kiosk-key}")
	s.awaitStalled()
	got := s.blockedBy("HookBehindWait", "hook Secret kiosk-key")
	assert.NotEmpty(t, got.Cycle)
	s.cure(got)
	s.kubectl("rollout", "status", "deployment/kiosk-web", "--timeout="+patience.String())
}

// Helm 3's wait passes over custom resources, so what deadlocks Helm 4 must not be called a cycle here.
func TestParentDoesNotWaitForItsDependentChild(t *testing.T) {
	s := newSite(t, "family", deployment, dependentChild)
	s.create(hasty, badImage)
	s.awaitStalled()
	got := s.blockedBy("WorkloadNotReady", "ImagePullBackOff")
	assert.Empty(t, got.Cycle)
	s.cure(got, byHand{"image", s.pushImage})
	s.awaitReady("kiosk-annex")
}

func TestRolloutOutlastsItsTimeout(t *testing.T) {
	s := newSite(t, "slow-rollout", statefulSet)
	s.install("values: {replicas: 8}")
	s.change(hasty, "values: {startSeconds: 8}")
	s.awaitStalled()
	s.cure(s.blockedBy("WorkloadNotReady", "kiosk-till", "25s"))
}

func TestStatefulSetKeepsAnOutdatedPod(t *testing.T) {
	s := newSite(t, "outdated-pod", statefulSet)
	s.install()
	s.change("timeout: 3s", badImage)
	s.awaitStalled()
	s.kubectl("wait", "pod/kiosk-till-0", "--for=create", "--timeout="+patience.String())
	s.change(hasty, `values: {tag: "3"}`)
	s.awaitStalled()
	s.cure(s.blockedBy("WorkloadNotReady", "kiosk-till-0", "revision"))
}

func TestLoadBalancerWithoutAnAddress(t *testing.T) {
	s := newSite(t, "no-address", deployment, service)
	s.create(hasty, "values: {serviceType: LoadBalancer}")
	s.awaitStalled()
	s.cure(s.blockedBy("WorkloadNotReady", "kiosk-door", "LoadBalancer"), byHand{"address", func() {
		s.kubectl("patch", "service", "kiosk-door", "--subresource=status", "--type=merge",
			"-p", `{"status":{"loadBalancer":{"ingress":[{"hostname":"door.example.org"}]}}}`)
	}})
}
