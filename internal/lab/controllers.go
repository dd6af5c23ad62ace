package lab

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	bootstrapapi "k8s.io/cluster-bootstrap/token/api"
)

const controllersUser = "system:kube-controller-manager"

// StartControllers runs the tenant's CSR approver, CSR signer and token cleaner until StopControllers
// or Reset. A Worker needs them. They are otherwise off, because they would approve a scenario's pending
// CSRs and delete its expired tokens.
func (l *Lab) StartControllers() error {
	if l.controllers != nil {
		return nil
	}
	tenant := l.Tenant
	kubeconfig := tenant.path("controllers.kubeconfig")
	if err := os.WriteFile(kubeconfig, tenant.UserKubeconfig("", controllersUser, mastersGroup), 0o600); err != nil {
		return err
	}
	// With no port there is no health check, so watch the cleaner remove an expired token.
	expired := tokenSecret(NewToken())
	expired.Data[bootstrapapi.BootstrapTokenExpirationKey] = []byte("2020-01-01T00:00:00Z")
	if err := tenant.Load([]*unstructured.Unstructured{Unstructured(expired)}); err != nil {
		return err
	}
	controllers, err := startProcess(filepath.Join(l.bin, "kube-controller-manager"), tenant.path("kube-controller-manager.log"),
		"--kubeconfig="+kubeconfig,
		"--controllers=csrapproving,csrsigning,tokencleaner",
		"--cluster-signing-cert-file="+tenant.path("ca.crt"),
		"--cluster-signing-key-file="+tenant.path("ca.key"),
		"--leader-elect=false",
		"--secure-port=0",
	)
	if err != nil {
		return err
	}
	err = controllers.await(context.Background(), func(ctx context.Context) error {
		_, err := tenant.Client.CoreV1().Secrets(expired.Namespace).Get(ctx, expired.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return nil
		}
		return errors.Join(errors.New("the token cleaner has not run"), err)
	})
	if err != nil {
		controllers.stop()
		return err
	}
	l.controllers = controllers
	return nil
}

// StopControllers ends the tenant's controllers, if they are running.
func (l *Lab) StopControllers() {
	l.controllers.stop()
	l.controllers = nil
}
