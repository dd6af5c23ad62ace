package talos_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/talos"
)

const machineConfig = `apiVersion: v1alpha1
kind: HostnameConfig
cluster: elsewhere
---
version: v1alpha1
machine:
  token: trustd.0000000000000000
  network:
    extraHostEntries:
    - {ip: 192.0.2.1, aliases: [other]}
    - {ip: 192.0.2.7, aliases: [api.tenant.svc]}
cluster:
  token: kubele.1111111111111111
  secret: shared
  controlPlane: {endpoint: "https://api.tenant.svc:6443"}
  ca: {crt: Y2E=}
`

func TestParseTakesTheKubeletsTokenFromTheMachineDocument(t *testing.T) {
	config, err := talos.Parse([]byte(machineConfig))
	require.NoError(t, err)
	assert.Equal(t, talos.Config{
		Token: "kubele.1111111111111111", Host: "api.tenant.svc:6443", PinnedAddress: "192.0.2.7", CA: []byte("ca"),
		Secrets: []string{"kubele.1111111111111111", "shared", "trustd.0000000000000000"},
	}, config)
}

func TestParseReadsWhatHasMovedToDocumentsOfItsOwn(t *testing.T) {
	config, err := talos.Parse([]byte(`kind: StaticHostConfig
name: 192.0.2.7
hostnames: [other, api.tenant.svc]
---
version: v1alpha1
machine: {type: worker}
cluster: {token: kubele.1111111111111111}
---
kind: KubeClusterConfig
endpoint: https://api.tenant.svc
---
kind: KubeAPIServerCAConfig
acceptedCAs: [old, new]
`))
	require.NoError(t, err)
	assert.Equal(t, []string{"api.tenant.svc:443", "192.0.2.7", "old\nnew"}, []string{config.Host, config.PinnedAddress, string(config.CA)})
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for data, want := range map[string]string{
		"":                               "no Talos v1alpha1 machine configuration",
		"#cloud-config\nruncmd: []":      "no Talos v1alpha1 machine configuration",
		"a: 1\n---\ntoken: [":            "document 2 is not valid YAML",
		"version: v1alpha1\nmachine: {}": "no cluster.token",
	} {
		_, err := talos.Parse([]byte(data))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(machineConfig))
	f.Add([]byte("version: v1alpha1\nmachine: &m {network: *m}\ncluster: {token: x, controlPlane: {endpoint: 'https://[::1'}}"))
	f.Add([]byte("\xff\xfe---\n--- ---\n? - :"))
	f.Fuzz(func(t *testing.T, data []byte) {
		config, err := talos.Parse(data)
		if err != nil {
			require.Regexp(t, `^corrupt bootstrap data: (it holds no Talos v1alpha1 machine configuration|it has no cluster.token|document \d+ is not valid YAML)$`, err.Error())
			return
		}
		require.NotEmpty(t, config.Token)
	})
}
