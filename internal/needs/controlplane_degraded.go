package needs

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold of a control plane that serves.
var (
	// AllReplicasReady is that it does so on all its replicas.
	AllReplicasReady = Key[facts.ControlPlane]{Aspect: "AllReplicasReady"}
	// Accepted is that the change asked of it is not turned down.
	Accepted = Key[facts.ControlPlane]{Aspect: "Accepted"}
	// Maintained is that its provider gets through all its steps and checks.
	Maintained = Key[facts.ControlPlane]{Aspect: "Maintained"}
	// ControllersRun is that the controllers which would repair it run.
	ControllersRun = Key[facts.ControlPlane]{Aspect: "ControllersRun"}
)

func (c *cluster) allReplicasReady() *cause.Need {
	return once(c.b, AllReplicasReady, c.plane.Ref, func() *cause.Need {
		isRead := c.ControlPlane.IsPresent()
		machineFails := !facts.All(c.ControlPlaneMachines, (*facts.Worker).Healthy)
		switch {
		case c.serves() != nil:
			return nil
		case !isRead && (c.object.ControlPlaneReady.IsFalse() || c.object.ControlPlaneShort || machineFails):
			return unknown(c.b, AllReplicasReady, c.plane.Ref, c.ControlPlane.Reason())
		case !isRead || c.plane.Ready && c.plane.ReadyReplicas >= c.plane.Replicas &&
			!slices.ContainsFunc(c.plane.Pods, func(pod facts.Pod) bool { return pod.CrashLoops }):
			return nil
		}
		return c.degradedPlane(AllReplicasReady)
	})
}

// degradedPlane is the need of a control plane that serves, in its provider's words.
func (c *cluster) degradedPlane(key Key[facts.ControlPlane]) *cause.Need {
	// Only its Machines tell a rollout that moves from one that is stuck.
	if c.plane.RollsOut && c.Pools.IsUnknown() {
		return unknown(c.b, key, c.plane.Ref, c.Pools.Reason())
	}
	need := unmet(c.b, key, c.plane.Ref, c.plane, c.lastReplacement(c.unreadySince()), c.providerEvidence())
	c.explainPlane(need)
	return need
}

// explainPlane is addControlPlaneCauses for a control plane that serves.
func (c *cluster) explainPlane(need *cause.Need) {
	// The provider judges its Machines over Cluster API's connection.
	if cutOff := c.connected(); cutOff != nil && !c.plane.Hosted {
		need.WaitFor(cutOff)
	} else {
		c.addControlPlaneCauses(need)
	}
}

// lastReplacement moves the clock to the latest step of a rollout, which replaces one Machine at a time and may take an
// hour. A step counts only soon after a Machine has joined, so replacements that keep failing do not renew it.
func (c *cluster) lastReplacement(since time.Time) time.Time {
	const betweenSteps = 15 * time.Minute
	if since.IsZero() {
		return since
	}
	// The first Machine may be made just before the condition says so.
	began := since.Add(-time.Minute)
	for _, machine := range c.ControlPlaneMachines {
		if machine.Healthy() && machine.Created.After(began) {
			since = facts.Latest(since, machine.Created, machine.PhaseSince)
		}
	}
	latest := since
	for _, machine := range c.ControlPlaneMachines {
		if step := facts.Latest(machine.Created, machine.Deletion.At); step.Sub(since) < betweenSteps {
			latest = facts.Latest(latest, step)
		}
	}
	return latest
}

// accepted is for a control plane that has run. A refusal before that is why it is not ready.
func (c *cluster) accepted() *cause.Need {
	plane := c.plane
	if !plane.Initialized || !plane.Refusal.IsFalse() {
		return nil
	}
	evidence := plane.Refusal.Evidence(plane.Ref).As("UpdateRejected")
	return unmetOnce(c.b, Accepted, plane.Ref, plane, plane.Refusal.Since, evidence)
}

// maintained is for a control plane whose replicas all look ready. Kamaji's provider stops at a failed step and leaves
// the rest as it was. Any other may have conditions that are False when all is well, so its summary must be False too.
func (c *cluster) maintained() *cause.Need {
	plane := c.plane
	summary := []facts.Condition{plane.Available, c.object.ControlPlaneReady}
	fails := len(plane.Failing) > 0
	if !plane.Hosted {
		fails = c.ControlPlane.IsPresent() && slices.ContainsFunc(summary, facts.Condition.IsFalse)
	}
	if !fails || cmp.Or(c.serves(), c.allReplicasReady(), c.accepted()) != nil {
		return nil
	}
	return once(c.b, Maintained, plane.Ref, func() *cause.Need {
		if !plane.Hosted {
			return c.degradedPlane(Maintained)
		}
		need := unmet(c.b, Maintained, plane.Ref, plane, plane.Failing[0].Since, plane.Failing[0].Evidence(plane.Ref))
		c.b.blame(need, plane.Operator)
		return need
	})
}
