package provider

import (
	"context"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// contract stands for any provider, and reads only what Cluster API demands of them all.
type contract struct{}

const contractKubeconfigSuffix = "-kubeconfig"

func (contract) findKubeconfig(ctx context.Context, management source.Reader, cluster, _ facts.Ref) KubeconfigLookup {
	return lookUpKubeconfig(ctx, management, capi.SecretBeside(cluster, contractKubeconfigSuffix), []string{"value"})
}

func (contract) readCauses(*Reader, *ControlPlaneObject, *facts.ControlPlane) {}

func (contract) readService(*Reader) {}

func (contract) readTemplate(t *Reader, pool *facts.Pool) facts.Fact[facts.Template] {
	if !pool.Short() && pool.ScalingNote == "" || pool.TemplateRef.IsZero() {
		return facts.Fact[facts.Template]{}
	}
	return facts.Map(read.Exists(t.Management, pool.TemplateRef), func(struct{}) facts.Template { return facts.Template{} })
}
