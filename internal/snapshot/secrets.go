package snapshot

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

type podSpec struct {
	Containers     []container `json:"containers"`
	InitContainers []container `json:"initContainers"`
}

type container struct {
	Env jsontext.Value `json:"env"`
}

// holder has the places in which an object may keep a secret.
type holder struct {
	Spec struct {
		podSpec
		Values   jsontext.Value `json:"values"`
		Template struct {
			Spec podSpec `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

// secretsIn knows the secrets in all that was read. A report quotes few messages, and its scrubber
// knows only what those may repeat. A snapshot has the messages of healthy objects too.
func secretsIn(tapes []*tape) *scrub.Scrubber {
	known := &scrub.Scrubber{}
	for _, t := range tapes {
		for request := range t.reads {
			known.Keep(request.Name)
		}
		for key, object := range t.objects {
			known.Keep(key.namespace, key.name)
			if object.kind.Is(source.Secret) {
				addSecret(known, object.json)
				continue
			}
			var held holder
			// What has another shape holds none of these.
			_ = source.Decode(object.json, &held)
			known.AddValues(held.Spec.Values)
			for _, pod := range []podSpec{held.Spec.podSpec, held.Spec.Template.Spec} {
				for _, c := range append(pod.Containers, pod.InitContainers...) {
					known.AddValues(c.Env)
				}
			}
		}
	}
	return known
}

func addSecret(known *scrub.Scrubber, object []byte) {
	var secret struct {
		Data map[string][]byte `json:"data"`
	}
	_ = source.Decode(object, &secret)
	// A longer value is a document, with names and addresses in it.
	const longestSingleValue = 256
	for key, value := range secret.Data {
		switch {
		case key == "auth-extra-groups", key == "expiration":
		case key == token.KeyID:
			known.Keep(string(value))
		case strings.HasPrefix(key, "values"):
			known.AddValues(value)
		case len(value) <= longestSingleValue:
			known.AddGenerated(string(value))
		}
	}
}
