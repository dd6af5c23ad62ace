# Counts outrank conditions.
call: Check Deployment/web
objects:
  Deployment/web: {spec: *web, status: *noneReady}
  Pod/web-5d8f7c-aaaaa: {metadata: {ownerReferences: *ofWeb}, spec: *onHost, status: *crashing}
cases:
  - name: ready
    patch: {Deployment/web: {status: *oneReady}, Pod/web-5d8f7c-aaaaa: {status: *ready}}
  - name: no ready Pod, though it says Available
    patch: {Deployment/web: {status: {conditions: &available [{type: Available, status: "True"}]}}}
    want: &down
      - is: Deployment/web PodsNotReady Starting Down
        causes: [&crashes {is: Pod/web-5d8f7c-aaaaa CrashLoopBackOff Crashing Degraded}]
  - name: its only Pod is between two crashes
    patch: {Deployment/web: {status: *oneReady}, Pod/web-5d8f7c-aaaaa: {status: *betweenCrashes}}
    want: *down
  - name: no Pod, and nothing says why
    patch: {Pod/web-5d8f7c-aaaaa: null}
    want:
      - {is: Deployment/web PodsNotReady Starting Down, since: 2h ago, says: [0 of its 1 Pods], commands: [-n apps describe deployment web]}
  - name: it can spare the Pod
    patch: {Deployment/web: {spec: {replicas: 4}, status: {replicas: 4, updatedReplicas: 4, readyReplicas: 3, conditions: *available}}}
    want: [{is: Deployment/web PodsNotReady Starting Tolerable, causes: [*crashes]}]
  - name: it cannot spare the Pod
    patch:
      Deployment/web:
        spec: {replicas: 2}
        status: {replicas: 2, updatedReplicas: 2, readyReplicas: 1, conditions: [{type: Available, status: "False", lastTransitionTime: 3h ago}]}
    want: [{is: Deployment/web PodsNotReady Starting Degraded, since: 3h ago, causes: [*crashes]}]
  - name: scaled to zero
    patch: {Deployment/web: {spec: {replicas: 0}}, Pod/web-5d8f7c-aaaaa: null}
    want:
      - {is: Deployment/web ScaledToZero CannotRun Down, says: [scaled to 0], commands: [-n apps scale deployment web --replicas=1]}
  - name: paused before its Pods were replaced
    patch: {Deployment/web: {spec: {paused: true}, status: {updatedReplicas: 0, readyReplicas: 1}}, Pod/web-5d8f7c-aaaaa: {status: *ready}}
    want: [{is: Deployment/web DeploymentPaused CannotRun Degraded, advises: [resume it]}]
  - name: paused with nothing to replace
    patch: {Deployment/web: {spec: {paused: true}, status: *oneReady}, Pod/web-5d8f7c-aaaaa: {status: *ready}}
  - name: unread, over a Pod that crashes
    unread: [Deployment]
    want: *down
  - name: unread, over a Pod that is ready
    unread: [Deployment]
    patch: {Pod/web-5d8f7c-aaaaa: {status: *ready}}
    result: unknown
  - name: its Pods are unread
    unread: [Pod]
    want: [{is: Deployment/web PodsNotReady Starting Down}]
