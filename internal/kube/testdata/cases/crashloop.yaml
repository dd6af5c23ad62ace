# A crash loop has one definition, which also holds between two crashes.
call: Check Pod/app
objects:
  Pod/app: {spec: *onHost, status: *crashing}
cases:
  - name: in its back-off
    want:
      - is: Pod/app CrashLoopBackOff Crashing Degraded
        since: 1h ago # Twelve pauses of five minutes.
        says: [container main exited with code 1, restarted 17 times]
        commands: [-n apps logs app -c main --tail=50]
  - name: a short back-off does not date the old restarts
    patch:
      Pod/app:
        status:
          containerStatuses:
            - name: main
              restartCount: 17
              state: {waiting: {reason: CrashLoopBackOff, message: back-off 20s restarting failed container}}
              lastState: *exited
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded, since: 30m ago}]
  - name: ready between two crashes
    patch: {Pod/app: {status: *betweenCrashes}}
    want:
      - is: Pod/app CrashLoopBackOff Crashing Degraded
        since: 2h ago # No earlier than the Pod.
        says: [between two crashes, restarted 700 times]
        commands: [-n apps logs app -c main --tail=50 --previous]
  - name: seen just as it ends again
    patch:
      Pod/app:
        status:
          containerStatuses:
            - {name: main, restartCount: 17, state: *exited, lastState: {terminated: {exitCode: 1, finishedAt: 9m ago}}}
    want: [{is: Pod/app Error Crashing Degraded, since: 1h ago, says: [restarted 17 times]}]
  - name: the restarts ended long ago
    patch:
      Pod/app:
        status:
          conditions: *isReady
          containerStatuses:
            - name: main
              ready: true
              restartCount: 700
              state: {running: {startedAt: 1h ago}}
              lastState: {terminated: {exitCode: 1, startedAt: 66m ago, finishedAt: 65m ago}}
  - name: just recovered, and has well outlasted its last run
    patch:
      Pod/app:
        status:
          conditions: *isReady
          containerStatuses:
            - name: main
              ready: true
              restartCount: 700
              state: {running: {startedAt: 4m ago}}
              lastState: {terminated: {exitCode: 1, startedAt: 9m5s ago, finishedAt: 9m ago}}
  - name: has not yet outlasted its last run
    patch:
      Pod/app:
        status:
          conditions: *isReady
          containerStatuses:
            - name: main
              ready: true
              restartCount: 700
              state: {running: {startedAt: 4m ago}}
              lastState: {terminated: {exitCode: 1, startedAt: 14m ago, finishedAt: 9m ago}}
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded}]
  - name: restarted at once, after a long run
    patch:
      Pod/app:
        status:
          conditions: *isReadyAgain
          containerStatuses:
            - name: main
              ready: true
              restartCount: 700
              state: {running: {startedAt: 20s ago}}
              lastState: {terminated: {exitCode: 1, startedAt: 1h ago, finishedAt: 22s ago}}
  - name: its host was restarted
    patch:
      Pod/app:
        status:
          conditions: *isReadyAgain
          containerStatuses:
            - name: main
              ready: true
              restartCount: 700
              state: {running: {startedAt: 20s ago}}
              lastState: {terminated: {exitCode: 255, reason: Unknown, startedAt: 1h ago, finishedAt: 5m ago}}
  - name: a few restarts while it started
    patch:
      Pod/app:
        status:
          conditions: *isReadyAgain
          containerStatuses: [{name: main, ready: true, restartCount: 5, state: {running: {startedAt: 20s ago}}, lastState: *exited}]
  - name: unready, and its last exit is long past
    patch:
      Pod/app:
        status:
          containerStatuses:
            - {name: main, restartCount: 700, state: {running: {startedAt: 1h ago}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: 65m ago}}}
    want: [{is: Pod/app NotReady Starting Degraded, omits: [OOMKilled, memory, --previous]}]
  - name: out of memory
    patch:
      Pod/app:
        status:
          containerStatuses:
            - {name: main, restartCount: 40, state: *backsOff, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}
    want:
      - is: Pod/app OOMKilled CannotRun Degraded
        says: [restarted 40 times]
        advises: [out of memory, Raise its limit]
        commands: [-n apps logs app -c main --tail=50]
