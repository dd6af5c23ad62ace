{{- $secrets := printf "%s-talos-secrets" .Release.Name }}
{{- $token := printf "%s.%s" (randAlphaNum 6) (randAlphaNum 16) | lower }}
{{- with lookup "v1" "Secret" .Release.Namespace $secrets }}
{{- $token = b64dec .data.bootstrapToken }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $secrets }}
data:
  bootstrapToken: {{ $token | b64enc }}
  bootstrapTokenId: {{ $token | splitList "." | first | b64enc }}
  bootstrapTokenSecret: {{ $token | splitList "." | last | b64enc }}
---
# This Job makes the pool's TalosConfigTemplate, which is therefore not in the manifest.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-talos-reconcile-md0-{{ sha256sum .Chart.Version | trunc 6 }}
spec:
  template:
    metadata:
      labels:
        cozystack.io/talos-reconcile: {{ .Release.Name }}
    spec:
      restartPolicy: Never
      containers:
        - name: write-template
          image: example.org/kubectl:1
          env:
            - {name: GROUP_NAME, value: md0}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-bootstrap-token-tenant
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: write-token
          image: example.org/kubectl:1
          env:
            - name: TOKEN_ID
              valueFrom:
                secretKeyRef: {name: {{ $secrets }}, key: bootstrapTokenId}
            - name: TOKEN_SECRET
              valueFrom:
                secretKeyRef: {name: {{ $secrets }}, key: bootstrapTokenSecret}
