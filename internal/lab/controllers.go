package lab

import (
	"context"
	"errors"
	"path/filepath"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	bootstrapapi "k8s.io/cluster-bootstrap/token/api"
)

const (
	controllersKubeconfig = "controllers.kubeconfig"
	controllersUser       = "system:kube-controller-manager"
	joinControllers       = "csrapproving,csrsigning,tokencleaner"
)

// StartControllers runs the tenant's CSR approver, CSR signer and token cleaner until StopControllers
// or Reset. A Worker needs them. They are otherwise off, because they would approve a scenario's pending
// CSRs and delete its expired tokens.
func (l *Lab) StartControllers() error {
	if len(l.Tenant.controllers) > 0 {
		return nil
	}
	return l.startTenantControllers(l.Tenant, joinControllers)
}

// StopControllers ends the tenant's controllers, if they are running.
func (l *Lab) StopControllers() { l.Tenant.stopControllers() }

func (l *Lab) startTenantControllers(tenant *Cluster, names string) error {
	// With no port there is no health check, so watch the cleaner remove an expired token.
	expired := tokenSecret(NewToken())
	expired.Data[bootstrapapi.BootstrapTokenExpirationKey] = []byte("2020-01-01T00:00:00Z")
	if err := tenant.Load([]*unstructured.Unstructured{Unstructured(expired)}); err != nil {
		return err
	}
	manager, err := l.startControllerManager(tenant, "--controllers="+names,
		"--cluster-signing-cert-file="+tenant.path("ca.crt"), "--cluster-signing-key-file="+tenant.path("ca.key"))
	if err != nil {
		return err
	}
	err = manager.await(context.Background(), func(ctx context.Context) error {
		_, err := tenant.Client.CoreV1().Secrets(expired.Namespace).Get(ctx, expired.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return nil
		}
		return errors.Join(errors.New("the token cleaner has not run"), err)
	})
	if err != nil {
		tenant.stopControllers()
	}
	return err
}

func (l *Lab) startControllerManager(c *Cluster, flags ...string) (*process, error) {
	flags = append(flags, "--kubeconfig="+c.path(controllersKubeconfig), "--leader-elect=false", "--secure-port=0")
	return c.startController(filepath.Join(l.bin, "kube-controller-manager"), flags...)
}

// startController runs a program with every right in the cluster, until stopControllers.
func (c *Cluster) startController(program string, flags ...string) (*process, error) {
	env := []string{"KUBECONFIG=" + c.path(controllersKubeconfig), "TMPDIR=" + c.dir}
	controller, err := startProcessWith(env, program, c.path(filepath.Base(program)+".log"), flags...)
	if err == nil {
		c.controllers = append(c.controllers, controller)
	}
	return controller, err
}

func (c *Cluster) stopControllers() {
	for _, controller := range c.controllers {
		controller.stop()
	}
	c.controllers = nil
}
