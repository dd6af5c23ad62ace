package scenario

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

var _ = register(tokenScenarios)

// tokenScenarios cover how the API server judges a token.
func tokenScenarios() []Scenario {
	return slices.Concat(rejectedKeyScenarios(), rejectedSecretScenarios(), acceptedTokenScenarios(), staleTokenScenarios())
}

// badKey is a token Secret whose one fault is in key, so the finding may name no other.
func badKey(name, key string, edit func(*World)) Scenario {
	keys := []string{"token-id", "token-secret", "expiration", "usage-bootstrap-authentication", "usage-bootstrap-signing", "auth-extra-groups"}
	innocent := slices.DeleteFunc(keys, func(other string) bool { return other == key })
	return tenant(name, stuck, func(w *World) Want {
		edit(w.WorkersNeverJoined())
		return blocked("BootstrapTokenInvalid").replaceable().mentioning(key).without(innocent...)
	})
}

func badValue(name, key, value string) Scenario {
	return badKey(name, key, func(w *World) { w.SetTokenKey(key, value) })
}

func absentKey(name, key string) Scenario {
	return badKey(name, key, func(w *World) { delete(w.TokenSecret().Data, key) })
}

func rejectedKeyScenarios() []Scenario {
	return []Scenario{
		badKey("token-secret-differs", "token-secret", func(w *World) { w.SetTokenKey("token-secret", w.NewToken("other").Secret) }),
		badKey("token-secret-ends-in-newline", "token-secret", func(w *World) { w.SetTokenKey("token-secret", w.Cluster.Token.Secret+"\n") }),
		badKey("token-secret-is-trustds", "token-secret", func(w *World) { w.SetTokenKey("token-secret", w.Cluster.TrustdToken.Secret) }),
		badValue("token-id-differs", "token-id", "zzzzzz"),
		badKey("token-expired", "expiration", func(w *World) { w.SetTokenKey("expiration", w.ago(time.Hour).Format(time.RFC3339)) }),
		badValue("token-expiration-unparsable", "expiration", "2099-01-01"),
		absentKey("token-usage-absent", "usage-bootstrap-authentication"),
		badValue("token-usage-capitalised", "usage-bootstrap-authentication", "True"),
		absentKey("token-groups-absent", "auth-extra-groups"),
		badValue("token-group-is-another", "auth-extra-groups", "system:bootstrappers:workers"),
		badValue("token-group-is-bare", "auth-extra-groups", bootstrapGroup+",system:bootstrappers"),
		badValue("token-group-after-space", "auth-extra-groups", bootstrapGroup+", system:bootstrappers:workers"),
	}
}

func rejectedSecretScenarios() []Scenario {
	return []Scenario{
		tenant("token-malformed", stuck, func(w *World) Want {
			token := w.Cluster.Token
			w.WorkersNeverJoined().UseToken(Token{token.ID, strings.ToUpper(token.Secret)})
			return blocked("BootstrapTokenInvalid")
		}),
		tenant("token-being-deleted", stuck, func(w *World) Want {
			secret := w.WorkersNeverJoined().TokenSecret()
			secret.DeletionTimestamp, secret.Finalizers = new(w.ago(time.Hour)), []string{"example.org/audit"}
			// No write to the Secret can undo its deletion.
			return blocked("BootstrapTokenInvalid").mentioning("deletionTimestamp")
		}),
		tenant("token-wrong-type", stuck, func(w *World) Want {
			w.WorkersNeverJoined().TokenSecret().Type = corev1.SecretTypeOpaque
			return blocked("BootstrapTokenInvalid").replaceable().mentioning("Opaque").without("token-secret", "auth-extra-groups")
		}),
		tenant("token-without-data", stuck, func(w *World) Want {
			// One with no key at all reads, once saved, as one whose data was removed.
			w.WorkersNeverJoined().TokenSecret().Data = map[string][]byte{"description": []byte("made by hand")}
			return blocked("BootstrapTokenInvalid").replaceable()
		}),
		tenant("token-invalid-young", young, func(w *World) Want {
			w.WorkersNeverJoined().SetTokenKey("token-id", "zzzzzz")
			return blocked("BootstrapTokenInvalid").replaceable()
		}),
		tenant("token-invalid-after-join", settled, func(w *World) Want {
			w.SetTokenKey("usage-bootstrap-authentication", "false")
			return degraded("BootstrapTokenInvalid").replaceable()
		}),
		tenant("token-deleted-after-join", settled, func(w *World) Want {
			w.DeleteToken()
			return degraded("BootstrapTokenMissing", "TokenJobGone").fixable().mentioning(w.Cluster.Token.SecretName())
		}),
		tenant("token-made-from-trustd-key", stuck, func(w *World) Want {
			w.WorkersNeverJoined().DeleteToken().AcceptToken(w.Cluster.TrustdToken, time.Hour)
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable().
				mentioning(w.Cluster.Token.SecretName()).without(w.Cluster.TrustdToken.SecretName())
		}).against("The key called token is the one that kubelets present."),
	}
}

func acceptedTokenScenarios() []Scenario {
	accepted := func(name string, edit func(*World)) Scenario {
		return tenant(name, settled, func(w *World) Want {
			edit(w)
			return healthy()
		})
	}
	return []Scenario{
		accepted("token-expires-next-year", func(w *World) { w.SetTokenKey("expiration", w.Now.AddDate(1, 0, 0).Format(time.RFC3339)) }),
		accepted("token-expiration-empty", func(w *World) { w.SetTokenKey("expiration", "") }),
		accepted("token-not-for-signing", func(w *World) { delete(w.TokenSecret().Data, "usage-bootstrap-signing") }),
		accepted("token-in-two-groups", func(w *World) { w.SetTokenKey("auth-extra-groups", "system:bootstrappers:workers,"+bootstrapGroup) }),
		accepted("token-rotated-after-join", func(w *World) { w.RotateToken(stuck).Pool().Template.Token = w.Cluster.Token }),
	}
}

func staleTokenScenarios() []Scenario {
	return append(
		timed("kubeadm-token-lost", func(w *World) Want {
			w.UseKubeadm().WorkersNeverJoined().EditWorkers(func(k *Worker) { k.TokenLost = true })
			return blocked("KubeadmTokenLost")
		}),
		tenant("kubeadm-token-cleaned-at-once", stuck, func(w *World) Want {
			w.UseKubeadm().WorkersNeverJoined().ReplaceMachines().EditWorkers(func(k *Worker) { k.TokenLost = true })
			return blocked("KubeadmTokenLost")
		}).against("A token that is gone before its lifetime is over cannot have expired."),
		tenant("token-stale-in-template", stuck, func(w *World) Want {
			old := w.Cluster.Token
			w.WorkersNeverJoined().RotateToken(time.Hour)
			return blocked("BootstrapTokenStale").mentioning(old.ID, "TalosConfigTemplate")
		}),
		tenant("token-stale-in-machines-only", stuck, func(w *World) Want {
			old := w.Cluster.Token
			w.WorkersNeverJoined().RotateToken(time.Hour).Pool().Template.Token = w.Cluster.Token
			return blocked("BootstrapTokenStale").mentioning(old.ID)
		}),
		tenant("token-stale-and-new-one-missing", stuck, func(w *World) Want {
			w.WorkersNeverJoined().RotateToken(time.Hour).DeleteToken()
			return blocked("BootstrapTokenStale", "BootstrapTokenMissing", "TokenJobGone")
		}),
		tenant("token-replaced-but-still-accepted", stuck, func(w *World) Want {
			old := w.Cluster.Token
			w.WorkersNeverJoined().RotateToken(time.Hour).AcceptToken(old, stuck)
			return blocked("WorkerSilent")
		}),
	)
}
