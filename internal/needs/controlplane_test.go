package needs_test

import (
	"fmt"
	"testing"
	"time"

	"cozy-diagnose/internal/facts"
)

func TestWhatAControlPlaneNeeds(t *testing.T) {
	podsCrash := func(f *tenantFacts) { f.plane.Pods = []facts.Pod{crashingPod("api")} }
	etcdDown := func(f *tenantFacts) {
		f.plane.Datastore = &facts.Problem{Impact: facts.Down, Causes: []*facts.Problem{crashingPod("etcd-0").Problem}}
	}
	restarting := func(f *tenantFacts) {
		pod := crashingPod(fmt.Sprint("api-", len(f.plane.Pods)))
		pod.Ready, pod.CrashLoops = true, true
		f.plane.Pods = append(f.plane.Pods, pod)
	}
	cannotStart := func(f *tenantFacts) {
		f.plane.Pods = facts.Pods{podWithProblem("api", "Unschedulable", facts.CannotRun)}
	}
	oneReplica := func(f *tenantFacts) { f.plane.Ready, f.plane.ReadyReplicas = false, 1 }
	noReplica := func(f *tenantFacts) { f.plane.Ready, f.plane.ReadyReplicas = false, 0 }
	probeSucceeds := func(f *tenantFacts) { f.cluster.Probe.Status, f.plane.Available.Status = "True", "True" }
	planeIs := func(fact facts.Fact[facts.ControlPlane]) tenantEdit {
		return func(f *tenantFacts) { f.planeIs = &fact }
	}
	unread := planeIs(facts.Unknown[facts.ControlPlane]("forbidden"))
	notReady := func(f *tenantFacts) { f.cluster.ControlPlaneReady = falseCondition("ControlPlaneReady", "") }
	machine := func(w facts.Worker) tenantEdit {
		return func(f *tenantFacts) { f.ControlPlaneMachines = []*facts.Worker{&w} }
	}
	checkTenantEdges(t, []tenantEdge{
		{"error Serves", oneReplica, planeDown},
		{"error Serves", podsCrash, apiSilent},
		{"error Serves", allOf(apiSilent, restarting), func(f *tenantFacts) { f.plane.Deployment = unavailable("shop") }},
		{"error Serves", planeIs(facts.Absent[facts.ControlPlane]()), apiSilent},
		{"error Serves", allOf(apiSilent, unread), notReady},
		{"error Serves", unchanged, func(f *tenantFacts) { f.Kubeconfig = facts.Absent[struct{}]() }},
		{"error Serves", unchanged, func(f *tenantFacts) { f.absent = true }},
		{"error Serves?", apiSilent, unread},
		{"error HasDatastore", func(f *tenantFacts) { f.absent = true }, func(f *tenantFacts) { f.AwaitingEtcd = facts.Known(facts.Evidence{Message: "no etcd"}) }},
		{"error Serves", noReplica, func(f *tenantFacts) { f.plane.Hosted = true }},
		{"error Serves", noReplica, apiSilent},
		{"error Serves", allOf(noReplica, apiSilent, probeSucceeds), probeFails},
		{"AllReplicasReady > Connected", noReplica, probeFails},
		{"warning AllReplicasReady", unchanged, oneReplica},
		{"warning AllReplicasReady", unchanged, restarting},
		{"warning AllReplicasReady?", unread, notReady},
		{"AllReplicasReady > Works", oneReplica, podsCrash},
		{"Serves > Works", planeDown, podsCrash},
		{"Serves > Works", planeDown, restarting},
		{"Serves > Works", planeDown, func(f *tenantFacts) { f.plane.Deployment = unavailable("shop") }},
		{"Serves > Works", planeDown, func(f *tenantFacts) { f.plane.Service = unavailable("shop") }},
		{"error Serves", apiSilent, etcdDown},
		{"Serves > Works", planeDown, etcdDown},
		{"Works > Works", allOf(planeDown, etcdDown, cannotStart), podsCrash},
		{"Serves > MachineWorks", allOf(planeDown, machine(facts.Worker{})), machine(facts.Worker{InfraReady: falseCondition("InfrastructureReady", "no host")})},
		{"AllReplicasReady > MachineDeleted", oneReplica, machine(facts.Worker{Deletion: facts.Deletion{At: anHourAgo, Hooks: []string{"etcd-leave"}}})},
		{"Serves > Works", allOf(planeDown, controllerDown("control-plane-kubeadm"), controllerDown("bootstrap-kamaji")), controllerDown("control-plane-kamaji")},
		{"error Accepted", allOf(updateRefused, func(f *tenantFacts) { f.plane.Initialized = false }), func(f *tenantFacts) { f.plane.Initialized = true }},
		{"warning Maintained", func(f *tenantFacts) { f.plane.Failing = []facts.Condition{falseCondition("Patched", "timeout")} }, func(f *tenantFacts) { f.plane.Hosted = true }},
		{"error Authenticates", func(f *tenantFacts) { f.Admin.Expires = tenantNow.Add(time.Minute) }, adminExpired},
		{"Serves > Authenticates", adminExpired, apiSilent},
		{"Authenticates > Works", adminExpired, controllerDown("control-plane-kamaji")},
	})
}

func TestWhatClusterAPINeeds(t *testing.T) {
	follows := func(f *tenantFacts) { f.InfraFollows = true }
	checkTenantEdges(t, []tenantEdge{
		{"warning Provisioned", unchanged, infraFails},
		{"error Provisioned", infraFails, poolShort},
		{"Serves > Provisioned", allOf(planeDown, infraFails, follows), func(f *tenantFacts) { f.InfraFollows = false }},
		{"Serves > Provisioned", allOf(planeDown, infraFails, func(f *tenantFacts) { f.plane.Pods = []facts.Pod{crashingPod("api")} }),
			func(f *tenantFacts) { f.plane.Pods = nil }},
		{"Complete > Provisioned", allOf(poolShort, infraFails), func(f *tenantFacts) { f.cluster.InfraProvisioned = false }},
		{"Provisioned > Unpaused", infraFails, clusterPaused},
		{"Provisioned > Works", allOf(infraFails, controllerDown("infrastructure-aws")), controllerDown("infrastructure-metal")},
		{"warning Connected", unchanged, probeFails},
		{"warning Connected", allOf(probeFails, apiSilent), func(f *tenantFacts) { f.plane.Pods = facts.Pods{{Ready: true}} }},
		{"Connected > Authenticates", probeFails, adminExpired},
		{"Connected > Unpaused", probeFails, clusterPaused},
		{"Connected > HoldsCredential", probeFails, func(f *tenantFacts) { f.ClusterAPICredential = facts.Absent[facts.Credential]() }},
		{"Connected > Works", probeFails, controllerDown("cluster-api")},
		{"Works > Works", probeFails, controllerDown("cluster-api")},
		{"warning Unpaused", unchanged, clusterPaused},
		{"error Unpaused", clusterPaused, poolShort},
		{"warning Read?", unchanged, func(f *tenantFacts) { f.Pools = facts.Unknown[[]*facts.Pool]("forbidden") }},
	})
}
