package provider

import (
	"errors"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// kubeadm gives each worker a token of its own, so its template says no more than any other.
type kubeadm struct{ contract }

// kubeadmConfig has what is read from a KubeadmConfig.
type kubeadmConfig struct {
	Spec struct {
		JoinConfiguration struct {
			Discovery struct {
				BootstrapToken struct {
					Token             string   `json:"token"`
					APIServerEndpoint string   `json:"apiServerEndpoint"`
					CACertHashes      []string `json:"caCertHashes"`
				} `json:"bootstrapToken"`
			} `json:"discovery"`
		} `json:"joinConfiguration"`
	} `json:"spec"`
}

func (k kubeadm) readJoinConfig(t *Reader, worker *facts.Worker) {
	worker.Config = k.joinConfig(t, worker.ConfigRef)
}

func (kubeadm) joinConfig(t *Reader, ref facts.Ref) facts.Fact[facts.JoinConfig] {
	config := read.Get[kubeadmConfig](t.Management, ref)
	if config.IsAbsent() {
		return read.Unread[facts.JoinConfig](t.Management, ref.Full(), errors.New("it does not exist, so the Machine's token is not known"))
	}
	return facts.Then(config, func(object *kubeadmConfig) facts.Fact[facts.JoinConfig] {
		discovery := object.Spec.JoinConfiguration.Discovery.BootstrapToken
		if discovery.Token == "" {
			return read.Unread[facts.JoinConfig](t.Management, ref.Full(), errors.New("it names no bootstrap token"))
		}
		judged, _ := t.Judge(discovery.Token)
		return facts.Known(facts.JoinConfig{Token: judged, Host: discovery.APIServerEndpoint, CA: discovery.CACertHashes})
	})
}
