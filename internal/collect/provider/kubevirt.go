package provider

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

var virtController = capi.Operator{Labels: "kubevirt.io=virt-controller"}

// kubevirtObject has what is read from a KubevirtMachine, VirtualMachine, VirtualMachineInstance or DataVolume.
type kubevirtObject struct {
	read.Object
	Spec struct {
		DataVolumeTemplates []read.Head `json:"dataVolumeTemplates"`
	} `json:"spec"`
	Status struct {
		Phase           string          `json:"phase"`
		NodeName        string          `json:"nodeName"`
		PrintableStatus string          `json:"printableStatus"`
		Progress        string          `json:"progress"`
		RestartCount    int             `json:"restartCount"`
		Ready           bool            `json:"ready"`
		FailureMessage  string          `json:"failureMessage"`
		Conditions      read.Conditions `json:"conditions"`
		StartFailure    struct {
			Count int `json:"consecutiveFailCount"`
		} `json:"startFailure"`
		Transitions []struct {
			At metav1.Time `json:"phaseTransitionTimestamp"`
		} `json:"phaseTransitionTimestamps"`
	} `json:"status"`
}

func (o *kubevirtObject) exists() bool       { return o.Metadata.Name != "" }
func (o *kubevirtObject) created() time.Time { return o.Metadata.Created.Time }

func (o *kubevirtObject) condition(name string) facts.Condition { return o.Status.Conditions.Get(name) }

// virtualMachine is a worker's VM in the management cluster, and what lies beneath it.
type virtualMachine struct {
	*Reader
	worker           *facts.Worker
	ref, instanceRef facts.Ref
	// definition outlives its instances, each of which is one boot. Either is empty if it is absent or unread.
	definition, instance *kubevirtObject
	disks                []*disk
	// launchers are those of its instances' Pods that have a problem.
	launchers facts.Pods
	// handler is the virt-handler on the instance's host, which may be ready.
	handler facts.Pod
	// events are about the VM, its instances and their launchers, past and present, oldest first.
	events []facts.Event
}

func (t *Reader) readKubeVirtVM(worker *facts.Worker) facts.Fact[facts.VM] {
	api, namespace, name := t.Management, worker.Ref.Namespace, worker.InfraRef.Name
	m := &virtualMachine{
		Reader: t, worker: worker, definition: &kubevirtObject{}, instance: t.readInstance(namespace, name),
		ref:         api.Ref(source.VirtualMachine, namespace, name),
		instanceRef: api.Ref(source.VirtualMachineInstance, namespace, name),
	}
	instance := m.instance
	ready := instance.condition("Ready")
	if instance.Status.Phase == "Running" && !ready.IsFalse() && !instance.condition("Paused").IsTrue() {
		// Events of earlier instances have expired once this one is older than that.
		if t.Now.Sub(instance.created()) < kube.EventLifetime {
			read.Together(m.readLaunchers, m.readEvents)
		}
		return facts.Known(m.judge(facts.VM{Running: true, UpSince: facts.Latest(instance.created(), ready.Since)}))
	}
	m.definition = cmp.Or(read.Get[kubevirtObject](api, m.ref).OrZero(), m.definition)
	switch ready := m.definition.condition("Ready"); {
	case !instance.exists() && !m.definition.exists():
		return t.readKubevirtMachine(worker)
	case !instance.exists() && ready.IsTrue():
		return facts.Known(m.judge(facts.VM{Running: true, UpSince: facts.Latest(m.definition.created(), ready.Since)}))
	}
	read.Together(m.readLaunchers, m.readEvents, m.readHandler, func() {
		m.disks = read.Map(m.definition.Spec.DataVolumeTemplates, m.readDisk)
	})
	return facts.Known(m.judge(facts.VM{}))
}

// judge adds where the VM stops, unless it runs and is not just between two crashes.
func (m *virtualMachine) judge(vm facts.VM) facts.VM {
	vm.Pods, vm.Events = slices.Clone(m.launchers), m.events
	ended := m.endings()
	if vm.Running && ended.outlasted(vm.UpSince, m.Now) {
		return vm
	}
	var stalls []facts.Stall
	for _, disk := range m.disks {
		stalls, vm.Pods = append(stalls, m.diskStalls(disk)...), append(vm.Pods, disk.importer.OrZero())
	}
	if m.instance.exists() && !vm.Running {
		stalls = append(stalls, m.instanceStall())
	}
	own := m.ownStall()
	stalls = append(append(stalls, m.endingStalls(ended)...), own)
	// An instance also pends while a disk that binds late is imported, so the deepest error explains best.
	vm.Stall = facts.Prefer(stalls, func(s facts.Stall) bool { return s.Faulty })
	unread := slices.IndexFunc(m.disks, func(d *disk) bool { return d.found.IsUnknown() })
	if unread >= 0 && own.Step == facts.AtDisk && !vm.Faulty {
		vm.Ref, vm.Unread = m.disks[unread].ref, m.disks[unread].found.Reason()
		return vm
	}
	if ended.repeats() && vm.Step == facts.AtStart {
		vm.Faulty, vm.Failures, vm.Since = true, ended.count, facts.Earliest(vm.Since, ended.since)
	}
	if count := m.definition.Status.StartFailure.Count; count > 0 {
		vm.FailedStarts = m.ref.Field("status.startFailure.consecutiveFailCount", strconv.Itoa(count))
	}
	if !vm.Faulty && m.suspectsController() {
		own.Problem.AddCause(m.ReadStoppedOperator(virtController))
	}
	if vm.Problem != own.Problem {
		own.Problem.AddCause(vm.Problem)
	}
	vm.Problem, own.Problem.Since = own.Problem, vm.Since
	return vm
}

// suspectsController reports whether virt-controller has left a status unwritten, or nothing else explains the wait.
func (m *virtualMachine) suspectsController() bool {
	unwritten := m.definition.exists() && m.definition.Status.PrintableStatus == "" ||
		m.instance.exists() && m.instance.Status.Phase == ""
	importing := slices.ContainsFunc(m.disks, func(d *disk) bool { return d.found.IsPresent() && !d.imported() })
	return unwritten || m.awaitsHandOver() && len(m.launchers) == 0 && !importing
}

// ownStall goes by what the VirtualMachine says of itself.
func (m *virtualMachine) ownStall() facts.Stall {
	definition, status := m.definition, m.definition.Status.PrintableStatus
	stall, halted := stallOfReason(status), status == "Stopped"
	stall.Ref, stall.Since = m.ref, facts.Latest(definition.created(), definition.condition("Ready").Since, m.disksReady())
	var evidence facts.Evidence
	if definition.exists() {
		evidence = facts.Evidence{Field: "status.printableStatus", Message: cmp.Or(status, "not set"), Label: status}
	}
	for _, c := range []facts.Condition{definition.condition("PodScheduled"), definition.condition("Synchronized")} {
		if c.IsFalse() && !m.instance.exists() {
			stall.Faulty, evidence = true, c.Evidence(m.ref)
		}
	}
	if failure := definition.condition("Failure"); failure.IsTrue() {
		stall.Faulty, halted, evidence = true, false, failure.Evidence(m.ref)
	}
	stall.Problem = quoted(m.ref, evidence, vmRemedies...)
	if halted {
		addVirtctl(stall.Problem, "If nobody stopped it on purpose, start it.", m.ref, "start")
	}
	stall.Problem.StepDescribe(m.ref)
	return stall
}

// readKubevirtMachine is the fallback for when KubeVirt's own objects are missing or unread.
func (t *Reader) readKubevirtMachine(worker *facts.Worker) facts.Fact[facts.VM] {
	ref := worker.InfraRef
	infra := read.Get[kubevirtObject](t.Management, ref)
	if infra.IsAbsent() && !worker.Provisioned {
		stall := facts.Stall{Ref: ref, Faulty: true, Since: worker.Created, Problem: quoted(ref, facts.NotFoundEvidence(ref))}
		stall.Problem.StepDescribe(ref)
		return facts.Known(facts.VM{Stall: stall, AwaitsClusterAPI: true})
	}
	if object, isRead := infra.Get(); isRead {
		if unmet := read.FirstUnmet(object.condition("VMProvisioned"), object.condition("Ready")); unmet.IsUnmet() || !object.Status.Ready {
			unmet.Message = cmp.Or(object.Status.FailureMessage, unmet.Message)
			return facts.Known(reportedVM(worker, facts.Part{Ref: ref}, unmet))
		}
	}
	elsewhere := errors.New("it is not among the objects that could be read, and may run in another cluster")
	return read.Unread[facts.VM](t.Management, "the VM of "+worker.Ref.String(), elsewhere)
}
