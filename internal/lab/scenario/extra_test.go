package scenario_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab/scenario"
)

func find(objects []*unstructured.Unstructured, kind, name string) *unstructured.Unstructured {
	for _, object := range objects {
		if object.GetKind() == kind && object.GetName() == name {
			return object
		}
	}
	return nil
}

func TestExtraObjectsReachOnlyTheirServer(t *testing.T) {
	loose := &unstructured.Unstructured{}
	loose.SetName("fast")
	w := scenario.Healthy(scenario.Options{}).
		Add(scenario.ManagementServer, "storage.k8s.io/v1", "StorageClass", loose).
		Add(scenario.TenantServer, "v1", "PersistentVolumeClaim", &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data"}})
	management, tenant := w.Management(), w.Tenant()
	assert.NotNil(t, find(management, "StorageClass", "fast"))
	assert.NotNil(t, find(tenant, "PersistentVolumeClaim", "data"))
	assert.Nil(t, find(tenant, "StorageClass", "fast"))
	assert.Nil(t, find(management, "PersistentVolumeClaim", "data"))
}

func TestPatchesEditAndRemoveRenderedObjects(t *testing.T) {
	w := scenario.Healthy(scenario.Options{})
	kept, removed := w.Workers()[0].VMName, w.Workers()[1].VMName
	w.Patch(scenario.TenantServer, "Node", kept, scenario.SetField([]corev1.Taint{{Key: "reserved"}}, "spec", "taints")).
		Remove(scenario.TenantServer, "Node", removed)
	tenant := w.Tenant()
	assert.Contains(t, asJSON(t, find(tenant, "Node", kept)), `"key":"reserved"`)
	assert.Nil(t, find(tenant, "Node", removed))

	require.NotPanics(t, func() { w.Management() })
	assert.Panics(t, func() { w.Remove(scenario.ManagementServer, "Node", kept).Management() }, "a patch that matches nothing")
}

func TestFaultsExcludeOnlyFaults(t *testing.T) {
	faults := scenario.Faults()
	for _, fault := range faults {
		for _, name := range fault.Excludes {
			assert.True(t, slices.ContainsFunc(faults, func(f scenario.Fault) bool { return f.Name == name }), "%s excludes %s", fault.Name, name)
		}
	}
}
