# Only the Events of the last hour are left of a workload.
call: CheckEvents Deployment/web
cases:
  - name: a crash
    events: [&backOff {about: Pod/web-5d8f7c-aaaaa, reason: BackOff, message: Back-off restarting failed container}]
    want: [&crashed {is: Pod/web-5d8f7c-aaaaa BackOff Crashing Degraded, says: ["reported: BackOff: Back-off restarting"]}]
  - name: before the window
    events: [{<<: *backOff, at: 2h ago}]
  - name: another workload's Pod
    events: [{<<: *backOff, about: Pod/web-api-5d8f7c-aaaaa}]
  - name: the Pod is still there, and has recovered
    patch: {Pod/web-5d8f7c-aaaaa: {status: *ready}}
    events: [*backOff]
  - name: what keeps a Pod from running comes before a newer crash
    events: [&noRoom {about: Pod/web-5d8f7c-bbbbb, reason: FailedScheduling, message: Insufficient cpu, at: 9m ago}, *backOff]
    want: [{is: Pod/web-5d8f7c-bbbbb FailedScheduling CannotRun Degraded}]
  - name: that Pod was scheduled after all
    events: [*noRoom, {about: Pod/web-5d8f7c-bbbbb, normal: true, reason: Scheduled, at: 8m ago}, *backOff]
    want: [*crashed]
  - name: its Pods were refused
    events: [{about: ReplicaSet/web-5d8f7c, reason: FailedCreate, message: exceeded quota}]
    want: [{is: ReplicaSet/web-5d8f7c PodsRefused CannotRun Degraded, commands: [-n apps describe resourcequotas]}]
  - name: a StatefulSet's claim
    call: CheckEvents StatefulSet/db
    events:
      - {about: PersistentVolumeClaim/data-db-0, reason: ProvisioningFailed, message: no space, at: 9m ago}
      - {about: PersistentVolumeClaim/data-mydb-0, reason: ProvisioningFailed, message: of another}
      - {about: Pod/db-0, reason: FailedScheduling, message: unbound claims}
    want: [{is: PersistentVolumeClaim/data-db-0 ProvisioningFailed CannotRun Degraded, says: [no space]}]
  - name: a name that the API server has cut
    call: CheckEvents Deployment/a-deployment-whose-name-is-so-long-that-its-hash-is-cut
    events: [{<<: *backOff, about: Pod/a-deployment-whose-name-is-so-long-that-its-hash-is-cut-5dx7k2p}]
    want: [{is: Pod/a-deployment-whose-name-is-so-long-that-its-hash-is-cut-5dx7k2p BackOff Crashing Degraded}]
