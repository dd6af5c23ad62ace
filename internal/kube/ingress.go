package kube

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// checkIngress follows an Ingress to its class and that class's controller. Not every controller publishes an
// address, so the lack of one counts only if the class is not in the saved input.
func checkIngress(c *context, ingress *networkingv1.Ingress) *problem {
	name := ptr.Deref(ingress.Spec.IngressClassName, "")
	if name == "" {
		return nil
	}
	classes, err := listOptional[networkingv1.IngressClass](c.api, source.IngressClass.In(""))
	if at := slices.IndexFunc(classes, func(class *networkingv1.IngressClass) bool { return class.Name == name }); at >= 0 {
		return c.checkIngressController(classes[at])
	}
	// A list that failed leaves the verdict unknown.
	if err != nil && (!errors.Is(err, source.ErrNotSaved) || len(ingress.Status.LoadBalancer.Ingress) > 0) {
		return nil
	}
	p := c.problem("IngressNotServed", facts.CannotRun)
	p.Since = ingress.CreationTimestamp.Time
	if err == nil || len(classes) > 0 {
		p.Say("No controller serves %s: its IngressClass %s was not found.", c.ref, name)
	} else {
		p.Say("No controller of IngressClass %s has given %s an address.", name, c.ref)
	}
	p.QuoteField("spec.ingressClassName", name)
	p.clusterStep("Install the controller of that class, or name another class. These exist:", "get", "ingressclasses")
	return p
}

// checkIngressController takes the controller to be behind the HTTPS Service of the Helm release that made the class.
func (c *context) checkIngressController(class *networkingv1.IngressClass) *problem {
	const instance, https = "app.kubernetes.io/instance", 443
	selector := Selector{class.Annotations["meta.helm.sh/release-namespace"], instance, class.Labels[instance]}
	for _, object := range selector.list(c.api, source.Service) {
		service, err := read.Decode[corev1.Service](object.raw)
		if err != nil || !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Port == https }) {
			continue
		}
		causes := c.child(object.ref).backendOf(service).Problems
		if len(causes) == 0 {
			return checkService(c.child(object.ref), service)
		}
		p := c.problem("IngressControllerDown", facts.Starting)
		p.Reported, p.Causes = true, causes
		p.Say("%s is served through %s, which has no working Pod.", c.ref, object.ref.Full())
		p.QuoteField("spec.ingressClassName", class.Name)
		return p
	}
	c.api.NoteUnlessAbsent("the controller of IngressClass "+class.Name, source.ErrNotSaved)
	return nil
}
