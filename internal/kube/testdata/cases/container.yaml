# Of several containers, the one that explains the others is named.
call: Check Pod/app
objects:
  Pod/app: {spec: *onHost, status: *unready}
cases:
  - name: all are ready
    patch: {Pod/app: {status: *ready}}
  - name: it has finished
    patch: {Pod/app: {status: {phase: Succeeded}}}
  - name: it runs and is not ready
    want: [{is: Pod/app NotReady Starting Degraded, since: 30m ago, says: [container main runs but is not ready]}]
  - name: a crash before an unready sidecar
    patch: {Pod/app: {status: {containerStatuses: [{name: proxy, state: *runs}, {name: main, state: *backsOff, lastState: *exited}]}}}
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded, commands: [-n apps logs app -c main --tail=50]}]
  - name: out of memory before a crash
    patch:
      Pod/app:
        status:
          containerStatuses:
            - {name: proxy, state: *backsOff, lastState: *exited}
            - {name: main, state: *backsOff, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}
    want: [{is: Pod/app OOMKilled CannotRun Degraded, says: [container main]}]
  - name: a missing image before a crash
    patch: {Pod/app: {status: {containerStatuses: [{name: main, state: *backsOff, lastState: *exited}, {name: proxy, state: *cannotPull}]}}}
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent}]
  - name: an init container that never ends
    patch:
      Pod/app:
        status:
          phase: Pending
          conditions: &uninitialized [{type: Initialized, status: "False"}]
          initContainerStatuses: [{name: first, state: {terminated: {exitCode: 0}}}, {name: wait, state: *runs}]
          containerStatuses: &held [{name: main, state: {waiting: {reason: PodInitializing}}}]
    want:
      - {is: Pod/app Init Starting Degraded, says: [init container wait has not finished], commands: [-n apps logs app -c wait --tail=50]}
  - name: an init container that crashes
    patch:
      Pod/app:
        status:
          phase: Pending
          conditions: *uninitialized
          initContainerStatuses: [{name: wait, state: *backsOff, lastState: *exited}]
          containerStatuses: *held
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded, says: [container wait exited]}]
  - name: a sidecar among the init containers
    patch:
      Pod/app:
        status:
          initContainerStatuses: [{name: proxy, state: *runs}]
          containerStatuses: [{name: main, ready: true, state: *runs}]
    want: [{is: Pod/app NotReady Starting Degraded, says: [container proxy runs], omits: [init container]}]
  - name: a readiness gate
    patch:
      Pod/app:
        spec: {readinessGates: [{conditionType: example.org/registered}]}
        status: {containerStatuses: [{name: main, ready: true, state: *runs}]}
    want: [{is: Pod/app ReadinessGatesNotReady Starting Degraded, says: [example.org/registered, nothing has set it]}]
