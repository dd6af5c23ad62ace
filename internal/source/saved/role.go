package saved

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
)

// Role says which cluster the input was saved from.
type Role int

const (
	Management Role = iota
	Tenant
)

func (r Role) String() string {
	if r == Tenant {
		return "a tenant"
	}
	return "a management cluster"
}

const tenantSecretNamespace = "kube-system"

// CompleteKinds returns the kinds of which a plain kubectl get save is taken to have every object. A tenant's
// Secrets are complete in kube-system only. The list never grows: old files would then show absences that are not true.
func CompleteKinds(role Role) []source.Kind {
	if role == Tenant {
		return []source.Kind{
			source.Node, source.CertificateSigningRequest, source.Pod, source.ClusterRoleBinding, source.Secret,
		}
	}
	return []source.Kind{
		source.HelmRelease, source.HelmChart, source.OCIRepository, source.ExternalArtifact,
		source.Cluster, source.MachineDeployment, source.MachineSet, source.Machine, source.MachineHealthCheck,
		source.TalosConfig, source.TalosConfigTemplate, source.KubeadmConfig, source.KubeadmConfigTemplate,
		source.KamajiControlPlane, source.TenantControlPlane,
		source.KubevirtCluster, source.KubevirtMachine, source.KubevirtMachineTemplate,
		source.VirtualMachine, source.VirtualMachineInstance, source.DataVolume,
		source.Job, source.Deployment, source.Pod, source.Service, source.ConfigMap, source.Secret, source.Event,
	}
}

func isFluxSource(kind groupKind) bool { return kind.group == source.HelmChart.Group }

// isEntry reports whether the object is of a kind that a report has entries for.
func (o *object) isEntry() bool {
	return o.is(source.HelmRelease) || o.is(source.Cluster) || o.is(source.Package) || o.is(source.Kustomization)
}

// checkRole refuses objects that were evidently saved from the other cluster.
func checkRole(role Role, objects []*object) error {
	sign, cause := managementSign, "the tenant input holds %s, which belongs to a management cluster"
	if role == Management {
		if slices.ContainsFunc(objects, (*object).isEntry) {
			return nil
		}
		sign, cause = tenantSign, "the management input has no HelmRelease but holds %s, as a tenant's does"
	}
	for _, o := range objects {
		if what := sign(o); what != "" {
			return inFile(o.file, damaged.at(o.line, cause+"; the management and tenant files look swapped", what))
		}
	}
	return nil
}

func managementSign(o *object) string {
	switch {
	case o.is(source.Cluster), o.is(source.Machine):
		return "a Cluster API " + o.kind.name
	case o.is(source.HelmRelease) && o.labels["apps.cozystack.io/application.kind"] != "":
		return "the HelmRelease of a Cozystack application"
	}
	return ""
}

func tenantSign(o *object) string {
	switch {
	case o.is(source.Node), o.is(source.CertificateSigningRequest):
		return "a " + o.kind.name
	case isKubeadmBinding(o):
		return "a kubeadm ClusterRoleBinding"
	}
	return ""
}

func isKubeadmBinding(o *object) bool {
	return o.is(source.ClusterRoleBinding) && strings.HasPrefix(o.name, "kubeadm:")
}

// clusterOfNode returns the name of the Cluster that made the object, if it is a Node that one made.
func clusterOfNode(o *object) string {
	if !o.is(source.Node) {
		return ""
	}
	return decoded[metav1.PartialObjectMetadata](o).Annotations["cluster.x-k8s.io/cluster-name"]
}
