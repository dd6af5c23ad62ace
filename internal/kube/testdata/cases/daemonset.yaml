call: Check DaemonSet/logs
objects:
  DaemonSet/logs:
    status: {observedGeneration: 1, desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberReady: 2}
cases:
  - name: ready on every Node
  - name: no Node is meant to run it
    patch: {DaemonSet/logs: {status: {desiredNumberScheduled: 0, currentNumberScheduled: 0, updatedNumberScheduled: 0, numberReady: 0}}}
  - name: it crashes on one Node
    patch:
      DaemonSet/logs: {status: {numberReady: 1}}
      Pod/logs-x7k2p:
        metadata: {ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: logs, controller: true}]}
        spec: *onHost
        status: *crashing
    want:
      - is: DaemonSet/logs PodsNotReady Starting Degraded
        causes: [{is: Pod/logs-x7k2p CrashLoopBackOff Crashing Degraded, says: [the one for Node host]}]
  - name: its rollout has stood still for long
    patch: {DaemonSet/logs: {status: {updatedNumberScheduled: 1}}}
    want: [{is: DaemonSet/logs PodsNotReady Starting Degraded}]
  - name: old Pods are replaced only by hand
    patch: {DaemonSet/logs: {spec: {updateStrategy: {type: OnDelete}}, status: {updatedNumberScheduled: 1}}}
