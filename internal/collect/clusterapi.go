package collect

import (
	"bytes"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// These types are Cluster API's kinds with the version taken out.

type cluster struct {
	facts.Cluster
	ref, owner facts.Ref
	// endpoint is spec.controlPlaneEndpoint as host:port.
	endpoint string
}

type machineDeployment struct {
	facts.Pool
	cluster        string
	deleting       bool
	templateLabels map[string]string
}

type machine struct {
	facts.Worker
	cluster, deployment string
	// isWorker is false for a control-plane Machine, and for one on its way out.
	isWorker bool
}

type machineSet struct {
	facts.MachineSet
	deployment string
}

type healthCheck struct {
	facts.HealthCheck
	cluster  string
	selector labels.Selector
}

const defaultStartupTimeout = 10 * time.Minute

func (c *cluster) namespace() string           { return c.ref.Namespace }
func (d *machineDeployment) namespace() string { return d.Ref.Namespace }
func (m *machine) namespace() string           { return m.Ref.Namespace }

var (
	decodeCluster           = eitherVersion(clusterV1beta1, clusterV1beta2)
	decodeMachineDeployment = eitherVersion(machineDeploymentV1beta1, machineDeploymentV1beta2)
	decodeMachine           = eitherVersion(machineV1beta1, machineV1beta2)
	decodeMachineSet        = eitherVersion(machineSetV1beta1, machineSetV1beta2)
	decodeHealthCheck       = eitherVersion(healthCheckV1beta1, healthCheckV1beta2)
)

// eitherVersion decodes with the Go type of the version that the object declares.
func eitherVersion[Old, New, T any](v1beta1 func(*Old) T, v1beta2 func(*New) T) func([]byte) (T, error) {
	return func(raw []byte) (reduced T, err error) {
		if apiVersionOf(raw) == source.Cluster.Group+"/v1beta1" {
			object, err := decoded[Old](raw, nil)
			if err != nil {
				return reduced, err
			}
			return v1beta1(object), nil
		}
		object, err := decoded[New](raw, nil)
		if err != nil {
			return reduced, err
		}
		return v1beta2(object), nil
	}
}

func apiVersionOf(raw []byte) string {
	// The API server writes this key first, which spares a pass over the object.
	if rest, first := bytes.CutPrefix(raw, []byte(`{"apiVersion":"`)); first {
		version, _, _ := bytes.Cut(rest, []byte(`"`))
		return string(version)
	}
	var head metav1.TypeMeta
	_ = source.Decode(raw, &head)
	return head.APIVersion
}

func refOf(kind source.Kind, object *metav1.ObjectMeta) facts.Ref {
	return refIn(facts.Management, kind, object.Namespace, object.Name)
}

func pausedBy(object *metav1.ObjectMeta, specPaused bool) string {
	if specPaused {
		return "spec.paused"
	}
	if _, annotated := object.Annotations[capi.PausedAnnotation]; annotated {
		return "metadata.annotations[" + capi.PausedAnnotation + "]"
	}
	return ""
}

func bootstrapOf(config facts.Ref) facts.Bootstrap {
	switch config.Kind {
	case source.TalosConfig.Name, source.TalosConfigTemplate.Name:
		return facts.BootstrapTalos
	case source.KubeadmConfig.Name, source.KubeadmConfigTemplate.Name:
		return facts.BootstrapKubeadm
	}
	return facts.BootstrapOther
}

func newCluster(object *metav1.ObjectMeta, paused bool) *cluster {
	return &cluster{ref: refOf(source.Cluster, object), owner: ownerOf(object.Labels), Cluster: facts.Cluster{
		Created: object.CreationTimestamp.Time, DeletedAt: ptr.Deref(object.DeletionTimestamp, metav1.Time{}).Time, PausedBy: pausedBy(object, paused),
	}}
}

func newMachineDeployment(object *metav1.ObjectMeta, wanted *int32, paused bool, bootstrap, infra facts.Ref) *machineDeployment {
	return &machineDeployment{deleting: object.DeletionTimestamp != nil, Pool: facts.Pool{
		Owner: ownerOf(object.Labels), Ref: refOf(source.MachineDeployment, object), Created: object.CreationTimestamp.Time, Wanted: replicas(wanted),
		PausedBy: pausedBy(object, paused), Bootstrap: bootstrapOf(bootstrap), TemplateRef: bootstrap, InfraTemplateRef: infra,
	}}
}

// readHealth takes the pool's trouble from whichever condition has been unmet longest.
func (d *machineDeployment) readHealth(scalingUp facts.Condition, health ...facts.Condition) {
	d.ScalingNote = heldBecause(scalingUp.Message)
	for _, condition := range health {
		if condition.IsUnmet() {
			d.UnhealthySince = facts.Earliest(d.UnhealthySince, condition.Since)
		}
	}
}

func newMachine(object *metav1.ObjectMeta, config, infra facts.Ref, dataSecret *string) *machine {
	_, isControlPlane := object.Labels[capi.MachineControlPlaneLabel]
	m := &machine{
		deployment: object.Labels[capi.MachineDeploymentNameLabel],
		isWorker:   !isControlPlane && object.DeletionTimestamp == nil,
		Worker: facts.Worker{
			Ref: refOf(source.Machine, object), Set: object.Labels[capi.MachineSetNameLabel], Created: object.CreationTimestamp.Time,
			Bootstrap: bootstrapOf(config), ConfigRef: config, InfraRef: infra,
		},
	}
	if dataSecret != nil && *dataSecret != "" {
		m.DataRef = refIn(facts.Management, source.Secret, object.Namespace, *dataSecret)
	}
	return m
}

func newMachineSet(object *metav1.ObjectMeta, wanted *int32, existing int, scalingUp, created facts.Condition) machineSet {
	set := machineSet{deployment: object.Labels[capi.MachineDeploymentNameLabel], MachineSet: facts.MachineSet{
		Ref: refOf(source.MachineSet, object), Created: object.CreationTimestamp.Time, Wanted: replicas(wanted), Existing: existing,
		Held: heldBecause(scalingUp.Message),
	}}
	if scalingUp.IsTrue() || set.Held != "" {
		set.HeldSince = scalingUp.Since
	}
	switch {
	case created.IsFalse():
		set.Held, set.HeldSince = created.Text(), created.Since
	case created.IsTrue():
		set.CreatingSince = created.Since
	}
	return set
}

func newHealthCheck(object *metav1.ObjectMeta, cluster string, selector *metav1.LabelSelector, allowed facts.Condition) healthCheck {
	check := healthCheck{cluster: cluster, selector: labels.Nothing(), HealthCheck: facts.HealthCheck{
		Ref: refOf(source.MachineHealthCheck, object), StartupTimeout: defaultStartupTimeout, Halted: allowed.IsFalse(),
	}}
	if parsed, err := metav1.LabelSelectorAsSelector(selector); err == nil {
		check.selector = parsed
	}
	return check
}

func replicas(count *int32) int {
	if count == nil {
		return 0
	}
	return int(*count)
}
