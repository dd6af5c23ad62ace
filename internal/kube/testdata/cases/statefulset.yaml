# A StatefulSet keeps a Pod that is not ready, and a claim, after its spec has been mended.
call: Check StatefulSet/db
objects:
  StatefulSet/db:
    spec: {replicas: 1, template: {spec: {containers: [{name: main, image: "example.org/main:2"}]}}}
    status: {observedGeneration: 1, replicas: 1, updateRevision: new}
  Pod/db-0: {metadata: {ownerReferences: *ofDB, labels: {controller-revision-hash: old}}, spec: *onHost, status: *lacksImage}
cases:
  - name: the image has been corrected
    want:
      - is: StatefulSet/db PodsNotReady Starting Down
        causes:
          - {is: Pod/db-0 PodOutdated CannotRun Degraded permanent, commands: [-n apps delete pod db-0], omits: [Correct the image]}
  - name: the new revision has the same image
    patch: {StatefulSet/db: {spec: {template: {spec: *onHost}}}}
    want: &lacksItsImage
      - is: StatefulSet/db PodsNotReady Starting Down
        causes: [{is: Pod/db-0 ImagePullBackOff CannotRun Degraded permanent, omits: [delete]}]
  - name: the new revision has the same image, and a login
    patch: {StatefulSet/db: {spec: {template: {spec: {<<: *onHost, imagePullSecrets: [{name: login}]}}}}}
    want: &outdated [{is: StatefulSet/db PodsNotReady Starting Down, causes: [{is: Pod/db-0 PodOutdated CannotRun Degraded permanent}]}]
  - name: the Pod is of the new revision
    patch: {Pod/db-0: {metadata: {labels: {controller-revision-hash: new}}}}
    want: *lacksItsImage
  - name: it replaces its Pods in parallel
    patch: {StatefulSet/db: {spec: {podManagementPolicy: Parallel}}}
    want: *lacksItsImage
  - name: the Pod is below the partition
    patch: {StatefulSet/db: {spec: {updateStrategy: {rollingUpdate: {partition: 1}}}}}
    want: *lacksItsImage
  - name: only the old revision needs a missing Secret
    patch: {Pod/db-0: {spec: *usesKey, status: *lacksKey}}
    want: *outdated
  - name: both revisions need a missing Secret
    patch: {Pod/db-0: {spec: *usesKey, status: *lacksKey}, StatefulSet/db: {spec: {template: {spec: *usesKey}}}}
    want:
      - is: StatefulSet/db PodsNotReady Starting Down
        causes:
          - {is: Pod/db-0 CreateContainerConfigError CannotRun Degraded permanent, causes: [{is: Secret/key SecretMissing CannotRun Down}]}
  - name: old Pods are replaced only by hand
    patch: {StatefulSet/db: {spec: {updateStrategy: {type: OnDelete}}, status: {readyReplicas: 1}}, Pod/db-0: {status: *ready}}
  - name: it has no Pods
    patch: {StatefulSet/db: {status: {replicas: 0}}, Pod/db-0: null}
    want: [{is: StatefulSet/db PodsNotReady Starting Down}]
  - name: its claim has a class that the chart no longer names
    patch:
      <<: &claimLacksClass
        PersistentVolumeClaim/data-db-0: {spec: {storageClassName: fast}, status: {phase: Pending}}
        Pod/db-0:
          metadata: {labels: {controller-revision-hash: new}}
          spec: {nodeName: null, volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]}
          status: *unschedulable
      StatefulSet/db: {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: local}}]}}
    want:
      - is: StatefulSet/db PodsNotReady Starting Down
        causes:
          - is: Pod/db-0 Unschedulable CannotRun Degraded
            causes:
              - is: PersistentVolumeClaim/data-db-0 ClaimOutdated CannotRun Degraded
                advises: [no data is lost]
                commands: [-n apps delete persistentvolumeclaim data-db-0, -n apps delete pod db-0]
  - name: the chart still names that class
    patch:
      <<: *claimLacksClass
      StatefulSet/db: {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fast}}]}}
    want:
      - is: StatefulSet/db PodsNotReady Starting Down
        causes:
          - is: Pod/db-0 Unschedulable CannotRun Degraded
            causes:
              - is: PersistentVolumeClaim/data-db-0 ClaimPending Starting Degraded
                causes: [{is: StorageClass/fast StorageClassMissing CannotRun Down}]
