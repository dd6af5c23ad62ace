# The default check follows what an object owns.
call: Check Queue.example.org/q
objects:
  Queue.example.org/q: {status: {conditions: [{type: Ready, status: "True"}]}}
  StatefulSet/db:
    metadata: {ownerReferences: &ofQueue [{apiVersion: example.org/v1, kind: Queue, name: q, controller: true}]}
    status: *noneReady
  Pod/db-0: {metadata: {ownerReferences: *ofDB}, spec: *onHost, status: *crashing}
cases:
  - name: it says Ready over a workload that is down
    want:
      - is: Queue/q Current Starting Degraded
        causes: [&down {is: StatefulSet/db PodsNotReady Starting Down, causes: [{is: Pod/db-0 CrashLoopBackOff Crashing Degraded}]}]
  - name: the workload is up
    patch: {StatefulSet/db: {status: *oneReady}, Pod/db-0: {status: *ready}}
  - name: the workload has another owner
    patch: {StatefulSet/db: {metadata: {ownerReferences: [{apiVersion: example.org/v1, kind: Queue, name: other}]}}}
  - name: the workload is scaled to zero
    patch: {StatefulSet/db: {spec: {replicas: 0}}, Pod/db-0: null}
  - name: it is paused
    patch: {Queue.example.org/q: {spec: {paused: true}}}
  - name: its kind is unread
    unread: [Queue]
    want: [{is: Queue/q PodsNotReady Starting Degraded, causes: [*down]}]
  - name: its kind is unread, and the workload is up
    unread: [Queue]
    patch: {StatefulSet/db: {status: *oneReady}, Pod/db-0: {status: *ready}}
    result: unknown
  - name: another custom object lies between
    patch:
      Shard.example.org/s: {metadata: {ownerReferences: *ofQueue}}
      StatefulSet/db: {metadata: {ownerReferences: [{apiVersion: example.org/v1, kind: Shard, name: s}]}}
    want: [{is: Queue/q Current Starting Degraded, causes: [{is: Shard/s Current Starting Degraded, causes: [*down]}]}]
  - name: two objects own each other
    patch: {Queue.example.org/q: {metadata: {ownerReferences: *ofDB}}}
    want: [{is: Queue/q Current Starting Degraded, causes: [*down]}]
  - name: it is Ready, and keeps a Job that failed
    patch:
      <<: &failedJob
        StatefulSet/db: null
        Pod/db-0: null
        Job/migrate: {metadata: {ownerReferences: *ofQueue}, status: {conditions: [{type: Failed, status: "True", reason: DeadlineExceeded}]}}
  - name: it is not Ready, and has a Job that failed
    patch: {<<: *failedJob, Queue.example.org/q: {status: {conditions: [{type: Ready, status: "False", reason: Waiting}]}}}
    want: [{is: Queue/q Waiting Crashing Degraded, causes: [{is: Job/migrate DeadlineExceeded Crashing Degraded}]}]
  - name: it names a failure, and its Pod only waits
    patch:
      Queue.example.org/q: {status: {conditions: [{type: Ready, status: "False", reason: DiskError}]}}
      Pod/db-0: {status: *creating}
    want: [{is: Queue/q DiskError CannotRun Degraded}]
  - name: it names a failure, and its Pod crashes
    patch: {Queue.example.org/q: {status: {conditions: [{type: Ready, status: "False", reason: DiskError}]}}}
    want: [{is: Queue/q DiskError CannotRun Degraded, causes: [*down]}]
