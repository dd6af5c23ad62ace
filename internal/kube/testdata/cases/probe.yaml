# What a probe prints is the container's own output. It is quoted only if every secret in it can be masked.
call: Check Pod/app
objects:
  Pod/app: {spec: {<<: *usesKey, nodeName: host}, status: *unready}
  Secret/key: {data: {password: cTdmTGs5MnhQejRtVnc4Yg==}}
cases:
  - name: the kubelet's own words
    unread: [Secret]
    events: [&http {about: Pod/app, container: main, reason: Unhealthy, message: "Readiness probe failed: HTTP probe failed with statuscode: 404"}]
    want:
      - is: Pod/app Unhealthy Crashing Degraded
        says: ["statuscode: 404"]
        advises: [port and path]
        omits: [withheld, restarts the container]
  - name: output with a secret that is known
    events: [&prints {about: Pod/app, container: main, reason: Unhealthy, message: "Readiness probe failed: cannot use q7fLk92xPz4mVw8b here"}]
    want: [{is: Pod/app Unhealthy Crashing Degraded, says: ["cannot use [redacted] here"], omits: [q7fLk92xPz4mVw8b]}]
  - name: output of a Pod whose Secret is unread
    unread: [Secret]
    events: [*prints]
    want: [{is: Pod/app Unhealthy Crashing Degraded, says: [Readiness probe failed (its output is withheld], omits: [cannot use]}]
  - name: output beneath a release whose values are unread
    secretsUnread: true
    events: [*prints]
    want: [{is: Pod/app Unhealthy Crashing Degraded, says: [withheld], omits: [cannot use]}]
  - name: output of a Pod that is gone, whose values are unread
    call: CheckEvents Pod/app
    patch: {Pod/app: null}
    secretsUnread: true
    events: [*prints]
    want: [{is: Pod/app Unhealthy Starting Degraded, says: [withheld], omits: [cannot use]}]
  - name: the probe that kills it, and not the newer one that follows
    patch: {Pod/app: {status: *crashing}}
    events:
      - {<<: *http, message: "Liveness probe failed: HTTP probe failed with statuscode: 500", at: 4m ago}
      - {about: Pod/app, container: main, normal: true, reason: Killing, message: Container main failed liveness probe, at: 3m ago}
      - *http
    want:
      - {is: Pod/app CrashLoopBackOff Crashing Degraded, says: [Liveness probe failed, restarts the container], omits: [Readiness]}
  - name: a crash refuses the probe by itself
    patch: {Pod/app: {status: *crashing}}
    events:
      - {<<: *http, message: "Liveness probe failed: dial tcp 10.0.0.1:80: connect: connection refused", at: 4m ago}
      - {about: Pod/app, container: main, reason: BackOff, message: Back-off restarting failed container}
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded, omits: [restarts the container]}]
