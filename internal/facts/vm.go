package facts

import "time"

// VMState says whether a machine is powered and ready at this moment.
type VMState uint8

// The states of a VM.
const (
	VMNotRunning VMState = iota
	VMRunning
)

// VM is what is known of a worker's machine. All but the first three fields are read only while it is down, or newly up.
type VM struct {
	State VMState
	// Ref is the object that gives the state, and Since is when a running machine came up.
	Ref   Ref
	Since time.Time

	// Provider is the infrastructure provider's word, where nothing beneath it is to be had. It is absent if its object is.
	Provider Fact[ProviderStatus]

	// The rest is KubeVirt's.
	Definition Fact[VirtualMachine]
	Instance   Fact[Instance]
	Disks      []Disk
	// Launchers are those of its instances' Pods that have a problem.
	Launchers Pods
	// Handler is the virt-handler on the instance's host, which may be ready.
	Handler Fact[Pod]
	// Events are about the VM, its instances and their launchers, past and present, oldest first.
	Events []Event
	// Operator is virt-controller, if it is known to be down.
	Operator *Problem
}

// ProviderStatus is why an infrastructure provider's machine is not up.
type ProviderStatus struct {
	Condition
	// SaidBy is the provider's object, or else the Machine that repeats it.
	SaidBy Ref
	// Failure is its failureMessage.
	Failure string
	// Warning is read only if its status gives no message.
	Warning Fact[Event]
}

// VirtualMachine outlives its instances.
type VirtualMachine struct {
	Ref     Ref
	Created time.Time
	// Status is its printableStatus.
	Status                                  string
	Ready, Failure, Scheduled, Synchronized Condition
	// FailedStarts counts the instances in a row that ended before they ran.
	FailedStarts int
}

// Instance is one boot of a VirtualMachine.
type Instance struct {
	Ref                                    Ref
	Created, PhaseSince                    time.Time
	Phase, Host                            string
	Ready, Paused, Scheduled, Synchronized Condition
}

// WaitsForController reports whether virt-controller has yet to hand the instance to a host, and nothing says why.
func (i Instance) WaitsForController() bool {
	return (i.Phase == "" || i.Phase == "Pending" || i.Phase == "Scheduling") && !i.Scheduled.IsFalse() && !i.Synchronized.IsFalse()
}

// Disk is a DataVolume. What lies beneath it is read only until it has been imported.
type Disk struct {
	Ref    Ref
	Status Fact[DiskStatus]
	// Claims are the problems of its claims that have no volume: its own or the one that stands in for it, then the scratch claim.
	Claims   []*Problem
	Importer Fact[Pod]
	// Warning is the newest about the DataVolume's claims, or else about itself.
	Warning Fact[Event]
	// Operator is CDI's controller, if it is known to be down.
	Operator *Problem
}

// DiskStatus is what a DataVolume says.
type DiskStatus struct {
	Created               time.Time
	Phase, Progress       string
	Restarts              int
	Ready, Bound, Running Condition
}

// Imported reports whether the disk is known to be ready.
func (d Disk) Imported() bool { return d.Status.OrZero().Phase == "Succeeded" }
