apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: {{ .Release.Name }}-md0
  annotations:
    helm.sh/resource-policy: keep
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration: {criSocket: "unix:///run/containerd/containerd.sock"}
