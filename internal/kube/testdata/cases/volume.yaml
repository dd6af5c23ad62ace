call: Check PersistentVolumeClaim/data
objects:
  PersistentVolumeClaim/data: {spec: {volumeName: disk}, status: {phase: Pending}}
  PersistentVolume/disk: {status: {phase: Available}}
cases:
  - name: the volume is free
    want: [{is: PersistentVolumeClaim/data ClaimPending Starting Degraded}]
  - name: the volume was another claim's
    patch: {PersistentVolume/disk: {status: {phase: Released}}}
    want:
      - is: PersistentVolumeClaim/data ClaimPending Starting Degraded
        causes: [{is: PersistentVolume/disk VolumeReleased CannotRun Degraded, says: [binds to no other]}]
  - name: the volume is gone
    patch: {PersistentVolume/disk: null}
    want:
      - is: PersistentVolumeClaim/data ClaimPending Starting Degraded
        causes: [{is: PersistentVolume/disk PersistentVolumeMissing CannotRun Down}]
