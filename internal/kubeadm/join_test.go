package kubeadm_test

import (
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/kubeadm"
)

const joinConfiguration = `---
kind: JoinConfiguration
discovery:
  bootstrapToken: {token: abcdef.0123456789abcdef, apiServerEndpoint: "api:6443", caCertHashes: ["sha256:00"]}
`

func TestParseFindsTheTokenInBothFormats(t *testing.T) {
	for _, data := range []string{
		"#cloud-config\nwrite_files:\n- {path: /etc/motd, content: hello}\n- path: /run/kubeadm/kubeadm-join-config.yaml\n  content: " + strconv.Quote(joinConfiguration),
		`{"storage":{"files":[{"path":"/etc/kubeadm.yml","contents":{"source":"data:,` + url.PathEscape(joinConfiguration) + `"}}]}}`,
	} {
		got, isLegible := kubeadm.Parse([]byte(data))
		assert.True(t, isLegible)
		assert.Equal(t, kubeadm.Discovery{Token: "abcdef.0123456789abcdef", APIServerEndpoint: "api:6443", CACertHashes: []string{"sha256:00"}}, got)
	}
}

func TestParseGuessesNothing(t *testing.T) {
	for _, data := range []string{"", "\x1f\x8b\x08", "runcmd: [echo token: abcdef.0123456789abcdef]"} {
		_, isLegible := kubeadm.Parse([]byte(data))
		assert.False(t, isLegible, "%q", data)
	}
}
