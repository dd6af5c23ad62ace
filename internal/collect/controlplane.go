package collect

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// controlPlaneObject has the fields of Cluster API's control-plane contract, in both its versions.
type controlPlaneObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Status   struct {
		Ready          *bool           `json:"ready"`
		Replicas       int             `json:"replicas"`
		ReadyReplicas  int             `json:"readyReplicas"`
		FailureMessage string          `json:"failureMessage"`
		Conditions     looseConditions `json:"conditions"`
		Initialization struct {
			ControlPlaneInitialized bool `json:"controlPlaneInitialized"`
		} `json:"initialization"`
	} `json:"status"`
}

type tenantControlPlane struct {
	Status struct {
		KubernetesResources struct {
			Version struct {
				Status string `json:"status"`
			} `json:"version"`
		} `json:"kubernetesResources"`
	} `json:"status"`
}

func (t *tenantReader) readControlPlane() facts.Fact[facts.ControlPlane] {
	cluster, read := t.facts.Cluster.Get()
	if !read || cluster.ControlPlaneRef.IsZero() {
		return facts.Fact[facts.ControlPlane]{}
	}
	p := t.management
	// Cluster API mirrors the provider, so its word will do when it is good.
	p.optional = cluster.ControlPlaneReady.IsTrue()
	return facts.Map(get[controlPlaneObject](p, cluster.ControlPlaneRef), func(object *controlPlaneObject) facts.ControlPlane {
		status := &object.Status
		available := firstSet(status.Conditions.get("Available"), status.Conditions.get("KamajiControlPlaneIsReady"), status.Conditions.get("Ready"))
		plane := facts.ControlPlane{Replicas: status.Replicas, ReadyReplicas: status.ReadyReplicas}
		switch {
		case status.Ready != nil:
			plane.Ready = *status.Ready
		case available.Status != "":
			plane.Ready = available.IsTrue()
		default:
			plane.Ready = status.Initialization.ControlPlaneInitialized || cluster.ControlPlaneReady.IsTrue()
		}
		if plane.Ready {
			return plane
		}
		unmet := firstUnmet(available, cluster.ControlPlaneReady)
		plane.Since = facts.Latest(object.Metadata.CreationTimestamp.Time, unmet.Since)
		plane.Problem = cmp.Or(status.FailureMessage, unmet.Text())
		if state := t.kamajiState(); state != "" {
			plane.Problem = facts.Explain("its TenantControlPlane is "+state, plane.Problem)
		}
		plane.Pods, _ = t.controlPlanePods()
		return plane
	})
}

// readSilentControlPlane looks beneath the provider's status, which can lag, when the tenant did not answer.
func (t *tenantReader) readSilentControlPlane() facts.Fact[facts.ControlPlane] {
	return facts.Map(t.readControlPlane(), func(plane facts.ControlPlane) facts.ControlPlane {
		if !plane.Ready {
			return plane
		}
		if troubled, anyReady := t.controlPlanePods(); len(troubled) > 0 && !anyReady {
			plane.Ready, plane.ReadyReplicas, plane.Pods = false, 0, troubled
			plane.Problem, plane.Since = "none of its Pods is ready", troubled[0].UnreadySince
		}
		return plane
	})
}

func (t *tenantReader) kamajiState() string {
	if !t.isKamaji() {
		return ""
	}
	ref := refIn(facts.Management, source.TenantControlPlane, t.seed.ref.Namespace, t.facts.Cluster.OrZero().ControlPlaneRef.Name)
	if object, read := get[tenantControlPlane](t.management.detail(), ref).Get(); read {
		return object.Status.KubernetesResources.Version.Status
	}
	return ""
}

func (t *tenantReader) controlPlanePods() (troubled []facts.Pod, anyReady bool) {
	selector, err := labels.Parse(source.KamajiPods(t.facts.Cluster.OrZero().ControlPlaneRef.Name))
	if err != nil || !t.isKamaji() {
		return nil, false
	}
	p := t.management.detail()
	pods := podsIn(p, t.seed.ref.Namespace).OrZero()
	isControlPlane := func(candidate *pod) bool { return selector.Matches(labels.Set(candidate.labels)) }
	anyReady = slices.ContainsFunc(pods, func(candidate pod) bool { return candidate.Ready && isControlPlane(&candidate) })
	return troubledAmong(p, pods, isControlPlane), anyReady
}
