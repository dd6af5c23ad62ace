# The API server does not admit a workload's Pods.
call: Check StatefulSet/db
objects:
  StatefulSet/db: {spec: {replicas: 1}, status: {observedGeneration: 1}}
cases:
  - name: a quota
    events: [&refused {about: StatefulSet/db, reason: FailedCreate, message: "exceeded quota: compute", at: 20m ago}]
    want:
      - is: StatefulSet/db PodsRefused CannotRun Down
        since: 20m ago
        says: [exceeded quota]
        commands: [-n apps describe resourcequotas]
  - name: Pod security
    events: [{<<: *refused, message: violates PodSecurity "restricted"}]
    want: [{is: StatefulSet/db PodsRefused CannotRun Down, advises: [pod-security], commands: [get namespace apps --show-labels]}]
  - name: a missing account
    events: [{<<: *refused, message: serviceaccount "db" not found}]
    want: [{is: StatefulSet/db PodsRefused CannotRun Down, commands: [-n apps get serviceaccounts]}]
  - name: a missing priority class
    events: [{<<: *refused, message: no PriorityClass with name high was found}]
    want: [{is: StatefulSet/db PodsRefused CannotRun Down, commands: [get priorityclasses]}]
  - name: a limit range
    events: [{<<: *refused, message: maximum cpu usage per Container is 1}]
    want: [{is: StatefulSet/db PodsRefused CannotRun Down, commands: [-n apps describe limitranges]}]
  - name: any other rule
    events: [{<<: *refused, message: denied by the policy}]
    want: [{is: StatefulSet/db PodsRefused CannotRun Down, says: [denied by the policy], advises: [change the rule]}]
  - name: a Pod has been created since
    events: [*refused, {about: StatefulSet/db, normal: true, reason: SuccessfulCreate}]
    want: [{is: StatefulSet/db PodsNotReady Starting Down}]
  - name: another workload is refused
    events: [{<<: *refused, about: StatefulSet/db-backup}]
    want: [{is: StatefulSet/db PodsNotReady Starting Down}]
  - name: a Pod explains what is missing
    patch: {Pod/db-0: {metadata: {ownerReferences: *ofDB}, status: *crashing}}
    events: [*refused]
    want: [{is: StatefulSet/db PodsNotReady Starting Down, causes: [{is: Pod/db-0 CrashLoopBackOff Crashing Degraded}]}]
  - name: a Deployment says so itself
    call: Check Deployment/web
    patch:
      Deployment/web:
        spec: *web
        status: {conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate, message: exceeded quota, lastTransitionTime: 1h ago}]}
    want: [{is: Deployment/web PodsRefused CannotRun Down, since: 1h ago}]
  - name: the Event is on a Deployment's ReplicaSet
    call: Check Deployment/web
    patch: {Deployment/web: {spec: *web, status: {observedGeneration: 1}}}
    events: [{<<: *refused, about: ReplicaSet/web-5d8f7c}]
    want: [{is: Deployment/web PodsRefused CannotRun Down}]
  - name: a Job
    call: Check Job/migrate
    patch: {Job/migrate: {status: {ready: 0}}}
    events: [{<<: *refused, about: Job/migrate}]
    want: [{is: Job/migrate PodsRefused CannotRun Degraded permanent}]
  - name: an earlier Job of that name
    call: Check Job/migrate
    patch: {Job/migrate: {metadata: {creationTimestamp: 1m ago}, status: {ready: 0}}}
    events: [{<<: *refused, about: Job/migrate}]
    want: [{is: Job/migrate JobRunning Starting Tolerable}]
