# Copied from docs/rbac by `make docs`.
# Reaches a tenant's API through its control-plane Pods. Bind it beside cozy-diagnose, in the same way.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cozy-diagnose-port-forward
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  # A WebSocket opens with get, and SPDY with create.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [get, create]
