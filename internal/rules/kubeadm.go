package rules

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var kubeadmTokenLost = Rule{
	Code:     "KubeadmTokenLost",
	Headline: "a worker's token is gone",
	Meaning:  "A kubeadm Machine has not joined, and its own short-lived token is gone. Cluster API never makes another.",
	Detection: "The token in the Machine's bootstrap data, which is the one that the guest holds, has no valid Secret in the tenant. " +
		"Where the data is not legible, the KubeadmConfig's is judged. For a Machine that has joined that is normal, and is not reported.",
	Action: "Replace the Machine. If new tokens vanish at once, compare the clocks: the tenant deletes a token that a slow management clock has dated in its past.",
	Case:   on(needs.HoldsToken, explainLostToken),
}

func explainLostToken(f *Finding, group needs.WorkerGroup) {
	w := group.Oldest()
	config := w.Config.OrZero()
	sayOfWorkers(f, group, "The tenant does not hold a valid kubeadm token for %s, and none will be made again.", "a valid token for %s")
	if f.hasDeeperCause {
		offerReplacement(f, group, "Only once that controller runs, replace the Machines that never joined. Until then a new one gets no bootstrap data.")
		return
	}
	offerReplacement(f, group, "Replace the Machines that never joined. Each new one gets a new token.")
	if config.RenewedInstead == "" {
		f.Advise("If the new tokens vanish too, compare the clocks: with a slow management clock, each is deleted as expired at once.")
		return
	}
	f.Say("The guest holds token %s, and Cluster API renews another, %s.", config.Token.ID, config.RenewedInstead)
	for _, alike := range group.Workers {
		f.Saw(alike.DataRef, "discovery.bootstrapToken.token", "id "+alike.Token().ID)
	}
	f.Saw(w.ConfigRef, "spec.joinConfiguration.discovery.bootstrapToken.token", "id "+config.RenewedInstead)
}

var kubeadmTokenUnsigned = Rule{
	Code:     "KubeadmTokenUnsigned",
	Headline: "a worker's token is not signed",
	Meaning:  "A kubeadm worker's token is valid, but the tenant has not signed `cluster-info` with it, so `kubeadm join` never gets past discovery.",
	Detection: "The worker has asked for no certificate, and ConfigMap `kube-public/cluster-info` is missing, or has no key `jws-kubeconfig-<id>` for its token. " +
		"The signature itself is not verified.",
	Action: "Have the tenant's controller-manager run its `bootstrapsigner`, which is off unless `--controllers` names it.",
	Case:   on(needs.Signed, explainUnsigned),
}

func explainUnsigned(f *Finding, group needs.WorkerGroup) {
	t, held := group.Tenant, group.Oldest().Token()
	const replace = "replace the Machines that still do not join: kubeadm gives up after five minutes."
	untrusted := "For %s, kubeadm cannot trust the tenant: " + t.ClusterInfoRef().Full()
	if t.Signatures.IsAbsent() {
		sayOfWorkers(f, group, untrusted+" does not exist.", "cluster-info to be created for %s")
		f.Advise("Bring it back. Kamaji makes it for a control plane that it hosts. On a control-plane Machine, kubeadm's bootstrap-token phase does.")
		offerReplacement(f, group, "Then "+replace)
		return
	}
	sayOfWorkers(f, group, untrusted+" has no "+needs.SignatureKey(held)+".", "the tenant to sign cluster-info for %s")
	for _, alike := range group.Workers {
		f.Saw(t.ClusterInfoRef(), "data["+needs.SignatureKey(alike.Token())+"]", "not set")
	}
	if held.Secret.OrZero().Signs {
		f.Next("Check that the tenant's controller-manager runs, and that its --controllers flag names bootstrapsigner. * does not include it.",
			controlPlaneLog(f, t, "kube-controller-manager"))
	} else {
		f.Say("The token's Secret does not allow signing.")
		f.Saw(held.SecretRef, "usage-bootstrap-signing", `is not "true"`)
		for _, w := range group.Workers {
			f.Next("Allow it.", f.Patch(w.Token().SecretRef, `{"stringData":{"usage-bootstrap-signing":"true"}}`))
		}
	}
	offerReplacement(f, group, "Once tokens are signed, "+replace)
}

var waitPrecedesToken = Rule{
	Code:     "WaitPrecedesToken",
	Headline: "an upgrade could deadlock it",
	Meaning: "A note, and no fault. The upgrade to Talos workers could deadlock this tenant, if its chart makes their token in a hook. " +
		"That upgrade often goes through.",
	Detection: "A Cozystack Kubernetes app has kubeadm workers and no Talos pool, and its release lacks `upgrade.disableWait`.",
	Action:    "Before the platform upgrade, set `disableWait` for install and upgrade. Check it again after any update of the app, and after the upgrade's migrations.",
	Case: on(needs.UpgradeSafe, func(f *Finding, r *facts.Release) {
		f.Say("Helm's wait is on, and the tenant has no Talos token yet. An upgrade to a chart that makes the token in a hook could deadlock it.")
		f.Advise("If the app is on version v1.30, or its nodeGroups lack md0, change that first. Otherwise the upgrade's migrations do, which erases the patch below.")
		f.Edit("Before the platform upgrade, turn Helm's wait off. On a Ready release that starts no Helm action.", r, disableWait)
		f.Next("Check again once the upgrade's migrations have run.", f.Shell.Plugin(r.Ref))
	}),
}
