package cozystack

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/token"
)

// TokenSourceOf names the Secret in which the chart keeps a cluster's token.
func TokenSourceOf(cluster facts.Ref) facts.Ref { return capi.SecretBeside(cluster, "-talos-secrets") }

// ReadCurrentToken reads the token for a diagnosis. Unlike a repair it accepts keys that disagree, and records that.
func ReadCurrentToken(t *capi.Reader) facts.Fact[token.Token] {
	from := t.Facts.TokenSource
	secret := read.Get[corev1.Secret](t.Management, from)
	return facts.Then(secret, func(secret *corev1.Secret) facts.Fact[token.Token] {
		for key, value := range secret.Data {
			if key != token.KeyID {
				t.Scrubber.Add(string(value))
			}
		}
		parsed, err := token.FromRelease(secret.Data)
		if parsed.IsZero() {
			return read.Unread[token.Token](t.Management, "the release's token in "+from.Full(), err)
		}
		if err != nil {
			t.Facts.TokenSourceProblem = err.Error()
		}
		return facts.Known(parsed)
	})
}

// RecheckToken closes a race. The Secret is read before the Job and Helm's record, so a Job that
// finished in between would look like one that left nothing behind.
func RecheckToken(t *capi.Reader, owner *flux.Release) {
	current, known := t.Facts.Token.Get()
	jobs, listed := t.Facts.TokenJobs.Get()
	hookAwaited := slices.ContainsFunc(owner.Attempt().Hooks, func(hook facts.Hook) bool {
		return hook.MakesToken && hook.Phase == ""
	})
	if !known || !current.Secret.IsAbsent() || !listed || slices.ContainsFunc(jobs, facts.Job.Running) || hookAwaited {
		return
	}
	tenant := t.API()
	if read.GetAgain[struct{}](tenant, current.SecretRef).IsPresent() {
		appeared := errors.New("it was created during this run")
		t.Facts.ForgetToken(current.ID, read.Unread[facts.TokenSecret](tenant, current.SecretRef.Full(), appeared))
	}
}
