package collect

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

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
		Conditions      looseConditions `json:"conditions"`
	} `json:"status"`
}

const reasonUnschedulable = "Unschedulable"

// readUnreadyWorker looks at the VM of a worker that joined and has since gone quiet.
func (t *tenantReader) readUnreadyWorker(worker *facts.Worker) {
	if worker.NodeName != "" && !worker.Healthy() {
		worker.VM = t.readVM(worker)
	}
}

func (t *tenantReader) readVM(worker *facts.Worker) facts.Fact[facts.VM] {
	if worker.InfraRef.Kind != source.KubevirtMachine.Name {
		return facts.Known(vmByContract(worker))
	}
	p, name, namespace := t.management, worker.InfraRef.Name, worker.Ref.Namespace
	query := source.Query{Kind: source.VirtualMachineInstance, Namespace: namespace, Labels: capi.ClusterNameLabel + "=" + t.seed.ref.Name}
	instances := list(p, query, func(instance *kubevirtObject) *kubevirtObject { return instance })
	var accounts []facts.VM
	for _, instance := range instances.OrZero() {
		if instance.Metadata.Name == name {
			accounts = append(accounts, instanceState(p.ref(source.VirtualMachineInstance, namespace, name), instance))
			if accounts[0].State == facts.VMRunning {
				return facts.Known(accounts[0])
			}
			p = p.detail()
		}
	}
	ref := p.ref(source.VirtualMachine, namespace, name)
	if vm, read := get[kubevirtObject](p, ref).Get(); read {
		accounts = append(accounts, virtualMachineState(ref, vm))
		// An instance also pends while a disk that binds late is imported.
		if disk, waiting := t.diskState(vm); waiting {
			accounts = slices.Insert(accounts, 0, disk)
		}
	}
	if len(accounts) == 0 {
		return t.vmByProvider(worker)
	}
	// The deepest object that reports an error explains best.
	return facts.Known(accounts[max(0, slices.IndexFunc(accounts, func(vm facts.VM) bool { return vm.Faulty }))])
}

// vmByContract uses the only thing that every infrastructure provider reports.
func vmByContract(worker *facts.Worker) facts.VM {
	vm := facts.VM{State: facts.VMRunning, Ref: worker.InfraRef, Since: facts.Latest(worker.Created, worker.InfraReady.Since)}
	if worker.InfraReady.IsFalse() || !worker.Provisioned && !worker.InfraReady.IsTrue() {
		vm.State, vm.Field, vm.Problem = facts.VMNotRunning, "status.conditions[Ready]", cmp.Or(worker.InfraReady.Text(), "not provisioned")
	}
	return vm
}

func instanceState(ref facts.Ref, instance *kubevirtObject) facts.VM {
	status := &instance.Status
	ready, scheduled := status.Conditions.get("Ready"), status.Conditions.get("PodScheduled")
	vm := facts.VM{State: facts.VMNotRunning, Ref: ref, Since: instance.Metadata.CreationTimestamp.Time}
	switch {
	case status.Conditions.get("Paused").IsTrue():
		paused := status.Conditions.get("Paused")
		vm.Field, vm.Problem, vm.Faulty, vm.Since = "status.conditions[Paused]", cmp.Or(paused.Text(), "paused"), true, paused.Since
	case status.Phase == "Running" && !ready.IsFalse():
		vm.State, vm.Since = facts.VMRunning, facts.Latest(vm.Since, ready.Since)
	case scheduled.IsFalse() && scheduled.Reason == reasonUnschedulable:
		vm.State, vm.Field, vm.Problem, vm.Faulty = facts.VMUnschedulable, "status.conditions[PodScheduled]", scheduled.Text(), true
	default:
		cause := firstUnmet(status.Conditions.get("Synchronized"), scheduled, ready)
		vm.Field, vm.Problem = "status.phase", facts.Explain(cmp.Or(status.Phase, "Pending"), cause.Text())
		vm.Faulty = status.Phase == "Failed" || status.Conditions.get("Synchronized").IsFalse()
		if status.Phase == "Running" {
			vm.Since = facts.Latest(vm.Since, ready.Since)
		}
	}
	return vm
}

func virtualMachineState(ref facts.Ref, object *kubevirtObject) facts.VM {
	status := &object.Status
	ready, cause := status.Conditions.get("Ready"), status.Conditions.get("Failure")
	if !cause.IsTrue() {
		cause = firstUnmet(status.Conditions.get("PodScheduled"), status.Conditions.get("Synchronized"), ready)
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
func (t *tenantReader) diskState(vm *kubevirtObject) (state facts.VM, waiting bool) {
	for _, template := range vm.Spec.DataVolumeTemplates {
		ref := t.management.ref(source.DataVolume, vm.Metadata.Namespace, template.Metadata.Name)
		// CDI may delete a DataVolume once it has succeeded, so absence says nothing.
		disk, read := get[kubevirtObject](t.management.detail(), ref).Get()
		if !read || disk.Status.Phase == "Succeeded" {
			continue
		}
		status := &disk.Status
		state = facts.VM{
			State: facts.VMAwaitingDisk, Ref: ref, Field: "status.phase", Since: disk.Metadata.CreationTimestamp.Time,
			Problem: strings.TrimSpace(cmp.Or(status.Phase, "Pending") + " " + strings.TrimPrefix(status.Progress, "N/A")),
			Faulty:  status.Phase == "Failed" || status.RestartCount > 0,
		}
		running, bound := status.Conditions.get("Running"), status.Conditions.get("Bound")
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
func (t *tenantReader) vmByProvider(worker *facts.Worker) facts.Fact[facts.VM] {
	infra := get[kubevirtObject](t.management, worker.InfraRef)
	if infra.IsAbsent() && !worker.Provisioned {
		return facts.Known(facts.VM{State: facts.VMNotRunning, Ref: worker.InfraRef, Problem: "does not exist", Faulty: true, Since: worker.Created})
	}
	object, read := infra.Get()
	provisioned := facts.Condition{}
	if read {
		provisioned = firstUnmet(object.Status.Conditions.get("VMProvisioned"), object.Status.Conditions.get("Ready"))
	}
	if !read || object.Status.Ready && !provisioned.IsUnmet() {
		return unread[facts.VM](t.management, "the VM of "+worker.Ref.String(), errors.New("it is not among the objects that could be read, and may run in another cluster"))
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
