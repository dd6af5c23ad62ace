package rules

import (
	"cmp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var bootstrapDataMissing = Rule{
	Code:      "BootstrapDataMissing",
	Headline:  "a worker has no bootstrap data",
	Meaning:   "A Machine never got its bootstrap data, so no VM is made for it.",
	Detection: "The Machine names no data Secret, or names one that does not exist. Its bootstrap config gives the reason.",
	Action:    "Clear what the config's status names, and check that the bootstrap provider's controller runs.",
	Case: on(needs.HasData, func(f *Finding, group needs.WorkerGroup) {
		config := cmp.Or(group.Oldest().ConfigRef, group.Oldest().Ref)
		sayOfWorkers(f, group, "No bootstrap data exists for %s.", "bootstrap data for %s")
		f.Look("See why the bootstrap provider has written none.", f.getField(config, ".status"))
	}),
}

var vmDiskNotReady = Rule{
	Code:     "VMDiskNotReady",
	Headline: "a worker's disk is not ready",
	Meaning:  "A worker's VM cannot start, because its disk is not imported.",
	Detection: "The VM's DataVolume has not succeeded. The cause is taken from its claim, its scratch claim or its importer Pod, " +
		"whose last error counts while it tries again.",
	Action: "Clear the cause that is named: storage, a quota, or the way to the image.",
	Case:   vmCase(facts.AtDisk, "For %s, the disk is not ready.", "the disk of %s"),
}

var vmUnschedulable = Rule{
	Code:      "VMUnschedulable",
	Headline:  "no host can take a worker",
	Meaning:   "No node of the management cluster can take a worker's VM.",
	Detection: "The VirtualMachineInstance is not scheduled, with the scheduler's message.",
	Action:    "Free or add what the scheduler names, or ask for a smaller instance type.",
	Case:      vmCase(facts.AtHost, "For %s, no host can take the VM.", "a host for %s"),
}

var vmNotRunning = Rule{
	Code:     "VMNotRunning",
	Headline: "a worker's VM is not running",
	Meaning:  "A worker's VM is not up, or does not stay up, for a reason other than its disk or scheduling.",
	Detection: "The VirtualMachineInstance is absent, paused or not Running, whatever phase the Machine still shows. One that runs counts " +
		"if three before it have ended within the hour, until it has outlasted them. The cause is taken from the instance, its launcher Pod " +
		"or their Events. With another infrastructure provider, the Machine's infrastructure is not ready or has a `failureMessage`.",
	Action: "Clear the cause that is named. If there is none, read the log of virt-handler on the VM's host.",
	Case:   vmCase(facts.AtStart, "For %s, the VM is not running.", "the VM of %s to start"),
}

func vmCase(step facts.VMStep, summary, awaited string) Case {
	stopsThere := func(group needs.WorkerGroup) bool { return group.Oldest().VM.OrZero().Step == step }
	return when(needs.Runs, stopsThere, func(f *Finding, group needs.WorkerGroup) {
		vm := group.Oldest().VM.OrZero()
		if vm.Failures > 0 {
			f.Say("For %s, the VM keeps failing: %d times so far.", machines(group), vm.Failures)
		} else {
			f.Say(summary, machines(group))
		}
		f.Await(awaited, machines(group))
		f.quote(vm.FailedStarts)
		sawMachines(f, group)
	})
}
