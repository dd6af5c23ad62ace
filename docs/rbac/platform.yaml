# For someone who has cozy-diagnose in one namespace only. Bind it with a ClusterRoleBinding.
# A healthy verdict needs these: a stopped controller, a stuck Package or a failing source leaves a release looking Ready.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cozy-diagnose-platform
rules:
  # This shows every Deployment's spec, with any plain env values in it.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list]
  - apiGroups: [cozystack.io]
    resources: [packages]
    verbs: [list]
  # These show every source's URL, and every Kustomization's spec, with any variables in postBuild.substitute.
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [buckets, externalartifacts, gitrepositories, helmcharts, helmrepositories, ocirepositories]
    verbs: [list]
  - apiGroups: [source.extensions.fluxcd.io]
    resources: [artifactgenerators]
    verbs: [list]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [list]
  # A release's objects that have no namespace.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses]
    verbs: [list]
