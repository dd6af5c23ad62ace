package collect

import (
	"cmp"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/talos"
)

// talosTemplate is a TalosConfigTemplate. Its configuration is parsed when its pool is examined.
type talosTemplate struct {
	ref     facts.Ref
	created time.Time
	data    string
}

func (t *talosTemplate) namespace() string { return t.ref.Namespace }

func decodeTalosTemplate(raw []byte) (*talosTemplate, error) {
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
	return &talosTemplate{
		ref: refOf(source.TalosConfigTemplate, &object.Metadata), created: object.Metadata.CreationTimestamp.Time, data: object.Spec.Template.Spec.Data,
	}, err
}

func (t *tenantReader) readTalosTemplate(ref facts.Ref) facts.Fact[facts.Template] {
	found := facts.Then(t.index.templates.in(t.management, ref.Namespace), func(all []*talosTemplate) facts.Fact[*talosTemplate] {
		for _, template := range all {
			if template.ref.Name == ref.Name {
				return facts.Known(template)
			}
		}
		// Its Job may have finished since the list was made.
		var template *talosTemplate
		raw, err := t.management.fetchOnce(source.TalosConfigTemplate, ref)
		if err == nil {
			template, err = decodeTalosTemplate(raw)
		}
		return factOf(t.management, ref.Full(), template, err)
	})
	return facts.Map(found, func(template *talosTemplate) facts.Template {
		// Without data the provider generates each configuration, and the template holds no token.
		config := facts.Absent[facts.JoinConfig]()
		if template.data != "" {
			config = t.talosJoinConfig(ref, []byte(template.data))
		}
		return facts.Template{Created: template.created, Config: config}
	})
}

func (t *tenantReader) talosJoinConfig(origin facts.Ref, data []byte) facts.Fact[facts.JoinConfig] {
	config, err := talos.Parse(data)
	if err != nil {
		return unread[facts.JoinConfig](t.management, origin.Full(), err)
	}
	t.Scrubber.Add(config.Secrets...)
	return facts.Known(facts.JoinConfig{
		Token: t.judgeTalosToken(config.Token), Host: config.Host, PinnedAddress: config.PinnedAddress, CA: KeyFingerprints(config.CA),
	})
}

// bootstrapConfig is a TalosConfig or a KubeadmConfig.
type bootstrapConfig struct {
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
	Status struct {
		FailureMessage string          `json:"failureMessage"`
		Conditions     looseConditions `json:"conditions"`
	} `json:"status"`
}

func (t *tenantReader) readUnjoinedWorker(worker *facts.Worker) {
	together(func() { t.readBootstrapData(worker) }, func() { worker.VM = t.readVM(worker) })
}

// readBootstrapData finds the token that the worker really presents: its data is written once and never updated.
func (t *tenantReader) readBootstrapData(worker *facts.Worker) {
	if worker.DataRef.IsZero() {
		worker.Data = facts.Absent[struct{}]()
		t.explainMissingData(worker)
		return
	}
	switch worker.Bootstrap {
	case facts.BootstrapTalos:
		secret := get[corev1.Secret](t.management, worker.DataRef)
		worker.Data = facts.Map(secret, func(*corev1.Secret) struct{} { return struct{}{} })
		worker.Config = facts.Then(secret, func(secret *corev1.Secret) facts.Fact[facts.JoinConfig] {
			return t.talosJoinConfig(worker.DataRef, secret.Data["value"])
		})
		if secret.IsAbsent() && worker.Provisioned {
			worker.Config = unread[facts.JoinConfig](t.management, worker.DataRef.Full(), errors.New("it was deleted after the VM took its copy"))
		}
	case facts.BootstrapKubeadm:
		worker.Config = t.kubeadmJoinConfig(worker.ConfigRef)
	case facts.BootstrapOther:
		if worker.Provisioned {
			t.management.note("the join credentials of "+worker.Ref.String(), errors.New("only Talos and kubeadm bootstrap data can be judged"))
		}
	}
}

func (t *tenantReader) explainMissingData(worker *facts.Worker) {
	worker.DataProblem = worker.BootstrapReady.Text()
	if worker.ConfigRef.IsZero() {
		return
	}
	config := get[bootstrapConfig](t.management.detail(), worker.ConfigRef)
	if object, read := config.Get(); read {
		conditions := object.Status.Conditions
		unmet := firstUnmet(conditions.get("DataSecretAvailable"), conditions.get("Ready"))
		worker.DataProblem = cmp.Or(object.Status.FailureMessage, unmet.Text(), "no bootstrap controller has acted on it")
	} else if config.IsAbsent() {
		worker.DataProblem = "it does not exist"
	}
}

func (t *tenantReader) kubeadmJoinConfig(ref facts.Ref) facts.Fact[facts.JoinConfig] {
	config := get[bootstrapConfig](t.management, ref)
	if config.IsAbsent() {
		return unread[facts.JoinConfig](t.management, ref.Full(), errors.New("it does not exist, so the Machine's token is not known"))
	}
	return facts.Then(config, func(object *bootstrapConfig) facts.Fact[facts.JoinConfig] {
		discovery := object.Spec.JoinConfiguration.Discovery.BootstrapToken
		if discovery.Token == "" {
			return unread[facts.JoinConfig](t.management, ref.Full(), errors.New("it names no bootstrap token"))
		}
		judged, _ := t.judge(discovery.Token)
		return facts.Known(facts.JoinConfig{Token: judged, Host: discovery.APIServerEndpoint, CA: discovery.CACertHashes})
	})
}
