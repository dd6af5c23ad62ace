package needs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What must hold of a pool.
var (
	// PoolReady is that it has the workers it should have, all working, and none that is stuck leaving.
	PoolReady = Key[*facts.Pool]{Aspect: "PoolReady"}
	// Complete is that it has all its Machines, of the current template.
	Complete         = Key[*facts.Pool]{Aspect: "Complete"}
	HasTemplate      = Key[MissingTemplate]{Aspect: "HasTemplate"}
	HasInfraTemplate = Key[*facts.Pool]{Aspect: "HasInfraTemplate"}
	// Creates is that a MachineSet, or a pool without one, makes the Machines that it lacks.
	Creates = Key[Shortfall]{Aspect: "Creates"}
	// RolledOut is that its outdated Machines are replaced.
	RolledOut = Key[*facts.Pool]{Aspect: "RolledOut"}
	PoolGone  = Key[*facts.Pool]{Aspect: "PoolGone"}
)

type MissingTemplate struct {
	*facts.Pool
	// Abandoned says that no Job is left to create it, and Helm is making none.
	Abandoned bool
}

// Shortfall is Machines that are wanted and not made.
type Shortfall struct {
	Pool *facts.Pool
	// Set is zero when no MachineSet is short, and so the pool has not asked one.
	Set          facts.MachineSet
	ControlPlane facts.Ref
	// BacksOff says that the template which the MachineSet calls missing is back.
	BacksOff bool
	// Foreseen says that no Machine is lacking yet.
	Foreseen bool
	// ControllerDown says that Cluster API's controller is known not to run.
	ControllerDown bool
}

func (c *cluster) addPoolGoals(pool *facts.Pool) {
	for _, part := range c.partsOf(pool) {
		// A worker that joined and then went quiet, beside others that work, leaves a cluster that still serves.
		group, isGroup := Joined.Of(part)
		wentQuiet := isGroup && group.Oldest().NodeName != "" && !group.Oldest().Node.OrZero().Ready.IsFalse()
		c.b.goal(severityIf(!wentQuiet || !c.HasReadyNode()), part)
	}
	if !c.serves().IsUnmet() && !pool.Deleting() && (pool.Bootstrap == facts.BootstrapTalos || pool.Template.IsAbsent()) {
		c.b.goal(report.Warning, c.template(pool))
	}
}

func (c *cluster) poolReady(pool *facts.Pool) *cause.Need {
	return once(c.b, PoolReady, pool.Ref, func() *cause.Need {
		parts := c.partsOf(pool)
		if len(parts) == 0 {
			return nil
		}
		need := unmet(c.b, PoolReady, pool.Ref, pool, undated, replicasEvidence(pool))
		need.WaitFor(parts...)
		return need
	})
}

func replicasEvidence(pool *facts.Pool) facts.Evidence {
	return field("spec.replicas", fmt.Sprint(pool.Wanted))
}

// partsOf returns the needs that keep the pool from being filled.
func (c *cluster) partsOf(pool *facts.Pool) []*cause.Need {
	parts, done := c.parts[pool]
	if done || pool.Settled() && !pool.Deleting() {
		return parts
	}
	parts = append(parts, facts.MapSlice(c.workerGroups(pool), c.joined)...)
	for _, machine := range pool.Leaving {
		parts = append(parts, c.machineDeleted(machine))
	}
	switch {
	case pool.Deleting():
		gone := unmet(c.b, PoolGone, pool.Ref, pool, pool.DeletedAt, deletionEvidence(pool.DeletedAt))
		gone.WaitFor(parts...)
		if len(parts) == 0 {
			gone.WaitFor(c.poolHold(pool), c.controllerOf(pool.Ref))
		}
		parts = append(parts, gone)
	case pool.Short():
		complete := unmet(c.b, Complete, pool.Ref, pool, undated, replicasEvidence(pool))
		complete.WaitFor(c.creation(pool, parts))
		// A pool that is only outdated has its workers. Those that replace them wait for the token once they exist.
		if !c.serves().IsUnmet() && len(pool.Workers) < pool.Wanted {
			c.waitToJoin(complete, c.nextToken(pool))
		}
		parts = append(parts, complete)
	}
	c.parts[pool] = parts
	return parts
}

// poolHeld returns what keeps Cluster API from acting on the pool's spec, or nil.
func (c *cluster) poolHeld(pool *facts.Pool) *cause.Need {
	paused := c.pause(Pause{pool.Ref, pool.PausedBy}, pool.Created)
	return cmp.Or(c.serves(), c.template(pool), c.reconciled(), paused, c.infraTemplate(pool))
}

// creation returns why a short pool lacks Machines. The pool's other needs can hold up its rollout.
func (c *cluster) creation(pool *facts.Pool, others []*cause.Need) *cause.Need {
	b := c.b
	if held := c.poolHeld(pool); held != nil {
		return held
	}
	sets, isRead := pool.Sets.Get()
	if !isRead {
		return unknown(b, Creates, pool.Ref, pool.Sets.Reason())
	}
	// A Machine counts until it is gone, so none is made in its place.
	lacking := len(pool.Workers)+len(pool.Leaving) < pool.Wanted
	for _, set := range sets {
		if set.Existing < set.Wanted && (set.Held != "" || lacking) {
			return c.setCreates(pool, set)
		}
	}
	since := afterChange(pool.Spec, facts.Latest(pool.Created, pool.Template.OrZero().Created, pool.ShortSince),
		pool.ScalingSince)
	var need *cause.Need
	if lacking {
		evidence := replicasEvidence(pool)
		if pool.ScalingNote != "" {
			evidence = field("status.conditions", pool.ScalingNote).As("CreationHeld")
		}
		need = unmet(b, Creates, pool.Ref, Shortfall{Pool: pool, ControllerDown: c.controllerOf(pool.Ref) != nil},
			since, evidence)
	} else {
		need = unmet(b, RolledOut, pool.Ref, pool, lastProgress(pool, since), replicasEvidence(pool))
		need.WaitFor(others...)
	}
	need.WaitFor(c.controllerOf(pool.Ref))
	return need
}

func (c *cluster) setCreates(pool *facts.Pool, set facts.MachineSet) *cause.Need {
	plane := c.plane.Ref
	shortfall := Shortfall{Pool: pool, Set: set, ControlPlane: plane, ControllerDown: c.controllerOf(set.Ref) != nil}
	evidence := field("spec.replicas", fmt.Sprint(set.Wanted)).As("ScalingUp")
	since := afterChange(set.Spec, set.Created, set.HeldSince, pool.ScalingSince)
	switch {
	case set.Misses == pool.TemplateRef.Kind && pool.Template.IsPresent(), set.Misses == pool.InfraTemplateRef.Kind &&
		pool.InfraTemplate.IsPresent():
		shortfall.BacksOff, evidence.Label = true, "BackingOff"
		since = facts.Latest(set.Created, set.HeldSince, pool.Template.OrZero().Created)
	case set.Held != "":
		evidence, since = field("status.conditions", set.Held).As("CreationHeld"), facts.Latest(set.Created, set.HeldSince)
	}
	need := unmet(c.b, Creates, set.Ref, shortfall, since, evidence)
	// A preflight check holds every MachineSet while the control plane has a change to finish.
	if !plane.IsZero() && strings.Contains(set.Held, plane.Kind) {
		need.WaitFor(c.accepted(), c.maintained())
		// The hold may be older than the change that is now under way.
		if changing := c.allReplicasReady(); changing.IsUnmet() && c.accepted() == nil {
			need.Since = facts.Latest(need.Since, changing.Since)
			c.explainPlane(need)
		}
	}
	need.WaitFor(c.controllerOf(set.Ref))
	// A provider serves the webhooks of its own kinds, which are named after their group.
	for _, template := range []facts.Ref{pool.TemplateRef, pool.InfraTemplateRef} {
		if set.WebhookDown && strings.Contains(set.Held, template.Group) {
			need.WaitFor(c.controllerOf(template))
		}
	}
	return need
}

// afterChange times what follows a change of spec. The object's age will not do, since it may have been fine for months.
func afterChange(spec facts.SpecChange, created time.Time, signs ...time.Time) time.Time {
	since := facts.Latest(append(signs, spec.At)...)
	if spec.Unobserved && since.IsZero() {
		return since
	}
	return facts.Latest(since, created)
}

// lastProgress is the latest step of a rollout, which may take hours and be sound.
func lastProgress(pool *facts.Pool, since time.Time) time.Time {
	if since.IsZero() {
		return since
	}
	for _, set := range pool.Sets.OrZero() {
		since = facts.Latest(since, set.Created, set.Spec.At)
	}
	for _, w := range pool.Workers {
		since = facts.Latest(since, w.Created, w.PhaseSince)
	}
	return since
}

func (c *cluster) template(pool *facts.Pool) *cause.Need {
	b := c.b
	if pool.Template.IsPresent() || pool.TemplateRef.IsZero() {
		return nil
	}
	return once(b, HasTemplate, pool.TemplateRef, func() *cause.Need {
		if pool.Template.IsUnknown() {
			return unknown(b, HasTemplate, pool.TemplateRef, pool.Template.Reason())
		}
		// Its Job needs the control plane.
		if api := c.serves(); api != nil {
			return api
		}
		jobs, isRead := pool.TemplateJobs.Get()
		applying := slices.ContainsFunc(b.Releases(), func(r *facts.Release) bool {
			return !r.IntoTenant && r.Running != "" && r.Failure == nil
		})
		fact := MissingTemplate{
			Pool: pool, Abandoned: isRead && len(jobs) == 0 && !applying && pool.Bootstrap == facts.BootstrapTalos,
		}
		need := unmet(b, HasTemplate, pool.TemplateRef, fact, cmp.Or(pool.ShortSince, pool.Created),
			facts.NotFoundEvidence(pool.TemplateRef))
		need.Retried = !isRead || applying
		// An upgrade can give an old pool a new template, so the clock starts when its release last set out to apply it.
		if r := b.ReleaseNamed(pool.Owner); r != nil && need.Retried {
			need.Since = facts.Latest(need.Since, cmp.Or(r.FailingSince, r.Ready.Since))
		}
		if len(jobs) > 0 {
			need.Since, need.Retried = jobs[0].Started, jobs[0].Running() && !jobs[0].CannotStart()
			b.blame(need, jobs[0].Problem)
		}
		return need
	})
}
