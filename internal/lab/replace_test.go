package lab

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestReplaceLeavesNothingOfTheLastCall(t *testing.T) {
	c := fresh(t).Management
	core := c.Client.CoreV1()
	const kept = `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: east, name: kept}}`
	require.NoError(t, c.Replace(objects(t, kept,
		`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: east, name: changed}, data: {turn: first}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: west, name: dropped}}`,
		`{apiVersion: v1, kind: Node, metadata: {name: `+KubeletNode+`}}`,
		`{apiVersion: example.org/v1, kind: Lamp, metadata: {namespace: west, name: desk}}`)))
	before, err := core.ConfigMaps("east").Get(t.Context(), "kept", metav1.GetOptions{})
	require.NoError(t, err)

	require.NoError(t, c.Replace(objects(t, kept, `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: east, name: changed}, data: {turn: second}}`)))
	east, err := core.ConfigMaps("east").List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	require.Len(t, east.Items, 2)
	assert.Equal(t, "second", east.Items[0].Data["turn"])
	assert.Equal(t, before.ResourceVersion, east.Items[1].ResourceVersion, "what is the same is not written again")
	for _, gone := range []string{"/api/v1/namespaces/west", "/api/v1/namespaces/west/configmaps/dropped", "/apis/example.org/v1"} {
		assert.True(t, apierrors.IsNotFound(c.request(gone).Do(t.Context()).Error()), gone)
	}
	node, err := core.Nodes().Get(t.Context(), KubeletNode, metav1.GetOptions{})
	require.NoError(t, err)
	assert.NotEmpty(t, node.Status.Addresses, "what the cluster started with is back")
}
