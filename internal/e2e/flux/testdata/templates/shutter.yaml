apiVersion: kiosk.example.org/{{ .Values.shutterVersion | default "v1" }}
kind: Shutter
metadata:
  name: {{ .Release.Name }}-front
