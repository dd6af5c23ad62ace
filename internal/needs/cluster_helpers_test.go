package needs_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var (
	tenantNow = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)
	longAgo   = tenantNow.Add(-48 * time.Hour)
	anHourAgo = tenantNow.Add(-time.Hour)
)

const clusterAPI = "cluster.x-k8s.io"

func tenantRef(group, kind, name string) facts.Ref {
	return facts.Ref{ClusterID: facts.Management, Group: group, Kind: kind, Namespace: "tenant-a", Name: name}
}

func falseCondition(conditionType, message string) facts.Condition {
	return facts.Condition{Type: conditionType, Status: "False", Reason: "Failed", Message: message, Since: anHourAgo}
}

// tenantFacts is a tenant whose parts can be edited in place.
type tenantFacts struct {
	*facts.Tenant
	cluster facts.Cluster
	plane   facts.ControlPlane
	pool    *facts.Pool
	// planeIs replaces the control plane with an absent or unread one.
	planeIs *facts.Fact[facts.ControlPlane]
	absent  bool
}

// healthyTenant has one pool of one worker, and no release.
func healthyTenant() *tenantFacts {
	node := facts.Node{Ref: facts.Ref{Kind: "Node", Name: "w"}, Ready: facts.Condition{Status: "True"}}
	pool := &facts.Pool{
		Ref: tenantRef(clusterAPI, "MachineDeployment", "md0"), Created: longAgo, Wanted: 1, HasMachines: true, Sets: facts.Known[[]facts.MachineSet](nil),
		TemplateRef: tenantRef("bootstrap."+clusterAPI, "OtherConfigTemplate", "md0"), Template: facts.Known(facts.Template{Created: longAgo}),
		InfraTemplateRef: tenantRef("infrastructure."+clusterAPI, "MetalMachineTemplate", "md0"),
		Workers:          []*facts.Worker{{Ref: tenantRef(clusterAPI, "Machine", "w"), Created: longAgo, NodeName: "w", Node: facts.Known(node)}},
	}
	t := &facts.Tenant{
		ClusterRef: tenantRef(clusterAPI, "Cluster", "shop"), KubeconfigRef: tenantRef("", "Secret", "shop-kubeconfig"), Kubeconfig: facts.Known(struct{}{}),
		AwaitingEtcd: facts.Absent[facts.Evidence](), Pools: facts.Known([]*facts.Pool{pool}), MembersListed: true,
	}
	t.Nodes = facts.Known([]facts.Node{node})
	return &tenantFacts{
		Tenant: t, pool: pool,
		cluster: facts.Cluster{
			Created: longAgo, InfraProvisioned: true,
			ControlPlaneRef: tenantRef("controlplane."+clusterAPI, "KamajiControlPlane", "shop"), InfraRef: tenantRef("infrastructure."+clusterAPI, "MetalCluster", "shop"),
		},
		plane: facts.ControlPlane{Created: longAgo, Ready: true, Initialized: true, Replicas: 2, ReadyReplicas: 2},
	}
}

type tenantEdit func(*tenantFacts)

func allOf(edits ...tenantEdit) tenantEdit {
	return func(f *tenantFacts) {
		for _, edit := range edits {
			edit(f)
		}
	}
}

// tenantGraph lists every goal as "severity Aspect", and every edge as "Aspect > Aspect". An unknown need ends in "?".
func tenantGraph(edit tenantEdit) (lines []string) {
	f := healthyTenant()
	edit(f)
	f.Cluster, f.ControlPlane = facts.Known(f.cluster), facts.Known(f.plane)
	if f.planeIs != nil {
		f.ControlPlane = *f.planeIs
	}
	if f.absent {
		f.Cluster = facts.Absent[facts.Cluster]()
	}
	name := func(need *cause.Need) string {
		if need.IsUnmet() {
			return string(need.Aspect)
		}
		return string(need.Aspect) + "?"
	}
	var seen []*cause.Need
	var walk func(*cause.Need)
	walk = func(need *cause.Need) {
		if slices.Contains(seen, need) {
			return
		}
		seen = append(seen, need)
		for _, wait := range need.Waits {
			lines = append(lines, name(need)+" > "+name(wait.On))
			walk(wait.On)
		}
	}
	for _, goal := range needs.Build([]*facts.Entry{{Ref: f.ClusterRef, Created: longAgo, Tenant: f.Tenant}}, tenantNow)[0] {
		lines = append(lines, fmt.Sprint(goal.Severity, " ", name(goal.Need)))
		walk(goal.Need)
	}
	return lines
}

// tenantEdge is a goal or an edge that is not there given some facts, and is there once they are edited further.
type tenantEdge struct {
	line        string
	given, with tenantEdit
}

func checkTenantEdges(t *testing.T, cases []tenantEdge) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.line, func(t *testing.T) {
			assert.NotContains(t, tenantGraph(c.given), c.line)
			assert.Contains(t, tenantGraph(allOf(c.given, c.with)), c.line)
		})
	}
}

func unchanged(*tenantFacts)       {}
func apiSilent(f *tenantFacts)     { f.Nodes = facts.Unknown[[]facts.Node]("no answer") }
func clusterPaused(f *tenantFacts) { f.cluster.PausedBy = "spec.paused" }
func poolShort(f *tenantFacts)     { f.pool.Wanted++ }

func planeDown(f *tenantFacts) {
	apiSilent(f)
	f.plane.Ready, f.plane.ReadyReplicas = false, 0
}

func podWithProblem(name, reason string, rank facts.Rank) facts.Pod {
	ref := tenantRef("", "Pod", name)
	return facts.Pod{Ref: ref, Problem: &facts.Problem{Object: ref, Reason: reason, Rank: rank, Since: anHourAgo}}
}

func crashingPod(name string) facts.Pod {
	return podWithProblem(name, facts.ReasonCrashLoop, facts.Crashing)
}

func controllerDown(provider string) tenantEdit {
	return func(f *tenantFacts) {
		problem := unavailable(provider)
		down := facts.Controller{Ref: problem.Object, Provider: provider, Problem: problem, Since: longAgo}
		f.StoppedControllers = append(f.StoppedControllers, down)
	}
}

func unavailable(name string) *facts.Problem {
	return &facts.Problem{Object: tenantRef("apps", "Deployment", name), Rank: facts.Starting, Impact: facts.Down}
}

func infraFails(f *tenantFacts) {
	f.cluster.InfraReady = falseCondition("InfrastructureReady", "no address")
	f.Infrastructure = facts.Known(facts.Part{Failing: []facts.Condition{falseCondition("Ready", "no address")}})
}

func probeFails(f *tenantFacts) {
	f.cluster.Probe = falseCondition("RemoteConnectionProbe", "probe failed")
}
func adminExpired(f *tenantFacts) {
	f.Admin = facts.Credential{Secret: f.KubeconfigRef, Expires: anHourAgo}
}

func updateRefused(f *tenantFacts) {
	f.plane.Refusal = falseCondition("Created", "denied")
	f.plane.Failing = []facts.Condition{f.plane.Refusal}
}
