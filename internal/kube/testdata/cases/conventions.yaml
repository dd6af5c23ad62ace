# Kinds that the default check would get wrong without a row of data.
call: Check Cluster.postgresql.cnpg.io/pg
objects:
  Cluster.postgresql.cnpg.io/pg: {status: {phase: Cluster in healthy state, conditions: [&isUp {type: Ready, status: "True"}]}}
  VirtualMachine.kubevirt.io/vm: {spec: {template: {spec: {volumes: [{dataVolume: {name: root}}]}}}, status: {conditions: [*isUp]}}
  DataVolume.cdi.kubevirt.io/root: {status: {phase: Succeeded}}
cases:
  - name: its phase is the sound one
  - name: its phase is any other
    patch: {Cluster.postgresql.cnpg.io/pg: {status: {phase: Waiting for the instances, phaseReason: no primary is elected}}}
    want: [{is: Cluster/pg NotReady CannotRun Degraded, says: [no primary is elected]}]
  - name: one more main condition
    patch: {Cluster.postgresql.cnpg.io/pg: {status: {conditions: [*isUp, {type: ContinuousArchiving, status: "False", reason: Behind}]}}}
    want: [{is: Cluster/pg Behind Crashing Degraded}]
  - name: a flag that is not set
    call: Check BucketClaim.objectstorage.k8s.io/b
    patch: {BucketClaim.objectstorage.k8s.io/b: {}}
    want: [{is: BucketClaim/b NotReady CannotRun Degraded}]
  - name: a flag that is set
    call: Check BucketClaim.objectstorage.k8s.io/b
    patch: {BucketClaim.objectstorage.k8s.io/b: {status: {bucketReady: true}}}
  - name: a condition that is ignored
    call: Check VirtualMachine.kubevirt.io/vm
    patch:
      VirtualMachine.kubevirt.io/vm: {status: {conditions: [*isUp, {type: LiveMigratable, status: "False", message: cannot migrate it}]}}
  - name: a pause that nobody asked for
    call: Check VirtualMachine.kubevirt.io/vm
    patch:
      VirtualMachine.kubevirt.io/vm:
        status: {printableStatus: Paused, conditions: [{type: Ready, status: "False", reason: PausedIOError}]}
    want: [{is: VirtualMachine/vm PausedIOError CannotRun Degraded}]
  - name: what its spec names is at fault
    call: Check VirtualMachine.kubevirt.io/vm
    patch:
      VirtualMachine.kubevirt.io/vm: {status: {conditions: [{type: Ready, status: "False", reason: VMINotExists}]}}
      DataVolume.cdi.kubevirt.io/root: null
    want: [{is: VirtualMachine/vm VMINotExists Crashing Degraded, causes: [{is: DataVolume/root DataVolumeMissing CannotRun Down}]}]
  - name: a custom kind that it owns says more
    call: Check Certificate.cert-manager.io/tls
    patch:
      Certificate.cert-manager.io/tls: {status: {conditions: [{type: Ready, status: "False", reason: DoesNotExist}]}}
      CertificateRequest.cert-manager.io/tls-1:
        metadata: {ownerReferences: [{apiVersion: cert-manager.io/v1, kind: Certificate, name: tls}]}
        status: {conditions: [{type: Ready, status: "False", reason: Failed, message: the issuer refuses}]}
    want:
      - is: Certificate/tls DoesNotExist Crashing Degraded
        causes: [{is: CertificateRequest/tls-1 Failed CannotRun Degraded, says: [the issuer refuses]}]
