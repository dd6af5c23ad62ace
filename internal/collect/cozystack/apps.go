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
	labelAppName       = "apps.cozystack.io/application.name"
	labelTargetCluster = "cozystack.io/target-cluster-name"

	appKindCluster = "Kubernetes"
	appKindPool    = "KubernetesNodes"
)

// AppOf is the release's name as a Cozystack app, or empty.
func AppOf(r *flux.Release) string {
	if name := r.Labels[labelAppName]; name != "" || r.Labels[labelAppKind] != appKindCluster {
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
	return AppKindOf(r) == appKindCluster || r.ChartName == "kubernetes" && r.HasPlatformValues
}

// AppKindOf is the kind of the Cozystack app that the release stands for, or empty.
func AppKindOf(r *flux.Release) string { return r.Labels[labelAppKind] }

// ShipsAutoscaler reports whether the release is of the chart that runs an autoscaler for each cluster.
func ShipsAutoscaler(r *flux.Release) bool { return r != nil && isClusterChart(r) }
