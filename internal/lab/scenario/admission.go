package scenario

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
)

// configureWebhook registers a webhook. It has no rules, so that a real server that is given it never calls it.
func (w *World) configureWebhook(webhook, namespace, service string) {
	w.Add(ManagementServer, "admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", &admissionv1.ValidatingWebhookConfiguration{
		ObjectMeta: w.metaIn("", service, settled, nil),
		Webhooks: []admissionv1.ValidatingWebhook{{
			Name: webhook, AdmissionReviewVersions: []string{"v1"}, SideEffects: new(admissionv1.SideEffectClassNone),
			ClientConfig: admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Namespace: namespace, Name: service}},
		}},
	})
}

// addWebhookServer adds a webhook that no release ships, with its Service and a Deployment whose Pod is in the given state.
func (w *World) addWebhookServer(webhook, namespace, service string, fault PodFault) {
	w.configureWebhook(webhook, namespace, service)
	backend := newWorkload(service, service, settled)
	backend.Namespace = namespace
	if fault.Step != PodRunning {
		backend.Break(2*stuck, fault)
	}
	w.extend(ManagementServer, func(o *objects) {
		o.addWorkload(nil, backend)
		o.add(kind{"v1", "Service"}, serviceFor(o.metaIn(namespace, service, settled, nil), backend))
		o.add(kind{"discovery.k8s.io/v1", "EndpointSlice"}, &discoveryv1.EndpointSlice{
			ObjectMeta:  o.metaIn(namespace, service+"-k4w7z", settled, map[string]string{discoveryv1.LabelServiceName: service}),
			AddressType: discoveryv1.AddressTypeIPv4,
			Endpoints: []discoveryv1.Endpoint{{
				Addresses: []string{address("10.244", service)}, Conditions: discoveryv1.EndpointConditions{Ready: new(fault.Step == PodRunning)},
				TargetRef: &corev1.ObjectReference{Kind: kindPod.name, Namespace: namespace, Name: backend.podNames(namespace)[0]},
			}},
		})
	})
}

// Denial configures a webhook, and returns how Helm's error begins when that denies an object.
func (w *World) Denial(name string) string {
	webhook := name + ".example.org"
	w.configureWebhook(webhook, "policy", name)
	return `failed to create resource: admission webhook "` + webhook + `" denied the request: `
}
