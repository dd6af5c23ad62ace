# An object that no controller has taken up is followed to the release that installed its CRD.
call: Check Queue.example.org/q
objects:
  Queue.example.org/q: {metadata: {generation: 2}, status: {observedGeneration: 1}}
  CustomResourceDefinition.apiextensions.k8s.io/queues.example.org:
    metadata: &operator {labels: {helm.toolkit.fluxcd.io/name: queues, helm.toolkit.fluxcd.io/namespace: apps}}
  Deployment/web: {metadata: *operator, spec: *web, status: *noneReady}
  Pod/web-5d8f7c-aaaaa: {metadata: {ownerReferences: *ofWeb}, spec: *onHost, status: *crashing}
cases:
  - name: its operator is down
    want:
      - is: Queue/q InProgress Starting Degraded
        says: [Its operator is down]
        causes:
          - {is: Deployment/web PodsNotReady Starting Down, causes: [{is: Pod/web-5d8f7c-aaaaa CrashLoopBackOff Crashing Degraded}]}
  - name: what is down belongs to another release
    patch: {Deployment/web: {metadata: {labels: {helm.toolkit.fluxcd.io/name: other}}}}
    want: [{is: Queue/q InProgress Starting Tolerable}]
  - name: its operator is down, and has seen its spec
    patch: {Queue.example.org/q: {status: {observedGeneration: 2}}}
