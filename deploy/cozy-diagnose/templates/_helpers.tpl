{{- define "cozy-diagnose.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Takes the chart's context, and further labels. */}}
{{- define "cozy-diagnose.metadata" -}}
name: {{ .chart.Release.Name | quote }}
namespace: {{ .chart.Release.Namespace | quote }}
labels:
  {{- include "cozy-diagnose.labels" .chart | nindent 2 }}
  {{- range $key, $value := .labels }}
  {{ $key }}: {{ $value | quote }}
  {{- end }}
{{- end }}
