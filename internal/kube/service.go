package kube

import (
	"cmp"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// checkService judges only its address. Many Services have no Pod on purpose, so only ReadBackend looks for those.
func checkService(c *context, service *corev1.Service) *problem {
	addresses := len(service.Status.LoadBalancer.Ingress) + len(service.Spec.ExternalIPs)
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer || addresses > 0 {
		return nil
	}
	p := c.problem(facts.ReasonLoadBalancerPending, facts.Starting)
	p.Impact, p.Since = facts.Tolerable, service.CreationTimestamp.Time
	p.Say("%s is a LoadBalancer without an address.", c.ref)
	// The API server's repair of its own record of IPs and ports has nothing to do with a load balancer.
	if warning, isWarned := LastWarning(c.api, c.ref).Get(); isWarned && !strings.HasSuffix(warning.Reason, "NotAllocated") {
		p.Rank = facts.CannotRun
		p.Say("Its controller says: %s.", warning.Message)
		p.Quote(warning.Evidence())
	}
	p.QuoteField("status.loadBalancer.ingress", "not set")
	p.Step("Give it an address: see that a load balancer's controller runs, and has one to spare.", c.ref.Describe()...)
	return p
}

// Backend is what stands behind a Service.
type Backend struct {
	// Labels are the Service's own.
	Labels map[string]string
	// Pods is unknown for a Service without a selector.
	Pods facts.Fact[facts.Pods]
	// ReadySince is when the first of its working Pods became ready. It is zero if none works, or if that is unread.
	ReadySince time.Time
	// Problems say why none works: they are its Pods', or those of the Deployments that should make some.
	Problems []*facts.Problem
}

// ReadBackend follows a Service to its Pods.
func ReadBackend(api read.API, ref facts.Ref) facts.Fact[Backend] {
	return facts.Map(read.Get[corev1.Service](api, ref), newContext(api, ref).backendOf)
}

func (c *context) backendOf(service *corev1.Service) Backend {
	backend := Backend{Labels: service.Labels}
	if len(service.Spec.Selector) == 0 {
		return backend
	}
	selector := labels.SelectorFromSet(service.Spec.Selector)
	backend.Pods = c.findPods(c.ref.Namespace, func(pod *Pod) bool {
		selected := !pod.failed && selector.Matches(pod.Labels)
		if selected && !pod.CrashLoops {
			backend.ReadySince = facts.Earliest(backend.ReadySince, pod.ReadySince)
		}
		return selected
	})
	if !backend.ReadySince.IsZero() {
		return backend
	}
	if backend.Problems = backend.Pods.OrZero().Problems(); len(backend.Problems) == 0 {
		backend.Problems = c.checkServers(selector)
	}
	return backend
}

// checkServers returns the problems of the Deployments that are down, and whose Pods the selector would match.
func (c *context) checkServers(selector labels.Selector) (problems []*facts.Problem) {
	servers, _ := read.ListWhole[appsv1.Deployment](c.api, source.Deployment.In(c.ref.Namespace))
	var stopped *facts.Problem
	for _, each := range servers {
		if !selector.Matches(labels.Set(each.Spec.Template.Labels)) {
			continue
		}
		switch found := c.problemOf(c.beside(source.Deployment, each.Name)); {
		case found.Is(facts.ReasonScaledToZero):
			stopped = cmp.Or(stopped, found)
		case found.IsDown():
			problems = append(problems, found)
		}
	}
	// One that is scaled to zero beside one that should run has only been replaced by it.
	if len(problems) == 0 && stopped != nil {
		return []*facts.Problem{stopped}
	}
	return problems
}
