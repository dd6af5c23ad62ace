package flux

import (
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func TestControllersAreKnownByContainerImageOrName(t *testing.T) {
	selectors := func(name string, containers ...corev1.Container) (found []string) {
		deployment := &appsv1.Deployment{}
		deployment.Name, deployment.Namespace, deployment.Spec.Template.Spec.Containers = name, "flux", containers
		for _, c := range controllersIn(deployment) {
			if c.name == helmController {
				found = append(found, describeSelector(c))
			}
		}
		return found
	}
	assert.Equal(t, []string{"!shard"}, selectors("flux",
		corev1.Container{Name: "source-controller"}, corev1.Container{Name: "helm-controller", Args: []string{"--watch-label-selector=!shard"}}))
	assert.Equal(t, []string{"every release in flux"}, selectors("releases",
		corev1.Container{Name: "manager", Image: "example.org/helm-controller:1", Args: []string{"--watch-all-namespaces=false"}}))
	assert.Equal(t, []string{"shard=one"}, selectors("helm-controller-one",
		corev1.Container{Name: "app", Image: "example.org/mirror:1", Args: []string{"--watch-label-selector", "shard=one"}}))
	assert.Empty(t, selectors("helm-controller", corev1.Container{Name: "app", Image: "rancher/helm-controller:1"}))
	assert.Empty(t, selectors("web", corev1.Container{Name: "app"}))
}
