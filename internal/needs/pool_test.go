package needs_test

import (
	"testing"

	"cozy-diagnose/internal/facts"
)

func machineDeleting(by facts.Holder) tenantEdit {
	return func(f *tenantFacts) {
		f.pool.Leaving = []*facts.Worker{{
			Ref: tenantRef(clusterAPI, "Machine", "old"), InfraRef: tenantRef("infrastructure."+clusterAPI, "MetalMachine", "old"),
			Deletion: facts.Deletion{At: anHourAgo, HeldBy: by, Stage: falseCondition("Deleting", "waiting")},
		}}
	}
}

func TestWhatAPoolNeeds(t *testing.T) {
	held := func(message string) tenantEdit {
		return func(f *tenantFacts) {
			poolShort(f)
			f.pool.Sets = facts.Known([]facts.MachineSet{{Ref: tenantRef(clusterAPI, "MachineSet", "md0-a"), Wanted: 2, Existing: 1, Held: message}})
		}
	}
	noTemplate := func(f *tenantFacts) { f.pool.Template = facts.Absent[facts.Template]() }
	noInfraTemplate := func(f *tenantFacts) { f.pool.InfraTemplate = facts.Absent[struct{}]() }
	outdated := func(f *tenantFacts) { f.pool.Outdated = true }
	deleted := func(f *tenantFacts) { f.pool.DeletedAt, f.pool.Wanted, f.pool.Workers = anHourAgo, 0, nil }
	stepFails := func(f *tenantFacts) {
		f.plane.Hosted, f.plane.Failing = true, []facts.Condition{falseCondition("Created", "timeout")}
	}
	core := controllerDown("cluster-api")
	checkTenantEdges(t, []tenantEdge{
		{"error Complete", unchanged, poolShort},
		{"Complete > Creates", unchanged, poolShort},
		{"Complete > Creates?", poolShort, func(f *tenantFacts) { f.pool.Sets = facts.Unknown[[]facts.MachineSet]("forbidden") }},
		{"Complete > Serves", poolShort, planeDown},
		{"Complete > Unpaused", poolShort, clusterPaused},
		{"Complete > Unpaused", poolShort, func(f *tenantFacts) { f.pool.PausedBy = "spec.paused" }},
		{"Complete > HasTemplate", poolShort, noTemplate},
		{"warning HasTemplate", unchanged, noTemplate},
		{"HasTemplate > Works", noTemplate, func(f *tenantFacts) {
			f.pool.TemplateJobs = facts.Known([]facts.Job{{Started: anHourAgo, Problem: unavailable("job")}})
		}},
		{"Complete > HasInfraTemplate", poolShort, noInfraTemplate},
		{"warning HasInfraTemplate", unchanged, noInfraTemplate},
		{"warning HasInfraTemplate", func(f *tenantFacts) { f.pool.LacksInfraTemplate, f.pool.InfraTemplate = true, facts.Known(struct{}{}) },
			func(f *tenantFacts) { f.pool.InfraTemplate = facts.Unknown[struct{}]("not saved") }},
		{"Creates > Accepted", allOf(updateRefused, held("over quota")), held("KamajiControlPlane is upgrading")},
		{"Creates > Maintained", held("KamajiControlPlane is upgrading"), stepFails},
		{"Creates > Works", poolShort, core},
		{"Creates > Works", held(""), core},
		{"warning Creates", controllerDown("infrastructure-aws"), core},
		{"warning Creates", controllerDown("bootstrap-metal"), controllerDown("infrastructure-metal")},
		{"Complete > RolledOut", allOf(outdated, func(f *tenantFacts) { f.pool.ReplacesOnDelete = true }), func(f *tenantFacts) { f.pool.ReplacesOnDelete = false }},
		{"RolledOut > MachineDeleted", outdated, machineDeleting(facts.HeldByDrain)},
		{"RolledOut > Works", outdated, core},
		{"error PoolGone", unchanged, deleted},
		{"PoolGone > MachineDeleted", deleted, machineDeleting(facts.HeldByDrain)},
		{"PoolGone > Works", deleted, core},
	})
}

func TestWhatHoldsADeletion(t *testing.T) {
	deleted := func(f *tenantFacts) { f.cluster.DeletedAt = anHourAgo }
	remains := func(part facts.Part) tenantEdit {
		part.Ref, part.Finalizers = tenantRef("infrastructure."+clusterAPI, "MetalCluster", "shop"), []string{"metal"}
		return func(f *tenantFacts) { f.Remains = []facts.Part{part} }
	}
	checkTenantEdges(t, []tenantEdge{
		{"error MachineDeleted", unchanged, machineDeleting(facts.HeldByDrain)},
		{"MachineDeleted > MachineUnblocked", func(f *tenantFacts) { f.pool.Leaving = []*facts.Worker{{Deletion: facts.Deletion{At: anHourAgo}}} }, machineDeleting(facts.HeldByDrain)},
		{"MachineDeleted > Unpaused", machineDeleting(facts.HeldByDrain), clusterPaused},
		{"MachineDeleted > Connected", allOf(probeFails, machineDeleting(facts.HeldByHook)), machineDeleting(facts.HeldByDrain)},
		{"MachineDeleted > Works", machineDeleting(facts.HeldByDrain), controllerDown("cluster-api")},
		{"MachineUnblocked > Works", allOf(controllerDown("infrastructure-metal"), machineDeleting(facts.HeldByDrain)), machineDeleting(facts.HeldByInfrastructure)},
		{"error ClusterGone", unchanged, deleted},
		{"ClusterGone > MachineUnblocked", deleted, machineDeleting(facts.HeldByHook)},
		{"ClusterGone > Works", deleted, controllerDown("cluster-api")},
		{"ClusterGone > FinalizersRemoved", deleted, clusterPaused},
		{"ClusterGone > FinalizersRemoved", deleted, func(f *tenantFacts) { f.cluster.Finalizers = []string{"example.org/backup"} }},
		{"ClusterGone > FinalizersRemoved", allOf(deleted, remains(facts.Part{})), remains(facts.Part{DeletedAt: anHourAgo})},
		{"FinalizersRemoved > Works", allOf(deleted, remains(facts.Part{DeletedAt: anHourAgo})), controllerDown("infrastructure-metal")},
	})
}

func TestWhatGrowthNeeds(t *testing.T) {
	idle := func(f *tenantFacts) { f.pool.Wanted, f.pool.Workers = 0, nil }
	autoscaler := func(down, enforces bool) tenantEdit {
		return func(f *tenantFacts) {
			controller := facts.Controller{Ref: tenantRef("apps", "Deployment", "autoscaler")}
			if down {
				controller.Problem = unavailable("autoscaler")
			}
			f.Autoscaler = facts.Known(facts.Autoscaler{Controller: controller, EnforcesMinimum: enforces})
		}
	}
	pending := func(declined facts.Fact[facts.Event]) tenantEdit {
		return func(f *tenantFacts) {
			pod := podWithProblem("web", facts.ReasonUnschedulable, facts.CannotRun)
			pod.Created, pod.Problem.Evidence = anHourAgo, []facts.Evidence{{Message: "no nodes"}}
			f.PendingPods = facts.Known([]facts.PendingPod{{Pod: pod, Declined: declined}})
		}
	}
	waits, declined := pending(facts.Absent[facts.Event]()), pending(facts.Known(facts.Event{Message: "too large"}))
	job := func(job facts.Job) tenantEdit {
		if job.Running() {
			job.Problem = unavailable("job")
		}
		return func(f *tenantFacts) { f.pool.TemplateJobs = facts.Known([]facts.Job{job}) }
	}
	checkTenantEdges(t, []tenantEdge{
		{"info Requested", unchanged, idle},
		{"info Requested", allOf(idle, autoscaler(false, false), waits), func(f *tenantFacts) { f.PendingPods = facts.Known[[]facts.PendingPod](nil) }},
		{"error Scales", allOf(idle, autoscaler(false, false)), waits},
		{"error Scales", allOf(autoscaler(false, false), func(f *tenantFacts) { f.pool.Bounds = facts.Bounds{Min: 2, Max: 4} }), autoscaler(false, true)},
		{"warning Scales", allOf(autoscaler(false, false), waits), declined},
		{"warning Scales", waits, autoscaler(true, false)},
		{"warning Scales", waits, func(f *tenantFacts) { f.Autoscaler = facts.Absent[facts.Autoscaler]() }},
		{"warning Scales", allOf(declined, poolShort), func(f *tenantFacts) { f.pool.Wanted-- }},
		{"Scales > Works", allOf(autoscaler(false, false), declined), autoscaler(true, false)},
		{"warning Updated", job(facts.Job{Started: longAgo}), job(facts.Job{Started: anHourAgo})},
		{"Updated > Works", job(facts.Job{Started: anHourAgo, Complete: facts.Condition{Status: "True"}}), job(facts.Job{Started: anHourAgo})},
		{"error ClusterExists", func(f *tenantFacts) { f.NamedBy = []*facts.Pool{f.pool} }, func(f *tenantFacts) { f.absent = true }},
	})
}
