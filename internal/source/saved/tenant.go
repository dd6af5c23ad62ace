package saved

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"k8s.io/apimachinery/pkg/api/meta"

	"cozy-diagnose/internal/source"
)

var (
	tenantNodes   = scopeOf(source.Node, "")
	tenantPods    = scopeOf(source.Pod, "")
	tenantSecrets = scopeOf(source.Secret, tenantSecretNamespace)
)

// checkTenant finds the kinds that a tenant's own objects show to have been left out.
func (s *Store) checkTenant() {
	// Every API server makes bindings of its own. kubectl writes an empty List when it gets no answer.
	if s.coverage.isAssumed && len(s.list(source.ClusterRoleBinding, "")) == 0 {
		s.markPartial("", "it has no ClusterRoleBinding, which every cluster has")
	}
	isRunning := func(o *object) bool { return decoded[corev1.Pod](o).Status.Phase == corev1.PodRunning }
	if s.lacks(tenantNodes) && slices.ContainsFunc(s.in(tenantPods), isRunning) {
		s.coverage.markGap(tenantNodes, "it has running Pods, and no Node")
	}
	isReady := func(o *object) bool {
		return meta.IsStatusConditionTrue(decoded[savedOwner](o).Status.Conditions, "Ready")
	}
	if s.lacks(tenantPods) && slices.ContainsFunc(s.in(tenantNodes), isReady) {
		s.coverage.markGap(tenantPods, "it has a Ready Node, and no Pod")
	}
}

// asTenantOf checks the tenant's objects against the Cluster at NAMESPACE/NAME, and returns a copy with any gaps
// marked. It fails if they are another tenant's.
func (s *Store) asTenantOf(management *Store, cluster string) (*Store, error) {
	namespace, name, _ := strings.Cut(cluster, "/")
	for _, node := range s.in(tenantNodes) {
		nodeNamespace := decoded[metav1.PartialObjectMetadata](node).Annotations["cluster.x-k8s.io/cluster-namespace"]
		if owner := cmp.Or(nodeNamespace, namespace) + "/" + cmp.Or(clusterOfNode(node), name); owner != cluster {
			return nil, fmt.Errorf("the given tenant is another cluster: its %s belongs to %s", node, printable(owner))
		}
	}
	checked, covered := *s, *s.coverage
	checked.coverage, covered.gaps = &covered, maps.Clone(covered.gaps)
	if machine := s.unmatchedMachine(management, namespace, name); machine != nil {
		// The input may then be another tenant's, so nothing is known to be absent.
		for where := range covered.complete {
			covered.markGap(where, fmt.Sprintf("%s has a healthy Node, which was not saved", machine))
		}
	}
	if addOn := management.addOnInKubeSystem(namespace, name); addOn != nil && s.lacks(tenantSecrets) {
		covered.markGap(tenantSecrets, fmt.Sprintf("%s has a Helm record in %s, and not one Secret was saved",
			addOn, tenantSecretNamespace))
	}
	return &checked, nil
}

// unmatchedMachine returns a healthy Machine of the cluster, if the tenant has the Node of none of its Machines.
func (s *Store) unmatchedMachine(management *Store, namespace, cluster string) (healthy *object) {
	for _, o := range management.list(source.Machine, namespace) {
		switch machine := decoded[savedOwner](o); {
		case machine.Spec.ClusterName != cluster:
		case s.find(source.Node, "", machine.Status.NodeRef.Name) != nil:
			return nil
		case meta.IsStatusConditionTrue(machine.Status.Conditions, "NodeHealthy"):
			healthy = o
		}
	}
	return healthy
}

// addOnInKubeSystem returns a release that has a Helm record in the kube-system of the cluster, or nil.
func (s *Store) addOnInKubeSystem(namespace, cluster string) *object {
	for _, o := range s.list(source.HelmRelease, namespace) {
		release := decoded[helmv2.HelmRelease](o)
		if release.Spec.KubeConfig == nil || release.Spec.KubeConfig.SecretRef == nil ||
			release.Status.StorageNamespace != tenantSecretNamespace {
			continue
		}
		// A kubeconfig is named after its cluster, whose name may begin with another's.
		kubeconfig := release.Spec.KubeConfig.SecretRef.Name
		isAnothers := slices.ContainsFunc(s.list(source.Cluster, namespace), func(other *object) bool {
			return len(other.name) > len(cluster) && strings.HasPrefix(kubeconfig, other.name+"-")
		})
		if isInstalled(&release) && !o.isDeleting && strings.HasPrefix(kubeconfig, cluster+"-") && !isAnothers {
			return o
		}
	}
	return nil
}
