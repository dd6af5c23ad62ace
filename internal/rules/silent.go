package rules

import (
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var workerSilent = Rule{
	Code:     "WorkerSilent",
	Headline: "a worker's kubelet never contacts the cluster",
	Meaning:  "The VM runs, the token is right and may request certificates, yet no kubelet has come. The fault is in the guest or its network.",
	Detection: "Every earlier link was read and holds, and the tenant has no Node and no open request for the Machine. The endpoint, " +
		"Service address and CA frozen into its bootstrap data and template are compared with the live ones. " +
		"A webhook of the tenant that covers Nodes, fails closed and has no ready Pod is named. A managed pool's instances need no token.",
	Action: "If a frozen value is out of date, have the template and the Machines made again. Otherwise watch the guest's console for DNS, time sync and registry access.",
	Case:   on(needs.KubeletCalled, explainSilence),
}

func explainSilence(f *Finding, group needs.WorkerGroup) {
	t, pool, w := group.Tenant, group.Pool, group.Oldest()
	config := w.Config.OrZero()
	f.Await("%s to boot and join", machines(group))
	switch {
	case w.Managed || f.hasDeeperCause:
		f.Say("For %s, the VM runs, and no Node has registered.", machines(group))
		sawMachines(f, group)
		f.Look("Read what the provider and its cloud say of the instances. Check their identity's access to the cluster, "+
			"and their way to its API.", f.Describe(w.InfraRef))
		return
	case w.Request.IsPresent():
		f.Say("For %s, the kubelet was issued its certificate, and has registered no Node.", machines(group))
		f.Next("Check that no admission webhook of the tenant denies Nodes.",
			f.Kubectl(facts.Ref{ClusterID: t.ClusterID}, "get", webhookKinds))
	default:
		f.Say("For %s, the VM runs and token %s is good, yet no kubelet has asked for a certificate.", machines(group), config.Token.ID)
	}
	drift := needs.Outdated(t.Endpoint, config)
	if len(drift) > 0 {
		f.Reason("BootstrapDataOutdated")
		f.Say("The bootstrap data is out of date: %s.", strings.Join(drift, "; "))
	}
	sawMachines(f, group)
	if templateDrift := needs.Outdated(t.Endpoint, pool.Template.OrZero().Config.OrZero()); len(templateDrift) > 0 {
		f.Saw(pool.TemplateRef, "", strings.Join(templateDrift, "; "))
		replaceTemplate(f, pool)
	}
	if len(drift) > 0 {
		f.Saw(w.DataRef, "", strings.Join(drift, "; "))
		offerReplacement(f, group, replaceUnjoined)
		return
	}
	if checked := needs.Compared(t.Endpoint, config); len(checked) > 0 {
		f.Saw(w.DataRef, "", "still current: "+strings.Join(checked, ", "))
	}
	if w.Bootstrap == facts.BootstrapKubeadm && !w.Request.IsPresent() && t.Signatures.IsUnknown() {
		f.Next("Check that cluster-info, which was not read, has a jws-kubeconfig key for the token.", f.Describe(t.ClusterInfoRef()))
	}
	offerGuest(f, t, w)
}

const replaceUnjoined = "Replace the Machines that never joined, since their bootstrap data is never rewritten."

func replaceTemplate(f *Finding, pool *facts.Pool) {
	f.Next("The template is out of date and immutable. Remove it. No Machine can be made until it is back.", f.Run("delete", pool.TemplateRef))
	makeTemplateAgain(f, pool)
}

func offerGuest(f *Finding, t *facts.Tenant, w *facts.Worker) {
	console := ""
	if w.OnKubeVirt() {
		console = f.Shell.Run("virtctl", w.InfraRef.Namespace, "console", w.InfraRef.Name)
	}
	f.Look("Watch the guest's console for DNS failures, a wait for time sync (NTP), or a kubelet image that the registry does not serve. "+
		"It may show only what is printed after you attach.", console)
	if log := controlPlaneLog(f, t, "talos-csr-signer"); w.Bootstrap == facts.BootstrapTalos && log != "" {
		f.Look(`Read the signer's log. "Certificate signed" for this worker shows that it boots and reaches the control plane.`, log)
	}
}
