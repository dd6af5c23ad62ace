package lab

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Flux has the paths of Flux's real controllers, as .ci/tool installs them: each has its CRDs in ../crds.
type Flux struct{ HelmController, SourceController string }

// startFlux makes the management cluster a plain Flux cluster that lacks only a scheduler and a kubelet.
func (l *Lab) startFlux(ctx context.Context, flux Flux) error {
	c := l.Management
	if err := c.setBaseline(ctx, nil, []*unstructured.Unstructured{l.Kubelet.node()}); err != nil {
		return err
	}
	for _, program := range []string{flux.SourceController, flux.HelmController} {
		if err := c.applyFolder(filepath.Join(filepath.Dir(program), "..", "crds")); err != nil {
			return err
		}
	}
	// A controller that does not find its kinds exits.
	if err := c.awaitDiscovery(ctx, []CRD{
		{Group: "source.toolkit.fluxcd.io", Version: "v1", Plural: "ocirepositories"},
		{Group: "helm.toolkit.fluxcd.io", Version: "v2", Plural: "helmreleases"},
	}, true); err != nil {
		return err
	}
	kubeconfig := c.path("controllers.kubeconfig")
	if err := os.WriteFile(kubeconfig, c.UserKubeconfig("", controllersUser, mastersGroup), 0o600); err != nil {
		return err
	}
	workloads, err := startProcess(filepath.Join(l.bin, "kube-controller-manager"), c.path("kube-controller-manager.log"),
		"--kubeconfig="+kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=200", "--kube-api-burst=400",
		"--controllers=deployment,replicaset,statefulset,job,garbagecollector")
	if err != nil {
		return err
	}
	l.flux = append(l.flux, workloads)

	if err := os.Mkdir(c.path("artifacts"), 0o700); err != nil {
		return err
	}
	storage, err := freeAddress()
	if err != nil {
		return err
	}
	if err := l.startFluxController(ctx, flux.SourceController, kubeconfig,
		"--storage-addr="+storage, "--storage-adv-addr="+storage, "--storage-path="+c.path("artifacts")); err != nil {
		return err
	}
	return l.startFluxController(ctx, flux.HelmController, kubeconfig, "--requeue-dependency=2s")
}

func (l *Lab) startFluxController(ctx context.Context, program, kubeconfig string, flags ...string) error {
	health, err := freeAddress()
	if err != nil {
		return err
	}
	// Each release that is in Helm's wait takes up a worker. Address 0 turns the metrics server off.
	flags = append(flags, "--concurrent=32", "--metrics-addr=0", "--health-addr="+health)
	env := []string{"KUBECONFIG=" + kubeconfig, "TMPDIR=" + l.Management.dir}
	controller, err := startProcessWith(env, program, l.Management.path(filepath.Base(program)+".log"), flags...)
	if err != nil {
		return err
	}
	l.flux = append(l.flux, controller)
	return controller.await(ctx, func(ctx context.Context) error {
		response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, "http://"+health+"/readyz", nil)))
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
}

func (c *Cluster) applyFolder(dir string) error {
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, file := range files {
		manifest, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return err
		}
		if err := c.Apply(manifest); err != nil {
			return fmt.Errorf("%s: %w", file.Name(), err)
		}
	}
	return nil
}
