# What `kubectl cozy-diagnose` reads in the management cluster. Bind it with a ClusterRoleBinding
# for -A, or with a RoleBinding for one namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cozy-diagnose
rules:
  # Flux
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [get, list]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [helmcharts, ocirepositories, externalartifacts]
    verbs: [get]

  # Admin kubeconfigs, tokens and bootstrap data are read by name. Helm's records are listed.
  # This rule makes its holder an administrator of every tenant cluster in scope.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list]

  # Workloads and what they need. Deployments are listed to find helm-controller.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  - apiGroups: [""]
    resources: [configmaps, services, persistentvolumeclaims]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [statefulsets, daemonsets]
    verbs: [get]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list]

  # Cluster API and its providers
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusters, machinedeployments, machinehealthchecks]
    verbs: [get, list]
  - apiGroups: [cluster.x-k8s.io]
    resources: [machinesets, machines]
    verbs: [list]
  - apiGroups: [bootstrap.cluster.x-k8s.io]
    resources: [talosconfigtemplates]
    verbs: [get, list]
  - apiGroups: [bootstrap.cluster.x-k8s.io]
    resources: [talosconfigs, kubeadmconfigs, kubeadmconfigtemplates]
    verbs: [get]
  - apiGroups: [controlplane.cluster.x-k8s.io]
    resources: [kamajicontrolplanes]
    verbs: [get]
  - apiGroups: [kamaji.clastix.io]
    resources: [tenantcontrolplanes]
    verbs: [get]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources: [kubevirtclusters, kubevirtmachines, kubevirtmachinetemplates]
    verbs: [get]
  - apiGroups: [kubevirt.io]
    resources: [virtualmachines]
    verbs: [get]
  - apiGroups: [kubevirt.io]
    resources: [virtualmachineinstances]
    verbs: [list]
  - apiGroups: [cdi.kubevirt.io]
    resources: [datavolumes]
    verbs: [get]

  # The other kinds of the tenant chart that Helm's wait can hang on
  - apiGroups: [cert-manager.io]
    resources: [certificates, issuers]
    verbs: [get]
