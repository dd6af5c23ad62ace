package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

// chain writes how each link from the release to a Ready Node stands.
type chain struct {
	*assessment
	findings []rules.Finding
}

// shown is the cluster whose links are drawn: of a release's several, the first that lacks a worker.
func (a chain) shown() *facts.Tenant {
	return facts.Find(a.Tenants(), func(t *facts.Tenant) bool { return t.Cluster.IsPresent() && !t.WorkersSettled() }).Or(a.Tenant)
}

func (a chain) write() *report.Tenant {
	t := a.shown()
	tenant := &report.Tenant{Cluster: t.ClusterRef.Name, ReleaseReady: a.Release == nil || a.Release.Settled(), NotChecked: slices.Clone(t.NotChecked)}
	tenant.Members = facts.MapSlice(a.Members, func(member *facts.Release) string { return member.Ref.Name })
	if access, reached := t.Access.Get(); reached {
		tenant.Access = &report.Access{Route: access.Route, Address: access.Address}
	}
	if a.Release != nil {
		tenant.Links = append(tenant.Links, a.releaseLink())
	}
	tenant.Links = append(tenant.Links, a.controlPlaneLink())
	if !t.Pools.IsPresent() {
		return tenant
	}
	tenant.Workers = &report.Workers{
		Wanted: t.Wanted(), Joined: t.Joined(),
		Ready:   len(facts.Filter(t.Workers(), (*facts.Worker).Healthy)),
		Waiting: len(facts.Filter(t.Workers(), (*facts.Worker).Unjoined)),
	}
	if !a.lacksAPIOf(t) && !t.Cluster.IsAbsent() && !t.AwaitingEtcd.IsPresent() {
		links := []report.Link{a.vmLink(), a.tokenLink(), a.certificateLink(), a.nodeLink(tenant.Workers)}
		tenant.Links = append(tenant.Links, slices.DeleteFunc(links, func(link report.Link) bool { return link.Name == "" })...)
	}
	if row, broken := a.breaking(rules.ServiceLink); broken {
		tenant.Links = append(tenant.Links, report.Link{Name: string(row.Link), State: report.LinkBroken, Detail: row.Brief})
	}
	return tenant
}

// breaking returns the row of the first of the entry's own findings that is about the link.
func (a chain) breaking(link rules.Link) (*rules.Row, bool) {
	for at, finding := range a.findings {
		if finding.Row.Link == link && a.ownerOf(a.Faults[at].Need) == a.assessment {
			return finding.Row, true
		}
	}
	return nil, false
}

// brokenOrWaiting is the state of a link that does not hold.
func (a chain) brokenOrWaiting(link rules.Link) report.LinkState {
	if _, broken := a.breaking(link); broken {
		return report.LinkBroken
	}
	return report.LinkWaiting
}

func (a chain) releaseLink() report.Link {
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
		// Objects of several kinds share a name.
		if name := strings.TrimPrefix(blocker.Ref.Name, r.HelmName+"-"); blocker.Release != nil {
			addons++
		} else if !slices.Contains(awaited, name) {
			awaited = append(awaited, name)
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

func (a chain) controlPlaneLink() report.Link {
	t := a.shown()
	link := report.Link{Name: string(rules.ControlPlaneLink), State: report.LinkOK, Detail: "ready"}
	if plane, read := t.ControlPlane.Get(); read && plane.Replicas > 0 {
		link.Detail = fmt.Sprintf("%d/%d ready", plane.ReadyReplicas, plane.Replicas)
	}
	if row, broken := a.breaking(rules.ControlPlaneLink); broken {
		link.State, link.Detail = report.LinkBroken, cmp.Or(row.Brief, link.Detail)
	}
	access, reached := t.Access.Get()
	switch {
	case t.Cluster.IsAbsent() || t.AwaitingEtcd.IsPresent():
		link.State, link.Detail = a.brokenOrWaiting(rules.ControlPlaneLink), "not created"
	case a.lacksAPIOf(t):
		if link.State != report.LinkBroken {
			link.State, link.Detail = report.LinkWaiting, "not ready"
		}
	case !reached && link.State == report.LinkOK:
		link.State, link.Detail = report.LinkUnknown, "its API is unread"
	case access.Route == "direct":
		link.Detail += ", reached directly"
	case access.Route == "port-forward":
		link.Detail += ", reached by port-forward"
	}
	if plane := t.ControlPlane.OrZero(); link.State == report.LinkOK && plane.ReadyReplicas < plane.Replicas {
		link.State = report.LinkWaiting
	}
	return link
}

func (a chain) vmLink() report.Link {
	workers := a.shown().Workers()
	if len(workers) == 0 {
		return report.Link{}
	}
	running, unread := 0, 0
	for _, worker := range workers {
		if vm, read := worker.VM.Get(); worker.Healthy() || vm.Running {
			running++
		} else if !read {
			unread++
		}
	}
	link := report.Link{Name: string(rules.VMLink), State: report.LinkOK, Detail: fmt.Sprintf("%d/%d running", running, len(workers))}
	switch {
	case running+unread < len(workers):
		link.State = a.brokenOrWaiting(rules.VMLink)
	case unread > 0:
		link.State, link.Detail = report.LinkUnknown, fmt.Sprintf("%d/%d unread", unread, len(workers))
	}
	return link
}

func (a chain) tokenLink() report.Link {
	t := a.shown()
	link := report.Link{Name: string(rules.TokenLink), State: report.LinkBroken}
	if row, broken := a.breaking(rules.TokenLink); broken {
		link.Detail = row.Brief
		return link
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

func (a chain) certificateLink() report.Link {
	link := report.Link{Name: string(rules.CertificateLink), State: a.brokenOrWaiting(rules.CertificateLink), Detail: "none requested"}
	waiting, open, issued := 0, 0, 0
	for _, worker := range a.shown().Workers() {
		request, asked := worker.Request.Get()
		switch {
		case worker.NodeName != "" || worker.Node.IsPresent() || worker.Managed:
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
	case !a.shown().Requests.IsPresent():
		link.State, link.Detail = report.LinkUnknown, "unread"
	case issued == waiting:
		link.State, link.Detail = report.LinkOK, "issued"
	case open+issued > 0:
		link.Detail = fmt.Sprintf("%d waiting, %d issued", open, issued)
	}
	return link
}

func (a chain) nodeLink(workers *report.Workers) report.Link {
	t := a.shown()
	link := report.Link{Name: string(rules.NodeLink), State: report.LinkOK, Detail: fmt.Sprintf("%d/%d Ready", workers.Ready, workers.Wanted)}
	if workers.Ready > workers.Wanted {
		link.Detail = fmt.Sprintf("%d Ready, %d wanted", workers.Ready, workers.Wanted)
	}
	if !t.WorkersSettled() {
		link.State = a.brokenOrWaiting(rules.NodeLink)
	}
	waiting := facts.Filter(t.Workers(), (*facts.Worker).Unjoined)
	if len(waiting) > 0 {
		oldest := slices.MinFunc(waiting, func(x, y *facts.Worker) int { return x.Created.Compare(y.Created) })
		alike := facts.Filter(waiting, func(w *facts.Worker) bool { return w.Phase == oldest.Phase })
		link.Detail += fmt.Sprintf(", with %s in %s for %s",
			rules.Count(len(alike), "Machine"), cmp.Or(oldest.Phase, "Pending"), a.context().Age(facts.Latest(oldest.Created, oldest.PhaseSince)))
	}
	if !t.Nodes.IsPresent() {
		link.State, link.Detail = report.LinkUnknown, link.Detail+", by Cluster API's account"
	}
	return link
}

// lacksAPIOf reports whether nothing gets into the tenant, for however short a time and whatever the cause.
func (a *assessment) lacksAPIOf(t *facts.Tenant) bool {
	return t == a.Tenant && a.lacksAPI() || slices.ContainsFunc(a.goals, func(goal cause.Goal) bool {
		outage, is := needs.Serves.Of(goal.Need)
		return is && outage.Tenant == t
	})
}
