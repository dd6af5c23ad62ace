package rules

import (
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var machineDeletionBlocked = Rule{
	Code:     "MachineDeletionBlocked",
	Headline: "a Machine's deletion does not finish",
	Meaning:  "A Machine's deletion does not finish. It still counts in its pool, so no other is made in its place, and a rollout cannot end.",
	Detection: "The Machine has a `deletionTimestamp`. Its `Deleting` condition names the Pods whose eviction is refused, " +
		"the volumes that are still attached, or the hook that holds it. Otherwise its finalizers do, or those of its infrastructure. " +
		"The control plane's Machines count too. A deletion is timed from its latest step.",
	Action: "Clear what holds it. Skipping the drain or the wait for volumes is the last resort, and can lose data.",
	Case: on(needs.MachineDeleted, func(f *Finding, machine *facts.Worker) {
		explainDeleting(f, machine.Ref, machine.Deletion.At)
	}),
}

// explainDeleting is for any object of Cluster API's that has not gone.
func explainDeleting(f *Finding, ref facts.Ref, since time.Time) {
	f.Say("%s has been deleting for %s.", ref, f.Age(since))
	f.Await("%s to be deleted", ref)
	f.Look("See what Cluster API is waiting for.", f.Describe(ref))
}

var machineHeld = on(needs.MachineUnblocked, func(f *Finding, hold needs.Hold) {
	machine, node := hold.Ref, facts.Ref{ClusterID: hold.ClusterID}
	skip := func(annotation string) string {
		return f.Run("annotate", machine, "machine.cluster.x-k8s.io/"+annotation+"=true")
	}
	switch deletion := hold.Deletion; deletion.HeldBy {
	case facts.HeldByDrain:
		f.Say("%s: %s.", machine, f.Cause.Message)
		adviseOnDrain(f, hold)
		f.Next("Or skip the drain. That kills the Pods on that Node, whatever protects them.", skip("exclude-node-draining"))
	case facts.HeldByVolumes:
		f.Say("%s: %s.", machine, f.Cause.Message)
		f.Next("See which are still attached, and why the storage driver does not let go.", f.Kubectl(node, "get", "volumeattachments"))
		f.Next("Or stop waiting. The VM then goes with its volumes attached, which can lose data.", skip("exclude-wait-for-node-volume-detach"))
	case facts.HeldByHook:
		f.Say("A deletion hook holds %s: %s.", machine, strings.Join(deletion.Hooks, ", "))
		f.Next("Repair the controller that set the hook. It removes the annotation when its work is done.", f.Describe(machine))
	case facts.HeldByInfrastructure:
		f.Say("%s waits for %s to be deleted.", machine, hold.InfraRef)
		if ready := hold.InfraReady; ready.IsFalse() && ready.Message != "" {
			f.Say("Its provider says: %s.", ready.Message)
			sawConditions(f, machine, ready)
		}
		f.Next("See which finalizer holds that, and read the log of the provider that owns it.", f.Describe(hold.InfraRef))
	default:
		f.Say("%s is held by: %s.", machine, f.Cause.Message)
		f.Next("Repair the controller behind that. Removing a finalizer by hand leaves behind what it guards.", f.Describe(machine))
	}
	f.Saw(machine, "metadata.finalizers", strings.Join(hold.Deletion.Finalizers, ", "))
})

func adviseOnDrain(f *Finding, hold needs.Hold) {
	message, tenant := hold.Deletion.Stage.Message, facts.Ref{ClusterID: hold.ClusterID}
	byBudget, refused := heldByBudget.MatchString(message), evictionFails(message)
	if byBudget {
		f.Next("See which disruption budget allows no eviction. Add a replica to its workload, or loosen the budget.", f.Kubectl(tenant, "get", "poddisruptionbudgets", "-A"))
	}
	if refused {
		f.Next("Clear the error that the eviction meets. If it names a webhook, that is one of these.", f.Kubectl(tenant, "get", webhookKinds))
	}
	podsLeft := ""
	if hold.NodeName != "" {
		podsLeft = f.Kubectl(tenant, "get", "pods", "-A", "--field-selector", "spec.nodeName="+hold.NodeName)
	}
	switch {
	case evictedLingers.MatchString(message):
		f.Next("See why the evicted Pods stay Terminating: a finalizer, a long grace period, or a kubelet that cannot stop them.", podsLeft)
	case !byBudget && !refused:
		f.Next("See which Pods are left on the Node, and what keeps them there.", podsLeft)
	}
}

var clusterHeld = on(needs.FinalizersRemoved, func(f *Finding, part facts.Part) {
	step := "Repair the controller behind that."
	if f.Cause.Reason == "Finalizer" {
		f.Say("%s is held by finalizer %s.", part.Ref, f.Cause.Message)
	} else {
		f.Say("%s cannot be deleted: %s.", part.Ref, f.Cause.Message)
		step = "Clear that, and the deletion goes on by itself."
	}
	f.Saw(part.Ref, "metadata.finalizers", strings.Join(part.Finalizers, ", "))
	sawConditions(f, part.Ref, part.Failing...)
	f.Next(step+" Removing a finalizer by hand leaves behind what it guards.", f.Describe(part.Ref))
})
