package needs_test

import (
	"testing"
	"time"

	"cozy-diagnose/internal/facts"
)

func (f *tenantFacts) worker() *facts.Worker { return f.pool.Workers[0] }

func validToken() facts.Token {
	return facts.Token{ID: "abcdef", SecretRef: tenantRef("", "Secret", "bootstrap-token-abcdef"), Secret: facts.Known(facts.TokenSecret{})}
}

// silentWorker is a kubeadm worker for which all holds up to its kubelet's first call.
func silentWorker(f *tenantFacts) {
	f.Nodes, f.Signatures = facts.Known[[]facts.Node](nil), facts.Known([]string{"abcdef"})
	f.MayRequest, f.AutoApproval = facts.Known(facts.Binding{}), facts.Known(facts.Binding{})
	*f.worker() = facts.Worker{
		Ref: tenantRef(clusterAPI, "Machine", "w"), Created: longAgo, Bootstrap: facts.BootstrapKubeadm, Provisioned: true, ProviderID: "metal://w",
		ConfigRef: tenantRef("bootstrap."+clusterAPI, "KubeadmConfig", "w"), InfraRef: tenantRef("infrastructure."+clusterAPI, "MetalMachine", "w"),
		Config: facts.Known(facts.JoinConfig{Token: validToken()}), VM: facts.Known(facts.VM{Running: true}),
		Node: facts.Absent[facts.Node](), Request: facts.Absent[facts.CertificateRequest](),
	}
}

func withoutData(f *tenantFacts) {
	f.worker().Data, f.worker().Provisioned = facts.Absent[struct{}](), false
}

func withoutVM(f *tenantFacts) {
	ref := f.worker().InfraRef
	f.worker().VM = facts.Known(facts.VM{Stall: facts.Stall{Ref: ref, Faulty: true, Problem: &facts.Problem{Object: ref}}})
}

func lostToken(f *tenantFacts) {
	lost := validToken()
	lost.Secret = facts.Absent[facts.TokenSecret]()
	f.worker().Config = facts.Known(facts.JoinConfig{Token: lost})
}

func asking(request facts.CertificateRequest) tenantEdit {
	return func(f *tenantFacts) {
		request.Ref, request.Created = tenantRef("", "CertificateSigningRequest", "csr"), anHourAgo
		if f.Requests = facts.Known([]facts.CertificateRequest{request}); request.NodeName == "w" {
			f.worker().Request = facts.Known(request)
		}
	}
}

func registered(node facts.Node) tenantEdit {
	return func(f *tenantFacts) {
		node.Ref = facts.Ref{Kind: "Node", Name: "w"}
		f.worker().Node = facts.Known(node)
	}
}

func withoutApproval(f *tenantFacts) { f.AutoApproval = facts.Absent[facts.Binding]() }
func withoutGrant(f *tenantFacts)    { f.MayRequest = facts.Absent[facts.Binding]() }

func TestAWorkerWaitsAtTheFirstLinkThatItHasNotPassed(t *testing.T) {
	checkTenantEdges(t, []tenantEdge{
		{"Joined > KubeletCalled", unchanged, silentWorker},
		{"Joined > KubeletCalled?", silentWorker, func(f *tenantFacts) { f.worker().VM = facts.Unknown[facts.VM]("forbidden") }},
		{"Joined > Serves", silentWorker, planeDown},
		{"Joined > HasData", silentWorker, withoutData},
		{"Joined > Unpaused", allOf(silentWorker, withoutData), clusterPaused},
		{"HasData > Works", allOf(silentWorker, withoutData), controllerDown("bootstrap-kubeadm")},
		{"Joined > Runs", silentWorker, withoutVM},
		{"Joined > Runs", allOf(silentWorker, planeDown), withoutVM},
		{"Runs > Works", silentWorker, withoutVM},
		{"Joined > Runs?", allOf(silentWorker, withoutVM), func(f *tenantFacts) {
			f.worker().VM = facts.Known(facts.VM{Stall: f.worker().VM.OrZero().Stall, Unread: "not saved"})
		}},
		{"Works > Works", allOf(silentWorker, withoutVM), controllerDown("infrastructure-metal")},
		{"Works > Works", allOf(silentWorker, controllerDown("infrastructure-hetzner"), withoutVM), func(f *tenantFacts) {
			f.worker().InfraRef.Kind = "HCloudMachine"
			withoutVM(f)
		}},
		{"Joined > HoldsToken", silentWorker, lostToken},
		{"Joined > Signed", silentWorker, func(f *tenantFacts) { f.Signatures = facts.Absent[[]string]() }},
		{"Joined > Signed", silentWorker, func(f *tenantFacts) { f.Signatures = facts.Known([]string{"others"}) }},
		{"Joined > KubeletCalled", func(f *tenantFacts) {
			silentWorker(f)
			f.Signatures = facts.Known[[]string](nil)
		}, func(f *tenantFacts) { f.Signatures = facts.Unknown[[]string]("not saved") }},
	})
}

func TestACertificateWaitsForItsBindings(t *testing.T) {
	pending := asking(facts.CertificateRequest{NodeName: "w"})
	denied := asking(facts.CertificateRequest{NodeName: "w", Denied: facts.Condition{Status: "True"}})
	idle := func(f *tenantFacts) {
		f.pool.Bootstrap, f.MayRequest, f.AutoApproval = facts.BootstrapKubeadm, facts.Known(facts.Binding{}), facts.Known(facts.Binding{})
	}
	checkTenantEdges(t, []tenantEdge{
		{"warning MayRequest", idle, withoutGrant},
		{"warning AutoApproves", idle, withoutApproval},
		{"warning AutoApproves?", idle, func(f *tenantFacts) { f.AutoApproval = facts.Unknown[facts.Binding]("forbidden") }},
		{"Joined > MayRequest", silentWorker, withoutGrant},
		{"Joined > AutoApproves", silentWorker, withoutApproval},
		{"Joined > Approved", silentWorker, pending},
		{"Joined > Approved", silentWorker, asking(facts.CertificateRequest{NodeName: "localhost"})},
		{"Approved > AutoApproves", allOf(silentWorker, pending), withoutApproval},
		{"Approved > AutoApproves", allOf(silentWorker, withoutApproval, denied), pending},
		{"Joined > Issued", allOf(silentWorker, pending), asking(facts.CertificateRequest{NodeName: "w", Approved: facts.Condition{Status: "True"}})},
	})
}

func TestANodeWaitsOnlyForPodsThatServeIt(t *testing.T) {
	systemPod := func(node string, perNode bool) facts.Fact[facts.Pods] {
		pod := crashingPod("agent")
		pod.Node, pod.PerNode = node, perNode
		return facts.Known(facts.Pods{pod})
	}
	cni := func(node string, perNode bool) tenantEdit {
		return func(f *tenantFacts) { f.NetworkPods = systemPod(node, perNode) }
	}
	cloudController := func(f *tenantFacts) { f.CloudPods = systemPod("other", true) }
	unready := func(lacksNetwork bool) tenantEdit {
		return allOf(silentWorker, registered(facts.Node{Ready: falseCondition("Ready", "no"), LacksNetwork: lacksNetwork}), func(f *tenantFacts) { f.worker().NodeName = "w" })
	}
	agreeing := allOf(silentWorker, registered(facts.Node{ProviderID: "metal://w"}))
	checkTenantEdges(t, []tenantEdge{
		{"Joined > Matched", silentWorker, registered(facts.Node{})},
		{"Joined > Matched", silentWorker, func(f *tenantFacts) { f.StrayNodes = []facts.Node{{Created: tenantNow.Add(-time.Minute)}} }},
		{"Joined > Unpaused", agreeing, clusterPaused},
		{"Matched > Connected", agreeing, probeFails},
		{"Matched > Works", agreeing, controllerDown("cluster-api")},
		{"Matched > Works", allOf(silentWorker, registered(facts.Node{})), controllerDown("infrastructure-metal")},
		{"Matched > Works", allOf(silentWorker, cloudController, registered(facts.Node{})), registered(facts.Node{Uninitialized: true})},
		{"Joined > NodeReady", silentWorker, unready(false)},
		{"NodeReady > Works", allOf(cni("w", true), unready(false)), unready(true)},
		{"NodeReady > Works", allOf(unready(true), cni("other", true)), cni("w", true)},
		{"NodeReady > Works", allOf(unready(true), cni("other", true)), cni("other", false)},
	})
}
