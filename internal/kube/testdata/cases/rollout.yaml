# A rolling update of one replica: the old Pod serves, and the new one is not ready.
call: Check Deployment/web
objects:
  Deployment/web: {spec: *web, status: {observedGeneration: 1, replicas: 2, updatedReplicas: 1, readyReplicas: 1}}
  Pod/web-old: {metadata: {ownerReferences: *ofWeb, labels: {pod-template-hash: old}}, spec: *onHost, status: *ready}
  Pod/web-new:
    metadata: {ownerReferences: *ofWeb, labels: {pod-template-hash: new}, creationTimestamp: 1m ago}
    spec: *onHost
    status: *creating
cases:
  - name: it moves
    want:
      - {is: Deployment/web PodsNotReady Starting Tolerable, causes: [&starts {is: Pod/web-new ContainerCreating Starting Degraded}]}
  - name: it has stood still for longer than the default deadline
    patch: {Pod/web-new: {metadata: {creationTimestamp: 11m ago}}}
    want: [{is: Deployment/web PodsNotReady Starting Degraded, causes: [*starts]}]
  - name: its own deadline is longer
    patch: {Pod/web-new: {metadata: {creationTimestamp: 11m ago}}, Deployment/web: {spec: {progressDeadlineSeconds: 1800}}}
    want: [{is: Deployment/web PodsNotReady Starting Tolerable, causes: [*starts]}]
  - name: it says that it has missed its deadline
    patch:
      Deployment/web:
        status:
          conditions:
            - {type: Available, status: "True"}
            - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded, lastTransitionTime: 50m ago}
    want: [{is: Deployment/web PodsNotReady Starting Degraded, since: 50m ago, says: [old Pods serve], causes: [*starts]}]
  - name: the new Pod cannot run
    patch: {Pod/web-new: {status: *lacksImage}}
    want:
      - {is: Deployment/web PodsNotReady Starting Degraded, causes: [{is: Pod/web-new ImagePullBackOff CannotRun Degraded permanent}]}
  - name: the old Pod holds the host's port
    patch:
      Pod/web-new: &portTaken
        spec: {nodeName: null}
        status:
          <<: *unschedulable
          conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "1 node(s) didn't have free ports"}]
    want:
      - is: Deployment/web PodsNotReady Starting Degraded
        causes:
          - is: Pod/web-new Unschedulable CannotRun Degraded
            says: [keeps the old Pod web-old]
            advises: [short outage]
            commands:
              - '-n apps patch deployment web --type=merge -p {"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'
              - -n apps describe pod web-new
  - name: the port is taken, and no Pod is older
    patch: {Pod/web-new: *portTaken, Pod/web-old: {metadata: {labels: {pod-template-hash: new}}}}
    want: &notTheOldPod
      - is: Deployment/web PodsNotReady Starting Degraded
        causes: [{is: Pod/web-new Unschedulable CannotRun Degraded, omits: [old Pod, maxUnavailable]}]
  - name: there is no room, whatever the old Pod does
    patch: {Pod/web-new: {spec: {nodeName: null}, status: *unschedulable}}
    want: *notTheOldPod
  - name: the old Pod holds the volume
    patch: &sharesVolume {Pod/web-old: {spec: *usesData}, Pod/web-new: {spec: {<<: *usesData, nodeName: other}}}
    events: [&held {about: Pod/web-new, reason: FailedAttachVolume, message: Multi-Attach error for volume "pv-1", at: 30s ago}]
    want:
      - is: Deployment/web PodsNotReady Starting Degraded
        causes: [{is: Pod/web-new VolumeAttachedElsewhere CannotRun Degraded, says: [claim data], advises: [Recreate, short outage]}]
  - name: the volume is held, and the strategy is Recreate already
    patch: {<<: *sharesVolume, Deployment/web: {spec: {strategy: {type: Recreate}}}}
    events: [*held]
    want:
      - is: Deployment/web PodsNotReady Starting Degraded
        causes: [{is: Pod/web-new VolumeAttachedElsewhere CannotRun Degraded, omits: [Recreate], commands: [get volumeattachments]}]
