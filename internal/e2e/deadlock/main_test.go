//go:build deadlock

package deadlock_test

import (
	"context"
	"sync"
	"testing"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
)

var shared rig.Rig

func TestMain(m *testing.M) {
	shared.Run(m, lab.Options{
		Flux:       rig.InstallFlux(),
		ClusterAPI: &lab.ClusterAPI{Core: rig.Tool("cluster-api"), KubeadmBootstrap: rig.Tool("kubeadm-bootstrap")},
	})
}

// runControllerPods makes the controllers' Deployments ready, for as long as the tests run.
var runControllerPods = sync.OnceFunc(func() {
	go shared.Management.RunPods(context.Background(), lab.ControllersNamespace, lab.Containers{})
})
