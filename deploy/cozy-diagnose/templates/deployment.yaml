apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "cozy-diagnose.metadata" (dict "chart" .) | nindent 2 }}
spec:
  replicas: 1
  selector:
    matchLabels:
      {{- include "cozy-diagnose.labels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "cozy-diagnose.labels" . | nindent 8 }}
    spec:
      serviceAccountName: {{ .Release.Name | quote }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: exporter
          image: {{ required "set image to the image that you built: see docs/monitoring.md" .Values.image | quote }}
          args:
            - serve-metrics
            - --all-namespaces
            - --listen=:9090
            - --interval={{ .Values.interval }}
            {{- if not .Values.portForward }}
            - --tenant-access=direct
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          ports:
            - name: metrics
              containerPort: 9090
          livenessProbe:
            httpGet:
              path: /healthz
              port: metrics
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: metrics
            timeoutSeconds: 5
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
