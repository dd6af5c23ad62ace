call: ReadBackend Service/web
objects:
  Service/web: {spec: {selector: {app: web}}}
  Deployment/web: {spec: *web, status: *oneReady}
  Pod/web-5d8f7c-aaaaa: {metadata: {ownerReferences: *ofWeb, labels: {app: web}}, spec: *onHost, status: *ready}
cases:
  - name: one Pod of two works
    patch: {Pod/other: {metadata: {labels: {app: web}}, status: *crashing}}
    result: ready
  - name: its only Pod is between two crashes
    patch: {Pod/web-5d8f7c-aaaaa: {status: *betweenCrashes}}
    want: [{is: Pod/web-5d8f7c-aaaaa CrashLoopBackOff Crashing Degraded}]
  - name: its Deployment is scaled to zero, and an evicted Pod is left
    patch: {Deployment/web: {spec: {replicas: 0}}, Pod/web-5d8f7c-aaaaa: {status: *evicted}}
    want: [{is: Deployment/web ScaledToZero CannotRun Down}]
  - name: the one that is scaled to zero has been replaced
    patch: {Deployment/web: {spec: {replicas: 0}}, Deployment/next: {spec: *web, status: *noneReady}, Pod/web-5d8f7c-aaaaa: null}
    want: [{is: Deployment/next PodsNotReady Starting Down}]
  - name: a LoadBalancer without an address
    call: Check Service/web
    patch: &balanced {Service/web: {spec: {type: LoadBalancer}}}
    want: [{is: Service/web LoadBalancerPending Starting Tolerable}]
  - name: a LoadBalancer whose controller says why
    call: Check Service/web
    patch: *balanced
    events: [{about: Service/web, reason: AllocationFailed, message: no available IPs}]
    want: [{is: Service/web LoadBalancerPending CannotRun Tolerable, says: [no available IPs]}]
  - name: a LoadBalancer with an address
    call: Check Service/web
    patch: {Service/web: {spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}}
  - name: a LoadBalancer with a Warning about its cluster IP
    call: Check Service/web
    patch: *balanced
    events: [{about: Service/web, reason: ClusterIPNotAllocated, message: repairing}]
    want: [{is: Service/web LoadBalancerPending Starting Tolerable}]
