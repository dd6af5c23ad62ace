# This file is put before each one in cases/, which may use its anchors.
#
# A file has a call, objects and cases. An object is named KIND/NAME, or KIND.GROUP/NAME. It is in the namespace "apps"
# and two hours old, unless it says otherwise. A time is written as "5m ago". Each case patches the objects, adds Events,
# and gives the whole tree of problems that it wants. One that wants none is fine. cases_test.go has the fields.
shared:
  owners:
    - &ofWeb [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d8f7c, controller: true}]
    - &ofDB [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]
    - &ofJob [{apiVersion: batch/v1, kind: Job, name: migrate, controller: true}]

  podSpecs:
    - &onHost {nodeName: host, containers: [{name: main, image: "example.org/main:1"}]}
    - &usesKey {containers: [{name: main, envFrom: [{secretRef: {name: key}}]}]}
    - &usesData {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}

  podConditions:
    - &isReady [{type: Ready, status: "True", lastTransitionTime: 2h ago}]
    - &isReadyAgain [{type: Ready, status: "True", lastTransitionTime: 20s ago}]
    - &isUnready [{type: Ready, status: "False", lastTransitionTime: 30m ago}]

  containerStates:
    - &runs {running: {startedAt: 2h ago}}
    - &backsOff {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
    - &exited {terminated: {exitCode: 1, reason: Error, startedAt: 4m ago, finishedAt: 3m ago}}
    - &cannotPull {waiting: {reason: ImagePullBackOff, message: Back-off pulling image}}
    - &creates {waiting: {reason: ContainerCreating}}

  podStatuses:
    - &ready {phase: Running, conditions: *isReady, containerStatuses: [{name: main, ready: true, state: *runs}]}
    - &unready {phase: Running, conditions: *isUnready, containerStatuses: [{name: main, state: *runs}]}
    - &creating {phase: Pending, conditions: *isUnready, containerStatuses: [{name: main, state: *creates}]}
    - &lacksImage {phase: Pending, conditions: *isUnready, containerStatuses: [{name: main, state: *cannotPull}]}
    - &crashing
      phase: Running
      conditions: *isUnready
      containerStatuses: [{name: main, restartCount: 17, state: *backsOff, lastState: *exited}]
    - &betweenCrashes
      phase: Running
      conditions: *isReadyAgain
      containerStatuses:
        - name: main
          ready: true
          restartCount: 700
          state: {running: {startedAt: 20s ago}}
          lastState: {terminated: {exitCode: 1, reason: Error, startedAt: 6m ago, finishedAt: 5m20s ago}}
    - &lacksKey
      phase: Pending
      conditions: *isUnready
      containerStatuses: [{name: main, state: {waiting: {reason: CreateContainerConfigError, message: secret "key" not found}}}]
    - &unschedulable
      phase: Pending
      conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/3 nodes are available: 3 Insufficient cpu"}]
      containerStatuses: []
    - &failed {phase: Failed, conditions: *isUnready, containerStatuses: [{name: main, state: *exited}]}
    - &evicted {phase: Failed, reason: Evicted, message: "The node was low on resource: memory", conditions: [], containerStatuses: []}

  nodeStatuses:
    - &nodeReady {conditions: [{type: Ready, status: "True"}]}
    - &nodeDead
      conditions:
        - {type: Ready, status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status, lastTransitionTime: 40m ago}

  workloads:
    - &web {replicas: 1, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}}}
    - &oneReady {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1}
    - &noneReady {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 0}

