# A Ready release is followed to all that it applied. Only faults count.
call: CheckApplied Deployment/web ConfigMap/settings Queue.example.org/q Job/migrate
objects:
  Deployment/web:
    metadata: &applied {labels: {helm.toolkit.fluxcd.io/name: shop, helm.toolkit.fluxcd.io/namespace: apps}}
    spec: *web
    status: *oneReady
  Pod/web-5d8f7c-aaaaa: {metadata: {ownerReferences: *ofWeb}, spec: *onHost, status: *ready}
  ConfigMap/settings: {metadata: *applied}
  Queue.example.org/q: {metadata: *applied}
cases:
  - name: all is well, and the Job has been removed
  - name: the counts are whole between two crashes
    patch: &flaps {Pod/web-5d8f7c-aaaaa: {status: *betweenCrashes}}
    want: &down
      - {is: Deployment/web PodsNotReady Starting Down, causes: [{is: Pod/web-5d8f7c-aaaaa CrashLoopBackOff Crashing Degraded}]}
  - name: an old evicted Pod is left
    patch: {Pod/web-5d8f7c-bbbbb: {metadata: {ownerReferences: *ofWeb}, status: *evicted}}
  - name: scaled to zero
    patch: {Deployment/web: {spec: {replicas: 0}}, Pod/web-5d8f7c-aaaaa: null}
  - name: a rollout moves
    patch:
      Deployment/web: {status: {replicas: 2}}
      Pod/web-5d8f7c-bbbbb: &newPod {metadata: {ownerReferences: *ofWeb, creationTimestamp: 1m ago}, status: *creating}
  - name: a rollout cannot move
    patch: {Deployment/web: {status: {replicas: 2}}, Pod/web-5d8f7c-bbbbb: {<<: *newPod, status: *lacksImage}}
    want:
      - is: Deployment/web PodsNotReady Starting Degraded
        causes: [{is: Pod/web-5d8f7c-bbbbb ImagePullBackOff CannotRun Degraded permanent}]
  - name: objects have been deleted
    patch: {Deployment/web: null, Pod/web-5d8f7c-aaaaa: null, ConfigMap/settings: null}
    want: [{is: Deployment/web DeploymentMissing CannotRun Down}, {is: ConfigMap/settings ConfigMapMissing CannotRun Down}]
  - name: they are only unread
    unread: [Deployment, ConfigMap]
  - name: an object has lost its labels
    patch: {ConfigMap/settings: {metadata: {labels: null}}}
  - name: a custom object reports a failure
    patch: {Queue.example.org/q: {status: {phase: Failed}}}
    want: [{is: Queue/q Failed CannotRun Degraded}]
  - name: a custom object is suspended
    patch: {Queue.example.org/q: {spec: {suspend: true}, status: {phase: Failed}}}
  - name: what it did not apply is down
    patch: {Deployment/other: {spec: *web, status: *noneReady}}
  - name: found by the labels of the release
    call: CheckLabelled HelmRelease/shop
    patch: *flaps
    want: *down
  - name: another release's labels
    call: CheckLabelled HelmRelease/blog
    patch: *flaps
