apiVersion: apps/v1
kind: Deployment
metadata:
  name: cni-operator
spec:
  selector:
    matchLabels: {app: cni-operator}
  template:
    metadata:
      labels: {app: cni-operator}
    spec:
      containers:
        - name: operator
          image: example.org/cni-operator:1
