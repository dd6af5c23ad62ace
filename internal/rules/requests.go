package rules

import (
	"cmp"

	"cozy-diagnose/internal/facts"
)

// This file is for a request that failed whatever it asked for, so that no change to the chart helps.

var faultWords = map[facts.Fault]string{
	facts.UntrustedCertificate: "has a certificate that is not trusted",
	facts.BadCredentials:       "refuses the credentials",
	facts.NoEndpoints:          "has no endpoints",
	facts.NoConnection:         "cannot be reached",
	facts.NoAnswer:             "does not answer in time",
	facts.ServerTrouble:        "is overloaded or failing",
}

// failsBy says what is wrong with a server, after its name.
func failsBy(fault facts.Fault) string { return cmp.Or(faultWords[fault], "cannot be used") }

func (f refusal) explainDiscoveryFails() {
	if f.Object.IsZero() {
		f.fails("the aggregated API %s does not answer", f.Detail)
	} else {
		f.fails("the aggregated API behind %s does not answer", f.Object)
		f.Saw(f.Object, "status.conditions[Available]", f.Detail)
	}
	f.Look("Repair the Service behind that APIService. If it was removed on purpose, delete the APIService too.",
		f.Everywhere(f.target(), "get", "apiservices"))
}

func (f refusal) explainRemote() {
	secret := cmp.Or(f.r.Kubeconfig.Ref, f.r.Ref)
	f.About(secret)
	f.Cause.Object = f.Subject
	fault := f.r.Failure.Fault
	f.fails("the cluster in %s %s", secret, failsBy(fault))
	advice := "Check that the cluster is up. If it is, put a kubeconfig with its current address, CA and credentials in %s."
	switch {
	case fault == facts.BadCredentials:
		advice = "Put a kubeconfig with current credentials in %s. By default Flux runs no exec plugin."
	case fault == facts.UntrustedCertificate:
		advice = "Check that its certificate is current, and that the kubeconfig in %s has its CA and one of its names."
	case fault == facts.ServerTrouble:
		advice = "Check the API server and etcd of the cluster in %s."
	case fault.MayPass():
		advice = "Check that the cluster is up, and that helm-controller can reach the address of the kubeconfig in %s."
	}
	f.Advise(advice, secret)
}
