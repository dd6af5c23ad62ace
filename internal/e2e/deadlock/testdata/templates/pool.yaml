{{- $pool := printf "%s-md0" .Release.Name }}
{{- $talos := semverCompare ">=2.0.0" .Chart.Version }}
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  name: {{ $pool }}
spec:
  clusterName: {{ .Release.Name }}
  replicas: {{ .Values.workers }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 10, maxUnavailable: 1}
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: {{ .Release.Name }}
      cluster.x-k8s.io/deployment-name: {{ $pool }}
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: {{ .Release.Name }}
        cluster.x-k8s.io/deployment-name: {{ $pool }}
    spec:
      clusterName: {{ .Release.Name }}
      version: v1.34.3
      bootstrap:
        configRef:
          apiVersion: bootstrap.cluster.x-k8s.io/{{ ternary "v1alpha3" "v1beta1" $talos }}
          kind: {{ ternary "TalosConfigTemplate" "KubeadmConfigTemplate" $talos }}
          name: {{ $pool }}
      infrastructureRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: KubevirtMachineTemplate
        name: {{ $pool }}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtMachineTemplate
metadata:
  name: {{ $pool }}
spec:
  template:
    spec:
      virtualMachineBootstrapCheck: {checkStrategy: none}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: {{ $pool }}
spec:
  clusterName: {{ .Release.Name }}
  nodeStartupTimeout: 10m
  maxUnhealthy: 50%
  selector:
    matchLabels:
      cluster.x-k8s.io/deployment-name: {{ $pool }}
