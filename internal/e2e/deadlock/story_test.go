//go:build deadlock

package deadlock_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/report"
)

const releaseName = "kubernetes-shop"

// Lines of a release's spec.
const (
	// kubeadmChart has the shape of Cozystack v1.5's chart, and talosChart that of v1.6's, with its token in a hook.
	kubeadmChart = "chart: {spec: {version: 1.0.0}}"
	talosChart   = "chart: {spec: {version: 2.0.0}}"
	noWorkers    = "values: {workers: 0, addon: false}"
	twoWorkers   = "values: {workers: 2, addon: true}"
	waitOff      = "install: {disableWait: true}\nupgrade: {disableWait: true}"
)

// story is one tenant cluster, with its namespace, its API server and its operator.
type story struct {
	*rig.Operator
	t      *testing.T
	tenant *lab.Cluster

	// joined has the workers that have registered a Node, and refused counts those that just got a 401.
	joined  map[string]bool
	refused int
	// The Jobs run in the background, and share these with the test.
	templateIsLate, hookRan atomic.Bool

	samples    int
	lastSample string
}

const suspendedRelease = `
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts}
spec: {url: %q, interval: 24h}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: %s
  labels: {apps.cozystack.io/application.kind: Kubernetes, apps.cozystack.io/application.name: shop}
spec:
  suspend: true
  interval: 24h
  timeout: 15m
  chart: {spec: {chart: kubernetes, sourceRef: {kind: HelmRepository, name: charts}}}
  install: {strategy: {name: RetryOnFailure, retryInterval: 5s}}
  upgrade: {strategy: {name: RetryOnFailure, retryInterval: 5s}}
`

// newStory makes the test parallel. Both versions of the chart get the extra templates.
func newStory(t *testing.T, namespace string, extra ...string) *story {
	t.Parallel()
	runControllerPods()
	tenant, err := shared.StartTenant(t.Context(), namespace)
	require.NoError(t, err)
	t.Cleanup(tenant.Stop)
	s := &story{Operator: shared.Operator(t, namespace), t: t, tenant: tenant, joined: map[string]bool{}}

	var kubelets sync.WaitGroup
	kubelets.Go(func() { shared.Management.RunPods(t.Context(), namespace, lab.Containers{RunJob: s.runJob}) })
	kubelets.Go(func() { tenant.RunPods(t.Context(), "", lab.Containers{}) })
	t.Cleanup(kubelets.Wait)

	charts := rig.NewRepository(t)
	common := append(extra, "templates/cluster.yaml", "templates/pool.yaml", "templates/addon.yaml")
	charts.Publish("kubernetes", "1.0.0", append(common, "templates/kubeadm.yaml")...)
	charts.Publish("kubernetes", "2.0.0", append(common, "templates/talos.yaml")...)
	charts.Publish("cni", "1.0.0", "templates/cni.yaml")
	s.Apply(fmt.Sprintf(suspendedRelease, charts.URL, releaseName))
	s.Kubectl("wait", "deployments", "-n", lab.ControllersNamespace, "--all", "--for=condition=Available",
		"--timeout="+patience.String())
	return s
}

// deploy merges lines into the release's spec, which starts an install or an upgrade.
func (s *story) deploy(spec ...string) {
	s.t.Log("deploy", spec)
	s.ChangeRelease(releaseName, append(spec, "suspend: false")...)
}

// keepSecret makes the test fail if the value is ever printed.
func (s *story) keepSecret(value string) {
	if !slices.Contains(s.Secrets, value) {
		s.Secrets = append(s.Secrets, value)
	}
}

// follow pastes every printed command, in order.
func (s *story) follow(diagnosis report.Release) {
	s.t.Helper()
	for _, finding := range diagnosis.Findings {
		for _, step := range finding.NextSteps {
			s.Paste(step)
		}
	}
}

// The states below are read from the controllers, and owe nothing to the plugin.

// bothWorkersRefused holds when the tenant has just answered 401 to two workers.
func (s *story) bothWorkersRefused() bool { return s.refused == 2 }

// deadlocked holds when the add-on waits for a Node that cannot join.
func (s *story) deadlocked() bool {
	pods, err := s.tenant.Client.CoreV1().Pods("").List(s.t.Context(), metav1.ListOptions{})
	require.NoError(s.t, err)
	unschedulable := func(pod corev1.Pod) bool { return pod.Spec.NodeName == "" && len(pod.Status.Conditions) > 0 }
	return s.bothWorkersRefused() && slices.ContainsFunc(pods.Items, unschedulable)
}

// poolLacksTemplate holds when Cluster API says so.
func (s *story) poolLacksTemplate() bool {
	pool := list[clusterv1.MachineDeployment](s, clusterv1.GroupVersion.String(), "MachineDeployment")[0]
	return slices.ContainsFunc(pool.Status.Conditions, func(condition metav1.Condition) bool {
		return strings.Contains(condition.Message, "TalosConfigTemplate does not exist")
	})
}

// failed holds once that many attempts have failed.
func (s *story) failed(attempts int64) func() bool {
	return func() bool {
		status := s.Release(s.t, releaseName).Status
		return status.InstallFailures+status.UpgradeFailures >= attempts
	}
}

// settled holds when every release is Ready, and the pool has just that many Machines, all up to date and with a Node.
func (s *story) settled(workers int) func() bool {
	return func() bool {
		for _, release := range list[helmv2.HelmRelease](s, helmv2.GroupVersion.String(), helmv2.HelmReleaseKind) {
			ready := meta.IsStatusConditionTrue(release.Status.Conditions, "Ready")
			if !ready || release.Status.ObservedGeneration != release.Generation {
				return false
			}
		}
		machines := s.machines()
		return len(machines) == workers && !slices.ContainsFunc(machines, func(machine clusterv1.Machine) bool {
			conditions := machine.Status.Conditions
			return !meta.IsStatusConditionTrue(conditions, "Ready") || !meta.IsStatusConditionTrue(conditions, "UpToDate")
		})
	}
}
