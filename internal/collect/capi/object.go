package capi

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// object has what is read of Cluster API's own kinds, in both API versions. Where a field has moved, both places
// are here, and only one is set.
type object struct {
	APIVersion string            `json:"apiVersion"`
	Metadata   metav1.ObjectMeta `json:"metadata"`
	Spec       struct {
		machineSpec
		ClusterName string `json:"clusterName"`
		Paused      bool   `json:"paused"`
		Replicas    int    `json:"replicas"`

		// A Cluster's.
		Endpoint        clusterv1.APIEndpoint `json:"controlPlaneEndpoint"`
		ControlPlaneRef source.Reference      `json:"controlPlaneRef"`
		Topology        struct {
			Workers clusterv1.WorkersTopology `json:"workers"`
		} `json:"topology"`

		// A pool's.
		Template struct {
			Metadata clusterv1.ObjectMeta `json:"metadata"`
			Spec     machineSpec          `json:"spec"`
		} `json:"template"`
		Strategy       clusterv1.MachineDeploymentRolloutStrategy `json:"strategy"`
		Rollout        clusterv1.MachineDeploymentRolloutSpec     `json:"rollout"`
		ProviderIDList []string                                   `json:"providerIDList"`

		// A MachineHealthCheck's.
		Selector           metav1.LabelSelector               `json:"selector"`
		NodeStartupTimeout *metav1.Duration                   `json:"nodeStartupTimeout"`
		Checks             clusterv1.MachineHealthCheckChecks `json:"checks"`
	} `json:"spec"`
	Status status `json:"status"`
}

type machineSpec struct {
	ProviderID string           `json:"providerID"`
	InfraRef   source.Reference `json:"infrastructureRef"`
	Bootstrap  struct {
		ConfigRef      source.Reference `json:"configRef"`
		DataSecretName *string          `json:"dataSecretName"`
	} `json:"bootstrap"`
}

type status struct {
	// Each API version keeps the other's fields and conditions in one of these.
	V1Beta2    *status `json:"v1beta2"`
	Deprecated struct {
		V1Beta1 *status `json:"v1beta1"`
	} `json:"deprecated"`

	Conditions          read.Conditions                       `json:"conditions"`
	ObservedGeneration  int64                                 `json:"observedGeneration"`
	Phase               string                                `json:"phase"`
	FailureMessage      string                                `json:"failureMessage"`
	InfrastructureReady bool                                  `json:"infrastructureReady"`
	Initialization      clusterv1.MachineInitializationStatus `json:"initialization"`

	// A Cluster's.
	Workers      clusterv1.WorkersStatus             `json:"workers"`
	ControlPlane clusterv1.ClusterControlPlaneStatus `json:"controlPlane"`

	// A pool's.
	Replicas         int                `json:"replicas"`
	UpdatedReplicas  int                `json:"updatedReplicas"`
	UpToDateReplicas *int               `json:"upToDateReplicas"`
	NodeRefs         []source.Reference `json:"nodeRefs"`

	// A Machine's.
	LastUpdated metav1.Time                     `json:"lastUpdated"`
	NodeRef     source.Reference                `json:"nodeRef"`
	Addresses   clusterv1.MachineAddresses      `json:"addresses"`
	Deletion    clusterv1.MachineDeletionStatus `json:"deletion"`
}

func (s *status) provisioned() bool {
	return s.InfrastructureReady || ptr.Deref(s.Initialization.InfrastructureProvisioned, false)
}

func (o *object) resolve(to source.Reference) facts.Ref {
	if to.Name == "" {
		return facts.Ref{}
	}
	return read.Ref(source.Kind{Group: to.Group(), Name: to.Kind}, o.Metadata.Namespace, to.Name)
}

func (o *object) isV1Beta1() bool { return strings.HasSuffix(o.APIVersion, "/v1beta1") }

// styles returns the status in the style of v1beta2, and in that of v1beta1. Some conditions are in both, and differ.
func (o *object) styles() (current, old *status) {
	if o.isV1Beta1() {
		return cmp.Or(o.Status.V1Beta2, noStatus), &o.Status
	}
	return &o.Status, cmp.Or(o.Status.Deprecated.V1Beta1, noStatus)
}

var noStatus = &status{}

// condition returns a condition of the current style, or else the old one. Its type comes second if that differs.
func (o *object) condition(types ...string) facts.Condition {
	current, old := o.styles()
	return read.FirstSet(current.Conditions.Get(types[0]), old.Conditions.Get(types[len(types)-1]))
}

func (o *object) pausedBy() string {
	if o.Spec.Paused {
		return "spec.paused"
	}
	if metav1.HasAnnotation(o.Metadata, clusterv1.PausedAnnotation) {
		return "metadata.annotations[" + clusterv1.PausedAnnotation + "]"
	}
	return ""
}

func (o *object) specChange() facts.SpecChange {
	if o.Metadata.Generation <= max(1, o.Status.ObservedGeneration) {
		return facts.SpecChange{}
	}
	return facts.SpecChange{Unobserved: true, At: read.SpecWritten(&o.Metadata)}
}

// finalizersBesides leaves out those that Cluster API removes by itself.
func (o *object) finalizersBesides(own ...string) []string {
	return facts.Filter(o.Metadata.Finalizers, func(name string) bool { return !slices.Contains(own, name) })
}

// DecodeCluster reduces a Cluster of either API version.
var DecodeCluster = read.Decoder(newCluster)
