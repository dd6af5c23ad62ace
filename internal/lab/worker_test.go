package lab

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestWorkerJoinsOnlyWhenEverythingIsInPlace(t *testing.T) {
	l, ctx := fresh(t), t.Context()
	worker := Worker{Token: NewToken(), Name: "md0-a", ProviderID: "kubevirt://md0-a"}
	mark := l.Tenant.Mark()

	require.ErrorIs(t, l.Join(ctx, worker), ErrUnauthorized)

	require.NoError(t, l.Tenant.Load([]*unstructured.Unstructured{TokenSecret(worker.Token)}))
	require.ErrorIs(t, l.Join(ctx, worker), ErrForbidden)

	require.NoError(t, l.Tenant.Load(KubeadmBindings()))
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	require.ErrorIs(t, l.Join(brief, worker), ErrNoCertificate)

	require.NoError(t, l.StartControllers())
	require.NoError(t, l.Join(ctx, worker))
	node, err := l.Tenant.Client.CoreV1().Nodes().Get(ctx, worker.Name, metav1.GetOptions{})
	require.NoError(t, err)
	assert.Equal(t, worker.ProviderID, node.Spec.ProviderID)
	assert.Equal(t, corev1.ConditionTrue, node.Status.Conditions[0].Status)

	requests, err := l.Tenant.Requests(mark)
	require.NoError(t, err)
	assert.Empty(t, requests, "the lab, its worker and the controllers are not audited")

	require.NoError(t, l.Reset())
	for _, path := range []string{"/api/v1/nodes", "/api/v1/secrets", "/apis/certificates.k8s.io/v1/certificatesigningrequests"} {
		assert.Empty(t, cached(t, l.Tenant, path), path)
	}
}

func TestDeletedTokenIsRefusedAtOnce(t *testing.T) {
	l := fresh(t)
	token := NewToken()
	require.NoError(t, l.Tenant.Load(append(KubeadmBindings(), TokenSecret(token))))
	require.NoError(t, l.Tenant.Delete(TokenSecret(token)))
	require.ErrorIs(t, l.Join(t.Context(), Worker{Token: token, Name: "md0-a"}), ErrUnauthorized)
}
