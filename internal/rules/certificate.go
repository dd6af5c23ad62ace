package rules

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var bootstrapRBACMissing = Rule{
	Code:      "BootstrapRBACMissing",
	Headline:  "new workers may not ask for certificates",
	Meaning:   "A bootstrap token authenticates, but its group may not request certificates.",
	Detection: "No ClusterRoleBinding in the tenant gives the tokens' group `system:node-bootstrapper` or an equal role. Kamaji does not restore a deleted one.",
	Action:    "Create the binding again. kubeadm and Kamaji call it `kubeadm:kubelet-bootstrap`, and Talos `system-bootstrap-node-bootstrapper`.",
	Case: on(needs.MayRequest, func(f *Finding, t *facts.Tenant) {
		explainMissingBinding(f, t, facts.RequestGrant, "Bootstrap tokens may not request certificates")
	}),
}

func explainMissingBinding(f *Finding, t *facts.Tenant, grant facts.Grant, effect string) {
	binding := t.BindingRef(grant)
	f.Say("%s: the tenant lacks %s.", effect, binding)
	f.Await("the control plane's provider to create %s", binding)
	f.Next("Create the binding in the tenant. If one of that name exists with other contents, delete it first.",
		f.Kubectl(binding, "create", "clusterrolebinding", binding.Name, "--clusterrole="+string(grant),
			"--group="+t.TokenGroup))
}

var csrNotApproved = Rule{
	Code:     "CSRNotApproved",
	Headline: "new workers' certificates are not approved",
	Meaning:  "A kubelet has asked for its client certificate, and the request is not approved, or the next one will not be.",
	Detection: "The newest client-certificate request whose common name is the Machine's Node is pending or denied. " +
		"`kubelet-serving` requests block nothing and are ignored. A missing approval binding is reported at once, even with no worker waiting.",
	Action: "Restore the binding `kubeadm:node-autoapprove-bootstrap` if it is missing. Otherwise look at the tenant's controller-manager.",
	Case: firstOf(
		on(needs.AutoApproves, explainNoApproval),
		on(needs.Approved, explainUnapproved),
	),
}

func explainNoApproval(f *Finding, requests needs.Requests) {
	t := requests.Tenant
	explainMissingBinding(f, t, facts.ApprovalGrant, "New workers' certificate requests are not approved")
	if len(requests.Waiting) == 0 {
		if t.WorkersSettled() {
			f.Say("The cluster works today, and cannot grow.")
		}
		return
	}
	first := requests.Waiting[0]
	f.About(first.Ref)
	f.Say("It holds up %s, the oldest from %s.", Count(len(requests.Waiting), "request"), first.NodeName)
	f.Saw(first.Ref, "status.conditions", "none")
	offerApproval(f, requests.Waiting)
}

func explainUnapproved(f *Finding, requests needs.Requests) {
	t, first := requests.Tenant, requests.Waiting[0]
	whose := "Node " + first.NodeName + ", which is no current Machine's name"
	if len(requests.Workers) > 0 {
		whose = machines(requests.WorkerGroup)
	}
	f.Say("For %s, the certificate request is not approved.", whose)
	f.Await("approval of the certificate request of %s", whose)
	sawMachines(f, requests.WorkerGroup)
	if first.Denied.IsTrue() {
		f.Say("It was denied, which the built-in approver never does.")
		f.Next("Find the person or the approver that denies kubelets' requests.", f.Describe(first.Ref))
		return
	}
	if t.AutoApproval.IsPresent() {
		f.Say("The binding for that exists, so the approver is not running, or the request is not in the form that it accepts.")
	}
	offerControllerManager(f, t, "approver")
	offerApproval(f, requests.Waiting)
}

func offerApproval(f *Finding, waiting []facts.CertificateRequest) {
	names := facts.MapSlice(waiting, func(request facts.CertificateRequest) string { return request.Ref.Name })
	approve := append([]string{"certificate", "approve"}, names...)
	f.Next("Approve what is waiting, once you have checked that it comes from these workers.", f.Kubectl(waiting[0].Ref, approve...))
}

func offerControllerManager(f *Finding, t *facts.Tenant, role string) {
	f.Look("Read the log of the tenant's controller-manager, which is the "+role+".", controlPlaneLog(f, t, "kube-controller-manager"))
}

// controlPlaneLog is empty unless the control plane runs in Kamaji's Pods.
func controlPlaneLog(f *Finding, t *facts.Tenant, container string) string {
	plane := t.ControlPlaneRef()
	if plane.Kind != "KamajiControlPlane" {
		return ""
	}
	return f.Kubectl(plane, "logs", "-l", "kamaji.clastix.io/name="+plane.Name, "-c", container, "--tail=50")
}

var csrNotIssued = Rule{
	Code:      "CSRNotIssued",
	Headline:  "a worker's certificate is not signed",
	Meaning:   "A kubelet's request is approved, and no certificate has been signed.",
	Detection: "The request is Approved and has no `status.certificate`, or is marked Failed.",
	Action:    "Look at the tenant's controller-manager, which signs with the cluster's CA.",
	Case: on(needs.Issued, func(f *Finding, requests needs.Requests) {
		sayOfWorkers(f, requests.WorkerGroup, "For %s, the certificate request is approved, and nothing has signed it.", "the certificate of %s to be signed")
		offerControllerManager(f, requests.Tenant, "signer")
	}),
}
