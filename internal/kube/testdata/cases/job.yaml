call: Check Job/migrate
objects:
  Job/migrate: {status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded, lastTransitionTime: 20m ago}]}}
  Pod/migrate-bbbbb: {metadata: {ownerReferences: *ofJob, creationTimestamp: 30m ago}, spec: *onHost, status: *failed}
cases:
  - name: it has completed, after a failure
    patch: {Job/migrate: {status: {conditions: [{type: Complete, status: "True"}]}}}
  - name: the last of its failed Pods
    patch: {Pod/migrate-ccccc: {metadata: {ownerReferences: *ofJob}, status: *failed}}
    want: &failedJob
      - is: Job/migrate BackoffLimitExceeded Crashing Degraded
        since: 20m ago
        causes: [&lastPod {is: Pod/migrate-bbbbb Error Crashing Degraded, commands: [-n apps logs migrate-bbbbb -c main --tail=50]}]
  - name: a later Pod was only evicted
    patch: {Pod/migrate-ccccc: {metadata: {ownerReferences: *ofJob, creationTimestamp: 25m ago}, status: *evicted}}
    want: *failedJob
  - name: its only Pod was evicted
    patch: {Pod/migrate-bbbbb: {status: *evicted}}
    want: [{is: Job/migrate BackoffLimitExceeded Crashing Degraded, causes: [{is: Pod/migrate-bbbbb Evicted Crashing Degraded}]}]
  - name: its Pods are gone, and an Event is left
    patch: {Pod/migrate-bbbbb: null}
    events: [{about: Pod/migrate-bbbbb, reason: Failed, message: "Failed to pull image: manifest unknown", at: 25m ago}]
    want:
      - is: Job/migrate BackoffLimitExceeded Crashing Degraded
        causes: [{is: Pod/migrate-bbbbb Failed CannotRun Degraded, says: [manifest unknown]}]
  - name: its Pods are gone, and only its own Event is left
    patch: {Pod/migrate-bbbbb: null}
    events: [{about: Job/migrate, reason: BackoffLimitExceeded}]
    want: [{is: Job/migrate BackoffLimitExceeded Crashing Degraded}]
  - name: it runs
    patch: {Job/migrate: &active {status: {conditions: null, active: 1}}, Pod/migrate-bbbbb: {status: *ready}}
    want: [{is: Job/migrate JobRunning Starting Tolerable}]
  - name: it is still trying
    patch: {Job/migrate: *active}
    want: [{is: Job/migrate JobRunning Starting Tolerable, causes: [*lastPod]}]
  - name: it cannot start
    patch: {Job/migrate: *active, Pod/migrate-bbbbb: {status: *lacksImage}}
    want:
      - {is: Job/migrate JobRunning Starting Degraded, causes: [{is: Pod/migrate-bbbbb ImagePullBackOff CannotRun Degraded permanent}]}
  - name: a hook whose Job is unread
    call: HookPods Job/migrate
    unread: [Job]
    want: [*lastPod]
  - name: a hook that is a Pod
    call: HookPods Pod/migrate-bbbbb
    want: [*lastPod]
