package provider

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
)

// ControlPlaneObject has the fields of Cluster API's control-plane contract, in both its versions.
type ControlPlaneObject struct {
	read.Object
	Spec struct {
		Replicas int    `json:"replicas"`
		Version  string `json:"version"`
		// DataStoreName is Kamaji's.
		DataStoreName string `json:"dataStoreName"`
	} `json:"spec"`
	Status struct {
		read.BothStyles
		Ready          *bool  `json:"ready"`
		Initialized    bool   `json:"initialized"`
		Replicas       int    `json:"replicas"`
		ReadyReplicas  int    `json:"readyReplicas"`
		Version        string `json:"version"`
		FailureMessage string `json:"failureMessage"`
		Initialization struct {
			ControlPlaneInitialized bool `json:"controlPlaneInitialized"`
		} `json:"initialization"`
	} `json:"status"`
}

// controlPlaneObject takes Kamaji's from the run's list. Any other costs a request, so it is read only if suspected.
func (t *Reader) controlPlaneObject(ref facts.Ref, suspected bool) facts.Fact[*ControlPlaneObject] {
	if isKamaji(ref) {
		for _, listed := range t.KamajiPlanes.Found(ref.Namespace) {
			if listed.Metadata.Name == ref.Name {
				return facts.Known(listed)
			}
		}
	} else if !suspected {
		return facts.Fact[*ControlPlaneObject]{}
	}
	return read.Get[ControlPlaneObject](t.Management, ref)
}

// ReadControlPlane reads the Cluster's control plane, and the causes if not all its replicas are ready. If the tenant's
// API is silent, it reads them whatever the status says, which can lag.
func (t *Reader) ReadControlPlane(suspected, silent bool) facts.Fact[facts.ControlPlane] {
	cluster, known := t.Facts.Cluster.Get()
	if !known || cluster.ControlPlaneRef.IsZero() {
		return facts.Fact[facts.ControlPlane]{}
	}
	return facts.Map(t.controlPlaneObject(cluster.ControlPlaneRef, suspected), func(object *ControlPlaneObject) facts.ControlPlane {
		plane := object.reduce(cluster)
		plane.Hosted = t.usesKamaji()
		justRecovered := t.Now.Sub(plane.Available.Since) < kube.BackOffReset &&
			plane.Available.Since.Sub(plane.Created) > kube.BackOffReset
		short := !plane.Ready || plane.ReadyReplicas < plane.Replicas
		if plane.Hosted && (silent || justRecovered || short || webhookDown(&plane)) {
			t.readKamajiCauses(object, &plane)
		}
		return plane
	})
}

func webhookDown(plane *facts.ControlPlane) bool {
	return slices.ContainsFunc(plane.Failing, func(c facts.Condition) bool { return capi.WebhookDown(c.Message) })
}

func (o *ControlPlaneObject) reduce(cluster facts.Cluster) facts.ControlPlane {
	status := &o.Status
	available := read.FirstSet(status.Get("Available"), status.Get("KamajiControlPlaneIsReady"), status.Get("Ready"))
	plane := facts.ControlPlane{
		Created: o.Metadata.Created.Time, Initialized: status.Initialized || status.Initialization.ControlPlaneInitialized,
		Replicas: max(o.Spec.Replicas, status.Replicas), ReadyReplicas: status.ReadyReplicas,
		Available: available, FailureMessage: status.FailureMessage,
		Version: status.Version, WantedVersion: o.Spec.Version,
		RollsOut: status.Get("MachinesUpToDate").IsFalse() || status.Get("MachinesSpecUpToDate").IsFalse(),
		Failing:  slices.DeleteFunc(failing(status.BothStyles), func(c facts.Condition) bool { return c.Type == available.Type }),
	}
	// ScalingUp stays True while no Machine can be created.
	if scalingUp := status.Get("ScalingUp"); scalingUp.IsTrue() && capi.LacksTemplate(scalingUp.Message) {
		plane.Failing = slices.Insert(plane.Failing, 0, scalingUp)
	}
	plane.Refusal = facts.Find(plane.Failing, func(c facts.Condition) bool { return isRefusal(c.Message) }).OrZero()
	switch {
	case status.Ready != nil:
		plane.Ready = *status.Ready
	case available.Status != "":
		plane.Ready = available.IsTrue()
	default:
		plane.Ready = status.Initialization.ControlPlaneInitialized || cluster.ControlPlaneReady.IsTrue()
	}
	return plane
}

// negativePolarity are the conditions of Cluster API's contract for which False is normal.
var negativePolarity = []string{"Paused", "Deleting", "RollingOut", "ScalingUp", "ScalingDown", "Remediating"}

// failing returns the conditions that are False and should not be. Those with a message come first, and summaries last.
func failing(status read.BothStyles) []facts.Condition {
	unmet := slices.DeleteFunc(status.All(), func(c facts.Condition) bool {
		return !c.IsFalse() || slices.Contains(negativePolarity, c.Type)
	})
	conditionRank := func(c facts.Condition) int {
		switch {
		case c.Message == "":
			return 2
		case c.Type == "Ready" || c.Type == "Available" || c.Type == "Initialized":
			return 1
		}
		return 0
	}
	slices.SortStableFunc(unmet, func(a, b facts.Condition) int { return cmp.Compare(conditionRank(a), conditionRank(b)) })
	return unmet
}

// ReadControlPlaneMachine finds why one of the control plane's own Machines does not work.
func (t *Reader) ReadControlPlaneMachine(machine *facts.Worker) {
	// Cluster API's view decides here, since the control plane's Nodes are not matched.
	if !machine.Healthy() && !machine.Deleting() {
		machine.VM = t.ReadVM(machine)
	}
}

// ReadEndpoint reads the current address and CA, to compare with those in bootstrap data.
func (t *Reader) ReadEndpoint() {
	endpoint := &t.Facts.Endpoint
	endpoint.CARef = capi.CARef(t.Facts.ClusterRef)
	if t.Cluster != nil {
		endpoint.Published = t.Cluster.Endpoint
	}
	read.Together(
		func() { endpoint.CA = facts.Map(t.CA(t.Management), capi.KeyFingerprints) },
		t.readKamajiService,
	)
}
