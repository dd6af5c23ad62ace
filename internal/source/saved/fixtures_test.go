package saved_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// canary stands for a credential: no error may repeat it.
const canary = "s3cr3t-canary"

const (
	releaseYAML = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  creationTimestamp: "2026-03-01T10:00:00Z"
  labels:
    apps.cozystack.io/application.kind: Kubernetes
  name: kubernetes-mill
  namespace: tenant-oak
  resourceVersion: "41"
spec:
  values:
    motd: "Grüße 🌳"
    password: ` + canary + `
    script: |
      Warning: this line is a value
      ---
      # and so is this one

      kind: List
status:
  conditions:
  - lastTransitionTime: "2026-03-01T10:05:00Z"
    message: 'Helm upgrade failed for release tenant-oak/kubernetes-mill: timeout
      waiting for: [MachineDeployment/tenant-oak/kubernetes-mill-md0]'
    status: "False"
    type: Ready
`
	secretYAML = `apiVersion: v1
data:
  token: ` + canary + `
kind: Secret
metadata:
  name: join
  namespace: tenant-oak
type: Opaque
`
	eventYAML = `action: Scheduling
apiVersion: v1
kind: Event
lastTimestamp: "2026-03-01T10:07:00Z"
metadata:
  name: mill.1
  namespace: tenant-oak
`
	bindingYAML = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-admin
`
	warning = "Warning: cluster.x-k8s.io/v1beta1 Cluster is deprecated; use v1beta2\n"
	bom     = "\uFEFF"
)

// list lays objects out as kubectl does.
func list(objects ...string) string {
	items := "items:\n"
	if len(objects) == 0 {
		items = "items: []\n"
	}
	for _, object := range objects {
		items += "- " + indent(object, "  ")[2:]
	}
	return "apiVersion: v1\n" + items + "kind: List\nmetadata:\n  resourceVersion: \"\"\n"
}

func indent(text, margin string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(margin)
		}
		out.WriteString(line)
	}
	return out.String()
}

// manifest makes an object. Each extra line goes into its metadata, or after it if it is not indented.
func manifest(kind source.Kind, namespace, name string, extra ...string) string {
	apiVersion := strings.TrimPrefix(kind.Group+"/"+kind.Version, "/")
	text := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  name: %s\n", apiVersion, kind.Name, name)
	if namespace != "" {
		text += "  namespace: " + namespace + "\n"
	}
	for _, line := range extra {
		text += line + "\n"
	}
	return text
}

func compactJSON(t testing.TB, text string) string {
	t.Helper()
	converted, err := yaml.YAMLToJSON([]byte(text))
	require.NoError(t, err)
	return string(converted)
}

func prettyJSON(t testing.TB, text string) string {
	t.Helper()
	pretty, err := json.MarshalIndent(json.RawMessage(compactJSON(t, text)), "", "    ")
	require.NoError(t, err)
	return string(pretty) + "\n"
}

func asUTF16(order binary.AppendByteOrder, text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func parse(role saved.Role, content string) (*saved.Store, error) {
	return saved.Parse(role, "in.yaml", strings.NewReader(content))
}

func load(role saved.Role, paths []string, stdin io.Reader) (*saved.Store, error) {
	input, err := saved.Read(paths, stdin)
	if err != nil {
		return nil, err
	}
	return input.Store(role)
}

func mustParse(t testing.TB, role saved.Role, content string) *saved.Store {
	t.Helper()
	store, err := parse(role, content)
	require.NoError(t, err)
	return store
}

// contents returns every object of the complete kinds as one JSON array.
func contents(t testing.TB, store *saved.Store) string {
	t.Helper()
	var objects []string
	for _, kind := range saved.CompleteKinds(saved.Management) {
		err := store.List(t.Context(), source.Query{Kind: kind}, func(object []byte) error {
			objects = append(objects, string(object))
			return nil
		})
		if err != nil {
			require.ErrorIs(t, err, source.ErrNotSaved)
		}
	}
	return "[" + strings.Join(objects, ",") + "]"
}

func requireSafe(t testing.TB, err error) {
	t.Helper()
	require.Error(t, err)
	require.NotContains(t, err.Error(), "s3cr3t")
	require.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl), "%q", err)
}
