package provider

import (
	"cmp"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// ReadControlPlane reads the object that the Cluster names as its control plane.
func (t *Reader) ReadControlPlane() facts.Fact[facts.ControlPlane] {
	cluster, known := t.Facts.Cluster.Get()
	if !known || cluster.ControlPlaneRef.IsZero() {
		return facts.Fact[facts.ControlPlane]{}
	}
	api := t.Management
	// Cluster API mirrors the provider, so its word will do when it is good.
	api.Optional = cluster.ControlPlaneReady.IsTrue()
	return facts.Map(read.Get[controlPlaneObject](api, cluster.ControlPlaneRef), func(object *controlPlaneObject) facts.ControlPlane {
		status := &object.Status
		available := read.FirstSet(status.Conditions.Get("Available"), status.Conditions.Get("KamajiControlPlaneIsReady"), status.Conditions.Get("Ready"))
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
		unmet := read.FirstUnmet(available, cluster.ControlPlaneReady)
		plane.Since = facts.Latest(object.Metadata.CreationTimestamp.Time, unmet.Since)
		plane.Problem = cmp.Or(status.FailureMessage, unmet.Text())
		if state := t.controlPlane().state(t); state != "" {
			plane.Problem = facts.Explain(state, plane.Problem)
		}
		plane.Pods, _ = t.controlPlane().pods(t)
		return plane
	})
}

// ReadSilentControlPlane looks beneath the provider's status, which can lag, when the tenant did not answer.
func (t *Reader) ReadSilentControlPlane() facts.Fact[facts.ControlPlane] {
	return facts.Map(t.ReadControlPlane(), func(plane facts.ControlPlane) facts.ControlPlane {
		if !plane.Ready {
			return plane
		}
		if troubled, anyReady := t.controlPlane().pods(t); len(troubled) > 0 && !anyReady {
			plane.Ready, plane.ReadyReplicas, plane.Pods = false, 0, troubled
			plane.Problem, plane.Since = "none of its Pods is ready", troubled[0].UnreadySince
		}
		return plane
	})
}

// ReadEndpoint reads the live values that bootstrap data froze when it was written.
func (t *Reader) ReadEndpoint() {
	endpoint := &t.Facts.Endpoint
	endpoint.CARef = capi.CARef(t.Facts.ClusterRef)
	if t.Cluster != nil {
		endpoint.Published = t.Cluster.Endpoint
	}
	read.Together(
		func() { endpoint.CA = facts.Map(t.CA(t.Management.Detail()), capi.KeyFingerprints) },
		func() { t.controlPlane().readService(t) },
	)
}
