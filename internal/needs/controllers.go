package needs

import (
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// providerTypes are the prefixes that clusterctl gives a provider's label, by the API group that it serves.
var providerTypes = map[string]string{
	"infrastructure.cluster.x-k8s.io": "infrastructure-", "controlplane.cluster.x-k8s.io": "control-plane-",
	"bootstrap.cluster.x-k8s.io": "bootstrap-",
}

// otherKinds are how the kinds of a provider begin, where that is not with its name.
var otherKinds = map[string][]string{
	"hetzner": {"HCloud"}, "digitalocean": {"DOCluster", "DOMachine"},
	"sidero": {"MetalCluster", "MetalMachine"}, "k3s": {"KThrees"},
}

// actsOn goes by the convention that a provider's kinds begin with its name.
func actsOn(controller facts.Controller, object facts.Ref) bool {
	if object.Group == "cluster.x-k8s.io" {
		return controller.Provider == "cluster-api"
	}
	prefix, isProvided := providerTypes[object.Group]
	name, ofThatType := strings.CutPrefix(controller.Provider, prefix)
	isOther := slices.ContainsFunc(otherKinds[name], func(kind string) bool { return strings.HasPrefix(object.Kind, kind) })
	return isProvided && ofThatType && (isOther || strings.HasPrefix(strings.ToLower(object.Kind), name))
}

// controllerOf is nil unless the controller that acts on such objects is known to be down.
func (c *cluster) controllerOf(object facts.Ref) *cause.Need {
	for _, controller := range c.StoppedControllers {
		if actsOn(controller, object) {
			return c.stopped(controller)
		}
	}
	return nil
}

// stopped gives all who wait for a controller the same detail.
func (c *cluster) stopped(controller facts.Controller) *cause.Need {
	return once(c.b, Works, controller.Ref, func() *cause.Need { return c.b.problem(controller.Stopped(), nil) })
}

// controllerBehind is controllerOf for a trouble that began at a known time. A controller that stopped long after that
// did not cause it.
func (c *cluster) controllerBehind(object facts.Ref, began time.Time) *cause.Need {
	// A step that was under way when its controller stopped may have been so for this long.
	const longestStep = 15 * time.Minute
	need := c.controllerOf(object)
	if need != nil && !began.IsZero() && need.Since.Sub(began) >= longestStep {
		return nil
	}
	return need
}

// clusterAPIOf is Cluster API's own controller, if it may be what holds the Machine.
// A provider does nothing for a Machine until Cluster API has handed it over, and only Cluster API records its work.
func (c *cluster) clusterAPIOf(w *facts.Worker) *cause.Need {
	if w.Phase == "" {
		return c.controllerOf(w.Ref)
	}
	return c.controllerBehind(w.Ref, w.Created)
}

// addControllerGoals warns of each stopped controller that the cluster uses, and that no finding would name.
func (c *cluster) addControllerGoals() {
	for _, controller := range c.StoppedControllers {
		stopped := c.stopped(controller)
		if isNamed(stopped, c.b.goals) {
			continue
		}
		actsOnAny := func(objects ...facts.Ref) bool {
			return slices.ContainsFunc(objects, func(object facts.Ref) bool { return actsOn(controller, object) })
		}
		makes := func(w *facts.Worker) bool { return actsOnAny(w.ConfigRef, w.InfraRef) }
		pools := c.Pools.OrZero()
		user := slices.IndexFunc(pools, func(pool *facts.Pool) bool {
			stays := !pool.Deleting() && !pool.Ref.IsZero()
			return stays && (actsOnAny(pool.Ref, pool.TemplateRef, pool.InfraTemplateRef) || slices.ContainsFunc(pool.Workers, makes))
		})
		onlyForPlane := actsOnAny(c.ClusterRef) || slices.ContainsFunc(c.ControlPlaneMachines, makes)
		var need *cause.Need
		switch {
		case user >= 0:
			need = unmet(c.b, Creates, pools[user].Ref, Shortfall{Pool: pools[user], Foreseen: true},
				stopped.Since, replicasEvidence(pools[user]))
		case !c.plane.Ref.IsZero() && (actsOnAny(c.plane.Ref) || c.Pools.IsPresent() && onlyForPlane):
			need = unmet(c.b, ControllersRun, c.plane.Ref, c.plane, stopped.Since, facts.Evidence{})
		default:
			continue
		}
		need.WaitFor(stopped)
		c.b.goal(report.Warning, need)
	}
}

// isNamed reports whether the detail is on the path of any need that the goals lead to.
func isNamed(detail *cause.Need, goals []cause.Goal) bool {
	seen := map[*cause.Need]bool{}
	var names func(*cause.Need) bool
	names = func(need *cause.Need) bool {
		if seen[need] || need.Detail || !need.IsUnmet() {
			return false
		}
		seen[need] = true
		return slices.Contains(need.Path(), detail) || slices.ContainsFunc(need.Waits, func(wait cause.Wait) bool {
			return names(wait.On)
		})
	}
	return slices.ContainsFunc(goals, func(goal cause.Goal) bool { return names(goal.Need) })
}
