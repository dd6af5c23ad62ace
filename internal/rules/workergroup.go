package rules

import (
	"fmt"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

// areMachines is false for the instances of a MachinePool, which have no object of their own.
func areMachines(group needs.WorkerGroup) bool { return group.Oldest().Ref.Kind == "Machine" }

// machines names a group in a sentence.
func machines(group needs.WorkerGroup) string {
	switch {
	case !areMachines(group):
		return fmt.Sprintf("%s of %s", Count(len(group.Workers), "instance"), group.Oldest().Ref)
	case len(group.Workers) == 1:
		return group.Oldest().Ref.String()
	case group.Pool.Ref.IsZero():
		return Count(len(group.Workers), "Machine")
	}
	return fmt.Sprintf("%s of %s", Count(len(group.Workers), "Machine"), group.Pool.Ref.Name)
}

// sayOfWorkers opens a finding about a group. Both texts have a %s for its name.
func sayOfWorkers(f *Finding, group needs.WorkerGroup, summary, awaited string) {
	f.Say(summary, machines(group))
	f.Await(awaited, machines(group))
	sawMachines(f, group)
}

// sawMachines folds the group into one line of evidence, and says so if they are only the latest of many.
func sawMachines(f *Finding, group needs.WorkerGroup) {
	if len(group.Workers) == 0 {
		return
	}
	w := group.Oldest()
	observed := fmt.Sprintf("%s for %s", w.Phase, f.Age(facts.Latest(w.Created, w.PhaseSince)))
	if len(group.Workers) > 1 && areMachines(group) {
		observed += "; likewise " + facts.FewOf(namesOf(group.Workers[1:]))
	}
	f.Saw(w.Ref, "status.phase", observed)
	if !group.ReplacedSince.IsZero() {
		check := group.Pool.HealthCheck.OrZero()
		f.Say("A health check keeps replacing them: the pool has been in trouble for %s.", f.Age(group.ReplacedSince))
		f.Saw(check.Ref, "", fmt.Sprintf("replaces a Machine that has no Node after %s", check.StartupTimeout))
	}
}

func offerReplacement(f *Finding, group needs.WorkerGroup, description string) {
	if !areMachines(group) {
		f.Advise("Have the provider replace those instances. This deletes their VMs and disks.")
		return
	}
	arguments := append([]string{"delete", group.Oldest().Ref.Type()}, namesOf(group.Workers)...)
	f.Next(description+" This deletes their VMs and disks.", f.Kubectl(group.Oldest().Ref, arguments...))
}

func namesOf(workers []*facts.Worker) []string {
	return facts.MapSlice(workers, func(w *facts.Worker) string { return w.Ref.Name })
}
