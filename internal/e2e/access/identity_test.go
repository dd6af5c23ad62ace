package access_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clientauthv1 "k8s.io/client-go/pkg/apis/clientauthentication/v1"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
)

// usersOf lists who has made requests to a cluster since the mark.
func usersOf(t *testing.T, cluster *lab.Cluster, mark lab.Mark) []string {
	requests, err := cluster.Requests(mark)
	require.NoError(t, err)
	var users []string
	for _, request := range requests {
		users = append(users, request.User)
	}
	slices.Sort(users)
	return slices.Compact(users)
}

func TestKubectlsFlagsApplyToManagementOnly(t *testing.T) {
	var unimpersonated, leaked atomic.Int64
	management := proxy(t, shared.Management, lab.When(func(r *http.Request) bool { return r.Header.Get("Impersonate-User") != "on-call" }, counting(&unimpersonated)))
	tenant := proxy(t, shared.Tenant, lab.When(func(r *http.Request) bool {
		return r.Header.Get("Impersonate-User")+r.Header.Get("Impersonate-Group")+r.Header.Get("Authorization") != ""
	}, counting(&leaked)))
	user := serve(t, deadlocked(options(t, tenant.URL())))
	user.Secrets = append(user.Secrets, "management-only-token")
	shared.Kubelet.SetRoute(func(string, string, int32) string { return tenant.Address() })
	mark := shared.Tenant.Mark()
	for _, mode := range []string{"direct", "port-forward"} {
		result := diagnose(user, "--tenant-access", mode, "--server", management.URL(), "--as", "on-call", "--as-group", "system:masters", "--token", "management-only-token")
		requireReached(t, result)
		assert.Contains(t, result.Stdout, "--as on-call --as-group system:masters", "suggested commands act as the same user")
	}
	assert.Zero(t, unimpersonated.Load())
	assert.Zero(t, leaked.Load())
	assert.Equal(t, []string{lab.AdminUser}, usersOf(t, shared.Tenant, mark))
	requireError(t, diagnose(user, "--as", "nobody"), "forbidden", "list helmreleases")
}

// throughPlugin returns a kubeconfig whose certificate comes from a credential plugin.
func throughPlugin(t *testing.T, cluster *lab.Cluster) string {
	pair := cluster.ClientCertificate("bob", "system:masters")
	credential, err := json.Marshal(clientauthv1.ExecCredential{
		TypeMeta: metav1.TypeMeta{APIVersion: clientauthv1.SchemeGroupVersion.String(), Kind: "ExecCredential"},
		Status:   &clientauthv1.ExecCredentialStatus{ClientCertificateData: string(pair.Cert), ClientKeyData: string(pair.Key)},
	})
	require.NoError(t, err)
	return file(t, edited(t, cluster.Kubeconfig(""), func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) {
		*user = clientcmdapi.AuthInfo{Exec: execPlugin("cat", file(t, credential))}
	}))
}

func TestCredentialPluginsWorkInTheUsersOwnKubeconfigs(t *testing.T) {
	user := serve(t, deadlocked(options(t, "")))
	managementMark, tenantMark := shared.Management.Mark(), shared.Tenant.Mark()
	requireReached(t, diagnose(user, "--tenant-access=port-forward", "--kubeconfig", throughPlugin(t, shared.Management), "--tenant-kubeconfig", throughPlugin(t, shared.Tenant)))
	assert.Equal(t, []string{"bob"}, usersOf(t, shared.Management, managementMark))
	assert.Equal(t, []string{"bob"}, usersOf(t, shared.Tenant, tenantMark))
}
