package fleet_test

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/rig"
)

// inPod covers /var/run in a private mount namespace before it writes there.
const inPod = `mount -t tmpfs pod /var/run && mkdir -p /var/run/secrets/kubernetes.io &&
cp -r "$HOME/serviceaccount" /var/run/secrets/kubernetes.io/ && exec "$@"`

func TestRunsInAPodOnItsServiceAccount(t *testing.T) {
	w := world(t, "deadlock", "inside")
	shared.Serve(t, w)
	token := applyShipped(t)
	pod := shared.User(t, nil, append(w.Secrets(), token)...)
	host, port, err := net.SplitHostPort(shared.Management.Address())
	require.NoError(t, err)
	pod.Env = append(slices.DeleteFunc(pod.Env, func(variable string) bool { return strings.HasPrefix(variable, "KUBECONFIG=") }),
		"KUBERNETES_SERVICE_HOST="+host, "KUBERNETES_SERVICE_PORT="+port)
	mounted := filepath.Join(pod.Home, "serviceaccount")
	require.NoError(t, os.Mkdir(mounted, 0o700))
	for name, content := range map[string][]byte{"token": []byte(token), "ca.crt": shared.Management.CAPEM(), "namespace": []byte(w.Namespace)} {
		require.NoError(t, os.WriteFile(filepath.Join(mounted, name), content, 0o600))
	}
	private := []string{"--user", "--map-root-user", "--mount", "--propagation=private", "sh", "-c", inPod, "sh"}
	if output, err := pod.Command("unshare", append(private, "true")...).CombinedOutput(); err != nil {
		t.Skipf("this system gives no private mount namespace: %v: %s", err, output)
	}
	run := func(arguments ...string) rig.Result {
		return pod.Start(pod.Command("unshare", slices.Concat(private, []string{rig.BinaryName, "-o", "json"}, arguments)...))()
	}

	mark := shared.Management.Mark()
	for _, arguments := range [][]string{nil, {"-n", w.Namespace, "--request-timeout=30s"}, {"-A", "--tenant-access=port-forward"}} {
		result := run(arguments...)
		assert.Equal(t, 1, result.Status, result.String())
		assert.EqualValues(t, "BootstrapTokenMissing", result.Release().RootCause)
		assert.Empty(t, result.Release().Unread)
	}
	requests, err := shared.Management.Requests(mark)
	require.NoError(t, err)
	require.NotEmpty(t, requests)
	for _, request := range requests {
		assert.Equal(t, "system:serviceaccount:cozy-diagnose:cozy-diagnose", request.User)
	}
}
