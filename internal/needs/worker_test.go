package needs_test

import (
	"testing"
	"time"

	"cozy-diagnose/internal/facts"
)

func (f *clFacts) worker() *facts.Worker { return f.pool.Workers[0] }

func validToken() facts.Token {
	return facts.Token{ID: "abcdef", SecretRef: clRef("", "Secret", "bootstrap-token-abcdef"), Secret: facts.Known(facts.TokenSecret{})}
}

// silentWorker is a kubeadm worker for which all holds up to its kubelet's first call.
func silentWorker(f *clFacts) {
	f.Nodes, f.Signatures = facts.Known[[]facts.Node](nil), facts.Known([]string{"abcdef"})
	f.MayRequest, f.AutoApproval = facts.Known(facts.Binding{}), facts.Known(facts.Binding{})
	*f.worker() = facts.Worker{
		Ref: clRef(clAPI, "Machine", "w"), Created: clLong, Bootstrap: facts.BootstrapKubeadm, Provisioned: true, ProviderID: "metal://w",
		ConfigRef: clRef("bootstrap."+clAPI, "KubeadmConfig", "w"), InfraRef: clRef("infrastructure."+clAPI, "MetalMachine", "w"),
		Config: facts.Known(facts.JoinConfig{Token: validToken()}), VM: facts.Known(facts.VM{Running: true}),
		Node: facts.Absent[facts.Node](), Request: facts.Absent[facts.CertificateRequest](),
	}
}

func withoutData(f *clFacts) {
	f.worker().Data, f.worker().Provisioned = facts.Absent[struct{}](), false
}

func withoutVM(f *clFacts) {
	ref := f.worker().InfraRef
	f.worker().VM = facts.Known(facts.VM{Stall: facts.Stall{Ref: ref, Faulty: true, Problem: &facts.Problem{Object: ref}}})
}

func lostToken(f *clFacts) {
	lost := validToken()
	lost.Secret = facts.Absent[facts.TokenSecret]()
	f.worker().Config = facts.Known(facts.JoinConfig{Token: lost})
}

func asking(request facts.CertificateRequest) clEdit {
	return func(f *clFacts) {
		request.Ref, request.Created = clRef("", "CertificateSigningRequest", "csr"), clHour
		if f.Requests = facts.Known([]facts.CertificateRequest{request}); request.NodeName == "w" {
			f.worker().Request = facts.Known(request)
		}
	}
}

func registered(node facts.Node) clEdit {
	return func(f *clFacts) {
		node.Ref = facts.Ref{Kind: "Node", Name: "w"}
		f.worker().Node = facts.Known(node)
	}
}

func withoutApproval(f *clFacts) { f.AutoApproval = facts.Absent[facts.Binding]() }
func withoutGrant(f *clFacts)    { f.MayRequest = facts.Absent[facts.Binding]() }

func TestAWorkerWaitsAtTheFirstLinkThatItHasNotPassed(t *testing.T) {
	clCheck(t, []clCase{
		{"Joined > KubeletCalled", clAsItIs, silentWorker},
		{"Joined > KubeletCalled?", silentWorker, func(f *clFacts) { f.worker().VM = facts.Unknown[facts.VM]("forbidden") }},
		{"Joined > Serves", silentWorker, clPlaneDown},
		{"Joined > HasData", silentWorker, withoutData},
		{"Joined > Unpaused", clAll(silentWorker, withoutData), clPaused},
		{"HasData > Works", clAll(silentWorker, withoutData), clStopped("bootstrap-kubeadm")},
		{"Joined > Runs", silentWorker, withoutVM},
		{"Joined > Runs", clAll(silentWorker, clPlaneDown), withoutVM},
		{"Runs > Works", silentWorker, withoutVM},
		{"Joined > Runs?", clAll(silentWorker, withoutVM), func(f *clFacts) {
			f.worker().VM = facts.Known(facts.VM{Stall: f.worker().VM.OrZero().Stall, Unread: "not saved"})
		}},
		{"Works > Works", clAll(silentWorker, withoutVM), clStopped("infrastructure-metal")},
		{"Works > Works", clAll(silentWorker, clStopped("infrastructure-hetzner"), withoutVM), func(f *clFacts) {
			f.worker().InfraRef.Kind = "HCloudMachine"
			withoutVM(f)
		}},
		{"Joined > HoldsToken", silentWorker, lostToken},
		{"Joined > Signed", silentWorker, func(f *clFacts) { f.Signatures = facts.Absent[[]string]() }},
		{"Joined > Signed", silentWorker, func(f *clFacts) { f.Signatures = facts.Known([]string{"others"}) }},
		{"Joined > KubeletCalled", func(f *clFacts) {
			silentWorker(f)
			f.Signatures = facts.Known[[]string](nil)
		}, func(f *clFacts) { f.Signatures = facts.Unknown[[]string]("not saved") }},
	})
}

func TestACertificateWaitsForItsBindings(t *testing.T) {
	pending := asking(facts.CertificateRequest{NodeName: "w"})
	denied := asking(facts.CertificateRequest{NodeName: "w", Denied: facts.Condition{Status: "True"}})
	idle := func(f *clFacts) {
		f.pool.Bootstrap, f.MayRequest, f.AutoApproval = facts.BootstrapKubeadm, facts.Known(facts.Binding{}), facts.Known(facts.Binding{})
	}
	clCheck(t, []clCase{
		{"warning MayRequest", idle, withoutGrant},
		{"warning AutoApproves", idle, withoutApproval},
		{"warning AutoApproves?", idle, func(f *clFacts) { f.AutoApproval = facts.Unknown[facts.Binding]("forbidden") }},
		{"Joined > MayRequest", silentWorker, withoutGrant},
		{"Joined > AutoApproves", silentWorker, withoutApproval},
		{"Joined > Approved", silentWorker, pending},
		{"Joined > Approved", silentWorker, asking(facts.CertificateRequest{NodeName: "localhost"})},
		{"Approved > AutoApproves", clAll(silentWorker, pending), withoutApproval},
		{"Approved > AutoApproves", clAll(silentWorker, withoutApproval, denied), pending},
		{"Joined > Issued", clAll(silentWorker, pending), asking(facts.CertificateRequest{NodeName: "w", Approved: facts.Condition{Status: "True"}})},
	})
}

func TestANodeWaitsOnlyForPodsThatServeIt(t *testing.T) {
	systemPod := func(node string, perNode bool) facts.Fact[facts.Pods] {
		pod := clCrashingPod("agent")
		pod.Node, pod.PerNode = node, perNode
		return facts.Known(facts.Pods{pod})
	}
	cni := func(node string, perNode bool) clEdit {
		return func(f *clFacts) { f.NetworkPods = systemPod(node, perNode) }
	}
	cloudController := func(f *clFacts) { f.CloudPods = systemPod("other", true) }
	unready := func(lacksNetwork bool) clEdit {
		return clAll(silentWorker, registered(facts.Node{Ready: clFalse("Ready", "no"), LacksNetwork: lacksNetwork}), func(f *clFacts) { f.worker().NodeName = "w" })
	}
	agreeing := clAll(silentWorker, registered(facts.Node{ProviderID: "metal://w"}))
	clCheck(t, []clCase{
		{"Joined > Matched", silentWorker, registered(facts.Node{})},
		{"Joined > Matched", silentWorker, func(f *clFacts) { f.StrayNodes = []facts.Node{{Created: clNow.Add(-time.Minute)}} }},
		{"Joined > Unpaused", agreeing, clPaused},
		{"Matched > Connected", agreeing, clProbeFails},
		{"Matched > Works", agreeing, clStopped("cluster-api")},
		{"Matched > Works", clAll(silentWorker, registered(facts.Node{})), clStopped("infrastructure-metal")},
		{"Matched > Works", clAll(silentWorker, cloudController, registered(facts.Node{})), registered(facts.Node{Uninitialized: true})},
		{"Joined > NodeReady", silentWorker, unready(false)},
		{"NodeReady > Works", clAll(cni("w", true), unready(false)), unready(true)},
		{"NodeReady > Works", clAll(unready(true), cni("other", true)), cni("w", true)},
		{"NodeReady > Works", clAll(unready(true), cni("other", true)), cni("other", false)},
	})
}
