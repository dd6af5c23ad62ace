package live

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
)

const plainKubeconfig = `
current-context: main
contexts: [{name: main, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {server: "https://tenant.example", certificate-authority-data: Y2E=}}]
users: [{name: u, user: {token: canary}}]
`

func TestUntrustedConfigKeepsOnlyTheServerAndInlineCredentials(t *testing.T) {
	want := &rest.Config{Host: "https://tenant.example", BearerToken: "canary", TLSClientConfig: rest.TLSClientConfig{CAData: []byte("ca")}}
	for name, change := range map[string][2]string{
		"plain":                   {},
		"the only context":        {"current-context: main", ""},
		"impersonation":           {"token: canary", "token: canary, as: root, as-groups: [wheel]"},
		"a password":              {"token: canary", "token: canary, username: a, password: b"},
		"another name for TLS":    {"server:", "tls-server-name: other.example, server:"},
		"exec for an unused user": {"users: [", "users: [{name: v, user: {exec: {command: x}}}, "},
	} {
		config, err := untrustedConfig([]byte(strings.Replace(plainKubeconfig, change[0], change[1], 1)))
		require.NoError(t, err, name)
		assert.Equal(t, want, config, name)
	}
}

func TestUntrustedConfigRefusals(t *testing.T) {
	for _, c := range []struct{ old, replacement, reason string }{
		{"token:", "exec: {command: x}, token:", "refusing exec"},
		{"token:", "auth-provider: {name: oidc}, token:", "refusing auth-provider"},
		{"token:", "tokenFile: x, token:", "tokenFile"},
		{"token:", "client-key: x, token:", "client-key"},
		{"token:", "client-certificate: x, token:", "client-certificate"},
		{"server:", "certificate-authority: x, server:", "certificate-authority"},
		{"server:", "proxy-url: x, server:", "proxy-url"},
		{"server:", "insecure-skip-tls-verify: true, server:", "insecure-skip-tls-verify"},
		{"https://", "http://", "plain https"},
		{"https://", "https://user:canary@", "plain https"},
		{"https://tenant.example", "", "plain https"},
		{"Y2E=", `""`, "no inline CA"},
		{"token: canary", "client-key-data: Y2E=", "no inline credentials"},
		{"user: u", "user: other", "no current context"},
		{"{token: canary}", "canary", "not a valid kubeconfig"},
	} {
		_, err := untrustedConfig([]byte(strings.Replace(plainKubeconfig, c.old, c.replacement, 1)))
		require.ErrorContains(t, err, c.reason, c.replacement)
		assert.NotContains(t, err.Error(), "canary")
	}
}

func TestCorruptTenantKubeconfigIsNotQuoted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config")
	require.NoError(t, os.WriteFile(path, []byte("kind: canary\napiVersion: v1\n"), 0o600))
	_, err := LoadTenantKubeconfig(path)
	assert.EqualError(t, err, path+" is not a valid kubeconfig")
}
