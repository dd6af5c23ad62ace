package access_test

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

func TestKubeconfigFromASecretIsUntrusted(t *testing.T) {
	type (
		cluster = clientcmdapi.Cluster
		user    = clientcmdapi.AuthInfo
	)
	var requests atomic.Int64
	address := proxy(t, shared.Tenant, counting(&requests)).URL()
	ran := filepath.Join(t.TempDir(), "ran")
	// Each kubeconfig would work, or would run its program, if it were trusted.
	for reason, edit := range map[string]kubeconfigEdit{
		"refusing exec": func(_ *cluster, u *user) { *u = user{Exec: execPlugin("touch", ran)} },
		"auth-provider": func(_ *cluster, u *user) { u.AuthProvider = &clientcmdapi.AuthProviderConfig{Name: "oidc"} },
		"certificate-authority": func(c *cluster, _ *user) {
			c.CertificateAuthority, c.CertificateAuthorityData = file(t, c.CertificateAuthorityData), nil
		},
		"client-certificate": func(_ *cluster, u *user) {
			u.ClientCertificate, u.ClientCertificateData = file(t, u.ClientCertificateData), nil
		},
		"client-key":               func(_ *cluster, u *user) { u.ClientKey, u.ClientKeyData = file(t, u.ClientKeyData), nil },
		"tokenFile":                func(_ *cluster, u *user) { u.TokenFile = file(t, []byte("local")) },
		"proxy-url":                func(c *cluster, _ *user) { c.ProxyURL = address },
		"insecure-skip-tls-verify": func(c *cluster, _ *user) { c.InsecureSkipTLSVerify, c.CertificateAuthorityData = true, nil },
	} {
		t.Run(reason, func(t *testing.T) {
			o := options(t, "")
			o.Kubeconfigs = map[string][]byte{"super-admin.conf": edited(t, shared.Tenant.Kubeconfig(address), edit)}
			admin := serve(t, deadlocked(o))
			requireUnknown(t, diagnose(admin), "key super-admin.conf", reason)
			assert.Equal(t, 2, diagnose(admin, "--fix", "--yes").Status)
			assert.NoFileExists(t, ran)
			assert.Zero(t, requests.Load())
			assert.Zero(t, shared.Kubelet.Forwards())
		})
	}
}

// kubectl would run the program that the plugin refused to.
func TestNoSuggestedCommandUsesARefusedKubeconfig(t *testing.T) {
	o := options(t, "")
	for key, kubeconfig := range o.Kubeconfigs {
		o.Kubeconfigs[key] = edited(t, kubeconfig, func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) { user.Exec = execPlugin("false") })
	}
	world := scenario.Healthy(o)
	world.Cluster.Addons[1].KeepFailing(stuck, scenario.Refused(
		`cannot patch "migrate" with kind Job: Job.batch "migrate" is invalid: spec.template: Invalid value: "": field is immutable`))
	result := diagnose(serve(t, world))
	require.EqualValues(t, "ImmutableField", result.Release().RootCause, result.String())
	assert.NotContains(t, result.Stdout, "base64 -d")
}

func TestUselessKubeconfigFallsBackToNoOther(t *testing.T) {
	for content, reason := range map[string]string{
		"apiVersion: v1\nkind: Config\n": "no current context",
		"users: [canary-value":           "not a valid kubeconfig",
		"":                               "none of the keys",
	} {
		t.Run(reason, func(t *testing.T) {
			o := options(t, "")
			o.Kubeconfigs = map[string][]byte{"super-admin.conf": []byte(content)}
			user := serve(t, deadlocked(o))
			user.Secrets = append(user.Secrets, "canary-value")
			require.NoError(t, os.Mkdir(filepath.Join(user.Home, ".kube"), 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(user.Home, ".kube", "config"), shared.Tenant.Kubeconfig(""), 0o600))
			mark := shared.Tenant.Mark()
			requireUnknown(t, diagnose(user), reason)
			assert.Empty(t, usersOf(t, shared.Tenant, mark))
		})
	}
}

func TestTenantKubeconfigReplacesTheLookup(t *testing.T) {
	world := deadlocked(options(t, open(t, lab.Closed).URL()))
	user := serve(t, world, deadlocked(shared.Options(t, "tenant-red", app, "")))
	right := file(t, shared.Tenant.Kubeconfig(""))
	requireReached(t, diagnose(user, "--tenant-access=direct", "--tenant-kubeconfig", right))

	var requests atomic.Int64
	wrong := shared.Management.Kubeconfig(proxy(t, shared.Management, counting(&requests)).URL())
	requireUnknown(t, diagnose(user, "--tenant-kubeconfig", file(t, wrong)), "another cluster")
	assert.Zero(t, requests.Load())

	insecure := edited(t, wrong, func(c *clientcmdapi.Cluster, _ *clientcmdapi.AuthInfo) {
		c.InsecureSkipTLSVerify, c.CertificateAuthorityData = true, nil
	})
	requireError(t, diagnose(user, "--tenant-kubeconfig", file(t, insecure)), "--tenant-kubeconfig", "always verified")
	requireError(t, diagnose(user, "--tenant-kubeconfig", file(t, nil)), "--tenant-kubeconfig", "names no cluster")
	requireError(t, diagnose(user, "--tenant-kubeconfig", "absent"), "--tenant-kubeconfig", "no such file")
	requireError(t, user.Plugin("-A", "--tenant-kubeconfig", right), "one tenant cluster, but 2")
}
