package rules

import (
	"slices"

	"cozy-diagnose/internal/facts"
)

// tokenUse is one token that the tenant refuses, and who holds it.
type tokenUse struct {
	facts.Token
	// waiting are the workers that present it, and pools those whose next Machine will.
	waiting []cohort
	pools   []*facts.Pool
}

// refusedTokens lists only tokens that something is known to present.
func refusedTokens(t *facts.Tenant, wanted func(facts.Token) bool) []*tokenUse {
	var uses []*tokenUse
	useOf := func(presented facts.Token) *tokenUse {
		at := slices.IndexFunc(uses, func(use *tokenUse) bool { return use.ID == presented.ID && use.Replaced == presented.Replaced })
		if at < 0 {
			at, uses = len(uses), append(uses, &tokenUse{Token: presented})
		}
		return uses[at]
	}
	for _, pool := range t.Pools.OrZero() {
		for _, w := range pool.Workers {
			config, read := w.Config.Get()
			if !read || w.Bootstrap != facts.BootstrapTalos || !w.NeedsToken() || !config.Token.Refused() || !wanted(config.Token) {
				continue
			}
			use := useOf(config.Token)
			if len(use.waiting) == 0 || use.waiting[len(use.waiting)-1].pool != pool {
				use.waiting = append(use.waiting, cohort{pool: pool})
			}
			group := &use.waiting[len(use.waiting)-1]
			group.workers = append(group.workers, w)
		}
		if next, known := t.NextToken(pool); known && next.Refused() && wanted(next) {
			use := useOf(next)
			use.pools = append(use.pools, pool)
		}
	}
	// Workers made in place of those with a stale token will need the release's.
	current, known := t.Token.Get()
	if known && current.Refused() && wanted(current) && slices.ContainsFunc(t.TalosTokens(), func(held facts.Token) bool { return held.Replaced && held.Refused() }) {
		useOf(current)
	}
	return uses
}

func isStale(t facts.Token) bool   { return t.Replaced }
func isMissing(t facts.Token) bool { return !t.Replaced && t.Secret.IsAbsent() }
func isInvalid(t facts.Token) bool { return !t.Replaced && !t.Secret.IsAbsent() }

func (use *tokenUse) holdsUpWorkers() bool {
	return len(use.waiting) > 0 || slices.ContainsFunc(use.pools, func(pool *facts.Pool) bool {
		return pool.Short() || slices.ContainsFunc(pool.Workers, func(w *facts.Worker) bool { return w.NeedsToken() && !w.Config.IsPresent() })
	})
}
