apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-zone
  labels:
    zone: {{ .Values.zone | quote }}
