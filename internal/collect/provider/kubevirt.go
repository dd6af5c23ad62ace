package provider

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// kubeVirt runs workers as VMs in the management cluster.
type kubeVirt struct{}

// kubevirtObject has what is read from a KubevirtMachine, VirtualMachine, VirtualMachineInstance or DataVolume.
type kubevirtObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		DataVolumeTemplates []struct {
			Metadata struct {
				Name string `json:"name"`
			} `json:"metadata"`
		} `json:"dataVolumeTemplates"`
	} `json:"spec"`
	Status struct {
		Phase           string          `json:"phase"`
		Progress        string          `json:"progress"`
		RestartCount    int             `json:"restartCount"`
		PrintableStatus string          `json:"printableStatus"`
		Ready           bool            `json:"ready"`
		FailureMessage  string          `json:"failureMessage"`
		Conditions      read.Conditions `json:"conditions"`
	} `json:"status"`
}

const reasonUnschedulable = "Unschedulable"

func (k kubeVirt) readVM(t *Reader, worker *facts.Worker) facts.Fact[facts.VM] {
	api, name, namespace := t.Management, worker.InfraRef.Name, worker.Ref.Namespace
	query := source.Query{Kind: source.VirtualMachineInstance, Namespace: namespace, Labels: clusterv1.ClusterNameLabel + "=" + t.Facts.ClusterRef.Name}
	instances := read.List(api, query, func(instance *kubevirtObject) *kubevirtObject { return instance })
	var accounts []facts.VM
	for _, instance := range instances.OrZero() {
		if instance.Metadata.Name == name {
			accounts = append(accounts, instanceState(api.Ref(source.VirtualMachineInstance, namespace, name), instance))
			if accounts[0].State == facts.VMRunning {
				return facts.Known(accounts[0])
			}
		}
	}
	ref := api.Ref(source.VirtualMachine, namespace, name)
	if vm, known := read.Get[kubevirtObject](api, ref).Get(); known {
		accounts = append(accounts, virtualMachineState(ref, vm))
		// An instance also pends while a disk that binds late is imported.
		if disk, waiting := k.diskState(t, vm); waiting {
			accounts = slices.Insert(accounts, 0, disk)
		}
	}
	if len(accounts) == 0 {
		return k.vmByProvider(t, worker)
	}
	// The deepest object that reports an error explains best.
	return facts.Known(accounts[max(0, slices.IndexFunc(accounts, func(vm facts.VM) bool { return vm.Faulty }))])
}

func instanceState(ref facts.Ref, instance *kubevirtObject) facts.VM {
	status := &instance.Status
	ready, scheduled := status.Conditions.Get("Ready"), status.Conditions.Get("PodScheduled")
	vm := facts.VM{State: facts.VMNotRunning, Ref: ref, Since: instance.Metadata.CreationTimestamp.Time}
	switch {
	case status.Conditions.Get("Paused").IsTrue():
		paused := status.Conditions.Get("Paused")
		vm.Field, vm.Problem, vm.Faulty, vm.Since = "status.conditions[Paused]", cmp.Or(paused.Text(), "paused"), true, paused.Since
	case status.Phase == "Running" && !ready.IsFalse():
		vm.State, vm.Since = facts.VMRunning, facts.Latest(vm.Since, ready.Since)
	case scheduled.IsFalse() && scheduled.Reason == reasonUnschedulable:
		vm.State, vm.Field, vm.Problem, vm.Faulty = facts.VMUnschedulable, "status.conditions[PodScheduled]", scheduled.Text(), true
	default:
		cause := read.FirstUnmet(status.Conditions.Get("Synchronized"), scheduled, ready)
		vm.Field, vm.Problem = "status.phase", facts.Explain(cmp.Or(status.Phase, "Pending"), cause.Text())
		vm.Faulty = status.Phase == "Failed" || status.Conditions.Get("Synchronized").IsFalse()
		if status.Phase == "Running" {
			vm.Since = facts.Latest(vm.Since, ready.Since)
		}
	}
	return vm
}

func virtualMachineState(ref facts.Ref, object *kubevirtObject) facts.VM {
	status := &object.Status
	ready, cause := status.Conditions.Get("Ready"), status.Conditions.Get("Failure")
	if !cause.IsTrue() {
		cause = read.FirstUnmet(status.Conditions.Get("PodScheduled"), status.Conditions.Get("Synchronized"), ready)
	}
	vm := facts.VM{
		State: facts.VMNotRunning, Ref: ref, Field: "status.printableStatus", Problem: cmp.Or(facts.Explain(status.PrintableStatus, cause.Text()), "not started"),
		Since: facts.Latest(object.Metadata.CreationTimestamp.Time, ready.Since),
	}
	switch status.PrintableStatus {
	case "Running", "Migrating":
		if status.Ready || ready.IsTrue() {
			return facts.VM{State: facts.VMRunning, Ref: ref, Since: vm.Since}
		}
	case "Provisioning", "WaitingForVolumeBinding":
		vm.State = facts.VMAwaitingDisk
	case "DataVolumeError", "ErrorPvcNotFound", "ErrorDataVolumeNotFound":
		vm.State, vm.Faulty = facts.VMAwaitingDisk, true
	case "ErrorUnschedulable":
		vm.State, vm.Faulty = facts.VMUnschedulable, true
	case "CrashLoopBackOff", "ErrImagePull", "ImagePullBackOff":
		// Each restart renews the condition's time.
		vm.Faulty, vm.Since = true, object.Metadata.CreationTimestamp.Time
	}
	return vm
}

// diskState returns the first of the VM's disks that is not ready.
func (kubeVirt) diskState(t *Reader, vm *kubevirtObject) (state facts.VM, waiting bool) {
	for _, template := range vm.Spec.DataVolumeTemplates {
		ref := t.Management.Ref(source.DataVolume, vm.Metadata.Namespace, template.Metadata.Name)
		// CDI may delete a DataVolume once it has succeeded, so absence says nothing.
		disk, known := read.Get[kubevirtObject](t.Management, ref).Get()
		if !known || disk.Status.Phase == "Succeeded" {
			continue
		}
		status := &disk.Status
		state = facts.VM{
			State: facts.VMAwaitingDisk, Ref: ref, Field: "status.phase", Since: disk.Metadata.CreationTimestamp.Time,
			Problem: strings.TrimSpace(cmp.Or(status.Phase, "Pending") + " " + strings.TrimPrefix(status.Progress, "N/A")),
			Faulty:  status.Phase == "Failed" || status.RestartCount > 0,
		}
		running, bound := status.Conditions.Get("Running"), status.Conditions.Get("Bound")
		switch {
		case running.IsFalse() && running.Message != "" && running.Reason != "Completed":
			state.Field, state.Problem, state.Faulty = "status.conditions[Running]", running.Text(), true
		case bound.IsFalse() && bound.Message != "":
			state.Field, state.Problem = "status.conditions[Bound]", bound.Text()
		}
		return state, true
	}
	return state, false
}

// vmByProvider falls back on the KubevirtMachine when KubeVirt's own objects are not to be had.
func (kubeVirt) vmByProvider(t *Reader, worker *facts.Worker) facts.Fact[facts.VM] {
	infra := read.Get[kubevirtObject](t.Management, worker.InfraRef)
	if infra.IsAbsent() && !worker.Provisioned {
		return facts.Known(facts.VM{State: facts.VMNotRunning, Ref: worker.InfraRef, Problem: "does not exist", Faulty: true, Since: worker.Created})
	}
	object, known := infra.Get()
	provisioned := facts.Condition{}
	if known {
		provisioned = read.FirstUnmet(object.Status.Conditions.Get("VMProvisioned"), object.Status.Conditions.Get("Ready"))
	}
	if !known || object.Status.Ready && !provisioned.IsUnmet() {
		return read.Unread[facts.VM](t.Management, "the VM of "+worker.Ref.String(), errors.New("it is not among the objects that could be read, and may run in another cluster"))
	}
	vm := facts.VM{
		State: facts.VMNotRunning, Ref: worker.InfraRef, Field: "status.conditions[VMProvisioned]",
		Problem: cmp.Or(object.Status.FailureMessage, provisioned.Text(), "no controller has acted on it"),
		Since:   facts.Latest(worker.Created, provisioned.Since),
	}
	switch {
	case strings.HasPrefix(provisioned.Reason, "DV"):
		vm.State = facts.VMAwaitingDisk
	case provisioned.Reason == reasonUnschedulable:
		vm.State, vm.Faulty = facts.VMUnschedulable, true
	case provisioned.Reason == "VMCreateFailed":
		vm.Faulty = true
	}
	return facts.Known(vm)
}
