package lab

import (
	"crypto/tls"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const podReader = `# A comment before the first document.
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: reader}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: reader, namespace: default}, {kind: Group, name: readers}]
`

func TestAppliedRBACBindsUsersAndServiceAccounts(t *testing.T) {
	management := fresh(t).Management
	require.NoError(t, management.Apply([]byte(podReader)))
	token, err := management.ServiceAccountToken("default", "reader")
	require.NoError(t, err)
	user := management.UserKubeconfig("", "ada", "readers")
	listPods := func(kubeconfig []byte, namespace string) error {
		_, err := clientFrom(t, kubeconfig).CoreV1().Pods(namespace).List(t.Context(), metav1.ListOptions{})
		return err
	}
	for _, kubeconfig := range [][]byte{user, management.TokenKubeconfig("", token)} {
		assert.NoError(t, listPods(kubeconfig, "default"))
		assert.True(t, apierrors.IsForbidden(listPods(kubeconfig, "kube-system")))
	}

	require.NoError(t, management.Reset())
	assert.True(t, apierrors.IsForbidden(listPods(user, "default")))
	assert.Error(t, management.Apply([]byte(podReader+"misspelt: true\n")))
}

func TestEachClusterHasItsOwnCA(t *testing.T) {
	handshake := func(trusted *Cluster, name string) error {
		conn, err := tls.Dial("tcp", shared.Tenant.Address(), &tls.Config{RootCAs: trusted.ca.pool(), ServerName: name})
		if err != nil {
			return err
		}
		return conn.Close()
	}
	for _, name := range []string{"127.0.0.1", "localhost", "shop.tenant-blue.svc"} {
		assert.NoError(t, handshake(shared.Tenant, name))
	}
	assert.Error(t, handshake(shared.Tenant, "shop.tenant-red.svc"))
	assert.Error(t, handshake(shared.Management, "localhost"))
}

func TestAuditTellsWritesFromReads(t *testing.T) {
	tenant, ctx := fresh(t).Tenant, t.Context()
	admin := clientFrom(t, tenant.Kubeconfig(""))
	secrets := admin.CoreV1().Secrets("default")
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "new"}}
	_, err := secrets.List(ctx, metav1.ListOptions{})
	require.NoError(t, err)

	mark := tenant.Mark()
	_, err = secrets.Get(ctx, "new", metav1.GetOptions{})
	require.True(t, apierrors.IsNotFound(err))
	_, err = secrets.Create(ctx, secret, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	require.NoError(t, err)
	_, err = admin.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	require.NoError(t, err)
	_, err = clientFrom(t, tenant.TokenKubeconfig("", NewToken())).CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	require.True(t, apierrors.IsUnauthorized(err))
	require.NoError(t, tenant.Load(KubeadmBindings()))

	requests, err := tenant.Requests(mark)
	require.NoError(t, err)
	require.Len(t, requests, 4)
	assert.Equal(t, http.StatusUnauthorized, requests[3].Status)
	writes, err := tenant.Writes(mark)
	require.NoError(t, err)
	assert.Empty(t, writes)

	_, err = secrets.Create(ctx, secret, metav1.CreateOptions{})
	require.NoError(t, err)
	writes, err = tenant.Writes(mark)
	require.NoError(t, err)
	assert.Equal(t, []Request{{
		Verb: "create", Resource: "secrets", Namespace: "default", Name: "new",
		User: AdminUser, URI: "/api/v1/namespaces/default/secrets", Status: http.StatusCreated,
	}}, writes)
}
