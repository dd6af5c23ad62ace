call: Check Pod/app
objects:
  Pod/app: {spec: *onHost, status: *lacksImage}
cases:
  - name: no Event has the answer of the registry
    want:
      - is: Pod/app ImagePullBackOff CannotRun Degraded permanent
        advises: [Correct the image]
        commands: [-n apps describe pod app]
  - name: the answer of the registry, and not the newer back-off
    events:
      - &notFound {about: Pod/app, container: main, reason: Failed, message: "Failed to pull image: manifest unknown", at: 9m ago}
      - {about: Pod/app, container: main, reason: Failed, message: "Error: ImagePullBackOff"}
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, says: [manifest unknown], omits: [describe]}]
  - name: the answer for another container
    events: [{<<: *notFound, container: proxy}]
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, omits: [manifest unknown]}]
  - name: the answer for an earlier Pod of that name
    events: [{<<: *notFound, at: 3h ago}]
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, omits: [manifest unknown]}]
  - name: its pull Secret is missing
    patch: &needsLogin {Pod/app: {spec: {imagePullSecrets: [{name: login}]}}}
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, says: [pull Secret login does not exist]}]
  - name: its pull Secret exists
    patch: {<<: *needsLogin, Secret/login: {}}
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, omits: [login]}]
  - name: its pull Secret is unread
    patch: *needsLogin
    unread: [Secret]
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, omits: [login]}]
  - name: its pull Secret is unread, and the kubelet misses it
    patch: *needsLogin
    unread: [Secret]
    events: [{about: Pod/app, reason: FailedToRetrieveImagePullSecret, message: "Unable to retrieve some image pull secrets (login)"}]
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, says: [pull Secret login does not exist]}]
  - name: no login would bring a tag that does not exist
    patch: *needsLogin
    events: [*notFound]
    want: [{is: Pod/app ImagePullBackOff CannotRun Degraded permanent, omits: [login]}]
