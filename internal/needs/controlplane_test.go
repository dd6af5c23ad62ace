package needs_test

import (
	"fmt"
	"testing"
	"time"

	"cozy-diagnose/internal/facts"
)

func TestWhatAControlPlaneNeeds(t *testing.T) {
	podsCrash := func(f *clFacts) { f.plane.Pods = []facts.Pod{clCrashingPod("api")} }
	etcdDown := func(f *clFacts) {
		f.plane.Datastore = &facts.Problem{Impact: facts.Down, Causes: []*facts.Problem{clCrashingPod("etcd-0").Problem}}
	}
	restarting := func(f *clFacts) {
		pod := clCrashingPod(fmt.Sprint("api-", len(f.plane.Pods)))
		pod.Ready, pod.CrashLoops = true, true
		f.plane.Pods = append(f.plane.Pods, pod)
	}
	cannotStart := func(f *clFacts) { f.plane.Pods = facts.Pods{clPod("api", "Unschedulable", facts.CannotRun)} }
	oneReplica := func(f *clFacts) { f.plane.Ready, f.plane.ReadyReplicas = false, 1 }
	noReplica := func(f *clFacts) { f.plane.Ready, f.plane.ReadyReplicas = false, 0 }
	probeSucceeds := func(f *clFacts) { f.cluster.Probe.Status, f.plane.Available.Status = "True", "True" }
	planeIs := func(fact facts.Fact[facts.ControlPlane]) clEdit { return func(f *clFacts) { f.planeIs = &fact } }
	unread := planeIs(facts.Unknown[facts.ControlPlane]("forbidden"))
	notReady := func(f *clFacts) { f.cluster.ControlPlaneReady = clFalse("ControlPlaneReady", "") }
	machine := func(w facts.Worker) clEdit { return func(f *clFacts) { f.ControlPlaneMachines = []*facts.Worker{&w} } }
	clCheck(t, []clCase{
		{"error Serves", oneReplica, clPlaneDown},
		{"error Serves", podsCrash, clSilent},
		{"error Serves", clAll(clSilent, restarting), func(f *clFacts) { f.plane.Deployment = clUnavailable("shop") }},
		{"error Serves", planeIs(facts.Absent[facts.ControlPlane]()), clSilent},
		{"error Serves", clAll(clSilent, unread), notReady},
		{"error Serves", clAsItIs, func(f *clFacts) { f.Kubeconfig = facts.Absent[struct{}]() }},
		{"error Serves", clAsItIs, func(f *clFacts) { f.absent = true }},
		{"error Serves?", clSilent, unread},
		{"error HasDatastore", func(f *clFacts) { f.absent = true }, func(f *clFacts) { f.AwaitingEtcd = facts.Known(facts.Evidence{Message: "no etcd"}) }},
		{"error Serves", noReplica, func(f *clFacts) { f.plane.Hosted = true }},
		{"error Serves", noReplica, clSilent},
		{"error Serves", clAll(noReplica, clSilent, probeSucceeds), clProbeFails},
		{"AllReplicasReady > Connected", noReplica, clProbeFails},
		{"warning AllReplicasReady", clAsItIs, oneReplica},
		{"warning AllReplicasReady", clAsItIs, restarting},
		{"warning AllReplicasReady?", unread, notReady},
		{"AllReplicasReady > Works", oneReplica, podsCrash},
		{"Serves > Works", clPlaneDown, podsCrash},
		{"Serves > Works", clPlaneDown, restarting},
		{"Serves > Works", clPlaneDown, func(f *clFacts) { f.plane.Deployment = clUnavailable("shop") }},
		{"Serves > Works", clPlaneDown, func(f *clFacts) { f.plane.Service = clUnavailable("shop") }},
		{"error Serves", clSilent, etcdDown},
		{"Serves > Works", clPlaneDown, etcdDown},
		{"Works > Works", clAll(clPlaneDown, etcdDown, cannotStart), podsCrash},
		{"Serves > Hosts", clAll(clPlaneDown, machine(facts.Worker{})), machine(facts.Worker{InfraReady: clFalse("InfrastructureReady", "no host")})},
		{"AllReplicasReady > MachineDeleted", oneReplica, machine(facts.Worker{Departure: facts.Departure{At: clHour, Hooks: []string{"etcd-leave"}}})},
		{"Serves > Works", clAll(clPlaneDown, clStopped("control-plane-kubeadm"), clStopped("bootstrap-kamaji")), clStopped("control-plane-kamaji")},
		{"error Accepted", clAll(clRefused, func(f *clFacts) { f.plane.Initialized = false }), func(f *clFacts) { f.plane.Initialized = true }},
		{"warning Maintained", func(f *clFacts) { f.plane.Failing = []facts.Condition{clFalse("Patched", "timeout")} }, func(f *clFacts) { f.plane.Hosted = true }},
		{"error Authenticates", func(f *clFacts) { f.Admin.Expires = clNow.Add(time.Minute) }, clExpired},
		{"Serves > Authenticates", clExpired, clSilent},
		{"Authenticates > Works", clExpired, clStopped("control-plane-kamaji")},
	})
}

func TestWhatClusterAPINeeds(t *testing.T) {
	follows := func(f *clFacts) { f.InfraFollows = true }
	clCheck(t, []clCase{
		{"warning Provisioned", clAsItIs, clInfraFails},
		{"error Provisioned", clInfraFails, clShort},
		{"Serves > Provisioned", clAll(clPlaneDown, clInfraFails, follows), func(f *clFacts) { f.InfraFollows = false }},
		{"Serves > Provisioned", clAll(clPlaneDown, clInfraFails, func(f *clFacts) { f.plane.Pods = []facts.Pod{clCrashingPod("api")} }),
			func(f *clFacts) { f.plane.Pods = nil }},
		{"Complete > Provisioned", clAll(clShort, clInfraFails), func(f *clFacts) { f.cluster.InfraProvisioned = false }},
		{"Provisioned > Unpaused", clInfraFails, clPaused},
		{"Provisioned > Works", clAll(clInfraFails, clStopped("infrastructure-aws")), clStopped("infrastructure-metal")},
		{"warning Connected", clAsItIs, clProbeFails},
		{"warning Connected", clAll(clProbeFails, clSilent), func(f *clFacts) { f.plane.Pods = facts.Pods{{Ready: true}} }},
		{"Connected > Authenticates", clProbeFails, clExpired},
		{"Connected > Unpaused", clProbeFails, clPaused},
		{"Connected > HoldsCredential", clProbeFails, func(f *clFacts) { f.ClusterAPICredential = facts.Absent[facts.Credential]() }},
		{"Connected > Works", clProbeFails, clStopped("cluster-api")},
		{"Works > Works", clProbeFails, clStopped("cluster-api")},
		{"warning Unpaused", clAsItIs, clPaused},
		{"error Unpaused", clPaused, clShort},
		{"warning Read?", clAsItIs, func(f *clFacts) { f.Pools = facts.Unknown[[]*facts.Pool]("forbidden") }},
	})
}
