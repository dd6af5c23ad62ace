# The allow-list: a field that is not named here is not in a snapshot.
#
# A top-level key selects objects as KIND.GROUP/NAME, and every entry that matches applies. Below it, a key
# is one or more field names. Any of these may be a pattern with *. Lists are looked through. A field's
# value is either the fields that are copied from it, or one of the treatments in treatments.go:
#
#   keep    a name, a number or a word, as it is. Never for what a user can put a credential in
#   text    a message, if a diagnosis rests on it, masked as the report's are
#   word    what should be a name or a keyword. If it is not, it is treated as text
#   cut     only that the field is set

# Its phase is one of a few fixed sentences, and the sound one must be told from the others.
"Cluster.postgresql.cnpg.io/*":
  status: {phase: keep}

"*/*":
  apiVersion kind: keep
  metadata: &metadata
    name namespace uid generation creationTimestamp deletionTimestamp deletionGracePeriodSeconds finalizers: keep
    labels: &labels {"*": keep}
    ownerReferences: &reference {apiVersion apiGroup group kind name namespace uid key controller optional fieldPath: keep}
    managedFields: {manager operation subresource time: keep}
    annotations:
      cluster.x-k8s.io/paused cluster.x-k8s.io/managed-by cluster.x-k8s.io/cluster-name cluster.x-k8s.io/cluster-namespace: keep
      cluster.x-k8s.io/machine cluster.x-k8s.io/owner-* cluster.x-k8s.io/cloned-from-* cluster.x-k8s.io/cluster-api-autoscaler-*: keep
      cluster.x-k8s.io/skip-remediation cluster.x-k8s.io/remediate-machine cluster.x-k8s.io/replicas-managed-by: keep
      machinedeployment.clusters.x-k8s.io/* machine.cluster.x-k8s.io/exclude-* deployment.kubernetes.io/revision: keep
      cluster.x-k8s.io/conversion-data: cut
      "*.hook.machine.cluster.x-k8s.io/*": text
      meta.helm.sh/release-* helm.sh/hook helm.sh/resource-policy reconcile.fluxcd.io/*At cozy-diagnose/repaired-at: keep
      storageclass.kubernetes.io/is-default-class volume.kubernetes.io/selected-node kubernetes.io/config.mirror: keep
      cdi.kubevirt.io/storage.*.reason cdi.kubevirt.io/storage.*.message cdi.kubevirt.io/storage.import.importPodName: text
      "*/pause */paused */pause-reconciliation */hibernation": word
  spec:
    replicas pause paused suspend suspended hibernate hibernated stopped halted running runStrategy: word
  status:
    spec values data outputs output atProvider: drop
    "message *Message": text
    type status reason severity phase state printableStatus progress action failureReason lastReconciledStatus: word
    apiVersion apiGroup kind name namespace uid nodeName storageNamespace helmChart dataSecretName secretName claimName dataStoreName: word
    "version *Version revision *Revision chartName lastAttemptedReleaseAction* configDigest digest lastAttemptedConfigDigest": word
    image address ip hostname controlPlaneEndpoint driver selector targets: word
    # Where an unknown kind may report a fault.
    "*[pP]hase *[sS]tate *Status *[hH]ealth *Reason error* failure*": text
    certificate: cutBytes
    inventory: {entries: {id v: keep}}
    # Any other number, truth value or time, at any depth.
    "*": deeper

"Event./*":
  type reason count action eventTime firstTimestamp lastTimestamp reportingComponent: keep
  message: text
  involvedObject: *reference
  series: {count lastObservedTime: keep}
  source: {component host: keep}

"Pod./*":
  spec: &pod
    nodeName serviceAccountName restartPolicy hostNetwork terminationGracePeriodSeconds activeDeadlineSeconds: keep
    nodeSelector: *labels
    tolerations: {key operator value effect: keep}
    schedulingGates imagePullSecrets: *reference
    readinessGates: {conditionType: keep}
    containers initContainers:
      name image restartPolicy: keep
      command args: flags
      env: {name: keep, value: namePart, valueFrom: {secretKeyRef configMapKeyRef: *reference}}
      envFrom: {secretRef configMapRef: *reference}
      ports: {name containerPort protocol: keep}
      resources: &resources {requests limits: *labels}
      "*Probe": {"*Seconds *Threshold": keep, httpGet tcpSocket grpc exec: {port: keep}}
    volumes: &volumes
      name: keep
      secret: {secretName optional: keep}
      configMap dataVolume: *reference
      persistentVolumeClaim: {claimName: keep}
      projected: {sources: {secret configMap: *reference}}
      ephemeral emptyDir: {}

"*.apps/* Job.batch/*":
  revision: keep
  spec:
    minReadySeconds progressDeadlineSeconds podManagementPolicy serviceName: keep
    backoffLimit completions parallelism activeDeadlineSeconds ttlSecondsAfterFinished: keep
    selector: &selector {matchLabels: *labels, matchExpressions: {key operator values: keep}}
    strategy updateStrategy: &strategy {type: keep, rollingUpdate: {maxSurge maxUnavailable partition: keep}}
    template: {metadata: *metadata, spec: *pod}
    volumeClaimTemplates: {metadata: *metadata, spec: {storageClassName: keep}}

"PodDisruptionBudget.policy/*":
  spec: {minAvailable maxUnavailable: keep, selector: *selector}

"Service./*":
  spec: {type clusterIP clusterIPs externalIPs loadBalancerClass: keep, selector: *labels, ports: {name port targetPort protocol: keep}}

"PersistentVolumeClaim./*":
  spec: {storageClassName volumeName volumeMode accessModes: keep, resources: *resources}

"StorageClass.storage.k8s.io/*":
  provisioner volumeBindingMode: keep

"Node./*":
  spec: {providerID unschedulable: keep, taints: {key value effect timeAdded: keep}}

"CertificateSigningRequest.certificates.k8s.io/*":
  # The request is a public key and the Node's name.
  spec: {signerName username groups usages request: keep}

"*.rbac.authorization.k8s.io/*":
  roleRef subjects: *reference
  rules: {apiGroups resources verbs: keep}

"*WebhookConfiguration.admissionregistration.k8s.io/*":
  webhooks:
    name failurePolicy: keep
    clientConfig: {service: *reference}
    rules: {apiGroups resources operations scope: keep}
    namespaceSelector objectSelector: *selector
    matchConditions: {name: keep}

"Ingress.networking.k8s.io/*":
  spec: {ingressClassName: keep}

"Lease.coordination.k8s.io/*":
  spec: {renewTime: keep}

"CustomResourceDefinition.apiextensions.k8s.io/*":
  # Of a schema, the names of its fields and none of its text.
  spec: {group scope: keep, names: {kind plural: keep}, versions: {name served storage: keep, schema: {"*": deeper}}}

"APIService.apiregistration.k8s.io/*":
  spec: {service: *reference}
"ResourceQuota./*":
  spec: {hard: *labels}
"LimitRange./*":
  spec: {limits: {type: keep, max min: *labels}}
"ConfigMap./*":
  data: {"*": cut}
"ConfigMap./*-awaiting-etcd":
  data: {message: text}

# A Secret's data is decoded into stringData first, so that a person can read what is left of it.
"Secret./*":
  type: keep
  data: {}
  stringData:
    ca.crt tls.crt: certificates
    value value.yaml *.conf *.svc: joinOrKubeconfig
    "*": cut
"Secret./sh.helm.release.*":
  stringData: {release: helmRecord}
"Secret./bootstrap-token-*":
  stringData: {token-id: token, token-secret: secretHalf, expiration usage-bootstrap-* auth-extra-groups: keep}
"Secret./*-talos-secrets":
  stringData: {bootstrapToken bootstrapTokenId: token, bootstrapTokenSecret: secretHalf}

"HelmRelease.helm.toolkit.fluxcd.io/*":
  spec:
    interval timeout releaseName targetNamespace storageNamespace serviceAccountName maxHistory: keep
    chart: {spec: {chart version: address, sourceRef: *reference}}
    chartRef: *reference
    dependsOn: {name namespace: keep, readyExpr: address}
    kubeConfig: {secretRef configMapRef: *reference}
    install upgrade rollback uninstall test:
      timeout disable* force replace createNamespace crds serverSideApply enable ignoreFailures keepHistory cleanupOnFail: keep
      remediation: {retries ignoreTestFailures remediateLastFailure strategy: keep}
      strategy: {name retryInterval: keep}
    waitStrategy: {name: keep}
    driftDetection: {mode: keep}
    healthCheckExprs: {apiVersion kind: keep, current: address}
    valuesFrom: {kind name valuesKey targetPath optional: keep}
    # Only this says whose node pool a release is.
    values: {cluster: namePart}

"*.source.toolkit.fluxcd.io/*":
  spec: {interval timeout type provider: keep, chart version url: address, sourceRef secretRef: *reference, ref: {"*": keep}}
"ArtifactGenerator.source.extensions.fluxcd.io/*":
  spec: {sources: *reference}

"Kustomization.kustomize.toolkit.fluxcd.io/*":
  spec:
    interval timeout retryInterval wait: keep
    dependsOn sourceRef: *reference
    kubeConfig: {}
    postBuild: {substituteFrom: *reference}

"*.cluster.x-k8s.io/*":
  spec: &clusterAPI
    clusterName version providerID providerIDList dataStoreName minReadySeconds maxUnhealthy unhealthyRange node*Timeout: keep
    controlPlaneRef infrastructureRef: *reference
    controlPlaneEndpoint: {host port: keep}
    topology: {workers: {machineDeployments: {replicas: keep}}}
    bootstrap: {dataSecretName: keep, configRef: *reference}
    selector: *selector
    strategy: *strategy
    rollout: {strategy: *strategy}
    deletion: {node*Seconds: keep}
    unhealthyConditions: {type status timeout: keep}
    checks: {nodeStartupTimeoutSeconds: keep, unhealthy*Conditions: {type status timeoutSeconds: keep}}
    remediation: {triggerIf: {unhealthyLessThanOrEqualTo unhealthyInRange: keep}}
    machineTemplate: {infrastructureRef: *reference, spec: {infrastructureRef: *reference}}
"Machine*.cluster.x-k8s.io/*":
  spec: {template: {metadata: *metadata, spec: *clusterAPI}}

"TalosConfig*.bootstrap.cluster.x-k8s.io/*":
  spec: {generateType: keep, template: {spec: {generateType: keep, data: joinOrKubeconfig}}}

"KubeadmConfig.bootstrap.cluster.x-k8s.io/*":
  spec:
    joinConfiguration: {discovery: {bootstrapToken: {token: token, apiServerEndpoint caCertHashes: keep}}}

"*.kamaji.clastix.io/*":
  spec: {dataStore driver: keep, endpoints: address, kubernetes: {version: keep}}

"VirtualMachine*.kubevirt.io/*":
  spec:
    dataVolumeTemplates: {metadata: *metadata}
    volumes: *volumes
    template: {spec: {volumes: *volumes}}

"DataVolume.cdi.kubevirt.io/*":
  spec: {storage pvc: {storageClassName: keep}, source: {pvc: *reference, "*": {}}}

"*.cert-manager.io/*":
  spec: {secretName: keep, issuerRef: *reference}
