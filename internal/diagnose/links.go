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

// chain says how each link from the release to a Ready Node stands. A link without a state is left out.
type chain struct {
	*assessment
	findings []rules.Finding
	// shown is the cluster whose links are drawn: of a release's several, the first that lacks a worker.
	shown *facts.Tenant
}

func (a *assessment) writeTenant(findings []rules.Finding) *report.Tenant {
	t := facts.Prefer(a.Tenants(), func(t *facts.Tenant) bool { return t.Cluster.IsPresent() && !t.WorkersSettled() })
	c := chain{a, findings, t}
	tenant := &report.Tenant{
		Cluster: t.ClusterRef.Name, ReleaseReady: a.Release == nil || a.Release.Settled(),
		NotChecked: slices.Clone(t.NotChecked),
	}
	tenant.Members = facts.MapSlice(a.Members, func(member *facts.Release) string { return member.Ref.Name })
	if access, reached := t.Access.Get(); reached {
		tenant.Access = &report.Access{Route: access.Route, Address: access.Address}
	}
	add := func(name rules.Link, link func() (report.LinkState, string)) {
		if state, detail := link(); state != "" {
			tenant.Links = append(tenant.Links, report.Link{Name: string(name), State: state, Detail: detail})
		}
	}
	if a.Release != nil {
		add("HelmRelease", c.release)
	}
	add(rules.ControlPlaneLink, c.controlPlane)
	if !t.Pools.IsPresent() {
		return tenant
	}
	tenant.Workers = &report.Workers{
		Wanted: t.Wanted(), Joined: t.Joined(),
		Ready:   len(facts.Filter(t.Workers(), (*facts.Worker).Healthy)),
		Waiting: len(facts.Filter(t.Workers(), (*facts.Worker).Unjoined)),
	}
	if !a.lacksAPIOf(t) && !t.IsNotCreated() {
		add(rules.VMLink, c.vms)
		add(rules.TokenLink, c.token)
		add(rules.CertificateLink, c.certificates)
		add(rules.NodeLink, func() (report.LinkState, string) { return c.nodes(tenant.Workers) })
	}
	add(rules.ServiceLink, func() (report.LinkState, string) { return c.broken(rules.ServiceLink) })
	return tenant
}

// broken returns what the first of the entry's own findings about the link says. The state is empty if there is none.
func (c chain) broken(link rules.Link) (state report.LinkState, detail string) {
	for at, finding := range c.findings {
		if finding.Row.Link == link && c.ownerOf(c.Faults[at].Need) == c.assessment {
			return report.LinkBroken, finding.Row.Brief
		}
	}
	return "", ""
}

// brokenOrWaiting is the state of a link that does not hold.
func (c chain) brokenOrWaiting(link rules.Link) report.LinkState {
	state, _ := c.broken(link)
	return cmp.Or(state, report.LinkWaiting)
}

func (c chain) release() (report.LinkState, string) {
	r, state, detail := c.Release, report.LinkWaiting, c.releaseState()
	switch {
	case r.Settled():
		state = report.LinkOK
	case r.Failure != nil:
		state = report.LinkBroken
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
		detail += ", waiting for " + strings.Join(awaited, " and ")
	}
	return state, detail
}

var routeWords = map[string]string{"direct": ", reached directly", "port-forward": ", reached by port-forward"}

func (c chain) controlPlane() (report.LinkState, string) {
	t, plane, replicas := c.shown, c.shown.ControlPlane.OrZero(), "ready"
	if plane.Replicas > 0 {
		replicas = fmt.Sprintf("%d/%d ready", plane.ReadyReplicas, plane.Replicas)
	}
	state, brief := c.broken(rules.ControlPlaneLink)
	detail := cmp.Or(brief, replicas)
	switch {
	case t.IsNotCreated():
		return cmp.Or(state, report.LinkWaiting), "not created"
	case c.lacksAPIOf(t) && state == "":
		return report.LinkWaiting, "not ready"
	case c.lacksAPIOf(t):
		return state, detail
	case !t.Access.IsPresent() && state == "":
		return report.LinkUnknown, "its API is unread"
	case plane.ReadyReplicas < plane.Replicas:
		state = cmp.Or(state, report.LinkWaiting)
	}
	return cmp.Or(state, report.LinkOK), detail + routeWords[t.Access.OrZero().Route]
}

func (c chain) vms() (report.LinkState, string) {
	workers := c.shown.Workers()
	others := facts.Filter(workers, func(w *facts.Worker) bool { return !w.Healthy() && !w.VM.OrZero().Running })
	running := fmt.Sprintf("%d/%d running", len(workers)-len(others), len(workers))
	switch {
	case len(workers) == 0:
		return "", ""
	case slices.ContainsFunc(others, func(w *facts.Worker) bool { return w.VM.IsPresent() }):
		return c.brokenOrWaiting(rules.VMLink), running
	case len(others) > 0:
		return report.LinkUnknown, fmt.Sprintf("%d/%d unread", len(others), len(workers))
	}
	return report.LinkOK, running
}

func (c chain) token() (report.LinkState, string) {
	state, detail := c.broken(rules.TokenLink)
	t, tokens := c.shown, c.shown.TalosTokens()
	switch accepted, isAccepted := facts.Find(tokens, facts.Token.Accepted).Get(); {
	case state != "" || !t.UsesTalos || len(tokens) == 0 && t.Token.IsAbsent():
		return state, detail
	case isAccepted:
		return report.LinkOK, accepted.ID + " is valid"
	case slices.ContainsFunc(tokens, facts.Token.Refused):
		return report.LinkWaiting, "not there yet"
	}
	return report.LinkUnknown, "unread"
}

func (c chain) certificates() (report.LinkState, string) {
	waiting := facts.Filter(c.shown.Workers(), func(w *facts.Worker) bool {
		return w.Unjoined() && !w.Node.IsPresent() && !w.Managed
	})
	asked := facts.Filter(waiting, func(w *facts.Worker) bool { return w.Request.IsPresent() })
	issued := len(facts.Filter(asked, func(w *facts.Worker) bool { return w.Request.OrZero().Issued }))
	state := c.brokenOrWaiting(rules.CertificateLink)
	switch {
	case len(waiting) == 0:
		return "", ""
	case !c.shown.Requests.IsPresent():
		return report.LinkUnknown, "unread"
	case issued == len(waiting):
		return report.LinkOK, "issued"
	case len(asked) > 0:
		return state, fmt.Sprintf("%d waiting, %d issued", len(asked)-issued, issued)
	}
	return state, "none requested"
}

func (c chain) nodes(workers *report.Workers) (report.LinkState, string) {
	t, detail := c.shown, fmt.Sprintf("%d/%d Ready", workers.Ready, workers.Wanted)
	if workers.Ready > workers.Wanted {
		detail = fmt.Sprintf("%d Ready, %d wanted", workers.Ready, workers.Wanted)
	}
	if waiting := facts.Filter(t.Workers(), (*facts.Worker).Unjoined); len(waiting) > 0 {
		oldest := slices.MinFunc(waiting, func(x, y *facts.Worker) int { return x.Created.Compare(y.Created) })
		alike := facts.Filter(waiting, func(w *facts.Worker) bool { return w.Phase == oldest.Phase })
		age := c.context().Age(facts.Latest(oldest.Created, oldest.PhaseSince))
		detail += fmt.Sprintf(", with %s in %s for %s", rules.Count(len(alike), "Machine"),
			cmp.Or(oldest.Phase, "Pending"), age)
	}
	switch {
	case !t.Nodes.IsPresent():
		return report.LinkUnknown, detail + ", by Cluster API's account"
	case !t.WorkersSettled():
		return c.brokenOrWaiting(rules.NodeLink), detail
	}
	return report.LinkOK, detail
}
