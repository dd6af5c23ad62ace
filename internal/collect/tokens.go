package collect

import (
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

func tokenSourceOf(cluster facts.Ref) facts.Ref { return secretBeside(cluster, "-talos-secrets") }

// ReadReleaseToken returns a release's token only if all three of its keys agree.
func ReadReleaseToken(ctx context.Context, management source.Reader, from facts.Ref) (token.Token, error) {
	secret, err := decoded[corev1.Secret](management.Get(ctx, source.Secret, from.Namespace, from.Name))
	if err != nil {
		return token.Token{}, err
	}
	return token.FromRelease(secret.Data)
}

func (t *tenantReader) readReleaseToken() facts.Fact[token.Token] {
	from := t.facts.TokenSource
	secret := get[corev1.Secret](t.management, from)
	return facts.Then(secret, func(secret *corev1.Secret) facts.Fact[token.Token] {
		for key, value := range secret.Data {
			if key != token.KeyID {
				t.Scrubber.Add(string(value))
			}
		}
		parsed, err := token.FromRelease(secret.Data)
		if parsed.IsZero() {
			return unread[token.Token](t.management, "the release's token in "+from.Full(), err)
		}
		if err != nil {
			t.facts.TokenSourceProblem = err.Error()
		}
		return facts.Known(parsed)
	})
}

func (t *tenantReader) readTokenAndBinding() {
	pools, read := t.facts.Pools.Get()
	uses := func(provider facts.Bootstrap) bool {
		return slices.ContainsFunc(pools, func(pool *facts.Pool) bool { return pool.Bootstrap == provider }) ||
			slices.ContainsFunc(t.facts.Workers(), func(w *facts.Worker) bool { return w.Bootstrap == provider })
	}
	t.facts.UsesTalos = uses(facts.BootstrapTalos)
	together(func() {
		if t.facts.UsesTalos || !read {
			t.facts.Token = facts.Map(t.releaseToken(), t.judgeParsed)
		}
	}, func() {
		if t.facts.UsesTalos || uses(facts.BootstrapKubeadm) {
			t.facts.MayRequest = t.readGrant(requestGrant)
		}
	})
}

func (t *tenantReader) judgeTalosToken(text string) facts.Token {
	current, known := t.releaseToken().Get()
	judged, parsed := t.judge(text)
	judged.Replaced = known && !parsed.Equal(current)
	return judged
}

func (t *tenantReader) judge(text string) (facts.Token, token.Token) {
	t.Scrubber.Add(text)
	parsed, err := token.Parse(text)
	if err != nil {
		return facts.Token{Malformed: true}, parsed
	}
	return t.judgeParsed(parsed), parsed
}

func (t *tenantReader) judgeParsed(presented token.Token) facts.Token {
	_, secretHalf, _ := strings.Cut(presented.Bearer(), ".")
	t.Scrubber.Add(secretHalf)
	tenant := t.place()
	ref := tenant.ref(source.Secret, token.Namespace, presented.SecretName())
	secret := facts.Map(get[corev1.Secret](tenant, ref), func(secret *corev1.Secret) facts.TokenSecret {
		t.Scrubber.Add(string(secret.Data["token-secret"]))
		return presented.Judge(secret, t.Now)
	})
	return facts.Token{ID: presented.ID(), SecretRef: ref, Secret: secret}
}

func (t *tenantReader) readTokenJobs() {
	if !slices.ContainsFunc(t.facts.TalosTokens(), func(presented facts.Token) bool { return presented.Refused() }) {
		return
	}
	owner := t.entry.owner
	namespace := t.seed.ref.Namespace
	t.facts.TokenJobs = findJobs(t.management, namespace, func(j *job) bool {
		ours := slices.Contains(j.secrets, t.facts.TokenSource.Name) || j.labels["app.kubernetes.io/instance"] == owner.HelmName ||
			ownerOf(j.labels) == owner.Ref
		return ours && isTokenJob(j.Ref.Name, j.secretKeys)
	})
	if owner.Settled() && !slices.ContainsFunc(t.facts.TokenJobs.OrZero(), facts.Job.Running) {
		// The chart cuts the stem of the Job's name to leave room for a hash.
		const longestStem = 56
		stem := owner.HelmName + "-bootstrap-token-tenant"
		stem = strings.TrimSuffix(stem[:min(len(stem), longestStem)], "-")
		t.facts.TokenJobEvent = lastEvent(t.management, namespace, func(event facts.Event) bool {
			return event.About.Kind == source.Job.Name && strings.HasPrefix(event.About.Name, stem)
		})
	}
}

// recheckToken closes a race. The Secret is read before the Job and Helm's record, so a Job that
// finished in between would look like one that left nothing behind.
func (t *tenantReader) recheckToken() {
	current, known := t.facts.Token.Get()
	jobs, read := t.facts.TokenJobs.Get()
	attempt, _ := t.entry.owner.Attempt()
	hookAwaited := slices.ContainsFunc(attempt.Hooks, func(hook facts.Hook) bool { return hook.MakesToken && hook.Phase == "" })
	if !known || !current.Secret.IsAbsent() || !read || slices.ContainsFunc(jobs, facts.Job.Running) || hookAwaited {
		return
	}
	tenant := t.place().detail()
	if getAgain[struct{}](tenant, current.SecretRef).IsPresent() {
		t.facts.ForgetToken(current.ID, unread[facts.TokenSecret](t.place(), current.SecretRef.Full(), errors.New("it was created during this run")))
	}
}
