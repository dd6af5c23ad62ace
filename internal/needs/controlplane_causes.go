package needs

import (
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// MachineWorks is that one of a control plane's own Machines works.
var MachineWorks = Key[*facts.Worker]{Aspect: "MachineWorks", Detail: true}

// addControlPlaneCauses adds what a control plane needs, the likeliest cause first.
func (c *cluster) addControlPlaneCauses(need *cause.Need) {
	plane := c.plane
	// An API server without its datastore exits by itself. One that cannot start, or is killed, has a trouble of its own.
	if !slices.ContainsFunc(plane.Pods.Problems(), func(p *facts.Problem) bool { return p.WorstRank() == facts.CannotRun }) {
		c.b.blame(need, plane.Datastore)
	}
	c.b.blame(need, append(plane.Pods.Problems(), plane.Service, plane.Deployment)...)
	// Each recovery resets the control plane's conditions, so only the restarts date a crash loop.
	need.Since = facts.Earliest(need.Since, podsUnreadySince(facts.Filter(plane.Pods, func(pod facts.Pod) bool {
		return pod.CrashLoops
	})))
	for _, machine := range c.ControlPlaneMachines {
		switch {
		case !machine.Deleting():
			need.WaitFor(c.machineWorks(machine))
		// A Machine that cannot leave is a finding of its own, but only while the API serves.
		case need.Aspect == Serves.Aspect:
			need.WaitFor(c.hold(machine))
		default:
			need.WaitFor(c.machineDeleted(machine))
		}
	}
	need.WaitFor(c.controllerBehind(plane.Ref, need.Since), c.b.problem(plane.Operator, nil))
	// Its provider does nothing until Cluster API has made the Cluster its owner.
	if !plane.Initialized && len(plane.Failing) == 0 {
		need.WaitFor(c.controllerBehind(c.ClusterRef, need.Since))
	}
}

func failingStep(machine *facts.Worker) (facts.Condition, bool) {
	steps := []facts.Condition{machine.BootstrapReady, machine.InfraReady, machine.NodeHealthy, machine.Ready}
	return facts.Find(steps, facts.Condition.IsUnmet).Get()
}

func (c *cluster) machineWorks(machine *facts.Worker) *cause.Need {
	step, fails := failingStep(machine)
	if !fails {
		return nil
	}
	need := unmet(c.b, MachineWorks, machine.Ref, machine, undated, step.Evidence(machine.Ref))
	// Without bootstrap data there is no VM to look at.
	if machine.BootstrapReady.IsUnmet() {
		need.WaitFor(c.controllerBehind(machine.ConfigRef, machine.Created))
		return need
	}
	if !machine.Provisioned {
		need.WaitFor(c.controllerBehind(machine.InfraRef, machine.Created))
	}
	// Another provider's object may show no more than the Machine repeats.
	if vm := machine.VM.OrZero().Problem; vm != nil && vm.Statement().Message != need.Evidence.Message {
		c.b.blame(need, vm)
	}
	return need
}
