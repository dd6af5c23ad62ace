//go:build flux

package flux_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/lab/rig"
)

const (
	releaseName = "kiosk"
	chartName   = "kiosk"
	// password is in every release's values, and must be in no output.
	password = "canary-5d1b7e02c9"
	// hasty is a timeout for attempts that are to fail. The attempt that cures the fault has no longer.
	hasty = "timeout: 25s"
)

// site is one test's namespace, with its chart repository and an operator at a shell.
type site struct {
	*rig.Operator
	t          *testing.T
	repository *rig.Repository
	// awaited is the state that the test last waited for.
	awaited func(require.TestingT) bool
}

// newSite makes the test parallel, and publishes version 1.0.0 of a chart of the given files.
func newSite(t *testing.T, namespace string, files ...string) *site {
	t.Parallel()
	startKubelet()
	s := &site{Operator: shared.Operator(t, namespace, password), t: t, repository: rig.NewRepository(t)}
	s.awaited = func(require.TestingT) bool { return true }
	s.publish("1.0.0", files...)
	return s
}

func (s *site) publish(version string, files ...string) {
	s.repository.Publish(chartName, version, files...)
}

// create adds the release. Its intervals are so long that only a change or a command makes Flux act.
func (s *site) create(spec ...string) {
	s.t.Helper()
	s.Apply(fmt.Sprintf(`
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: shelf}
spec: {url: %q, interval: 24h}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: %s}
spec:
  interval: 24h
  suspend: true
  chart: {spec: {chart: %s, version: 1.0.0, sourceRef: {kind: HelmRepository, name: shelf}}}
  values: {password: %s, tag: "1"}
`, s.repository.URL, releaseName, chartName, password))
	s.change(append([]string{"suspend: false"}, spec...)...)
}

// install is create for a release that starts out well.
func (s *site) install(spec ...string) {
	s.t.Helper()
	s.create(spec...)
	s.awaitReady(releaseName)
}

func (s *site) change(spec ...string) { s.ChangeRelease(releaseName, spec...) }

func (s *site) pushImage() { pushed.Store(s.Namespace, true) }

func (s *site) eventually(check func(*assert.CollectT)) {
	s.t.Helper()
	if !assert.EventuallyWithT(s.t, check, patience, tick) {
		s.t.Fatal(s.Kubectl("get", "helmreleases,helmcharts,pods,events"))
	}
}

// has reports whether the release has, for its current spec, a condition of that status and one of the reasons, if any are given.
func (s *site) has(t require.TestingT, name, conditionType string, status metav1.ConditionStatus, reasons ...string) bool {
	release := s.Release(t, name)
	condition := meta.FindStatusCondition(release.Status.Conditions, conditionType)
	if condition == nil || condition.ObservedGeneration != release.Generation {
		return false
	}
	return condition.Status == status && (len(reasons) == 0 || slices.Contains(reasons, condition.Reason))
}

func (s *site) await(name, conditionType string, status metav1.ConditionStatus, reasons ...string) {
	s.t.Helper()
	s.awaited = func(t require.TestingT) bool { return s.has(t, name, conditionType, status, reasons...) }
	s.eventually(func(t *assert.CollectT) {
		assert.True(t, s.awaited(t), "%s is not %s=%s %v", name, conditionType, status, reasons)
	})
}

func (s *site) awaitReady(name string) { s.await(name, "Ready", metav1.ConditionTrue) }

func (s *site) awaitStalled() { s.await(releaseName, "Stalled", metav1.ConditionTrue) }

func (s *site) awaitFailure(reasons ...string) {
	s.await(releaseName, "Ready", metav1.ConditionFalse, reasons...)
}

func (s *site) awaitGone() {
	s.t.Helper()
	s.eventually(func(t *assert.CollectT) {
		_, err := s.Releases().Get(s.t.Context(), releaseName, metav1.GetOptions{})
		assert.True(t, apierrors.IsNotFound(err), "the release is still there: %v", err)
	})
}
