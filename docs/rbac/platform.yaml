# For someone who has cozy-diagnose in one namespace only. Bind it with a ClusterRoleBinding.
# A healthy verdict needs these: a stopped controller or a stuck Package leaves a release looking Ready.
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
