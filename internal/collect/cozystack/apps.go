// Package cozystack knows the labels, names and Jobs that only Cozystack's charts have, and which
// releases make up a tenant cluster.
package cozystack

import (
	"strings"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// Labels by which Cozystack ties releases together.
const (
	labelAppKind       = "apps.cozystack.io/application.kind"
	LabelAppName       = "apps.cozystack.io/application.name"
	labelTargetCluster = "cozystack.io/target-cluster-name"

	appKindCluster = "Kubernetes"
	appKindPool    = "KubernetesNodes"
)

// TenantApp is the kind of app that makes a namespace.
var TenantApp = source.Kind{Group: "apps.cozystack.io", Name: "Tenant"}

// NamespaceOfTenant returns the namespace that a tenant in the parent namespace gets.
func NamespaceOfTenant(parent, name string) string {
	if parent == "tenant-root" || !strings.HasPrefix(parent, "tenant-") {
		parent = "tenant"
	}
	return parent + "-" + strings.TrimPrefix(name, "tenant-")
}

// AppKind is the kind of the app that an object with these labels belongs to. It has no name if there is none.
func AppKind(labels map[string]string) source.Kind {
	return source.Kind{Group: TenantApp.Group, Name: labels[labelAppKind]}
}

// AppOf is the release's name as a Cozystack app, or empty.
func AppOf(r *flux.Release) string {
	if name := r.Labels[LabelAppName]; name != "" || r.Labels[labelAppKind] != appKindCluster {
		return name
	}
	return strings.TrimPrefix(r.Ref.Name, "kubernetes-")
}

// IsPool reports whether a release with these labels is a node pool. Only its values say whose.
func IsPool(labels map[string]string) bool { return labels[labelAppKind] == appKindPool }

// appOfPool returns the app whose node pool the release is, or "".
func appOfPool(r *flux.Release) string {
	var values struct {
		Cluster string `json:"cluster"`
	}
	if !IsPool(r.Labels) || source.Decode(r.Values, &values) != nil {
		return ""
	}
	return values.Cluster
}

func deploysInto(r *flux.Release, tenant *Tenant) bool {
	if r.Kubeconfig == nil {
		return false
	}
	var controlPlane facts.Ref
	if tenant.Cluster != nil {
		controlPlane = tenant.Cluster.ControlPlaneRef
	}
	return r.Labels[labelTargetCluster] == tenant.Ref.Name ||
		provider.IsKubeconfigOf(r.Kubeconfig.Ref.Name, tenant.Ref, controlPlane)
}

// isClusterChart reports whether the release is of Cozystack's kubernetes chart. A ComputePlane's has no app labels.
func isClusterChart(r *flux.Release) bool {
	return r.Labels[labelAppKind] == appKindCluster || r.ChartName == "kubernetes" && r.HasPlatformValues
}

// ShipsAutoscaler reports whether the release is of the chart that runs an autoscaler for each cluster.
func ShipsAutoscaler(r *flux.Release) bool { return r != nil && isClusterChart(r) }
