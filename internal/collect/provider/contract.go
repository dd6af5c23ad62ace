package provider

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// contract stands for any provider, and reads only what Cluster API demands of them all.
type contract struct{}

const contractKubeconfigSuffix = "-kubeconfig"

// controlPlaneObject has the fields of Cluster API's control-plane contract, in both its versions.
type controlPlaneObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Status   struct {
		Ready          *bool           `json:"ready"`
		Initialized    bool            `json:"initialized"`
		Replicas       int             `json:"replicas"`
		ReadyReplicas  int             `json:"readyReplicas"`
		FailureMessage string          `json:"failureMessage"`
		Conditions     read.Conditions `json:"conditions"`
		Initialization struct {
			ControlPlaneInitialized bool `json:"controlPlaneInitialized"`
		} `json:"initialization"`
	} `json:"status"`
}

func (contract) findKubeconfig(ctx context.Context, management source.Reader, cluster, _ facts.Ref) KubeconfigLookup {
	return lookUpKubeconfig(ctx, management, capi.SecretBeside(cluster, contractKubeconfigSuffix), []string{"value"})
}

func (contract) readBeneath(*Reader, *facts.ControlPlane) {}

func (contract) readService(*Reader) {}

func (contract) readTemplate(t *Reader, pool *facts.Pool) facts.Fact[facts.Template] {
	if !pool.Short() || pool.TemplateRef.IsZero() {
		return facts.Fact[facts.Template]{}
	}
	return facts.Map(read.Exists(t.Management, pool.TemplateRef), func(struct{}) facts.Template { return facts.Template{} })
}
