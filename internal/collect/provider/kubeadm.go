package provider

import (
	"errors"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	join "cozy-diagnose/internal/kubeadm"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/token"
)

type kubeadmConfig struct {
	Spec struct {
		Join join.Join `json:"joinConfiguration"`
	} `json:"spec"`
}

// readKubeadmData prefers the bootstrap data, which the guest holds. The KubeadmConfig has the token that is renewed.
func (t *Reader) readKubeadmData(worker *facts.Worker) {
	var data facts.Fact[*corev1.Secret]
	var config facts.Fact[*kubeadmConfig]
	read.Together(
		func() { data = read.Get[corev1.Secret](t.Management, worker.DataRef) },
		func() { config = read.Get[kubeadmConfig](t.Management, worker.ConfigRef) },
	)
	var renewed join.Discovery
	if object, isRead := config.Get(); isRead {
		renewed = object.Spec.Join.Discovery.BootstrapToken
		t.Scrubber.Add(renewed.Token)
	}
	inGuest := renewed
	if secret, isRead := data.Get(); isRead {
		if written, hasToken := join.Parse(secret.Data["value"]); hasToken {
			inGuest = written
		}
	}
	worker.Data = data.Exists()
	switch {
	case data.IsUnknown():
		worker.Config = facts.Unknown[facts.JoinConfig](data.Reason())
	case inGuest.Token == "":
		worker.Config = read.Unread[facts.JoinConfig](t.Management, "the token of "+worker.Ref.String(), errors.New("neither its bootstrap data nor its KubeadmConfig shows one"))
	default:
		judged, parsed := t.Judge(inGuest.Token)
		result := facts.JoinConfig{Token: judged, Host: inGuest.APIServerEndpoint, CA: inGuest.CACertHashes}
		if other, err := token.Parse(renewed.Token); err == nil && !other.Equal(parsed) {
			result.RenewedInstead = other.ID()
			t.Scrubber.Keep(other.ID())
		}
		worker.Config = facts.Known(result)
	}
}
