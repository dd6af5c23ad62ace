package kube

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Object is what tells whose an object of the management cluster is.
type Object struct {
	Ref, Owner facts.Ref
	Labels     map[string]string
	// Node is a Pod's.
	Node string
}

func DecodeObject(kind source.Kind, raw []byte) (*Object, error) {
	decoded, err := read.Decode[placedObject](raw)
	if err != nil {
		return nil, err
	}
	meta := &decoded.Metadata
	ref := read.Ref(kind, meta.Namespace, meta.Name)
	return &Object{Ref: ref, Owner: ownerIn(meta, facts.Management), Labels: meta.Labels, Node: decoded.Spec.NodeName}, nil
}
