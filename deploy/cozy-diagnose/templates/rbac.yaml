# This account can read every Secret in the cluster, and so can whoever may start a Pod in its namespace.
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "cozy-diagnose.metadata" (dict "chart" .) | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Name }}-exporter
  labels:
    {{- include "cozy-diagnose.labels" . | nindent 4 }}
rules:
  {{- (.Files.Get "rbac/diagnose.yaml" | fromYaml).rules | toYaml | nindent 2 }}
  {{- if .Values.portForward }}
  {{- (.Files.Get "rbac/port-forward.yaml" | fromYaml).rules | toYaml | nindent 2 }}
  {{- end }}
  {{- range .Values.extraKinds }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: [get, list]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ .Release.Name }}-exporter
  labels:
    {{- include "cozy-diagnose.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .Release.Name }}-exporter
subjects:
  - kind: ServiceAccount
    name: {{ .Release.Name | quote }}
    namespace: {{ .Release.Namespace | quote }}
