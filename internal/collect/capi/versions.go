package capi

import (
	"bytes"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// These reduce an object of either API version.
var (
	DecodeCluster           = eitherVersion(clusterV1beta1, clusterV1beta2)
	DecodeMachineDeployment = eitherVersion(machineDeploymentV1beta1, machineDeploymentV1beta2)
	DecodeMachine           = eitherVersion(machineV1beta1, machineV1beta2)
	decodeMachineSet        = eitherVersion(machineSetV1beta1, machineSetV1beta2)
	decodeHealthCheck       = eitherVersion(healthCheckV1beta1, healthCheckV1beta2)
)

// eitherVersion decodes with the Go type of the version that the object declares.
func eitherVersion[Old, New, T any](v1beta1 func(*Old) T, v1beta2 func(*New) T) func([]byte) (T, error) {
	return func(raw []byte) (reduced T, err error) {
		if apiVersionOf(raw) == source.Cluster.Group+"/v1beta1" {
			object, err := read.Decoded[Old](raw, nil)
			if err != nil {
				return reduced, err
			}
			return v1beta1(object), nil
		}
		object, err := read.Decoded[New](raw, nil)
		if err != nil {
			return reduced, err
		}
		return v1beta2(object), nil
	}
}

func apiVersionOf(raw []byte) string {
	// The API server writes this key first, which spares a pass over the object.
	if rest, first := bytes.CutPrefix(raw, []byte(`{"apiVersion":"`)); first {
		version, _, _ := bytes.Cut(rest, []byte(`"`))
		return string(version)
	}
	var head metav1.TypeMeta
	_ = source.Decode(raw, &head)
	return head.APIVersion
}
