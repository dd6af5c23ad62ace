package lab

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// ControllersNamespace has a Deployment for each real controller, since the plugin knows controllers by those.
// They need RunPods to become ready.
const ControllersNamespace = "controllers"

// startPlatform runs real controllers in the management cluster, which then lacks only a scheduler and a kubelet.
func (l *Lab) startPlatform(ctx context.Context, options Options) error {
	c := l.Management
	if err := c.setBaseline(ctx, nil, []*unstructured.Unstructured{l.Kubelet.node()}); err != nil {
		return err
	}
	if options.ClusterAPI != nil {
		if err := c.startClusterAPI(ctx, *options.ClusterAPI); err != nil {
			return err
		}
	}
	if err := c.startFlux(ctx, *options.Flux); err != nil {
		return err
	}
	// This comes last because the garbage collector is slow to notice new kinds.
	_, err := l.startControllerManager(c, "--kube-api-qps=200", "--kube-api-burst=400",
		"--controllers=deployment,replicaset,statefulset,job,garbagecollector")
	return err
}

// besideProgram is the path of a file that .ci/tool installs with a controller.
func besideProgram(program, name string) string {
	return filepath.Join(filepath.Dir(program), "..", name)
}

// readCRDs returns the CRDs that come with a controller.
func readCRDs(program string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	dir := besideProgram(program, "crds")
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var all []*apiextensionsv1.CustomResourceDefinition
	for _, file := range files {
		crds, err := decodeFile[apiextensionsv1.CustomResourceDefinition](filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, err
		}
		all = append(all, crds...)
	}
	return all, nil
}

func decodeFile[T any](path string) ([]*T, error) {
	manifest, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return DecodeAll[T](manifest)
}

func encodeAll[T any](objects []T) (manifest []byte) {
	for _, object := range objects {
		manifest = fmt.Appendf(manifest, "---\n%s", must(yaml.Marshal(object)))
	}
	return manifest
}

// applyCRDs returns once the kinds are served, since a controller that does not find its kinds exits.
func (c *Cluster) applyCRDs(ctx context.Context, crds []*apiextensionsv1.CustomResourceDefinition) error {
	if err := c.Apply(encodeAll(crds)); err != nil {
		return err
	}
	var served []CRD
	for _, crd := range crds {
		versions := crd.Spec.Versions
		stored := slices.IndexFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage })
		served = append(served, CRD{Group: crd.Spec.Group, Version: versions[stored].Name, Plural: crd.Spec.Names.Plural})
	}
	return c.awaitDiscovery(ctx, served, true)
}

const controllerDeployment = `
apiVersion: v1
kind: Namespace
metadata: {name: %[1]s}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[2]s, namespace: %[1]s, labels: {%[3]s}}
spec:
  selector: {matchLabels: {app: %[2]s}}
  template:
    metadata: {labels: {app: %[2]s}}
    spec: {containers: [{name: manager, image: "example.org/%[2]s:v%[4]s"}]}
`

// startOperator runs a controller that .ci/tool installed, and gives it a Deployment with the label.
func (c *Cluster) startOperator(ctx context.Context, program, label string, flags ...string) error {
	health, err := freeAddress()
	if err != nil {
		return err
	}
	controller, err := c.startController(program, append(flags, "--health-addr="+health)...)
	if err != nil {
		return err
	}
	name := filepath.Base(program)
	// Its folder is called NAME-VERSION.
	version := filepath.Base(besideProgram(program, ""))[len(name)+1:]
	if err := c.Apply(fmt.Appendf(nil, controllerDeployment, ControllersNamespace, name, label, version)); err != nil {
		return err
	}
	return controller.await(ctx, func(ctx context.Context) error {
		request := must(http.NewRequestWithContext(ctx, http.MethodGet, "http://"+health+"/readyz", nil))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("/readyz: %s", response.Status)
		}
		return nil
	})
}
