//go:build flux

package flux_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/report"
)

// helm3Wait makes a release wait as Helm 3 did.
const helm3Wait = "waitStrategy: {name: legacy}"

func TestHookBehindTheWait(t *testing.T) {
	t.Parallel()
	for _, strategy := range []string{"poller", "legacy"} {
		t.Run(strategy, func(t *testing.T) {
			s := newSite(t, "hook-loop-"+strategy, deployment, keyHook)
			s.create(hasty, "waitStrategy: {name: "+strategy+"}", "values: {secret: kiosk-key}")
			s.awaitStalled()
			got := s.blockedBy("HookBehindWait", "hook Secret kiosk-key")
			assert.NotEmpty(t, got.Cycle)
			s.cure(got)
			s.Kubectl("rollout", "status", "deployment/kiosk-web", "--timeout="+patience.String())
		})
	}
}

func TestParentWaitsForItsDependentChild(t *testing.T) {
	s := newSite(t, "family-loop", deployment, dependentChild)
	s.create(hasty)
	s.awaitStalled()
	got := s.blockedBy("WaitCycle", "kiosk-annex")
	assert.NotEmpty(t, got.Cycle)
	s.cure(got)
	s.awaitReady("kiosk-annex")
}

// Helm 3's wait passes over custom resources, so what deadlocks Helm 4 must not be called a cycle here.
func TestHelm3DoesNotWaitForADependentChild(t *testing.T) {
	s := newSite(t, "family", deployment, dependentChild)
	s.create(helm3Wait, hasty, badImage)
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
	s.Kubectl("wait", "pod/kiosk-till-0", "--for=create", "--timeout="+patience.String())
	s.change(hasty, `values: {tag: "3"}`)
	s.awaitStalled()
	s.cure(s.blockedBy("WorkloadNotReady", "kiosk-till-0", "revision"))
}

func TestHelm4DoesNotWaitForALoadBalancer(t *testing.T) {
	s := newSite(t, "address-not-awaited", deployment, service)
	s.install("values: {serviceType: LoadBalancer}")
	assert.Equal(t, report.Healthy, s.diagnose().Verdict)
}

func TestHelm3WaitsForALoadBalancer(t *testing.T) {
	s := newSite(t, "no-address", deployment, service)
	s.create(helm3Wait, hasty, "values: {serviceType: LoadBalancer}")
	s.awaitStalled()
	s.cure(s.blockedBy("WorkloadNotReady", "kiosk-door", "LoadBalancer"), byHand{"address", func() {
		s.Kubectl("patch", "service", "kiosk-door", "--subresource=status", "--type=merge",
			"-p", `{"status":{"loadBalancer":{"ingress":[{"hostname":"door.example.org"}]}}}`)
	}})
}
