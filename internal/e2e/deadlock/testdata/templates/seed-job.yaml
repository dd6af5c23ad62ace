# A Job's Pod template cannot change, so every upgrade to another version of the chart fails on this one.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-seed
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: seed
          image: example.org/seed:{{ .Chart.Version }}
