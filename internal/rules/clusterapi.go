package rules

import (
	"cmp"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var infrastructureNotReady = Rule{
	Code:     "InfrastructureNotReady",
	Headline: "its infrastructure is not ready",
	Meaning:  "The Cluster's infrastructure, such as its network or load balancer, is not ready. No Machine starts before it has been.",
	Detection: "The Cluster's `InfrastructureReady` condition is False, and the object that it names gives the reason. " +
		"One that only waits for a hosted control plane, as Cozystack's does, is not reported until that is up.",
	Action: "Clear what the infrastructure object's conditions name, and check that its provider's controller runs.",
	Case: on(needs.Provisioned, func(f *Finding, t *facts.Tenant) {
		ref := t.Cluster.OrZero().InfraRef
		f.Await("%s to be ready", ref)
		if t.Infrastructure.IsAbsent() {
			f.Say("The Cluster names %s, which does not exist.", ref)
			f.Reapply(&facts.Pool{})
			return
		}
		f.Say("%s is not ready: %s.", ref, f.Cause.Message)
		sawConditions(f, ref, t.Infrastructure.OrZero().Failing...)
		f.Look("Read its conditions and Events, and the log of its provider.", f.Describe(ref))
	}),
}

func sawConditions(f *Finding, ref facts.Ref, conditions ...facts.Condition) {
	for _, condition := range conditions {
		f.Saw(ref, condition.Field(), condition.Text())
	}
}

var adminCertificateExpired = Rule{
	Code:      "AdminCertificateExpired",
	Headline:  "its admin certificate has expired",
	Meaning:   "The client certificate in the tenant's kubeconfig has expired. Nothing that uses it gets in: not Cluster API, not Flux, and not this plugin.",
	Detection: "The tenant does not answer, or Cluster API's probe fails, and the certificate in the kubeconfig Secret is past its end.",
	Action:    "Have the control plane's provider issue a new kubeconfig, and find out why it did not do so in time.",
	Case: on(needs.Authenticates, func(f *Finding, credential facts.Credential) {
		f.Say("The client certificate in %s expired %s ago, so nothing that uses it gets into the tenant.", credential.Secret, f.Age(credential.Expires))
		renewKubeconfig(f, credential.Secret)
	}),
}

func renewKubeconfig(f *Finding, secret facts.Ref) {
	f.Next("If the control plane's provider made this Secret and is running, delete it. The provider then writes a new one. "+
		"A kubeconfig that you supplied yourself would be lost.", f.Run("delete", secret))
	f.Advise("Then restart the Pods that mount it, and replace any copy of it.")
}

var clusterAPIDisconnected = Rule{
	Code:      "ClusterAPIDisconnected",
	Headline:  "Cluster API cannot reach it",
	Meaning:   "The tenant's API is up, and Cluster API cannot reach it. It can match no Node, drain none, and replace no dead worker.",
	Detection: "The Cluster's `RemoteConnectionProbe` condition is False, while the tenant answers this plugin or its control plane's Pods are ready.",
	Action:    "Check the way from Cluster API's controller to the address in Secret `<cluster>-kubeconfig`, and that Secret itself.",
	Case: on(needs.Connected, func(f *Finding, t *facts.Tenant) {
		f.Say("Cluster API cannot reach the tenant, so it matches no Node, drains none and replaces no dead worker. It says: %s.", f.Cause.Message)
		f.Await("Cluster API to connect to the tenant")
		f.Look("Find Cluster API's controller. Its log has the connection's error.",
			f.Everywhere(t.ClusterRef, "get", "pods", "-A", "-l", "cluster.x-k8s.io/provider=cluster-api"))
		policies := "networkpolicies"
		// Cozystack's are all Cilium's. Elsewhere kubectl may not know those kinds.
		if r := f.Entry.Release; r != nil && r.IsApp {
			policies += ",ciliumnetworkpolicies,ciliumclusterwidenetworkpolicies"
		}
		f.Look("Check that no network policy keeps it from the tenant's API.", f.Kubectl(t.ClusterRef, "get", policies))
	}),
}

var credentialUnusable = on(needs.HoldsCredential, func(f *Finding, credential facts.Credential) {
	if credential.Expires.IsZero() {
		f.Say("%s, through which it connects, does not exist.", credential.Secret)
		f.Next("Check that the control plane's provider runs. It writes that Secret.",
			f.Everywhere(credential.Secret, "get", "deployments", "-A", "-l", "cluster.x-k8s.io/provider"))
		return
	}
	f.Say("The client certificate in %s, through which it connects, expired at %s.", credential.Secret, facts.Timestamp(credential.Expires))
	renewKubeconfig(f, credential.Secret)
})

var planeMachineFails = on(needs.MachineWorks, func(f *Finding, machine *facts.Worker) {
	// A control plane's own message may quote its Machines'.
	if !strings.Contains(f.Summary, machine.Ref.Name) || !strings.Contains(f.Summary, f.Cause.Message) {
		f.Say("Its %s does not work: %s.", machine.Ref, f.Cause.Message)
	}
	culprit := machine.Ref
	if machine.InfraReady.IsUnmet() && !machine.BootstrapReady.IsUnmet() {
		culprit = cmp.Or(machine.InfraRef, culprit)
	}
	f.Next("Read its conditions and Events.", f.Describe(culprit))
})
