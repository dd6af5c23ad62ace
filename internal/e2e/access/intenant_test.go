package access_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
)

func inTenant(user *rig.User, arguments ...string) rig.Result {
	return user.Plugin(append([]string{"in-tenant", "-n", namespace}, arguments...)...)
}

// replaceKubectl puts a script where in-tenant looks for kubectl.
func replaceKubectl(t *testing.T, user *rig.User, script string) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kubectl"), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	user.Env = append(user.Env, "PATH="+dir+":"+shared.BinDir+":"+os.Getenv("PATH"))
}

func TestInTenantRunsKubectlByEitherRoute(t *testing.T) {
	for route, address := range map[string]string{"direct": "", "port-forward": open(t, lab.Closed).URL()} {
		t.Run(route, func(t *testing.T) {
			world := scenario.Healthy(options(t, address))
			user := serve(t, world)
			for _, name := range []string{app, "cluster/" + world.ReleaseName(), namespace + "/" + world.ReleaseName()} {
				nodes := inTenant(user, name, "--", "describe", "nodes")
				require.Zero(t, nodes.Status, nodes.String())
				assert.Contains(t, nodes.Stdout, world.Workers()[0].VMName)
				assert.Empty(t, nodes.Stderr)
			}
			absent := inTenant(user, app, "--", "get", "node", "absent")
			assert.Equal(t, 1, absent.Status)
			assert.Contains(t, absent.Stderr, "NotFound")

			piped := user.Shell(fmt.Sprintf(`echo '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"piped"}}' |
				kubectl cozy-diagnose in-tenant -n %s %s -- apply --dry-run=client -f -`, namespace, app))
			assert.Contains(t, piped.Stdout, "configmap/piped created", piped.Stderr)

			files, err := os.ReadDir(user.Home)
			require.NoError(t, err)
			assert.Empty(t, files)
		})
	}
}

func TestInTenantLeavesNoCredentialWithinReach(t *testing.T) {
	o := options(t, open(t, lab.Closed).URL())
	user := serve(t, scenario.Healthy(o))
	user.Secrets = append(user.Secrets, regexp.MustCompile(`client-key-data: (\S+)`).FindStringSubmatch(string(o.Kubeconfigs["admin.conf"]))[1])
	// It shows its arguments and environment, then uses the port as another user of the machine could.
	replaceKubectl(t, user, fmt.Sprintf(`echo "$@"; env; server=$(sed -n 's/ *server: //p' <&3); echo "at $server"
		'%s' --kubeconfig /dev/null --server "$server" --insecure-skip-tls-verify --token none get nodes; exit 7`, shared.Kubectl()))
	result := inTenant(user, app, "--", "get", "nodes")
	assert.Equal(t, 7, result.Status)
	assert.Contains(t, result.Stdout, "at https://127.0.0.1:")
	assert.Contains(t, result.Stderr, "logged in")
}

func TestInTenantRunsNothingWithoutItsTenant(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	planted := edited(t, shared.Tenant.Kubeconfig(""), func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) { user.Exec = execPlugin("touch", ran) })
	for reason, c := range map[string]struct {
		kubeconfig []byte
		arguments  []string
	}{
		"connection refused":                {shared.Tenant.Kubeconfig(open(t, lab.Closed).URL()), []string{app, "--tenant-access=direct"}},
		"refusing exec":                     {planted, []string{app}},
		"it has none of the keys":           {nil, []string{app}},
		"not found":                         {shared.Tenant.Kubeconfig(""), []string{"cluster/absent"}},
		"is not a tenant cluster":           {shared.Tenant.Kubeconfig(""), []string{"plain"}},
		"chain to the release's own CA, so": {nil, []string{app, "--tenant-access=direct", "--tenant-kubeconfig", file(t, shared.Management.Kubeconfig(""))}},
	} {
		t.Run(reason, func(t *testing.T) {
			o := options(t, "")
			o.Kubeconfigs = map[string][]byte{"super-admin.conf": c.kubeconfig}
			world := scenario.Healthy(o)
			world.AddRelease("plain")
			user := serve(t, world)
			replaceKubectl(t, user, "touch "+ran)
			requireError(t, inTenant(user, append(c.arguments, "--", "get", "nodes")...), reason)
			assert.NoFileExists(t, ran)
		})
	}
}

func TestInTenantUsesTheUsersOwnKubeconfig(t *testing.T) {
	user := serve(t, scenario.Healthy(options(t, "")))
	for _, mode := range []string{"direct", "port-forward"} {
		mark := shared.Tenant.Mark()
		result := inTenant(user, app, "--tenant-access", mode, "--tenant-kubeconfig", throughPlugin(t, shared.Tenant), "--", "get", "nodes")
		require.Zero(t, result.Status, result.String())
		assert.Equal(t, []string{"bob"}, usersOf(t, shared.Tenant, mark))
	}
}
