package lab

import (
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// ClusterAPI has the paths of Cluster API's real controllers, as .ci/tool installs them. The kinds of Cozystack's
// other providers are served too, and the test must stand in for their controllers.
type ClusterAPI struct{ Core, KubeadmBootstrap string }

// contractLabel, followed by a version of Cluster API's contract, names the CRD's version that follows it.
const contractLabel = "cluster.x-k8s.io/"

func (c *Cluster) startClusterAPI(ctx context.Context, programs ClusterAPI) error {
	if err := requireOnlyLoopback(); err != nil {
		return err
	}
	var providers []CRD
	for _, kind := range providerKinds {
		crd := CRDOf(kind)
		crd.provider = true
		providers = append(providers, crd)
	}
	err := errors.Join(c.InstallCRDs(providers...), c.startClusterAPIController(ctx, programs.Core, "cluster-api"))
	if err != nil {
		return err
	}
	return c.startClusterAPIController(ctx, programs.KubeadmBootstrap, "bootstrap-kubeadm")
}

// requireOnlyLoopback fails if Cluster API's webhook servers, which listen on every interface, could be reached.
func requireOnlyLoopback() error {
	addresses, err := net.InterfaceAddrs()
	if err != nil {
		return err
	}
	for _, address := range addresses {
		if network, isIP := address.(*net.IPNet); !isIP || !network.IP.IsLoopback() {
			return fmt.Errorf("the webhooks of Cluster API would listen on %s, so run this under .ci/loopback-only", address)
		}
	}
	return nil
}

// startClusterAPIController runs one controller, with its conversion and admission webhooks.
func (c *Cluster) startClusterAPIController(ctx context.Context, program, provider string) error {
	address, err := freeAddress()
	if err != nil {
		return err
	}
	crds, err := readCRDs(program)
	if err != nil {
		return err
	}
	for _, crd := range crds {
		crd.Labels = map[string]string{contractLabel + "v1beta1": "v1beta1", contractLabel + "v1beta2": "v1beta2"}
		crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{
			Strategy: apiextensionsv1.WebhookConverter,
			Webhook: &apiextensionsv1.WebhookConversion{
				ConversionReviewVersions: []string{"v1"},
				ClientConfig: &apiextensionsv1.WebhookClientConfig{
					URL: new("https://" + address + "/convert"), CABundle: c.ca.Cert,
				},
			},
		}
	}
	if err := c.applyCRDs(ctx, crds); err != nil {
		return err
	}
	if err := c.applyWebhooks(program, address); err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(address)
	// The API server's own certificate is good for any loopback port.
	return c.startOperator(ctx, program, "cluster.x-k8s.io/provider: "+provider,
		"--webhook-port="+port, "--webhook-cert-dir="+c.dir,
		"--webhook-cert-name=serving.crt", "--webhook-key-name=serving.key", "--diagnostics-address=0",
		"--skip-crd-migration-phases=StorageVersionMigration,CleanupManagedFields")
}

// applyWebhooks points a controller's admission webhooks at its address.
func (c *Cluster) applyWebhooks(program, address string) error {
	// A mutating configuration has every field of a validating one, so the type holds both.
	configurations, err := decodeFile[admissionv1.MutatingWebhookConfiguration](besideProgram(program, "webhooks.yaml"))
	if err != nil {
		return err
	}
	for _, configuration := range configurations {
		configuration.Name = filepath.Base(program)
		for i := range configuration.Webhooks {
			client := &configuration.Webhooks[i].ClientConfig
			*client = admissionv1.WebhookClientConfig{URL: new("https://" + address + *client.Service.Path), CABundle: c.ca.Cert}
		}
	}
	return c.Apply(encodeAll(configurations))
}
