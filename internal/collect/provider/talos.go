package provider

import (
	"errors"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/talos"
)

// TalosTemplate is a TalosConfigTemplate. Its configuration is parsed when its pool is examined.
type TalosTemplate struct {
	read.Object
	Spec struct {
		Template struct {
			Spec struct {
				Data string `json:"data"`
			} `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

func (t *Reader) readTalosTemplate(ref facts.Ref) facts.Fact[facts.Template] {
	listed := t.TalosTemplates.In(t.Management, ref.Namespace)
	found := facts.Then(listed, func(all []*TalosTemplate) facts.Fact[*TalosTemplate] {
		if named := facts.Find(all, func(template *TalosTemplate) bool { return template.Metadata.Name == ref.Name }); named.IsPresent() {
			return named
		}
		// The chart's Job may have created it since the list was made.
		return read.Get[TalosTemplate](t.Management, ref)
	})
	return facts.Map(found, func(template *TalosTemplate) facts.Template {
		// Without data the provider generates each configuration, and the template holds no token.
		config := facts.Absent[facts.JoinConfig]()
		if data := template.Spec.Template.Spec.Data; data != "" {
			config = t.parseTalos(ref, []byte(data))
		}
		return facts.Template{Created: template.Metadata.Created.Time, Config: config}
	})
}

func (t *Reader) readTalosData(worker *facts.Worker) {
	secret := read.Get[corev1.Secret](t.Management, worker.DataRef)
	worker.Data = secret.Exists()
	worker.Config = facts.Then(secret, func(secret *corev1.Secret) facts.Fact[facts.JoinConfig] {
		return t.parseTalos(worker.DataRef, secret.Data["value"])
	})
	if secret.IsAbsent() && worker.Provisioned {
		gone := errors.New("it was deleted after the VM took its copy")
		worker.Config = read.Unread[facts.JoinConfig](t.Management, worker.DataRef.Full(), gone)
	}
}

// parseTalos reads a machine configuration. All the Talos workers of a cluster are meant to have one token.
func (t *Reader) parseTalos(origin facts.Ref, data []byte) facts.Fact[facts.JoinConfig] {
	config, err := talos.Parse(data)
	if err != nil {
		return read.Unread[facts.JoinConfig](t.Management, origin.Full(), err)
	}
	t.Scrubber.Add(config.Secrets...)
	current, known := t.ReleaseToken().Get()
	judged, parsed := t.Judge(config.Token)
	judged.Replaced = known && !parsed.Equal(current)
	return facts.Known(facts.JoinConfig{
		Token: judged, Host: config.Host, PinnedAddress: config.PinnedAddress, CA: capi.KeyFingerprints(config.CA),
	})
}
