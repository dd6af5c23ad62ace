apiVersion: v1
items:
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop
    namespace: tenant-blue
    uid: 8c5e6357-2f86-4d79-8765-cac0c45acb23
  spec:
    controlPlaneEndpoint:
      host: kubernetes-shop.tenant-blue.example.org
      port: 443
    controlPlaneRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
      kind: KamajiControlPlane
      name: kubernetes-shop
      namespace: tenant-blue
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtCluster
      name: kubernetes-shop
      namespace: tenant-blue
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: ControlPlaneInitialized
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: ControlPlaneReady
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: InfrastructureReady
    controlPlaneReady: true
    infrastructureReady: true
    observedGeneration: 1
    phase: Provisioned
    v1beta2:
      conditions:
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: '* MachineDeployment kubernetes-shop-md0: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 1, spec.replicas is 2)'
        observedGeneration: 1
        reason: NotAvailable
        status: "False"
        type: Available
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: ProbeSucceeded
        status: "True"
        type: RemoteConnectionProbe
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: Ready
        status: "True"
        type: InfrastructureReady
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: Initialized
        status: "True"
        type: ControlPlaneInitialized
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: Available
        status: "True"
        type: ControlPlaneAvailable
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: '* MachineDeployment kubernetes-shop-md0: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 1, spec.replicas is 2)'
        observedGeneration: 1
        reason: NotAvailable
        status: "False"
        type: WorkersAvailable
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotPaused
        status: "False"
        type: Paused
      controlPlane:
        desiredReplicas: 2
        readyReplicas: 2
        replicas: 2
      workers:
        availableReplicas: 0
        desiredReplicas: 2
        readyReplicas: 0
        replicas: 2
        upToDateReplicas: 2
- apiVersion: kamaji.clastix.io/v1alpha1
  kind: DataStore
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: shared
    uid: fa032956-3e10-4243-8f3b-b9e05396450f
  spec:
    driver: etcd
    endpoints:
    - etcd.example.org:2379
- apiVersion: cdi.kubevirt.io/v1beta1
  kind: DataVolume
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    name: kubernetes-shop-md0-w7jjk-bvr5m-disk-system
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: kubevirt.io/v1
      controller: true
      kind: VirtualMachine
      name: kubernetes-shop-md0-w7jjk-bvr5m
      uid: 7a00be72-e862-432d-881f-9326eadcd6fa
    uid: 29ef865f-60f0-403e-80c9-74964af674ff
  spec:
    source:
      http:
        url: https://images.example.org/worker.raw.xz
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: PVC kubernetes-shop-md0-w7jjk-bvr5m-disk-system Bound
      observedGeneration: 1
      reason: Bound
      status: "True"
      type: Bound
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: ""
      observedGeneration: 1
      reason: ""
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: Import Complete
      observedGeneration: 1
      reason: Completed
      status: "False"
      type: Running
    phase: Succeeded
    progress: 100.0%
- apiVersion: cdi.kubevirt.io/v1beta1
  kind: DataVolume
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    name: kubernetes-shop-md0-w7jjk-g2dxp-disk-system
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: kubevirt.io/v1
      controller: true
      kind: VirtualMachine
      name: kubernetes-shop-md0-w7jjk-g2dxp
      uid: b210515f-9f6b-4716-8f69-0147d28e2916
    uid: 5b095799-a183-4f4a-85fe-5601049e32d7
  spec:
    source:
      http:
        url: https://images.example.org/worker.raw.xz
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: PVC kubernetes-shop-md0-w7jjk-g2dxp-disk-system Bound
      observedGeneration: 1
      reason: Bound
      status: "True"
      type: Bound
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: ""
      observedGeneration: 1
      reason: ""
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: Import Complete
      observedGeneration: 1
      reason: Completed
      status: "False"
      type: Running
    phase: Succeeded
    progress: 100.0%
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/name: flux
    name: flux
    namespace: cozy-fluxcd
    uid: 09810da2-6eee-4c0a-8052-cb97bdfe5bb9
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app.kubernetes.io/name: flux
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: flux
      spec:
        containers:
        - args:
          - --watch-all-namespaces=true
          - --log-level=info
          - --watch-label-selector=!sharding.fluxcd.io/key
          image: example.org/helm-controller:1.0
          imagePullPolicy: IfNotPresent
          name: manager
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      lastUpdateTime: "2025-12-12T10:00:00Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      lastUpdateTime: "2025-12-12T10:00:00Z"
      message: ReplicaSet "flux-gjhnfjqw4" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/name: helm-controller-shard0
    name: helm-controller-shard0
    namespace: cozy-fluxcd
    uid: dbeef2af-d7a5-4697-88c9-df975a6fc4a3
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app.kubernetes.io/name: helm-controller-shard0
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: helm-controller-shard0
      spec:
        containers:
        - args:
          - --watch-all-namespaces=true
          - --log-level=info
          - --watch-label-selector=sharding.fluxcd.io/key=shard0
          image: example.org/helm-controller:1.0
          imagePullPolicy: IfNotPresent
          name: manager
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      lastUpdateTime: "2025-12-12T10:00:00Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      lastUpdateTime: "2025-12-12T10:00:00Z"
      message: ReplicaSet "helm-controller-shard0-9zn46dxrq" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      kamaji.clastix.io/component: deployment
      kamaji.clastix.io/name: kubernetes-shop
    name: kubernetes-shop
    namespace: tenant-blue
    uid: b7093ba0-ca0b-4ad2-894e-7acbcaa017c7
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        kamaji.clastix.io/component: deployment
        kamaji.clastix.io/name: kubernetes-shop
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          kamaji.clastix.io/component: deployment
          kamaji.clastix.io/name: kubernetes-shop
      spec:
        containers:
        - image: example.org/kube-apiserver:1.0
          imagePullPolicy: IfNotPresent
          name: kube-apiserver
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: ReplicaSet "kubernetes-shop-97nm4dqhp" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app: kubernetes-shop-cluster-autoscaler
      app.kubernetes.io/managed-by: Helm
      app.kubernetes.io/name: kubernetes-shop-cluster-autoscaler
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop-cluster-autoscaler
    namespace: tenant-blue
    uid: d46c1b9a-09ca-4e70-856d-2fc71ffc9f5a
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: kubernetes-shop-cluster-autoscaler
        app.kubernetes.io/name: kubernetes-shop-cluster-autoscaler
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: kubernetes-shop-cluster-autoscaler
          app.kubernetes.io/name: kubernetes-shop-cluster-autoscaler
      spec:
        containers:
        - image: example.org/cluster-autoscaler:1.0
          imagePullPolicy: IfNotPresent
          name: cluster-autoscaler
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: ReplicaSet "kubernetes-shop-cluster-autoscaler-546tf7rmh" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app: kubernetes-shop-kccm
      app.kubernetes.io/managed-by: Helm
      app.kubernetes.io/name: kubernetes-shop-kccm
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop-kccm
    namespace: tenant-blue
    uid: 40abcb2f-6d18-4363-8200-1ac84fc828ce
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: kubernetes-shop-kccm
        app.kubernetes.io/name: kubernetes-shop-kccm
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: kubernetes-shop-kccm
          app.kubernetes.io/name: kubernetes-shop-kccm
      spec:
        containers:
        - image: example.org/kccm:1.0
          imagePullPolicy: IfNotPresent
          name: kccm
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: ReplicaSet "kubernetes-shop-kccm-82qb47lv7" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app: kubernetes-shop-kcsi-controller
      app.kubernetes.io/managed-by: Helm
      app.kubernetes.io/name: kubernetes-shop-kcsi-controller
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop-kcsi-controller
    namespace: tenant-blue
    uid: ca1ae4c5-085a-4b03-85fc-6e4ac0c2e049
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: kubernetes-shop-kcsi-controller
        app.kubernetes.io/name: kubernetes-shop-kcsi-controller
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: kubernetes-shop-kcsi-controller
          app.kubernetes.io/name: kubernetes-shop-kcsi-controller
      spec:
        containers:
        - image: example.org/kcsi-controller:1.0
          imagePullPolicy: IfNotPresent
          name: kcsi-controller
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      lastUpdateTime: "2026-03-09T06:00:00Z"
      message: ReplicaSet "kubernetes-shop-kcsi-controller-scd2d6cjq" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-03-12T10:00:00Z"
  involvedObject:
    apiVersion: batch/v1
    kind: CronJob
    name: log-rotation
    namespace: tenant-blue
    uid: 42890557-2571-499c-8897-e89f377c1d2f
  kind: Event
  lastTimestamp: "2026-03-12T10:00:00Z"
  message: Saw completed job
  metadata:
    creationTimestamp: "2026-03-12T10:00:00Z"
    name: log-rotation.b2ca8ac9da4b8d60
    namespace: tenant-blue
    uid: 1ad87b26-3b62-429f-8642-4d27f8321903
  reason: SawCompletedJob
  reportingComponent: ""
  reportingInstance: ""
  source: {}
  type: Normal
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: ExternalArtifact
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: cozystack-application-cilium
    namespace: cozy-system
    uid: 5c5deff4-005f-4a9d-8f9b-d29a3e5fda4b
  spec: {}
  status:
    artifact:
      digest: sha256:c396b9bacc9b2cea1508bfeee49bd043707eb1546021761af622aafaec1c4b1d
      lastUpdateTime: "2025-12-12T10:00:00Z"
      path: cozy-system/cozystack-application-cilium.tgz
      revision: latest@sha256:c396b9bacc9b2cea1508bfeee49bd043707eb1546021761af622aafaec1c4b1d
      url: http://artifacts.example.org/cozy-system/cozystack-application-cilium.tgz
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      message: stored artifact
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
    observedGeneration: 1
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: ExternalArtifact
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: cozystack-application-coredns
    namespace: cozy-system
    uid: 635f7a3e-6502-4883-8bd6-76a8c70653bd
  spec: {}
  status:
    artifact:
      digest: sha256:3eacafdd8011b7ccb8c3983844aac82861b9d44ce3b67048ab8f513087fc511b
      lastUpdateTime: "2025-12-12T10:00:00Z"
      path: cozy-system/cozystack-application-coredns.tgz
      revision: latest@sha256:3eacafdd8011b7ccb8c3983844aac82861b9d44ce3b67048ab8f513087fc511b
      url: http://artifacts.example.org/cozy-system/cozystack-application-coredns.tgz
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      message: stored artifact
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
    observedGeneration: 1
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: ExternalArtifact
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: cozystack-application-csi
    namespace: cozy-system
    uid: b5cf6b02-ae4b-4ea3-8854-d6729a5f3f9b
  spec: {}
  status:
    artifact:
      digest: sha256:c48ea3615416c846dc6a0a5a3a0ffb7643448fd79746c09d150a96d4bbc22a13
      lastUpdateTime: "2025-12-12T10:00:00Z"
      path: cozy-system/cozystack-application-csi.tgz
      revision: latest@sha256:c48ea3615416c846dc6a0a5a3a0ffb7643448fd79746c09d150a96d4bbc22a13
      url: http://artifacts.example.org/cozy-system/cozystack-application-csi.tgz
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      message: stored artifact
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
    observedGeneration: 1
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: ExternalArtifact
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: cozystack-application-kubernetes
    namespace: cozy-system
    uid: d2d55ecf-f4aa-4ee2-8868-2e4c4af08cc1
  spec: {}
  status:
    artifact:
      digest: sha256:154b724aabaf5dfdfc83f1ace75bd405a6fd2cec687b34203a57669ab846f4cb
      lastUpdateTime: "2025-12-12T10:00:00Z"
      path: cozy-system/cozystack-application-kubernetes.tgz
      revision: latest@sha256:154b724aabaf5dfdfc83f1ace75bd405a6fd2cec687b34203a57669ab846f4cb
      url: http://artifacts.example.org/cozy-system/cozystack-application-kubernetes.tgz
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      message: stored artifact
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
    observedGeneration: 1
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: ExternalArtifact
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: cozystack-application-metrics-server
    namespace: cozy-system
    uid: af2535f5-b88c-4350-8ea8-7d1fb9bf39df
  spec: {}
  status:
    artifact:
      digest: sha256:1661195ea5fa4152be71bcfa2752fd33c79f1abdc185ecc9a6b5cad3e01edde3
      lastUpdateTime: "2025-12-12T10:00:00Z"
      path: cozy-system/cozystack-application-metrics-server.tgz
      revision: latest@sha256:1661195ea5fa4152be71bcfa2752fd33c79f1abdc185ecc9a6b5cad3e01edde3
      url: http://artifacts.example.org/cozy-system/cozystack-application-metrics-server.tgz
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      message: stored artifact
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
    observedGeneration: 1
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: ExternalArtifact
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: cozystack-application-prometheus-operator-crds
    namespace: cozy-system
    uid: 6fd7daea-19b3-4990-81ae-32cac6629e2b
  spec: {}
  status:
    artifact:
      digest: sha256:5a72b942eadc7a67d2ae599dce75cfb065a59ef8e6829ba04a89e9b9dd9ea4cd
      lastUpdateTime: "2025-12-12T10:00:00Z"
      path: cozy-system/cozystack-application-prometheus-operator-crds.tgz
      revision: latest@sha256:5a72b942eadc7a67d2ae599dce75cfb065a59ef8e6829ba04a89e9b9dd9ea4cd
      url: http://artifacts.example.org/cozy-system/cozystack-application-prometheus-operator-crds.tgz
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      message: stored artifact
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
    observedGeneration: 1
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: ExternalArtifact
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    name: cozystack-application-vsnap-crd
    namespace: cozy-system
    uid: 74791e29-d98e-492c-8283-04505cc6a4f1
  spec: {}
  status:
    artifact:
      digest: sha256:08963ff29f31faf2862cbb3be36b98936885f9f6cc7696c5c704f1d0591f1a7c
      lastUpdateTime: "2025-12-12T10:00:00Z"
      path: cozy-system/cozystack-application-vsnap-crd.tgz
      revision: latest@sha256:08963ff29f31faf2862cbb3be36b98936885f9f6cc7696c5c704f1d0591f1a7c
      url: http://artifacts.example.org/cozy-system/cozystack-application-vsnap-crd.tgz
    conditions:
    - lastTransitionTime: "2025-12-12T10:00:00Z"
      message: stored artifact
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
    observedGeneration: 1
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    finalizers:
    - finalizers.fluxcd.io
    generation: 1
    labels:
      apps.cozystack.io/application.group: apps.cozystack.io
      apps.cozystack.io/application.kind: Kubernetes
      apps.cozystack.io/application.name: shop
      sharding.fluxcd.io/key: shard0
    name: kubernetes-shop
    namespace: tenant-blue
    uid: db2432be-75ba-48d3-858d-cae350476b29
  spec:
    chartRef:
      kind: ExternalArtifact
      name: cozystack-application-kubernetes
      namespace: cozy-system
    install:
      strategy:
        name: RetryOnFailure
        retryInterval: 30s
      timeout: 15m0s
    interval: 5m0s
    maxHistory: 5
    upgrade:
      strategy:
        name: RetryOnFailure
        retryInterval: 30s
      timeout: 15m0s
    values:
      adminPassword: 44kmvgtxr6z29l7m9jnm
      nodeGroups:
        md0:
          maxReplicas: 6
          minReplicas: 2
      version: v1.33
    valuesFrom:
    - kind: Secret
      name: cozystack-values
  status:
    conditions:
    - lastTransitionTime: "2026-03-12T09:59:50Z"
      message: retrying after 30s
      observedGeneration: 1
      reason: ProgressingWithRetry
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-03-12T09:59:50Z"
      message: 'Helm upgrade failed for release tenant-blue/kubernetes-shop with chart kubernetes@1.6.2: timeout waiting for: [MachineDeployment/tenant-blue/kubernetes-shop-md0 status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-cilium status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-coredns status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-csi status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-metrics-server status: ''InProgress'']'
      observedGeneration: 1
      reason: UpgradeFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-03-12T09:59:50Z"
      message: 'Helm upgrade failed for release tenant-blue/kubernetes-shop with chart kubernetes@1.6.2: timeout waiting for: [MachineDeployment/tenant-blue/kubernetes-shop-md0 status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-cilium status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-coredns status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-csi status: ''InProgress'', HelmRelease/tenant-blue/kubernetes-shop-metrics-server status: ''InProgress'']'
      observedGeneration: 1
      reason: UpgradeFailed
      status: "False"
      type: Released
    failures: 294
    history:
    - action: upgrade
      apiVersion: v2
      appVersion: 1.6.2
      chartName: kubernetes
      chartVersion: 1.6.2
      configDigest: sha256:7f3467778da86cd5965eb38505781fcafc56b09c47443aebb6ea0e44ab70b7b1
      deleted: null
      digest: sha256:e0d5ab2d241ed1a7cfb278ccb692b3d3e068b68ebd8145bc1c6eda70fd030ed1
      firstDeployed: "2026-03-09T06:00:00Z"
      lastDeployed: "2026-03-12T09:44:50Z"
      name: kubernetes-shop
      namespace: tenant-blue
      ociDigest: sha256:154b724aabaf5dfdfc83f1ace75bd405a6fd2cec687b34203a57669ab846f4cb
      status: failed
      version: 294
    - action: upgrade
      apiVersion: v2
      appVersion: 1.6.2
      chartName: kubernetes
      chartVersion: 1.6.2
      configDigest: sha256:7f3467778da86cd5965eb38505781fcafc56b09c47443aebb6ea0e44ab70b7b1
      deleted: null
      digest: sha256:2001aa9010cec3d0ca7eef3b0e52267ab63e6285a89e01497ef7de1ce41c36fa
      firstDeployed: "2026-03-09T06:00:00Z"
      lastDeployed: "2026-03-12T09:29:20Z"
      name: kubernetes-shop
      namespace: tenant-blue
      ociDigest: sha256:154b724aabaf5dfdfc83f1ace75bd405a6fd2cec687b34203a57669ab846f4cb
      status: failed
      version: 293
    - action: upgrade
      apiVersion: v2
      appVersion: 1.6.2
      chartName: kubernetes
      chartVersion: 1.6.2
      configDigest: sha256:7f3467778da86cd5965eb38505781fcafc56b09c47443aebb6ea0e44ab70b7b1
      deleted: null
      digest: sha256:e1b96ee673e9f28f9f7cf2ba74760f5e226ce1f0abd1abb11132eeb4a68dc789
      firstDeployed: "2026-03-09T06:00:00Z"
      lastDeployed: "2026-03-12T09:13:50Z"
      name: kubernetes-shop
      namespace: tenant-blue
      ociDigest: sha256:154b724aabaf5dfdfc83f1ace75bd405a6fd2cec687b34203a57669ab846f4cb
      status: failed
      version: 292
    - action: upgrade
      apiVersion: v2
      appVersion: 1.6.2
      chartName: kubernetes
      chartVersion: 1.6.2
      configDigest: sha256:7f3467778da86cd5965eb38505781fcafc56b09c47443aebb6ea0e44ab70b7b1
      deleted: null
      digest: sha256:0ee2dc2fb478f61422962ceaf6e092c6a52b9a9fc20df9d009c2dac038efe343
      firstDeployed: "2026-03-09T06:00:00Z"
      lastDeployed: "2026-03-12T08:58:20Z"
      name: kubernetes-shop
      namespace: tenant-blue
      ociDigest: sha256:154b724aabaf5dfdfc83f1ace75bd405a6fd2cec687b34203a57669ab846f4cb
      status: failed
      version: 291
    - action: upgrade
      apiVersion: v2
      appVersion: 1.6.2
      chartName: kubernetes
      chartVersion: 1.6.2
      configDigest: sha256:7f3467778da86cd5965eb38505781fcafc56b09c47443aebb6ea0e44ab70b7b1
      deleted: null
      digest: sha256:e14a55a848588e58bad1682b8bf67ab7c5473eea981d7cc27c7d1adad7841f5c
      firstDeployed: "2026-03-09T06:00:00Z"
      lastDeployed: "2026-03-12T08:42:50Z"
      name: kubernetes-shop
      namespace: tenant-blue
      ociDigest: sha256:154b724aabaf5dfdfc83f1ace75bd405a6fd2cec687b34203a57669ab846f4cb
      status: failed
      version: 290
    installFailures: 1
    inventory:
      entries:
      - id: tenant-blue_kubernetes-shop-talos-secrets__Secret
        v: v1
      - id: tenant-blue_kubernetes-shop_cluster.x-k8s.io_Cluster
        v: v1beta1
      - id: tenant-blue_kubernetes-shop_controlplane.cluster.x-k8s.io_KamajiControlPlane
        v: v1alpha1
      - id: tenant-blue_kubernetes-shop_infrastructure.cluster.x-k8s.io_KubevirtCluster
        v: v1alpha1
      - id: tenant-blue_kubernetes-shop-md0_cluster.x-k8s.io_MachineDeployment
        v: v1beta1
      - id: tenant-blue_kubernetes-shop-md0_cluster.x-k8s.io_MachineHealthCheck
        v: v1beta1
      - id: tenant-blue_kubernetes-shop-md0-c27a2f_infrastructure.cluster.x-k8s.io_KubevirtMachineTemplate
        v: v1alpha1
      - id: tenant-blue_kubernetes-shop-vsnap-crd_helm.toolkit.fluxcd.io_HelmRelease
        v: v2
      - id: tenant-blue_kubernetes-shop-prometheus-operator-crds_helm.toolkit.fluxcd.io_HelmRelease
        v: v2
      - id: tenant-blue_kubernetes-shop-metrics-server_helm.toolkit.fluxcd.io_HelmRelease
        v: v2
      - id: tenant-blue_kubernetes-shop-csi_helm.toolkit.fluxcd.io_HelmRelease
        v: v2
      - id: tenant-blue_kubernetes-shop-coredns_helm.toolkit.fluxcd.io_HelmRelease
        v: v2
      - id: tenant-blue_kubernetes-shop-cilium_helm.toolkit.fluxcd.io_HelmRelease
        v: v2
      - id: tenant-blue_kubernetes-shop-cluster-autoscaler_apps_Deployment
        v: v1
      - id: tenant-blue_kubernetes-shop-kccm_apps_Deployment
        v: v1
      - id: tenant-blue_kubernetes-shop-kcsi-controller_apps_Deployment
        v: v1
      - id: tenant-blue_kubernetes-shop-talos-reconcile-md0-11227f_batch_Job
        v: v1
    lastAttemptedConfigDigest: sha256:7f3467778da86cd5965eb38505781fcafc56b09c47443aebb6ea0e44ab70b7b1
    lastAttemptedGeneration: 1
    lastAttemptedReleaseAction: upgrade
    lastAttemptedRevision: 1.6.2
    observedGeneration: -1
    storageNamespace: tenant-blue
    upgradeFailures: 293
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    finalizers:
    - finalizers.fluxcd.io
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cozystack.io/target-cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
      sharding.fluxcd.io/key: shard0
    name: kubernetes-shop-cilium
    namespace: tenant-blue
    uid: 1e5e04e2-8f29-471c-86b6-b7485cf11bc9
  spec:
    chartRef:
      kind: ExternalArtifact
      name: cozystack-application-cilium
      namespace: cozy-system
    install:
      createNamespace: true
      remediation:
        retries: -1
      timeout: 10m0s
    interval: 5m0s
    kubeConfig:
      secretRef:
        key: super-admin.svc
        name: kubernetes-shop-admin-kubeconfig
    releaseName: cilium
    storageNamespace: cozy-cilium
    targetNamespace: cozy-cilium
    upgrade:
      remediation:
        retries: -1
      timeout: 10m0s
    values:
      adminPassword: 44kmvgtxr6z29l7m9jnm
      logLevel: info
  status:
    conditions:
    - lastTransitionTime: "2026-03-12T10:00:00Z"
      message: 'Helm install failed for release cozy-cilium/cilium with chart cilium@2.4.0: timeout waiting for: [Deployment/cozy-cilium/cilium-operator status: ''InProgress'']'
      observedGeneration: 1
      reason: InstallFailed
      status: "False"
      type: Released
    - lastTransitionTime: "2026-03-12T10:00:00Z"
      message: Running 'install' action with timeout of 10m0s
      observedGeneration: 1
      reason: Progressing
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-03-12T10:00:00Z"
      message: Running 'install' action with timeout of 10m0s
      observedGeneration: 1
      reason: Progressing
      status: Unknown
      type: Ready
    failures: 456
    installFailures: 456
    lastAttemptedConfigDigest: sha256:26d0553bc6d590bc5ff116295748b7a5f4192351dd674d67db7dba16b10a9b4f
    lastAttemptedGeneration: 1
    lastAttemptedReleaseAction: install
    lastAttemptedRevision: 2.4.0
    observedGeneration: -1
    storageNamespace: cozy-cilium
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    finalizers:
    - finalizers.fluxcd.io
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cozystack.io/target-cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
      sharding.fluxcd.io/key: shard0
    name: kubernetes-shop-coredns
    namespace: tenant-blue
    uid: 551c8ce9-344c-499e-8e7b-43cc9bb8b8b3
  spec:
    chartRef:
      kind: ExternalArtifact
      name: cozystack-application-coredns
      namespace: cozy-system
    dependsOn:
    - name: kubernetes-shop-cilium
      namespace: tenant-blue
    install:
      createNamespace: true
      remediation:
        retries: -1
      timeout: 10m0s
    interval: 5m0s
    kubeConfig:
      secretRef:
        key: super-admin.svc
        name: kubernetes-shop-admin-kubeconfig
    releaseName: coredns
    storageNamespace: cozy-coredns
    targetNamespace: cozy-coredns
    upgrade:
      remediation:
        retries: -1
      timeout: 10m0s
    values:
      adminPassword: 44kmvgtxr6z29l7m9jnm
      logLevel: info
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: Fulfilling prerequisites
      observedGeneration: 1
      reason: Progressing
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: dependency 'tenant-blue/kubernetes-shop-cilium' is not ready
      observedGeneration: 1
      reason: DependencyNotReady
      status: "False"
      type: Ready
    observedGeneration: -1
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    finalizers:
    - finalizers.fluxcd.io
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cozystack.io/target-cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
      sharding.fluxcd.io/key: shard0
    name: kubernetes-shop-csi
    namespace: tenant-blue
    uid: 88eaf190-7021-4468-80f3-08ac1102fe64
  spec:
    chartRef:
      kind: ExternalArtifact
      name: cozystack-application-csi
      namespace: cozy-system
    dependsOn:
    - name: kubernetes-shop-cilium
      namespace: tenant-blue
    install:
      createNamespace: true
      remediation:
        retries: -1
      timeout: 10m0s
    interval: 5m0s
    kubeConfig:
      secretRef:
        key: super-admin.svc
        name: kubernetes-shop-admin-kubeconfig
    releaseName: csi
    storageNamespace: cozy-csi
    targetNamespace: cozy-csi
    upgrade:
      remediation:
        retries: -1
      timeout: 10m0s
    values:
      adminPassword: 44kmvgtxr6z29l7m9jnm
      logLevel: info
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: Fulfilling prerequisites
      observedGeneration: 1
      reason: Progressing
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: dependency 'tenant-blue/kubernetes-shop-cilium' is not ready
      observedGeneration: 1
      reason: DependencyNotReady
      status: "False"
      type: Ready
    observedGeneration: -1
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    finalizers:
    - finalizers.fluxcd.io
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cozystack.io/target-cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
      sharding.fluxcd.io/key: shard0
    name: kubernetes-shop-metrics-server
    namespace: tenant-blue
    uid: f1a99f41-9588-462d-8cba-7b220a2cfc30
  spec:
    chartRef:
      kind: ExternalArtifact
      name: cozystack-application-metrics-server
      namespace: cozy-system
    dependsOn:
    - name: kubernetes-shop-cilium
      namespace: tenant-blue
    install:
      createNamespace: true
      remediation:
        retries: -1
      timeout: 10m0s
    interval: 5m0s
    kubeConfig:
      secretRef:
        key: super-admin.svc
        name: kubernetes-shop-admin-kubeconfig
    releaseName: metrics-server
    storageNamespace: cozy-metrics-server
    targetNamespace: cozy-metrics-server
    upgrade:
      remediation:
        retries: -1
      timeout: 10m0s
    values:
      adminPassword: 44kmvgtxr6z29l7m9jnm
      logLevel: info
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: Fulfilling prerequisites
      observedGeneration: 1
      reason: Progressing
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: dependency 'tenant-blue/kubernetes-shop-cilium' is not ready
      observedGeneration: 1
      reason: DependencyNotReady
      status: "False"
      type: Ready
    observedGeneration: -1
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    finalizers:
    - finalizers.fluxcd.io
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cozystack.io/target-cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
      sharding.fluxcd.io/key: shard0
    name: kubernetes-shop-prometheus-operator-crds
    namespace: tenant-blue
    uid: ebe029d7-44f6-4cd9-8f15-efbab01c7cc8
  spec:
    chartRef:
      kind: ExternalArtifact
      name: cozystack-application-prometheus-operator-crds
      namespace: cozy-system
    install:
      createNamespace: true
      remediation:
        retries: -1
      timeout: 10m0s
    interval: 5m0s
    kubeConfig:
      secretRef:
        key: super-admin.svc
        name: kubernetes-shop-admin-kubeconfig
    releaseName: prometheus-operator-crds
    storageNamespace: cozy-prometheus-operator-crds
    targetNamespace: cozy-prometheus-operator-crds
    upgrade:
      remediation:
        retries: -1
      timeout: 10m0s
    values:
      adminPassword: 44kmvgtxr6z29l7m9jnm
      logLevel: info
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:02:00Z"
      message: Helm install succeeded for release cozy-prometheus-operator-crds/prometheus-operator-crds.v1 with chart prometheus-operator-crds@2.4.0
      observedGeneration: 1
      reason: InstallSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:02:00Z"
      message: Helm install succeeded for release cozy-prometheus-operator-crds/prometheus-operator-crds.v1 with chart prometheus-operator-crds@2.4.0
      observedGeneration: 1
      reason: InstallSucceeded
      status: "True"
      type: Released
    history:
    - action: install
      apiVersion: v2
      appVersion: 2.4.0
      chartName: prometheus-operator-crds
      chartVersion: 2.4.0
      configDigest: sha256:26d0553bc6d590bc5ff116295748b7a5f4192351dd674d67db7dba16b10a9b4f
      deleted: null
      digest: sha256:ae47c5df196d91f093b2f540f3c1ae030cd12f8bb940c4f3d0144d9d4344001a
      firstDeployed: "2026-03-09T06:00:00Z"
      lastDeployed: "2026-03-09T06:02:00Z"
      name: prometheus-operator-crds
      namespace: cozy-prometheus-operator-crds
      ociDigest: sha256:5a72b942eadc7a67d2ae599dce75cfb065a59ef8e6829ba04a89e9b9dd9ea4cd
      status: deployed
      version: 1
    inventory:
      entries:
      - id: cozy-prometheus-operator-crds_prometheus-operator-crds-agent__ServiceAccount
        v: v1
      - id: cozy-prometheus-operator-crds_prometheus-operator-crds-agent__ConfigMap
        v: v1
      - id: cozy-prometheus-operator-crds_prometheus-operator-crds-agent__Service
        v: v1
      - id: _prometheus-operator-crds-agent_rbac.authorization.k8s.io_ClusterRole
        v: v1
      - id: cozy-prometheus-operator-crds_prometheus-operator-crds-operator__ServiceAccount
        v: v1
      - id: cozy-prometheus-operator-crds_prometheus-operator-crds-operator__ConfigMap
        v: v1
      - id: cozy-prometheus-operator-crds_prometheus-operator-crds-operator__Service
        v: v1
      - id: _prometheus-operator-crds-operator_rbac.authorization.k8s.io_ClusterRole
        v: v1
    lastAttemptedConfigDigest: sha256:26d0553bc6d590bc5ff116295748b7a5f4192351dd674d67db7dba16b10a9b4f
    lastAttemptedGeneration: 1
    lastAttemptedReleaseAction: install
    lastAttemptedRevision: 2.4.0
    observedGeneration: 1
    storageNamespace: cozy-prometheus-operator-crds
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    finalizers:
    - finalizers.fluxcd.io
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cozystack.io/target-cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
      sharding.fluxcd.io/key: shard0
    name: kubernetes-shop-vsnap-crd
    namespace: tenant-blue
    uid: f6fa08f9-b93a-446c-8d30-9afb32f9ee49
  spec:
    chartRef:
      kind: ExternalArtifact
      name: cozystack-application-vsnap-crd
      namespace: cozy-system
    install:
      createNamespace: true
      remediation:
        retries: -1
      timeout: 10m0s
    interval: 5m0s
    kubeConfig:
      secretRef:
        key: super-admin.svc
        name: kubernetes-shop-admin-kubeconfig
    releaseName: vsnap-crd
    storageNamespace: cozy-vsnap-crd
    targetNamespace: cozy-vsnap-crd
    upgrade:
      remediation:
        retries: -1
      timeout: 10m0s
    values:
      adminPassword: 44kmvgtxr6z29l7m9jnm
      logLevel: info
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:02:00Z"
      message: Helm install succeeded for release cozy-vsnap-crd/vsnap-crd.v1 with chart vsnap-crd@2.4.0
      observedGeneration: 1
      reason: InstallSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:02:00Z"
      message: Helm install succeeded for release cozy-vsnap-crd/vsnap-crd.v1 with chart vsnap-crd@2.4.0
      observedGeneration: 1
      reason: InstallSucceeded
      status: "True"
      type: Released
    history:
    - action: install
      apiVersion: v2
      appVersion: 2.4.0
      chartName: vsnap-crd
      chartVersion: 2.4.0
      configDigest: sha256:26d0553bc6d590bc5ff116295748b7a5f4192351dd674d67db7dba16b10a9b4f
      deleted: null
      digest: sha256:96775ad02db4186eb870bd5f35ecb2f113e8fa7bd2c0b2ff401a9986a3de9374
      firstDeployed: "2026-03-09T06:00:00Z"
      lastDeployed: "2026-03-09T06:02:00Z"
      name: vsnap-crd
      namespace: cozy-vsnap-crd
      ociDigest: sha256:08963ff29f31faf2862cbb3be36b98936885f9f6cc7696c5c704f1d0591f1a7c
      status: deployed
      version: 1
    inventory:
      entries:
      - id: cozy-vsnap-crd_vsnap-crd-agent__ServiceAccount
        v: v1
      - id: cozy-vsnap-crd_vsnap-crd-agent__ConfigMap
        v: v1
      - id: cozy-vsnap-crd_vsnap-crd-agent__Service
        v: v1
      - id: _vsnap-crd-agent_rbac.authorization.k8s.io_ClusterRole
        v: v1
      - id: cozy-vsnap-crd_vsnap-crd-operator__ServiceAccount
        v: v1
      - id: cozy-vsnap-crd_vsnap-crd-operator__ConfigMap
        v: v1
      - id: cozy-vsnap-crd_vsnap-crd-operator__Service
        v: v1
      - id: _vsnap-crd-operator_rbac.authorization.k8s.io_ClusterRole
        v: v1
    lastAttemptedConfigDigest: sha256:26d0553bc6d590bc5ff116295748b7a5f4192351dd674d67db7dba16b10a9b4f
    lastAttemptedGeneration: 1
    lastAttemptedReleaseAction: install
    lastAttemptedRevision: 2.4.0
    observedGeneration: 1
    storageNamespace: cozy-vsnap-crd
- apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
  kind: KamajiControlPlane
  metadata:
    annotations:
      kamaji.clastix.io/kubeconfig-secret-key: super-admin.svc
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Cluster
      name: kubernetes-shop
      uid: 8c5e6357-2f86-4d79-8765-cac0c45acb23
    uid: a9316b19-2e36-4097-88c4-8f3861d49b33
  spec:
    controlPlaneEndpoint:
      host: kubernetes-shop.tenant-blue.example.org
      port: 443
    dataStoreName: shared
    replicas: 2
    version: v1.33.5
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: ""
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: TenantControlPlaneCreated
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: ""
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: KamajiControlPlaneIsInitialized
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: ""
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: KubeadmResourcesCreated
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      message: ""
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: KamajiControlPlaneIsReady
    externalManagedControlPlane: true
    initialized: true
    ready: true
    readyReplicas: 2
    replicas: 2
    selector: kamaji.clastix.io/name=kubernetes-shop
    unavailableReplicas: 0
    updatedReplicas: 2
    version: v1.33.5
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
  kind: KubevirtCluster
  metadata:
    annotations:
      cluster.x-k8s.io/managed-by: kamaji
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Cluster
      name: kubernetes-shop
      uid: 8c5e6357-2f86-4d79-8765-cac0c45acb23
    uid: 3ca976c8-e4dd-41b6-89e3-fc06a8cdad12
  spec:
    controlPlaneEndpoint:
      host: kubernetes-shop.tenant-blue.example.org
      port: 443
  status:
    ready: true
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
  kind: KubevirtMachine
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/set-name: kubernetes-shop-md0-w7jjk
      machine-template-hash: mbmn69kj7g
    name: kubernetes-shop-md0-w7jjk-bvr5m
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Machine
      name: kubernetes-shop-md0-w7jjk-bvr5m
      uid: 5a588567-de97-462e-8a18-4df019b683a4
    uid: 4298ba4b-7c44-4002-8beb-6b0c8e7b5b45
  spec:
    providerID: kubevirt://kubernetes-shop-md0-w7jjk-bvr5m
    virtualMachineBootstrapCheck:
      checkStrategy: none
    virtualMachineTemplate:
      spec:
        dataVolumeTemplates:
        - metadata:
            name: disk-system
          spec:
            source:
              http:
                url: https://images.example.org/worker.raw.xz
        runStrategy: Always
        template:
          spec:
            volumes:
            - dataVolume:
                name: disk-system
              name: system
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      status: "True"
      type: VMProvisioned
    ready: true
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
  kind: KubevirtMachine
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/set-name: kubernetes-shop-md0-w7jjk
      machine-template-hash: mbmn69kj7g
    name: kubernetes-shop-md0-w7jjk-g2dxp
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Machine
      name: kubernetes-shop-md0-w7jjk-g2dxp
      uid: c7be4f42-e69b-45ea-83f1-9ef576b0bc16
    uid: 7acb9520-8beb-430a-8498-526ebacd3a7b
  spec:
    providerID: kubevirt://kubernetes-shop-md0-w7jjk-g2dxp
    virtualMachineBootstrapCheck:
      checkStrategy: none
    virtualMachineTemplate:
      spec:
        dataVolumeTemplates:
        - metadata:
            name: disk-system
          spec:
            source:
              http:
                url: https://images.example.org/worker.raw.xz
        runStrategy: Always
        template:
          spec:
            volumes:
            - dataVolume:
                name: disk-system
              name: system
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      status: "True"
      type: VMProvisioned
    ready: true
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
  kind: KubevirtMachineTemplate
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop-md0-c27a2f
    namespace: tenant-blue
    uid: c00bd958-2b23-48c8-86e6-7df44664f6d9
  spec:
    template:
      spec:
        virtualMachineBootstrapCheck:
          checkStrategy: none
        virtualMachineTemplate:
          spec:
            dataVolumeTemplates:
            - metadata:
                name: disk-system
              spec:
                source:
                  http:
                    url: https://images.example.org/worker.raw.xz
            runStrategy: Always
            template:
              spec:
                volumes:
                - dataVolume:
                    name: disk-system
                  name: system
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/set-name: kubernetes-shop-md0-w7jjk
      machine-template-hash: mbmn69kj7g
    name: kubernetes-shop-md0-w7jjk-bvr5m
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: MachineSet
      name: kubernetes-shop-md0-w7jjk
      uid: b5f1cc28-74cf-42d3-8952-1122cf4c0231
    uid: 5a588567-de97-462e-8a18-4df019b683a4
  spec:
    bootstrap:
      configRef:
        apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
        kind: TalosConfig
        name: kubernetes-shop-md0-w7jjk-bvr5m
        namespace: tenant-blue
      dataSecretName: kubernetes-shop-md0-w7jjk-bvr5m-bootstrap-data
    clusterName: kubernetes-shop
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtMachine
      name: kubernetes-shop-md0-w7jjk-bvr5m
      namespace: tenant-blue
    providerID: kubevirt://kubernetes-shop-md0-w7jjk-bvr5m
    version: v1.33.5
  status:
    addresses:
    - address: kubernetes-shop-md0-w7jjk-bvr5m
      type: Hostname
    - address: 10.244.252.113
      type: InternalIP
    bootstrapReady: true
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: Node failed to report startup in 10m0s
      reason: NodeStartupTimeout
      severity: Warning
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      status: "True"
      type: BootstrapReady
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      status: "True"
      type: InfrastructureReady
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: Waiting for a node with matching ProviderID to exist
      reason: NodeProvisioning
      severity: Warning
      status: "False"
      type: NodeHealthy
    - lastTransitionTime: "2026-03-09T06:10:20Z"
      message: Node failed to report startup in 10m0s
      reason: NodeStartupTimeout
      severity: Warning
      status: "False"
      type: HealthCheckSucceeded
    infrastructureReady: true
    lastUpdated: "2026-03-09T06:00:50Z"
    observedGeneration: 1
    phase: Provisioned
    v1beta2:
      conditions:
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: '* NodeHealthy: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-bvr5m to exist'
        observedGeneration: 1
        reason: NotReady
        status: "False"
        type: Ready
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: Ready
        status: "True"
        type: BootstrapConfigReady
      - lastTransitionTime: "2026-03-09T06:00:50Z"
        message: ""
        observedGeneration: 1
        reason: Ready
        status: "True"
        type: InfrastructureReady
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-bvr5m to exist
        observedGeneration: 1
        reason: InspectionFailed
        status: Unknown
        type: NodeHealthy
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-bvr5m to exist
        observedGeneration: 1
        reason: InspectionFailed
        status: Unknown
        type: NodeReady
      - lastTransitionTime: "2026-03-09T06:10:20Z"
        message: Node failed to report startup in 10m0s
        observedGeneration: 1
        reason: NodeStartupTimeout
        status: "False"
        type: HealthCheckSucceeded
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: UpToDate
        status: "True"
        type: UpToDate
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: NotDeleting
        status: "False"
        type: Deleting
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/set-name: kubernetes-shop-md0-w7jjk
      machine-template-hash: mbmn69kj7g
    name: kubernetes-shop-md0-w7jjk-g2dxp
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: MachineSet
      name: kubernetes-shop-md0-w7jjk
      uid: b5f1cc28-74cf-42d3-8952-1122cf4c0231
    uid: c7be4f42-e69b-45ea-83f1-9ef576b0bc16
  spec:
    bootstrap:
      configRef:
        apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
        kind: TalosConfig
        name: kubernetes-shop-md0-w7jjk-g2dxp
        namespace: tenant-blue
      dataSecretName: kubernetes-shop-md0-w7jjk-g2dxp-bootstrap-data
    clusterName: kubernetes-shop
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtMachine
      name: kubernetes-shop-md0-w7jjk-g2dxp
      namespace: tenant-blue
    providerID: kubevirt://kubernetes-shop-md0-w7jjk-g2dxp
    version: v1.33.5
  status:
    addresses:
    - address: kubernetes-shop-md0-w7jjk-g2dxp
      type: Hostname
    - address: 10.244.120.143
      type: InternalIP
    bootstrapReady: true
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: Node failed to report startup in 10m0s
      reason: NodeStartupTimeout
      severity: Warning
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      status: "True"
      type: BootstrapReady
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      status: "True"
      type: InfrastructureReady
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: Waiting for a node with matching ProviderID to exist
      reason: NodeProvisioning
      severity: Warning
      status: "False"
      type: NodeHealthy
    - lastTransitionTime: "2026-03-09T06:10:20Z"
      message: Node failed to report startup in 10m0s
      reason: NodeStartupTimeout
      severity: Warning
      status: "False"
      type: HealthCheckSucceeded
    infrastructureReady: true
    lastUpdated: "2026-03-09T06:00:50Z"
    observedGeneration: 1
    phase: Provisioned
    v1beta2:
      conditions:
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: '* NodeHealthy: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-g2dxp to exist'
        observedGeneration: 1
        reason: NotReady
        status: "False"
        type: Ready
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: Ready
        status: "True"
        type: BootstrapConfigReady
      - lastTransitionTime: "2026-03-09T06:00:50Z"
        message: ""
        observedGeneration: 1
        reason: Ready
        status: "True"
        type: InfrastructureReady
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-g2dxp to exist
        observedGeneration: 1
        reason: InspectionFailed
        status: Unknown
        type: NodeHealthy
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-g2dxp to exist
        observedGeneration: 1
        reason: InspectionFailed
        status: Unknown
        type: NodeReady
      - lastTransitionTime: "2026-03-09T06:10:20Z"
        message: Node failed to report startup in 10m0s
        observedGeneration: 1
        reason: NodeStartupTimeout
        status: "False"
        type: HealthCheckSucceeded
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: UpToDate
        status: "True"
        type: UpToDate
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: NotDeleting
        status: "False"
        type: Deleting
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: MachineDeployment
  metadata:
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "6"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "2"
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop-md0
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Cluster
      name: kubernetes-shop
      uid: 8c5e6357-2f86-4d79-8765-cac0c45acb23
    uid: 495f629d-4c1c-473b-8ee2-445baeaa186b
  spec:
    clusterName: kubernetes-shop
    replicas: 2
    selector:
      matchLabels:
        cluster.x-k8s.io/cluster-name: kubernetes-shop
        cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
    strategy:
      rollingUpdate:
        maxSurge: 6
        maxUnavailable: 1
      type: RollingUpdate
    template:
      metadata:
        labels:
          cluster.x-k8s.io/cluster-name: kubernetes-shop
          cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      spec:
        bootstrap:
          configRef:
            apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
            kind: TalosConfigTemplate
            name: kubernetes-shop-md0
            namespace: tenant-blue
        clusterName: kubernetes-shop
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
          kind: KubevirtMachineTemplate
          name: kubernetes-shop-md0-c27a2f
          namespace: tenant-blue
        version: v1.33.5
  status:
    availableReplicas: 0
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: Minimum availability requires 1 replicas, current 0 available
      reason: WaitingForAvailableMachines
      severity: Warning
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: Minimum availability requires 1 replicas, current 0 available
      reason: WaitingForAvailableMachines
      severity: Warning
      status: "False"
      type: Available
    observedGeneration: 1
    phase: ScalingUp
    readyReplicas: 0
    replicas: 2
    selector: cluster.x-k8s.io/cluster-name=kubernetes-shop,cluster.x-k8s.io/deployment-name=kubernetes-shop-md0
    unavailableReplicas: 2
    updatedReplicas: 2
    v1beta2:
      availableReplicas: 0
      conditions:
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 1, spec.replicas is 2)
        observedGeneration: 1
        reason: NotAvailable
        status: "False"
        type: Available
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotRollingOut
        status: "False"
        type: RollingOut
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: NotScalingUp
        status: "False"
        type: ScalingUp
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotRemediating
        status: "False"
        type: Remediating
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: |-
          * Machine kubernetes-shop-md0-w7jjk-bvr5m:
            * NodeHealthy: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-bvr5m to exist
        observedGeneration: 1
        reason: NotReady
        status: "False"
        type: MachinesReady
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotScalingDown
        status: "False"
        type: ScalingDown
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotDeleting
        status: "False"
        type: Deleting
      readyReplicas: 0
      upToDateReplicas: 2
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: MachineHealthCheck
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: Helm
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop-md0
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Cluster
      name: kubernetes-shop
      uid: 8c5e6357-2f86-4d79-8765-cac0c45acb23
    uid: e5de6eb2-1ff4-43cf-8987-0d0f1e4bd207
  spec:
    clusterName: kubernetes-shop
    maxUnhealthy: 50%
    nodeStartupTimeout: 10m0s
    selector:
      matchLabels:
        cluster.x-k8s.io/cluster-name: kubernetes-shop
        cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
    unhealthyConditions:
    - status: Unknown
      timeout: 30s
      type: Ready
    - status: "False"
      timeout: 5m0s
      type: Ready
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: 'Remediation is not allowed, the number of not started or unhealthy machines exceeds maxUnhealthy (total: 2, unhealthy: 2, maxUnhealthy: 50%)'
      reason: TooManyUnhealthy
      severity: Warning
      status: "False"
      type: RemediationAllowed
    currentHealthy: 0
    expectedMachines: 2
    observedGeneration: 1
    remediationsAllowed: 0
    targets:
    - kubernetes-shop-md0-w7jjk-bvr5m
    - kubernetes-shop-md0-w7jjk-g2dxp
    v1beta2:
      conditions:
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: 'Remediation is not allowed, the number of not started or unhealthy machines exceeds maxUnhealthy (total: 2, unhealthy: 2, maxUnhealthy: 50%)'
        observedGeneration: 1
        reason: TooManyUnhealthy
        status: "False"
        type: RemediationAllowed
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: MachineSet
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      machine-template-hash: mbmn69kj7g
    name: kubernetes-shop-md0-w7jjk
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: MachineDeployment
      name: kubernetes-shop-md0
      uid: 495f629d-4c1c-473b-8ee2-445baeaa186b
    uid: b5f1cc28-74cf-42d3-8952-1122cf4c0231
  spec:
    clusterName: kubernetes-shop
    replicas: 2
    selector:
      matchLabels:
        cluster.x-k8s.io/cluster-name: kubernetes-shop
        cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
        machine-template-hash: mbmn69kj7g
    template:
      metadata:
        labels:
          cluster.x-k8s.io/cluster-name: kubernetes-shop
          cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
          machine-template-hash: mbmn69kj7g
      spec:
        bootstrap:
          configRef:
            apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
            kind: TalosConfigTemplate
            name: kubernetes-shop-md0
            namespace: tenant-blue
        clusterName: kubernetes-shop
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
          kind: KubevirtMachineTemplate
          name: kubernetes-shop-md0-c27a2f
          namespace: tenant-blue
        version: v1.33.5
  status:
    availableReplicas: 0
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: Scaling up MachineSet to 2 replicas (actual 0)
      reason: ScalingUp
      severity: Warning
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: MachinesCreated
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      message: Scaling up MachineSet to 2 replicas (actual 0)
      reason: ScalingUp
      severity: Warning
      status: "False"
      type: Resized
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 0
    replicas: 2
    selector: cluster.x-k8s.io/cluster-name=kubernetes-shop,cluster.x-k8s.io/deployment-name=kubernetes-shop-md0,machine-template-hash=mbmn69kj7g
    v1beta2:
      availableReplicas: 0
      conditions:
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: ""
        observedGeneration: 1
        reason: NotScalingUp
        status: "False"
        type: ScalingUp
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotRemediating
        status: "False"
        type: Remediating
      - lastTransitionTime: "2026-03-09T06:00:20Z"
        message: |-
          * Machine kubernetes-shop-md0-w7jjk-bvr5m:
            * NodeHealthy: Waiting for a Node with spec.providerID kubevirt://kubernetes-shop-md0-w7jjk-bvr5m to exist
        observedGeneration: 1
        reason: NotReady
        status: "False"
        type: MachinesReady
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotScalingDown
        status: "False"
        type: ScalingDown
      - lastTransitionTime: "2026-03-09T06:00:00Z"
        message: ""
        observedGeneration: 1
        reason: NotDeleting
        status: "False"
        type: Deleting
      readyReplicas: 0
      upToDateReplicas: 2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/name: flux
      pod-template-hash: gjhnfjqw4
    name: flux-gjhnfjqw4-92v4t
    namespace: cozy-fluxcd
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: flux-gjhnfjqw4
      uid: 6adfb6e7-8cc0-4dc1-8ea8-2fa78456afb1
    uid: d9ffa7fe-3020-4f6d-8148-cd533e9ac386
  spec:
    containers:
    - args:
      - --watch-all-namespaces=true
      - --log-level=info
      - --watch-label-selector=!sharding.fluxcd.io/key
      image: example.org/helm-controller:1.0
      imagePullPolicy: IfNotPresent
      name: manager
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: host-1
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: example.org/helm-controller:1.0
      imageID: ""
      lastState: {}
      name: manager
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2025-12-12T10:00:00Z"
    phase: Running
    podIP: 10.244.190.76
    podIPs:
    - ip: 10.244.190.76
    qosClass: BestEffort
    startTime: "2025-12-12T10:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    generation: 1
    labels:
      app.kubernetes.io/name: helm-controller-shard0
      pod-template-hash: 9zn46dxrq
    name: helm-controller-shard0-9zn46dxrq-gbrbm
    namespace: cozy-fluxcd
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: helm-controller-shard0-9zn46dxrq
      uid: 0fb7c94f-19b2-4a65-80e6-25ef306a8ff2
    uid: 7b8d191d-e059-492a-84a3-245ca1cf2090
  spec:
    containers:
    - args:
      - --watch-all-namespaces=true
      - --log-level=info
      - --watch-label-selector=sharding.fluxcd.io/key=shard0
      image: example.org/helm-controller:1.0
      imagePullPolicy: IfNotPresent
      name: manager
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: host-1
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2025-12-12T10:00:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: example.org/helm-controller:1.0
      imageID: ""
      lastState: {}
      name: manager
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2025-12-12T10:00:00Z"
    phase: Running
    podIP: 10.244.94.234
    podIPs:
    - ip: 10.244.94.234
    qosClass: BestEffort
    startTime: "2025-12-12T10:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      kamaji.clastix.io/component: deployment
      kamaji.clastix.io/name: kubernetes-shop
      pod-template-hash: 97nm4dqhp
    name: kubernetes-shop-97nm4dqhp-2mw6c
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: kubernetes-shop-97nm4dqhp
      uid: 060f4345-9a9d-4d9a-892d-6284018c25cf
    uid: 55f1da8a-2847-4672-80d4-b72d037edcd3
  spec:
    containers:
    - image: example.org/kube-apiserver:1.0
      imagePullPolicy: IfNotPresent
      name: kube-apiserver
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: host-1
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: example.org/kube-apiserver:1.0
      imageID: ""
      lastState: {}
      name: kube-apiserver
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-03-09T06:00:00Z"
    phase: Running
    podIP: 10.244.248.161
    podIPs:
    - ip: 10.244.248.161
    qosClass: BestEffort
    startTime: "2026-03-09T06:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      kamaji.clastix.io/component: deployment
      kamaji.clastix.io/name: kubernetes-shop
      pod-template-hash: 97nm4dqhp
    name: kubernetes-shop-97nm4dqhp-cgqst
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: kubernetes-shop-97nm4dqhp
      uid: 060f4345-9a9d-4d9a-892d-6284018c25cf
    uid: 5e078ea3-94c1-472e-8a66-25751720a88c
  spec:
    containers:
    - image: example.org/kube-apiserver:1.0
      imagePullPolicy: IfNotPresent
      name: kube-apiserver
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: host-1
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: example.org/kube-apiserver:1.0
      imageID: ""
      lastState: {}
      name: kube-apiserver
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-03-09T06:00:00Z"
    phase: Running
    podIP: 10.244.157.196
    podIPs:
    - ip: 10.244.157.196
    qosClass: BestEffort
    startTime: "2026-03-09T06:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app: kubernetes-shop-cluster-autoscaler
      app.kubernetes.io/name: kubernetes-shop-cluster-autoscaler
      pod-template-hash: 546tf7rmh
    name: kubernetes-shop-cluster-autoscaler-546tf7rmh-26cpd
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: kubernetes-shop-cluster-autoscaler-546tf7rmh
      uid: a1355b2b-8429-4946-8854-7aa992428066
    uid: bb44f821-3d80-45d8-87c9-eb6ccbf61a95
  spec:
    containers:
    - image: example.org/cluster-autoscaler:1.0
      imagePullPolicy: IfNotPresent
      name: cluster-autoscaler
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: host-1
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: example.org/cluster-autoscaler:1.0
      imageID: ""
      lastState: {}
      name: cluster-autoscaler
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-03-09T06:00:00Z"
    phase: Running
    podIP: 10.244.191.237
    podIPs:
    - ip: 10.244.191.237
    qosClass: BestEffort
    startTime: "2026-03-09T06:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app: kubernetes-shop-kccm
      app.kubernetes.io/name: kubernetes-shop-kccm
      pod-template-hash: 82qb47lv7
    name: kubernetes-shop-kccm-82qb47lv7-6lb6m
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: kubernetes-shop-kccm-82qb47lv7
      uid: 38ca236d-26e5-4c44-8500-702cfdcf5cc7
    uid: cf683021-5e5b-45e8-8485-f639a193538f
  spec:
    containers:
    - image: example.org/kccm:1.0
      imagePullPolicy: IfNotPresent
      name: kccm
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: host-1
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: example.org/kccm:1.0
      imageID: ""
      lastState: {}
      name: kccm
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-03-09T06:00:00Z"
    phase: Running
    podIP: 10.244.52.158
    podIPs:
    - ip: 10.244.52.158
    qosClass: BestEffort
    startTime: "2026-03-09T06:00:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      app: kubernetes-shop-kcsi-controller
      app.kubernetes.io/name: kubernetes-shop-kcsi-controller
      pod-template-hash: scd2d6cjq
    name: kubernetes-shop-kcsi-controller-scd2d6cjq-xfw6r
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: kubernetes-shop-kcsi-controller-scd2d6cjq
      uid: cfd1c8aa-4195-4418-8fa0-78168fbbb44e
    uid: 7f3c8f70-a973-441b-857b-8a64d778fc97
  spec:
    containers:
    - image: example.org/kcsi-controller:1.0
      imagePullPolicy: IfNotPresent
      name: kcsi-controller
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: host-1
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-03-09T06:00:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: example.org/kcsi-controller:1.0
      imageID: ""
      lastState: {}
      name: kcsi-controller
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-03-09T06:00:00Z"
    phase: Running
    podIP: 10.244.23.112
    podIPs:
    - ip: 10.244.23.112
    qosClass: BestEffort
    startTime: "2026-03-09T06:00:00Z"
- apiVersion: v1
  data:
    values.yaml: X25hbWVzcGFjZToKICBob3N0OiB0ZW5hbnQtYmx1ZS5leGFtcGxlLm9yZwo=
  kind: Secret
  metadata:
    creationTimestamp: "2025-12-12T10:00:00Z"
    name: cozystack-values
    namespace: tenant-blue
    uid: a3b0801b-9a95-4637-8c1e-7a228d0c3d19
  type: Opaque
- apiVersion: v1
  data:
    admin.conf: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgotIG5hbWU6IHRlbmFudAogIGNsdXN0ZXI6CiAgICBzZXJ2ZXI6IGh0dHBzOi8va3ViZXJuZXRlcy1zaG9wLnRlbmFudC1ibHVlLmV4YW1wbGUub3JnOjQ0MwogICAgY2VydGlmaWNhdGUtYXV0aG9yaXR5LWRhdGE6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpJUkVOQ2VqWkJSRUZuUlVOQlowVkNUVUZWUjBGNWRHeGpSRUZXVFZKTmQwVlJXVVJXVVZGRVJYZHdjbVJYU214amJUVnNaRWRXZWsxRFFWZ0tSRlJKZDAxRVJYZE5WRUYzVFVSQmQwMUdiMWxFZWtsM1QwUkJkMDFVUVhoTlJFRjNUVVJCZDFkcVFWWk5VazEzUlZGWlJGWlJVVVJGZDNCeVpGZEtiQXBqYlRWc1pFZFdlazFEYjNkQ1VWbEVTekpXZDBGNVJVRk9UbFl2UlV0dFF6azNPWFIzUVZjM1RGcG9VblV3WkdaRVVqazFiRUZWZVZWQ1JURldSM0JaQ2tZM05tcFJha0pCVFVFMFIwRXhWV1JFZDBWQ0wzZFJSVUYzU1VOb1JFRlFRbWRPVmtoU1RVSkJaamhGUWxSQlJFRlJTQzlOUWpCSFFURlZaRVJuVVZjS1FrSlVObk5ZV0RaWldYaEdTVU5vYW1sdVNEZFdWR2xDV0dSd1NGcEVRVVpDWjAxeVdsaEJSRkZSUWxwSk9HazNlRWQ0WkVGVlUwUTJjR2xRZFZaeFZBcE5UMnhJUlVnM2MyTnZTVkUxZGtkVVNVbFNXUzlZYldVeUwzRjBURmRtY1VoaU1tNHpkalZxTm1ab1JUTjNTVXRqVjBGTFNUZG5UR1prYWxZeFQyZElDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKdXNlcnM6Ci0gbmFtZTogYWRtaW4KICB1c2VyOiB7fQpjb250ZXh0czoKLSBuYW1lOiB0ZW5hbnQKICBjb250ZXh0OgogICAgY2x1c3RlcjogdGVuYW50CiAgICB1c2VyOiBhZG1pbgpjdXJyZW50LWNvbnRleHQ6IHRlbmFudAo=
    admin.svc: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgotIG5hbWU6IHRlbmFudAogIGNsdXN0ZXI6CiAgICBzZXJ2ZXI6IGh0dHBzOi8va3ViZXJuZXRlcy1zaG9wLnRlbmFudC1ibHVlLnN2Yzo2NDQzCiAgICBjZXJ0aWZpY2F0ZS1hdXRob3JpdHktZGF0YTogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSklSRU5DZWpaQlJFRm5SVU5CWjBWQ1RVRlZSMEY1ZEd4alJFRldUVkpOZDBWUldVUldVVkZFUlhkd2NtUlhTbXhqYlRWc1pFZFdlazFEUVZnS1JGUkpkMDFFUlhkTlZFRjNUVVJCZDAxR2IxbEVla2wzVDBSQmQwMVVRWGhOUkVGM1RVUkJkMWRxUVZaTlVrMTNSVkZaUkZaUlVVUkZkM0J5WkZkS2JBcGpiVFZzWkVkV2VrMURiM2RDVVZsRVN6SldkMEY1UlVGT1RsWXZSVXR0UXprM09YUjNRVmMzVEZwb1VuVXdaR1pFVWprMWJFRlZlVlZDUlRGV1IzQlpDa1kzTm1wUmFrSkJUVUUwUjBFeFZXUkVkMFZDTDNkUlJVRjNTVU5vUkVGUVFtZE9Wa2hTVFVKQlpqaEZRbFJCUkVGUlNDOU5RakJIUVRGVlpFUm5VVmNLUWtKVU5uTllXRFpaV1hoR1NVTm9hbWx1U0RkV1ZHbENXR1J3U0ZwRVFVWkNaMDF5V2xoQlJGRlJRbHBKT0drM2VFZDRaRUZWVTBRMmNHbFFkVlp4VkFwTlQyeElSVWczYzJOdlNWRTFka2RVU1VsU1dTOVliV1V5TDNGMFRGZG1jVWhpTW00emRqVnFObVpvUlROM1NVdGpWMEZMU1RkblRHWmthbFl4VDJkSUNpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSwp1c2VyczoKLSBuYW1lOiBhZG1pbgogIHVzZXI6IHt9CmNvbnRleHRzOgotIG5hbWU6IHRlbmFudAogIGNvbnRleHQ6CiAgICBjbHVzdGVyOiB0ZW5hbnQKICAgIHVzZXI6IGFkbWluCmN1cnJlbnQtY29udGV4dDogdGVuYW50Cg==
    super-admin.conf: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgotIG5hbWU6IHRlbmFudAogIGNsdXN0ZXI6CiAgICBzZXJ2ZXI6IGh0dHBzOi8va3ViZXJuZXRlcy1zaG9wLnRlbmFudC1ibHVlLmV4YW1wbGUub3JnOjQ0MwogICAgY2VydGlmaWNhdGUtYXV0aG9yaXR5LWRhdGE6IExTMHRMUzFDUlVkSlRpQkRSVkpVU1VaSlEwRlVSUzB0TFMwdENrMUpTVUpJUkVOQ2VqWkJSRUZuUlVOQlowVkNUVUZWUjBGNWRHeGpSRUZXVFZKTmQwVlJXVVJXVVZGRVJYZHdjbVJYU214amJUVnNaRWRXZWsxRFFWZ0tSRlJKZDAxRVJYZE5WRUYzVFVSQmQwMUdiMWxFZWtsM1QwUkJkMDFVUVhoTlJFRjNUVVJCZDFkcVFWWk5VazEzUlZGWlJGWlJVVVJGZDNCeVpGZEtiQXBqYlRWc1pFZFdlazFEYjNkQ1VWbEVTekpXZDBGNVJVRk9UbFl2UlV0dFF6azNPWFIzUVZjM1RGcG9VblV3WkdaRVVqazFiRUZWZVZWQ1JURldSM0JaQ2tZM05tcFJha0pCVFVFMFIwRXhWV1JFZDBWQ0wzZFJSVUYzU1VOb1JFRlFRbWRPVmtoU1RVSkJaamhGUWxSQlJFRlJTQzlOUWpCSFFURlZaRVJuVVZjS1FrSlVObk5ZV0RaWldYaEdTVU5vYW1sdVNEZFdWR2xDV0dSd1NGcEVRVVpDWjAxeVdsaEJSRkZSUWxwSk9HazNlRWQ0WkVGVlUwUTJjR2xRZFZaeFZBcE5UMnhJUlVnM2MyTnZTVkUxZGtkVVNVbFNXUzlZYldVeUwzRjBURmRtY1VoaU1tNHpkalZxTm1ab1JUTjNTVXRqVjBGTFNUZG5UR1prYWxZeFQyZElDaTB0TFMwdFJVNUVJRU5GVWxSSlJrbERRVlJGTFMwdExTMEsKdXNlcnM6Ci0gbmFtZTogc3VwZXItYWRtaW4KICB1c2VyOiB7fQpjb250ZXh0czoKLSBuYW1lOiB0ZW5hbnQKICBjb250ZXh0OgogICAgY2x1c3RlcjogdGVuYW50CiAgICB1c2VyOiBzdXBlci1hZG1pbgpjdXJyZW50LWNvbnRleHQ6IHRlbmFudAo=
    super-admin.svc: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgotIG5hbWU6IHRlbmFudAogIGNsdXN0ZXI6CiAgICBzZXJ2ZXI6IGh0dHBzOi8va3ViZXJuZXRlcy1zaG9wLnRlbmFudC1ibHVlLnN2Yzo2NDQzCiAgICBjZXJ0aWZpY2F0ZS1hdXRob3JpdHktZGF0YTogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSklSRU5DZWpaQlJFRm5SVU5CWjBWQ1RVRlZSMEY1ZEd4alJFRldUVkpOZDBWUldVUldVVkZFUlhkd2NtUlhTbXhqYlRWc1pFZFdlazFEUVZnS1JGUkpkMDFFUlhkTlZFRjNUVVJCZDAxR2IxbEVla2wzVDBSQmQwMVVRWGhOUkVGM1RVUkJkMWRxUVZaTlVrMTNSVkZaUkZaUlVVUkZkM0J5WkZkS2JBcGpiVFZzWkVkV2VrMURiM2RDVVZsRVN6SldkMEY1UlVGT1RsWXZSVXR0UXprM09YUjNRVmMzVEZwb1VuVXdaR1pFVWprMWJFRlZlVlZDUlRGV1IzQlpDa1kzTm1wUmFrSkJUVUUwUjBFeFZXUkVkMFZDTDNkUlJVRjNTVU5vUkVGUVFtZE9Wa2hTVFVKQlpqaEZRbFJCUkVGUlNDOU5RakJIUVRGVlpFUm5VVmNLUWtKVU5uTllXRFpaV1hoR1NVTm9hbWx1U0RkV1ZHbENXR1J3U0ZwRVFVWkNaMDF5V2xoQlJGRlJRbHBKT0drM2VFZDRaRUZWVTBRMmNHbFFkVlp4VkFwTlQyeElSVWczYzJOdlNWRTFka2RVU1VsU1dTOVliV1V5TDNGMFRGZG1jVWhpTW00emRqVnFObVpvUlROM1NVdGpWMEZMU1RkblRHWmthbFl4VDJkSUNpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSwp1c2VyczoKLSBuYW1lOiBzdXBlci1hZG1pbgogIHVzZXI6IHt9CmNvbnRleHRzOgotIG5hbWU6IHRlbmFudAogIGNvbnRleHQ6CiAgICBjbHVzdGVyOiB0ZW5hbnQKICAgIHVzZXI6IHN1cGVyLWFkbWluCmN1cnJlbnQtY29udGV4dDogdGVuYW50Cg==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
    name: kubernetes-shop-admin-kubeconfig
    namespace: tenant-blue
    uid: 5983a283-ba93-47fb-8dbc-e1d362106ff1
  type: Opaque
- apiVersion: v1
  data:
    ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJIRENCejZBREFnRUNBZ0VCTUFVR0F5dGxjREFWTVJNd0VRWURWUVFERXdwcmRXSmxjbTVsZEdWek1DQVgKRFRJd01ERXdNVEF3TURBd01Gb1lEekl3T0RBd01UQXhNREF3TURBd1dqQVZNUk13RVFZRFZRUURFd3ByZFdKbApjbTVsZEdWek1Db3dCUVlESzJWd0F5RUFOTlYvRUttQzk3OXR3QVc3TFpoUnUwZGZEUjk1bEFVeVVCRTFWR3BZCkY3NmpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUNoREFQQmdOVkhSTUJBZjhFQlRBREFRSC9NQjBHQTFVZERnUVcKQkJUNnNYWDZZWXhGSUNoamluSDdWVGlCWGRwSFpEQUZCZ01yWlhBRFFRQlpJOGk3eEd4ZEFVU0Q2cGlQdVZxVApNT2xIRUg3c2NvSVE1dkdUSUlSWS9YbWUyL3F0TFdmcUhiMm4zdjVqNmZoRTN3SUtjV0FLSTdnTGZkalYxT2dICi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
    tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJIRENCejZBREFnRUNBZ0VCTUFVR0F5dGxjREFWTVJNd0VRWURWUVFERXdwcmRXSmxjbTVsZEdWek1DQVgKRFRJd01ERXdNVEF3TURBd01Gb1lEekl3T0RBd01UQXhNREF3TURBd1dqQVZNUk13RVFZRFZRUURFd3ByZFdKbApjbTVsZEdWek1Db3dCUVlESzJWd0F5RUFOTlYvRUttQzk3OXR3QVc3TFpoUnUwZGZEUjk1bEFVeVVCRTFWR3BZCkY3NmpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUNoREFQQmdOVkhSTUJBZjhFQlRBREFRSC9NQjBHQTFVZERnUVcKQkJUNnNYWDZZWXhGSUNoamluSDdWVGlCWGRwSFpEQUZCZ01yWlhBRFFRQlpJOGk3eEd4ZEFVU0Q2cGlQdVZxVApNT2xIRUg3c2NvSVE1dkdUSUlSWS9YbWUyL3F0TFdmcUhiMm4zdjVqNmZoRTN3SUtjV0FLSTdnTGZkalYxT2dICi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
    name: kubernetes-shop-ca
    namespace: tenant-blue
    uid: f280f9ab-0f49-41be-8357-b8f7e48d7ee0
  type: Opaque
- apiVersion: v1
  data:
    value: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCmNsdXN0ZXJzOgotIG5hbWU6IHRlbmFudAogIGNsdXN0ZXI6CiAgICBzZXJ2ZXI6IGh0dHBzOi8va3ViZXJuZXRlcy1zaG9wLnRlbmFudC1ibHVlLnN2Yzo2NDQzCiAgICBjZXJ0aWZpY2F0ZS1hdXRob3JpdHktZGF0YTogTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSklSRU5DZWpaQlJFRm5SVU5CWjBWQ1RVRlZSMEY1ZEd4alJFRldUVkpOZDBWUldVUldVVkZFUlhkd2NtUlhTbXhqYlRWc1pFZFdlazFEUVZnS1JGUkpkMDFFUlhkTlZFRjNUVVJCZDAxR2IxbEVla2wzVDBSQmQwMVVRWGhOUkVGM1RVUkJkMWRxUVZaTlVrMTNSVkZaUkZaUlVVUkZkM0J5WkZkS2JBcGpiVFZzWkVkV2VrMURiM2RDVVZsRVN6SldkMEY1UlVGT1RsWXZSVXR0UXprM09YUjNRVmMzVEZwb1VuVXdaR1pFVWprMWJFRlZlVlZDUlRGV1IzQlpDa1kzTm1wUmFrSkJUVUUwUjBFeFZXUkVkMFZDTDNkUlJVRjNTVU5vUkVGUVFtZE9Wa2hTVFVKQlpqaEZRbFJCUkVGUlNDOU5RakJIUVRGVlpFUm5VVmNLUWtKVU5uTllXRFpaV1hoR1NVTm9hbWx1U0RkV1ZHbENXR1J3U0ZwRVFVWkNaMDF5V2xoQlJGRlJRbHBKT0drM2VFZDRaRUZWVTBRMmNHbFFkVlp4VkFwTlQyeElSVWczYzJOdlNWRTFka2RVU1VsU1dTOVliV1V5TDNGMFRGZG1jVWhpTW00emRqVnFObVpvUlROM1NVdGpWMEZMU1RkblRHWmthbFl4VDJkSUNpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwSwp1c2VyczoKLSBuYW1lOiBzdXBlci1hZG1pbgogIHVzZXI6IHt9CmNvbnRleHRzOgotIG5hbWU6IHRlbmFudAogIGNvbnRleHQ6CiAgICBjbHVzdGVyOiB0ZW5hbnQKICAgIHVzZXI6IHN1cGVyLWFkbWluCmN1cnJlbnQtY29udGV4dDogdGVuYW50Cg==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
    name: kubernetes-shop-kubeconfig
    namespace: tenant-blue
    uid: a3b36c52-082d-47ef-849e-3b4a5bf5f2b4
  type: cluster.x-k8s.io/secret
- apiVersion: v1
  data:
    value: dmVyc2lvbjogdjFhbHBoYTEKbWFjaGluZToKICB0eXBlOiB3b3JrZXIKICB0b2tlbjogejV2NzhsLnI5MmNjd3Q4Ym1nN2xwazIKICBuZXR3b3JrOgogICAgZXh0cmFIb3N0RW50cmllczoKICAgICAgLSBpcDogMTAuOTYuMTY2LjUKICAgICAgICBhbGlhc2VzOgogICAgICAgICAgLSBrdWJlcm5ldGVzLXNob3AudGVuYW50LWJsdWUuc3ZjCiAga3ViZWxldDoKICAgIGltYWdlOiBleGFtcGxlLm9yZy9rdWJlbGV0OnYxLjMzLjUKY2x1c3RlcjoKICBpZDogZG1wcHJyMnNocjc2NWJmcng0bXgyZGt4bjR0NWR3Mm0KICBzZWNyZXQ6IDdyZjg0bHJqcnBybHNqbnI1cWw0OGw4NXJmNHdubm5jCiAgY2x1c3Rlck5hbWU6IGt1YmVybmV0ZXMtc2hvcAogIGNvbnRyb2xQbGFuZToKICAgIGVuZHBvaW50OiBodHRwczovL2t1YmVybmV0ZXMtc2hvcC50ZW5hbnQtYmx1ZS5zdmM6NjQ0MwogIHRva2VuOiB2c3c5Z2MuNTU1ZDkyYjh2dDlqbDdtNgogIGNhOgogICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKSVJFTkNlalpCUkVGblJVTkJaMFZDVFVGVlIwRjVkR3hqUkVGV1RWSk5kMFZSV1VSV1VWRkVSWGR3Y21SWFNteGpiVFZzWkVkV2VrMURRVmdLUkZSSmQwMUVSWGROVkVGM1RVUkJkMDFHYjFsRWVrbDNUMFJCZDAxVVFYaE5SRUYzVFVSQmQxZHFRVlpOVWsxM1JWRlpSRlpSVVVSRmQzQnlaRmRLYkFwamJUVnNaRWRXZWsxRGIzZENVVmxFU3pKV2QwRjVSVUZPVGxZdlJVdHRRemszT1hSM1FWYzNURnBvVW5Vd1pHWkVVamsxYkVGVmVWVkNSVEZXUjNCWkNrWTNObXBSYWtKQlRVRTBSMEV4VldSRWQwVkNMM2RSUlVGM1NVTm9SRUZRUW1kT1ZraFNUVUpCWmpoRlFsUkJSRUZSU0M5TlFqQkhRVEZWWkVSblVWY0tRa0pVTm5OWVdEWlpXWGhHU1VOb2FtbHVTRGRXVkdsQ1dHUndTRnBFUVVaQ1owMXlXbGhCUkZGUlFscEpPR2szZUVkNFpFRlZVMFEyY0dsUWRWWnhWQXBOVDJ4SVJVZzNjMk52U1ZFMWRrZFVTVWxTV1M5WWJXVXlMM0YwVEZkbWNVaGlNbTR6ZGpWcU5tWm9SVE4zU1V0alYwRkxTVGRuVEdaa2FsWXhUMmRJQ2kwdExTMHRSVTVFSUVORlVsUkpSa2xEUVZSRkxTMHRMUzBLCiAgICBrZXk6ICIiCg==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
    name: kubernetes-shop-md0-w7jjk-bvr5m-bootstrap-data
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
      controller: true
      kind: TalosConfig
      name: kubernetes-shop-md0-w7jjk-bvr5m
      uid: d582934f-8261-400b-89de-075b45f8170f
    uid: b6331d18-9214-4f49-8aef-e7b77a420cb2
  type: cluster.x-k8s.io/secret
- apiVersion: v1
  data:
    value: dmVyc2lvbjogdjFhbHBoYTEKbWFjaGluZToKICB0eXBlOiB3b3JrZXIKICB0b2tlbjogejV2NzhsLnI5MmNjd3Q4Ym1nN2xwazIKICBuZXR3b3JrOgogICAgZXh0cmFIb3N0RW50cmllczoKICAgICAgLSBpcDogMTAuOTYuMTY2LjUKICAgICAgICBhbGlhc2VzOgogICAgICAgICAgLSBrdWJlcm5ldGVzLXNob3AudGVuYW50LWJsdWUuc3ZjCiAga3ViZWxldDoKICAgIGltYWdlOiBleGFtcGxlLm9yZy9rdWJlbGV0OnYxLjMzLjUKY2x1c3RlcjoKICBpZDogZG1wcHJyMnNocjc2NWJmcng0bXgyZGt4bjR0NWR3Mm0KICBzZWNyZXQ6IDdyZjg0bHJqcnBybHNqbnI1cWw0OGw4NXJmNHdubm5jCiAgY2x1c3Rlck5hbWU6IGt1YmVybmV0ZXMtc2hvcAogIGNvbnRyb2xQbGFuZToKICAgIGVuZHBvaW50OiBodHRwczovL2t1YmVybmV0ZXMtc2hvcC50ZW5hbnQtYmx1ZS5zdmM6NjQ0MwogIHRva2VuOiB2c3c5Z2MuNTU1ZDkyYjh2dDlqbDdtNgogIGNhOgogICAgY3J0OiBMUzB0TFMxQ1JVZEpUaUJEUlZKVVNVWkpRMEZVUlMwdExTMHRDazFKU1VKSVJFTkNlalpCUkVGblJVTkJaMFZDVFVGVlIwRjVkR3hqUkVGV1RWSk5kMFZSV1VSV1VWRkVSWGR3Y21SWFNteGpiVFZzWkVkV2VrMURRVmdLUkZSSmQwMUVSWGROVkVGM1RVUkJkMDFHYjFsRWVrbDNUMFJCZDAxVVFYaE5SRUYzVFVSQmQxZHFRVlpOVWsxM1JWRlpSRlpSVVVSRmQzQnlaRmRLYkFwamJUVnNaRWRXZWsxRGIzZENVVmxFU3pKV2QwRjVSVUZPVGxZdlJVdHRRemszT1hSM1FWYzNURnBvVW5Vd1pHWkVVamsxYkVGVmVWVkNSVEZXUjNCWkNrWTNObXBSYWtKQlRVRTBSMEV4VldSRWQwVkNMM2RSUlVGM1NVTm9SRUZRUW1kT1ZraFNUVUpCWmpoRlFsUkJSRUZSU0M5TlFqQkhRVEZWWkVSblVWY0tRa0pVTm5OWVdEWlpXWGhHU1VOb2FtbHVTRGRXVkdsQ1dHUndTRnBFUVVaQ1owMXlXbGhCUkZGUlFscEpPR2szZUVkNFpFRlZVMFEyY0dsUWRWWnhWQXBOVDJ4SVJVZzNjMk52U1ZFMWRrZFVTVWxTV1M5WWJXVXlMM0YwVEZkbWNVaGlNbTR6ZGpWcU5tWm9SVE4zU1V0alYwRkxTVGRuVEdaa2FsWXhUMmRJQ2kwdExTMHRSVTVFSUVORlVsUkpSa2xEUVZSRkxTMHRMUzBLCiAgICBrZXk6ICIiCg==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
    name: kubernetes-shop-md0-w7jjk-g2dxp-bootstrap-data
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
      controller: true
      kind: TalosConfig
      name: kubernetes-shop-md0-w7jjk-g2dxp
      uid: 2fa9c495-d55a-4908-8878-c18d982327f0
    uid: 790c6ae2-efb0-4b76-8a9b-4cc36b8db122
  type: cluster.x-k8s.io/secret
- apiVersion: v1
  data:
    bootstrapToken: dnN3OWdjLjU1NWQ5MmI4dnQ5amw3bTY=
    bootstrapTokenId: dnN3OWdj
    bootstrapTokenSecret: NTU1ZDkyYjh2dDlqbDdtNg==
    clusterId: ZG1wcHJyMnNocjc2NWJmcng0bXgyZGt4bjR0NWR3Mm0=
    clusterSecret: N3JmODRscmpycHJsc2pucjVxbDQ4bDg1cmY0d25ubmM=
    token: ejV2NzhsLnI5MmNjd3Q4Ym1nN2xwazI=
  kind: Secret
  metadata:
    annotations:
      meta.helm.sh/release-name: kubernetes-shop
      meta.helm.sh/release-namespace: tenant-blue
    creationTimestamp: "2026-03-09T06:00:00Z"
    labels:
      app.kubernetes.io/managed-by: Helm
      helm.toolkit.fluxcd.io/name: kubernetes-shop
      helm.toolkit.fluxcd.io/namespace: tenant-blue
    name: kubernetes-shop-talos-secrets
    namespace: tenant-blue
    uid: 06e2de1f-e98e-4242-81c1-77ddf39809e4
  type: Opaque
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFFLyt4Y1czUGJOckQrS3hpZU9kTVhVWlprTzIwNGs0YzB6c1ZwZkludEpDZXBNeG1JWEVtMFFJQUZRTmxLeC8vOXpBSWdDVW1VSWwvU09vMzJ4Ulp4SWJEWS9YYXhXUER2Z05NTWdpZ1lGMzJRSERTb1VJMUVIclNDbEE5RUVQMGRERktwOUpjRWNpYW1rQVJSME92MEhvV2Q3YkR6K0t6ektPcDBvazduVTlBS0dGVzZxVnEzZDliNUxkcnBSYnVtV2dJcWxtbXVVOEdES0hpWER5Vk5nSnpQRCtBOElBT2FNa2dpb3RNTVJLSEpKVTExeW9ka0lHUkUvanlnOFNqbHNHZkdsUUhYV3hvNDVUcnNzd0syNXFZVFprbUhLRTExb1NMeXl6NC9sbUlvUWFsZld1UVZzT3dFR0ZBRlc2dDZpRk9XRnRsZE94RVNFcTd1Mm90Szc5aERCbHFtc1FvVnlBbkl4czQrQjYzQWNpeUlBcnNVd1hVcmlFZFVhaFNMRERSTnFLYjQvNElNQmExZ0FsTFpOZTYySDdWN1FTdWdlZnErZWpqcFlXK0RsSUVLSWw0d2huMExQa2lIMkNGTnNwUWZVNlV1aFVTUjI5a1paNU9odnBLUHZ2WWVzMSt6eHhjOEMxb0JGd204bEtMSUZUYktrbzc1ay9JVHlGa2FVeFZFdlZhUTBhdjY5NlByYTM5b2syNTdleHNIa2xHZURrRHBJQXJDTUR6bi8wTk9SU0ZqaUVndFNWc2FzcHhSRFdwTFFTeEJ0NmMwWStlOG5sZEVKdDF6amx5Snpqa2hmU0cwMHBMbVoySU1QQ0lKUDl3KytwQmN2TGw0MXozODhIYjNJTnZmU2ZqYlhacGRidmZQUGo1WmJMT2YxSzBXUzAvTktDSnllUGF1KzJsdlBQMTRNZW9sZSt5di9sNmlENGRQbm1DTG1CVktnOFNPUHIzc1hzYXZYazhQK0tHSUwrTGU0WWZYV2N5SG5mNy9EYWVmWHVxZC9zVko1L0REeWZaQjF2R2JWbS9aZnAwZDdaMm9PTXVuOGF2WEt1N2xSWHp4L3FxLzkzYW52emZzeHRuSFR0TGJMZnJad1JOOHM3YVRob3YzdmNPdkkvV0c3KzhlWkljWHlmYmJuWTlabHgvMnJpN3AxLzBuNTN5YzhpUWlwMll5NTd5VUs4TkJSdnZBbFBtWEVKcm43WG8xMnFuWXlpaW5RMGpDL2pReWVveXZKV1FFTEd0cklkZzQxZTBCSzY3aUJDdWprUHJMYVhEdW15MVVUbEVLUEdUQUpvMTloWm95Z1RxRnNxSE91WjdtRUpHam5QNVZ3RGxmUjZ6Y1lqWElWVmx5Rlk1L00xT2ZkUHVnYWJmazNqTzd6RDh5Kzg2NXlpRTJheDBMcnFWZ3g0eHllTTZUWEtSY213SkNSa0xwaFZWc2U4dlRoaXVhNVF6YVFnNXhxUWpKaGRRUjJkblp4cDkrMXljd2NMMzZLdXhxNVBqeWRnUGZLY3RIeUhoQ0NCa2IwZjJEWnZRaWZlWU5HdDlFbXFXa0xtb1dyWlFQSkZWYUZyRXU1SkloenRaWmM1QkZIeWFwMUpXazRQZ2I1WGoxQ05lUjQ3Rmh5QXdqRjZGeXBuZ0ZuNWZ6K081UXNmQmE5eUJjd1poL0MxNytHZjFBNDNXcWhZUkRta0ZFMUloS1NGQWlwTE9wRWVuaFQyZmUwZUsxdDdmYnUrc0JITUkzQ3FGamM0TlVyQy9hVGk3bXhYb2pGUGNObXV0b2ZFYU5ONTVVM25qRDBwYUx2c3lHTFhqMDkySE5GbDdxSGp4RURjZGRpcS9sMXFaYlJVVE44ZlpucUlKekdxbUFRYXlGZENZdG96b2V2Zkg5SjNJclpqUzBxbGU1bVl0MkhvU2c3NnRoT0hVamtvS3hsQS9mNVFuVjRKNFJrdEdyMDBJT0lTS1BjRkpJR2IxNngrbUVwb3oyR1VTa2F3dXNQM1hpOTRJRnBWZnVlcHpSZjZRWkh4TEo4YldXUS9lZ2VUTDRDa3V1V3QxdVhUNFFVbmsyU05XMndJMFl5VzU5YW9mRWt1K1dWSzJXMmtyajM1UmswZkVNUGRKblpsdDE1all2OVh5V09Damw2cFdFcHJEWlZVRnlURmtxcEVpem1ENDdTWCtLcy9XV3p0T0pBNUtkWldrREhJQXN6aFNuc09BMDRqekR1UGNyN1ExcW5tRE41Wk85bmRGejJEZ0N5dlFvSGtFOHZqMDR2aktkUE1OT051aUlHOXVsZ21kQXhQSjhHcEhkenYvaUltUEE0RlJUcVl2OHpFYVZJdEx0WkIyRmhROFBRSXR5QXM4RVQxSU1tZG05Y0ZoRmJON3hNUmVYSElkUHlrQlpSTGJ0aEVnSm1VQ1RLVmFwMjUwSEx5aFRjQjdnWTYvbHJ1UEZYTk4xWEFDMFVPamJPWEV2WWJsQjF0Zlg4Mi9vOXd6V3orRDhnNDhWWkVrTlBwVjFLSG5tREVQMUhBbFpXMURtTU83M01yUmtvTURWUnpMNGNxcWxOYnlFQzE0aC9td1BKVXA2YldmZWg0U2JnZmVDRlZsVjI4cGZTZUdpdFMwSmdUUWlTYXJHb1pvcURTNDJVOUxDcTVDVURibFprZlJwcExWdkxHc3FKSXRNcVlxMnR0S01Ea0g1Ky8rdFN5SEhJTnVTWHJhdnZ2cjl5b0xYVEhyS0x1blVRRUJKY3d0UlV1T29KNFpCczR4QkNqMzJOY3lwdEw1TFdZUmt1Vmd5Y0IwdHhOMnB0T0hzQnMzRDBvYlEyS1JYeHBHOGFQaTkyQmZ4ZGFvMGpjY1lnTk5VRGtHSHptTlk1VzB0R2FibEJ1TE1uQ2U4TXVhM3pKemoxalpKK2RBTEVZNWhhcmU4U1FlRnBmRjk0VVJ4bW9leFRIeFhIYVBpdFdOallldjVsUWJKS1hzcWRUcWdzY1l1eTFXdkdCUFNQTWRZTllLNzMzVzUrbTcwV045VHBKUXJUUmx6WWhWTG9OcHMyRjF0TFRIaWlGMUl5Q0JKVGUrdU1pRVNnLytnSWhJNlQ4b2RzSGltTU9VYTVJU3lxRElJeUhYclNMcCtiQWk4bmpNaGxudEZEakkwOGZ1Mm1zUjJ6dVdzc1JOdjZXeTFFSjlhL3hkck8rRzFkdDNqTlc0bmhLUkRVK0xtYWJneVU4ZktHRFplV3FXd1IwNXVHcmRrMElTeW90SjVNOXZ5dENJaVRZY1ZPRE5DbUJpK2dRbXdDRTJnV0M5a2dycmdlTEpSYUFNQmJtVzltSy9sN20wVk9wY2lBejJDUW9VaUIwbTFrS2plNnY3MWUvbWJVRmNSYnR6Y2pHQ1hzRTkrR25WZnhSL1ZyUDJybWpTRHdhb1dHMnk0dzdrYkN1MS96ZGpQSHBUZlB5TE05NzhhQnhMSWdTZnF5TnJ5MENER1lsekRaaXBZVFBRd1pRNHZmeFlYWXBIRFM1QmtzV0l6Zml6VzI2REdCalZtL05wWXBmY1BGYWJURFQ1RTVINjNHSTZ0UzBEQmxUWWpnU3ZjcVA5Ry9XZlYzMmI1ZlFjSUtEdmV3TUM5dzBETjJtVlFVTmRZQWdkMWhRMGtiQ0JoRmhKTTl2QjNRQVRYNzJwQStGbDgvWm9ieTNTNFl0Y1NGYTdLZnpBTnJsTVJHb0tFTk0vVkZtWW0yN2owWHBXazg0MFFmOFBXMHFha2hMVFFRc1dVZ2JUYnpIV1AyeGJyNFFaMS9mZGdNTFRoL0tLeEV6dXlGUzFjckcxdVg5ellWM1ZvNFUrOE9nM0szVzJDUGFBSlN6bWNZamc3VVJGNTFESG5DTEpLblRNQmR3bVRGRlBqWDZVb3BkTTNhWmFhMkRzT2VJMHphSnJmWUdHYXNxYlhueUhHM04xSklnNk9mRE9GcDdkcmp0bVJ6UG03bDhSVEZkMVhHczhOK1hCWFRzd2w4V0QyS2swNXlQcmdMeVRtQkRJaVhnWnlsVnRVQzA3VWJadWx0bVNhSEJlTUhRdVd4dE9JN0E4T2hUNldvSUM3RXlNa3UyYkwxQTlKZ2owK1ZSSDUrOXF1RnBJR21hWGNIQUFkZ0ZKMENNZFVqeUt5bGNCa3l5c01tVERITDVhOGdyS1ZHOTZMbExsd095RUpWK1ZqbDFYOEF1OEtsUytYb0REVm9xd3llOHFxNGhFa0JRT1h3SkhBZ0JaTWg5WGpzaE1GY1NGVFBjWHNhcmpTL3VTOFFiNlVOSVpqa0tsSUt1WGI3cXgzd1BJUFFlYzRqbDFNYmhFRW0rOHhMTmF6VW9EblpmNHBXdDN6Q3JCYndGakw0QlV0YmdLUGRnZ1BDUkR0aUt3MDM1U1JOOHhickpETkpEUE9aQzVXUmQ4VjlQeTVyZzl6ZGF0cTNaRFdCVFpzZmdjb3crWldCSkUyNFBYUXdVdWxJVW9HNXZCK0w2ZHYzUFNTRlFEMXZTRnRic3FWbGp3QWQ2K1JWVGRSL2JtNS9YaU8zaElPM0lrSHQzVHg1b1p5SjFCY1dCZExHM3k4SlQ1ZWlIN0RocmlQZHlPOEhmRnIwZi9HVm5qdTRxa0pxSEM4R0RybmpGbVR0dWh3Tkh0NC94cTQyWnVxRXZlcGNjckFaS04ydTczZXJ3TXZSTlduOFZnTUJqUDcwN25FeUprRVhDUTJlK0dFekNjRjRBWFo2clZMQUx3Q1dpUTBPZ3Y3TE9BVHR5RkZLcy9CZno4Nk9qczlPM2w2L09YczZJL25oM1lwTEpsMHJSZFNaRjR6Skp2RTlnZE0vVHkya2t3K1czWHR3dHpoOXZ0RWFuYklMWGR0MzE1YXFkbnF6ZTRPOFpaeVgxemRBVEkwVmVONlZBOGVKdzVoVXJvUDVCL2FBeEtpTlhPN3dxY0REZkpGeWxNMWdzVEZaNEpXTUJKaXJJTG96MlZmd3dncktRak5yZmJReG95Q1ZvQVJ0U0FLWG90KzBBcHlxa2N6bjlMd3ZoaFFBbEdBSHlTb3ZqWGczMzc1TmloUnpvVTJXL2t5NkdBQVJJMjJjQUlSeVlYU29ZRW14bHJtaDR0aVdnSHhLNGNKTU5BUTVtNWIzNGVCa0JCaVA2RkpKMDBGYjVsZnFvaGpnTVJlQW5XSnR1Nk40U1drdzVHT3lIblE3ZGlyQkRQNnZ3aURabkEvTUc0Mnk4RXRNYk9LMDl3VzhBek1mZG5mczh0cjZiNlFidDljK3ZYcFJsaFhZcklkNHVuelp5ZlB6NzdITU8zSEtmeWVrVzQwMVA4bUxCTjNMK0ZBRkZ5WGNJRVVrZ3dmdVNoZ1ZuMDN4K2VoNVo4Rk9mKzVCSm9jY1RhTnZBenptNFlCL3hVTGdEUi9UNk1VMGZscFdyczk0eWk0Nk9TQlNDQWlPejB2ZkV0Y2RjdzRYM0JuR3ZQYnYybU1ZQUpjb3pVS0RJUWJ5R1JvTjh4UGgrakJaL2ZCSlZsdy9PaE5QcUlLUCtNVVhMY0NpOHBCMU8yMEFndnpYd3pNcC9pcG5UK0RKcWgzTnJBRysrRHpkV3VwTlJScEV0ZFF1TEdDUDVzVm5GMy83Mi85TmdodHZtem1JL0VHb1RjSWZmM1orNVJaNzNHblpiN0RabzV0Z2lpd01tTytobWUrdlphejZaY005RWdrUVJRb1JZUHIvdzhBQVAvL092cW5CL3hQQUFBPQ==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-12T08:42:50Z"
    labels:
      modifiedAt: "1773304970"
      name: kubernetes-shop
      owner: helm
      status: failed
      version: "290"
    name: sh.helm.release.v1.kubernetes-shop.v290
    namespace: tenant-blue
    uid: 334ec4a5-c505-41f1-82fd-904d18cfc498
  type: helm.sh/release.v1
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFFLyt4Y1czUGJOckQrS3hpZU9kTVhVWlprTzIwNGs0YzB6c1ZwZkludEpDZXBNeG1JWEVtMFFJQUZRTmxLeC8vOXpBSWdDVW1VSWwvU09vMzJ4Ulp4SWJEWS9YYXhXUER2Z05NTWdpZ1lGMzJRSERTb1VJMUVIclNDbEE5RUVQMGRERktwOUpjRWNpYW1rQVJSME92MEhvV2Q3YkR6K0t6ektPcDBvazduVTlBS0dGVzZxVnEzZDliNUxkcjlMZXFaYWdtb1dLYTVUZ1VQb3VCZFBwUTBBWEkrUDREemdBeG95aUNKaUU0ekVJVW1selRWS1IrU2daQVIrZk9BeHFPVXc1NFpWd1pjYjJuZ2xPdXd6d3JZbXB0T21DVWRvalRWaFlySUwvdjhXSXFoQktWK2FaRlh3TElUWUVBVmJLM3FJVTVaV21SMzdVUklTTGk2YXk4cXZXTVBHV2laeGlwVUlDY2dHenY3SExRQ3k3RWdDdXhTQk5ldElCNVJxVkVzTXRBMG9acmkvd3N5RkxTQ0NVaGwxN2piZnRUdUJhMkE1dW43NnVHa2g3ME5VZ1lxaUhqQkdQWXQrQ0FkWW9jMHlWSitUSlc2RkJKRmJtZG5uRTJHK2tvKyt0cDd6SDdOSGwvd0xHZ0ZYQ1R3VW9vaVY5Z29TenJtVDhwUElHZHBURlVROVZwQlJxL3EzNCt1ci8yaFRicnQ3VzBjU0VaNU9nQ2xneWdJdy9DYy93ODVGWVdNSVNLMUpHMXB5SEpHTmFndEJiRUUzWjdTakozemVsNFJtWFRQT1hJbE91ZUU5SVhRU2t1YW40a3g4SWdrL0hENzZFTnk4ZWJpWGZmd3c5dmRnMngvSitGdmQybDJ1ZDAvKy9oa3NjMStVcmRhTEQwMW80akk0ZG03N3FlOThmVGp4YWlYN0xHLytudUpQaHcrZVlJdFlsWW9EUkk3K3ZTeWV4bS9lajA5NEljaXZvaDdoeDllWnpFZmR2ci9ONXgrZXFsMytoY25uY01QSjlzSFdjZHZXcjFsKzNWMnRIZWk0aXlmeHE5ZXE3aVhGL0hGKzZ2KzN0dWQvdDZ3RzJjZk8wbHZ0K2huQjAvd3pkcE9HaTdlOXc2L2p0UWJ2cjk3a0IxZUpOdHZkejVtWFg3WXU3cWtYL2VmblBOeHlwT0luSnJKblBOU3Jnd0hHZTBEVStaZlFtaWV0K3ZWYUtkaUs2T2NEaUVKKzlQSTZERytscEFSc0t5dGhXRGpWTGNIckxpS0U2eU1RdW92cDhHNWI3WlFPVVVwOEpBQm16VDJGV3JLQk9vVXlvWTY1M3FhUTBTT2N2cFhBZWQ4SGJGeWk5VWdWMlhKVlRqK3pVeDkwdTJEcHQyU2U4L3NNdi9JN0R2bktvZllySFVzdUphQ0hUUEs0VGxQY3BGeWJRb0lHUW1sRjFheDdTMVBHNjVvbGpOb0N6bkVwU0lrRjFKSFpHZG5HMy82WFovQXdQWHFxN0Nya2VQTDJ3MThweXdmSWVNSklXUnNSUGNQbXRHTDlKazNhSHdUYVphU3VxaFp0Rkkra0ZScFdjUzZrRXVHT0Z0bnpVRVdmWmlrVWxlU2d1TnZsT1BWSTF4SGpzZUdJVE9NWElUS21lSVZmRjdPNDd0RHhjSnIzWU53QldQK0xYajVaL1FEamRlcEZoSU9hUVlSVVNNcUlVR0prTTZtUnFTSFA1MTVSNHZYM3Q1dTc2NEhjQWpmS0lTT3pRMVNzYjVvTzdtWUYrdU5VTnczYUs2ajhSazEzbmhTZWVNTlMxc3UraklidHVEUjM0YzFXM2lwZS9BUU5SeDNLYjZXVzV0dUZSRTF4OXVmb1FyT2FhUUNCckVXMHBtMGpPcDQ5TWIzbjhpdG1OSFFxbDdsWmk3YWVSQ0N2cStHNGRTTlNBckdVajU4bHlkVWczdEdTRWF2VGdzNWhJZzh3a2toWmZUcUhhY1RtakxhWnhDUnJpMncvdFNKM3dzV2xGNjU2M0ZHLzVGbWZFZ2t4OWRhRHQyRDVzbmdLeXk1YW5XN2RmbEFTT1haSUZYYkFqZGlKTHYxcVIwU1M3NWJVclZhYWl1TmYxT1NSY2N6OUVpZm1XM1ZtZHU4MVBOWjRxQ1VxMWNTbXNKbVZ3WEpNV1dwa0NMTll2cnNKUDBwenRaYk9rOG5Ea2gybHFVTmNBQ3lPRk9jd29MVGlQTU00OTZ2dERlb2VZSTFsMC8yZGtiUFllTUlLTk9qZUFUeCtQYmcrTXAwOGd3NzJhQWpibXlYQ3A0QkVjdnphVVIyTy8rTGk0d0JnMU5OcFM3eU14dFZpa2kzazNVVUZqNDhBQzNLQ1R3VFBFa3haR2Izd21FVnNYbkh4MXhjY2h3K0tRTmxFZG0yRXlJbFpBSk5wbGlsYm5jZXZLQk13WG1BajcyV3U0NFhjMDNYY1FIUVFxRnY1OFM5aE9VR1dWOWZ6NytoM3pOWVA0UHpEejVXa0NVMStGVFdvZVNaTXd6VmN5UmtiVUdadzdqZnk5Q1NnUUpYSDhuZ3k2bVcxdkFTTG5pRitMTTlsQ2pwdFoxNUh4SnVCdDRMVm1SVmJTdC9KWVdMMXJZa0JOS0lKS2thaDJxcU5MallURWtMcjBKU051Um1SZEtua2RhK3NheXBrQ3d5cFNyYTJrb3pPZ1RsNy8rM0xvVWNnMnhMZXRtKyt1cjNLd3RlTStrcHU2UlRBd0VselMxRVNZMmpuaGdHelRJR0tmVFkxekNuMHZvdVpSR1M1V0xKd0hXMEVIZW4wb2F6R3pRUFN4dENZNU5lR1VmeW91SDNZbC9FMTZuU05CNWpBRTVUT1FRZE9vOWhsYmUxWkppV0c0Z3pjNTd3eXBqZk1uT09XOXNrNVVNdlJEaUdxZDN5SmgwVWxzYjNoUlBGYVI3R012RmRkWXlLMTQ2TmhhM25WeG9rcCt5cDFPbUF4aHE3TEZlOVlreEk4eHhqMVFqdWZ0Zmw2cnZSWTMxUGtWS3VOR1hNaVZVc2dXcXpZWGUxdGNTSUkzWWhJWU1rTmIyN3lvUklEUDZEaWtqb1BDbDN3T0tad3BScmtCUEtvc29nSU5ldEkrbjZzU0h3ZXM2RVdPNFZPY2pReE8vYmFoTGJPWmV6eGs2OHBiUFZRbnhxL1YrczdZVFgybldQMTdpZEVKSU9UWW1icCtIS1RCMHJZOWg0YVpYQ0hqbTVhZHlTUVJQS2lrcm56V3pMMDRxSU5CMVc0TXdJWVdMNEJpYkFJalNCWXIyUUNlcUM0OGxHb1EwRXVKWDFZcjZXdTdkVjZGeUtEUFFJQ2hXS0hDVFZRcUo2cS92WDcrVnZRbDFGdUhGek00SmR3ajc1YWRSOUZYOVVzL2F2YXRJTUJxdGFiTERoRHVkdUtMVC9OV00vZTFCKy80Z3czLzlxSEVnZ0I1Nm9JMnZMUTRNWWkzRU5tNmxnTWRIRGxEbTgvRmxjaUVVT0wwR1N4WXJOK0xGWWI0TWFHOVNZOFd0amxkNC9WSmhPTi9nUWtmdmRZamkyTGdFRlY5cU1CSzV3by80YjlaOVZmNXZsOXgwZ29PeDRBd1AzRGdNMWE1ZEJRVjFqQ1J6VUZUYVFzSUdFV1VndzJjUGZBUkZjdjZzQjRXZng5V3R1TE5QaGlsMUxWTGdxLzhFMHVFNUZhQWdTMGp4WFc1aVpiT1BTZTFXU3pqZEMvQTFiUzV1U0V0SkNDeFZUQnRKdU05YzlibHVzaHh2VTlkK0R3ZENHODR2R1R1eklWclJ3c2JhNWZYRmpYOVdoaFQveDZqUW9kN2NKOW9BbUxPVndpdUhzUkVYa1VjZWNJOGdxZGM0RTNDVk1Va3lOZjVXaWxFN2ZwRmxxWXU4NDREWE9vR2wrZzRWcHlwcGVmNFlZYzNjbmlUZzQ4czBVbnQ2dU9XWkhNdWZ2WGhKUFZYUmZhVHczNU1OZE9UR1h4SVBacXpUbElPdUR2NUNZRThpSWVCbklWVzVSTFRoUnQyMlcycEpwY2x3d2RpeFlHazhqc2o4NEZQcFlnZ0x1VG95UTdKb3RVejhrQ2ZiNFZFWGs3MnU3V2tnYVpKWnljd0IwQUVyUklSeFRQWXJJVmdLVExhOHdaTUljdjFqeUNzcFdibmd2VXViQzdZUWtYSldQWFZieEM3d3JWTDVjZ3NKVWk3TEs3Q21yaWtlUUZBeGNBa2NDQTFvd0hWYVB5MDRVeElWTTlSU3pxK0ZLKzVQekJ2bFMwaGlPUWFZaXFaUnZ1N1BlQWNzL0JKM2pPSFl4dVVVUWJMN0hzRmpQU2dHZWwvbW5hSFhQSzhCdUFXTXRnMWUwdUFrODJpRThKRUMwSTdMU2ZGTkczakJ2c1VJMms4dzRrN2xZRlgxWDBQUG51ajdNMWEycWRVTmFGOWl3K1IyZ0RKdGJFVVRhZ05kREJ5K1ZoaWdabU1QN3ZaeStjZE5MVmdEVTk0YTB1U2xYV3ZJQTNMMUdWdDFFOWVmbTl1TTVla3M0Y0NjZTNOTEZteHZLblVCeFlWMHNiZkR4bHZoNElmb05HK0krM28zd2RzU3ZSZjhiVytHNWk2Y21vTUx4WXVpY00yWk4ycUxEMGV6aC9XdmdabStxU3R5bnhpa0RrNDNhN2ZaNnZ3NjhFRldmeG1NeEdNenNUK2NTSTJjU2NKSFk3SVVUTXA4VWdCZGtxOWN1QWZBS2FKSFE2Q3pzczRCUDNJWVVxVHdILy8zbzZPejA3T1RwOFplem96K2VIOXFsc0dUU3RWNUlrWG5Oa0d3UzJ4OHc5ZlBZU2pMNWJOVzFDM09IMis4VHFka2h0OXkxZlh0cHBXYXJON3M3eEZ2S2ZYRjFCOGpRVkkzclVUMTRuRGlFU2VrK2tIOW9EMGlJMXN6dENwOE9OTWdYS1UvVkNCSVhud2xhd1VpSXNRcWlQNWQ5RFNPc3BDQTB0OXBER3pNS1dnRkcxSUlvZUMzNlFTdklxUjdOZkVyRCsySkFDVVFCZnBDZyt0YUFmL3ZsMjZCRU9SZmFiT1hMb0lNQkVEWGF3Z2xFSkJkS2h3YWFHR3VaSHk2S2FRWEVyeHdtd0VCRG1MdHRmUjhHUWtLSS9ZUW1uVFFWdkdWK3FTS09BUko3Q2RRbDJybzNocGVRRGtjNkl1ZEJ0Mk92RXN6by95SU1tc0g5d0xqWkxBZTN4TXdxVG5OYndETXc5MlYvenk2dnBmdEN1bjF6NmRlbkcyRmRpY2wyaUtmUG41MDhQL3NldzdRZnAvQjdScnJSVVArYnNFemN2WVFEVVhCZHdnVlNTREo4NUtLQVdmWGRISitIbG44VzVQem5FbWh5eE5rMDhqTE1ieG9HL0Zjc0FOTDhQWTFTUk9lbmFlMzJqS1Bnb3BNSElvR0k3UFM4OEMxeDFUSGpmTUdkYWN4di82WXhnZ2x3amRZb01CQnVJSk9oM1RBL0hhSUhuOTBIbDJUQjhhTTMrWWdxL0l4VGNOMEtMQ29IVWJmVENpek1mekV3bitLbmR2NE1tcURlMmNBYTdJUFAxNjJsMWxDa1NWeEQ0Y1lLL214V2NIYjl2Ny8xMnlDMCtiS1pqOFFiaE40ZzlQVm43MU5tdmNmZGx2a09tem0yQ2FMQXlvejVHcDc1OWxyT3BsOHkwQ09SQkZHZ0ZBMnUvejhBQVAvL0Q0d1lMdnhQQUFBPQ==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-12T08:58:20Z"
    labels:
      modifiedAt: "1773305900"
      name: kubernetes-shop
      owner: helm
      status: failed
      version: "291"
    name: sh.helm.release.v1.kubernetes-shop.v291
    namespace: tenant-blue
    uid: 4a2940ac-f0c2-4f67-818d-35211c64498b
  type: helm.sh/release.v1
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFFLyt4Y1czUGJ0dkwvS2hqKzV6OTlFV1ZKdHRNVHp1UWhqWE54R2w5aU84bEo2a3dHSWxjU0xSQmdBVkMyMHZGM1A3TUFTRUlTcGNpWHRFNmpmYkZGWEFnc2RuKzdXQ3o0VjhCcEJrRVVqSXMrU0E0YVZLaEdJZzlhUWNvSElvaitDZ2FwVlBwTEFqa1RVMGlDS09oMWVvL0N6bmJZZVh6V2VSUjFPbEduOHlsb0JZd3EzVlN0Mnp2clBJNjYyOUd1cVphQWltV2E2MVR3SUFyZTVVTkpFeURuOHdNNEQ4aUFwZ3lTaU9nMEExRm9ja2xUbmZJaEdRZ1prVDhPYUR4S09leVpjV1hBOVpZR1Rya08rNnlBcmJucGhGblNJVXBUWGFpSS9MTFBqNlVZU2xEcWx4WjVCU3c3QVFaVXdkYXFIdUtVcFVWMjEwNkVoSVNydS9haTBqdjJrSUdXYWF4Q0JYSUNzckd6ejBFcnNCd0xvc0F1UlhEZEN1SVJsUnJGSWdOTkU2b3AvcjhnUTBFcm1JQlVkbzI3N1VmdFh0QUthSjYrcng1T2V0amJJR1dnZ29nWGpHSGZnZy9TSVhaSWt5emx4MVNwU3lGUjVIWjJ4dGxrcUsva282Kzl4K3pYN1BFRno0Sld3RVVDTDZVb2NvV05zcVJqL3FUOEJIS1d4bFFGVWE4VlpQU3EvdjNvK3RvZjJxVGIzdDdHZ1dTVXB3TlFPb2lDTUF6UCtmK1JVMUhJR0NKU1M5S1doaXhuVklQYVVoQkwwTzBwemRnNXIrY1ZrVW4zbkNOWG9uTk9TRjhJcmJTaytaa1lBNDlJd2crM2p6NGtGMjh1M25VUFA3emRQY2oyZHhMK2RwZG1sOXY5czQ5UEZ0dnNKM1dyeGRKVE00cUlISjY5NjM3YUcwOC9Yb3g2eVI3N3M3K1g2TVBoa3lmWUltYUYwaUN4bzA4dnU1ZnhxOWZUQTM0bzRvdTRkL2poZFJiellhZi8zK0gwMDB1OTA3ODQ2UngrT05rK3lEcCswK290MjYrem83MFRGV2Y1Tkg3MVdzVzl2SWd2M2wvMTk5N3U5UGVHM1RqNzJFbDZ1MFUvTzNpQ2I5WjIwbkR4dm5mNGRhVGU4UDNkZyt6d0l0bCt1L014Ni9MRDN0VWwvYnIvNUp5UFU1NUU1TlJNNXB5WGNtVTR5R2dmbURML0VrTHp2RjJ2UmpzVld4bmxkQWhKMko5R1JvL3h0WVNNZ0dWdExRUWJwN285WU1WVm5HQmxGRkovT1EzT2ZiT0Z5aWxLZ1ljTTJLU3hyMUJUSmxDblVEYlVPZGZUSENKeWxOTS9DempuNjRpVlc2d0d1U3BMcnNMeGY4elVKOTArYU5vdHVmZk1Mdk9Qekw1enJuS0l6VnJIZ21zcDJER2pISjd6SkJjcDE2YUFrSkZRZW1FVjI5N3l0T0dLWmptRHRwQkRYQ3BDY2lGMVJIWjJ0dkduMy9VSkRGeXZ2Z3E3R2ptK3ZOM0FkOHJ5RVRLZUVFTEdSblIvcHhtOVNKOTVnOFkza1dZcHFZdWFSU3ZsQTBtVmxrV3NDN2xraUxOMTFoeGswWWRKS25VbEtUaitSamxlUGNKMTVIaHNHRExEeUVXb25DbGV3ZWZsUEw0N1ZDeTgxajBJVnpEbW40S1h2MGMvMEhpZGFpSGhrR1lRRVRXaUVoS1VDT2xzYWtSNitOT1pkN1I0N2UzdDl1NTZBSWZ3alVMbzJOd2dGZXVMdHBPTGViSGVDTVY5ZytZNkdwOVI0NDBubFRmZXNMVGxvaSt6WVFzZS9YMVlzNFdYdWdjUFVjTnhsK0pydWJYcFZoRlJjN3o5R2FyZ25FWXFZQkJySVoxSnk2aU9SMjk4LzRuY2loa05yZXBWYnVhaW5RY2g2UHRxR0U3ZGlLUmdMT1hEZDNsQ05iaG5oR1QwNnJTUVE0aklJNXdVVWthdjNuRTZvU21qZlFZUjZkb0M2MCtkK0wxZ1FlbVZ1eDVuOUI5cHhvZEVjbnl0NWRBOWFKNE12c0tTcTFhM1c1Y1BoRlNlRFZLMUxYQWpSckpibjlvaHNlUzdKVldycGJiUytEY2xXWFE4UTQvMG1kbFduYm5OU3oyZkpRNUt1WG9sb1Nsc2RsV1FIRk9XQ2luU0xLYlBUdEtmNG15OXBmTjA0b0JrWjFuYUFBY2dpelBGS1N3NGpUalBNTzc5U251RG1pZFljL2xrYjJmMEhEYU9nREk5aWtjUWoyOFBqcTlNSjgrd2t3MDY0c1oycWVBWkVMRThuMFprdC9QL3VNZ1lNRGpWVk9vaVA3TlJwWWgwTzFsSFllSERBOUNpbk1BendaTVVRMloyTHh4V0VadDNmTXpGSmNmaGt6SlFGcEZ0T3lGU1FpYlFaSXBWNm5ibndRdktGSndIK05ocnVldDRNZGQwSFJjQUxSVDZkazdjUzFodWtQWDE5ZndiK2oyRDlUTTQvK0JqQlZsU2cwOWxIVXFlT2NOUVBVZEMxaGFVT1l6N3JRd3RHU2h3OVpFTXZweHFhUTB2NFlKWGlEL2JRNG1TWHR1Wjl5SGhadUM5WUVWVzFiYnlWMUs0YUcxTFFpQ05TSktxY2FpbVNvT0x6WlMwOENva1pVTnVWaVI5R21udEc4dWFDc2tpVTZxaXJhMDBvME5RL3Y1LzYxTElNY2kycEpmdHE2OSt2N0xnTlpPZXNrczZOUkJRMHR4Q2xOUTQ2b2xoMEN4amtFS1BmUTF6S3EzdlVoWWhXUzZXREZ4SEMzRjNLbTA0dTBIenNMUWhORGJwbFhFa0x4cCtML1pGZkowcVRlTXhCdUEwbFVQUW9mTVlWbmxiUzRacHVZRTRNK2NKcjR6NUxUUG51TFZOVWo3MFFvUmptTm90YjlKQllXbDhYemhSbk9aaExCUGZWY2VvZU8zWVdOaDZmcVZCY3NxZVNwME9hS3l4eTNMVks4YUVOTTh4Vm8zZzduZGRycjRiUGRiM0ZDbmxTbFBHbkZqRkVxZzJHM1pYVzB1TU9HSVhFakpJVXRPN3EweUl4T0EvcUlpRXpwTnlCeXllS1V5NUJqbWhMS29NQW5MZE9wS3VIeHNDcitkTWlPVmVrWU1NVGZ5K3JTYXhuWE01YSt6RVd6cGJMY1NuMXYvRjJrNTRyVjMzZUkzYkNTSHAwSlM0ZVJxdXpOU3hNb2FObDFZcDdKR1RtOFl0R1RTaHJLaDAzc3kyUEsySVNOTmhCYzZNRUNhR2IyQUNMRUlUS05ZTG1hQXVPSjVzRk5wQWdGdFpMK1pydVh0YmhjNmx5RUNQb0ZDaHlFRlNMU1NxdDdwLy9WNytKdFJWaEJzM055UFlKZXlUbjBiZFYvRkhOV3YvcWliTllMQ3F4UVliN25EdWhrTDdielAyc3dmbDk0OEk4LzJ2eG9FRWN1Q0pPcksyUERTSXNSalhzSmtLRmhNOVRKbkR5NS9GaFZqazhCSWtXYXpZakIrTDlUYW9zVUdOR2I4MlZ1bjlRNFhwZElNUEVibmZMWVpqNnhKUWNLWE5TT0FLTitxL1VmOVo5YmRaZnQ4QkFzcU9OekJ3N3pCUXMzWVpGTlExbHNCQlhXRURDUnRJbUlVRWt6MzhIUkRCOWJzYUVINFdYNy9teGpJZHJ0aTFSSVdyOGg5TWcrdFVoSVlnSWMxenRZV1p5VFl1dlZjbDZYd2p4Tit3dGJRcEtTRXR0RkF4WlNEdE5uUGQ0N2JGZXJoQlhmODlHQXh0T0w5bzdNU09iRVVMRjJ1YjJ4YzM5bFVkV3ZnVHIwNkRjbmViWUE5b3dsSU9weGpPVGxSRUhuWE1PWUtzVXVkTXdGM0NKTVhVK0ZjcFN1bjBUWnFsSnZhT0ExN2pESnJtTjFpWXBxenA5V2VJTVhkM2tvaURJOTlNNGVudG1tTjJKSFArN2lYeFZFWDNsY1p6UXo3Y2xSTnpTVHlZdlVwVERySSsrQXVKT1lHTWlKZUJYT1VXMVlJVGRkdG1xUzJaSnNjRlk4ZUNwZkUwSXZ1RFE2R1BKU2pnN3NRSXlhN1pNdlZEa21DUFQxVkUvcnEycTRXa1FXWXBOd2RBQjZBVUhjSXgxYU9JYkNVdzJmSUtReWJNOFlzbHI2QnM1WWIzSW1VdTNFNUl3bFg1MkdVVnY4QzdRdVhMSlNoTXRTaXJ6SjZ5cW5nRVNjSEFKWEFrTUtBRjAySDF1T3hFUVZ6SVZFOHh1eHF1dEQ4NWI1QXZKWTNoR0dRcWtrcjV0anZySGJEOFRkQTVqbU1YazFzRXdlWjdESXYxckJUZ2VabC9pbGIzdkFMc0ZqRFdNbmhGaTV2QW94M0NRd0pFT3lJcnpUZGw1QTN6Rml0a004bU1NNW1MVmRGM0JUMS9ydXZEWE4ycVdqZWtkWUVObTk4QnlyQzVGVUdrRFhnOWRQQlNhWWlTZ1RtODM4dnBHemU5WkFWQWZXOUltNXR5cFNVUHdOMXJaTlZOVkg5dWJqK2VvN2VFQTNmaXdTMWR2TG1oM0FrVUY5YkYwZ1lmYjRtUEY2TGZzQ0h1NDkwSWIwZjhXdlMvc1JXZXUzaHFBaW9jTDRiT09XUFdwQzA2SE0wZTNqOEdidmFtcXNSOWFwd3lNTm1vM1c2djkrdkFDMUgxYVR3V2c4SE0vblF1TVhJbUFSZUp6VjQ0SWZOSkFYaEJ0bnJ0RWdDdmdCWUpqYzdDUGd2NHhHMUlrY3B6OE4rT2pzNU96MDZlSG44NU8vcjkrYUZkQ2tzbVhldUZGSm5YRE1rbXNmME9VeitQclNTVHoxWmR1ekIzdVAwK2tab2Rjc3RkMjdlWFZtcTJlck83UTd5bDNCZFhkNEFNVGRXNEh0V0R4NGxEbUpUdUEvbWI5b0NFYU0zY3J2RHBRSU44a2ZKVWpTQng4Wm1nRll5RUdLc2crbVBaMXpEQ1NncENjNnM5dERHam9CVmdSQzJJZ3RlaUg3U0NuT3JSektjMHZDOEdsRUFVNEFjSnFtOE4rTGRmdmcxS2xIT2h6VmErRERvWUFGR2pMWnhBUkhLaGRHaWdpYkdXK2VHaW1GWkEvTXBoQWd3MGhMbmIxdmRoSUNTRTJFOW8wa2xUd1Z2bWx5cmlHQ0N4bDBCZG9xMTdZM2dKNlhDa0kzSWVkRHYyS3NHTS9pL0NvQm5jRDR5YnpYSndTOHlzNGpTM0JUd0RjMS8yOSt6eVdyb3ZwTnMzbDM1OXVoSFdsWmhzaDNqNi9Obko4N1B2TVV6N2NRcS9aNlFiRGZYZkNjdkUzVXM0RUFYWEpWd2doU1REUnk0S21GWGZ6ZkY1YVBsblFjNS9Mb0VtUjV4Tkl5L0QvS1pod0gvRUFpRE4zOU1vUlhSK210WnV6emdLTGpwNUlCS0l5RTdQQzk4U1Z4MHp6aGZjbWNiODltOGFJNWdBMTJpTkFnUGhCaklaMmczejB5RjY4Tmw5Y0VrV0hEOTZrNCtvd3M4NEJkZXR3S0p5RUhVN3JjREMvQmNEOHlsK2F1ZVBvQW5xblEyc3dUNzRmTjFhYWcxRm1zUTFGRzZzNE05bUJXZlgvL3RidncxQ215K2IrVWk4UWVnTlFsOS85ajVsMW52Y2E1bnZzSmxqbXlBS3JNeVlyK0daYjYvbGJQb2xBejBTU1JBRlN0SGcrbjhCQUFELy96MndVdVA4VHdBQQ==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-12T09:13:50Z"
    labels:
      modifiedAt: "1773306830"
      name: kubernetes-shop
      owner: helm
      status: failed
      version: "292"
    name: sh.helm.release.v1.kubernetes-shop.v292
    namespace: tenant-blue
    uid: 267f708a-906a-4d0c-850e-2d45e5e24453
  type: helm.sh/release.v1
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFFLyt4Y1czUGJ0dkwvS2hqKzV6OTlFV1ZKdHRNVHp1UWhqWE54R2w5aU84bEo2a3dHSWxjU0xSQmdBVkMyMHZGM1A3TUFTRUlTcGNpWHRFNmpmYkZGWEFnc2RuKzdXQ3o0VjhCcEJrRVVqSXMrU0E0YVZLaEdJZzlhUWNvSElvaitDZ2FwVlBwTEFqa1RVMGlDS09oMWVvL0N6bmJZZVh6V2VSUjFPbEduOHlsb0JZd3EzVlN0Mnp2clBJNTZqNk9lcVphQWltV2E2MVR3SUFyZTVVTkpFeURuOHdNNEQ4aUFwZ3lTaU9nMEExRm9ja2xUbmZJaEdRZ1prVDhPYUR4S09leVpjV1hBOVpZR1Rya08rNnlBcmJucGhGblNJVXBUWGFpSS9MTFBqNlVZU2xEcWx4WjVCU3c3QVFaVXdkYXFIdUtVcFVWMjEwNkVoSVNydS9haTBqdjJrSUdXYWF4Q0JYSUNzckd6ejBFcnNCd0xvc0F1UlhEZEN1SVJsUnJGSWdOTkU2b3AvcjhnUTBFcm1JQlVkbzI3N1VmdFh0QUthSjYrcng1T2V0amJJR1dnZ29nWGpHSGZnZy9TSVhaSWt5emx4MVNwU3lGUjVIWjJ4dGxrcUsva282Kzl4K3pYN1BFRno0Sld3RVVDTDZVb2NvV05zcVJqL3FUOEJIS1d4bFFGVWE4VlpQU3EvdjNvK3RvZjJxVGIzdDdHZ1dTVXB3TlFPb2lDTUF6UCtmK1JVMUhJR0NKU1M5S1doaXhuVklQYVVoQkwwTzBwemRnNXIrY1ZrVW4zbkNOWG9uTk9TRjhJcmJTaytaa1lBNDlJd2crM2p6NGtGMjh1M25VUFA3emRQY2oyZHhMK2RwZG1sOXY5czQ5UEZ0dnNKM1dyeGRKVE00cUlISjY5NjM3YUcwOC9Yb3g2eVI3N3M3K1g2TVBoa3lmWUltYUYwaUN4bzA4dnU1ZnhxOWZUQTM0bzRvdTRkL2poZFJiellhZi8zK0gwMDB1OTA3ODQ2UngrT05rK3lEcCswK290MjYrem83MFRGV2Y1Tkg3MVdzVzl2SWd2M2wvMTk5N3U5UGVHM1RqNzJFbDZ1MFUvTzNpQ2I5WjIwbkR4dm5mNGRhVGU4UDNkZyt6d0l0bCt1L014Ni9MRDN0VWwvYnIvNUp5UFU1NUU1TlJNNXB5WGNtVTR5R2dmbURML0VrTHp2RjJ2UmpzVld4bmxkQWhKMko5R1JvL3h0WVNNZ0dWdExRUWJwN285WU1WVm5HQmxGRkovT1EzT2ZiT0Z5aWxLZ1ljTTJLU3hyMUJUSmxDblVEYlVPZGZUSENKeWxOTS9DempuNjRpVlc2d0d1U3BMcnNMeGY4elVKOTArYU5vdHVmZk1Mdk9Qekw1enJuS0l6VnJIZ21zcDJER2pISjd6SkJjcDE2YUFrSkZRZW1FVjI5N3l0T0dLWmptRHRwQkRYQ3BDY2lGMVJIWjJ0dkduMy9VSkRGeXZ2Z3E3R2ptK3ZOM0FkOHJ5RVRLZUVFTEdSblIvcHhtOVNKOTVnOFkza1dZcHFZdWFSU3ZsQTBtVmxrV3NDN2xraUxOMTFoeGswWWRKS25VbEtUaitSamxlUGNKMTVIaHNHRExEeUVXb25DbGV3ZWZsUEw0N1ZDeTgxajBJVnpEbW40S1h2MGMvMEhpZGFpSGhrR1lRRVRXaUVoS1VDT2xzYWtSNitOT1pkN1I0N2UzdDl1NTZBSWZ3alVMbzJOd2dGZXVMdHBPTGViSGVDTVY5ZytZNkdwOVI0NDBubFRmZXNMVGxvaSt6WVFzZS9YMVlzNFdYdWdjUFVjTnhsK0pydWJYcFZoRlJjN3o5R2FyZ25FWXFZQkJySVoxSnk2aU9SMjk4LzRuY2loa05yZXBWYnVhaW5RY2g2UHRxR0U3ZGlLUmdMT1hEZDNsQ05iaG5oR1QwNnJTUVE0aklJNXdVVWthdjNuRTZvU21qZlFZUjZkb0M2MCtkK0wxZ1FlbVZ1eDVuOUI5cHhvZEVjbnl0NWRBOWFKNE12c0tTcTFhM1c1Y1BoRlNlRFZLMUxYQWpSckpibjlvaHNlUzdKVldycGJiUytEY2xXWFE4UTQvMG1kbFduYm5OU3oyZkpRNUt1WG9sb1Nsc2RsV1FIRk9XQ2luU0xLYlBUdEtmNG15OXBmTjA0b0JrWjFuYUFBY2dpelBGS1N3NGpUalBNTzc5U251RG1pZFljL2xrYjJmMEhEYU9nREk5aWtjUWoyOFBqcTlNSjgrd2t3MDY0c1oycWVBWkVMRThuMFprdC9QL3VNZ1lNRGpWVk9vaVA3TlJwWWgwTzFsSFllSERBOUNpbk1BendaTVVRMloyTHh4V0VadDNmTXpGSmNmaGt6SlFGcEZ0T3lGU1FpYlFaSXBWNm5ibndRdktGSndIK05ocnVldDRNZGQwSFJjQUxSVDZkazdjUzFodWtQWDE5ZndiK2oyRDlUTTQvK0JqQlZsU2cwOWxIVXFlT2NOUVBVZEMxaGFVT1l6N3JRd3RHU2h3OVpFTXZweHFhUTB2NFlKWGlEL2JRNG1TWHR1Wjl5SGhadUM5WUVWVzFiYnlWMUs0YUcxTFFpQ05TSktxY2FpbVNvT0x6WlMwOENva1pVTnVWaVI5R21udEc4dWFDc2tpVTZxaXJhMDBvME5RL3Y1LzYxTElNY2kycEpmdHE2OSt2N0xnTlpPZXNrczZOUkJRMHR4Q2xOUTQ2b2xoMEN4amtFS1BmUTF6S3EzdlVoWWhXUzZXREZ4SEMzRjNLbTA0dTBIenNMUWhORGJwbFhFa0x4cCtML1pGZkowcVRlTXhCdUEwbFVQUW9mTVlWbmxiUzRacHVZRTRNK2NKcjR6NUxUUG51TFZOVWo3MFFvUmptTm90YjlKQllXbDhYemhSbk9aaExCUGZWY2VvZU8zWVdOaDZmcVZCY3NxZVNwME9hS3l4eTNMVks4YUVOTTh4Vm8zZzduZGRycjRiUGRiM0ZDbmxTbFBHbkZqRkVxZzJHM1pYVzB1TU9HSVhFakpJVXRPN3EweUl4T0EvcUlpRXpwTnlCeXllS1V5NUJqbWhMS29NQW5MZE9wS3VIeHNDcitkTWlPVmVrWU1NVGZ5K3JTYXhuWE01YSt6RVd6cGJMY1NuMXYvRjJrNTRyVjMzZUkzYkNTSHAwSlM0ZVJxdXpOU3hNb2FObDFZcDdKR1RtOFl0R1RTaHJLaDAzc3kyUEsySVNOTmhCYzZNRUNhR2IyQUNMRUlUS05ZTG1hQXVPSjVzRk5wQWdGdFpMK1pydVh0YmhjNmx5RUNQb0ZDaHlFRlNMU1NxdDdwLy9WNytKdFJWaEJzM055UFlKZXlUbjBiZFYvRkhOV3YvcWliTllMQ3F4UVliN25EdWhrTDdielAyc3dmbDk0OEk4LzJ2eG9FRWN1Q0pPcksyUERTSXNSalhzSmtLRmhNOVRKbkR5NS9GaFZqazhCSWtXYXpZakIrTDlUYW9zVUdOR2I4MlZ1bjlRNFhwZElNUEVibmZMWVpqNnhKUWNLWE5TT0FLTitxL1VmOVo5YmRaZnQ4QkFzcU9OekJ3N3pCUXMzWVpGTlExbHNCQlhXRURDUnRJbUlVRWt6MzhIUkRCOWJzYUVINFdYNy9teGpJZHJ0aTFSSVdyOGg5TWcrdFVoSVlnSWMxenRZV1p5VFl1dlZjbDZYd2p4Tit3dGJRcEtTRXR0RkF4WlNEdE5uUGQ0N2JGZXJoQlhmODlHQXh0T0w5bzdNU09iRVVMRjJ1YjJ4YzM5bFVkV3ZnVHIwNkRjbmViWUE5b3dsSU9weGpPVGxSRUhuWE1PWUtzVXVkTXdGM0NKTVhVK0ZjcFN1bjBUWnFsSnZhT0ExN2pESnJtTjFpWXBxenA5V2VJTVhkM2tvaURJOTlNNGVudG1tTjJKSFArN2lYeFZFWDNsY1p6UXo3Y2xSTnpTVHlZdlVwVERySSsrQXVKT1lHTWlKZUJYT1VXMVlJVGRkdG1xUzJaSnNjRlk4ZUNwZkUwSXZ1RFE2R1BKU2pnN3NRSXlhN1pNdlZEa21DUFQxVkUvcnEycTRXa1FXWXBOd2RBQjZBVUhjSXgxYU9JYkNVdzJmSUtReWJNOFlzbHI2QnM1WWIzSW1VdTNFNUl3bFg1MkdVVnY4QzdRdVhMSlNoTXRTaXJ6SjZ5cW5nRVNjSEFKWEFrTUtBRjAySDF1T3hFUVZ6SVZFOHh1eHF1dEQ4NWI1QXZKWTNoR0dRcWtrcjV0anZySGJEOFRkQTVqbU1YazFzRXdlWjdESXYxckJUZ2VabC9pbGIzdkFMc0ZqRFdNbmhGaTV2QW94M0NRd0pFT3lJcnpUZGw1QTN6Rml0a004bU1NNW1MVmRGM0JUMS9ydXZEWE4ycVdqZWtkWUVObTk4QnlyQzVGVUdrRFhnOWRQQlNhWWlTZ1RtODM4dnBHemU5WkFWQWZXOUltNXR5cFNVUHdOMXJaTlZOVkg5dWJqK2VvN2VFQTNmaXdTMWR2TG1oM0FrVUY5YkYwZ1lmYjRtUEY2TGZzQ0h1NDkwSWIwZjhXdlMvc1JXZXUzaHFBaW9jTDRiT09XUFdwQzA2SE0wZTNqOEdidmFtcXNSOWFwd3lNTm1vM1c2djkrdkFDMUgxYVR3V2c4SE0vblF1TVhJbUFSZUp6VjQ0SWZOSkFYaEJ0bnJ0RWdDdmdCWUpqYzdDUGd2NHhHMUlrY3B6OE4rT2pzNU96MDZlSG44NU8vcjkrYUZkQ2tzbVhldUZGSm5YRE1rbXNmME9VeitQclNTVHoxWmR1ekIzdVAwK2tab2Rjc3RkMjdlWFZtcTJlck83UTd5bDNCZFhkNEFNVGRXNEh0V0R4NGxEbUpUdUEvbWI5b0NFYU0zY3J2RHBRSU44a2ZKVWpTQng4Wm1nRll5RUdLc2crbVBaMXpEQ1NncENjNnM5dERHam9CVmdSQzJJZ3RlaUg3U0NuT3JSektjMHZDOEdsRUFVNEFjSnFtOE4rTGRmdmcxS2xIT2h6VmErRERvWUFGR2pMWnhBUkhLaGRHaWdpYkdXK2VHaW1GWkEvTXBoQWd3MGhMbmIxdmRoSUNTRTJFOW8wa2xUd1Z2bWx5cmlHQ0N4bDBCZG9xMTdZM2dKNlhDa0kzSWVkRHYyS3NHTS9pL0NvQm5jRDR5YnpYSndTOHlzNGpTM0JUd0RjMS8yOSt6eVdyb3ZwTnMzbDM1OXVoSFdsWmhzaDNqNi9Obko4N1B2TVV6N2NRcS9aNlFiRGZYZkNjdkUzVXM0RUFYWEpWd2doU1REUnk0S21GWGZ6ZkY1YVBsblFjNS9Mb0VtUjV4Tkl5L0QvS1pod0gvRUFpRE4zOU1vUlhSK210WnV6emdLTGpwNUlCS0l5RTdQQzk4U1Z4MHp6aGZjbWNiODltOGFJNWdBMTJpTkFnUGhCaklaMmczejB5RjY4Tmw5Y0VrV0hEOTZrNCtvd3M4NEJkZXR3S0p5RUhVN3JjREMvQmNEOHlsK2F1ZVBvQW5xblEyc3dUNzRmTjFhYWcxRm1zUTFGRzZzNE05bUJXZlgvL3RidncxQ215K2IrVWk4UWVnTlFsOS85ajVsMW51ODNUTGZZVFBITmtFVVdKa3hYOE16MzE3TDJmUkxCbm9ra2lBS2xLTEI5ZjhDQUFELy85VWNkZjc4VHdBQQ==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-12T09:29:20Z"
    labels:
      modifiedAt: "1773307760"
      name: kubernetes-shop
      owner: helm
      status: failed
      version: "293"
    name: sh.helm.release.v1.kubernetes-shop.v293
    namespace: tenant-blue
    uid: fd70a1a0-1c4a-47e9-8047-28fd4ec02776
  type: helm.sh/release.v1
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFFLyt4Y1czUGJ0dkwvS2hqKzV6OTlFV1ZKdHRNVHp1UWhqWE54R2w5aU84bEo2a3dHSWxjU0xSQmdBVkMyMHZGM1A3TUFTRUlTcGNpWHRFNmpmYkZGWEFnc2RuKzdXQ3o0VjhCcEJrRVVqSXMrU0E0YVZLaEdJZzlhUWNvSElvaitDZ2FwVlBwTEFqa1RVMGlDS09oMWVvL0N6bmJZZVh6V2VSUjFPbEduOHlsb0JZd3EzVlN0Mnp2clBJNTJkcUpkVXkwQkZjczAxNm5nUVJTOHk0ZVNKa0RPNXdkd0hwQUJUUmtrRWRGcEJxTFE1SkttT3VWRE1oQXlJbjhjMEhpVWN0Z3o0OHFBNnkwTm5ISWQ5bGtCVzNQVENiT2tRNVNtdWxBUitXV2ZIMHN4bEtEVUx5M3lDbGgyQWd5b2dxMVZQY1FwUzR2c3JwMElDUWxYZCsxRnBYZnNJUU10MDFpRkN1UUVaR05ubjROV1lEa1dSSUZkaXVDNkZjUWpLaldLUlFhYUpsUlQvSDlCaG9KV01BR3A3QnAzMjQvYXZhQVYwRHg5WHoyYzlMQzNRY3BBQlJFdkdNTytCUitrUSt5UUpsbktqNmxTbDBLaXlPM3NqTFBKVUYvSlIxOTdqOW12MmVNTG5nV3RnSXNFWGtwUjVBb2JaVW5IL0VuNUNlUXNqYWtLb2w0cnlPaFYvZnZSOWJVL3RFbTN2YjJOQThrb1R3ZWdkQkFGWVJpZTgvOGpwNktRTVVTa2xxUXREVm5PcUFhMXBTQ1dvTnRUbXJGelhzOHJJcFB1T1VldVJPZWNrTDRRV21sSjh6TXhCaDZSaEI5dUgzMUlMdDVjdk9zZWZuaTdlNUR0N3lUODdTN05McmY3WngrZkxMYlpUK3BXaTZXblpoUVJPVHg3MS8yME41NSt2Qmoxa2ozMlozOHYwWWZESjArd1Jjd0twVUZpUjU5ZWRpL2pWNituQi94UXhCZHg3L0RENnl6bXcwNy92OFBwcDVkNnAzOXgwam44Y0xKOWtIWDhwdFZidGw5blIzc25Lczd5YWZ6cXRZcDdlUkZmdkwvcTc3M2Q2ZThOdTNIMnNaUDBkb3QrZHZBRTM2enRwT0hpZmUvdzYwaTk0ZnU3QjluaFJiTDlkdWRqMXVXSHZhdEwrblgveVRrZnB6eUp5S21aekRrdjVjcHdrTkUrTUdYK0pZVG1lYnRlalhZcXRqTEs2UkNTc0QrTmpCN2phd2taQWN2YVdnZzJUblY3d0lxck9NSEtLS1QrY2hxYysyWUxsVk9VQWc4WnNFbGpYNkdtVEtCT29XeW9jNjZuT1VUa0tLZC9GbkRPMXhFcnQxZ05jbFdXWElYai81aXBUN3A5MExSYmN1K1pYZVlmbVgzblhPVVFtN1dPQmRkU3NHTkdPVHpuU1M1U3JrMEJJU09oOU1JcXRyM2xhY01WelhJR2JTR0h1RlNFNUVMcWlPenNiT05QditzVEdMaGVmUlYyTlhKOGVidUI3NVRsSTJROElZU01qZWorVGpONmtUN3pCbzF2SXMxU1VoYzFpMWJLQjVJcUxZdFlGM0xKRUdmcnJEbklvZytUVk9wS1VuRDhqWEs4ZW9UcnlQSFlNR1NHa1l0UU9WTzhncy9MZVh4M3FGaDRyWHNRcm1ETVB3VXZmNDkrb1BFNjFVTENJYzBnSW1wRUpTUW9FZExaMUlqMDhLY3o3Mmp4MnR2YjdkMzFBQTdoRzRYUXNibEJLdFlYYlNjWDgySzlFWXI3QnMxMU5ENmp4aHRQS20rOFlXbkxSVjltd3hZOCt2dXdaZ3N2ZFE4ZW9vYmpMc1hYY212VHJTS2k1bmo3TTFUQk9ZMVV3Q0RXUWpxVGxsRWRqOTc0L2hPNUZUTWFXdFdyM014Rk93OUMwUGZWTUp5NkVVbkJXTXFINy9LRWFuRFBDTW5vMVdraGh4Q1JSemdwcEl4ZXZlTjBRbE5HK3d3aTByVUYxcDg2OFh2Qmd0SXJkejNPNkQvU2pBK0o1UGhheTZGNzBEd1pmSVVsVjYxdXR5NGZDS2s4RzZScVcrQkdqR1MzUHJWRFlzbDNTNnBXUzIybDhXOUtzdWg0aGg3cE03T3RPbk9ibDNvK1N4eVVjdlZLUWxQWTdLb2dPYVlzRlZLa1dVeWZuYVEveGRsNlMrZnB4QUhKenJLMEFRNUFGbWVLVTFod0duR2VZZHo3bGZZR05VK3c1dkxKM3M3b09Xd2NBV1Y2Rkk4Z0h0OGVIRitaVHA1aEp4dDB4STN0VXNFeklHSjVQbzNJYnVmL2NaRXhZSENxcWRSRmZtYWpTaEhwZHJLT3dzS0hCNkJGT1lGbmdpY3Boc3pzWGppc0lqYnYrSmlMUzQ3REoyV2dMQ0xiZGtLa2hFeWd5UlNyMU8zT2d4ZVVLVGdQOExIWGN0ZnhZcTdwT2k0QVdpajA3Wnk0bDdEY0lPdnI2L2szOUhzRzYyZHcvc0hIQ3JLa0JwL0tPcFE4YzRhaGVvNkVyQzBvY3hqM1d4bGFNbERnNmlNWmZEblYwaHBld2dXdkVIKzJoeElsdmJZejcwUEN6Y0I3d1lxc3FtM2xyNlJ3MGRxV2hFQWFrU1JWNDFCTmxRWVhteWxwNFZWSXlvYmNyRWo2Tk5MYU41WTFGWkpGcGxSRlcxdHBSb2VnL1AzLzFxV1FZNUJ0U1MvYlYxLzlmbVhCYXlZOVpaZDBhaUNncExtRktLbHgxQlBEb0ZuR0lJVWUreHJtVkZyZnBTeENzbHdzR2JpT0Z1THVWTnB3ZG9QbVlXbERhR3pTSytOSVhqVDhYdXlMK0RwVm1zWmpETUJwS29lZ1ErY3hyUEsybGd6VGNnTnhaczRUWGhuelcyYk9jV3VicEh6b2hRakhNTFZiM3FTRHd0TDR2bkNpT00zRFdDYStxNDVSOGRxeHNiRDEvRXFENUpROWxUb2QwRmhqbCtXcVY0d0phWjVqckJyQjNlKzZYSDAzZXF6dktWTEtsYWFNT2JHS0pWQnROdXl1dHBZWWNjUXVKR1NRcEtaM1Y1a1FpY0YvVUJFSm5TZmxEbGc4VTVoeURYSkNXVlFaQk9TNmRTUmRQellFWHMrWkVNdTlJZ2NabXZoOVcwMWlPK2R5MXRpSnQzUzJXb2hQcmYrTHRaM3dXcnZ1OFJxM0UwTFNvU2x4OHpSY21hbGpaUXdiTDYxUzJDTW5ONDFiTW1oQ1dWSHB2Smx0ZVZvUmthYkRDcHdaSVV3TTM4QUVXSVFtVUt3WE1rRmRjRHpaS0xTQkFMZXlYc3pYY3ZlMkNwMUxrWUVlUWFGQ2tZT2tXa2hVYjNYLytyMzhUYWlyQ0RkdWJrYXdTOWduUDQyNnIrS1BhdGIrVlUyYXdXQlZpdzAyM09IY0RZWDIzMmJzWncvSzd4OFI1dnRmalFNSjVNQVRkV1J0ZVdnUVl6R3VZVE1WTENaNm1ES0hseitMQzdISTRTVklzbGl4R1Q4VzYyMVFZNE1hTTM1dHJOTDdod3JUNlFZZkluSy9Xd3pIMWlXZzRFcWJrY0FWYnRSL28vNno2bSt6L0w0REJKUWRiMkRnM21HZ1p1MHlLS2hyTElHRHVzSUdFamFRTUFzSkpudjRPeUNDNjNjMUlQd3N2bjdOaldVNlhMRnJpUXBYNVQrWUJ0ZXBDQTFCUXBybmFnc3prMjFjZXE5SzB2bEdpTDloYTJsVFVrSmFhS0ZpeWtEYWJlYTZ4MjJMOVhDRHV2NTdNQmphY0g3UjJJa2QyWW9XTHRZMnR5OXU3S3M2dFBBblhwMEc1ZTQyd1I3UWhLVWNUakdjbmFpSVBPcVljd1JacGM2WmdMdUVTWXFwOGE5U2xOTHBtelJMVGV3ZEI3ekdHVFROYjdBd1RWblQ2ODhRWSs3dUpCRUhSNzZad3RQYk5jZnNTT2I4M1V2aXFZcnVLNDNuaG55NEt5Zm1rbmd3ZTVXbUhHUjk4QmNTY3dJWkVTOER1Y290cWdVbjZyYk5VbHN5VFk0THhvNEZTK05wUlBZSGgwSWZTMURBM1lrUmtsMnpaZXFISk1FZW42cUkvSFZ0Vnd0Smc4eFNiZzZBRGtBcE9vUmpxa2NSMlVwZ3N1VVZoa3lZNHhkTFhrSFp5ZzN2UmNwY3VKMlFoS3Z5c2NzcWZvRjNoY3FYUzFDWWFsRldtVDFsVmZFSWtvS0JTK0JJWUVBTHBzUHFjZG1KZ3JpUXFaNWlkalZjYVg5eTNpQmZTaHJETWNoVUpKWHliWGZXTzJENW02QnpITWN1SnJjSWdzMzNHQmJyV1NuQTh6TC9GSzN1ZVFYWUxXQ3NaZkNLRmplQlJ6dUVod1NJZGtSV21tL0t5QnZtTFZiSVpwSVpaeklYcTZMdkNucitYTmVIdWJwVnRXNUk2d0liTnI4RGxHRnpLNEpJRy9CNjZPQ2wwaEFsQTNONHY1ZlROMjU2eVFxQSt0NlFOamZsU2tzZWdMdlh5S3FicVA3YzNINDhSMjhKQis3RWcxdTZlSE5EdVJNb0xxeUxwUTArM2hJZkwwUy9ZVVBjeDdzUjNvNzR0ZWgvWXlzOGQvSFVCRlE0WGd5ZGM4YXNTVnQwT0pvOXZIOE0zT3hOVlluNzFEaGxZTEpSdTkxZTc5ZUJGNkxxMDNnc0JvT1ovZWxjWXVSTUFpNFNtNzF3UXVhVEF2Q0NiUFhhSlFCZUFTMFNHcDJGZlJid2lkdVFJcFhuNEw4ZEhaMmRucDA4UGY1eWR2VDc4ME83RkpaTXV0WUxLVEt2R1pKTll2c2RwbjRlVzBrbW42MjZkbUh1Y1B0OUlqVTc1SmE3dG04dnJkUnM5V1ozaDNoTHVTK3U3Z0FabXFweFBhb0hqeE9ITUNuZEIvSTM3UUVKMFpxNVhlSFRnUWI1SXVXcEdrSGk0ak5CS3hnSk1WWkI5TWV5cjJHRWxSU0U1bFo3YUdOR1FTdkFpRm9RQmE5RlAyZ0ZPZFdqbVU5cGVGOE1LSUVvd0E4U1ZOOGE4RysvZkJ1VUtPZENtNjE4R1hRd0FLSkdXemlCaU9SQzZkQkFFMk10ODhORk1hMkErSlhEQkJob0NITzNyZS9EUUVnSXNaL1FwSk9tZ3JmTUwxWEVNVUJpTDRHNlJGdjN4dkFTMHVGSVIrUTg2SGJzVllJWi9WK0VRVE80SHhnM20rWGdscGhaeFdsdUMzZ0c1cjdzNzlubHRYUmZTTGR2THYzNmRDT3NLekhaRHZIMCtiT1Q1MmZmWTVqMjR4Uit6MGczR3VxL0U1YUp1NWR3SUFxdVM3aEFDa21HajF3VU1LdSttK1B6MFBMUGdwei9YQUpOamppYlJsNkcrVTNEZ1ArSUJVQ2F2NmRSaXVqOE5LM2RubkVVWEhUeVFDUVFrWjJlRjc0bHJqcG1uQys0TTQzNTdkODBSakFCcnRFYUJRYkNEV1F5dEJ2bXAwUDA0TFA3NEpJc09INzBKaDlSaFo5eENxNWJnVVhsSU9wMldvR0YrUzhHNWxQODFNNGZRUlBVT3h0WWczM3crYnExMUJxS05JbHJLTnhZd1ovTkNzNnUvL2UzZmh1RU5sODI4NUY0ZzlBYmhMNys3SDNLclBkNHAyVyt3MmFPYllJb3NESmp2b1pudnIyV3MrbVhEUFJJSkVFVUtFV0Q2LzhGQUFELy8wOXphTC84VHdBQQ==
  kind: Secret
  metadata:
    creationTimestamp: "2026-03-12T09:44:50Z"
    labels:
      modifiedAt: "1773308690"
      name: kubernetes-shop
      owner: helm
      status: failed
      version: "294"
    name: sh.helm.release.v1.kubernetes-shop.v294
    namespace: tenant-blue
    uid: 2a1c4090-a0e2-47ce-8f77-5d509e880484
  type: helm.sh/release.v1
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      kamaji.clastix.io/name: kubernetes-shop
      kamaji.clastix.io/project: kamaji
    name: kubernetes-shop
    namespace: tenant-blue
    uid: 3faa93c0-ce28-43e8-8c26-4b8b5dccef84
  spec:
    clusterIP: 10.96.166.5
    clusterIPs:
    - 10.96.166.5
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: kube-apiserver
      port: 6443
      protocol: TCP
      targetPort: 6443
    - name: konnectivity-server
      port: 8132
      protocol: TCP
      targetPort: 8132
    - name: talos-trustd
      port: 50001
      protocol: TCP
      targetPort: 50001
    selector:
      kamaji.clastix.io/name: kubernetes-shop
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
  kind: TalosConfig
  metadata:
    annotations:
      cluster.x-k8s.io/cloned-from-groupkind: TalosConfigTemplate.bootstrap.cluster.x-k8s.io
      cluster.x-k8s.io/cloned-from-name: kubernetes-shop-md0
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/set-name: kubernetes-shop-md0-w7jjk
      machine-template-hash: mbmn69kj7g
    name: kubernetes-shop-md0-w7jjk-bvr5m
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Machine
      name: kubernetes-shop-md0-w7jjk-bvr5m
      uid: 5a588567-de97-462e-8a18-4df019b683a4
    uid: d582934f-8261-400b-89de-075b45f8170f
  spec:
    data: |
      version: v1alpha1
      machine:
        type: worker
        token: z5v78l.r92ccwt8bmg7lpk2
        network:
          extraHostEntries:
            - ip: 10.96.166.5
              aliases:
                - kubernetes-shop.tenant-blue.svc
        kubelet:
          image: example.org/kubelet:v1.33.5
      cluster:
        id: dmpprr2shr765bfrx4mx2dkxn4t5dw2m
        secret: 7rf84lrjrprlsjnr5ql48l85rf4wnnnc
        clusterName: kubernetes-shop
        controlPlane:
          endpoint: https://kubernetes-shop.tenant-blue.svc:6443
        token: vsw9gc.555d92b8vt9jl7m6
        ca:
          crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJIRENCejZBREFnRUNBZ0VCTUFVR0F5dGxjREFWTVJNd0VRWURWUVFERXdwcmRXSmxjbTVsZEdWek1DQVgKRFRJd01ERXdNVEF3TURBd01Gb1lEekl3T0RBd01UQXhNREF3TURBd1dqQVZNUk13RVFZRFZRUURFd3ByZFdKbApjbTVsZEdWek1Db3dCUVlESzJWd0F5RUFOTlYvRUttQzk3OXR3QVc3TFpoUnUwZGZEUjk1bEFVeVVCRTFWR3BZCkY3NmpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUNoREFQQmdOVkhSTUJBZjhFQlRBREFRSC9NQjBHQTFVZERnUVcKQkJUNnNYWDZZWXhGSUNoamluSDdWVGlCWGRwSFpEQUZCZ01yWlhBRFFRQlpJOGk3eEd4ZEFVU0Q2cGlQdVZxVApNT2xIRUg3c2NvSVE1dkdUSUlSWS9YbWUyL3F0TFdmcUhiMm4zdjVqNmZoRTN3SUtjV0FLSTdnTGZkalYxT2dICi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
          key: ""
    generateType: none
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      status: "True"
      type: DataSecretAvailable
    dataSecretName: kubernetes-shop-md0-w7jjk-bvr5m-bootstrap-data
    ready: true
- apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
  kind: TalosConfig
  metadata:
    annotations:
      cluster.x-k8s.io/cloned-from-groupkind: TalosConfigTemplate.bootstrap.cluster.x-k8s.io
      cluster.x-k8s.io/cloned-from-name: kubernetes-shop-md0
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/set-name: kubernetes-shop-md0-w7jjk
      machine-template-hash: mbmn69kj7g
    name: kubernetes-shop-md0-w7jjk-g2dxp
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      controller: true
      kind: Machine
      name: kubernetes-shop-md0-w7jjk-g2dxp
      uid: c7be4f42-e69b-45ea-83f1-9ef576b0bc16
    uid: 2fa9c495-d55a-4908-8878-c18d982327f0
  spec:
    data: |
      version: v1alpha1
      machine:
        type: worker
        token: z5v78l.r92ccwt8bmg7lpk2
        network:
          extraHostEntries:
            - ip: 10.96.166.5
              aliases:
                - kubernetes-shop.tenant-blue.svc
        kubelet:
          image: example.org/kubelet:v1.33.5
      cluster:
        id: dmpprr2shr765bfrx4mx2dkxn4t5dw2m
        secret: 7rf84lrjrprlsjnr5ql48l85rf4wnnnc
        clusterName: kubernetes-shop
        controlPlane:
          endpoint: https://kubernetes-shop.tenant-blue.svc:6443
        token: vsw9gc.555d92b8vt9jl7m6
        ca:
          crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJIRENCejZBREFnRUNBZ0VCTUFVR0F5dGxjREFWTVJNd0VRWURWUVFERXdwcmRXSmxjbTVsZEdWek1DQVgKRFRJd01ERXdNVEF3TURBd01Gb1lEekl3T0RBd01UQXhNREF3TURBd1dqQVZNUk13RVFZRFZRUURFd3ByZFdKbApjbTVsZEdWek1Db3dCUVlESzJWd0F5RUFOTlYvRUttQzk3OXR3QVc3TFpoUnUwZGZEUjk1bEFVeVVCRTFWR3BZCkY3NmpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUNoREFQQmdOVkhSTUJBZjhFQlRBREFRSC9NQjBHQTFVZERnUVcKQkJUNnNYWDZZWXhGSUNoamluSDdWVGlCWGRwSFpEQUZCZ01yWlhBRFFRQlpJOGk3eEd4ZEFVU0Q2cGlQdVZxVApNT2xIRUg3c2NvSVE1dkdUSUlSWS9YbWUyL3F0TFdmcUhiMm4zdjVqNmZoRTN3SUtjV0FLSTdnTGZkalYxT2dICi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
          key: ""
    generateType: none
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-03-09T06:00:20Z"
      status: "True"
      type: DataSecretAvailable
    dataSecretName: kubernetes-shop-md0-w7jjk-g2dxp-bootstrap-data
    ready: true
- apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
  kind: TalosConfigTemplate
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"bootstrap.cluster.x-k8s.io/v1alpha3","kind":"TalosConfigTemplate","metadata":{"creationTimestamp":"2026-03-09T06:00:00Z","generation":1,"name":"kubernetes-shop-md0","namespace":"tenant-blue","ownerReferences":[{"apiVersion":"controlplane.cluster.x-k8s.io/v1alpha1","controller":true,"kind":"KamajiControlPlane","name":"kubernetes-shop","uid":"a9316b19-2e36-4097-88c4-8f3861d49b33"}]},"spec":{"template":{"spec":{"data":"version: v1alpha1\nmachine:\n  type: worker\n  token: z5v78l.r92ccwt8bmg7lpk2\n  network:\n    extraHostEntries:\n      - ip: 10.96.166.5\n        aliases:\n          - kubernetes-shop.tenant-blue.svc\n  kubelet:\n    image: example.org/kubelet:v1.33.5\ncluster:\n  id: dmpprr2shr765bfrx4mx2dkxn4t5dw2m\n  secret: 7rf84lrjrprlsjnr5ql48l85rf4wnnnc\n  clusterName: kubernetes-shop\n  controlPlane:\n    endpoint: https://kubernetes-shop.tenant-blue.svc:6443\n  token: vsw9gc.555d92b8vt9jl7m6\n  ca:\n    crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJIRENCejZBREFnRUNBZ0VCTUFVR0F5dGxjREFWTVJNd0VRWURWUVFERXdwcmRXSmxjbTVsZEdWek1DQVgKRFRJd01ERXdNVEF3TURBd01Gb1lEekl3T0RBd01UQXhNREF3TURBd1dqQVZNUk13RVFZRFZRUURFd3ByZFdKbApjbTVsZEdWek1Db3dCUVlESzJWd0F5RUFOTlYvRUttQzk3OXR3QVc3TFpoUnUwZGZEUjk1bEFVeVVCRTFWR3BZCkY3NmpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUNoREFQQmdOVkhSTUJBZjhFQlRBREFRSC9NQjBHQTFVZERnUVcKQkJUNnNYWDZZWXhGSUNoamluSDdWVGlCWGRwSFpEQUZCZ01yWlhBRFFRQlpJOGk3eEd4ZEFVU0Q2cGlQdVZxVApNT2xIRUg3c2NvSVE1dkdUSUlSWS9YbWUyL3F0TFdmcUhiMm4zdjVqNmZoRTN3SUtjV0FLSTdnTGZkalYxT2dICi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K\n    key: \"\"\n","generateType":"none"}}}}
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    name: kubernetes-shop-md0
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
      controller: true
      kind: KamajiControlPlane
      name: kubernetes-shop
      uid: a9316b19-2e36-4097-88c4-8f3861d49b33
    uid: f7bf2e8f-3f02-4370-8109-ec63bdfdc48d
  spec:
    template:
      spec:
        data: |
          version: v1alpha1
          machine:
            type: worker
            token: z5v78l.r92ccwt8bmg7lpk2
            network:
              extraHostEntries:
                - ip: 10.96.166.5
                  aliases:
                    - kubernetes-shop.tenant-blue.svc
            kubelet:
              image: example.org/kubelet:v1.33.5
          cluster:
            id: dmpprr2shr765bfrx4mx2dkxn4t5dw2m
            secret: 7rf84lrjrprlsjnr5ql48l85rf4wnnnc
            clusterName: kubernetes-shop
            controlPlane:
              endpoint: https://kubernetes-shop.tenant-blue.svc:6443
            token: vsw9gc.555d92b8vt9jl7m6
            ca:
              crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJIRENCejZBREFnRUNBZ0VCTUFVR0F5dGxjREFWTVJNd0VRWURWUVFERXdwcmRXSmxjbTVsZEdWek1DQVgKRFRJd01ERXdNVEF3TURBd01Gb1lEekl3T0RBd01UQXhNREF3TURBd1dqQVZNUk13RVFZRFZRUURFd3ByZFdKbApjbTVsZEdWek1Db3dCUVlESzJWd0F5RUFOTlYvRUttQzk3OXR3QVc3TFpoUnUwZGZEUjk1bEFVeVVCRTFWR3BZCkY3NmpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUNoREFQQmdOVkhSTUJBZjhFQlRBREFRSC9NQjBHQTFVZERnUVcKQkJUNnNYWDZZWXhGSUNoamluSDdWVGlCWGRwSFpEQUZCZ01yWlhBRFFRQlpJOGk3eEd4ZEFVU0Q2cGlQdVZxVApNT2xIRUg3c2NvSVE1dkdUSUlSWS9YbWUyL3F0TFdmcUhiMm4zdjVqNmZoRTN3SUtjV0FLSTdnTGZkalYxT2dICi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
              key: ""
        generateType: none
- apiVersion: kamaji.clastix.io/v1alpha1
  kind: TenantControlPlane
  metadata:
    creationTimestamp: "2026-03-09T06:00:00Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: kubernetes-shop
    name: kubernetes-shop
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
      controller: true
      kind: KamajiControlPlane
      name: kubernetes-shop
      uid: a9316b19-2e36-4097-88c4-8f3861d49b33
    uid: 0ab4ee3d-5304-4c7e-898d-53d5d14a9f6f
  spec:
    dataStore: shared
    kubernetes:
      version: v1.33.5
  status:
    controlPlaneEndpoint: kubernetes-shop.tenant-blue.example.org:443
    kubeconfig:
      admin:
        secretName: kubernetes-shop-admin-kubeconfig
    kubernetesResources:
      version:
        status: Ready
        version: v1.33.5
- apiVersion: kubevirt.io/v1
  kind: VirtualMachine
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      capk.cluster.x-k8s.io/kubevirt-machine-name: kubernetes-shop-md0-w7jjk-bvr5m
      capk.cluster.x-k8s.io/kubevirt-machine-namespace: tenant-blue
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/role: worker
      kubevirt.io/vm: kubernetes-shop-md0-w7jjk-bvr5m
    name: kubernetes-shop-md0-w7jjk-bvr5m
    namespace: tenant-blue
    uid: 7a00be72-e862-432d-881f-9326eadcd6fa
  spec:
    dataVolumeTemplates:
    - metadata:
        name: kubernetes-shop-md0-w7jjk-bvr5m-disk-system
      spec:
        source:
          http:
            url: https://images.example.org/worker.raw.xz
    runStrategy: Always
    template:
      spec:
        volumes:
        - dataVolume:
            name: kubernetes-shop-md0-w7jjk-bvr5m-disk-system
          name: system
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: ""
      observedGeneration: 1
      reason: ""
      status: "True"
      type: Ready
    created: true
    printableStatus: Running
    ready: true
- apiVersion: kubevirt.io/v1
  kind: VirtualMachine
  metadata:
    creationTimestamp: "2026-03-09T06:00:20Z"
    generation: 1
    labels:
      capk.cluster.x-k8s.io/kubevirt-machine-name: kubernetes-shop-md0-w7jjk-g2dxp
      capk.cluster.x-k8s.io/kubevirt-machine-namespace: tenant-blue
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/role: worker
      kubevirt.io/vm: kubernetes-shop-md0-w7jjk-g2dxp
    name: kubernetes-shop-md0-w7jjk-g2dxp
    namespace: tenant-blue
    uid: b210515f-9f6b-4716-8f69-0147d28e2916
  spec:
    dataVolumeTemplates:
    - metadata:
        name: kubernetes-shop-md0-w7jjk-g2dxp-disk-system
      spec:
        source:
          http:
            url: https://images.example.org/worker.raw.xz
    runStrategy: Always
    template:
      spec:
        volumes:
        - dataVolume:
            name: kubernetes-shop-md0-w7jjk-g2dxp-disk-system
          name: system
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: ""
      observedGeneration: 1
      reason: ""
      status: "True"
      type: Ready
    created: true
    printableStatus: Running
    ready: true
- apiVersion: kubevirt.io/v1
  kind: VirtualMachineInstance
  metadata:
    creationTimestamp: "2026-03-09T06:00:50Z"
    generation: 1
    labels:
      capk.cluster.x-k8s.io/kubevirt-machine-name: kubernetes-shop-md0-w7jjk-bvr5m
      capk.cluster.x-k8s.io/kubevirt-machine-namespace: tenant-blue
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/role: worker
      kubevirt.io/vm: kubernetes-shop-md0-w7jjk-bvr5m
    name: kubernetes-shop-md0-w7jjk-bvr5m
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: kubevirt.io/v1
      controller: true
      kind: VirtualMachine
      name: kubernetes-shop-md0-w7jjk-bvr5m
      uid: 7a00be72-e862-432d-881f-9326eadcd6fa
    uid: 599524d2-51f4-4015-8f4e-d6cc4b7cb0fd
  spec:
    volumes:
    - dataVolume:
        name: kubernetes-shop-md0-w7jjk-bvr5m-disk-system
      name: system
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: ""
      observedGeneration: 1
      reason: ""
      status: "True"
      type: Ready
    interfaces:
    - ipAddress: 10.244.252.113
      name: default
    nodeName: host-1
    phase: Running
    phaseTransitionTimestamps:
    - phase: Running
      phaseTransitionTimestamp: "2026-03-09T06:00:50Z"
- apiVersion: kubevirt.io/v1
  kind: VirtualMachineInstance
  metadata:
    creationTimestamp: "2026-03-09T06:00:50Z"
    generation: 1
    labels:
      capk.cluster.x-k8s.io/kubevirt-machine-name: kubernetes-shop-md0-w7jjk-g2dxp
      capk.cluster.x-k8s.io/kubevirt-machine-namespace: tenant-blue
      cluster.x-k8s.io/cluster-name: kubernetes-shop
      cluster.x-k8s.io/deployment-name: kubernetes-shop-md0
      cluster.x-k8s.io/role: worker
      kubevirt.io/vm: kubernetes-shop-md0-w7jjk-g2dxp
    name: kubernetes-shop-md0-w7jjk-g2dxp
    namespace: tenant-blue
    ownerReferences:
    - apiVersion: kubevirt.io/v1
      controller: true
      kind: VirtualMachine
      name: kubernetes-shop-md0-w7jjk-g2dxp
      uid: b210515f-9f6b-4716-8f69-0147d28e2916
    uid: 7b4e20e1-e179-4a54-8037-4f1a23a986bd
  spec:
    volumes:
    - dataVolume:
        name: kubernetes-shop-md0-w7jjk-g2dxp-disk-system
      name: system
  status:
    conditions:
    - lastTransitionTime: "2026-03-09T06:00:50Z"
      message: ""
      observedGeneration: 1
      reason: ""
      status: "True"
      type: Ready
    interfaces:
    - ipAddress: 10.244.120.143
      name: default
    nodeName: host-1
    phase: Running
    phaseTransitionTimestamps:
    - phase: Running
      phaseTransitionTimestamp: "2026-03-09T06:00:50Z"
kind: List
metadata:
  resourceVersion: ""
