# A Pod none of whose containers has run, and one that does not go.
call: Check Pod/app
objects:
  Pod/app: {spec: *onHost, status: *creating}
cases:
  - name: it does not exist
    patch: {Pod/app: null}
    result: absent
  - name: it is unread
    unread: [Pod]
    result: unknown
  - name: only starting
    want: [{is: Pod/app ContainerCreating Starting Degraded, commands: [-n apps describe pod app], omits: [logs]}]
  - name: a mount fails, and then times out
    events:
      - &mountFails {about: Pod/app, reason: FailedMount, message: "MountVolume.SetUp failed: wrong fs type", at: 5m ago}
      - {about: Pod/app, reason: FailedMount, message: "Unable to attach or mount volumes: timed out waiting for the condition"}
    want: [{is: Pod/app FailedMount CannotRun Degraded, says: [wrong fs type], omits: [timed out]}]
  - name: a mount failed, and it has got past that
    events: [*mountFails, {about: Pod/app, normal: true, reason: Pulling}]
    want: [{is: Pod/app ContainerCreating Starting Degraded, omits: [wrong fs type]}]
  - name: it was unschedulable at first
    events: [{about: Pod/app, reason: FailedScheduling, message: 0/3 nodes are available}]
    want: [{is: Pod/app ContainerCreating Starting Degraded}]
  - name: no Node can take it
    patch: {Pod/app: {spec: {nodeName: null}, status: *unschedulable}}
    want: [{is: Pod/app Unschedulable CannotRun Degraded, says: [No Node can take Pod app, Insufficient cpu]}]
  - name: a scheduling gate holds it
    patch:
      Pod/app:
        spec: {nodeName: null}
        status: {conditions: [{type: PodScheduled, status: "False", reason: SchedulingGated}], containerStatuses: []}
    want: [{is: Pod/app SchedulingGated CannotRun Degraded, omits: [No Node can take]}]
  - name: evicted
    patch: {Pod/app: {status: *evicted}}
    want:
      - {is: Pod/app Evicted Crashing Degraded, says: [low on resource, Node host], commands: [-n apps describe pod app, describe node host]}
  - name: shutting down in good time
    patch: {Pod/app: {metadata: {deletionTimestamp: -20s ago}, status: *ready}}
  - name: deleted, and has not gone
    patch: {Pod/app: {metadata: {deletionTimestamp: 20m ago}, status: *ready}}
    want: [{is: Pod/app Terminating Starting Degraded, says: [has not gone]}]
  - name: held by a finalizer
    patch: {Pod/app: {metadata: {deletionTimestamp: 1h ago, finalizers: [example.org/backup]}}}
    want: [{is: Pod/app Finalizer CannotRun Degraded, since: 1h ago, says: [example.org/backup]}]
