{{- if .Values.alerts.enabled }}
{{- /* Text in backticks is for Prometheus to fill in, not for Helm. */}}
{{- $entry := `{{ $labels.kind }} {{ with $labels.exported_namespace }}{{ . }}/{{ end }}{{ $labels.name }}` }}
{{- $command := `kubectl cozy-diagnose {{ with $labels.exported_namespace }}-n {{ . }} {{ end }}{{ $labels.kind | toLower }}/{{ $labels.name }}` }}
{{- /* The cause is looked up, and is no label: a change of label would make a new alert, and restart its hold. */}}
{{- $cause := `{{ with printf "cozy_diagnose_release_status{cluster='%s',exported_namespace='%s',name='%s',kind='%s',root_cause!=''}" $labels.cluster $labels.exported_namespace $labels.name $labels.kind | query }}Root cause: {{ . | first | label "root_cause" }}. {{ end }}` }}
{{- $object := `{{ with printf "cozy_diagnose_release_cause{cluster='%s',exported_namespace='%s',name='%s',kind='%s'}" $labels.cluster $labels.exported_namespace $labels.name $labels.kind | query }}{{ with first . }}{{ label "cause_kind" . }} {{ with label "cause_namespace" . }}{{ . }}/{{ end }}{{ label "cause_name" . }}: {{ label "reason" . }}. {{ end }}{{ end }}` }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "cozy-diagnose.metadata" (dict "chart" . "labels" .Values.alerts.labels) | nindent 2 }}
spec:
  groups:
    - name: cozy-diagnose
      rules:
        {{- range $verdict := list "blocked" "degraded" "unknown" }}
        {{- $alert := get $.Values.alerts $verdict }}
        - alert: CozyDiagnose{{ title $verdict }}
          expr: max by (cluster, exported_namespace, name, kind) (cozy_diagnose_release_status{verdict="{{ $verdict }}"})
          for: {{ $alert.for }}
          labels:
            severity: {{ $alert.severity }}
            service: cozy-diagnose
            exported_instance: {{ quote `{{ with $labels.exported_namespace }}{{ . }}/{{ end }}{{ $labels.name }}` }}
          annotations:
            {{- if eq $verdict "unknown" }}
            summary: {{ printf "%s cannot be diagnosed" $entry | quote }}
            description: {{ printf "Something that decides its state cannot be read. To see what, run: %s" $command | quote }}
            {{- else }}
            summary: {{ printf "%s is %s" $entry $verdict | quote }}
            description: {{ printf "%s%sFor the evidence and the next steps, run: %s" $cause $object $command | quote }}
            {{- end }}
        {{- end }}
        # absent() would fire in every tenant's own VMAlert. Looking back a day finds an exporter that has died.
        - alert: CozyDiagnoseStale
          expr: >-
            time() - max by (cluster) (max_over_time(cozy_diagnose_last_success_timestamp_seconds[1d]))
            > 3 * max by (cluster) (max_over_time(cozy_diagnose_pass_interval_seconds[1d]))
          for: {{ .Values.alerts.stale.for }}
          labels:
            severity: {{ .Values.alerts.stale.severity }}
            service: cozy-diagnose
            exported_instance: {{ .Release.Namespace }}/{{ .Release.Name }}
          annotations:
            summary: cozy-diagnose is not finishing its passes
            description: >-
              Its other alerts are out of date, or missing. To see why, run:
              kubectl -n {{ .Release.Namespace }} logs deployment/{{ .Release.Name }}
{{- end }}
