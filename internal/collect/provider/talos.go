package provider

import (
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/talos"
)

// talosBootstrap gives all the workers of a cluster one token, in a machine configuration.
type talosBootstrap struct{}

// TalosTemplate is a TalosConfigTemplate. Its configuration is parsed when its pool is examined.
type TalosTemplate struct {
	Ref     facts.Ref
	created time.Time
	data    string
}

// Namespace places the template in an index.
func (t *TalosTemplate) Namespace() string { return t.Ref.Namespace }

// DecodeTalosTemplate reduces a TalosConfigTemplate.
func DecodeTalosTemplate(raw []byte) (*TalosTemplate, error) {
	var object struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Template struct {
				Spec struct {
					Data string `json:"data"`
				} `json:"spec"`
			} `json:"template"`
		} `json:"spec"`
	}
	err := source.Decode(raw, &object)
	return &TalosTemplate{
		Ref: read.RefOf(source.TalosConfigTemplate, &object.Metadata), created: object.Metadata.CreationTimestamp.Time,
		data: object.Spec.Template.Spec.Data,
	}, err
}

func (b talosBootstrap) readTemplate(t *Reader, pool *facts.Pool) facts.Fact[facts.Template] {
	ref := pool.TemplateRef
	found := facts.Then(t.TalosTemplates.In(t.Management, ref.Namespace), func(all []*TalosTemplate) facts.Fact[*TalosTemplate] {
		for _, template := range all {
			if template.Ref.Name == ref.Name {
				return facts.Known(template)
			}
		}
		// The chart's Job may have created it since the list was made.
		var template *TalosTemplate
		raw, err := t.Management.GetRaw(source.TalosConfigTemplate, ref)
		if err == nil {
			template, err = DecodeTalosTemplate(raw)
		}
		return read.FactOf(t.Management, ref.Full(), template, err)
	})
	return facts.Map(found, func(template *TalosTemplate) facts.Template {
		// Without data the provider generates each configuration, and the template holds no token.
		config := facts.Absent[facts.JoinConfig]()
		if template.data != "" {
			config = b.parse(t, ref, []byte(template.data))
		}
		return facts.Template{Created: template.created, Config: config}
	})
}

func (b talosBootstrap) readJoinConfig(t *Reader, worker *facts.Worker) {
	secret := read.Get[corev1.Secret](t.Management, worker.DataRef)
	worker.Data = secret.Exists()
	worker.Config = facts.Then(secret, func(secret *corev1.Secret) facts.Fact[facts.JoinConfig] {
		return b.parse(t, worker.DataRef, secret.Data["value"])
	})
	if secret.IsAbsent() && worker.Provisioned {
		worker.Config = read.Unread[facts.JoinConfig](t.Management, worker.DataRef.Full(), errors.New("it was deleted after the VM took its copy"))
	}
}

func (b talosBootstrap) parse(t *Reader, origin facts.Ref, data []byte) facts.Fact[facts.JoinConfig] {
	config, err := talos.Parse(data)
	if err != nil {
		return read.Unread[facts.JoinConfig](t.Management, origin.Full(), err)
	}
	t.Scrubber.Add(config.Secrets...)
	return facts.Known(facts.JoinConfig{
		Token: b.judge(t, config.Token), Host: config.Host, PinnedAddress: config.PinnedAddress, CA: capi.KeyFingerprints(config.CA),
	})
}

func (talosBootstrap) judge(t *Reader, text string) facts.Token {
	current, known := t.ReleaseToken().Get()
	judged, parsed := t.Judge(text)
	judged.Replaced = known && !parsed.Equal(current)
	return judged
}
