package scenario

import (
	"cmp"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
)

var kindVM = kind{"kubevirt.io/v1", "VirtualMachine"}

type kubevirtClusterSpec struct {
	ControlPlaneEndpoint endpoint `json:"controlPlaneEndpoint"`
}

type kubevirtMachineSpec struct {
	ProviderID     string `json:"providerID,omitempty"`
	BootstrapCheck struct {
		CheckStrategy string `json:"checkStrategy"`
	} `json:"virtualMachineBootstrapCheck"`
	VMTemplate struct {
		Spec vmSpec `json:"spec"`
	} `json:"virtualMachineTemplate"`
}

type infrastructureStatus struct {
	Ready       bool            `json:"ready"`
	NodeUpdated bool            `json:"nodeupdated,omitempty"`
	Conditions  capi.Conditions `json:"conditions,omitempty"`
}

type vmSpec struct {
	RunStrategy         string         `json:"runStrategy"`
	DataVolumeTemplates []diskTemplate `json:"dataVolumeTemplates"`
	Template            struct {
		Spec vmiSpec `json:"spec"`
	} `json:"template"`
}

type diskTemplate struct {
	Metadata named    `json:"metadata"`
	Spec     diskSpec `json:"spec"`
}

type diskSpec struct {
	Source struct {
		HTTP struct {
			URL string `json:"url"`
		} `json:"http"`
	} `json:"source"`
}

type vmiSpec struct {
	Volumes []vmVolume `json:"volumes"`
}

type vmVolume struct {
	Name       string `json:"name"`
	DataVolume named  `json:"dataVolume"`
}

type vmStatus struct {
	PrintableStatus string             `json:"printableStatus"`
	Created         bool               `json:"created,omitempty"`
	Ready           bool               `json:"ready,omitempty"`
	Conditions      []metav1.Condition `json:"conditions"`
}

type vmiStatus struct {
	Phase       string             `json:"phase"`
	NodeName    string             `json:"nodeName,omitempty"`
	Interfaces  []vmInterface      `json:"interfaces,omitempty"`
	Conditions  []metav1.Condition `json:"conditions"`
	Transitions []phaseTransition  `json:"phaseTransitionTimestamps"`
}

type vmInterface struct {
	Name      string `json:"name"`
	IPAddress string `json:"ipAddress"`
}

type phaseTransition struct {
	Phase string      `json:"phase"`
	At    metav1.Time `json:"phaseTransitionTimestamp"`
}

type diskStatus struct {
	Phase        string             `json:"phase"`
	Progress     string             `json:"progress"`
	RestartCount int                `json:"restartCount,omitempty"`
	Conditions   []metav1.Condition `json:"conditions"`
}

func (k *Worker) diskName() string { return k.VMName + "-disk-system" }
func (k *Worker) vmDied() bool     { return k.Stage == Booted && k.LostAge > 0 }

// vmState is what the infrastructure provider reports, and Cluster API copies to the Machine.
func (k *Worker) vmState() state {
	switch {
	case k.Stage == AwaitingData:
		return state{reason: "WaitingForBootstrapData"}
	case k.Stage == ImportingDisk && k.Message != "":
		return state{"DVNotReady", fmt.Sprintf("DataVolume %s import is not running: %s", k.diskName(), k.Message)}
	case k.Stage == ImportingDisk:
		return state{"DVNotReady", fmt.Sprintf("DataVolume %s is not ready; Phase: ImportInProgress", k.diskName())}
	case k.Stage == Unscheduled:
		return state{"Unschedulable", k.Message}
	case k.Stage == StartingVM || k.vmDied():
		return state{"VMNotReady", "VM is not ready"}
	default:
		return state{}
	}
}

func (k *Worker) vmStateAge() time.Duration {
	switch {
	case k.vmDied():
		return k.LostAge
	case k.Stage < Booted:
		return k.Age
	default:
		return k.bootAge()
	}
}

func newVMSpec(disk string) vmSpec {
	template := diskTemplate{Metadata: named{disk}}
	template.Spec.Source.HTTP.URL = "https://images.example.org/worker.raw.xz"
	spec := vmSpec{RunStrategy: "Always", DataVolumeTemplates: []diskTemplate{template}}
	spec.Template.Spec.Volumes = []vmVolume{{Name: "system", DataVolume: named{disk}}}
	return spec
}

func newKubevirtMachineSpec() kubevirtMachineSpec {
	var spec kubevirtMachineSpec
	spec.BootstrapCheck.CheckStrategy, spec.VMTemplate.Spec = "none", newVMSpec("disk-system")
	return spec
}

func (o *objects) addKubevirtCluster(c *Cluster) {
	meta := o.ownedBy(o.meta(c.Name, c.Age, c.labels()), o.clusterAPI("Cluster"), c.Name)
	meta.Annotations = map[string]string{capi.ManagedByAnnotation: "kamaji"}
	o.addFor(o.Release, o.infrastructure("Cluster"), &custom[kubevirtClusterSpec, infrastructureStatus]{
		meta, kubevirtClusterSpec{endpoint{o.ingressHost(), 443}}, infrastructureStatus{Ready: true},
	})
}

func (o *objects) addKubevirtMachineTemplate(p *Pool) {
	if o.Cluster.Foreign {
		return
	}
	template := &custom[templateOf[kubevirtMachineSpec], none]{ObjectMeta: o.meta(p.machineTemplateName(p.current()), p.Age, nil)}
	template.Spec.Template.Spec = newKubevirtMachineSpec()
	o.addFor(p.Release, o.infrastructure("MachineTemplate"), template)
}

func (o *objects) addKubevirtMachine(p *Pool, k *Worker) {
	if o.Cluster.Foreign {
		return
	}
	spec, vm := newKubevirtMachineSpec(), k.vmState()
	if k.Stage >= Booted {
		spec.ProviderID = o.providerID(k)
	}
	o.add(o.infrastructure("Machine"), &custom[kubevirtMachineSpec, infrastructureStatus]{
		o.ownedBy(o.meta(k.VMName, k.Age, p.machineLabels(k)), o.clusterAPI("Machine"), k.Name), spec,
		infrastructureStatus{Ready: vm.ok(), NodeUpdated: k.matched(), Conditions: capi.Conditions{
			o.oldCondition(capi.ReadyCondition, vm, k.vmStateAge()), o.oldCondition("VMProvisioned", vm, k.vmStateAge()),
		}},
	})
	if k.Stage > AwaitingData {
		o.addVM(p, k)
	}
}

func (o *objects) addVM(p *Pool, k *Worker) {
	labels := merged(p.labels(), map[string]string{
		"kubevirt.io/vm": k.VMName, "cluster.x-k8s.io/role": "worker",
		"capk.cluster.x-k8s.io/kubevirt-machine-name": k.VMName, "capk.cluster.x-k8s.io/kubevirt-machine-namespace": o.Namespace,
	})
	spec := newVMSpec(k.diskName())
	status, instance := o.vmStatus(k)
	o.add(kindVM, &custom[vmSpec, vmStatus]{o.meta(k.VMName, k.Age, labels), spec, status})
	o.add(kind{"cdi.kubevirt.io/v1beta1", "DataVolume"}, &custom[diskSpec, diskStatus]{
		o.ownedBy(o.meta(k.diskName(), k.Age, nil), kindVM, k.VMName), spec.DataVolumeTemplates[0].Spec, o.diskStatus(k),
	})
	if instance != nil {
		o.add(kind{"kubevirt.io/v1", "VirtualMachineInstance"}, &custom[vmiSpec, vmiStatus]{
			o.ownedBy(o.meta(k.VMName, k.vmStateAge(), labels), kindVM, k.VMName), spec.Template.Spec, *instance,
		})
	}
}

// vmStatus also gives the status of the VM's instance, if it has one.
func (o *objects) vmStatus(k *Worker) (vmStatus, *vmiStatus) {
	age := k.vmStateAge()
	notReady := func(conditionType, reason, message string) metav1.Condition {
		return o.condition(conditionType, metav1.ConditionFalse, reason, message, age)
	}
	noInstance := notReady(conditionReady, "VMINotExists", "VMI does not exist")
	noGuest := notReady(conditionReady, "GuestNotRunning", "Guest VM is not reported as running")
	instance := func(phase string, conditions ...metav1.Condition) *vmiStatus {
		return &vmiStatus{Phase: phase, Conditions: conditions, Transitions: []phaseTransition{{phase, o.ago(age)}}}
	}

	var printable string
	var vmi *vmiStatus
	switch {
	case k.Stage == ImportingDisk:
		return vmStatus{PrintableStatus: "Provisioning", Conditions: []metav1.Condition{noInstance}}, nil
	case k.vmDied():
		return vmStatus{PrintableStatus: crashLoop, Conditions: []metav1.Condition{noInstance}}, nil
	case k.Stage == Unscheduled:
		printable, vmi = "ErrorUnschedulable", instance("Scheduling", noGuest, notReady("PodScheduled", "Unschedulable", k.Message))
	case k.Stage == StartingVM:
		failure := cmp.Or(k.Message, "the domain has not been defined yet")
		printable, vmi = "Starting", instance("Scheduled", noGuest, notReady("Synchronized", "Synchronizing with the Domain failed.", failure))
		vmi.NodeName = managementNode
	default:
		printable, vmi = "Running", instance("Running", o.condition(conditionReady, metav1.ConditionTrue, "", "", age))
		vmi.NodeName, vmi.Interfaces = managementNode, []vmInterface{{"default", o.workerIP(k)}}
	}
	return vmStatus{PrintableStatus: printable, Created: true, Ready: k.Stage >= Booted, Conditions: vmi.Conditions}, vmi
}

func (o *objects) diskStatus(k *Worker) diskStatus {
	importer := func(running bool, reason, message string) []metav1.Condition {
		return []metav1.Condition{
			o.condition("Bound", metav1.ConditionTrue, "Bound", "PVC "+k.diskName()+" Bound", k.Age),
			o.condition(conditionReady, conditionStatus(k.Stage > ImportingDisk), "", "", k.Age),
			o.condition("Running", conditionStatus(running), reason, message, k.Age),
		}
	}
	switch {
	case k.Stage > ImportingDisk:
		return diskStatus{Phase: "Succeeded", Progress: "100.0%", Conditions: importer(false, "Completed", "Import Complete")}
	case k.Message == "":
		return diskStatus{Phase: "ImportInProgress", Progress: "41.5%", Conditions: importer(true, "Pod is running", "")}
	default:
		return diskStatus{Phase: "ImportInProgress", Progress: "N/A", RestartCount: 9, Conditions: importer(false, "Error", k.Message)}
	}
}
