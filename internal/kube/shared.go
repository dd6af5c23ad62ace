package kube

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// This file has the edges to what many objects share. Each leads only to something that is itself down.

// followAddress adds why a Service does not answer, if an error says that a call to it has failed.
func followAddress(p *problem, message string) {
	address := serviceAddress.FindStringSubmatch(message)
	if address == nil || !callFailed.MatchString(message) {
		return
	}
	service := p.api.Ref(source.Service, address[2], address[1])
	if p.isChecking(service) {
		return
	}
	backend := facts.Map(read.Get[corev1.Service](p.api, service), p.child(service).backendOf)
	p.AddCause(backend.OrZero().Problems...)
	if !backend.IsPresent() {
		followDown(p, service.Namespace, func(workload *listed) bool { return workload.ref.Name == service.Name })
	}
}

// followOperator adds the workloads that are down of the release that installed the object's CRD.
func followOperator(p *problem) {
	name := p.beside(source.CustomResourceDefinition, source.Plural(p.ref.Kind)+"."+p.ref.Group)
	if crd := surveyKind(p.api, source.CustomResourceDefinition, "").byRef[name]; crd != nil && !crd.release.IsZero() {
		followDown(p, "", func(workload *listed) bool { return workload.release == crd.release })
	}
}

// followProvisioner adds a storage driver's controller, if that is down. Only its name ties it to the driver.
func followProvisioner(p *problem, provisioner string) {
	driver, _, _ := strings.Cut(strings.TrimPrefix(provisioner, "csi."), ".")
	followDown(p, "", func(workload *listed) bool {
		return strings.Contains(workload.ref.Name, driver) && provisionerName.MatchString(workload.ref.Name)
	})
}

func followDown(p *problem, namespace string, wanted func(*listed) bool) {
	for _, kind := range []source.Kind{source.Deployment, source.StatefulSet} {
		for _, workload := range surveyKind(p.api, kind, namespace).unwell {
			if namespace != "" && workload.ref.Namespace != namespace || !wanted(workload) {
				continue
			}
			if found := p.problemOf(workload.ref); found.IsDown() {
				p.AddCause(found)
			}
		}
	}
}
