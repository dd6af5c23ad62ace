# promtool's tests of the chart's rules, rendered with the default values.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - name: a change of cause, or of Pod, does not restart the hold
    interval: 1m
    input_series:
      - series: cozy_diagnose_release_status{pod="old",exported_namespace="tenant-blue",name="kubernetes-shop",kind="HelmRelease",verdict="blocked",root_cause="VMNotRunning"}
        values: 1 1 1 stale
      - series: cozy_diagnose_release_status{pod="new",exported_namespace="tenant-blue",name="kubernetes-shop",kind="HelmRelease",verdict="blocked",root_cause="BootstrapTokenMissing"}
        values: _ _ _ 1 1 1 1 stale
    alert_rule_test:
      - {eval_time: 4m, alertname: CozyDiagnoseBlocked}
      - eval_time: 5m
        alertname: CozyDiagnoseBlocked
        exp_alerts:
          - exp_labels:
              exported_namespace: tenant-blue
              name: kubernetes-shop
              kind: HelmRelease
              severity: major
              service: cozy-diagnose
              exported_instance: tenant-blue/kubernetes-shop
            exp_annotations:
              summary: HelmRelease tenant-blue/kubernetes-shop is blocked
              description: "Root cause: BootstrapTokenMissing. For the evidence and the next steps, run: kubectl cozy-diagnose -n tenant-blue helmrelease/kubernetes-shop"
      - {eval_time: 7m, alertname: CozyDiagnoseBlocked}

  - name: a Package has no namespace, and each cluster has its own cause
    interval: 1m
    input_series:
      - series: cozy_diagnose_release_status{cluster="east",name="cozystack.monitoring",kind="Package",verdict="blocked",root_cause="PackageNotReady"}
        values: 1x10
      - series: cozy_diagnose_release_status{cluster="dune",name="cozystack.monitoring",kind="Package",verdict="blocked",root_cause="DependencyCycle"}
        values: _ _ _ 1x7
    alert_rule_test:
      - eval_time: 5m
        alertname: CozyDiagnoseBlocked
        exp_alerts:
          - exp_labels: {cluster: east, name: cozystack.monitoring, kind: Package, severity: major, service: cozy-diagnose, exported_instance: cozystack.monitoring}
            exp_annotations:
              summary: Package cozystack.monitoring is blocked
              description: "Root cause: PackageNotReady. For the evidence and the next steps, run: kubectl cozy-diagnose package/cozystack.monitoring"

  - name: degraded and unknown are held for longer, and progressing never alerts
    interval: 1m
    input_series:
      - series: cozy_diagnose_release_status{exported_namespace="shop",name="cart",kind="HelmRelease",verdict="degraded",root_cause="WorkloadDegraded"}
        values: 1x40
      - series: cozy_diagnose_release_status{exported_namespace="shop",name="edge",kind="Cluster",verdict="unknown"}
        values: 1x40
      - series: cozy_diagnose_release_status{exported_namespace="shop",name="search",kind="HelmRelease",verdict="progressing"}
        values: 1x40
    alert_rule_test:
      - {eval_time: 29m, alertname: CozyDiagnoseDegraded}
      - {eval_time: 29m, alertname: CozyDiagnoseUnknown}
      - {eval_time: 30m, alertname: CozyDiagnoseBlocked}
      - eval_time: 30m
        alertname: CozyDiagnoseDegraded
        exp_alerts:
          - exp_labels: {exported_namespace: shop, name: cart, kind: HelmRelease, severity: warning, service: cozy-diagnose, exported_instance: shop/cart}
            exp_annotations:
              summary: HelmRelease shop/cart is degraded
              description: "Root cause: WorkloadDegraded. For the evidence and the next steps, run: kubectl cozy-diagnose -n shop helmrelease/cart"
      - eval_time: 30m
        alertname: CozyDiagnoseUnknown
        exp_alerts:
          - exp_labels: {exported_namespace: shop, name: edge, kind: Cluster, severity: warning, service: cozy-diagnose, exported_instance: shop/edge}
            exp_annotations:
              summary: Cluster shop/edge cannot be diagnosed
              description: "Something that decides its state cannot be read. To see what, run: kubectl cozy-diagnose -n shop cluster/edge"

  - name: the cause's object and reason are in the text, and a new Pod does not restart the hold
    interval: 1m
    input_series:
      - series: cozy_diagnose_release_status{exported_namespace="shop",name="db",kind="HelmRelease",verdict="degraded",root_cause="WorkloadDegraded"}
        values: 1x40
      - series: cozy_diagnose_release_cause{exported_namespace="shop",name="db",kind="HelmRelease",cause_kind="Pod",cause_namespace="storage",cause_name="old",reason="OOMKilled"}
        values: 1x20 stale
      - series: cozy_diagnose_release_cause{exported_namespace="shop",name="db",kind="HelmRelease",cause_kind="Pod",cause_namespace="storage",cause_name="new",reason="OOMKilled"}
        values: _x21 1x19
      - series: cozy_diagnose_release_status{name="left",kind="Namespace",verdict="blocked",root_cause="DeletionBlocked"}
        values: 1x40
      - series: cozy_diagnose_release_cause{name="left",kind="Namespace",cause_kind="Namespace",cause_name="left",reason="Finalizer"}
        values: 1x40
    alert_rule_test:
      - eval_time: 30m
        alertname: CozyDiagnoseDegraded
        exp_alerts:
          - exp_labels: {exported_namespace: shop, name: db, kind: HelmRelease, severity: warning, service: cozy-diagnose, exported_instance: shop/db}
            exp_annotations:
              summary: HelmRelease shop/db is degraded
              description: "Root cause: WorkloadDegraded. Pod storage/new: OOMKilled. For the evidence and the next steps, run: kubectl cozy-diagnose -n shop helmrelease/db"
      - eval_time: 5m
        alertname: CozyDiagnoseBlocked
        exp_alerts:
          - exp_labels: {name: left, kind: Namespace, severity: major, service: cozy-diagnose, exported_instance: left}
            exp_annotations:
              summary: Namespace left is blocked
              description: "Root cause: DeletionBlocked. Namespace left: Finalizer. For the evidence and the next steps, run: kubectl cozy-diagnose namespace/left"

  - name: passes that stop succeeding are stale, until one succeeds
    interval: 1m
    input_series:
      - series: cozy_diagnose_last_success_timestamp_seconds
        values: 0+60x10 600x19 1860+60x10
      - series: cozy_diagnose_pass_interval_seconds
        values: 120x50
    alert_rule_test:
      - {eval_time: 26m, alertname: CozyDiagnoseStale}
      - eval_time: 27m
        alertname: CozyDiagnoseStale
        exp_alerts: &stale
          - exp_labels: {severity: warning, service: cozy-diagnose, exported_instance: cozy-diagnose/cozy-diagnose}
            exp_annotations:
              summary: cozy-diagnose is not finishing its passes
              description: "Its other alerts are out of date, or missing. To see why, run: kubectl -n cozy-diagnose logs deployment/cozy-diagnose"
      - {eval_time: 32m, alertname: CozyDiagnoseStale}

  - name: an exporter that has died is stale
    interval: 1m
    input_series:
      - series: cozy_diagnose_last_success_timestamp_seconds
        values: 0+60x10 stale
      - series: cozy_diagnose_pass_interval_seconds
        values: 120x10 stale
    alert_rule_test:
      - {eval_time: 3h, alertname: CozyDiagnoseStale, exp_alerts: *stale}

  - name: where the exporter was never scraped, as in a tenant's own monitoring, nothing fires
    interval: 1m
    input_series:
      - series: up
        values: 1x60
    promql_expr_test:
      - {expr: ALERTS, eval_time: 1h}
