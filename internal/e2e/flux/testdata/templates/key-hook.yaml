apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-key
  annotations:
    helm.sh/hook: post-install,post-upgrade
stringData:
  KEY: {{ .Values.password }}
