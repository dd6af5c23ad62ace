# A kind without a check of its own is judged by the words of its status.
call: Check Queue.example.org/q
objects:
  Queue.example.org/q: {status: {conditions: [&isUp {type: Ready, status: "True"}]}}
cases:
  - name: Ready
  - name: no status at all
    patch: {Queue.example.org/q: {status: null}}
  - name: a main condition names a failure
    patch:
      Queue.example.org/q: &broken
        status: {conditions: [{type: Ready, status: "False", reason: SyncFailed, message: the broker refuses us, lastTransitionTime: 1h ago}]}
    want:
      - is: Queue/q SyncFailed CannotRun Degraded
        since: 1h ago
        says: [the broker refuses us]
        commands: [-n apps describe queue.example.org q]
  - name: a main condition is only False
    patch: {Queue.example.org/q: &waits {status: {conditions: [{type: Available, status: "False", reason: Waiting}]}}}
    want: [{is: Queue/q Waiting Crashing Degraded}]
  - name: its error is only in an Event
    patch: {Queue.example.org/q: *waits}
    events: [{about: Queue.example.org/q, reason: NoBroker, message: no broker answers}]
    want: [{is: Queue/q NoBroker Crashing Degraded, says: [no broker answers]}]
  - name: Degraded is True
    patch: {Queue.example.org/q: {status: {conditions: [*isUp, {type: Degraded, status: "True", reason: MirrorLost}]}}}
    want: [{is: Queue/q MirrorLost CannotRun Degraded}]
  - name: Degraded is False
    patch: {Queue.example.org/q: {status: {conditions: [*isUp, {type: Degraded, status: "False", reason: NoErrors}]}}}
  - name: another condition is False
    patch: {Queue.example.org/q: {status: {conditions: [*isUp, &part {type: BackupReady, status: "False", reason: Disabled}]}}}
  - name: that condition stands in for a main one
    patch: {Queue.example.org/q: {status: {conditions: [*part]}}}
    want: [{is: Queue/q Disabled Crashing Degraded}]
  - name: a condition of an older generation
    patch:
      Queue.example.org/q:
        metadata: {generation: 2}
        status: {conditions: [*isUp, {type: Failed, status: "True", observedGeneration: 1}]}
  - name: a controller appends to its conditions
    patch: {Queue.example.org/q: {status: {conditions: [{type: Synced, status: "False"}, {type: Synced, status: "True"}]}}}
  - name: a phase names a failure
    patch: {Queue.example.org/q: {status: {conditions: null, phase: Failed, message: the disk is full}}}
    want: [{is: Queue/q Failed CannotRun Degraded, says: [the disk is full]}]
  - name: a phase only looks like one
    patch: {Queue.example.org/q: {status: {conditions: null, phase: FailoverCompleted}}}
  - name: an error field is set
    patch: {Queue.example.org/q: {status: {error: the disk is full}}}
    want: [{is: Queue/q Error CannotRun Degraded, says: [the disk is full]}]
  - name: a nested part is at fault
    patch: {Queue.example.org/q: {status: {shards: [{state: Running}, {state: Crashed}]}}}
    want: [{is: Queue/q Crashed CannotRun Degraded}]
  - name: the same in its history
    patch: {Queue.example.org/q: {status: {history: [{state: Crashed}]}}}
  - name: paused in its spec
    patch: {Queue.example.org/q: {<<: *waits, spec: {paused: true}}}
  - name: not paused in its spec
    patch: {Queue.example.org/q: {<<: *waits, spec: {paused: false}}}
    want: [{is: Queue/q Waiting Crashing Degraded}]
  - name: scaled to zero
    patch: {Queue.example.org/q: {<<: *waits, spec: {replicas: 0}}}
  - name: hibernated by an annotation
    patch: {Queue.example.org/q: {<<: *waits, metadata: {annotations: {example.org/hibernation: "on"}}}}
  - name: suspended, while Helm would wait for it
    patch: {Queue.example.org/q: {<<: *broken, spec: {suspend: true}}}
    want: [{is: Queue/q SyncFailed CannotRun Tolerable}]
  - name: its controller has yet to see its spec
    patch: {Queue.example.org/q: {metadata: {generation: 2}, status: {observedGeneration: 1}}}
    want: [{is: Queue/q InProgress Starting Tolerable}]
