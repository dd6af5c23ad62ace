# An example: a ServiceAccount with both roles across the cluster. Whoever can start a Pod in its
# namespace can read every Secret, so it has a namespace of its own.
apiVersion: v1
kind: Namespace
metadata:
  name: cozy-diagnose
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cozy-diagnose
  namespace: cozy-diagnose
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cozy-diagnose
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cozy-diagnose
subjects:
  - kind: ServiceAccount
    name: cozy-diagnose
    namespace: cozy-diagnose
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cozy-diagnose-port-forward
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cozy-diagnose-port-forward
subjects:
  - kind: ServiceAccount
    name: cozy-diagnose
    namespace: cozy-diagnose
