call: Check Pod/app
objects:
  Pod/app: {spec: *usesKey, status: *lacksKey}
cases:
  - name: its Secret is missing
    want: &missesKey
      - is: Pod/app CreateContainerConfigError CannotRun Degraded permanent
        causes:
          - {is: Secret/key SecretMissing CannotRun Down, says: ["Pod app needs Secret key, which does not exist"], advises: [Create Secret apps/key]}
  - name: its Secret exists
    patch: {Secret/key: {}}
    want: [{is: Pod/app CreateContainerConfigError CannotRun Degraded permanent}]
  - name: Secrets are unread, and the kubelet names it
    unread: [Secret]
    want: *missesKey
  - name: Secrets are unread, and nothing names it
    unread: [Secret]
    patch: {Pod/app: {status: *creating}}
    want: [{is: Pod/app ContainerCreating Starting Degraded}]
  - name: it is optional
    patch: {Pod/app: {spec: {containers: [{name: main, envFrom: [{secretRef: {name: key, optional: true}}]}]}, status: *creating}}
    want: [{is: Pod/app ContainerCreating Starting Degraded}]
  - name: every way to use one, each once
    patch:
      Pod/app:
        status: *creating
        spec:
          volumes:
            - {name: a, secret: {secretName: mounted}}
            - {name: b, configMap: {name: mounted}}
            - {name: c, projected: {sources: [{secret: {name: projected}}, {configMap: {name: projected}}]}}
            - {name: kube-api-access-x7k2p, projected: {sources: [{configMap: {name: kube-root-ca.crt}}]}}
          initContainers: [{name: first, envFrom: [{configMapRef: {name: whole}}, {secretRef: {name: mounted}}]}]
          containers:
            - name: main
              env: [{name: A, valueFrom: {secretKeyRef: {name: keyed}}}, {name: B, valueFrom: {configMapKeyRef: {name: keyed}}}]
    want:
      - is: Pod/app ContainerCreating Starting Degraded
        causes:
          - is: Secret/mounted SecretMissing CannotRun Down
          - is: ConfigMap/mounted ConfigMapMissing CannotRun Down
          - is: Secret/projected SecretMissing CannotRun Down
          - is: ConfigMap/projected ConfigMapMissing CannotRun Down
          - is: ConfigMap/whole ConfigMapMissing CannotRun Down
          - is: Secret/keyed SecretMissing CannotRun Down
          - is: ConfigMap/keyed ConfigMapMissing CannotRun Down
  - name: it was deleted after the Pod had started
    patch: {Pod/app: {status: *crashing}}
    want: [{is: Pod/app CrashLoopBackOff Crashing Degraded}]
