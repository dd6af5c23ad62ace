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
	clNow  = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)
	clLong = clNow.Add(-48 * time.Hour)
	clHour = clNow.Add(-time.Hour)
)

const clAPI = "cluster.x-k8s.io"

func clRef(group, kind, name string) facts.Ref {
	return facts.Ref{ClusterID: facts.Management, Group: group, Kind: kind, Namespace: "tenant-a", Name: name}
}

func clFalse(conditionType, message string) facts.Condition {
	return facts.Condition{Type: conditionType, Status: "False", Reason: "Failed", Message: message, Since: clHour}
}

// clFacts is a tenant whose parts can be edited in place.
type clFacts struct {
	*facts.Tenant
	cluster facts.Cluster
	plane   facts.ControlPlane
	pool    *facts.Pool
	// planeIs replaces the control plane with an absent or unread one.
	planeIs *facts.Fact[facts.ControlPlane]
	absent  bool
}

// clHealthy has one pool of one worker, and no release.
func clHealthy() *clFacts {
	node := facts.Node{Ref: facts.Ref{Kind: "Node", Name: "w"}, Ready: facts.Condition{Status: "True"}}
	pool := &facts.Pool{
		Ref: clRef(clAPI, "MachineDeployment", "md0"), Created: clLong, Wanted: 1, HasMachines: true, Sets: facts.Known[[]facts.MachineSet](nil),
		TemplateRef: clRef("bootstrap."+clAPI, "OtherConfigTemplate", "md0"), Template: facts.Known(facts.Template{Created: clLong}),
		InfraTemplateRef: clRef("infrastructure."+clAPI, "MetalMachineTemplate", "md0"),
		Workers:          []*facts.Worker{{Ref: clRef(clAPI, "Machine", "w"), Created: clLong, NodeName: "w", Node: facts.Known(node)}},
	}
	t := &facts.Tenant{
		ClusterRef: clRef(clAPI, "Cluster", "shop"), KubeconfigRef: clRef("", "Secret", "shop-kubeconfig"), Kubeconfig: facts.Known(struct{}{}),
		AwaitingEtcd: facts.Absent[facts.Evidence](), Pools: facts.Known([]*facts.Pool{pool}), MembersListed: true,
	}
	t.Nodes = facts.Known([]facts.Node{node})
	return &clFacts{
		Tenant: t, pool: pool,
		cluster: facts.Cluster{
			Created: clLong, InfraProvisioned: true,
			ControlPlaneRef: clRef("controlplane."+clAPI, "KamajiControlPlane", "shop"), InfraRef: clRef("infrastructure."+clAPI, "MetalCluster", "shop"),
		},
		plane: facts.ControlPlane{Created: clLong, Ready: true, Initialized: true, Replicas: 2, ReadyReplicas: 2},
	}
}

type clEdit func(*clFacts)

func clAll(edits ...clEdit) clEdit {
	return func(f *clFacts) {
		for _, edit := range edits {
			edit(f)
		}
	}
}

// clGraph lists every goal as "severity Aspect", and every edge as "Aspect > Aspect". An unknown need ends in "?".
func clGraph(edit clEdit) (lines []string) {
	f := clHealthy()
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
	for _, goal := range needs.Build([]*facts.Entry{{Ref: f.ClusterRef, Created: clLong, Tenant: f.Tenant}}, clNow)[0] {
		lines = append(lines, fmt.Sprint(goal.Severity, " ", name(goal.Need)))
		walk(goal.Need)
	}
	return lines
}

// clCase is a goal or an edge that is not there given some facts, and is there once they are edited further.
type clCase struct {
	line        string
	given, with clEdit
}

func clCheck(t *testing.T, cases []clCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.line, func(t *testing.T) {
			assert.NotContains(t, clGraph(c.given), c.line)
			assert.Contains(t, clGraph(clAll(c.given, c.with)), c.line)
		})
	}
}

func clAsItIs(*clFacts)   {}
func clSilent(f *clFacts) { f.Nodes = facts.Unknown[[]facts.Node]("no answer") }
func clPaused(f *clFacts) { f.cluster.PausedBy = "spec.paused" }
func clShort(f *clFacts)  { f.pool.Wanted++ }

func clPlaneDown(f *clFacts) {
	clSilent(f)
	f.plane.Ready, f.plane.ReadyReplicas = false, 0
}

func clPod(name, reason string, rank facts.Rank) facts.Pod {
	ref := clRef("", "Pod", name)
	return facts.Pod{Ref: ref, Problem: &facts.Problem{Object: ref, Reason: reason, Rank: rank, Since: clHour}}
}

func clCrashingPod(name string) facts.Pod { return clPod(name, facts.ReasonCrashLoop, facts.Crashing) }

func clStopped(provider string) clEdit {
	return func(f *clFacts) {
		problem := clUnavailable(provider)
		down := facts.Controller{Ref: problem.Object, Provider: provider, Problem: problem, Since: clLong}
		f.StoppedControllers = append(f.StoppedControllers, down)
	}
}

func clUnavailable(name string) *facts.Problem {
	return &facts.Problem{Object: clRef("apps", "Deployment", name), Rank: facts.Starting, Impact: facts.Down}
}

func clInfraFails(f *clFacts) {
	f.cluster.InfraReady = clFalse("InfrastructureReady", "no address")
	f.Infrastructure = facts.Known(facts.Part{Failing: []facts.Condition{clFalse("Ready", "no address")}})
}

func clProbeFails(f *clFacts) { f.cluster.Probe = clFalse("RemoteConnectionProbe", "probe failed") }
func clExpired(f *clFacts)    { f.Admin = facts.Credential{Secret: f.KubeconfigRef, Expires: clHour} }

func clRefused(f *clFacts) {
	f.plane.Refusal = clFalse("Created", "denied")
	f.plane.Failing = []facts.Condition{f.plane.Refusal}
}
