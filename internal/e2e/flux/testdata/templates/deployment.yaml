apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-web
spec:
  replicas: {{ .Values.replicas | default 1 }}
  selector:
    matchLabels: {app: {{ .Release.Name }}-web}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}-web}
    spec:
      containers:
        - name: web
          image: example.org/web:{{ .Values.tag }}
          readinessProbe:
            tcpSocket: {port: 8080}
            initialDelaySeconds: {{ .Values.startSeconds | default 0 }}
          {{- with .Values.secret }}
          envFrom:
            - secretRef: {name: {{ . }}}
          {{- end }}
