package rules

import (
	"strings"

	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/token"
)

// explainHolders says who presents a refused token.
func explainHolders(f *Finding, use *needs.TokenUse) {
	if !use.HoldsUpWorkers() && len(use.Pools) > 0 {
		f.Say("The cluster works today, and cannot grow.")
	}
	for _, group := range use.Waiting {
		sawMachines(f, group)
	}
	if len(use.Waiting) == 0 && len(use.Pools) > 0 && use.Pools[0].Template.IsPresent() && !use.Malformed {
		f.Saw(use.Pools[0].TemplateRef, "cluster.token", "id "+use.ID)
	}
}

var bootstrapTokenStale = Rule{
	Code:     "BootstrapTokenStale",
	Headline: "new workers get an old token",
	Meaning:  "Workers carry a token that the release has since replaced, and that the tenant does not accept.",
	Detection: "`cluster.token` in a waiting Machine's bootstrap data, or in the pool's template, differs from `bootstrapToken` in " +
		"`<release>-talos-secrets`. Both are written once and never updated.",
	Action: "Have the template made again if it holds the old token, then replace the waiting Machines. " +
		"`--fix` refuses: the old token may have been revoked on purpose.",
	Case: when(needs.Admits, func(use *needs.TokenUse) bool { return use.Replaced }, explainStaleToken),
}

func explainStaleToken(f *Finding, use *needs.TokenUse) {
	t := use.Tenant
	if len(use.Waiting) > 0 {
		f.About(use.Waiting[0].Oldest().Ref)
	} else {
		f.About(use.Pools[0].TemplateRef)
	}
	current, old := t.Token.OrZero(), "token "+use.ID
	if use.Malformed || use.ID == current.ID {
		old = "another token"
	}
	f.Reason("TokenReplaced")
	f.Say("Workers are given %s, which the tenant does not accept. The release's token is now %s.", old, current.ID)
	f.Saw(t.TokenSource, token.KeyWhole, "id "+current.ID)
	explainHolders(f, use)
	for _, pool := range use.Pools {
		f.Say("%s still holds the old one.", pool.TemplateRef)
		replaceTemplate(f, pool)
	}
	for _, group := range use.Waiting {
		if next, known := t.NextToken(group.Pool); known && !next.Replaced && group.Pool.Template.IsPresent() {
			f.Say("%s already holds the new one.", group.Pool.TemplateRef)
		}
		offerReplacement(f, group, replaceUnjoined)
	}
}

var bootstrapTokenMissing = Rule{
	Code:     "BootstrapTokenMissing",
	Headline: "no new worker can join",
	Meaning:  "The tenant has no Secret for the Talos workers' token, so its API server answers each of them with 401.",
	Detection: "The tenant's API says that `kube-system/bootstrap-token-<id>` does not exist, for the id in the waiting Machines' " +
		"bootstrap data or in the pool's template. With no worker waiting, the cluster is `degraded`: it cannot grow.",
	Action: "Run `--fix`. The finding that follows says why the Secret does not come back by itself.",
	Case: when(needs.Admits, (*needs.TokenUse).IsMissing, func(f *Finding, use *needs.TokenUse) {
		present := "Workers present"
		if len(use.Waiting) == 0 {
			present = "New workers will present"
		}
		f.Say("%s token %s. The tenant has no %s.", present, use.ID, use.SecretRef.Full())
		f.Await("%s to create %s", use.Writer, use.SecretRef)
		explainHolders(f, use)
		f.OfferFix("create the Secret")
	}),
}

var bootstrapTokenInvalid = Rule{
	Code:     "BootstrapTokenInvalid",
	Headline: "the workers' token is rejected",
	Meaning:  "The token's Secret exists, but the API server rejects the token, or it lacks the group that the tenant's bindings name.",
	Detection: "The Secret is judged as the API server judges it: deletion, type, both halves, expiry, usage and groups, " +
		"all compared exactly. Only the key at fault is named.",
	Action: "Run `--fix --replace`, unless someone disabled the token on purpose.",
	Case: firstOf(
		when(needs.Admits, func(use *needs.TokenUse) bool { return use.Malformed }, func(f *Finding, use *needs.TokenUse) {
			source := use.Tenant.TokenSource
			f.Say("The token given to workers is %v, so no Secret can admit it.", token.ErrMalformed)
			explainHolders(f, use)
			f.Next("Correct "+token.KeyWhole+" in "+source.String()+", then have the template and the waiting Machines made again.", "")
		}),
		when(needs.Admits, func(use *needs.TokenUse) bool { return use.Secret.IsPresent() }, func(f *Finding, use *needs.TokenUse) {
			var problems []string
			for _, fault := range use.Secret.OrZero().Faults {
				problems = append(problems, fault.Field+" "+fault.Problem)
				f.Saw(use.SecretRef, fault.Field, fault.Problem)
			}
			f.Say("%s does not admit the workers: %s.", use.SecretRef.Full(), strings.Join(problems, "; "))
			explainHolders(f, use)
			f.OfferFix("rewrite the Secret")
		}),
	),
}
