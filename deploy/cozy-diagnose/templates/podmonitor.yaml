{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "cozy-diagnose.metadata" (dict "chart" . "labels" .Values.podMonitor.labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "cozy-diagnose.labels" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
{{- end }}
