package access_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
)

func TestAReadIsRepeatedOnceWithARenewedToken(t *testing.T) {
	user := serve(t, deadlocked(options(t, "")))
	issued := filepath.Join(t.TempDir(), "issued")
	// Its first token is the one that the server refuses. The client certificate does the rest.
	plugin := execPlugin("sh", "-c", fmt.Sprintf(`test -e %[1]s && token=renewed || token=expired; touch %[1]s
		printf '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":"%%s",%%s}}' $token "$0"`, issued),
		certificateFields(t))
	expired := lab.When(func(r *http.Request) bool { return r.Header.Get("Authorization") == "Bearer expired" }, lab.Fail(http.StatusUnauthorized))
	through := func(hooks ...lab.Hook) string {
		return file(t, edited(t, shared.Management.Kubeconfig(proxy(t, shared.Management, hooks...).URL()), func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) {
			*user = clientcmdapi.AuthInfo{Exec: plugin}
		}))
	}
	requireReached(t, diagnose(user, "--kubeconfig", through(expired)))

	var lists atomic.Int64
	refusing := through(lab.On(http.MethodGet, "/helmreleases", counting(&lists)), lab.Fail(http.StatusUnauthorized))
	requireError(t, diagnose(user, "--kubeconfig", refusing), "unauthorized")
	assert.EqualValues(t, 2, lists.Load())
}

func certificateFields(t *testing.T) string {
	t.Helper()
	pair := shared.Management.ClientCertificate("bob", "system:masters")
	return fmt.Sprintf(`"clientCertificateData":%q,"clientKeyData":%q`, pair.Cert, pair.Key)
}

func TestVerboseLogsEachRequestAndNoCredential(t *testing.T) {
	var requests atomic.Int64
	management, tenant := proxy(t, shared.Management, counting(&requests)), proxy(t, shared.Tenant, counting(&requests))
	user := serve(t, deadlocked(options(t, tenant.URL())))
	user.Secrets = append(user.Secrets, "management-only-token", "marmot")
	server := strings.Replace(management.URL(), "://", "://me:marmot@", 1)
	result := diagnose(user, "-v", "2", "--tenant-access=direct", "--server", server, "--token", "management-only-token")
	requireReached(t, result)

	lines := strings.Split(strings.TrimSpace(result.Stderr), "\n")
	require.Len(t, lines, int(requests.Load()))
	for _, line := range lines {
		assert.Regexp(t, `^GET https://127\.0\.0\.1:\d+/\S+ \d{3} [A-Za-z ]+ in \d+ms$`, line)
	}
	assert.Regexp(t, tenant.URL()+`/api/v1/namespaces/kube-system/secrets/bootstrap-token-\w{6} 404 Not Found`, result.Stderr)
}
