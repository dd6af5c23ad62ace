package collect

import (
	"slices"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

func (t *tenantReader) readUnjoinedWorker(worker *facts.Worker) {
	read.Together(func() { t.ReadBootstrapData(worker) }, func() { worker.VM = t.ReadVM(worker) })
}

// readUnreadyWorker looks at the VM of a worker that joined and has since gone quiet.
func (t *tenantReader) readUnreadyWorker(worker *facts.Worker) {
	if worker.NodeName != "" && !worker.Healthy() {
		worker.VM = t.ReadVM(worker)
	}
}

// readJoining reads what Cluster API's view already calls for, in both clusters at once.
func (t *tenantReader) readJoining() {
	unjoined := facts.Filter(t.Facts.Workers(), (*facts.Worker).Unjoined)
	read.Together(
		func() { t.Facts.Nodes = capi.NodesIn(t.API()) },
		t.readTokenAndBinding,
		func() { read.ForEach(unjoined, t.readUnjoinedWorker) },
		func() {
			if slices.ContainsFunc(unjoined, func(w *facts.Worker) bool { return !w.Managed }) {
				read.Together(func() { t.Facts.Requests = t.ReadRequests() }, t.ReadEndpoint)
			}
		},
		func() {
			if slices.ContainsFunc(unjoined, func(w *facts.Worker) bool { return w.Bootstrap == facts.BootstrapKubeadm && w.Provisioned }) {
				t.ReadSignatures()
			}
		},
	)
}

// explainJoining reads what only the tenant's answers call for.
func (t *tenantReader) explainJoining() {
	if t.usesTokens() {
		t.ReadGrants()
	}
	read.Together(
		func() { read.ForEach(t.Facts.Workers(), t.readUnreadyWorker) },
		func() { cozystack.ReadTokenJobs(t.cluster, t.owner) },
		t.readWhatNodesWaitFor,
		func() { read.ForEach(t.Facts.Workers(), t.ReadRefusal) },
	)
}

func (t *tenantReader) readWhatNodesWaitFor() {
	t.ReadNodePods()
	// KubeVirt's provider sets the providerID itself.
	needsOne := !facts.All(t.Facts.Workers(), (*facts.Worker).OnKubeVirt)
	if pods, isRead := t.Facts.CloudPods.Get(); isRead && len(pods) == 0 && needsOne {
		t.Facts.CloudController = t.ReadCloudController()
	}
}

func (t *tenantReader) readTokenAndBinding() {
	t.Facts.UsesTalos = t.Facts.Uses(facts.BootstrapTalos)
	read.Together(func() {
		if t.Facts.UsesTalos || t.Facts.Pools.IsUnknown() {
			t.Facts.Token = facts.Map(t.ReleaseToken(), t.JudgeParsed)
		}
	}, func() {
		if t.usesTokens() {
			t.ReadBindings()
		}
	})
}

func (t *tenantReader) usesTokens() bool {
	return t.Facts.UsesTalos || t.Facts.Uses(facts.BootstrapKubeadm)
}
