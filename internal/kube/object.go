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
	var decoded struct {
		Metadata metadata `json:"metadata"`
		Spec     struct {
			NodeName string `json:"nodeName"`
		} `json:"spec"`
	}
	if err := source.Decode(raw, &decoded); err != nil {
		return nil, err
	}
	meta := &decoded.Metadata
	ref := read.RefIn(facts.Management, kind, meta.Namespace, meta.Name)
	return &Object{Ref: ref, Owner: meta.owner(facts.Management), Labels: meta.Labels, Node: decoded.Spec.NodeName}, nil
}
