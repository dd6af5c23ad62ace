# The image, with its tag. None is published: docs/monitoring.md says how to build one.
image: ""
imagePullSecrets: []

# How often to diagnose every namespace.
interval: 2m
# More flags for serve-metrics, such as --stuck-after=20m.
extraArgs: []
# Also reach tenants through their control-plane Pods, as is needed where a network policy blocks the direct way.
portForward: true
# More kinds that the exporter may get and list. Those that it may not are left out of a verdict, as notChecked.
#   - {apiGroups: [db.example.org], resources: [databases]}
extraKinds: []

resources:
  requests:
    cpu: 50m
    memory: 128Mi
  limits:
    memory: 512Mi
nodeSelector: {}
tolerations: []

podMonitor:
  enabled: true
  # kube-prometheus-stack selects by label, usually release: <its own release's name>.
  labels: {}

networkPolicy:
  enabled: true
  # Who may reach the metrics, as the "from" of a NetworkPolicy. The default is Cozystack's own vmagent.
  scrapers:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: cozy-monitoring
      podSelector:
        matchLabels:
          app.kubernetes.io/name: vmagent

alerts:
  enabled: true
  # Labels of the PrometheusRule, as for the PodMonitor.
  labels: {}
  blocked:
    for: 5m
    severity: major
  degraded:
    for: 30m
    severity: warning
  unknown:
    for: 30m
    severity: warning
  # Counted from when three intervals have gone by without a complete pass.
  stale:
    for: 10m
    severity: warning
