apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-door
spec:
  type: {{ .Values.serviceType | default "ClusterIP" }}
  selector: {app: {{ .Release.Name }}-web}
  ports:
    - port: 8080
