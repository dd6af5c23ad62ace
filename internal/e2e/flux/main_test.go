//go:build flux

package flux_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
)

const (
	// patience bounds a wait for something that must happen. It is long because the machine may be busy.
	patience = 4 * time.Minute
	tick     = 500 * time.Millisecond
)

var shared rig.Rig

func TestMain(m *testing.M) {
	if err := os.Setenv("PATH", filepath.Dir(tool("flux"))+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		panic(err)
	}
	shared.Run(m, lab.Options{Flux: &lab.Flux{HelmController: tool("helm-controller"), SourceController: tool("source-controller")}})
}

func tool(name string) string {
	command := exec.Command("../../../.ci/tool", name)
	command.Stderr = os.Stderr
	path, err := command.Output()
	if err != nil {
		panic(fmt.Errorf("installing %s: %w", name, err))
	}
	return strings.TrimSpace(string(path))
}

const controllerDeployment = `
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s, namespace: flux-system, labels: {app.kubernetes.io/component: %[1]s}}
spec:
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec: {containers: [{name: manager, image: "example.org/%[1]s:%[2]s"}]}
`

// showControllers gives the controllers, which run as plain processes, the Deployments by which the plugin knows them.
var showControllers = sync.OnceValue(func() error {
	return shared.Management.Apply([]byte("apiVersion: v1\nkind: Namespace\nmetadata: {name: flux-system}" +
		fmt.Sprintf(controllerDeployment, "helm-controller", "v1.4.5") + fmt.Sprintf(controllerDeployment, "source-controller", "v1.8.0")))
})
