{{- if (.Values.networkPolicy).enabled }}
{{- /* Kubernetes reads an empty "from" as everyone. */}}
{{- if not .Values.networkPolicy.scrapers }}
{{- fail "set networkPolicy.scrapers to who may scrape the exporter, or networkPolicy.enabled to false" }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cozy-diagnose.metadata" (dict "chart" .) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "cozy-diagnose.labels" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from: {{ toJson .Values.networkPolicy.scrapers }}
      ports:
        - port: metrics
{{- end }}
