package needs

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Admits is that the tenant has a Secret that admits a Talos token.
var Admits = Key[*TokenUse]{Aspect: "Admits"}

// TokenUse is one token that the tenant refuses, and who holds it.
type TokenUse struct {
	facts.Token
	Tenant *facts.Tenant
	// Waiting are the workers that present it, and Pools those whose next Machine will.
	Waiting []WorkerGroup
	Pools   []*facts.Pool
	// Writer is what may yet write its Secret, or empty.
	Writer string

	need *cause.Need
}

// IsMissing reports whether it is the release's own token, and has no Secret at all.
func (use *TokenUse) IsMissing() bool { return !use.Replaced && use.Secret.IsAbsent() }

// HoldsUpWorkers reports whether anyone needs it today.
func (use *TokenUse) HoldsUpWorkers() bool {
	return len(use.Waiting) > 0 || slices.ContainsFunc(use.Pools, func(pool *facts.Pool) bool {
		return pool.Short() || slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool {
			return w.NeedsToken() && !w.Config.IsPresent()
		})
	})
}

func useOf(uses []*TokenUse, presented facts.Token) *TokenUse {
	return facts.Find(uses, func(use *TokenUse) bool { return use.ID == presented.ID && use.Replaced == presented.Replaced }).OrZero()
}

// RefusedTokens lists the Talos tokens that the tenant refuses, and that something is known to present.
func RefusedTokens(t *facts.Tenant) (uses []*TokenUse) {
	add := func(presented facts.Token) *TokenUse {
		use := useOf(uses, presented)
		if use == nil {
			use = &TokenUse{Token: presented, Tenant: t}
			uses = append(uses, use)
		}
		return use
	}
	for _, pool := range t.Pools.OrZero() {
		for _, w := range pool.Workers {
			presented := w.Token()
			if w.Bootstrap != facts.BootstrapTalos || !w.NeedsToken() || !presented.Refused() {
				continue
			}
			use := add(presented)
			if len(use.Waiting) == 0 || use.Waiting[len(use.Waiting)-1].Pool != pool {
				use.Waiting = append(use.Waiting, WorkerGroup{Tenant: t, Pool: pool})
			}
			group := &use.Waiting[len(use.Waiting)-1]
			group.Workers = append(group.Workers, w)
		}
		if next, known := t.NextToken(pool); known && next.Refused() {
			use := add(next)
			use.Pools = append(use.Pools, pool)
		}
	}
	// Workers made in place of those with a stale token will need the release's.
	if current := t.Token.OrZero(); current.Refused() && slices.ContainsFunc(uses, func(use *TokenUse) bool { return use.Replaced }) {
		add(current)
	}
	return uses
}

func (c *cluster) addTokenGoals() {
	for _, use := range c.uses {
		c.b.goal(report.Warning, c.admits(use))
	}
}

// addUnreadTokens keeps a cluster from being healthy while it is not known that it could grow.
func (c *cluster) addUnreadTokens() {
	unread := func(ref facts.Ref, reason string) { c.b.goal(report.Warning, unknown(c.b, Admits, ref, reason)) }
	if c.UsesTalos && c.Token.IsUnknown() {
		unread(c.TokenSource, c.Token.Reason())
	}
	for _, pool := range c.Pools.OrZero() {
		next, known := c.NextToken(pool)
		switch config := pool.Template.OrZero().Config; {
		case pool.Bootstrap != facts.BootstrapTalos || !pool.Template.IsPresent():
		case config.IsUnknown():
			unread(pool.TemplateRef, config.Reason())
		case known && !next.Malformed && next.Secret.IsUnknown():
			unread(next.SecretRef, next.Secret.Reason())
		}
	}
}

// tokenOf is the need of the token that a worker presents, or will once it has its bootstrap data.
func (c *cluster) tokenOf(pool *facts.Pool, w *facts.Worker) *cause.Need {
	if w.Bootstrap != facts.BootstrapTalos {
		return nil
	}
	if config, isRead := w.Config.Get(); isRead {
		return c.admits(useOf(c.uses, config.Token))
	}
	return c.nextToken(pool)
}

func (c *cluster) nextToken(pool *facts.Pool) *cause.Need {
	if next, known := c.NextToken(pool); known {
		return c.admits(useOf(c.uses, next))
	}
	return nil
}

// waitToJoin adds what every worker needs before it can ask for its certificate.
func (c *cluster) waitToJoin(need, token *cause.Need) {
	if token != nil {
		need.Add(cause.Wait{
			On: token, Kind: report.Needs,
			Because: "needs " + token.Object.String() + " in the tenant to join", Evidence: token.Evidence,
		})
	}
	need.WaitFor(c.mayRequest(), c.autoApproves())
}

func tokenEvidence(presented facts.Token) facts.Evidence {
	if faults := presented.Secret.OrZero().Faults; len(faults) > 0 {
		return presented.SecretRef.Field(faults[0].Field, faults[0].Problem).As("TokenRejected")
	}
	if presented.Malformed {
		return facts.Evidence{Label: "TokenMalformed"}
	}
	return facts.NotFoundEvidence(presented.SecretRef)
}

func (c *cluster) admits(use *TokenUse) *cause.Need {
	if use == nil {
		return nil
	}
	if use.need != nil {
		return use.need
	}
	object := cmp.Or(use.SecretRef, c.TokenSource)
	// Only the release's token tells one that is missing from one that was replaced on purpose.
	if c.Token.IsUnknown() && !use.Malformed {
		use.need = unknown(c.b, Admits, object, c.Token.Reason())
		return use.need
	}
	since := facts.Latest(c.lastJoin(), use.Secret.OrZero().Written)
	if len(use.Waiting) > 0 {
		since = undated
		for _, group := range use.Waiting {
			since = facts.Earliest(since, group.Oldest().Created, troubleSince(group.Pool, group.Oldest()))
		}
	}
	use.need = unmet(c.b, Admits, object, use, since, tokenEvidence(use.Token))
	if !use.Replaced && !use.Malformed && c.b.Release != nil {
		c.addWhyNotWritten(use)
	}
	return use.need
}
