package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseInventoryID(t *testing.T) {
	for id, want := range map[string][3]string{
		"shop_web_apps_Deployment":                           {"deployments.apps", "shop", "web"},
		"shop_web_conf__ConfigMap":                           {"configmaps", "shop", "web_conf"},
		"_system__web_rbac.authorization.k8s.io_ClusterRole": {"clusterroles.rbac.authorization.k8s.io", "", "system:web"},
		"shop_web": {},
	} {
		kind, namespace, name := ParseInventoryID(id)
		assert.Equal(t, want, [3]string{kind.String(), namespace, name}, id)
	}
}

func TestAReferenceGivesItsGroupInEitherForm(t *testing.T) {
	assert.Equal(t, "apps", Reference{APIVersion: "apps/v1"}.Group())
	assert.Equal(t, "apps", Reference{APIGroup: "apps"}.Group())
	assert.Empty(t, Reference{APIVersion: "v1"}.Group())
}
