package provider

import (
	"cmp"
	"context"
	"errors"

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

// readVM uses the only thing that every infrastructure provider reports.
func (contract) readVM(_ *Reader, worker *facts.Worker) facts.Fact[facts.VM] {
	vm := facts.VM{State: facts.VMRunning, Ref: worker.InfraRef, Since: facts.Latest(worker.Created, worker.InfraReady.Since)}
	if worker.InfraReady.IsFalse() || !worker.Provisioned && !worker.InfraReady.IsTrue() {
		vm.Reason = worker.InfraReady.Reason
		vm.State, vm.Field, vm.Problem = facts.VMNotRunning, "status.conditions[Ready]", cmp.Or(worker.InfraReady.Text(), "not provisioned")
	}
	return facts.Known(vm)
}

func (contract) readTemplate(t *Reader, pool *facts.Pool) facts.Fact[facts.Template] {
	if !pool.Short() || pool.TemplateRef.IsZero() {
		return facts.Fact[facts.Template]{}
	}
	return facts.Map(read.Exists(t.Management, pool.TemplateRef), func(struct{}) facts.Template { return facts.Template{} })
}

func (contract) readJoinConfig(t *Reader, worker *facts.Worker) {
	if worker.Provisioned {
		t.Management.Note("the join credentials of "+worker.Ref.String(), errors.New("only Talos and kubeadm bootstrap data can be judged"))
	}
}

// bootstrapConfig has the status of any provider's bootstrap configuration.
type bootstrapConfig struct {
	Status struct {
		FailureMessage string          `json:"failureMessage"`
		Conditions     read.Conditions `json:"conditions"`
	} `json:"status"`
}

func (t *Reader) explainMissingData(worker *facts.Worker) {
	worker.DataProblem = worker.BootstrapReady.Text()
	if worker.ConfigRef.IsZero() {
		return
	}
	config := read.Get[bootstrapConfig](t.Management, worker.ConfigRef)
	if object, known := config.Get(); known {
		conditions := object.Status.Conditions
		unmet := read.FirstUnmet(conditions.Get("DataSecretAvailable"), conditions.Get("Ready"))
		worker.DataProblem = cmp.Or(object.Status.FailureMessage, unmet.Text(), "no bootstrap controller has acted on it")
	} else if config.IsAbsent() {
		worker.DataProblem = "it does not exist"
	}
}
