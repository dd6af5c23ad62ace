// Package access_test shows how the plugin, run through real kubectl, reaches clusters, and what it says when it cannot.
package access_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

const (
	namespace = "tenant-blue"
	app       = "shop"
	stuck     = 3 * time.Hour
)

var shared rig.Rig

func TestMain(m *testing.M) { shared.Run(m, lab.Options{Audit: true}) }

// options describe a cluster whose admin kubeconfig has this address, or the tenant's own.
func options(t *testing.T, address string) scenario.Options {
	return shared.Options(t, namespace, app, address)
}

func deadlocked(o scenario.Options) *scenario.World { return scenario.Installed(o, stuck).Deadlock() }

// serve returns an administrator of the worlds, and checks at the end that neither cluster was written to.
func serve(t *testing.T, worlds ...*scenario.World) *rig.User {
	shared.Serve(t, worlds...)
	for _, cluster := range []*lab.Cluster{shared.Management, shared.Tenant} {
		mark := cluster.Mark()
		t.Cleanup(func() {
			writes, err := cluster.Writes(mark)
			require.NoError(t, err)
			assert.Empty(t, writes)
		})
	}
	user := shared.Admin(t)
	for _, world := range worlds {
		user.Secrets = append(user.Secrets, world.Secrets()...)
	}
	// kubectl's last resort, when a kubeconfig turns out empty, must stay inside the lab.
	user.Env = append(user.Env, "KUBERNETES_MASTER="+open(t, lab.Closed).URL())
	return user
}

func diagnose(user *rig.User, flags ...string) rig.Result {
	return user.Plugin(append([]string{"-n", namespace, app, "-o", "json"}, flags...)...)
}

func open(t *testing.T, start func() (*lab.Endpoint, error)) *lab.Endpoint {
	endpoint, err := start()
	require.NoError(t, err)
	t.Cleanup(func() { _ = endpoint.Close() })
	return endpoint
}

func proxy(t *testing.T, cluster *lab.Cluster, hooks ...lab.Hook) *lab.Endpoint {
	return open(t, func() (*lab.Endpoint, error) { return cluster.Proxy(hooks...) })
}

func counting(requests *atomic.Int64) lab.Hook {
	return lab.Before(func(*http.Request) { requests.Add(1) })
}

func file(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

type kubeconfigEdit func(*clientcmdapi.Cluster, *clientcmdapi.AuthInfo)

func edited(t *testing.T, kubeconfig []byte, edit kubeconfigEdit) []byte {
	config, err := clientcmd.Load(kubeconfig)
	require.NoError(t, err)
	current := config.Contexts[config.CurrentContext]
	edit(config.Clusters[current.Cluster], config.AuthInfos[current.AuthInfo])
	kubeconfig, err = clientcmd.Write(*config)
	require.NoError(t, err)
	return kubeconfig
}

func execPlugin(command string, arguments ...string) *clientcmdapi.ExecConfig {
	return &clientcmdapi.ExecConfig{
		APIVersion: "client.authentication.k8s.io/v1", Command: command, Args: arguments, InteractiveMode: clientcmdapi.NeverExecInteractiveMode,
	}
}

// requireReached returns the route by which a deadlocked tenant was read in full.
func requireReached(t *testing.T, result rig.Result) string {
	t.Helper()
	release := result.Release()
	require.Empty(t, release.Unread)
	require.EqualValues(t, "BootstrapTokenMissing", release.RootCause)
	require.Equal(t, 1, result.Status)
	return release.Tenant.Access.Route
}

// requireUnknown checks that a tenant went unread for these reasons, and that nothing was concluded from that.
func requireUnknown(t *testing.T, result rig.Result, reasons ...string) {
	t.Helper()
	release := result.Release()
	require.Equal(t, report.Unknown, release.Verdict, result.String())
	assert.Equal(t, 3, result.Status)
	assert.Empty(t, release.Findings)
	assert.False(t, release.Fix.Available)
	for _, reason := range reasons {
		assert.Contains(t, unread(release), reason)
	}
}

func unread(release report.Release) string {
	var lines []string
	for _, u := range release.Unread {
		lines = append(lines, u.What+": "+u.Reason)
	}
	return strings.Join(lines, "\n")
}

// requireError checks for one line that names the cause, which leaves no room for a stack trace or the usage.
func requireError(t *testing.T, result rig.Result, parts ...string) {
	t.Helper()
	require.Equal(t, 2, result.Status, result.String())
	assert.Empty(t, result.Stdout)
	assert.Regexp(t, `\Aerror: [^\n]+\n\z`, result.Stderr)
	for _, part := range parts {
		assert.Contains(t, result.Stderr, part)
	}
}
