# A rollout is sound if its new Pods do become ready, and the next is neither late nor failing.
call: RolloutOf StatefulSet/db
objects:
  StatefulSet/db:
    spec: {replicas: 3}
    status: {observedGeneration: 1, replicas: 3, updatedReplicas: 2, readyReplicas: 2, updateRevision: new}
  Pod/db-0: {metadata: {ownerReferences: *ofDB, labels: {controller-revision-hash: old}}, status: *ready}
  Pod/db-1: {metadata: {ownerReferences: *ofDB, labels: {controller-revision-hash: new}, creationTimestamp: 1m ago}, status: *unready}
  Pod/db-2:
    metadata: {ownerReferences: *ofDB, labels: {controller-revision-hash: new}, creationTimestamp: 4m ago}
    status: {<<: *ready, conditions: [{type: Ready, status: "True", lastTransitionTime: 1m ago}]}
cases:
  - name: slow and sound
    result: under way true, sound true, 1 started, slowest 3m0s
  - name: the next Pod has restarted
    patch: {Pod/db-1: {status: {containerStatuses: [{name: main, restartCount: 1, state: *runs}]}}}
    result: under way true, sound false, 1 started, slowest 3m0s
  - name: the next Pod takes far longer
    patch: {Pod/db-1: {metadata: {creationTimestamp: 7m ago}}}
    result: under way true, sound false, 1 started, slowest 3m0s
  - name: no new Pod has become ready
    patch: {Pod/db-2: null, Pod/db-1: {metadata: {creationTimestamp: 1s ago}}}
    result: under way true, sound false, 0 started, slowest 0s
