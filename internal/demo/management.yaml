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
        app.kubernetes.io/name: kubernetes-shop-cluster-autoscaler
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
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
        app.kubernetes.io/name: kubernetes-shop-kccm
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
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
        app.kubernetes.io/name: kubernetes-shop-kcsi-controller
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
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
    release: SDRzSUFBQUFBQUFFLyt4YzdYUFRPQlAvVnpSNjVwbjdFcWRKMm5LSFovakFVVjdLMFJmYUFnOWNHVWF4TjRrYVdmSkpjdHB3MC8vOW1aVmt4MG1jVXRweTlDRDdwWTB0eWRKcTk3Y3ZXdnR2S2xrR05LYmpvZzlhZ2dVVG1aSEthWXR5T1ZBMC9wc091RGIyVXdxNVVGTklhVXg3bmQ2RHFMTVpkUjZlZEI3RW5VN2M2WHlnTFNxWXNVM051cjJUem0veFZpL2VkczFTTUlubXVlVkswcGkreVllYXBVQk9GeWR3U3NtQWNRRnBUQ3pQUUJXV25ETnV1UnlTZ2RJeCtYT1BKU011WWNmTkt3TnBOeXhJSm0zVUZ3VnNMQ3dueXRJT01aYlp3c1RrbDExNXFOVlFnekcvdE1nTEVOa1JDR0FHTnE0YUllR0NGOWx0QjFFYVVtbHVPNHJodHh3aEE2dDVZaUlEZWdLNmNiQ1B0RVU5eDJoTS9WYlF5eFpOUmt4YkZJc01MRXVaWmZqL2tnelJGcDJBTm42UHUrMEg3UjV0VVpienQ5WEZTUTlIRzNBQmhzYXlFQUxIVm5MQWh6Z2dTek11RDVreDUwcWp5RzF0amJQSjBGN29CNTk3RDhXdjJjTXptZEVXbFNxRjUxb1Z1Y0ZPV2RweGY3ZzhnbHp3aEJrYTkxbzBZeGV6M3c4dUwrdFRtM1RibTVzNGtZeEpQZ0JqYVV5aktEcVYveUhIcXRBSnhHUW1TUnNXc2x3d0MyYkRRS0xCdHFjc0U2ZHl0cTZZVExxbkVya1NuMHBDK2twWll6WExUOVFZWkV4U3ViOTU4QzQ5ZTNYMnBydi83dlgyWHJhN2xjclgyeXc3Myt5ZnZIKzAzR2MzbmZWYXZudnNaaEdUL1pNMzNRODc0K243czFFdjNSRi85WGRTdXo5ODlBaDdKS0l3RmpRTzlPRjU5eng1OFhLNkovZFZjcGIwOXQrOXpCSTU3UFQvTjV4K2VHNjMrbWRIbmYxM1I1dDdXYWZldFhySzVzdnNZT2ZJSkZrK1RWNjhORWt2TDVLenR4ZjluZGRiL1oxaE44bmVkOUxlZHRIUDloN2hrNjFmTkp5OTdlMS9IcGxYY25kN0w5cy9TemRmYjczUHVuSy9kM0hPUHU4K09wVmpMdE9ZSEx2Rm5NcFNyaHdIQmV1RE1PNWZRbGlldDJlNzBlWnFJMk9TRFNHTit0UFk2VEUrbHBBUmlLeHRsUkpqYnRzRFVWd2tLVFpHSWExdnA4TzVML1l3T1VNcHFDRURkbWtjSzdKTUtOUXBsQTF6S3UwMGg1Z2M1T3l2QWs3bGRjUXFiRmFEWEpWM0xxTHhiMjdwazI0ZkxPdVczSHZpdC9uZnpMNVRhWEpJM0Y0blNscXR4S0ZnRXA3S05GZGNXbmVEa0pFeWRta1gyN1h0YWNNRnkzSUJiYVdIdUZXRTVFcmJtR3h0YmVMUCt0QkhNQWlqMWxVNHRNang0ZTBHdmpPUmo1RHhoQkF5ZHFMN0I4dllHWDlTbXpRK2lUUkx5ZXhXczJoeE9kRE1XRjBrdHRBcnBqamY1cHFUTFBvdzRkcFdrb0x6YjVUanEyZDRIVGtlTzRiTU1YSVpLdWR1WDhIbjFUeStQVlFzUFRaY2lLNWd6UGVDbDM5R1A5QjRIVnVsWVo5bEVCTXpZaHBTbEFnZGJHcE1ldmd6bUhlMGVPM056ZmIyOVFBTzRSdUZNTEM1UVNxdUw5cEJMaGJGZWkwVWR3MmExOUg0akRsdlBLMjg4WWF0TFRkOWxRMWI4dWp2d3BvdFBUUmN1SThhamxGS1hjdTlUZmVLaUpwVGk4OVFCUmMwMG9DQXhDb2RURnJHYkRKNlZmZWZ5STJZMGRCcnRzdk5YUFRySUFSOVh3dkRhWmlSVmtKd09YeVRwOHhDdUVaSXhpNk9DejJFbUR6QVJTRmw3T0tOWkJQR0Jlc0xpRW5YMy9EKzFGRjlGTHhSZXVWaHhEbjlSNXJ6SVpFQ1gyZHlHQzQwTHdZZjRTazBtL1c3TGg4SXFUd2JwQ29zQ0RORzhxSFB6Q0h4VkhkTHFsNHJiYVh6YjByeTZIaUNIdWtURjFhZGhPQmx0cDRWRGtxNWV5V2hLV3gyVlpBQ1UxWUtLZEk4cHM4dnNyN0UrWFlyMXhuRUFjbXZzclFCQVVDV1Y0cExXSElhY1oxUjB2dVY5UVl6bm1ETDFZdTltZEVMMkRnQ0p1d29HVUV5dmprNHZuQ0RQTUZCMXVpSWdlMUt3WE1nNG5rK2pjbDI1Nys0eVpnd09MWk0yeUkvOFZtbG1IUTdXY2ZnemZzSG9FVzVnQ2RLcGh4VFpqNFdqcXFNelJzNWx1cGM0dlJKbVNpTHlhWmZFQ2toRTFnNnhTYXpmcWYwR1JNR1RpbGVydlhjRHJ4WTZIb2RGd0F0RlBwMlFkeExXRzZROWV2citSZjBldzdyNTNEKzN1Y0tzblFHUHBWMUtIa1dERU4xSFFsWld6QVJNTzczTXJYa29DQzBSM0w0Y215MU43eEVLbGtoL3Z3SUpVclcrczQ5RHdtRGdiZEtGRm5WMnN0ZlNkR3l0UzBKZ1RRbUtUZmp5RXlOaFpDYktXbnBVVWpHcDl5OFNOWnBaRzNkV002bzBDSjJkMDI4c2NFek5nUlRqLzgzenBVZWcyNXJkdDYrK0Z3ZlZ4ZHl4cVRINHB4TkhRU1V0TEFSSlRYT2V1SVlOTThZcEtqR3ZvWTFsZFozSll1UVBCZExCbDVIQ3pFNjFUNmQzYUI1ZUxjaE5UYnBsWG1rV2piOFR1eUwrancxbGlWalRNQlpwb2RnbytBeFhPVnRyWmltNXdiaXpJSW5mR1hPYjVVNXg5QTI1WEpZU3hHT1llcEQzclNEd3RMNHZHaGlKTXVqUktkMVZ4Mno0alBIeHNQVzB3c0xXakx4V0ZzK1lJbkZJY3RkcnhnVHNUekhYRFdDZTMzb2N2ZkQ3TEY5VFpHNE5KWUpFY1FxMGNDc0M5aERhNnN4NDRoRGFNZ2c1VzcwMEpnUWpjbC9NREdKZ2ljVkRsaHFwcEJMQzNyQ1JGd1pCT1M2ZHlURE9ENEZQbHN6SVo1N1JRNDZjdm43dHBra2ZzM2xxbkdRMnRiNVpoRmU5ZjR2dGc3QzYrMTZqZGNZVGlqTmh1NU9XS2ZqeWx3YkwyUFllV1dUd2g4NWhXWGNrRUVUSm9wSzU5MXF5OU9LbURRZFZ1REtDQkZxK0FvbUlHSTBnZXA2S1JQVWhjQ1R0VUk3Q0FnN1c4djVldTdlVktGenJUS3dJeWhNcEhMUXpDcU42bTN1WHI5WFB3bDFGZUVtck0wSmRnbjc1S2RSOTZ2NFk1cTEvNm91eldCd1ZZODFOdHppM0EyRjlrY3o5dk1INVhlUENJdmpYNDBES2VRZ1UzUGdiWG5rRUdNNXIrRXJGVHdtMWpCbEFTOS9GaGRpbWNNcmtHUzVZVE4rTExkYm84WWFOZWI4MnNUd3U0Y0tOK2dhSDJKeXR5RkdZT3NLVUFoM201RWczRnlyLzFyOTU5WGZWL2w5QXdnb0IxN0R3SjNEd0l5MXE2QmcxbUlGSE13YXJDRmhEUW56a09DcWg3OEJJb1J4cndhRW44WFhuM0ZqbFE1WDdGcWh3dFg5ZjVrR3owb1JHcEtFTE0vTkJsWW0rN3owVGxXa2N4Y3AvdVdUTm93NUc2SlNYODBTc2NJcWt6QUIya2VvbU45c09KSm9IT1NMUFVMNmJDSFViUnlyT29lb1Q2ZzY0TW5EQ3dJN3dGTEJKUnhqaGpvMU1YblFjVWNEdXFxR2N6bDBEUk9PMWU0dk9BcmU5QlhQdUV1bjQ0U3ZjYXg4T3g1K1pabE5iOXNkaFNPNU0vSmFvVTExNjY1S2JXNjNzSVc2R1N3WVpWeUNucDIxUmNRZCtzV2tWdlJibGZQTU5qYnV0dDFXZUhKZERnc2hEcFhneVRRbXU0TjlaUTgxR0pEaGtBYkpTODBxc1VYUzRFOHNUVXordnNTdDltUkJaMXk2TTVjOU1JWU40WkRaVVV3MlVwaHMxRzVHUXJrVEQwKzFHMld2TUwxblhJUU1OeUdwTk9YbFVNajdERi9QS1IrdXdXQjFROWxrL21EVEpDTklDd0doWmlLRkFTdUVqYXJMNVNBR2trSnpPOFdDWnJpdzljWFZKdmxjc3dRT1FYT1ZWc3F4MmJuZW1jYjlSNnR4a29RTTJuZkRKeitGZTQ1SWZwSjROaGNxRHJ3UWZhblVyd0lhVi84M1YreFgzZnFuTWFoY3lnMVJCN3ZmQW1ld3UrY2QwaHBaZm1Ca01UeENVNFk2OHQyZG9QSGliTzQ5M2l4eDd3ZHdmNVoyQVRHZzJna2tGSmpyK0Q0TEk5MEtrSlk0N1dtTlRUZkVwalBWYndqTytsaW5YNHZPWHFyKzE0VmxMcmlYK0pJaUZ0TFV5bXU4T1ZsMndlL2xXNU1hQTZ5RUMzQ1ZrZDF1ci9mcm9KWXU2Yk5rckFhRHVjQnFvVWh2cmhnVVNjeS8vRUFXRDZqeFpjM3FzVXNCcStmZWw1VVE1Q1E0UFVqbG1lenZCd2NueHlkSGp3OC9uUno4OFhUZkQrYkpsUTQ5MHlxcmRVUHlCVlYvd0xSZVUxV1NxNjJxWGdGdzd4UFh4MFR5OGNxQ0RDeStrNG9Oa1Z3TU5CODI0UnV6ZlhWeEM4aXd6SXhuczdyM09MRVBrOUwra244b09DTEVXaEhDcGNjREMvb1psOXlNSUEySkJkcWlJNlhHaHNaL3J2b3lRMVJKUWVUZXNJNThzb08yS0daM2FFeGZxajV0MFp6WjBkeG5IV3B2cjVkQVJQSGwrT3E5OS9xYkdGOEdKU2Fsc2k3R0xhTnhGeWlaMFFZdUlDYTVNalp5MENSRXkvMElHVFV2SVBYR1VRb0NMRVI1aUhmN01GQWFJaHduY3FXTlhNbVcrMldLSkFGSS9RdUpvZWd6UERFNkJ6NGMyWmljMG03SGw3WFA2Zjh5RExySi9ZdHhzMWtPYm9pWlZRTGpwb0RuWU83VDdvN2ZYazkzaFhTNzdnWFVPbjBWMXBXWTdLZDQvUFRKMGRPVGJ6Rk4vNkdFK3NoSVh6WFZIeE9XU2FpUjMxT0Z0Q1ZjSUVVa3cwc2hQWlpWMzNDcDg5RHp6NE5jL2JvR2xoNUlNWTFyMWM1Zm14LzdMaFlBYWZHZGdWSkVGNWZwZllJNVJ5R2s3ZlpVQ2pIWjZ0WHltaVEweCtybkpYZW1zZGI2aThZSUppQXRXaVBxSU54QnBrQzc0WDRHUktjZnc4ZC9kQ0h4QXl6NWlCbjhwQkM5YkZHUHlqVHVkbHJVdy93bkIvTWNQL3Z5SjIyQyttQURaMkJQUDE2MlZscER4ZE5rQm9WcksvaXpXY0g1L2YvMjFtK04wTzRyVzNVa1hpUDBHcUV2UDlZK3E5VjcyR201YjRLNTQxZ2FVeTh6N3N0czdqdGd1WmgreXNDT1ZFcGphZ3lqbC84UEFBRC8vd2hnbXdlSVRnQUE=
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
    release: SDRzSUFBQUFBQUFFLyt4YzdYUFRPQlAvVnpSNjVwbjdFcWRKMm5LSFovakFVVjdLMFJmYUFnOWNHVWF4TjRrYVdmSkpjdHB3MC8vOW1aVmt4MG1jVXRweTlDRDdwWTB0eWRKcTk3Y3ZXdnR2S2xrR05LYmpvZzlhZ2dVVG1aSEthWXR5T1ZBMC9wc091RGIyVXdxNVVGTklhVXg3bmQ2RHFMTVpkUjZlZEI3RW5VN2M2WHlnTFNxWXNVM051cjJUem0veDltOXh6elZMd1NTYTU1WXJTV1A2Smg5cWxnSTVYWnpBS1NVRHhnV2tNYkU4QTFWWWNzNjQ1WEpJQmtySDVNODlsb3k0aEIwM3J3eWszYkFnbWJSUlh4U3dzYkNjS0VzN3hGaG1DeE9UWDNibG9WWkREY2I4MGlJdlFHUkhJSUFaMkxocWhJUUxYbVMzSFVScFNLVzU3U2lHMzNLRURLem1pWWtNNkFub3hzRSswaGIxSEtNeDlWdEJMMXMwR1RGdFVTd3lzQ3hsbHVIL1N6SkVXM1FDMnZnOTdyWWZ0SHUwUlZuTzMxWVhKejBjYmNBRkdCckxRZ2djVzhrQkgrS0FMTTI0UEdUR25DdU5JcmUxTmM0bVEzdWhIM3p1UFJTL1pnL1BaRVpiVktvVW5tdFY1QVk3WlduSC9lSHlDSExCRTJabzNHdlJqRjNNZmorNHZLeFBiZEp0YjI3aVJESW0rUUNNcFRHTm91aFUvb2NjcTBJbkVKT1pKRzFZeUhMQkxKZ05BNGtHMjU2eVRKeksyYnBpTXVtZVN1UktmQ29KNlN0bGpkVXNQMUZqa0RGSjVmN213YnYwN05YWm0rNyt1OWZiZTludVZpcGZiN1BzZkxOLzh2N1JjcC9kZE5acitlNnhtMFZNOWsvZWREL3NqS2Z2ejBhOWRFZjgxZDlKN2Y3dzBTUHNrWWpDV05BNDBJZm4zZlBreGN2cG50eFh5Vm5TMjMvM01rdmtzTlAvMzNENjRibmQ2cDhkZGZiZkhXM3VaWjE2MStvcG15K3pnNTBqazJUNU5IbngwaVM5dkVqTzNsNzBkMTV2OVhlRzNTUjczMGw3MjBVLzIzdUVUN1orMFhEMnRyZi9lV1JleWQzdHZXei9MTjE4dmZVKzY4cjkzc1U1Kzd6NzZGU091VXhqY3V3V2N5cEx1WEljRkt3UHdyaC9DV0Y1M3A3dFJwdXJqWXhKTm9RMDZrOWpwOGY0V0VKR0lMSzJWVXFNdVcwUFJIR1JwTmdZaGJTK25RN252dGpENUF5bG9JWU0yS1Z4ck1neW9WQ25VRGJNcWJUVEhHSnlrTE8vQ2ppVjF4R3JzRmtOY2xYZXVZakd2N21sVDdwOXNLeGJjdStKMytaL00vdE9wY2toY1h1ZEtHbTFFb2VDU1hncTAxeHhhZDBOUWtiSzJLVmRiTmUycHcwWExNc0Z0SlVlNGxZUmtpdHRZN0sxdFlrLzYwTWZ3U0NNV2xmaDBDTEhoN2NiK001RVBrTEdFMExJMkludUh5eGpaL3hKYmRMNEpOSXNKYk5iemFMRjVVQXpZM1dSMkVLdm1PSjhtMnRPc3VqRGhHdGJTUXJPdjFHT3I1N2hkZVI0N0JneXg4aGxxSnk3ZlFXZlYvUDQ5bEN4OU5od0licUNNZDhMWHY0Wi9VRGpkV3lWaG4yV1FVek1pR2xJVVNKMHNLa3g2ZUhQWU43UjRyVTNOOXZiMXdNNGhHOFV3c0RtQnFtNHZtZ0h1VmdVNjdWUTNEVm9Ya2ZqTSthODhiVHl4aHUydHR6MFZUWnN5YU8vQzJ1MjlOQnc0VDVxT0VZcGRTMzNOdDBySW1wT0xUNURGVnpRU0FNQ0VxdDBNR2taczhub1ZkMS9JamRpUmtPdjJTNDNjOUd2Z3hEMGZTME1wMkZHV2duQjVmQk5uaklMNFJvaEdiczRMdlFRWXZJQUY0V1VzWXMza2swWUY2d3ZJQ1pkZjhQN1UwZjFVZkJHNlpXSEVlZjBIMm5PaDBRS2ZKM0pZYmpRdkJoOGhLZlFiTmJ2dW53Z3BQSnNrS3F3SU13WXlZYytNNGZFVTkwdHFYcXR0SlhPdnluSm8rTUplcVJQWEZoMUVvS1gyWHBXT0NqbDdwV0VwckRaVlVFS1RGa3BwRWp6bUQ2L3lQb1M1OXV0WEdjUUJ5Uy95dElHQkFCWlhpa3VZY2xweEhWR1NlOVgxaHZNZUlJdFZ5LzJaa1l2WU9NSW1MQ2paQVRKK09iZytNSU44Z1FIV2FNakJyWXJCYytCaU9mNU5DYmJuZi9pSm1QQzROZ3liWXY4eEdlVll0THRaQjJETis4ZmdCYmxBcDRvbVhKTW1mbFlPS295Tm0va1dLcHppZE1uWmFJc0pwdCtRYVNFVEdEcEZKdk0rcDNTWjB3WU9LVjR1ZFp6Ty9CaW9ldDFYQUMwVU9qYkJYRXZZYmxCMXErdjUxL1E3em1zbjhQNWU1OHJ5TklaK0ZUV29lUlpNQXpWZFNSa2JjRkV3TGpmeTlTU2c0TFFIc25oeTdIVjN2QVNxV1NGK1BNamxDaFo2enYzUENRTUJ0NHFVV1JWYXk5L0pVWEwxcllrQk5LWXBOeU1Jek0xRmtKdXBxU2xSeUVabjNMeklsbW5rYlYxWXptalFvdlkzVFh4eGdiUDJCQk1QZjdmT0ZkNkRMcXQyWG43NG5OOVhGM0lHWk1laTNNMmRSQlEwc0pHbE5RNDY0bGowRHhqa0tJYSt4cldWRnJmbFN4Qzhsd3NHWGdkTGNUb1ZQdDBkb1BtNGQyRzFOaWtWK2FSYXRud083RXY2dlBVV0phTU1RRm5tUjZDallMSGNKVzN0V0thbmh1SU13dWU4SlU1djFYbUhFUGJsTXRoTFVVNGhxa1BlZE1PQ2t2ajg2S0prU3lQRXAzV1hYWE1pczhjR3c5YlR5OHNhTW5FWTIzNWdDVVdoeXgzdldKTXhQSWNjOVVJN3ZXaHk5MFBzOGYyTlVYaTBsZ21SQkNyUkFPekxtQVByYTNHakNNT29TR0RsTHZSUTJOQ05DYi93Y1FrQ3A1VU9HQ3BtVUl1TGVnSkUzRmxFSkRyM3BFTTQvZ1UrR3pOaEhqdUZUbm95T1h2MjJhUytEV1hxOFpCYWx2bm0wVjQxZnUvMkRvSXI3ZnJOVjVqT0tFMEc3bzdZWjJPSzNOdHZJeGg1NVZOQ24va0ZKWnhRd1pObUNncW5YZXJMVThyWXRKMFdJRXJJMFNvNFN1WWdJalJCS3JycFV4UUZ3SlAxZ3J0SUNEc2JDM242N2w3VTRYT3RjckFqcUF3a2NwQk02czBxcmU1ZS8xZS9TVFVWWVNic0RZbjJDWHNrNTlHM2EvaWoyblcvcXU2TklQQlZUM1cySENMY3pjVTJoL04yTThmbE44OUlpeU9melVPcEpDRFRNMkJ0K1dSUTR6bHZJYXZWUENZV01PVUJiejhXVnlJWlE2dlFKTGxoczM0c2R4dWpScHIxSmp6YXhQRDd4NHEzS0JyZklqSjNZWVlnYTByUUNIY2JVYUNjSE90L212MW4xZC9YK1gzRFNDZ0hIZ05BM2NPQXpQV3JvS0NXWXNWY0RCcnNJYUVOU1RNUTRLckh2NEdpQkRHdlJvUWZoWmZmOGFOVlRwY3NXdUZDbGYzLzJVYVBDdEZhRWdTc2p3M0cxaVo3UFBTTzFXUnpsMmsrSmRQMmpEbWJJaEtmVFZMeEFxclRNSUVhQitoWW42ejRVaWljWkF2OWdqcHM0VlF0M0dzNmh5aVBxSHFnQ2NQTHdqc0FFc0ZsM0NNR2VyVXhPUkJ4eDBONktvYXp1WFFOVXc0VnJ1LzRDaDQwMWM4NHk2ZGpoTyt4ckh5N1hqNGxXVTJ2VzEzRkk3a3pzaHJoVGJWcmJzcXRibmR3aGJxWnJCZ2xIRUplbmJXRmhGMzZCZVRXdEZ2VmM0ejI5aTQyM1piNGNsMU9TeUVPRlNDSjlPWTdBNzJsVDNVWUVDR1F4b2tMeldyeEJaSmd6K3hOREg1K3hLMzJwTUZuWEhwemx6MndCZzJoRU5tUnpIWlNHR3lVYnNaQ2VWT1BEelZicFM5d3ZTZWNSRXkzSVNrMHBTWFF5SHZNM3c5cDN5NEJvUFZEV1dUK1lOTms0d2dMUVNFbW9rVUJxd1FOcW91bDRNWVNBck43UlFMbXVIQzFoZFhtK1J6elJJNEJNMVZXaW5IWnVkNlp4cjNINjNHU1JJeWFOOE5uL3dVN2praStVbmkyVnlvT1BCQzlLVlN2d3BvWFAzZlhMRmZkZXVmeHFCeUtUZEVIZXgrQzV6QjdwNTNTR3RrK1lHUnhmQUlUUm5xeUhkM2dzYUxzN24zZUxQRXZSL0EvVm5hQmNTQWFpZVFVR0N1NC9zc2pIUXJRRnJpdEtjMU50MFFtODVVdnlFNDYyT2RmaTA2ZTZuNlh4ZVd1ZUJlNGt1S1dFaFRLNi94NW1UWkJiK1hiMDFxRExBU0xzQlZSbmE3dmQ2dmcxcTZwTStTc1JvTTVnS3JoU0s5dVdKUUpESC84Z05aUEtER2x6V3J4eTRGcko1N1gxWkNrSlBnOUNDVlo3Sy9IeHljSEo4Y1BUNzhkSEx3eDlOOVA1Z25WenIwVEt1czFnM0pGMVQ5QWRONlRWVkpycmFxZWdYQXZVOWNIeFBKeHlzTE1yRDRUaW8yUkhJeDBIelloRy9NOXRYRkxTRERNak9lemVyZTQ4UStURXI3Uy82aDRJZ1FhMFVJbHg0UExPaG5YSEl6Z2pRa0ZtaUxqcFFhR3hyL3VlckxERkVsQlpGN3d6cnl5UTdhb3BqZG9URjlxZnEwUlhObVIzT2ZkYWk5dlY0Q0VjV1g0NnYzM3V0dllud1psSmlVeXJvWXQ0ekdYYUJrUmh1NGdKamt5dGpJUVpNUUxmY2paTlM4Z05RYlJ5a0lzQkRsSWQ3dHcwQnBpSENjeUpVMmNpVmI3cGNwa2dRZzlTOGtocUxQOE1Ub0hQaHdaR055U3JzZFg5WStwLy9MTU9nbTl5L0d6V1k1dUNGbVZnbU1td0tlZzdsUHV6dCtlejNkRmRMdHVoZFE2L1JWV0ZkaXNwL2k4ZE1uUjA5UHZzVTAvWWNTNmlNamZkVlVmMHhZSnFGR2ZrOFYwcFp3Z1JTUkRDK0Y5RmhXZmNPbHprUFBQdzl5OWVzYVdIb2d4VFN1VlR0L2JYN3N1MWdBcE1WM0Jrb1JYVnltOXdubUhJV1F0dHRUS2NSa3ExZkxhNUxRSEt1Zmw5eVp4bHJyTHhvam1JQzBhSTJvZzNBSG1RTHRodnNaRUoxK0RCLy8wWVhFRDdEa0kyYndrMEwwc2tVOUt0TzQyMmxSRC9PZkhNeHovT3pMbjdRSjZvTU5uSUU5L1hqWldta05GVStUR1JTdXJlRFBaZ1huOS8vYlc3ODFRcnV2Yk5XUmVJM1FhNFMrL0ZqN3JGYnZZYmZsdmdubWptTnBUTDNNdUMrenVlK0E1V0w2S1FNN1VpbU5xVEdNWHY0L0FBRC8vejQ5cUFhSVRnQUE=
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
    release: SDRzSUFBQUFBQUFFLyt4Y2JWUGJ1TGYvS2hyZHVmTi9FNGNrUVBmV00zM1JMWDJnV3g0S3RMM3QwdWtvOWtraUlrdGVTUTZrTzN6My94eEpkcHpFQVFwMHk3WTVieUMySkV0SDUvek9nNDc5TjVVc0F4clRjZEVITGNHQ2ljeEk1YlJGdVJ3b0d2OU5CMXdiK3lXRlhLZ3BwRFNtdlU3dlVkVFpqRHFQVHpxUDRrNG43blErMFJZVnpOaW1adDNlU2VkeDNOMk10MTJ6RkV5aWVXNjVralNtNy9LaFppbVEwOFVKbkZJeVlGeEFHaFBMTTFDRkplZU1XeTZIWktCMFRQN2NZOG1JUzloeDg4cEEyZzBMa2trYjlVVUJHd3ZMaWJLMFE0eGx0akF4K2MrdVBOUnFxTUdZLzdUSUt4RFpFUWhnQmphdUdpSGhnaGZaWFFkUkdsSnA3anFLNFhjY0lRT3JlV0lpQTNvQ3VuR3d6N1JGUGNkb1RQMVcwTXNXVFVaTVd4U0xEQ3hMbVdYNC81SU0wUmFkZ0RaK2o3dnRSKzBlYlZHVzgvZlZ4VWtQUnh0d0FZYkdzaEFDeDFaeXdJYzRJRXN6TGcrWk1lZEtvOGh0YlkyenlkQmU2RWRmZTQvRmI5bmpNNW5SRnBVcWhaZGFGYm5CVGxuYWNYKzRQSUpjOElRWkd2ZGFOR01YczkrUExpL3JVNXQwMjV1Yk9KR01TVDRBWTJsTW95ZzZsZjlEamxXaEU0akpUSkkyTEdTNVlCYk1ob0ZFZzIxUFdTWk81V3hkTVpsMFR5VnlKVDZWaFBTVnNzWnFscCtvTWNpWXBISi84K0JEZXZibTdGMTMvOFBiN2Ixc2R5dVZiN2RaZHI3WlAvbjRaTG5QYmpycnRYejMyTTBpSnZzbjc3cWZkc2JUajJlalhyb2ovdXJ2cEhaLytPUUo5a2hFWVN4b0hPalR5KzU1OHVyMWRFL3VxK1FzNmUxL2VKMGxjdGpwLy85dyt1bWwzZXFmSFhYMlB4eHQ3bVdkZXRmcUtadXZzNE9kSTVOaytUUjU5ZG9rdmJ4SXp0NWY5SGZlYnZWM2h0MGsrOWhKZTl0RlA5dDdnaysyZnRGdzlyNjMvM1ZrM3NqZDdiMXMveXpkZkx2MU1ldksvZDdGT2Z1NisrUlVqcmxNWTNMc0ZuTXFTN2x5SEJTc0Q4SzRmd2xoZWQ2ZTdVYWJxNDJNU1RhRU5PcFBZNmZIK0ZoQ1JpQ3l0bFZLakxsdEQwUnhrYVRZR0lXMHZwME81Njd0WVhLR1VsQkRCdXpTT0Zaa21WQ29VeWdiNWxUYWFRNHhPY2paWHdXY3lwdUlWZGlzQnJrcTcxeEU0Lzl6UzU5MCsyQlp0K1RlTTcvTi8yYjJuVXFUUStMMk9sSFNhaVVPQlpQd1hLYTU0dEs2RzRTTWxMRkx1OWl1YlU4YkxsaVdDMmdyUGNTdElpUlgyc1prYTJzVGY5YUhQb0pCR0xXdXdxRkZqZzl2Ti9DZGlYeUVqQ2VFa0xFVDNUOVl4czc0czlxazhVbWtXVXBtdDVwRmk4dUJac2JxSXJHRlhqSEYrVFkzbkdUUmh3blh0cElVbkgrakhGODl3NXZJOGRneFpJNlJ5MUE1ZC9zS1BxL204ZDJoWXVteDRVSjBCV04rRkx6OE0vcUJ4dXZZS2czN0xJT1ltQkhUa0tKRTZHQlRZOUxEbjhHOG84VnJiMjYydDI4R2NBamZLSVNCelExU2NYUFJEbkt4S05acm9iaHYwTHlKeG1mTWVlTnA1WTAzYkcyNTZhdHMySkpIZngvV2JPbWg0Y0pEMUhDTVV1cGE3bTI2VjBUVW5GcDhoaXE0b0pFR0JDUlc2V0RTTW1hVDBadTYvMFJ1eFl5R1hyTmRidWFpWHdjaDZQdGFHRTdEakxRU2dzdmh1enhsRnNJMVFqSjJjVnpvSWNUa0VTNEtLV01YN3lTYk1DNVlYMEJNdXY2Rzk2ZU82cVBnamRJckR5UE82VC9TbkErSkZQZzZrOE53b1hreCtBaFBvZG1zMzAzNVFFamwyU0JWWVVHWU1aSVBmV1lPaWFlNlcxTDFXbWtyblg5VGtrZkhFL1JJbjdtdzZpUUVMN1AxckhCUXl0MHJDVTFoczZ1Q0ZKaXlVa2lSNWpGOWZwSDFKYzYzVzduT0lBNUlmcFdsRFFnQXNyeFNYTUtTMDRqcmpKTGViNnczbVBFRVc2NWU3TzJNWHNER0VUQmhSOGtJa3ZIdHdmR1ZHK1FaRHJKR1J3eHNWd3FlQXhIUDgybE10anYvaTV1TUNZTmp5N1F0OGhPZlZZcEp0NU4xRE41OGVBQmFsQXQ0cG1US01XWG1ZK0dveXRpOGsyT3B6aVZPbjVTSnNwaHMrZ1dSRWpLQnBWTnNNdXQzU2w4d1llQ1U0dVZheiszQWk0V3VOM0VCMEVLaGJ4ZkV2WVRsQmxtL3VaNWZvOTl6V0QrSDh3OCtWNUNsTS9DcHJFUEpzMkFZcXV0SXlOcUNpWUJ4djVlcEpRY0ZvVDJTdzVkanE3M2hKVkxKQ3ZIblJ5aFJzdFozN25sSUdBeThWNkxJcXRaZS9rcUtscTF0U1Fpa01VbTVHVWRtYWl5RTNFeEpTNDlDTWo3bDVrV3lUaU5yNjhaeVJvVVdzYnRyNG8wTm5yRWhtSHI4djNHdTlCaDBXN1B6OXNYWCtyaTZrRE1tUFJYbmJPb2dvS1NGalNpcGNkWVR4NkI1eGlCRk5mWTFyS20wdml0WmhPUzVXREx3SmxxSTBhbjI2ZXdHemNPN0RhbXhTYS9NSTlXeTRmZGlYOVRYcWJFc0dXTUN6akk5QkJzRmorRXFiMnZGTkQwM0VHY1dQT0VyYzM2cnpEbUd0aW1YdzFxS2NBeFRIL0ttSFJTV3h1ZEZFeU5aSGlVNnJidnFtQldmT1RZZXRwNWZXTkNTaWFmYThnRkxMQTVaN25yRm1JamxPZWFxRWR6clE1ZTdIMmFQN1d1S3hLV3hUSWdnVm9rR1psM0FIbHBialJsSEhFSkRCaWwzbzRmR2hHaE0vb09KU1JROHFYREFVak9GWEZyUUV5Yml5aUFnMTcwakdjYnhLZkRabWdueDNDdHkwSkhMMzdmTkpQRnJMbGVOZzlTMnpqZUw4S3IzZjdGMUVGNXYxMnU4eG5CQ2FUWjBkOEk2SFZmbTJuZ1p3ODRybXhUK3lDa3M0NVlNbWpCUlZEcnZWbHVlVnNTazZiQUNWMGFJVU1NM01BRVJvd2xVTjB1Wm9DNEVucXdWMmtGQTJObGF6dGR6OTdZS25XdVZnUjFCWVNLVmcyWldhVlJ2Yy8vNnZmcEpxS3NJTjJGdFRyQkwyQ2UvakxwZnhSL1RyUDFYZFdrR2c2dDZyTEhoRHVkdUtMUS9tN0dmUHlpL2YwUllIUDlxSEVnaEI1bWFBMi9MSTRjWXkza05YNm5nTWJHR0tRdDQrYXU0RU1zY1hvRWt5dzJiOFdPNTNSbzExcWd4NTljbWh0OC9WTGhCMS9nUWsvc05NUUpiVjRCQ3VOdU1CT0htV3YzWDZqK3YvcjdLN3p0QVFEbndHZ2J1SFFabXJGMEZCYk1XSytCZzFtQU5DV3RJbUljRVZ6MzhIUkFoakhzMUlQd3F2djZNRzZ0MHVHTFhDaFd1N3YvTE5IaFdpdENRSkdSNWJqYXdNdG5ucFhlcUlwMzdTUEV2bjdSaHpOa1FsZnBxbG9nVlZwbUVDZEErUXNYOFpzT1JST01nMS9ZSTZiT0ZVTGR4ck9vY29qNmg2b0FuRHk4STdBQkxCWmR3akJucTFNVGtVY2NkRGVpcUdzN2wwRFZNT0ZhN3YrSW9lTk0zUE9NdW5ZNFR2c0d4OHQxNCtJMWxOcjF0ZHhTTzVNN0lhNFUyMWEzN0tyVzUyOElXNm1hd1lKUnhDWHAyMWhZUmQrZ1hrMXJSYjFYT005dll1TnQyVytISmRUa3NoRGhVZ2lmVG1Pd085cFU5MUdCQWhrTWFKQzgxcThRV1NZTS9zVFF4K2ZzU3Q5cVRCWjF4NmM1YzlzQVlOb1JEWmtjeDJVaGhzbEc3R1FubFRqdzgxVzZVdmNMMFhuQVJNdHlFcE5LVWwwTWg3d3Q4UGFkOHVBYUQxUTFsay9tRFRaT01JQzBFaEpxSkZBYXNFRGFxTHBlREdFZ0t6ZTBVQzVyaHd0WVhWNXZrUzgwU09BVE5WVm9weDJiblptY2FEeCt0eGtrU01tZy9ESi84RkI0NEl2bEo0dGxjcURqd1FuUmRxVjhGTks3K2I2N1lyN3IxVDJOUXVaUmJvZzUydndQT1lIZlBPNlExc3Z6RXlHSjRoS1lNZGVTSE8wSGp4ZGs4ZUx4WjR0NVA0UDRzN1FKaVFMVVRTQ2d3Ti9GOUZrYTZFeUF0Y2RyVEdwdHVpVTFucXQ4UW5QV3hUcjhXbmIxVy9XOEx5MXh3TC9FbFJTeWtxWlhYZUhPeTdJSS95TGNtTlFaWUNSZmdLaU83M1Y3dnQwRXRYZEpueVZnTkJuT0IxVUtSM2x3eEtKS1lmL21CTEI1UTQ4dWExV09YQWxiUHZldVZFT1FrT0QxSTVabnM3d2NISjhjblIwOFB2NXdjL1BGODN3L215WlVPdmRBcXEzVkQ4Z1ZWZjhDMFhsTlZrcXV0cWw0QmNPOFQxOGRFOHZIS2dnd3N2cE9LRFpGY0REUWZOdUViczMxMWNRZklzTXlNWjdONjhEaXhENVBTL3BKL0tEZ2l4Rm9Sd3FXbkF3djZCWmZjakNBTmlRWGFvaU9seG9iR2Y2NzZNa05VU1VIazNyQ09mTEtEdGlobWQyaE1YNnMrYmRHYzJkSGNaeDFxYjYrWFFFVHg1ZmpxdmZmNm14alhneEtUVWxrWDQ1YlJ1QXVVekdnREZ4Q1RYQmtiT1dnU291VitoSXlhRjVCNjR5Z0ZBUmFpUE1TN2ZSZ29EUkdPRTduU1JxNWt5LzB5UlpJQXBQNkZ4RkQwR1o0WW5RTWZqbXhNVG1tMzQ4dmE1L1IvR1FiZDVQN0Z1TmtzQjdmRXpDcUJjVnZBY3pEM1pYZkhiNituKzBLNlhmY0NhcDIrQ2V0S1RQWlRQSDcrN09qNXlmZVlwdjlRUW4xa3BHK2E2czhKeXlUVXlPK3BRdG9TTHBBaWt1R2xrQjdMcW0rNDFIbm8rZWRCcm41ZEEwc1BwSmpHdFdybmI4MlAvUkFMZ0xUNHprQXBvb3ZMOUQ3Qm5LTVEwblo3S29XWWJQVnFlVTBTbW1QMTg1STcwMWhyZmEweGdnbElpOWFJT2doM2tDblFicmlmQWRIcDUvRHhIMTFJL0FCTFBtSUdQeWxFTDF2VW96S051NTBXOVREL3hjRTh4OCsrL0VtYm9EN1l3Qm5ZMDgrWHJaWFdVUEUwbVVIaDJncithbFp3ZnYrL3YvVmJJN1Q3eWxZZGlkY0l2VWJveTgrMXoycjFIdmRhN3B0ZzdqaVd4dFRMalBzeW0vc09XQzZtWHpLd0k1WFNtQnJENk9WL0F3QUEvLzlqdFZCcmlFNEFBQT09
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
    release: SDRzSUFBQUFBQUFFLyt4Y2JWUGJ1TGYvS2hyZHVmTi9FNGNrUVBmV00zM1JMWDJnV3g0S3RMM3QwdWtvOWtraUlrdGVTUTZrTzN6My94eEpkcHpFQVFwMHk3WTVieUMySkV0SDUvek9nNDc5TjVVc0F4clRjZEVITGNHQ2ljeEk1YlJGdVJ3b0d2OU5CMXdiK3lXRlhLZ3BwRFNtdlU3dlVkVFpqRHFQVHpxUDRrNG43blErMFJZVnpOaW1adDNlU2VkeDNIc2M5MXl6RkV5aWVXNjVralNtNy9LaFppbVEwOFVKbkZJeVlGeEFHaFBMTTFDRkplZU1XeTZIWktCMFRQN2NZOG1JUzloeDg4cEEyZzBMa2trYjlVVUJHd3ZMaWJLMFE0eGx0akF4K2MrdVBOUnFxTUdZLzdUSUt4RFpFUWhnQmphdUdpSGhnaGZaWFFkUkdsSnA3anFLNFhjY0lRT3JlV0lpQTNvQ3VuR3d6N1JGUGNkb1RQMVcwTXNXVFVaTVd4U0xEQ3hMbVdYNC81SU0wUmFkZ0RaK2o3dnRSKzBlYlZHVzgvZlZ4VWtQUnh0d0FZYkdzaEFDeDFaeXdJYzRJRXN6TGcrWk1lZEtvOGh0YlkyenlkQmU2RWRmZTQvRmI5bmpNNW5SRnBVcWhaZGFGYm5CVGxuYWNYKzRQSUpjOElRWkd2ZGFOR01YczkrUExpL3JVNXQwMjV1Yk9KR01TVDRBWTJsTW95ZzZsZjlEamxXaEU0akpUSkkyTEdTNVlCYk1ob0ZFZzIxUFdTWk81V3hkTVpsMFR5VnlKVDZWaFBTVnNzWnFscCtvTWNpWXBISi84K0JEZXZibTdGMTMvOFBiN2Ixc2R5dVZiN2RaZHI3WlAvbjRaTG5QYmpycnRYejMyTTBpSnZzbjc3cWZkc2JUajJlalhyb2ovdXJ2cEhaLytPUUo5a2hFWVN4b0hPalR5KzU1OHVyMWRFL3VxK1FzNmUxL2VKMGxjdGpwLy85dyt1bWwzZXFmSFhYMlB4eHQ3bVdkZXRmcUtadXZzNE9kSTVOaytUUjU5ZG9rdmJ4SXp0NWY5SGZlYnZWM2h0MGsrOWhKZTl0RlA5dDdnaysyZnRGdzlyNjMvM1ZrM3NqZDdiMXMveXpkZkx2MU1ldksvZDdGT2Z1NisrUlVqcmxNWTNMc0ZuTXFTN2x5SEJTc0Q4SzRmd2xoZWQ2ZTdVYWJxNDJNU1RhRU5PcFBZNmZIK0ZoQ1JpQ3l0bFZLakxsdEQwUnhrYVRZR0lXMHZwME81Njd0WVhLR1VsQkRCdXpTT0Zaa21WQ29VeWdiNWxUYWFRNHhPY2paWHdXY3lwdUlWZGlzQnJrcTcxeEU0Lzl6UzU5MCsyQlp0K1RlTTcvTi8yYjJuVXFUUStMMk9sSFNhaVVPQlpQd1hLYTU0dEs2RzRTTWxMRkx1OWl1YlU4YkxsaVdDMmdyUGNTdElpUlgyc1prYTJzVGY5YUhQb0pCR0xXdXdxRkZqZzl2Ti9DZGlYeUVqQ2VFa0xFVDNUOVl4czc0czlxazhVbWtXVXBtdDVwRmk4dUJac2JxSXJHRlhqSEYrVFkzbkdUUmh3blh0cElVbkgrakhGODl3NXZJOGRneFpJNlJ5MUE1ZC9zS1BxL204ZDJoWXVteDRVSjBCV04rRkx6OE0vcUJ4dXZZS2czN0xJT1ltQkhUa0tKRTZHQlRZOUxEbjhHOG84VnJiMjYydDI4R2NBamZLSVNCelExU2NYUFJEbkt4S05acm9iaHYwTHlKeG1mTWVlTnA1WTAzYkcyNTZhdHMySkpIZngvV2JPbWg0Y0pEMUhDTVV1cGE3bTI2VjBUVW5GcDhoaXE0b0pFR0JDUlc2V0RTTW1hVDBadTYvMFJ1eFl5R1hyTmRidWFpWHdjaDZQdGFHRTdEakxRU2dzdmh1enhsRnNJMVFqSjJjVnpvSWNUa0VTNEtLV01YN3lTYk1DNVlYMEJNdXY2Rzk2ZU82cVBnamRJckR5UE82VC9TbkErSkZQZzZrOE53b1hreCtBaFBvZG1zMzAzNVFFamwyU0JWWVVHWU1aSVBmV1lPaWFlNlcxTDFXbWtyblg5VGtrZkhFL1JJbjdtdzZpUUVMN1AxckhCUXl0MHJDVTFoczZ1Q0ZKaXlVa2lSNWpGOWZwSDFKYzYzVzduT0lBNUlmcFdsRFFnQXNyeFNYTUtTMDRqcmpKTGViNnczbVBFRVc2NWU3TzJNWHNER0VUQmhSOGtJa3ZIdHdmR1ZHK1FaRHJKR1J3eHNWd3FlQXhIUDgybE10anYvaTV1TUNZTmp5N1F0OGhPZlZZcEp0NU4xRE41OGVBQmFsQXQ0cG1US01XWG1ZK0dveXRpOGsyT3B6aVZPbjVTSnNwaHMrZ1dSRWpLQnBWTnNNdXQzU2w4d1llQ1U0dVZheiszQWk0V3VOM0VCMEVLaGJ4ZkV2WVRsQmxtL3VaNWZvOTl6V0QrSDh3OCtWNUNsTS9DcHJFUEpzMkFZcXV0SXlOcUNpWUJ4djVlcEpRY0ZvVDJTdzVkanE3M2hKVkxKQ3ZIblJ5aFJzdFozN25sSUdBeThWNkxJcXRaZS9rcUtscTF0U1Fpa01VbTVHVWRtYWl5RTNFeEpTNDlDTWo3bDVrV3lUaU5yNjhaeVJvVVdzYnRyNG8wTm5yRWhtSHI4djNHdTlCaDBXN1B6OXNYWCtyaTZrRE1tUFJYbmJPb2dvS1NGalNpcGNkWVR4NkI1eGlCRk5mWTFyS20wdml0WmhPUzVXREx3SmxxSTBhbjI2ZXdHemNPN0RhbXhTYS9NSTlXeTRmZGlYOVRYcWJFc0dXTUN6akk5QkJzRmorRXFiMnZGTkQwM0VHY1dQT0VyYzM2cnpEbUd0aW1YdzFxS2NBeFRIL0ttSFJTV3h1ZEZFeU5aSGlVNnJidnFtQldmT1RZZXRwNWZXTkNTaWFmYThnRkxMQTVaN25yRm1JamxPZWFxRWR6clE1ZTdIMmFQN1d1S3hLV3hUSWdnVm9rR1psM0FIbHBialJsSEhFSkRCaWwzbzRmR2hHaE0vb09KU1JROHFYREFVak9GWEZyUUV5Yml5aUFnMTcwakdjYnhLZkRabWdueDNDdHkwSkhMMzdmTkpQRnJMbGVOZzlTMnpqZUw4S3IzZjdGMUVGNXYxMnU4eG5CQ2FUWjBkOEk2SFZmbTJuZ1p3ODRybXhUK3lDa3M0NVlNbWpCUlZEcnZWbHVlVnNTazZiQUNWMGFJVU1NM01BRVJvd2xVTjB1Wm9DNEVucXdWMmtGQTJObGF6dGR6OTdZS25XdVZnUjFCWVNLVmcyWldhVlJ2Yy8vNnZmcEpxS3NJTjJGdFRyQkwyQ2UvakxwZnhSL1RyUDFYZFdrR2c2dDZyTEhoRHVkdUtMUS9tN0dmUHlpL2YwUllIUDlxSEVnaEI1bWFBMi9MSTRjWXkza05YNm5nTWJHR0tRdDQrYXU0RU1zY1hvRWt5dzJiOFdPNTNSbzExcWd4NTljbWh0OC9WTGhCMS9nUWsvc05NUUpiVjRCQ3VOdU1CT0htV3YzWDZqK3YvcjdLN3p0QVFEbndHZ2J1SFFabXJGMEZCYk1XSytCZzFtQU5DV3RJbUljRVZ6MzhIUkFoakhzMUlQd3F2djZNRzZ0MHVHTFhDaFd1N3YvTE5IaFdpdENRSkdSNWJqYXdNdG5ucFhlcUlwMzdTUEV2bjdSaHpOa1FsZnBxbG9nVlZwbUVDZEErUXNYOFpzT1JST01nMS9ZSTZiT0ZVTGR4ck9vY29qNmg2b0FuRHk4STdBQkxCWmR3akJucTFNVGtVY2NkRGVpcUdzN2wwRFZNT0ZhN3YrSW9lTk0zUE9NdW5ZNFR2c0d4OHQxNCtJMWxOcjF0ZHhTTzVNN0lhNFUyMWEzN0tyVzUyOElXNm1hd1lKUnhDWHAyMWhZUmQrZ1hrMXJSYjFYT005dll1TnQyVytISmRUa3NoRGhVZ2lmVG1Pd085cFU5MUdCQWhrTWFKQzgxcThRV1NZTS9zVFF4K2ZzU3Q5cVRCWjF4NmM1YzlzQVlOb1JEWmtjeDJVaGhzbEc3R1FubFRqdzgxVzZVdmNMMFhuQVJNdHlFcE5LVWwwTWg3d3Q4UGFkOHVBYUQxUTFsay9tRFRaT01JQzBFaEpxSkZBYXNFRGFxTHBlREdFZ0t6ZTBVQzVyaHd0WVhWNXZrUzgwU09BVE5WVm9weDJiblptY2FEeCt0eGtrU01tZy9ESi84RkI0NEl2bEo0dGxjcURqd1FuUmRxVjhGTks3K2I2N1lyN3IxVDJOUXVaUmJvZzUydndQT1lIZlBPNlExc3Z6RXlHSjRoS1lNZGVTSE8wSGp4ZGs4ZUx4WjR0NVA0UDRzN1FKaVFMVVRTQ2d3Ti9GOUZrYTZFeUF0Y2RyVEdwdHVpVTFucXQ4UW5QV3hUcjhXbmIxVy9XOEx5MXh3TC9FbFJTeWtxWlhYZUhPeTdJSS95TGNtTlFaWUNSZmdLaU83M1Y3dnQwRXRYZEpueVZnTkJuT0IxVUtSM2x3eEtKS1lmL21CTEI1UTQ4dWExV09YQWxiUHZldVZFT1FrT0QxSTVabnM3d2NISjhjblIwOFB2NXdjL1BGODN3L215WlVPdmRBcXEzVkQ4Z1ZWZjhDMFhsTlZrcXV0cWw0QmNPOFQxOGRFOHZIS2dnd3N2cE9LRFpGY0REUWZOdUViczMxMWNRZklzTXlNWjdONjhEaXhENVBTL3BKL0tEZ2l4Rm9Sd3FXbkF3djZCWmZjakNBTmlRWGFvaU9seG9iR2Y2NzZNa05VU1VIazNyQ09mTEtEdGlobWQyaE1YNnMrYmRHYzJkSGNaeDFxYjYrWFFFVHg1ZmpxdmZmNm14alhneEtUVWxrWDQ1YlJ1QXVVekdnREZ4Q1RYQmtiT1dnU291VitoSXlhRjVCNjR5Z0ZBUmFpUE1TN2ZSZ29EUkdPRTduU1JxNWt5LzB5UlpJQXBQNkZ4RkQwR1o0WW5RTWZqbXhNVG1tMzQ4dmE1L1IvR1FiZDVQN0Z1TmtzQjdmRXpDcUJjVnZBY3pEM1pYZkhiNituKzBLNlhmY0NhcDIrQ2V0S1RQWlRQSDcrN09qNXlmZVlwdjlRUW4xa3BHK2E2czhKeXlUVXlPK3BRdG9TTHBBaWt1R2xrQjdMcW0rNDFIbm8rZWRCcm41ZEEwc1BwSmpHdFdybmI4MlAvUkFMZ0xUNHprQXBvb3ZMOUQ3Qm5LTVEwblo3S29XWWJQVnFlVTBTbW1QMTg1STcwMWhyZmEweGdnbElpOWFJT2doM2tDblFicmlmQWRIcDUvRHhIMTFJL0FCTFBtSUdQeWxFTDF2VW96S051NTBXOVREL3hjRTh4OCsrL0VtYm9EN1l3Qm5ZMDgrWHJaWFdVUEUwbVVIaDJncithbFp3ZnYrL3YvVmJJN1Q3eWxZZGlkY0l2VWJveTgrMXoycjFIbSsyM0RmQjNIRXNqYW1YR2ZkbE52Y2RzRnhNdjJSZ1J5cWxNVFdHMGN2L0JnQUEvLzhvRU1BaWlFNEFBQT09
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
    release: SDRzSUFBQUFBQUFFLyt4Y2JWUGJ1TGYvS2hyZHVmTi9FNGNrUVBmV00zM1JMWDJnV3g0S3RMM3QwdWtvOWtraUlrdGVTUTZrTzN6My94eEpkcHpFQVFwMHk3WTVieUMySkV0SDUvek9nNDc5TjVVc0F4clRjZEVITGNHQ2ljeEk1YlJGdVJ3b0d2OU5CMXdiK3lXRlhLZ3BwRFNtdlU3dlVkVFpqRHFQVHpxUDRrNG43blErMFJZVnpOaW1adDNlU2VkeHZMVVZiN3RtS1poRTg5eHlKV2xNMytWRHpWSWdwNHNUT0tWa3dMaUFOQ2FXWjZBS1M4NFp0MXdPeVVEcG1QeTV4NUlSbDdEajVwV0J0QnNXSkpNMjZvc0NOaGFXRTJWcGh4akxiR0ZpOHA5ZGVhalZVSU14LzJtUlZ5Q3lJeERBREd4Y05VTENCUyt5dXc2aU5LVFMzSFVVdys4NFFnWlc4OFJFQnZRRWRPTmduMm1MZW83Um1QcXRvSmN0bW95WXRpZ1dHVmlXTXN2dy95VVpvaTA2QVczOEhuZmJqOW85MnFJczUrK3JpNU1lampiZ0FneU5aU0VFanEza2dBOXhRSlptWEI0eVk4NlZScEhiMmhwbms2RzkwSSsrOWg2TDM3TEhaektqTFNwVkNpKzFLbktEbmJLMDQvNXdlUVM1NEFrek5PNjFhTVl1WnI4ZlhWN1dwemJwdGpjM2NTSVprM3dBeHRLWVJsRjBLditISEt0Q0p4Q1RtU1J0V01oeXdTeVlEUU9KQnR1ZXNreWN5dG02WWpMcG5rcmtTbndxQ2VrclpZM1ZMRDlSWTVBeFNlWCs1c0dIOU96TjJidnUvb2UzMjN2WjdsWXEzMjZ6N0h5emYvTHh5WEtmM1hUV2EvbnVzWnRGVFBaUDNuVS83WXluSDg5R3ZYUkgvTlhmU2UzKzhNa1Q3SkdJd2xqUU9OQ25sOTN6NU5YcjZaN2NWOGxaMHR2LzhEcEw1TERULy8vaDlOTkx1OVUvTytyc2Z6amEzTXM2OWE3VlV6WmZad2M3UnliSjhtbnk2clZKZW5tUm5MMi82Tys4M2VydkRMdEo5ckdUOXJhTGZyYjNCSjlzL2FMaDdIMXYvK3ZJdkpHNzIzdlovbG02K1hiclk5YVYrNzJMYy9aMTk4bXBISE9aeHVUWUxlWlVsbkxsT0NoWUg0UngveExDOHJ3OTI0MDJWeHNaazJ3SWFkU2Z4azZQOGJHRWpFQmtiYXVVR0hQYkhvamlJa214TVFwcGZUc2R6bDNidytRTXBhQ0dETmlsY2F6SU1xRlFwMUEyekttMDB4eGljcEN6dndvNGxUY1JxN0JaRFhKVjNybUl4di9ubGo3cDlzR3lic205WjM2Yi84M3NPNVVtaDhUdGRhS2sxVW9jQ2liaHVVeHp4YVYxTndnWktXT1hkckZkMjU0MlhMQXNGOUJXZW9oYlJVaXV0STNKMXRZbS9xd1BmUVNETUdwZGhVT0xIQi9lYnVBN0Uva0lHVThJSVdNbnVuK3dqSjN4WjdWSjQ1TklzNVRNYmpXTEZwY0R6WXpWUldJTHZXS0s4MjF1T01taUR4T3ViU1VwT1A5R09iNTZoamVSNDdGanlCd2psNkZ5N3ZZVmZGN040N3REeGRKanc0WG9Dc2I4S0hqNVovUURqZGV4VlJyMldRWXhNU09tSVVXSjBNR214cVNIUDRONVI0dlgzdHhzYjk4TTRCQytVUWdEbXh1azR1YWlIZVJpVWF6WFFuSGZvSGtUamMrWTg4YlR5aHR2Mk5weTAxZlpzQ1dQL2o2czJkSkR3NFdIcU9FWXBkUzEzTnQwcjRpb09iWDRERlZ3UVNNTkNFaXMwc0drWmN3bW96ZDEvNG5jaWhrTnZXYTczTXhGdnc1QzBQZTFNSnlHR1drbEJKZkRkM25LTElScmhHVHM0cmpRUTRqSkkxd1VVc1l1M2trMllWeXd2b0NZZFAwTjcwOGQxVWZCRzZWWEhrYWMwMytrT1I4U0tmQjFKb2ZoUXZOaThCR2VRck5adjV2eWdaREtzMEdxd29Jd1l5UWYrc3djRWs5MXQ2VHF0ZEpXT3YrbUpJK09KK2lSUG5OaDFVa0lYbWJyV2VHZ2xMdFhFcHJDWmxjRktUQmxwWkFpeldQNi9DTHJTNXh2dDNLZFFSeVEvQ3BMR3hBQVpIbWx1SVFscHhIWEdTVzkzMWh2TU9NSnRseTkyTnNadllDTkkyRENqcElSSk9QYmcrTXJOOGd6SEdTTmpoallyaFE4QnlLZTU5T1liSGYrRnpjWkV3YkhsbWxiNUNjK3F4U1RiaWZyR0x6NThBQzBLQmZ3VE1tVVk4ck14OEpSbGJGNUo4ZFNuVXVjUGlrVFpUSFo5QXNpSldRQ1M2ZllaTmJ2bEw1Z3dzQXB4Y3UxbnR1QkZ3dGRiK0lDb0lWQzN5Nklld25MRGJKK2N6Mi9Sci9uc0g0TzV4OThyaUJMWitCVFdZZVNaOEV3Vk5lUmtMVUZFd0hqZmk5VFN3NEtRbnNraHkvSFZudkRTNlNTRmVMUGoxQ2laSzN2M1BPUU1CaDRyMFNSVmEyOS9KVVVMVnZia2hCSVk1SnlNNDdNMUZnSXVabVNsaDZGWkh6S3pZdGtuVWJXMW8zbGpBb3RZbmZYeEJzYlBHTkRNUFg0ZitOYzZUSG90bWJuN1l1djlYRjFJV2RNZWlyTzJkUkJRRWtMRzFGUzQ2d25qa0h6akVHS2F1eHJXRk5wZlZleUNNbHpzV1RnVGJRUW8xUHQwOWtObW9kM0cxSmprMTZaUjZwbHcrL0Z2cWl2VTJOWk1zWUVuR1Y2Q0RZS0hzTlYzdGFLYVhwdUlNNHNlTUpYNXZ4V21YTU1iVk11aDdVVTRSaW1QdVJOT3lnc2pjK0xKa2F5UEVwMFduZlZNU3MrYzJ3OGJEMi9zS0FsRTArMTVRT1dXQnl5M1BXS01SSExjOHhWSTdqWGh5NTNQOHdlMjljVWlVdGptUkJCckJJTnpMcUFQYlMyR2pPT09JU0dERkx1UmcrTkNkR1kvQWNUa3loNFV1R0FwV1lLdWJTZ0owekVsVUZBcm50SE1vempVK0N6TlJQaXVWZmtvQ09YdjIrYlNlTFhYSzRhQjZsdG5XOFc0Vlh2LzJMcklMemVydGQ0amVHRTBtem83b1IxT3E3TXRmRXlocDFYTmluOGtWTll4aTBaTkdHaXFIVGVyYlk4clloSjAyRUZyb3dRb1ladllBSWlSaE9vYnBZeVFWMElQRmtydElPQXNMTzFuSy9uN20wVk90Y3FBenVDd2tRcUI4MnMwcWplNXY3MWUvV1RVRmNSYnNMYW5HQ1hzRTkrR1hXL2lqK21XZnV2NnRJTUJsZjFXR1BESGM3ZFVHaC9ObU0vZjFCKy80aXdPUDdWT0pCQ0RqSTFCOTZXUnc0eGx2TWF2bExCWTJJTlV4Ync4bGR4SVpZNXZBSkpsaHMyNDhkeXV6VnFyRkZqenE5TkRMOS9xSENEcnZFaEp2Y2JZZ1MycmdDRmNMY1pDY0xOdGZxdjFYOWUvWDJWMzNlQWdITGdOUXpjT3d6TVdMc0tDbVl0VnNEQnJNRWFFdGFRTUE4SnJucjRPeUJDR1BkcVFQaFZmUDBaTjFicGNNV3VGU3BjM2YrWGFmQ3NGS0VoU2NqeTNHeGdaYkxQUys5VVJUcjNrZUpmUG1uRG1MTWhLdlhWTEJFcnJESUpFNkI5aElyNXpZWWppY1pCcnUwUjBtY0xvVzdqV05VNVJIMUMxUUZQSGw0UTJBR1dDaTdoR0RQVXFZbkpvNDQ3R3RCVk5aekxvV3VZY0t4MmY4VlI4S1p2ZU1aZE9oMG5mSU5qNWJ2eDhCdkxiSHJiN2lnY3laMlIxd3B0cWx2M1ZXcHp0NFV0MU0xZ3dTampFdlRzckMwaTd0QXZKcldpMzZxY1o3YXhjYmZ0dHNLVDYzSllDSEdvQkUrbU1ka2Q3Q3Q3cU1HQURJYzBTRjVxVm9rdGtnWi9ZbWxpOHZjbGJyVW5DenJqMHAyNTdJRXhiQWlIekk1aXNwSENaS04yTXhMS25YaDRxdDBvZTRYcHZlQWlaTGdKU2FVcEw0ZEMzaGY0ZWs3NWNBMEdxeHZLSnZNSG15WVpRVm9JQ0RVVEtReFlJV3hVWFM0SE1aQVVtdHNwRmpURGhhMHZyamJKbDVvbGNBaWFxN1JTanMzT3pjNDBIajVhalpNa1pOQitHRDc1S1R4d1JQS1R4TE81VUhIZ2hlaTZVcjhLYUZ6OTMxeXhYM1hybjhhZ2NpbTNSQjNzZmdlY3dlNmVkMGhyWlBtSmtjWHdDRTBaNnNnUGQ0TEdpN041OEhpenhMMmZ3UDFaMmdYRWdHb25rRkJnYnVMN0xJeDBKMEJhNHJTbk5UYmRFcHZPVkw4aE9PdGpuWDR0T251dCt0OFdscm5nWHVKTGlsaElVeXV2OGVaazJRVi9rRzlOYWd5d0VpN0FWVVoydTczZWI0TmF1cVRQa3JFYURPWUNxNFVpdmJsaVVDUXgvL0lEV1R5Z3hwYzFxOGN1QmF5ZWU5Y3JJY2hKY0hxUXlqUFozdzhPVG81UGpwNGVmams1K09QNXZoL01reXNkZXFGVlZ1dUc1QXVxL29CcHZhYXFKRmRiVmIwQzRONG5ybytKNU9PVkJSbFlmQ2NWR3lLNUdHZytiTUkzWnZ2cTRnNlFZWmtaejJiMTRIRmlIeWFsL1NYL1VIQkVpTFVpaEV0UEJ4YjBDeTY1R1VFYUVndTBSVWRLalEyTi8xejFaWWFva29MSXZXRWQrV1FIYlZITTd0Q1l2bFo5MnFJNXM2TzV6enJVM2w0dmdZaml5L0hWZSsvMU56R3VCeVVtcGJJdXhpMmpjUmNvbWRFR0xpQW11VEkyY3RBa1JNdjlDQmsxTHlEMXhsRUtBaXhFZVloMyt6QlFHaUljSjNLbGpWekpsdnRsaWlRQlNQMExpYUhvTXp3eE9nYytITm1Zbk5KdXg1ZTF6K24vTWd5NnlmMkxjYk5aRG02Sm1WVUM0N2FBNTJEdXkrNk8zMTVQOTRWMHUrNEYxRHA5RTlhVm1PeW5lUHo4MmRIemsrOHhUZitoaFBySVNOODAxWjhUbGttb2tkOVRoYlFsWENCRkpNTkxJVDJXVmQ5d3FmUFE4OCtEWFAyNkJwWWVTREdOYTlYTzM1b2YreUVXQUdueG5ZRlNSQmVYNlgyQ09VY2hwTzMyVkFveDJlclY4cG9rTk1mcTV5VjNwckhXK2xwakJCT1FGcTBSZFJEdUlGT2czWEEvQTZMVHorSGpQN3FRK0FHV2ZNUU1mbEtJWHJhb1IyVWFkenN0Nm1IK2k0TjVqcDk5K1pNMlFYMndnVE93cDU4dld5dXRvZUpwTW9QQ3RSWDgxYXpnL1A1L2YrdTNSbWozbGEwNkVxOFJlbzNRbDU5cm45WHFQZDVxdVcrQ3VlTllHbE12TSs3TGJPNDdZTG1ZZnNuQWpsUktZMm9NbzVmL0RRQUEvLy8xRjhGeGlFNEFBQT09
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
