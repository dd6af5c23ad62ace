//go:build deadlock

package deadlock_test

import (
	"context"
	"encoding/base64"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/lab"
)

// runJob stands in for the scripts of the chart's Jobs.
func (s *story) runJob(ctx context.Context, pod *corev1.Pod) error {
	switch pod.Spec.Containers[0].Name {
	case "write-template":
		return s.writeTemplate(ctx)
	case "write-token":
		return s.writeToken(ctx)
	}
	return nil
}

func (s *story) talosToken(ctx context.Context) (string, error) {
	return s.secretValue(ctx, releaseName+"-talos-secrets", "bootstrapToken")
}

const talosTemplate = `
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata: {name: %[1]s-md0}
spec:
  template:
    spec:
      generateType: none
      data: |
        version: v1alpha1
        machine:
          type: worker
          network: {extraHostEntries: [{ip: %[3]s, aliases: [%[1]s.%[2]s.svc]}]}
        cluster:
          controlPlane: {endpoint: "https://%[1]s.%[2]s.svc:6443"}
          ca: {crt: %[4]s}
          token: %[5]s
`

// writeTemplate needs the control plane's Service, whose address goes into the template.
func (s *story) writeTemplate(ctx context.Context) error {
	if s.templateIsLate.Load() {
		return errors.New("the template is late")
	}
	service, err := shared.Management.Client.CoreV1().Services(s.Namespace).Get(ctx, releaseName, metav1.GetOptions{})
	if err != nil {
		return err
	}
	token, err := s.talosToken(ctx)
	if err != nil {
		return err
	}
	ca := base64.StdEncoding.EncodeToString(s.tenant.CAPEM())
	return s.apply(ctx, talosTemplate, releaseName, s.Namespace, service.Spec.ClusterIP, ca, token)
}

// writeToken needs the control plane's kubeconfig, through which the real script reaches the tenant.
func (s *story) writeToken(ctx context.Context) error {
	if _, err := s.secretValue(ctx, releaseName+"-admin-kubeconfig", "super-admin.svc"); err != nil {
		return err
	}
	token, err := s.talosToken(ctx)
	if err != nil {
		return err
	}
	secret := lab.TokenSecret(token)
	_, err = s.tenant.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource("secrets")).Namespace(secret.GetNamespace()).
		Apply(ctx, secret.GetName(), secret, metav1.ApplyOptions{FieldManager: "hook"})
	if err == nil {
		s.hookRan.Store(true)
	}
	return err
}
