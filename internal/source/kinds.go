package source

import (
	"cmp"
	"slices"
	"strings"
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

type row struct {
	Kind
	access access
}

// table has the kinds below, in their order, and rows has them by group and name.
var (
	table []row
	rows  = map[Kind]row{}
)

func define(kind Kind, needs access) Kind {
	table = append(table, row{kind, needs})
	rows[Kind{Group: kind.Group, Name: kind.Name}] = row{kind, needs}
	return kind
}

func namespaced(group, version, name, resource string, needs access) Kind {
	return define(Kind{Group: group, Version: version, Name: name, Resource: resource}, needs)
}

func clusterScoped(group, version, name, resource string, needs access) Kind {
	return define(Kind{Group: group, Version: version, Name: name, Resource: resource, ClusterScoped: true}, needs)
}

// The kinds that are read without asking discovery first. After a change, `make docs` rewrites the role.
var (
	HelmRelease       = namespaced("helm.toolkit.fluxcd.io", "v2", "HelmRelease", "helmreleases", get|list)
	HelmChart         = namespaced(groupFluxSource, "v1", "HelmChart", "helmcharts", get|list)
	OCIRepository     = namespaced(groupFluxSource, "v1", "OCIRepository", "ocirepositories", get|list)
	ExternalArtifact  = namespaced(groupFluxSource, "v1", "ExternalArtifact", "externalartifacts", get|list)
	HelmRepository    = namespaced(groupFluxSource, "v1", "HelmRepository", "helmrepositories", get|list)
	GitRepository     = namespaced(groupFluxSource, "v1", "GitRepository", "gitrepositories", get|list)
	Bucket            = namespaced(groupFluxSource, "v1", "Bucket", "buckets", get|list)
	ArtifactGenerator = namespaced("source.extensions.fluxcd.io", "v1beta1", "ArtifactGenerator", "artifactgenerators", get|list)
	Kustomization     = namespaced("kustomize.toolkit.fluxcd.io", "v1", "Kustomization", "kustomizations", get|list)
	Package           = clusterScoped("cozystack.io", "v1alpha1", "Package", "packages", get|list)

	Cluster            = namespaced(groupClusterAPI, "v1beta1", "Cluster", "clusters", get|list)
	MachineDeployment  = namespaced(groupClusterAPI, "v1beta1", "MachineDeployment", "machinedeployments", get|list)
	MachinePool        = namespaced(groupClusterAPI, "v1beta1", "MachinePool", "machinepools", get|list)
	MachineSet         = namespaced(groupClusterAPI, "v1beta1", "MachineSet", "machinesets", list)
	Machine            = namespaced(groupClusterAPI, "v1beta1", "Machine", "machines", list)
	MachineHealthCheck = namespaced(groupClusterAPI, "v1beta1", "MachineHealthCheck", "machinehealthchecks", get|list)

	TalosConfig           = namespaced(groupBootstrap, "v1alpha3", "TalosConfig", "talosconfigs", get)
	TalosConfigTemplate   = namespaced(groupBootstrap, "v1alpha3", "TalosConfigTemplate", "talosconfigtemplates", get|list)
	KubeadmConfig         = namespaced(groupBootstrap, "v1beta1", "KubeadmConfig", "kubeadmconfigs", get)
	KubeadmConfigTemplate = namespaced(groupBootstrap, "v1beta1", "KubeadmConfigTemplate", "kubeadmconfigtemplates", get|list)

	KamajiControlPlane = namespaced(groupControlPlane, "v1alpha1", "KamajiControlPlane", "kamajicontrolplanes", get|list)
	TenantControlPlane = namespaced("kamaji.clastix.io", "v1alpha1", "TenantControlPlane", "tenantcontrolplanes", get)
	DataStore          = clusterScoped("kamaji.clastix.io", "v1alpha1", "DataStore", "datastores", get|list)

	KubevirtCluster         = namespaced(groupInfra, "v1alpha1", "KubevirtCluster", "kubevirtclusters", get|list)
	KubevirtMachine         = namespaced(groupInfra, "v1alpha1", "KubevirtMachine", "kubevirtmachines", get)
	KubevirtMachineTemplate = namespaced(groupInfra, "v1alpha1", "KubevirtMachineTemplate", "kubevirtmachinetemplates", get|list)
	VirtualMachine          = namespaced("kubevirt.io", "v1", "VirtualMachine", "virtualmachines", get|list)
	VirtualMachineInstance  = namespaced("kubevirt.io", "v1", "VirtualMachineInstance", "virtualmachineinstances", get|list)
	DataVolume              = namespaced("cdi.kubevirt.io", "v1beta1", "DataVolume", "datavolumes", get|list)

	Certificate        = namespaced("cert-manager.io", "v1", "Certificate", "certificates", get|list)
	Issuer             = namespaced("cert-manager.io", "v1", "Issuer", "issuers", get|list)
	CertificateRequest = namespaced("cert-manager.io", "v1", "CertificateRequest", "certificaterequests", get|list)
	Order              = namespaced("acme.cert-manager.io", "v1", "Order", "orders", get|list)
	Challenge          = namespaced("acme.cert-manager.io", "v1", "Challenge", "challenges", get|list)

	ReplicaSet  = namespaced("apps", "v1", "ReplicaSet", "replicasets", get|list)
	Job         = namespaced("batch", "v1", "Job", "jobs", get|list)
	Deployment  = namespaced("apps", "v1", "Deployment", "deployments", get|list)
	StatefulSet = namespaced("apps", "v1", "StatefulSet", "statefulsets", get|list)
	DaemonSet   = namespaced("apps", "v1", "DaemonSet", "daemonsets", get|list)
	Pod         = namespaced("", "v1", "Pod", "pods", get|list)
	Service     = namespaced("", "v1", "Service", "services", get|list)
	ConfigMap   = namespaced("", "v1", "ConfigMap", "configmaps", get|list)
	Secret      = namespaced("", "v1", "Secret", "secrets", get|list)
	Event       = namespaced("", "v1", "Event", "events", list)

	Ingress      = namespaced("networking.k8s.io", "v1", "Ingress", "ingresses", get|list)
	IngressClass = clusterScoped("networking.k8s.io", "v1", "IngressClass", "ingressclasses", get|list)
	Lease        = namespaced("coordination.k8s.io", "v1", "Lease", "leases", onlyInTenants)

	PersistentVolumeClaim = namespaced("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", get|list)
	ServiceAccount        = namespaced("", "v1", "ServiceAccount", "serviceaccounts", get|list)
	ResourceQuota         = namespaced("", "v1", "ResourceQuota", "resourcequotas", get|list)
	LimitRange            = namespaced("", "v1", "LimitRange", "limitranges", get|list)

	StorageClass                   = clusterScoped("storage.k8s.io", "v1", "StorageClass", "storageclasses", get|list)
	PersistentVolume               = clusterScoped("", "v1", "PersistentVolume", "persistentvolumes", get|list)
	CustomResourceDefinition       = clusterScoped("apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions", get|list)
	ValidatingWebhookConfiguration = clusterScoped(groupAdmission, "v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", get|list)
	MutatingWebhookConfiguration   = clusterScoped(groupAdmission, "v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations", get|list)
	PolicyBinding                  = clusterScoped(groupAdmission, "v1", "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", get|list)
	APIService                     = clusterScoped("apiregistration.k8s.io", "v1", "APIService", "apiservices", get|list)

	Namespace                 = clusterScoped("", "v1", "Namespace", "namespaces", get|list)
	Node                      = clusterScoped("", "v1", "Node", "nodes", get)
	CertificateSigningRequest = clusterScoped("certificates.k8s.io", "v1", "CertificateSigningRequest", "certificatesigningrequests", onlyInTenants)
	ClusterRole               = clusterScoped(groupRBAC, "v1", "ClusterRole", "clusterroles", get|list)
	ClusterRoleBinding        = clusterScoped(groupRBAC, "v1", "ClusterRoleBinding", "clusterrolebindings", get|list)
)

// WorkloadMonitor is Cozystack's. It is recognised in manifests and not read, so it is not in the table.
var WorkloadMonitor = Kind{Group: "cozystack.io", Name: "WorkloadMonitor"}

// RoleGets reports whether the shipped role may get the kind.
func RoleGets(kind Kind) bool { return accessTo(kind)&get != 0 }

// RoleLists reports whether the shipped role may list the kind.
func RoleLists(kind Kind) bool { return accessTo(kind)&list != 0 }

func accessTo(kind Kind) access {
	if known, isKnown := rows[Kind{Group: kind.Group, Name: kind.Name}]; isKnown {
		return known.access
	}
	if slices.Contains(strings.Fields(appliedKinds[kind.Group]), kind.Name) {
		return get | list
	}
	return 0
}

// KindOf returns the Kind for a reference found in an object or a manifest. The version may be empty.
func KindOf(group, version, name string) Kind {
	if known, isKnown := rows[Kind{Group: group, Name: name}]; isKnown {
		return known.Kind
	}
	return Kind{Group: group, Version: version, Name: name}
}

// KindOfResource returns the known kind that RBAC rules name so, as in deployments.apps.
func KindOfResource(resource string) (Kind, bool) {
	at := slices.IndexFunc(table, func(known row) bool { return known.String() == resource })
	return table[max(0, at)].Kind, at >= 0
}

// GeneratedSource parses a release's status.helmChart, which is [KIND/]NAMESPACE/NAME. The name is empty if it is not.
func GeneratedSource(helmChart string) (kind Kind, namespace, name string) {
	switch parts := strings.Split(helmChart, "/"); len(parts) {
	case 2:
		return HelmChart, parts[0], parts[1]
	case 3:
		return KindOf(groupFluxSource, "", parts[0]), parts[1], parts[2]
	}
	return HelmChart, "", ""
}
