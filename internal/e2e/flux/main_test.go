//go:build flux

package flux_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
)

const (
	// patience bounds a wait for something that must happen. It is long because the machine may be busy.
	patience = 4 * time.Minute
	tick     = 500 * time.Millisecond
)

var shared rig.Rig

func TestMain(m *testing.M) { shared.Run(m, lab.Options{Flux: rig.InstallFlux()}) }

// unpushed ends the tag of an image that cannot be pulled until the test pushes it.
const unpushed = "unpushed"

// pushed holds the namespaces whose unpushed images have since been pushed.
var pushed sync.Map

// startKubelet runs every Pod, for as long as the tests run.
var startKubelet = sync.OnceFunc(func() {
	go shared.Management.RunPods(context.Background(), "", lab.Containers{LacksImage: func(pod *corev1.Pod) bool {
		_, found := pushed.Load(pod.Namespace)
		return !found && strings.HasSuffix(pod.Spec.Containers[0].Image, unpushed)
	}})
})
