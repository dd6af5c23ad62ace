package rules_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

var (
	tenantNow = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)
	hoursAgo  = tenantNow.Add(-5 * time.Hour)
)

func tenantRef(kind, name string) facts.Ref {
	return facts.Ref{ClusterID: facts.Management, Kind: kind, Namespace: "tenant-a", Name: name}
}

func tenantNeed[T any](key needs.Key[T], fact T) *cause.Need {
	object := tenantRef("Thing", "it")
	return &cause.Need{
		ID: cause.ID{Object: object, Aspect: key.Aspect}, Unmet: true, Detail: key.Detail, Fact: fact,
		Evidence: facts.Evidence{Object: object, Message: "its own word"},
	}
}

// tenantCase is what a need must be reported as. A detail is reported beneath a Machine's deletion, which adds no step of its own.
type tenantCase struct {
	need             *cause.Need
	code             report.Code
	evidence, advice string
}

func checkTenantCases(t *testing.T, sentences []tenantCase) {
	t.Helper()
	for _, want := range sentences {
		t.Run(want.evidence, func(t *testing.T) {
			result := cause.Result{Need: want.need, Severity: report.Error}
			if want.need.Detail {
				result.Need, result.Path = tenantNeed(needs.MachineDeleted, &facts.Worker{}), []*cause.Need{want.need}
			}
			got := rules.Table.Explain(result, rules.Context{Entry: &facts.Entry{}, Now: tenantNow})
			if !want.need.Detail {
				assert.Equal(t, want.code, got.Code)
			}
			assert.Contains(t, got.Summary, want.evidence)
			assert.Contains(t, fmt.Sprint(got.NextSteps), want.advice)
		})
	}
}

func TestSentencesOnAControlPlane(t *testing.T) {
	tenant := &facts.Tenant{ClusterRef: tenantRef("Cluster", "shop")}
	plane := func(plane facts.ControlPlane) facts.ControlPlane {
		plane.Ref = tenantRef("Plane", "shop")
		return plane
	}
	outage := func(kind needs.OutageKind, fact facts.ControlPlane) *cause.Need {
		return tenantNeed(needs.Serves, needs.Outage{ControlPlane: plane(fact), Kind: kind, Tenant: tenant})
	}
	var none facts.ControlPlane
	unexplained := outage(needs.ProviderNotReady, none)
	unexplained.Evidence = facts.Evidence{Field: "status.readyReplicas", Message: "0"}
	refusal := facts.Condition{Message: "denied"}
	credential := facts.Credential{Secret: tenantRef("Secret", "admin"), Expires: hoursAgo}
	machine := &facts.Worker{Ref: tenantRef("Machine", "cp"), InfraRef: tenantRef("MetalMachine", "cp"), InfraReady: facts.Condition{Status: "False"}}
	onMetal := func(part facts.Fact[facts.Part]) *facts.Tenant {
		return &facts.Tenant{Cluster: facts.Known(facts.Cluster{InfraRef: tenantRef("Metal", "shop")}), Infrastructure: part}
	}
	const down = "ControlPlaneNotReady"
	checkTenantCases(t, []tenantCase{
		{tenantNeed(needs.HasDatastore, tenantRef("ConfigMap", "marker")), "DatastoreMissing", "Namespace tenant-a has no etcd", "spec.etcd: true"},
		{tenantNeed(needs.Serves, needs.Outage{Kind: needs.Missing, Tenant: tenant}), down, "Cluster shop does not exist.", "Apply the cluster's manifests"},
		{outage(needs.Missing, none), down, "Plane shop does not exist.", "Apply the cluster's manifests"},
		{unexplained, down, "Plane shop is not ready.", "describe plane shop"},
		{outage(needs.ProviderNotReady, none), down, "is not ready: its own word.", "describe plane shop"},
		{outage(needs.NoReadyPod, none), down, "its status has yet to say so", "describe plane shop"},
		{outage(needs.Flaps, none), down, "do not stay up", "describe plane shop"},
		{outage(needs.ClusterAPISaysSo, none), down, "Cluster API says that Plane shop is not ready", "describe plane shop"},
		{outage(needs.NoKubeconfig, none), down, "published no admin kubeconfig", "describe plane shop"},
		{tenantNeed(needs.AllReplicasReady, plane(facts.ControlPlane{Replicas: 3, ReadyReplicas: 2})), "ControlPlaneDegraded", "on 2 of 3 replicas", "describe plane shop"},
		{tenantNeed(needs.AllReplicasReady, plane(none)), "ControlPlaneDegraded", "does not call itself ready", "describe plane shop"},
		{tenantNeed(needs.Accepted, plane(facts.ControlPlane{Refusal: refusal})), "ControlPlaneUpdateRejected", "is refused: denied.", "Undo or correct"},
		{tenantNeed(needs.Accepted, plane(facts.ControlPlane{Refusal: refusal, Version: "v1.31.0", WantedVersion: "v1.33.0"})),
			"ControlPlaneUpdateRejected", "runs v1.31.0, and is asked for v1.33.0", "back to v1.31.0"},
		{tenantNeed(needs.Unpaused, needs.Pause{Ref: tenant.ClusterRef, By: "spec.paused"}), "ClusterPaused", "Cluster shop is paused", `"paused":false`},
		{tenantNeed(needs.Unpaused, needs.Pause{Ref: tenantRef("Pool", "md0"), By: "annotation"}), "ClusterPaused", "Pool md0 is paused", "cluster.x-k8s.io/paused-"},
		{tenantNeed(needs.Provisioned, onMetal(facts.Known(facts.Part{}))),
			"InfrastructureNotReady", "Metal shop is not ready: its own word.", "describe metal shop"},
		{tenantNeed(needs.Provisioned, onMetal(facts.Absent[facts.Part]())),
			"InfrastructureNotReady", "Metal shop, which does not exist", "Apply the cluster's manifests"},
		{tenantNeed(needs.Authenticates, credential), "AdminCertificateExpired", "Secret admin expired 5h ago", "delete secret admin"},
		{tenantNeed(needs.Connected, tenant), "ClusterAPIDisconnected", "It says: its own word.", "provider=cluster-api"},
		{need: tenantNeed(needs.HoldsCredential, credential), evidence: "expired at 2026-03-12T05:00:00Z", advice: "delete secret admin"},
		{need: tenantNeed(needs.HoldsCredential, facts.Credential{Secret: credential.Secret}), evidence: "connects, does not exist", advice: "provider runs"},
		{need: tenantNeed(needs.MachineWorks, machine), evidence: "Machine cp does not work: its own word", advice: "describe metalmachine cp"},
	})
}

func TestSentencesOnAPool(t *testing.T) {
	pool := &facts.Pool{
		Ref: tenantRef("MachineDeployment", "md0"), Wanted: 2, Bounds: facts.Bounds{Min: 3, Max: 5}, DeletedAt: hoursAgo,
		TemplateRef: tenantRef("ConfigTemplate", "md0"), InfraTemplateRef: tenantRef("MetalTemplate", "md0"),
	}
	set := facts.MachineSet{Ref: tenantRef("MachineSet", "md0-a"), Wanted: 2, Held: "Plane is upgrading", Misses: "ConfigTemplate"}
	short := func(shortfall needs.Shortfall) *cause.Need { return tenantNeed(needs.Creates, shortfall) }
	scaler := facts.Autoscaler{Controller: facts.Controller{Ref: tenantRef("Deployment", "scaler")}}
	stopped := scaler
	stopped.Problem = &facts.Problem{Object: scaler.Ref, Impact: facts.Down}
	demand := func(autoscaler facts.Fact[facts.Autoscaler], below *facts.Pool, pods ...facts.PendingPod) *cause.Need {
		return tenantNeed(needs.Scales, needs.Demand{Tenant: &facts.Tenant{ClusterRef: tenantRef("Cluster", "shop"), Autoscaler: autoscaler}, Pool: below, Pods: pods})
	}
	unschedulable := &facts.Problem{Evidence: []facts.Evidence{{Message: "no nodes"}}}
	pod := facts.PendingPod{Pod: facts.Pod{Ref: tenantRef("Pod", "web"), Problem: unschedulable}, Declined: facts.Known(facts.Event{Message: "too large"})}
	stray := &facts.Tenant{ClusterRef: tenantRef("Cluster", "shpo"), NamedBy: []*facts.Pool{pool}, Neighbours: []string{"shop"}}
	const held, stuck = "MachineCreationHeld", "AutoscalerNotScaling"
	checkTenantCases(t, []tenantCase{
		{tenantNeed(needs.HasTemplate, needs.MissingTemplate{Pool: pool, Abandoned: true}), "BootstrapTemplateMissing", "No talos-reconcile Job is left", "--for=create"},
		{tenantNeed(needs.HasInfraTemplate, pool), held, "MetalTemplate md0 does not exist", "Apply the cluster's manifests"},
		{short(needs.Shortfall{Pool: pool}), held, "it has asked no MachineSet for more", "describe machinedeployment md0"},
		{short(needs.Shortfall{Pool: pool, Set: set, ControlPlane: tenantRef("Plane", "shop")}), held, "0 of 2 Machines: Plane is upgrading", "describe plane shop"},
		{short(needs.Shortfall{Pool: pool, Set: set, BacksOff: true}), held, "Its ConfigTemplate is back", "annotate --overwrite machineset md0-a"},
		{short(needs.Shortfall{Pool: pool, ControllerDown: true}), held, "md0 has 0 of 2 Machines.", ""},
		{short(needs.Shortfall{Pool: pool, Foreseen: true}), held, "can be added or replaced", ""},
		{short(needs.Shortfall{Pool: &facts.Pool{Ref: tenantRef("MachinePool", "mp0"), Wanted: 3}}), held, "0 of 3 instances", "describe machinepool mp0"},
		{tenantNeed(needs.Requested, &facts.Tenant{PendingPods: facts.Known([]facts.PendingPod{pod})}), "NoWorkersRequested", "Pod tenant-a/web waits for one", "minReplicas"},
		{demand(facts.Known(scaler), nil, pod, pod), stuck, "web and 1 more wait for a Node. The autoscaler declines: too large.", "describe pod web"},
		{demand(facts.Known(stopped), nil, pod), stuck, "Deployment scaler, which would ask for a worker, is down", ""},
		{demand(facts.Absent[facts.Autoscaler](), pool), stuck, "shop-cluster-autoscaler, which would ask for a worker, does not exist", "--replicas=3"},
		{demand(facts.Known(scaler), pool), stuck, "asks for 2 workers, and its minimum is 3", "logs deployment/scaler"},
		{tenantNeed(needs.Updated, &facts.Pool{TemplateRef: pool.TemplateRef, TemplateJobs: facts.Known([]facts.Job{{Ref: tenantRef("Job", "write")}})}),
			"BootstrapTemplateStale", "Job write, which should update ConfigTemplate md0", "delete configtemplate md0"},
		{tenantNeed(needs.ClusterExists, stray), "PoolClusterMissing", "names Cluster shpo, which does not exist. The namespace has shop.", "get cluster"},
		{tenantNeed(needs.PoolGone, pool), "DeletionBlocked", "MachineDeployment md0 has been deleting for 5h", "describe machinedeployment md0"},
	})
}

func TestSentencesOnADeletion(t *testing.T) {
	machine := func(by facts.Holder) *facts.Worker {
		return &facts.Worker{
			Ref: tenantRef("Machine", "old"), InfraRef: tenantRef("MetalMachine", "old"), Deletion: facts.Deletion{At: hoursAgo, HeldBy: by, Hooks: []string{"backup"}},
		}
	}
	hold := func(by facts.Holder) *cause.Need {
		return tenantNeed(needs.MachineUnblocked, needs.Hold{Worker: machine(by), ClusterID: facts.Management})
	}
	cluster := &facts.Tenant{ClusterRef: tenantRef("Cluster", "shop"), Cluster: facts.Known(facts.Cluster{DeletedAt: hoursAgo})}
	release := &facts.Release{Ref: tenantRef("HelmRelease", "shop"), DeletedAt: hoursAgo, Unsettled: &facts.Unsettled{}}
	checkTenantCases(t, []tenantCase{
		{tenantNeed(needs.MachineDeleted, machine(facts.HeldByOther)), "MachineDeletionBlocked", "Machine old has been deleting for 5h", "describe machine old"},
		{tenantNeed(needs.ClusterGone, cluster), "DeletionBlocked", "Cluster shop has been deleting for 5h", "describe cluster shop"},
		{tenantNeed(needs.Uninstalled, needs.Uninstall{Release: release}), "DeletionBlocked", "HelmRelease shop has been deleting for 5h", "each finalizer"},
		{need: hold(facts.HeldByDrain), evidence: "Machine old: its own word", advice: "exclude-node-draining"},
		{need: hold(facts.HeldByVolumes), evidence: "Machine old: its own word", advice: "can lose data"},
		{need: hold(facts.HeldByHook), evidence: "A deletion hook holds Machine old: backup", advice: "controller that set the hook"},
		{need: hold(facts.HeldByInfrastructure), evidence: "waits for MetalMachine old to be deleted", advice: "describe metalmachine old"},
		{need: hold(facts.HeldByOther), evidence: "old is held by: its own word", advice: "leaves behind what it guards"},
		{need: tenantNeed(needs.FinalizersRemoved, facts.Part{Ref: tenantRef("Metal", "shop")}), evidence: "Metal shop cannot be deleted: its own word", advice: "describe metal shop"},
	})
}
