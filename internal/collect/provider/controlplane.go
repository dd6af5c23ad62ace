package provider

import (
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
	return facts.Map(read.Get[controlPlaneObject](t.Management, cluster.ControlPlaneRef), func(object *controlPlaneObject) facts.ControlPlane {
		status := &object.Status
		available := read.FirstSet(status.Conditions.Get("Available"), status.Conditions.Get("KamajiControlPlaneIsReady"), status.Conditions.Get("Ready"))
		plane := facts.ControlPlane{
			Created: object.Metadata.CreationTimestamp.Time, Initialized: status.Initialized || status.Initialization.ControlPlaneInitialized,
			Replicas: status.Replicas, ReadyReplicas: status.ReadyReplicas, Available: available, FailureMessage: status.FailureMessage,
		}
		switch {
		case status.Ready != nil:
			plane.Ready = *status.Ready
		case available.Status != "":
			plane.Ready = available.IsTrue()
		default:
			plane.Ready = status.Initialization.ControlPlaneInitialized || cluster.ControlPlaneReady.IsTrue()
		}
		if !plane.Ready || plane.ReadyReplicas < plane.Replicas {
			t.controlPlane().readBeneath(t, &plane)
		}
		return plane
	})
}

// ReadSilentControlPlane looks beneath the provider's status, which can lag, when the tenant did not answer.
func (t *Reader) ReadSilentControlPlane() facts.Fact[facts.ControlPlane] {
	return facts.Map(t.ReadControlPlane(), func(plane facts.ControlPlane) facts.ControlPlane {
		t.controlPlane().readBeneath(t, &plane)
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
		func() { endpoint.CA = facts.Map(t.CA(t.Management), capi.KeyFingerprints) },
		func() { t.controlPlane().readService(t) },
	)
}
