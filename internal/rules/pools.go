package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
)

var bootstrapTemplateMissing = Rule{
	Code:      "BootstrapTemplateMissing",
	Meaning:   "A MachineDeployment names a template that does not exist, so it can create no Machine.",
	Detection: "The bootstrap template is absent. Cozystack's `talos-reconcile` Job creates it, so that Job is looked up too.",
	Action:    "Repair what stops the Job and run it again. On Cozystack v1.6.0 the default group has no such Job: name the node group explicitly, or upgrade.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, pool := range t.Pools.OrZero() {
			if pool.Template.IsAbsent() && c.controlPlaneUp() {
				all = append(all, c.templateMissing(pool))
			}
		}
		return all
	}),
}

func (c *Case) templateMissing(pool *facts.Pool) Observation {
	o := fault(pool.TemplateRef, pool.Created, "%s can create no Machine: %s does not exist.", pool.Ref, pool.TemplateRef)
	o.blocksIf(pool.Short())
	o.Awaited = fmt.Sprintf("%s to be created", pool.TemplateRef)
	jobs, read := pool.TemplateJobs.Get()
	applying := slices.ContainsFunc(c.Releases(), func(r *facts.Release) bool { return !r.IntoTenant && r.Running != "" && r.Failure == nil })
	switch {
	case len(jobs) > 0:
		job := jobs[0]
		o.Summary += fmt.Sprintf(" %s, which creates it, %s.", job.Ref, jobState(job))
		o.JobRunning, o.Since = job.Running() && !job.CannotStart(), job.Started
		o.sawJob(job)
		c.lookAtJob(&o, job)
		if !job.Running() {
			o.next("Then remove the finished Job, so that Helm can create it again.", c.kubectl(job.Ref, "delete", "job", job.Ref.Name))
		}
	case read && !applying && pool.Bootstrap == facts.BootstrapTalos:
		o.Summary += " No talos-reconcile Job is left to create it."
	default:
		o.JobRunning = !read || applying
	}
	o.saw(pool.Ref, "spec.template.spec.bootstrap.configRef", pool.TemplateRef.String())
	o.next("Have Helm apply the chart again.", c.reapply(pool))
	return o
}

var machineCreationHeld = Rule{
	Code:    "MachineCreationHeld",
	Meaning: "A MachineSet is not creating its Machines.",
	Detection: "A pool has fewer Machines than it wants. The MachineSet's conditions name the preflight check or the cloning failure. " +
		"A missing infrastructure template counts too.",
	Action: "Clear what the message names. A control plane that never finishes its upgrade holds every pool.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, pool := range t.Pools.OrZero() {
			// Without the template, that is the finding.
			if !pool.Short() || pool.PausedBy != "" || !pool.Template.IsPresent() && !pool.TemplateRef.IsZero() || !c.reconciled() {
				continue
			}
			if o, held := c.creationHeld(pool); held {
				o.Awaited = fmt.Sprintf("%s to create its Machines", pool.Ref)
				all = append(all, o)
			}
		}
		return all
	}),
}

func (c *Case) creationHeld(pool *facts.Pool) (Observation, bool) {
	since := facts.Latest(pool.Created, pool.UnhealthySince, pool.Template.OrZero().Created)
	if pool.InfraTemplate.IsAbsent() {
		o := fault(pool.InfraTemplateRef, since, "%s can create no Machine: %s does not exist.", pool.Ref, pool.InfraTemplateRef)
		o.saw(pool.Ref, "spec.template.spec.infrastructureRef", pool.InfraTemplateRef.String())
		o.next("Have Helm apply the chart again.", c.reapply(pool))
		return o, true
	}
	sets, read := pool.Sets.Get()
	for _, set := range sets {
		if set.Existing >= set.Wanted || set.Held == "" && len(pool.Workers) >= pool.Wanted {
			continue
		}
		o := fault(set.Ref, facts.Latest(set.Created, set.HeldSince), "%s has created %d of %s: %s.",
			set.Ref, set.Existing, Count(set.Wanted, "Machine"), cmp.Or(set.Held, "it gives no reason"))
		o.saw(set.Ref, "status.conditions", cmp.Or(set.Held, "scaling up"))
		if plane := c.Tenant.Cluster.OrZero().ControlPlaneRef; !plane.IsZero() && strings.Contains(set.Held, plane.Kind) {
			o.next("See why the control plane does not settle.", c.describe(plane))
		}
		o.next("Read the MachineSet's conditions and Events.", c.describe(set.Ref))
		return o, true
	}
	if !read || len(sets) > 0 && pool.ScalingNote == "" || len(pool.Workers) >= pool.Wanted {
		return Observation{}, false
	}
	o := fault(pool.Ref, since, "%s has %d of %s: %s.", pool.Ref, len(pool.Workers), Count(pool.Wanted, "Machine"), cmp.Or(pool.ScalingNote, "it has made no MachineSet"))
	o.saw(pool.Ref, "spec.replicas", fmt.Sprint(pool.Wanted))
	o.next("Read its conditions and Events, and check that Cluster API's controller runs.", c.describe(pool.Ref))
	return o, true
}
