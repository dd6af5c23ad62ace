package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

func (a *assessment) writeTenant(release *report.Release) *report.Tenant {
	t := a.Tenant
	tenant := &report.Tenant{Cluster: t.ClusterRef.Name, ReleaseReady: a.Release.Settled(), NotChecked: slices.Clone(t.NotChecked)}
	for _, member := range a.Members {
		tenant.Members = append(tenant.Members, member.Ref.Name)
	}
	if access, reached := t.Access.Get(); reached {
		tenant.Access = &report.Access{Route: access.Route, Address: access.Address}
	}
	tenant.Links = []report.Link{a.releaseLink(), a.controlPlaneLink(release)}
	if !t.Pools.IsPresent() {
		return tenant
	}
	tenant.Workers = &report.Workers{Wanted: t.Wanted(), Joined: t.Joined()}
	for _, worker := range t.Workers() {
		if worker.Healthy() {
			tenant.Workers.Ready++
		}
		if worker.NodeName == "" {
			tenant.Workers.Waiting++
		}
	}
	if tenant.Links[1].State == report.LinkOK || tenant.Links[1].State == report.LinkUnknown {
		links := []report.Link{a.vmLink(), a.tokenLink(), a.certificateLink(), a.nodeLink(tenant.Workers)}
		tenant.Links = append(tenant.Links, slices.DeleteFunc(links, func(link report.Link) bool { return link.Name == "" })...)
	}
	return tenant
}

// brokenIf marks a link broken when a finding is about it, and otherwise as still waiting.
func (a *assessment) brokenIf(codes ...report.Code) report.LinkState {
	if slices.ContainsFunc(a.findings, func(o rules.Observation) bool { return slices.Contains(codes, o.Code) }) {
		return report.LinkBroken
	}
	return report.LinkWaiting
}

func (a *assessment) releaseLink() report.Link {
	r := a.Release
	link := report.Link{Name: "HelmRelease", State: report.LinkWaiting, Detail: a.releaseState()}
	switch {
	case r.Settled():
		link.State = report.LinkOK
	case r.Failure != nil:
		link.State = report.LinkBroken
	}
	var awaited []string
	addons := 0
	for _, blocker := range r.Blockers() {
		if blocker.Release != nil {
			addons++
		} else {
			awaited = append(awaited, strings.TrimPrefix(blocker.Ref.Name, r.HelmName+"-"))
		}
	}
	if addons > 0 {
		awaited = append(awaited[:min(len(awaited), 3)], rules.Count(addons, "add-on"))
	}
	if len(awaited) > 0 {
		link.Detail += ", waiting for " + strings.Join(awaited, " and ")
	}
	return link
}

func (a *assessment) controlPlaneLink(release *report.Release) report.Link {
	t := a.Tenant
	link := report.Link{Name: "Control plane", State: report.LinkOK, Detail: "ready"}
	if plane, read := t.ControlPlane.Get(); read && plane.Replicas > 0 {
		link.Detail = fmt.Sprintf("%d/%d ready", plane.ReadyReplicas, plane.Replicas)
	}
	access, reached := t.Access.Get()
	switch {
	case t.Cluster.IsAbsent() || t.AwaitingEtcd.IsPresent():
		link.State, link.Detail = a.brokenIf("DatastoreMissing", rules.ControlPlaneNotReady), "not created"
	case release.Has(rules.ControlPlaneNotReady) || a.awaitsCluster() && !t.Nodes.IsPresent():
		link.State, link.Detail = a.brokenIf(rules.ControlPlaneNotReady), "not ready"
	case !reached:
		link.State, link.Detail = report.LinkUnknown, "its API is unread"
	case access.Route == "direct":
		link.Detail += ", reached directly"
	case access.Route == "port-forward":
		link.Detail += ", reached by port-forward"
	}
	return link
}

func (a *assessment) vmLink() report.Link {
	workers := a.Tenant.Workers()
	if len(workers) == 0 {
		return report.Link{}
	}
	running, unread := 0, 0
	for _, worker := range workers {
		if vm, read := worker.VM.Get(); worker.Healthy() || vm.State == facts.VMRunning {
			running++
		} else if !read {
			unread++
		}
	}
	link := report.Link{Name: "VMs", State: report.LinkOK, Detail: fmt.Sprintf("%d/%d running", running, len(workers))}
	switch {
	case running+unread < len(workers):
		link.State = a.brokenIf("VMDiskNotReady", "VMUnschedulable", "VMNotRunning")
	case unread > 0:
		link.State, link.Detail = report.LinkUnknown, fmt.Sprintf("%d/%d unread", unread, len(workers))
	}
	return link
}

func (a *assessment) tokenLink() report.Link {
	t := a.Tenant
	link := report.Link{Name: "Bootstrap token", State: report.LinkBroken}
	for _, broken := range []struct {
		code   report.Code
		detail string
	}{
		{"BootstrapTokenStale", "workers are given an old one"}, {"BootstrapTokenMissing", "missing"}, {"BootstrapTokenInvalid", "rejected"},
		{"KubeadmTokenLost", "lost"}, {"BootstrapRBACMissing", "may not request certificates"},
	} {
		if a.brokenIf(broken.code) == report.LinkBroken {
			link.Detail = broken.detail
			return link
		}
	}
	tokens := t.TalosTokens()
	accepted := slices.IndexFunc(tokens, facts.Token.Accepted)
	switch {
	case !t.UsesTalos || len(tokens) == 0 && t.Token.IsAbsent():
		return report.Link{}
	case accepted >= 0:
		link.State, link.Detail = report.LinkOK, tokens[accepted].ID+" is valid"
	case slices.ContainsFunc(tokens, facts.Token.Refused):
		link.State, link.Detail = report.LinkWaiting, "not there yet"
	default:
		link.State, link.Detail = report.LinkUnknown, "unread"
	}
	return link
}

func (a *assessment) certificateLink() report.Link {
	link := report.Link{Name: "Certificates", State: a.brokenIf("CSRNotApproved", "CSRNotIssued"), Detail: "none requested"}
	waiting, open, issued := 0, 0, 0
	for _, worker := range a.Tenant.Workers() {
		request, asked := worker.Request.Get()
		switch {
		case worker.NodeName != "" || worker.Node.IsPresent():
			continue
		case request.Issued:
			issued++
		case asked:
			open++
		}
		waiting++
	}
	switch {
	case waiting == 0:
		return report.Link{}
	case !a.Tenant.Requests.IsPresent():
		link.State, link.Detail = report.LinkUnknown, "unread"
	case issued == waiting:
		link.State, link.Detail = report.LinkOK, "issued"
	case open+issued > 0:
		link.Detail = fmt.Sprintf("%d waiting, %d issued", open, issued)
	}
	return link
}

func (a *assessment) nodeLink(workers *report.Workers) report.Link {
	t := a.Tenant
	link := report.Link{Name: "Nodes", State: report.LinkOK, Detail: fmt.Sprintf("%d/%d Ready", workers.Ready, workers.Wanted)}
	if !t.WorkersSettled() {
		link.State = a.brokenIf("ProviderIDMismatch", "NodeNotReady")
	}
	waiting := slices.DeleteFunc(t.Workers(), func(w *facts.Worker) bool { return w.NodeName != "" })
	if len(waiting) > 0 {
		oldest := slices.MinFunc(waiting, func(x, y *facts.Worker) int { return x.Created.Compare(y.Created) })
		alike := slices.DeleteFunc(waiting, func(w *facts.Worker) bool { return w.Phase != oldest.Phase })
		link.Detail += fmt.Sprintf(", with %s in %s for %s",
			rules.Count(len(alike), "Machine"), cmp.Or(oldest.Phase, "Pending"), a.Age(facts.Latest(oldest.Created, oldest.PhaseSince)))
	}
	if !t.Nodes.IsPresent() {
		link.State, link.Detail = report.LinkUnknown, link.Detail+", by Cluster API's account"
	}
	return link
}
