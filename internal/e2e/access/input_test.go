package access_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

func TestUnusableManagementClusterGetsOneMessage(t *testing.T) {
	const canary = "canary-credential"
	management := shared.Management
	closed, silent := open(t, lab.Closed), open(t, lab.Silent)
	serve(t, deadlocked(options(t, "")))
	for name, c := range map[string]struct {
		kubeconfig   []byte
		flags, cause []string
	}{
		"empty kubeconfig":   {nil, nil, []string{"no kubeconfig"}},
		"absent kubeconfig":  {nil, []string{"--kubeconfig", "absent"}, []string{"absent", "no such file"}},
		"corrupt kubeconfig": {[]byte("users: " + canary), nil, []string{"not a valid kubeconfig"}},
		"unknown context":    {management.Kubeconfig(""), []string{"--context", "elsewhere"}, []string{"elsewhere"}},
		"unreachable":        {management.Kubeconfig(closed.URL()), nil, []string{closed.URL(), "refused"}},
		"silent":             {management.Kubeconfig(silent.URL()), []string{"--request-timeout=200ms"}, []string{silent.URL(), "200ms"}},
		"wrong CA":           {shared.Tenant.Kubeconfig(management.URL()), nil, []string{"x509"}},
		"unauthorised":       {management.TokenKubeconfig("", canary), nil, []string{"unauthorized"}},
		"forbidden":          {management.UserKubeconfig("", "nobody"), nil, []string{"forbidden", "list helmreleases"}},
		"no Flux":            {shared.Tenant.Kubeconfig(""), nil, []string{"Flux is not installed"}},
		"failing credential plugin": {edited(t, management.Kubeconfig(""), func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) {
			*user = clientcmdapi.AuthInfo{Exec: execPlugin("false")}
		}), nil, []string{"credentials", "false"}},
	} {
		t.Run(name, func(t *testing.T) {
			user := shared.User(t, c.kubeconfig, canary)
			requireError(t, diagnose(user, append(c.flags, "--fix", "--yes")...), c.cause...)
			files, err := os.ReadDir(user.Home)
			require.NoError(t, err)
			assert.Empty(t, files)
		})
	}
}

func TestNoKubeconfigAnywhere(t *testing.T) {
	user := serve(t)
	user.Env = append(user.Env, "KUBECONFIG=")
	requireError(t, diagnose(user), "no kubeconfig", "--from")
}

func TestCorruptHelmRecordIsNamed(t *testing.T) {
	world := deadlocked(options(t, ""))
	world.Release.CorruptRecords = true
	result := diagnose(serve(t, world))
	release := result.Release()
	assert.EqualValues(t, "BootstrapTokenMissing", release.RootCause)
	assert.Empty(t, release.Cycle, "only the record could prove it")
	assert.Contains(t, unread(release), "sh.helm.release.v1."+world.Release.HelmName())
	assert.Empty(t, result.Stderr)
}

func TestCorruptBootstrapDataIsNamed(t *testing.T) {
	world := scenario.Installed(options(t, ""), stuck).WorkersNeverJoined().EditWorkers(func(k *scenario.Worker) { k.CorruptData = true })
	result := diagnose(serve(t, world))
	requireUnknown(t, result, world.Workers()[0].DataSecretName())
	assert.Empty(t, result.Stderr)
}
