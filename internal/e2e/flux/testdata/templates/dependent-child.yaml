{{- if not .Values.isChild }}
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: {{ .Release.Name }}-annex
spec:
  interval: 24h
  dependsOn:
    - name: {{ .Release.Name }}
  chart:
    spec:
      chart: {{ .Chart.Name }}
      sourceRef: {kind: HelmRepository, name: shelf}
  values: {isChild: true, tag: "1"}
{{- end }}
