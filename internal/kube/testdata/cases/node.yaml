# A Pod that is not ready follows its Node.
call: Check Pod/app
objects:
  Pod/app: {spec: *onHost, status: {<<: *ready, conditions: *isUnready}}
  Node/host: {status: *nodeDead}
cases:
  - name: its Node is dead
    want:
      - is: Pod/app Running Starting Degraded
        causes:
          - &dead
            is: Node/host NodeStatusUnknown CannotRun Down
            since: 40m ago
            says: ["is on Node host, which is down", stopped posting]
            commands: [describe node host]
  - name: its Node is ready
    patch: {Node/host: {status: *nodeReady}, Pod/app: {status: *unready}}
    want: [{is: Pod/app NotReady Starting Degraded}]
  - name: its Node is gone
    patch: {Node/host: null, Pod/app: {status: *unready}}
    want: [{is: Pod/app NotReady Starting Degraded}]
  - name: it crashed before its Node died
    patch: {Pod/app: {status: *crashing}}
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded, causes: [*dead]}]
  - name: it cannot finish terminating
    patch: {Pod/app: {metadata: {deletionTimestamp: 30m ago}}}
    want: [{is: Pod/app Terminating Starting Degraded, causes: [*dead]}]
  - name: Nodes are unread, and an Event says that it is lost
    unread: [Node]
    events: [&lost {about: Pod/app, reason: NodeNotReady, message: Node is not ready, at: 30m ago}]
    want: [{is: Pod/app Running Starting Degraded, causes: [{is: Node/host NodeNotReady CannotRun Down, since: 30m ago}]}]
  - name: Nodes are unread, and a kubelet has reported since that Event
    unread: [Node]
    patch: {Pod/app: {status: *crashing}}
    events: [*lost]
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded}]
  - name: the Node by itself
    call: Check Node/host
    want: [{is: Node/host NodeStatusUnknown CannotRun Down, says: [Node host is down]}]
  - name: a volume is held by a Pod on a dead Node
    call: Check Pod/new
    patch:
      Pod/app: {spec: *usesData}
      Pod/new: &successor {spec: {<<: *usesData, nodeName: other}, status: *creating}
    events: [&held {about: Pod/new, reason: FailedAttachVolume, message: Multi-Attach error for volume "pv-1"}]
    want:
      - {is: Pod/new VolumeAttachedElsewhere CannotRun Degraded, says: [claim data], commands: [get volumeattachments], causes: [*dead]}
  - name: a Pod on a dead Node has another volume
    call: Check Pod/new
    patch: {Pod/new: *successor}
    events: [*held]
    want: [{is: Pod/new VolumeAttachedElsewhere CannotRun Degraded}]
