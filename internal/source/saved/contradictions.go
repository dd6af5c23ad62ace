package saved

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// findContradictions marks as unread each scope that is taken as complete, but lacks objects that others imply.
func (s *Store) findContradictions() {
	if s.coverage.role == Tenant {
		s.checkTenant()
		return
	}
	for _, o := range s.list(source.HelmRelease, "") {
		s.checkRelease(o)
	}
	for _, o := range s.sorted {
		for _, kind := range slices.Concat(o.owners, impliedBy(o)) {
			s.expectInNamespace(o, kind)
		}
	}
	for _, o := range s.list(source.MachineDeployment, "") {
		for _, kind := range templatesOf(o) {
			s.expectUnlessReportedMissing(scope{kind, o.namespace}, o.namespace,
				fmt.Sprintf("%s has Machines, and does not miss its %s", o, kind.name))
		}
	}
}

func (s *Store) expectInNamespace(o *object, kind groupKind) {
	where := scope{kind, o.namespace}
	if !s.lacks(where) {
		return
	}
	why := fmt.Sprintf("it has %s, and no %s beside it", o, kind.name)
	s.coverage.markGap(where, why)
	// A missing Cluster API kind shows that only some kinds were saved. Other gaps do not, since a controller's
	// Deployment is often saved by itself.
	if strings.HasSuffix(o.kind.group, source.Cluster.Group) || strings.HasSuffix(kind.group, source.Cluster.Group) {
		s.markPartial(o.namespace, why)
	}
}

// lacks reports whether a scope that is taken as complete has no object at all.
func (s *Store) lacks(where scope) bool {
	return s.coverage.covers(where) && s.coverage.gaps[where] == "" && len(s.in(where)) == 0
}

// markPartial marks every kind that has no objects in the namespace as unread. "" is the whole input.
func (s *Store) markPartial(namespace, why string) {
	scopes := slices.Collect(maps.Keys(s.coverage.complete))
	if namespace != "" {
		scopes = scopes[:0]
		for _, kind := range CompleteKinds(s.coverage.role) {
			scopes = append(scopes, scopeOf(kind, namespace))
		}
	}
	for _, where := range scopes {
		if s.lacks(where) {
			s.coverage.markGap(where, why)
		}
	}
}

func conditionOf(conditions []metav1.Condition, conditionType string) *metav1.Condition {
	return cmp.Or(meta.FindStatusCondition(conditions, conditionType), &metav1.Condition{})
}

func (s *Store) checkRelease(o *object) {
	release := decoded[helmv2.HelmRelease](o)
	ready := conditionOf(release.Status.Conditions, "Ready")
	dependency := dependencyNotReady.FindStringSubmatch(ready.Message)
	if dependency != nil && s.find(source.HelmRelease, dependency[1], dependency[2]) == nil {
		s.coverage.markGap(scope{o.kind, dependency[1]},
			fmt.Sprintf("Flux calls a dependency of %s not ready, so it exists", o))
	}
	if ready.Reason == "SourceNotReady" || ready.Reason == "ArtifactFailed" {
		s.expectUnlessReportedMissing(sourceOf(&release), o.namespace,
			fmt.Sprintf("%s waits for a source that Flux has found", o))
	}
	// A release with a kubeconfig keeps its records and its objects in another cluster.
	if !isInstalled(&release) || o.isDeleting || release.Spec.KubeConfig != nil {
		return
	}
	storage := cmp.Or(release.Status.StorageNamespace, o.namespace)
	if s.lacks(scopeOf(source.Secret, storage)) {
		s.markPartial(storage, fmt.Sprintf("%s is installed, and not one Secret was saved with it", o))
	}
	for _, where := range appliedBy(release.Status) {
		// Finished Jobs are deleted.
		if where.kind != groupKindOf(source.Job) {
			s.expectUnlessReportedMissing(where, where.namespace,
				fmt.Sprintf("%s has installed a %s, and none was saved", o, where.kind.name))
		}
	}
}

func isInstalled(r *helmv2.HelmRelease) bool {
	newest := facts.First(r.Status.History).OrZero()
	return newest != nil && !strings.HasPrefix(newest.Status, "uninstall")
}

func sourceOf(r *helmv2.HelmRelease) scope {
	if kind, namespace, name := source.GeneratedSource(r.Status.HelmChart); name != "" {
		return scopeOf(kind, namespace)
	}
	chart := cmp.Or(r.Spec.ChartRef, &helmv2.CrossNamespaceSourceReference{})
	return scope{groupKind{source.HelmChart.Group, chart.Kind}, cmp.Or(chart.Namespace, r.Namespace)}
}

// appliedBy returns the kinds of the inventory, if Helm got as far as creating them.
func appliedBy(status helmv2.HelmReleaseStatus) (scopes []scope) {
	wasDeployed := slices.ContainsFunc(status.History, func(past *helmv2.Snapshot) bool {
		return past != nil && (past.Status == "deployed" || past.Status == "superseded")
	})
	if status.Inventory == nil || !wasDeployed && !saysWaited(conditionOf(status.Conditions, "Released").Message) {
		return nil
	}
	for _, entry := range status.Inventory.Entries {
		if kind, namespace, _ := source.ParseInventoryID(entry.ID); namespace != "" {
			scopes = append(scopes, scopeOf(kind, namespace))
		}
	}
	return scopes
}

// expectUnlessReportedMissing marks an empty scope as unread, unless a release or Cluster API object in the given
// namespace says that such an object does not exist.
func (s *Store) expectUnlessReportedMissing(where scope, namespace, why string) {
	if !s.lacks(where) {
		return
	}
	for _, kind := range []source.Kind{source.HelmRelease, source.Cluster, source.MachineDeployment, source.MachineSet, source.Machine} {
		for _, o := range s.list(kind, namespace) {
			if saysMissing(o.json, where.kind.name) {
				return
			}
		}
	}
	s.coverage.markGap(where, why)
	// If the Cluster was left out, only some kinds were saved.
	if where.kind == groupKindOf(source.Cluster) {
		s.markPartial(where.namespace, why)
	}
}
