package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

// RepairState says what --fix may do with an entry. Only Repairable leads to a write.
type RepairState uint8

const (
	// NotApplicable is an entry that has no such token.
	NotApplicable RepairState = iota
	AlreadyRight
	MustRefuse
	Repairable
)

// Repair is what the facts say about --fix. The writer checks again, on fresh reads.
type Repair struct {
	State        RepairState
	NeedsReplace bool
	Reason       string
	// LookAgain marks a refusal that a second reading may lift, as when the Secret appeared during the first.
	LookAgain bool
}

func (r Repair) fix() report.Fix {
	result := report.FixResult{Reason: r.Reason}
	return report.Fix{Available: r.State == Repairable, NeedsReplace: r.NeedsReplace, FixResult: result}
}

// judgeRepair says whether --fix may write the entry's token.
func (a *assessment) judgeRepair() Repair {
	t := a.Tenant
	switch {
	case t == nil:
		return Repair{Reason: "it is not a tenant cluster"}
	case t.IsNotCreated():
		return Repair{Reason: "the release has no cluster"}
	case t.Pools.IsPresent() && !t.UsesTalos:
		return Repair{Reason: "it has no Talos workers, and kubeadm's each have their own short-lived token"}
	}
	reason := a.whyUnsure()
	current := t.Token.OrZero()
	if reason == "" && current.Accepted() {
		if slices.ContainsFunc(a.OtherTenants, func(other *facts.Tenant) bool { return len(needs.RefusedTokens(other)) > 0 }) {
			return Repair{
				State:  MustRefuse,
				Reason: fmt.Sprintf("it repairs only the release's first cluster, %s", t.ClusterRef.Name),
			}
		}
		return Repair{State: AlreadyRight, Reason: "the token is already right"}
	}
	if reason = cmp.Or(a.whyLeaveAlone(), reason); reason != "" {
		return Repair{
			State: MustRefuse, Reason: reason,
			LookAgain: t.Token.IsPresent() && t.Access.IsPresent() && current.Secret.IsUnknown(),
		}
	}
	return Repair{State: Repairable, NeedsReplace: current.Secret.IsPresent()}
}

// whyUnsure says why it is not certain that the release's token is the one to write.
func (a *assessment) whyUnsure() string {
	t := a.Tenant
	current, read := t.Token.Get()
	refused := needs.RefusedTokens(t)
	switch {
	case t.Cluster.IsUnknown() || t.Pools.IsUnknown():
		return "its Cluster API objects are unread: " + cmp.Or(t.Cluster.Reason(), t.Pools.Reason())
	case t.Token.IsAbsent():
		return fmt.Sprintf("%s, which holds the release's token, does not exist", t.TokenSource)
	case !read:
		return fmt.Sprintf("the release's token in %s is unread: %s", t.TokenSource, t.Token.Reason())
	case t.TokenSourceProblem != "":
		return fmt.Sprintf("in %s, %s", t.TokenSource, t.TokenSourceProblem)
	case current.Secret.IsUnknown():
		return "the token's Secret in the tenant is unread: " + cmp.Or(t.Access.Reason(), current.Secret.Reason())
	case slices.ContainsFunc(refused, func(use *needs.TokenUse) bool { return use.Replaced }):
		return "its workers are given another token (BootstrapTokenStale), so writing the release's would not help"
	case current.Accepted():
		return ""
	}
	for _, w := range t.Workers() {
		switch config, read := w.Config.Get(); {
		case w.Bootstrap != facts.BootstrapTalos || !w.NeedsToken() || w.DataRef.IsZero() || w.Config.IsAbsent():
		case !read:
			return fmt.Sprintf("the token that %s carries is unread: %s", w.Ref, w.Config.Reason())
		case config.Token.Replaced:
			return fmt.Sprintf("%s carries another token, so writing the release's would not help", w.Ref)
		}
	}
	if len(refused) == 0 {
		return "no worker or template is known to use the release's token"
	}
	return ""
}

// whyLeaveAlone says why the cluster is to be left alone, whatever its token.
func (a *assessment) whyLeaveAlone() string {
	t := a.Tenant
	current := t.Token.OrZero()
	switch {
	case a.Release != nil && a.Release.Deleting():
		return "the release is being deleted"
	case t.Deleting():
		return "the Cluster is being deleted"
	case t.Cluster.OrZero().PausedBy != "":
		return "the Cluster is paused"
	case t.Admin.ExpiredBy(a.Now) && !t.Nodes.IsPresent():
		return "the admin certificate has expired"
	case a.lacksAPIOf(t):
		return "the control plane is not ready"
	case current.Secret.OrZero().Deleting:
		return "the Secret is being deleted, and a finalizer holds it"
	case a.Release == nil || !current.Refused():
		return ""
	}
	writer, underWay := needs.TokenUnderWay(a.Release, t, a.Now)
	if hook, inLoop := a.hookInLoop(); underWay && max(0, a.Now.Sub(writer.Since)) < a.StuckAfter && (!inLoop || !hook.MakesToken) {
		return fmt.Sprintf("%s is still running and not yet stuck (%s old; --stuck-after sets the limit)", writer.Name, a.context().Age(writer.Since))
	}
	return ""
}
