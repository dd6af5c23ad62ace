package rules

import (
	"cmp"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

var bootstrapTemplateMissing = Rule{
	Code:      "BootstrapTemplateMissing",
	Headline:  "its workers' template is missing",
	Meaning:   "A MachineDeployment names a template that does not exist, so it can create no Machine.",
	Detection: "The bootstrap template is absent. Cozystack's `talos-reconcile` Job creates it, so that Job is looked up too.",
	Action:    "Repair what stops the Job and run it again. On Cozystack v1.6.0 the default group has no such Job: name the node group explicitly, or upgrade.",
	Case: on(needs.HasTemplate, func(f *Finding, pool needs.MissingTemplate) {
		sayTemplateMissing(f, pool.Ref, pool.TemplateRef, "bootstrap.configRef")
		if jobs := pool.TemplateJobs.OrZero(); len(jobs) > 0 {
			f.Say("%s, which creates it, %s.", jobs[0].Ref, jobState(jobs[0]))
		} else if pool.Abandoned {
			f.Say("No talos-reconcile Job is left to create it.")
		}
		makeTemplateAgain(f, pool.Pool)
		for _, set := range pool.Sets.OrZero() {
			if set.Existing < set.Wanted {
				wakeSet(f, set)
			}
		}
	}),
}

func sayTemplateMissing(f *Finding, pool, template facts.Ref, field string) {
	f.Say("%s can create no Machine: %s does not exist.", pool, template)
	f.Await("%s to be created", template)
	f.Saw(pool, "spec.template.spec."+field, template.Name)
}

// makeTemplateAgain adds the steps that bring back a bootstrap template that is gone.
func makeTemplateAgain(f *Finding, pool *facts.Pool) {
	// Helm leaves a Job that is already there as it is, and a finished one never runs again.
	for _, job := range pool.TemplateJobs.OrZero() {
		if !job.Running() {
			f.Next("Remove the finished Job and its log, so that Helm creates it again.", f.Run("delete", job.Ref, "--ignore-not-found"))
		}
	}
	f.Reapply(pool)
	template := pool.TemplateRef
	f.Next("Wait for the template.", f.Kubectl(template, "wait", "--for=create", template.Type()+"/"+template.Name, "--timeout=10m"))
}

func wakeSet(f *Finding, set facts.MachineSet) {
	f.Next("Wake the MachineSet, which backs off for minutes after an error.", f.Annotate(set.Ref, "cozy-diagnose/woken-at"))
}

var machineCreationHeld = Rule{
	Code:     "MachineCreationHeld",
	Headline: "no Machine can be made",
	Meaning:  "A MachineSet is not creating its Machines.",
	Detection: "A pool has fewer Machines than it wants. The MachineSet's conditions name the preflight check or the cloning failure. " +
		"A missing infrastructure template counts too, and so do a ClusterClass that cannot be applied, a lifecycle hook that blocks, " +
		"and a controller of Cluster API or of a provider that is down. " +
		"These are warnings while they keep no Machine from being made.",
	Action: "Clear what the message names. A control plane that never finishes its upgrade holds every pool.",
	Case: firstOf(
		on(needs.HasInfraTemplate, func(f *Finding, pool *facts.Pool) {
			sayTemplateMissing(f, pool.Ref, pool.InfraTemplateRef, "infrastructureRef")
			f.Reapply(pool)
		}),
		on(needs.FollowsClass, explainTopology),
		on(needs.Creates, explainShortfall),
	),
}

func explainTopology(f *Finding, t *facts.Tenant) {
	cluster := t.Cluster.OrZero()
	f.Await("Cluster API to apply the ClusterClass to %s", t.ClusterRef)
	if cluster.HeldByHook {
		f.Headline = "a lifecycle hook holds it back"
		f.Say("A lifecycle hook holds back the topology of %s: %s.", t.ClusterRef, f.Cause.Message)
		f.Next("Give the hook what it waits for, or repair the extension that serves it.", f.Describe(t.ClusterRef))
	} else {
		f.Say("No change to %s reaches its pools or its control plane, since its ClusterClass cannot be applied: %s.", t.ClusterRef, f.Cause.Message)
		f.Next("Correct spec.topology, or the ClusterClass that it names.", f.Describe(t.ClusterRef))
	}
	if t.Pools.IsPresent() && cluster.TopologyWorkers > t.Wanted() {
		f.Say("It asks for %s, and its pools for %d.", Count(cluster.TopologyWorkers, "worker"), t.Wanted())
	}
}

func explainShortfall(f *Finding, short needs.Shortfall) {
	pool, set := short.Pool, short.Set
	f.Await("%s to create its Machines", pool.Ref)
	switch {
	case short.Foreseen:
		f.Say("No Machine of %s can be added or replaced.", pool.Ref)
		f.Await("the controller that %s needs to come back", pool.Ref)
	case short.ControllerDown:
		f.Say("%s has %d of %s.", pool.Ref, len(pool.Workers), Count(pool.Wanted, "Machine"))
	case short.BacksOff:
		f.Say("%s has created %d of %s. Its %s is back, and it has not tried again since.", set.Ref, set.Existing, Count(set.Wanted, "Machine"), set.Misses)
		wakeSet(f, set)
	case pool.IsMachinePool():
		f.Say("%s has %d of %s, and its provider makes no more.", pool.Ref, len(pool.Workers), Count(pool.Wanted, "instance"))
		f.Look("Read its conditions, and those of the infrastructure object that it names.", f.Describe(pool.Ref))
	case set.Ref.IsZero():
		f.Say("%s has %d of %s: %s.", pool.Ref, len(pool.Workers), Count(pool.Wanted, "Machine"),
			cmp.Or(pool.ScalingNote, "it has asked no MachineSet for more"))
		f.Look("Read its conditions and Events, and check that Cluster API's controller runs.", f.Describe(pool.Ref))
	default:
		f.Say("%s has created %d of %s: %s.", set.Ref, set.Existing, Count(set.Wanted, "Machine"),
			cmp.Or(set.Held, "it gives no reason"))
		if plane := short.ControlPlane; !plane.IsZero() && strings.Contains(set.Held, plane.Kind) {
			f.Look("See why the control plane does not settle.", f.Describe(plane))
		}
		f.Look("Read the MachineSet's conditions and Events.", f.Describe(set.Ref))
	}
}

var noWorkersRequested = Rule{
	Code:     "NoWorkersRequested",
	Headline: "no workers are requested",
	Meaning:  "The cluster has zero workers on purpose. That is a note, and add-ons that wait for a Node are not faults.",
	Detection: "Every MachineDeployment of the cluster has zero replicas. " +
		"It is a fault only when Helm's wait, or another release, hangs on such an add-on.",
	Action: "Nothing. To have workers now, raise `minReplicas` of a node group.",
	Case: on(needs.Requested, func(f *Finding, t *facts.Tenant) {
		f.Say("No workers are requested.")
		f.Await("a worker to be requested")
		for _, pool := range t.Pools.OrZero() {
			f.Saw(pool.Ref, "spec.replicas", "0")
		}
		if pending := t.PendingPods.OrZero(); len(pending) > 0 {
			f.Say("%s waits for one.", pending[0].Ref.Full())
		}
		if f.Severity != report.Info {
			f.Say("A release waits for an add-on that cannot run without one.")
			f.Advise("Raise minReplicas of a node group, or turn that release's wait off.")
		}
	}),
}
