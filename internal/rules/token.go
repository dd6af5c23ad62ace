package rules

import (
	"fmt"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/token"
)

// tokenFault starts a finding about a token. It blocks when a worker is held up, and degrades when one would be.
func (c *Case) tokenFault(use *tokenUse, subject facts.Ref, format string, arguments ...any) Observation {
	o := fault(subject, time.Time{}, format, arguments...)
	blocks := use.holdsUpWorkers()
	o.blocksIf(blocks)
	if !blocks && len(use.pools) > 0 {
		o.Summary += " The cluster works today, and cannot grow."
	}
	for _, group := range use.waiting {
		o.Since = facts.Earliest(o.Since, group.oldest().Created, group.pool.UnhealthySince)
	}
	return o
}

func (c *Case) sawHolders(o *Observation, use *tokenUse) {
	for _, group := range use.waiting {
		c.sawMachines(o, group)
	}
	if len(use.waiting) == 0 && len(use.pools) > 0 && use.pools[0].Template.IsPresent() && !use.Malformed {
		o.saw(use.pools[0].TemplateRef, "cluster.token", "id "+use.ID)
	}
}

func (c *Case) offerFix(o *Observation, verb string) {
	switch repair := c.Repair(); {
	case repair.State != Repairable:
		o.next("--fix would refuse: "+repair.Reason+".", "")
	case repair.NeedsReplace:
		o.next("Unblock now: "+verb+".", c.Shell.Plugin(c.Release.Ref, "--fix", "--replace"))
	default:
		o.next("Unblock now: "+verb+".", c.Shell.Plugin(c.Release.Ref, "--fix"))
	}
}

var bootstrapTokenStale = Rule{
	Code:    "BootstrapTokenStale",
	Meaning: "Workers carry a token that the release has since replaced, and that the tenant does not accept.",
	Detection: "`cluster.token` in a waiting Machine's bootstrap data, or in the pool's template, differs from `bootstrapToken` in " +
		"`<release>-talos-secrets`. Both are written once and never updated.",
	Action: "Have the template made again if it holds the old token, then replace the waiting Machines. " +
		"`--fix` refuses: the old token may have been revoked on purpose.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, use := range refusedTokens(t, isStale) {
			all = append(all, c.staleToken(use))
		}
		return all
	}),
}

func (c *Case) staleToken(use *tokenUse) Observation {
	var subject facts.Ref
	if len(use.waiting) > 0 {
		subject = use.waiting[0].oldest().Ref
	} else {
		subject = use.pools[0].TemplateRef
	}
	current := c.Tenant.Token.OrZero()
	old := "token " + use.ID
	if use.Malformed || use.ID == current.ID {
		old = "another token"
	}
	o := c.tokenFault(use, subject, "Workers are given %s, which the tenant does not accept. The release's token is now %s.", old, current.ID)
	o.saw(c.Tenant.TokenSource, token.KeyWhole, "id "+current.ID)
	for _, pool := range use.pools {
		o.Summary += fmt.Sprintf(" %s still holds the old one.", pool.TemplateRef)
		o.saw(pool.TemplateRef, "cluster.token", old)
		o.next("The template is immutable. Remove it, so that its Job can write it again.",
			c.kubectl(pool.TemplateRef, "delete", pool.TemplateRef.Type(), pool.TemplateRef.Name))
		o.next("Run that Job again. If a finished talos-reconcile Job is still there, delete it first.",
			c.reapply(pool))
	}
	for _, group := range use.waiting {
		if next, known := c.Tenant.NextToken(group.pool); known && !next.Replaced && group.pool.Template.IsPresent() {
			o.Summary += fmt.Sprintf(" %s already holds the new one.", group.pool.TemplateRef)
		}
		c.sawMachines(&o, group)
		c.offerReplacement(&o, group, "Replace the Machines that never joined, since their bootstrap data is never rewritten.")
	}
	return o
}

func (c *Case) offerReplacement(o *Observation, group cohort, description string) {
	arguments := []string{"delete", group.oldest().Ref.Type()}
	for _, w := range group.workers {
		arguments = append(arguments, w.Ref.Name)
	}
	o.next(description, c.kubectl(group.oldest().Ref, arguments...))
}

var bootstrapTokenMissing = Rule{
	Code:    "BootstrapTokenMissing",
	Meaning: "The tenant has no Secret for the Talos workers' token, so its API server answers each of them with 401.",
	Detection: "The tenant's API says that `kube-system/bootstrap-token-<id>` does not exist, for the id in the waiting Machines' " +
		"bootstrap data or in the pool's template. With no worker waiting, the cluster is `degraded`: it cannot grow.",
	Action: "Run `--fix`. The finding that follows says why the Secret does not come back by itself.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, use := range refusedTokens(t, isMissing) {
			present := "Workers present"
			if len(use.waiting) == 0 {
				present = "New workers will present"
			}
			o := c.tokenFault(use, use.SecretRef, "%s token %s. The tenant has no %s.", present, use.ID, use.SecretRef.Full())
			o.saw(use.SecretRef, "", "does not exist")
			c.sawHolders(&o, use)
			if since, maker, underWay := c.tokenUnderWay(); underWay {
				o.JobRunning, o.Since, o.Awaited = true, since, fmt.Sprintf("%s to create %s", maker, use.SecretRef)
			}
			c.offerFix(&o, "create the Secret")
			all = append(all, o)
		}
		return all
	}),
}

var bootstrapTokenInvalid = Rule{
	Code:    "BootstrapTokenInvalid",
	Meaning: "The token's Secret exists, but the API server rejects the token, or it lacks the bootstrap group.",
	Detection: "The Secret is judged as the API server judges it: deletion, type, both halves, expiry, usage and groups, " +
		"all compared exactly. Only the key at fault is named.",
	Action: "Run `--fix --replace`, unless someone disabled the token on purpose.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, use := range refusedTokens(t, isInvalid) {
			if use.Malformed {
				o := c.tokenFault(use, t.TokenSource, "The token given to workers is %v, so no Secret can admit it.", token.ErrMalformed)
				c.sawHolders(&o, use)
				o.next("Correct "+token.KeyWhole+" in "+t.TokenSource.String()+", then have the template and the waiting Machines made again.", "")
				all = append(all, o)
				continue
			}
			faults := use.Secret.OrZero().Faults
			problems := make([]string, len(faults))
			for i, f := range faults {
				problems[i] = f.Field + " " + f.Problem
			}
			o := c.tokenFault(use, use.SecretRef, "%s does not admit the workers: %s.", use.SecretRef.Full(), strings.Join(problems, "; "))
			for _, f := range faults {
				o.saw(use.SecretRef, f.Field, f.Problem)
			}
			c.sawHolders(&o, use)
			c.offerFix(&o, "rewrite the Secret")
			all = append(all, o)
		}
		return all
	}),
}

var kubeadmTokenLost = Rule{
	Code:    "KubeadmTokenLost",
	Meaning: "A kubeadm Machine has not joined, and its own short-lived token is gone. Cluster API never makes another.",
	Detection: "The token in the Machine's KubeadmConfig has no valid Secret in the tenant. " +
		"For a Machine that has joined that is normal, and is not reported.",
	Action: "Replace the Machine. If new tokens vanish at once, compare the clocks: the tenant deletes a token that a slow management clock has dated in its past.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		kubeadm := func(w *facts.Worker) string {
			if w.Bootstrap != facts.BootstrapKubeadm {
				return ""
			}
			return "kubeadm"
		}
		for _, group := range cohorts(t, stageToken, kubeadm) {
			w := group.oldest()
			lost := w.Config.OrZero().Token
			o := c.observe(group, w.Ref, w.Created, true, "The tenant does not hold a valid kubeadm token for %s, and none will be made again.", group)
			o.Awaited = fmt.Sprintf("a valid token for %s", group)
			if lost.Secret.IsAbsent() {
				o.saw(lost.SecretRef, "", "does not exist")
			}
			for _, f := range lost.Secret.OrZero().Faults {
				o.saw(lost.SecretRef, f.Field, f.Problem)
			}
			c.sawMachines(&o, group)
			c.offerReplacement(&o, group, "Replace the Machines that never joined. Each new one gets a new token.")
			o.next("If the new tokens vanish too, compare the clocks: with a slow management clock, each is deleted as expired at once.", "")
			all = append(all, o)
		}
		return all
	}),
}
