package source

// Kind names a type of object.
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
func (k Kind) String() string {
	name := k.Resource
	if name == "" {
		name = k.Name
	}
	if k.Group == "" {
		return name
	}
	return name + "." + k.Group
}

// Is reports whether both name the same type, in any version.
func (k Kind) Is(other Kind) bool { return k.Group == other.Group && k.Name == other.Name }

const (
	groupFluxSource   = "source.toolkit.fluxcd.io"
	groupClusterAPI   = "cluster.x-k8s.io"
	groupBootstrap    = "bootstrap.cluster.x-k8s.io"
	groupControlPlane = "controlplane.cluster.x-k8s.io"
	groupInfra        = "infrastructure.cluster.x-k8s.io"
	groupRBAC         = "rbac.authorization.k8s.io"
)

var known []Kind

func namespaced(group, version, name, resource string) Kind {
	kind := Kind{Group: group, Version: version, Name: name, Resource: resource}
	known = append(known, kind)
	return kind
}

func clusterScoped(group, name, resource string) Kind {
	kind := Kind{Group: group, Version: "v1", Name: name, Resource: resource, ClusterScoped: true}
	known = append(known, kind)
	return kind
}

// The kinds that are read without asking discovery first.
var (
	HelmRelease      = namespaced("helm.toolkit.fluxcd.io", "v2", "HelmRelease", "helmreleases")
	HelmChart        = namespaced(groupFluxSource, "v1", "HelmChart", "helmcharts")
	OCIRepository    = namespaced(groupFluxSource, "v1", "OCIRepository", "ocirepositories")
	ExternalArtifact = namespaced(groupFluxSource, "v1", "ExternalArtifact", "externalartifacts")

	Cluster            = namespaced(groupClusterAPI, "v1beta1", "Cluster", "clusters")
	MachineDeployment  = namespaced(groupClusterAPI, "v1beta1", "MachineDeployment", "machinedeployments")
	MachineSet         = namespaced(groupClusterAPI, "v1beta1", "MachineSet", "machinesets")
	Machine            = namespaced(groupClusterAPI, "v1beta1", "Machine", "machines")
	MachineHealthCheck = namespaced(groupClusterAPI, "v1beta1", "MachineHealthCheck", "machinehealthchecks")

	TalosConfig           = namespaced(groupBootstrap, "v1alpha3", "TalosConfig", "talosconfigs")
	TalosConfigTemplate   = namespaced(groupBootstrap, "v1alpha3", "TalosConfigTemplate", "talosconfigtemplates")
	KubeadmConfig         = namespaced(groupBootstrap, "v1beta1", "KubeadmConfig", "kubeadmconfigs")
	KubeadmConfigTemplate = namespaced(groupBootstrap, "v1beta1", "KubeadmConfigTemplate", "kubeadmconfigtemplates")

	KamajiControlPlane = namespaced(groupControlPlane, "v1alpha1", "KamajiControlPlane", "kamajicontrolplanes")
	TenantControlPlane = namespaced("kamaji.clastix.io", "v1alpha1", "TenantControlPlane", "tenantcontrolplanes")

	KubevirtCluster         = namespaced(groupInfra, "v1alpha1", "KubevirtCluster", "kubevirtclusters")
	KubevirtMachine         = namespaced(groupInfra, "v1alpha1", "KubevirtMachine", "kubevirtmachines")
	KubevirtMachineTemplate = namespaced(groupInfra, "v1alpha1", "KubevirtMachineTemplate", "kubevirtmachinetemplates")
	VirtualMachine          = namespaced("kubevirt.io", "v1", "VirtualMachine", "virtualmachines")
	VirtualMachineInstance  = namespaced("kubevirt.io", "v1", "VirtualMachineInstance", "virtualmachineinstances")
	DataVolume              = namespaced("cdi.kubevirt.io", "v1beta1", "DataVolume", "datavolumes")

	Certificate = namespaced("cert-manager.io", "v1", "Certificate", "certificates")
	Issuer      = namespaced("cert-manager.io", "v1", "Issuer", "issuers")

	Job         = namespaced("batch", "v1", "Job", "jobs")
	Deployment  = namespaced("apps", "v1", "Deployment", "deployments")
	StatefulSet = namespaced("apps", "v1", "StatefulSet", "statefulsets")
	DaemonSet   = namespaced("apps", "v1", "DaemonSet", "daemonsets")
	Pod         = namespaced("", "v1", "Pod", "pods")
	Service     = namespaced("", "v1", "Service", "services")
	ConfigMap   = namespaced("", "v1", "ConfigMap", "configmaps")
	Secret      = namespaced("", "v1", "Secret", "secrets")
	Event       = namespaced("", "v1", "Event", "events")

	PersistentVolumeClaim = namespaced("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims")

	Namespace                 = clusterScoped("", "Namespace", "namespaces")
	Node                      = clusterScoped("", "Node", "nodes")
	CertificateSigningRequest = clusterScoped("certificates.k8s.io", "CertificateSigningRequest", "certificatesigningrequests")
	ClusterRole               = clusterScoped(groupRBAC, "ClusterRole", "clusterroles")
	ClusterRoleBinding        = clusterScoped(groupRBAC, "ClusterRoleBinding", "clusterrolebindings")
)

// WorkloadMonitor is Cozystack's. It is recognised in manifests and not read, so it is not in the table.
var WorkloadMonitor = Kind{Group: "cozystack.io", Name: "WorkloadMonitor"}

// KindOf returns the Kind for a reference found in an object or a manifest. The version may be empty.
func KindOf(group, version, name string) Kind {
	wanted := Kind{Group: group, Version: version, Name: name}
	for _, kind := range known {
		if kind.Is(wanted) {
			return kind
		}
	}
	return wanted
}
