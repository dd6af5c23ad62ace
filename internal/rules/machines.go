package rules

import (
	"cmp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var bootstrapDataMissing = Rule{
	Code:      "BootstrapDataMissing",
	Meaning:   "A Machine never got its bootstrap data, so no VM is made for it.",
	Detection: "The Machine names no data Secret, or names one that does not exist. Its bootstrap config gives the reason.",
	Action:    "Clear what the config's status names, and check that the bootstrap provider's controller runs.",
	Explains: Cases{Case[needs.Cohort]{Need: needs.HasData, Tell: func(f *Finding, group needs.Cohort) {
		config := cmp.Or(group.Oldest().ConfigRef, group.Oldest().Ref)
		f.Say("No bootstrap data exists for %s.", machines(group))
		f.Await("bootstrap data for %s", machines(group))
		sawMachines(f, group)
		f.Look("See why the bootstrap provider has written none.", f.Kubectl(config, "get", config.Type(), config.Name, "-o", "jsonpath={.status}"))
	}}},
}

var vmDiskNotReady = Rule{
	Code:      "VMDiskNotReady",
	Meaning:   "A worker's VM cannot start, because its disk is not imported.",
	Detection: "The VM's DataVolume has not succeeded. Its conditions carry the importer's error, or say why the volume is not bound.",
	Action:    "Check that the image's URL answers from the management cluster, and that the storage class can provide the volume.",
	Explains:  vmCase(facts.VMAwaitingDisk, "For %s, the disk is not ready", "the disk of %s", "Check the image's URL and the storage class against the importer's error."),
}

var vmUnschedulable = Rule{
	Code:      "VMUnschedulable",
	Meaning:   "No node of the management cluster can take a worker's VM.",
	Detection: "The VirtualMachineInstance is not scheduled, with the scheduler's message.",
	Action:    "Free or add what the scheduler names, or ask for a smaller instance type.",
	Explains:  vmCase(facts.VMUnschedulable, "For %s, no host can take the VM", "a host for %s", "Free or add what the scheduler names, or make the node group smaller."),
}

var vmNotRunning = Rule{
	Code:    "VMNotRunning",
	Meaning: "A worker's VM is not up, for a reason other than its disk or scheduling.",
	Detection: "The VirtualMachineInstance is absent, paused or not Running, whatever phase the Machine still shows. " +
		"With another infrastructure provider, the Machine's infrastructure is not ready.",
	Action:   "Read the VM's conditions and Events.",
	Explains: vmCase(facts.VMNotRunning, "For %s, the VM is not running", "the VM of %s to start", "Read its conditions and Events."),
}

func vmCase(state facts.VMState, summary, awaited, advice string) Cases {
	return Cases{Case[needs.Cohort]{
		Need: needs.Runs,
		When: func(group needs.Cohort) bool { return group.Oldest().VM.OrZero().State == state },
		Tell: func(f *Finding, group needs.Cohort) {
			vm := group.Oldest().VM.OrZero()
			f.Say(summary+": %s.", machines(group), vm.Problem)
			f.Await(awaited+" (%s)", machines(group), vm.Problem)
			sawMachines(f, group)
			f.Look(advice, f.Describe(vm.Ref))
		},
	}}
}
