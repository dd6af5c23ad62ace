apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ .Release.Name }}-till
spec:
  replicas: {{ .Values.replicas | default 1 }}
  selector:
    matchLabels: {app: {{ .Release.Name }}-till}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}-till}
    spec:
      containers:
        - name: till
          image: example.org/till:{{ .Values.tag }}
          readinessProbe:
            tcpSocket: {port: 8080}
            initialDelaySeconds: {{ .Values.startSeconds | default 0 }}
