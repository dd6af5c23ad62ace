call: Check PersistentVolumeClaim/data
objects:
  PersistentVolumeClaim/data: {spec: {storageClassName: fast}, status: {phase: Pending}}
  StorageClass/fast: {provisioner: example.org/disks}
cases:
  - name: bound
    patch: {PersistentVolumeClaim/data: {status: {phase: Bound}}}
  - name: nothing says why
    want: &pending [{is: PersistentVolumeClaim/data ClaimPending Starting Degraded, since: 2h ago, says: [nothing says why]}]
  - name: its provisioner fails
    events: [&fails {about: PersistentVolumeClaim/data, reason: ProvisioningFailed, message: no space left}]
    want: [{is: PersistentVolumeClaim/data ProvisioningFailed CannotRun Degraded, says: ["has no volume: no space left"]}]
  - name: its class is missing
    patch: {StorageClass/fast: null}
    want:
      - is: PersistentVolumeClaim/data ClaimPending Starting Degraded
        causes:
          - &noClass {is: StorageClass/fast StorageClassMissing CannotRun Down, says: ["StorageClass fast, which does not exist"], commands: [get storageclasses]}
  - name: classes are unread
    unread: [StorageClass]
    want: *pending
  - name: classes are unread, and an Event says that it is missing
    unread: [StorageClass]
    events: [{<<: *fails, message: storageclass.storage.k8s.io "fast" not found}]
    want: [{is: PersistentVolumeClaim/data ProvisioningFailed Starting Degraded, causes: [*noClass]}]
  - name: it names no class
    patch: {PersistentVolumeClaim/data: {spec: {storageClassName: null}}}
    want: [{is: PersistentVolumeClaim/data StorageClassMissing CannotRun Degraded, says: [none is the default]}]
  - name: it binds on first use, and no Pod uses it
    patch: &bindsLate {StorageClass/fast: {volumeBindingMode: WaitForFirstConsumer}}
    want: [{is: PersistentVolumeClaim/data WaitForFirstConsumer Starting Tolerable}]
  - name: it binds on first use, and waits for its Pod
    patch: {<<: *bindsLate, Pod/app: &user {spec: *usesData, status: *unschedulable}}
    want:
      - {is: PersistentVolumeClaim/data WaitForFirstConsumer Starting Tolerable, causes: [&noRoom {is: Pod/app Unschedulable CannotRun Degraded}]}
  - name: it binds on first use, and only an evicted Pod is left
    patch: {<<: *bindsLate, Pod/app: {spec: *usesData, status: *evicted}}
    want: [{is: PersistentVolumeClaim/data WaitForFirstConsumer Starting Tolerable}]
  - name: its Pod does not wait for one that binds on first use
    call: Check Pod/app
    patch: {<<: *bindsLate, Pod/app: *user}
    want: [*noRoom]
  - name: its Pod waits for one that binds at once
    call: Check Pod/app
    patch: {Pod/app: *user}
    want: [{<<: *noRoom, causes: *pending}]
  - name: its Pod waits for one that binds on first use, and fails to
    call: Check Pod/app
    patch: {<<: *bindsLate, Pod/app: *user}
    events: [*fails]
    want: [{<<: *noRoom, causes: [{is: PersistentVolumeClaim/data ProvisioningFailed CannotRun Degraded}]}]
  - name: its Pod waits for one that does not exist
    call: Check Pod/app
    patch: {Pod/app: *user, PersistentVolumeClaim/data: null}
    want: [{<<: *noRoom, causes: [{is: PersistentVolumeClaim/data PersistentVolumeClaimMissing CannotRun Down}]}]
