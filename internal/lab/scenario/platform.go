package scenario

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
)

// The apps that AddApps adds, and a Pod of the first.
const (
	DatabaseRelease = "postgres-orders"
	DatabasePod     = DatabaseRelease + "-1"
	CacheRelease    = "redis-sessions"
)

// AddApps adds two Ready apps, each an operator's resource with two Pods and their claims, on the given Node.
// If the Node is dead, the Pods are not ready.
func (w *World) AddApps(node string, dead bool) {
	status, fault, since := corev1.ConditionTrue, PodFault{}, settled
	if dead {
		status, fault, since = corev1.ConditionUnknown, Unready(), stuck
	}
	w.addHostSince(node, status, since)
	for _, app := range []struct {
		kind, chart, name string
		resource          kind
		body              string
	}{
		{"Postgres", "postgres", "orders", kindPostgres, "spec: {instances: 2}, status: {phase: Cluster in healthy state, " +
			conditionYAML("Ready", "True", "ClusterIsReady", "Cluster is Ready") + "}"},
		{"Redis", "redis", "sessions", kind{"databases.spotahome.com/v1", "RedisFailover"}, "spec: {redis: {replicas: 2}}"},
	} {
		r := w.addApplication(app.kind, app.chart, app.name, settled).Succeed(settled)
		r.shipYAML(app.resource, r.Name, settled, app.body)
		w.extend(ManagementServer, func(o *objects) {
			for replica := range 2 {
				meta := o.ownedBy(o.meta(fmt.Sprint(r.Name, "-", replica+1), settled, nil), app.resource, r.Name)
				template := newTemplate(app.chart, app.chart+":1.0", corev1.RestartPolicyAlways)
				template.mountClaim(meta.Name)
				template.Fault = fault
				o.addPod(meta, template, node, since)
				o.add(kind{"v1", "PersistentVolumeClaim"}, singleWriterClaim(meta, "replicated", corev1.ClaimBound))
			}
		})
	}
}

// RunAddons gives each standard add-on a Deployment in the tenant, which is also in the add-on's inventory.
func (w *World) RunAddons() {
	for _, addon := range w.Cluster.Addons[:len(standardAddons)] {
		workload := w.RunInTenant(addon, addon.targetNamespace(), addon.Chart+"-operator")
		w.extend(ManagementServer, func(o *objects) {
			inTenant := w.newObjects(TenantServer)
			inTenant.addWorkload(addon, workload)
			o.manifests[addon] = append(o.manifests[addon], inTenant.manifests[addon]...)
		})
	}
}
