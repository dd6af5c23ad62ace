package rig

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/creack/pty"
	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/report"
)

// Operator is an administrator who works in one namespace of a lab that runs Flux.
type Operator struct {
	*User
	Namespace string
}

// Operator creates the namespace.
func (r *Rig) Operator(t testing.TB, namespace string, secrets ...string) *Operator {
	o := &Operator{User: r.Admin(t, secrets...), Namespace: namespace}
	o.Kubectl("create", "namespace", namespace)
	return o
}

// Kubectl must succeed, and returns its output.
func (o *Operator) Kubectl(arguments ...string) string { return o.kubectl("", arguments...) }

// Apply is kubectl apply.
func (o *Operator) Apply(manifest string) { o.kubectl(manifest, "apply", "--server-side", "-f", "-") }

func (o *Operator) kubectl(input string, arguments ...string) string {
	o.t.Helper()
	command := o.Command(o.rig.Kubectl(), append([]string{"-n", o.Namespace}, arguments...)...)
	command.Stdin = strings.NewReader(input)
	result := o.Start(command)()
	require.Zero(o.t, result.Status, result.String())
	return result.Stdout
}

// Paste runs a step's command, if it has one, and answers yes if that asks. It must succeed.
func (o *Operator) Paste(step report.Step) {
	o.t.Helper()
	o.t.Logf("%s\n  $ %s", step.Description, step.Command)
	keyboard, terminal, err := pty.Open()
	require.NoError(o.t, err)
	defer func() { _, _ = keyboard.Close(), terminal.Close() }()
	_, err = keyboard.WriteString("y\n")
	require.NoError(o.t, err)
	command := o.Command("bash", "-e", "-o", "pipefail", "-c", step.Command)
	command.Stdin = terminal
	result := o.Start(command)()
	require.Zero(o.t, result.Status, result.String())
}

// Releases is a client for the namespace's HelmReleases.
func (o *Operator) Releases() dynamic.ResourceInterface {
	return o.rig.Management.Dynamic.Resource(helmv2.GroupVersion.WithResource("helmreleases")).Namespace(o.Namespace)
}

// Release reads a HelmRelease, which must exist.
func (o *Operator) Release(t require.TestingT, name string) (release helmv2.HelmRelease) {
	object, err := o.Releases().Get(o.t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &release))
	return release
}

// ChangeRelease merges lines of YAML into a HelmRelease's spec. Of two with the same key, the later counts.
func (o *Operator) ChangeRelease(name string, spec ...string) {
	o.t.Helper()
	fields, err := yaml.YAMLToJSON([]byte(strings.Join(spec, "\n")))
	require.NoError(o.t, err)
	patch, err := json.Marshal(map[string]json.RawMessage{"spec": fields})
	require.NoError(o.t, err)
	_, err = o.Releases().Patch(o.t.Context(), name, types.MergePatchType, patch, metav1.PatchOptions{})
	require.NoError(o.t, err)
}
