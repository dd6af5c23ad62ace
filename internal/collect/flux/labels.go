package flux

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Labels that Flux sets or obeys.
const (
	labelOwnerName      = "helm.toolkit.fluxcd.io/name"
	labelOwnerNamespace = "helm.toolkit.fluxcd.io/namespace"
	labelShard          = "sharding.fluxcd.io/key"
)

// OwnerOf returns the release that made the object with these labels, or the zero Ref.
func OwnerOf(labels map[string]string) facts.Ref {
	if labels[labelOwnerName] == "" {
		return facts.Ref{}
	}
	return read.RefIn(facts.Management, source.HelmRelease, labels[labelOwnerNamespace], labels[labelOwnerName])
}
