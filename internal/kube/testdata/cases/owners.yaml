# Owners say whose a Pod is. A failed Pod that was replaced gives no cause.
call: Check Deployment/web
objects:
  Deployment/web: {spec: *web, status: *noneReady}
  Pod/web-5d8f7c-aaaaa: {metadata: {ownerReferences: *ofWeb, creationTimestamp: 30m ago}, spec: *onHost, status: *unready}
cases:
  - name: a failed Job's Pod shares the labels
    patch: {Pod/web-5d8f7c-bbbbb: {metadata: {labels: {app: web}, ownerReferences: *ofJob}, status: *failed}}
    want: &onlyItsOwn
      - {is: Deployment/web PodsNotReady Starting Down, causes: [&own {is: Pod/web-5d8f7c-aaaaa NotReady Starting Degraded}]}
  - name: a Pod that was made by hand shares the labels
    patch: {Pod/web-debug: {metadata: {labels: {app: web}}, status: *crashing}}
    want: *onlyItsOwn
  - name: the Pod of a Deployment with a longer name
    patch:
      Pod/web-api-5d8f7c-bbbbb:
        metadata: {labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-api-5d8f7c}]}
        status: *crashing
    want: *onlyItsOwn
  - name: the input has lost its owner references
    patch: {Pod/web-5d8f7c-aaaaa: {metadata: {ownerReferences: null, labels: {app: web}}}}
    want: *onlyItsOwn
  - name: without an owner, the name alone is not enough
    patch: {Pod/web-5d8f7c-bbbbb: {metadata: {labels: {app: other}}, status: *crashing}}
    want: *onlyItsOwn
  - name: an evicted Pod has been replaced
    patch: {Pod/web-5d8f7c-bbbbb: {metadata: {ownerReferences: *ofWeb, creationTimestamp: 40m ago}, status: *evicted}}
    want: *onlyItsOwn
  - name: the newest Pod was evicted
    patch: {Pod/web-5d8f7c-bbbbb: {metadata: {ownerReferences: *ofWeb, creationTimestamp: 1m ago}, status: *evicted}}
    want: [{is: Deployment/web PodsNotReady Starting Down, causes: [*own, {is: Pod/web-5d8f7c-bbbbb Evicted Crashing Degraded}]}]
  - name: the only Pod was evicted long ago
    patch: {Pod/web-5d8f7c-aaaaa: {metadata: {creationTimestamp: 2h ago}, status: *evicted}}
    want: [{is: Deployment/web PodsNotReady Starting Down}]
  - name: an old Pod is shutting down in good time
    patch: {Pod/web-5d8f7c-bbbbb: {metadata: {ownerReferences: *ofWeb, deletionTimestamp: -20s ago}, status: *crashing}}
    want: *onlyItsOwn
  - name: a name that the API server has cut
    call: Check Job/a-job-whose-name-is-so-long-that-the-names-of-its-pods-are-cut
    patch:
      Job/a-job-whose-name-is-so-long-that-the-names-of-its-pods-are-cut: {status: {active: 1}}
      Pod/a-job-whose-name-is-so-long-that-the-names-of-its-pods-arex7k2p: {status: *lacksImage}
      Pod/a-job-whose-name-is-so-long-that-the-names-of-its-pods-is-x7k2p: {status: *crashing}
    want:
      - is: Job/a-job-whose-name-is-so-long-that-the-names-of-its-pods-are-cut JobRunning Starting Degraded
        causes: [{is: Pod/a-job-whose-name-is-so-long-that-the-names-of-its-pods-arex7k2p ImagePullBackOff CannotRun Degraded permanent}]
