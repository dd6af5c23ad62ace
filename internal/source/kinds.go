package source

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type Kind struct {
	Group string
	Name  string
	// Version is the one to try first. A live source falls back to whichever the server has.
	Version string
	// Resource is the plural in URLs. When it is empty, a live source asks discovery for it and for the scope.
	Resource      string
	ClusterScoped bool
}

// String gives the name that kubectl and RBAC rules use.
func (k Kind) String() string { return strings.TrimSuffix(cmp.Or(k.Resource, k.Name)+"."+k.Group, ".") }

// Is reports whether both name the same type, in any version.
func (k Kind) Is(other Kind) bool { return k.Group == other.Group && k.Name == other.Name }

// In is the query for a kind's objects in a namespace, or in all if that is empty.
func (k Kind) In(namespace string) Query { return Query{Kind: k, Namespace: namespace} }

// Plural returns the resource that a kind has by Kubernetes' convention.
func Plural(kind string) string {
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind})
	return plural.Resource
}

const (
	groupFluxSource   = "source.toolkit.fluxcd.io"
	groupClusterAPI   = "cluster.x-k8s.io"
	groupBootstrap    = "bootstrap.cluster.x-k8s.io"
	groupControlPlane = "controlplane.cluster.x-k8s.io"
	groupInfra        = "infrastructure.cluster.x-k8s.io"
	groupAdmission    = "admissionregistration.k8s.io"
	groupRBAC         = "rbac.authorization.k8s.io"
)

// access is what the role in docs/rbac/diagnose.yaml grants on a kind in the management cluster.
type access uint8

const (
	get access = 1 << iota
	list
)

// onlyInTenants is for a kind that is read with a tenant's own admin kubeconfig.
const onlyInTenants access = 0

type rowKey struct{ group, name string }

type row struct {
	Kind
	access access
}

// table has the kinds below, in their order, and rows has them by group and name.
var (
	table []row
	rows  = map[rowKey]row{}
)

func namespaced(group, version, name string, needs access) Kind {
	return addRow(row{Kind{Group: group, Version: version, Name: name}, needs})
}

func clusterScoped(group, version, name string, needs access) Kind {
	return addRow(row{Kind{Group: group, Version: version, Name: name, ClusterScoped: true}, needs})
}

func addRow(r row) Kind {
	r.Resource = Plural(r.Name)
	table = append(table, r)
	rows[rowKey{r.Group, r.Name}] = r
	return r.Kind
}

// The kinds that are read without asking discovery first. After a change, `make docs` rewrites the role.
var (
	HelmRelease       = namespaced("helm.toolkit.fluxcd.io", "v2", "HelmRelease", get|list)
	HelmChart         = namespaced(groupFluxSource, "v1", "HelmChart", get|list)
	OCIRepository     = namespaced(groupFluxSource, "v1", "OCIRepository", get|list)
	ExternalArtifact  = namespaced(groupFluxSource, "v1", "ExternalArtifact", get|list)
	HelmRepository    = namespaced(groupFluxSource, "v1", "HelmRepository", get|list)
	GitRepository     = namespaced(groupFluxSource, "v1", "GitRepository", get|list)
	Bucket            = namespaced(groupFluxSource, "v1", "Bucket", get|list)
	ArtifactGenerator = namespaced("source.extensions.fluxcd.io", "v1beta1", "ArtifactGenerator", get|list)
	Kustomization     = namespaced("kustomize.toolkit.fluxcd.io", "v1", "Kustomization", get|list)
	Package           = clusterScoped("cozystack.io", "v1alpha1", "Package", get|list)

	Cluster            = namespaced(groupClusterAPI, "v1beta1", "Cluster", get|list)
	MachineDeployment  = namespaced(groupClusterAPI, "v1beta1", "MachineDeployment", get|list)
	MachinePool        = namespaced(groupClusterAPI, "v1beta1", "MachinePool", get|list)
	MachineSet         = namespaced(groupClusterAPI, "v1beta1", "MachineSet", list)
	Machine            = namespaced(groupClusterAPI, "v1beta1", "Machine", list)
	MachineHealthCheck = namespaced(groupClusterAPI, "v1beta1", "MachineHealthCheck", get|list)

	TalosConfig           = namespaced(groupBootstrap, "v1alpha3", "TalosConfig", get)
	TalosConfigTemplate   = namespaced(groupBootstrap, "v1alpha3", "TalosConfigTemplate", get|list)
	KubeadmConfig         = namespaced(groupBootstrap, "v1beta1", "KubeadmConfig", get)
	KubeadmConfigTemplate = namespaced(groupBootstrap, "v1beta1", "KubeadmConfigTemplate", get|list)
	KamajiControlPlane    = namespaced(groupControlPlane, "v1alpha1", "KamajiControlPlane", get|list)
	TenantControlPlane    = namespaced("kamaji.clastix.io", "v1alpha1", "TenantControlPlane", get)
	DataStore             = clusterScoped("kamaji.clastix.io", "v1alpha1", "DataStore", get|list)

	KubevirtCluster         = namespaced(groupInfra, "v1alpha1", "KubevirtCluster", get|list)
	KubevirtMachine         = namespaced(groupInfra, "v1alpha1", "KubevirtMachine", get)
	KubevirtMachineTemplate = namespaced(groupInfra, "v1alpha1", "KubevirtMachineTemplate", get|list)
	VirtualMachine          = namespaced("kubevirt.io", "v1", "VirtualMachine", get|list)
	VirtualMachineInstance  = namespaced("kubevirt.io", "v1", "VirtualMachineInstance", get|list)
	DataVolume              = namespaced("cdi.kubevirt.io", "v1beta1", "DataVolume", get|list)

	Certificate        = namespaced("cert-manager.io", "v1", "Certificate", get|list)
	Issuer             = namespaced("cert-manager.io", "v1", "Issuer", get|list)
	CertificateRequest = namespaced("cert-manager.io", "v1", "CertificateRequest", get|list)
	Order              = namespaced("acme.cert-manager.io", "v1", "Order", get|list)
	Challenge          = namespaced("acme.cert-manager.io", "v1", "Challenge", get|list)

	ReplicaSet  = namespaced("apps", "v1", "ReplicaSet", get|list)
	Job         = namespaced("batch", "v1", "Job", get|list)
	Deployment  = namespaced("apps", "v1", "Deployment", get|list)
	StatefulSet = namespaced("apps", "v1", "StatefulSet", get|list)
	DaemonSet   = namespaced("apps", "v1", "DaemonSet", get|list)

	Pod          = namespaced("", "v1", "Pod", get|list)
	Service      = namespaced("", "v1", "Service", get|list)
	ConfigMap    = namespaced("", "v1", "ConfigMap", get|list)
	Secret       = namespaced("", "v1", "Secret", get|list)
	Event        = namespaced("", "v1", "Event", list)
	Ingress      = namespaced("networking.k8s.io", "v1", "Ingress", get|list)
	IngressClass = clusterScoped("networking.k8s.io", "v1", "IngressClass", get|list)
	Lease        = namespaced("coordination.k8s.io", "v1", "Lease", onlyInTenants)

	PersistentVolumeClaim = namespaced("", "v1", "PersistentVolumeClaim", get|list)
	ServiceAccount        = namespaced("", "v1", "ServiceAccount", get|list)
	ResourceQuota         = namespaced("", "v1", "ResourceQuota", get|list)
	LimitRange            = namespaced("", "v1", "LimitRange", get|list)
	StorageClass          = clusterScoped("storage.k8s.io", "v1", "StorageClass", get|list)
	PersistentVolume      = clusterScoped("", "v1", "PersistentVolume", get|list)

	CustomResourceDefinition       = clusterScoped("apiextensions.k8s.io", "v1", "CustomResourceDefinition", get|list)
	ValidatingWebhookConfiguration = clusterScoped(groupAdmission, "v1", "ValidatingWebhookConfiguration", get|list)
	MutatingWebhookConfiguration   = clusterScoped(groupAdmission, "v1", "MutatingWebhookConfiguration", get|list)
	PolicyBinding                  = clusterScoped(groupAdmission, "v1", "ValidatingAdmissionPolicyBinding", get|list)

	APIService = clusterScoped("apiregistration.k8s.io", "v1", "APIService", get|list)
	Namespace  = clusterScoped("", "v1", "Namespace", get|list)
	Node       = clusterScoped("", "v1", "Node", get)

	CertificateSigningRequest = clusterScoped("certificates.k8s.io", "v1", "CertificateSigningRequest", onlyInTenants)
	ClusterRole               = clusterScoped(groupRBAC, "v1", "ClusterRole", get|list)
	ClusterRoleBinding        = clusterScoped(groupRBAC, "v1", "ClusterRoleBinding", get|list)
)

// WorkloadMonitor is Cozystack's. It is recognised in manifests and not read, so it is not in the table.
var WorkloadMonitor = Kind{Group: "cozystack.io", Name: "WorkloadMonitor"}

// RoleGets reports whether the shipped role may get the kind.
func RoleGets(kind Kind) bool { return accessTo(kind)&get != 0 }

func RoleLists(kind Kind) bool { return accessTo(kind)&list != 0 }

func accessTo(kind Kind) access {
	if known, isKnown := rows[rowKey{kind.Group, kind.Name}]; isKnown {
		return known.access
	}
	if slices.Contains(strings.Fields(appliedKinds[kind.Group]), kind.Name) {
		return get | list
	}
	return 0
}

// KindOf returns the Kind for a reference found in an object or a manifest. The version may be empty.
func KindOf(group, version, name string) Kind {
	if known, isKnown := rows[rowKey{group, name}]; isKnown {
		return known.Kind
	}
	return Kind{Group: group, Version: version, Name: name}
}
