package read

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

var errUnreached = errors.New("its cluster could not be read")

// Connect opens a cluster, and starts the one deadline that all its reads share.
func (s *Session) Connect(clusterID facts.ClusterID, target source.Target) (api API, access facts.Access, err error) {
	target.Name = clusterID.ID
	ctx, cancel := source.WithTimeout(s.Context, s.Timeout)
	s.onClose(cancel)
	api = API{Session: s, ctx: ctx, ClusterID: clusterID}
	var connection source.Connection
	api.yieldIfSlow(func() { connection, err = s.Connector.Connect(ctx, target) })
	if err != nil {
		return api, access, err
	}
	s.onClose(connection.Close)
	api.reader = connection
	access.Route, access.Address = connection.Route()
	return api, access, nil
}

// Unreached stands for a cluster that could not be opened. Every read of it is unknown, and the caller notes why.
func (s *Session) Unreached(clusterID facts.ClusterID) API {
	return API{Session: s, ClusterID: clusterID}
}

// KubeconfigsIn returns the kubeconfigs under those of the keys that the Secret has, in the keys' order.
func KubeconfigsIn(secret *corev1.Secret, keys ...string) []source.Kubeconfig {
	var found []source.Kubeconfig
	for _, key := range keys {
		if content := secret.Data[key]; len(content) > 0 {
			found = append(found, source.Kubeconfig{
				Origin: fmt.Sprintf("key %s of Secret %s", key, secret.Name), Content: content,
			})
		}
	}
	return found
}
