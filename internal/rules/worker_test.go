package rules_test

import (
	"testing"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

func groupOf(joining facts.Joining, w facts.Worker) needs.WorkerGroup {
	if w.Ref.IsZero() {
		w.Ref = tenantRef("Machine", "w1")
	}
	return needs.WorkerGroup{Tenant: &facts.Tenant{Joining: joining}, Pool: &facts.Pool{}, Workers: []*facts.Worker{&w}}
}

func TestSentencesOnAVM(t *testing.T) {
	group := groupOf(facts.Joining{}, facts.Worker{})
	stalled := func(vm facts.VM) *cause.Need {
		return tenantNeed(needs.Runs, groupOf(facts.Joining{}, facts.Worker{VM: facts.Known(vm)}))
	}
	checkTenantCases(t, []tenantCase{
		{tenantNeed(needs.HasData, group), "BootstrapDataMissing", "No bootstrap data exists for Machine w1", "has written none"},
		{stalled(facts.VM{Stall: facts.Stall{Step: facts.AtDisk}}), "VMDiskNotReady", "the disk is not ready", ""},
		{stalled(facts.VM{Stall: facts.Stall{Step: facts.AtHost}}), "VMUnschedulable", "no host can take the VM", ""},
		{stalled(facts.VM{}), "VMNotRunning", "the VM is not running", ""},
		{stalled(facts.VM{Failures: 4}), "VMNotRunning", "keeps failing: 4 times", ""},
	})
}

func TestSentencesOnAToken(t *testing.T) {
	use := func(held facts.Token) *cause.Need {
		held.ID = "abcdef"
		return tenantNeed(needs.Admits, &needs.TokenUse{Token: held, Tenant: &facts.Tenant{}, Waiting: []needs.WorkerGroup{groupOf(facts.Joining{}, facts.Worker{})}})
	}
	holding := func(config facts.JoinConfig) needs.WorkerGroup {
		config.Token.ID = "abcdef"
		return groupOf(facts.Joining{}, facts.Worker{Config: facts.Known(config)})
	}
	signs := facts.Token{Secret: facts.Known(facts.TokenSecret{Signs: true})}
	expired := facts.Known(facts.TokenSecret{Faults: []facts.TokenFault{{Field: "expiration", Problem: "passed"}}})
	release := &facts.Release{Ref: tenantRef("HelmRelease", "shop"), Unsettled: facts.NothingUnsettled}
	hook := facts.Hook{Ref: tenantRef("Job", "token")}
	checkTenantCases(t, []tenantCase{
		{use(facts.Token{Replaced: true}), "BootstrapTokenStale", "Workers are given token abcdef", "delete machine w1"},
		{use(facts.Token{Secret: facts.Absent[facts.TokenSecret]()}), "BootstrapTokenMissing", "Workers present token abcdef", "diagnose again"},
		{use(facts.Token{Secret: expired}), "BootstrapTokenInvalid", "expiration passed", "diagnose again"},
		{use(facts.Token{Malformed: true}), "BootstrapTokenInvalid", "no Secret can admit it", "Correct bootstrapToken"},
		{tenantNeed(needs.HoldsToken, holding(facts.JoinConfig{})), "KubeadmTokenLost", "none will be made again", "compare the clocks"},
		{tenantNeed(needs.HoldsToken, holding(facts.JoinConfig{RenewedInstead: "ghijkl"})), "KubeadmTokenLost", "holds token abcdef, and Cluster API renews another, ghijkl", "delete machine"},
		{tenantNeed(needs.Signed, holding(facts.JoinConfig{Token: signs})), "KubeadmTokenUnsigned", "has no jws-kubeconfig-abcdef", "bootstrapsigner"},
		{tenantNeed(needs.Signed, holding(facts.JoinConfig{})), "KubeadmTokenUnsigned", "does not allow signing", "usage-bootstrap-signing"},
		{tenantNeed(needs.HookRan, needs.UnrunHook{Hook: hook, Of: release, BehindOldWait: true}), "HookBehindWait", "The one that is running still waits", ""},
		{tenantNeed(needs.HookRan, needs.UnrunHook{Hook: hook, Of: release, Unreached: true}), "HookNeverReached", "fails before Helm reaches hook Job token", ""},
		{tenantNeed(needs.TokenWritten, facts.Job{Ref: hook.Ref, Failed: facts.Condition{Status: "True"}}), "TokenJobFailed", "which writes the token, failed", ""},
		{tenantNeed(needs.HasTokenJob, needs.NoTokenJob{Release: release}), "TokenJobGone", "Its hooks are off", ""},
		{tenantNeed(needs.UpgradeSafe, release), "WaitPrecedesToken", "could deadlock it", "disableWait"},
	})
}

func TestSentencesOnACertificate(t *testing.T) {
	talos := facts.Joining{Convention: facts.ByTalos, TokenGroup: "system:bootstrappers:nodes", AutoApproval: facts.Known(facts.Binding{})}
	group := groupOf(talos, facts.Worker{})
	request := facts.CertificateRequest{Ref: tenantRef("CertificateSigningRequest", "csr-1"), NodeName: "w1"}
	denied := request
	denied.Denied.Status = "True"
	requests := func(waiting ...facts.CertificateRequest) needs.Requests {
		return needs.Requests{WorkerGroup: group, Waiting: waiting}
	}
	kubeadm := func(signatures facts.Fact[[]string]) *cause.Need {
		return tenantNeed(needs.KubeletCalled, groupOf(facts.Joining{Signatures: signatures}, facts.Worker{Bootstrap: facts.BootstrapKubeadm}))
	}
	checkTenantCases(t, []tenantCase{
		{tenantNeed(needs.MayRequest, group.Tenant), "BootstrapRBACMissing", "system-bootstrap-node-bootstrapper", "--group=system:bootstrappers:nodes"},
		{tenantNeed(needs.AutoApproves, requests()), "CSRNotApproved", "system-bootstrap-approve-node-client-csr", "create clusterrolebinding"},
		{tenantNeed(needs.AutoApproves, requests(request, request)), "CSRNotApproved", "holds up 2 requests", "approve csr-1 csr-1"},
		{tenantNeed(needs.Approved, requests(request)), "CSRNotApproved", "the approver is not running", "approve csr-1"},
		{tenantNeed(needs.Approved, requests(denied)), "CSRNotApproved", "It was denied", "Find the person"},
		{tenantNeed(needs.Issued, requests(request)), "CSRNotIssued", "nothing has signed it", "signer"},
		{tenantNeed(needs.KubeletCalled, group), "WorkerSilent", "no kubelet has asked", "console"},
		{tenantNeed(needs.Signed, groupOf(facts.Joining{Signatures: facts.Absent[[]string]()}, facts.Worker{})),
			"KubeadmTokenUnsigned", "kube-public/cluster-info does not exist", "Bring it back"},
		{kubeadm(facts.Unknown[[]string]("not saved")), "WorkerSilent", "the VM runs", "which was not read"},
	})
}

func TestSentencesOnANode(t *testing.T) {
	mismatch := func(infraKind string, node facts.Node, cloud facts.Fact[facts.Pods]) *cause.Need {
		group := groupOf(facts.Joining{CloudPods: cloud}, facts.Worker{ProviderID: "metal://w1", InfraRef: tenantRef(infraKind, "w1")})
		return tenantNeed(needs.Matched, needs.Mismatch{WorkerGroup: group, Node: node})
	}
	unready := func(machine facts.Ref, node facts.Fact[facts.Node]) *cause.Need {
		return tenantNeed(needs.NodeReady, groupOf(facts.Joining{NetworkPods: facts.Known[facts.Pods](nil)}, facts.Worker{Ref: machine, Node: node}))
	}
	var unread facts.Fact[facts.Pods]
	none, tainted := facts.Known[facts.Pods](nil), facts.Node{Uninitialized: true}
	checkTenantCases(t, []tenantCase{
		{mismatch("KubevirtMachine", tainted, none), "ProviderIDMismatch", "nothing is setting", "Check that name"},
		{mismatch("MetalMachine", tainted, none), "ProviderIDMismatch", "No Pod in the tenant is named like one", "Install"},
		{mismatch("MetalMachine", tainted, unread), "ProviderIDMismatch", "leaves that to a cloud controller", "is installed and runs"},
		{mismatch("MetalMachine", facts.Node{}, unread), "ProviderIDMismatch", "does not ask a cloud controller", "--provider-id"},
		{mismatch("MetalMachine", facts.Node{ProviderID: "k3s://w1"}, unread), "ProviderIDMismatch", "is k3s://w1", "delete machine"},
		{mismatch("MetalMachine", facts.Node{ProviderID: "metal://w1"}, unread), "ProviderIDMismatch", "The providerIDs agree", "reaches the tenant"},
		{unready(facts.Ref{}, facts.Absent[facts.Node]()), "NodeNotReady", "has been deleted", "without a providerID"},
		{unready(facts.Ref{}, facts.Known(facts.Node{Ready: facts.Condition{Message: "PLEG is not healthy"}})), "NodeNotReady", "It says: PLEG", "deletes their VMs"},
		{unready(facts.Ref{}, facts.Known(facts.Node{LacksNetwork: true})), "NodeNotReady", "No Pod of a common network plugin", "get daemonsets"},
		{unready(tenantRef("MachinePool", "spot"), facts.Absent[facts.Node]()), "NodeNotReady", "1 instance of MachinePool spot", "replace those instances"},
	})
}
