{{- if .Values.addon }}
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: {{ .Release.Name }}-cni
  labels:
    cozystack.io/target-cluster-name: {{ .Release.Name }}
spec:
  interval: 24h
  timeout: 10m
  chart:
    spec:
      chart: cni
      sourceRef: {kind: HelmRepository, name: charts}
  kubeConfig:
    secretRef: {name: {{ .Release.Name }}-admin-kubeconfig, key: super-admin.svc}
  releaseName: cni
  targetNamespace: cni
  storageNamespace: cni
  install:
    createNamespace: true
    remediation: {retries: -1}
{{- end }}
