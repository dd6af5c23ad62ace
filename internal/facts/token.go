package facts

import "time"

// Token is a bootstrap token without its secret half, and what the tenant makes of it.
type Token struct {
	ID string
	// Malformed tokens have no ID, since any part of one might be secret.
	Malformed bool
	// Replaced says that the release now has a different token.
	Replaced  bool
	SecretRef Ref
	Secret    Fact[TokenSecret]
}

// Accepted reports whether the tenant is known to let the token bootstrap a kubelet.
func (t Token) Accepted() bool {
	secret, ok := t.Secret.Get()
	return ok && len(secret.Faults) == 0
}

// Refused reports whether the tenant is known not to.
func (t Token) Refused() bool { return t.Malformed || !t.Secret.IsUnknown() && !t.Accepted() }

// TokenSecret is a token's Secret in the tenant, judged against that token.
type TokenSecret struct {
	// Written is when it was created or last repaired.
	Written  time.Time
	Deleting bool
	// Group is the one by which the tenant's bindings know the token, or should. Groups are all that it names.
	Group  string
	Groups []string
	// Signs says that it may be used to sign cluster-info.
	Signs  bool
	Faults []TokenFault
}

// TokenFault is one reason why a Secret does not admit a token.
type TokenFault struct {
	Field   string
	Problem string
}

// TalosTokens returns the release's token, and those in the Talos templates and waiting workers.
func (t *Tenant) TalosTokens() []Token {
	var tokens []Token
	if current, ok := t.Token.Get(); ok {
		tokens = append(tokens, current)
	}
	for _, pool := range t.Pools.OrZero() {
		if config, ok := pool.Template.OrZero().Config.Get(); ok {
			tokens = append(tokens, config.Token)
		}
		for _, worker := range pool.Workers {
			if config, ok := worker.Config.Get(); ok && worker.Bootstrap == BootstrapTalos {
				tokens = append(tokens, config.Token)
			}
		}
	}
	return tokens
}

// ForgetToken replaces what is known of a token's Secret, wherever that token is held.
func (t *Tenant) ForgetToken(id string, secret Fact[TokenSecret]) {
	forget := func(token Token) Token {
		if token.ID == id {
			token.Secret = secret
		}
		return token
	}
	forgetIn := func(config JoinConfig) JoinConfig {
		config.Token = forget(config.Token)
		return config
	}
	t.Token = Map(t.Token, forget)
	for _, pool := range t.Pools.OrZero() {
		pool.Template = Map(pool.Template, func(template Template) Template {
			template.Config = Map(template.Config, forgetIn)
			return template
		})
		for _, worker := range pool.Workers {
			worker.Config = Map(worker.Config, forgetIn)
		}
	}
}

// NextToken returns the token that the pool's next Machine will present.
func (t *Tenant) NextToken(pool *Pool) (Token, bool) {
	if pool.Bootstrap != BootstrapTalos || pool.Deleting() {
		return Token{}, false
	}
	if pool.Template.IsAbsent() {
		return t.Token.Get()
	}
	config, read := pool.Template.OrZero().Config.Get()
	return config.Token, read
}
