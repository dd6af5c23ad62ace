package capi

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Controller is a Deployment, reduced to whether it runs and whom it works for.
type Controller struct {
	kube.Controller
	// arguments are kept only for an autoscaler.
	arguments []string
}

func (o *Controller) Namespace() string { return o.Ref.Namespace }

func newController(object *appsv1.Deployment) *Controller {
	o := &Controller{Controller: kube.NewController(object)}
	o.Provider = object.Labels[clusterv1.ProviderNameLabel]
	for _, container := range object.Spec.Template.Spec.Containers {
		if words := slices.Concat(container.Command, container.Args); slices.Contains(words, "--cloud-provider=clusterapi") {
			o.arguments = words
		}
	}
	return o
}

// stoppedAmong returns the controllers of which no copy runs.
func (t *Reader) stoppedAmong(all []*Controller) (stopped []facts.Controller) {
	runs := map[string]bool{}
	for _, controller := range all {
		runs[controller.Provider] = runs[controller.Provider] || !controller.MayBeDown(t.Now)
	}
	for _, controller := range all {
		if !runs[controller.Provider] {
			explained := controller.Check(t.Management, "")
			stopped, runs[controller.Provider] = append(stopped, explained), explained.Problem == nil
		}
	}
	return slices.DeleteFunc(stopped, func(c facts.Controller) bool { return runs[c.Provider] })
}

// ReadStoppedControllers returns the controllers of Cluster API and its providers that are down.
func (t *Reader) ReadStoppedControllers() []facts.Controller {
	listed := t.Index.Controllers.Of("")
	t.Management.NoteUnlessAbsent("Cluster API's controller Deployments", listed.Err)
	return t.stoppedAmong(listed.Items)
}

// Operator is a controller beneath a provider, by the labels that its authors give its Deployment.
type Operator struct {
	Labels string
	// Name tells it from others with those labels, if there are any.
	Name string
}

// ReadStoppedOperator returns nil unless the operator is known to be down. It costs a request, so ask only when its
// work is left undone.
func (t *Reader) ReadStoppedOperator(operator Operator) *facts.Problem {
	copies := t.listControllers(source.Query{Labels: operator.Labels}, func(name string) bool {
		return operator.Name == "" || name == operator.Name
	})
	return facts.First(t.stoppedAmong(copies)).OrZero().Stopped()
}

func (t *Reader) listControllers(query source.Query, isWanted func(name string) bool) []*Controller {
	query.Kind = source.Deployment
	listed, _ := read.ListSome(t.Management, query, newController)
	return facts.Filter(listed, func(o *Controller) bool { return isWanted(o.Ref.Name) })
}
