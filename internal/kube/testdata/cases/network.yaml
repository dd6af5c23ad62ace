# A Node without a network follows the network plugin's Pod on that Node, which does not follow it back.
call: Check Pod/app
objects:
  Pod/app: {spec: *onHost, status: *creating}
  Node/host:
    status: {conditions: [{type: Ready, status: "False", reason: KubeletNotReady, message: "NetworkReady=false: cni plugin not initialized"}]}
  Pod/cilium-x7k2p:
    metadata: {ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: cilium, controller: true}]}
    spec: *onHost
    status: *crashing
cases:
  - name: the agent on its Node crashes
    want:
      - is: Pod/app ContainerCreating Starting Degraded
        causes:
          - is: Node/host NetworkNotReady CannotRun Degraded
            causes: [&agent {is: Pod/cilium-x7k2p CrashLoopBackOff Crashing Degraded, says: [the one for Node host]}]
  - name: the agent on another Node crashes
    patch: {Pod/cilium-x7k2p: {spec: {nodeName: other}}}
    want: &noAgent
      - is: Pod/app ContainerCreating Starting Degraded
        causes: [{is: Node/host NetworkNotReady CannotRun Degraded, commands: [get daemonsets --all-namespaces]}]
  - name: another DaemonSet crashes there
    patch:
      Pod/cilium-x7k2p: null
      Pod/logs-x7k2p: {metadata: {ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: logs}]}, spec: *onHost, status: *crashing}
    want: *noAgent
  - name: the agent itself
    call: Check Pod/cilium-x7k2p
    want: [*agent]
  - name: a Pod on the host's network
    patch: {Pod/app: {spec: {hostNetwork: true}}}
    want: [{is: Pod/app ContainerCreating Starting Degraded}]
  - name: the runtime is down too
    patch:
      Node/host:
        status: {conditions: [{type: Ready, status: "False", reason: KubeletNotReady, message: "PLEG is not healthy, NetworkReady=false"}]}
    want: [{is: Pod/app ContainerCreating Starting Degraded, causes: [{is: Node/host KubeletNotReady CannotRun Down}]}]
  - name: the Node is ready, and the Pod gets no sandbox
    patch: {Node/host: {status: *nodeReady}}
    events: [{about: Pod/app, reason: FailedCreatePodSandBox, message: unable to connect to the agent}]
    want: [{is: Pod/app FailedCreatePodSandBox CannotRun Degraded, causes: [*agent]}]
  - name: the Node is ready, and the Pod only starts
    patch: {Node/host: {status: *nodeReady}}
    want: [{is: Pod/app ContainerCreating Starting Degraded}]
