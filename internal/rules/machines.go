package rules

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
)

var bootstrapDataMissing = Rule{
	Code:      "BootstrapDataMissing",
	Meaning:   "A Machine never got its bootstrap data, so no VM is made for it.",
	Detection: "The Machine names no data Secret, or names one that does not exist. Its bootstrap config gives the reason.",
	Action:    "Clear what the config's status names, and check that the bootstrap provider's controller runs.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		if !c.reconciled() {
			return nil
		}
		for _, group := range cohorts(t, stageData, func(w *facts.Worker) string { return "data " + w.DataProblem }) {
			w := group.oldest()
			o := c.observe(group, w.Ref, w.Created, true, "No bootstrap data exists for %s.", group)
			o.Awaited = fmt.Sprintf("bootstrap data for %s", group)
			o.saw(w.ConfigRef, "status", w.DataProblem)
			o.saw(w.DataRef, "", "does not exist")
			c.sawMachines(&o, group)
			o.next("See why the bootstrap provider has written none.",
				c.kubectl(w.Ref, "get", cmp.Or(w.ConfigRef, w.Ref).Type(), cmp.Or(w.ConfigRef, w.Ref).Name, "-o", "jsonpath={.status}"))
			all = append(all, o)
		}
		return all
	}),
}

var vmDiskNotReady = Rule{
	Code:      "VMDiskNotReady",
	Meaning:   "A worker's VM cannot start, because its disk is not imported.",
	Detection: "The VM's DataVolume has not succeeded. Its conditions carry the importer's error, or say why the volume is not bound.",
	Action:    "Check that the image's URL answers from the management cluster, and that the storage class can provide the volume.",
	Check:     vmCheck(facts.VMAwaitingDisk, "For %s, the disk is not ready", "the disk of %s", "Check the image's URL and the storage class against the importer's error."),
}

var vmUnschedulable = Rule{
	Code:      "VMUnschedulable",
	Meaning:   "No node of the management cluster can take a worker's VM.",
	Detection: "The VirtualMachineInstance is not scheduled, with the scheduler's message.",
	Action:    "Free or add what the scheduler names, or ask for a smaller instance type.",
	Check:     vmCheck(facts.VMUnschedulable, "For %s, no host can take the VM", "a host for %s", "Free or add what the scheduler names, or make the node group smaller."),
}

var vmNotRunning = Rule{
	Code:    "VMNotRunning",
	Meaning: "A worker's VM is not up, for a reason other than its disk or scheduling.",
	Detection: "The VirtualMachineInstance is absent, paused or not Running, whatever phase the Machine still shows. " +
		"With another infrastructure provider, the Machine's infrastructure is not ready.",
	Action: "Read the VM's conditions and Events.",
	Check:  vmCheck(facts.VMNotRunning, "For %s, the VM is not running", "the VM of %s to start", "Read its conditions and Events."),
}

func vmCheck(state facts.VMState, summary, awaited, advice string) func(*Case) []Observation {
	return onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		alike := func(w *facts.Worker) string {
			vm := w.VM.OrZero()
			// While Cluster API is paused, a VM that its provider has not made is only a consequence.
			if vm.State != state || vm.Ref == w.InfraRef && !c.reconciled() {
				return ""
			}
			if vm.Faulty {
				return vm.Problem
			}
			return "under way"
		}
		for _, group := range cohorts(t, stageVM, alike) {
			vm := group.oldest().VM.OrZero()
			o := c.observe(group, vm.Ref, vm.Since, vm.Faulty, summary+": %s.", group, vm.Problem)
			o.Awaited = fmt.Sprintf(awaited+" (%s)", group, vm.Problem)
			o.saw(vm.Ref, vm.Field, vm.Problem)
			c.sawMachines(&o, group)
			o.next(advice, c.describe(vm.Ref))
			all = append(all, o)
		}
		return all
	})
}
