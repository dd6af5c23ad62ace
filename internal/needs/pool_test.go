package needs_test

import (
	"testing"

	"cozy-diagnose/internal/facts"
)

func clLeaving(by facts.Holder) clEdit {
	return func(f *clFacts) {
		f.pool.Leaving = []*facts.Worker{{
			Ref: clRef(clAPI, "Machine", "old"), InfraRef: clRef("infrastructure."+clAPI, "MetalMachine", "old"),
			Departure: facts.Departure{At: clHour, HeldBy: by, Stage: clFalse("Deleting", "waiting")},
		}}
	}
}

func TestWhatAPoolNeeds(t *testing.T) {
	held := func(message string) clEdit {
		return func(f *clFacts) {
			clShort(f)
			f.pool.Sets = facts.Known([]facts.MachineSet{{Ref: clRef(clAPI, "MachineSet", "md0-a"), Wanted: 2, Existing: 1, Held: message}})
		}
	}
	noTemplate := func(f *clFacts) { f.pool.Template = facts.Absent[facts.Template]() }
	noInfraTemplate := func(f *clFacts) { f.pool.InfraTemplate = facts.Absent[struct{}]() }
	outdated := func(f *clFacts) { f.pool.Outdated = true }
	deleted := func(f *clFacts) { f.pool.DeletedAt, f.pool.Wanted, f.pool.Workers = clHour, 0, nil }
	stepFails := func(f *clFacts) {
		f.plane.Hosted, f.plane.Failing = true, []facts.Condition{clFalse("Created", "timeout")}
	}
	core := clStopped("cluster-api")
	clCheck(t, []clCase{
		{"error Complete", clAsItIs, clShort},
		{"Complete > Creates", clAsItIs, clShort},
		{"Complete > Creates?", clShort, func(f *clFacts) { f.pool.Sets = facts.Unknown[[]facts.MachineSet]("forbidden") }},
		{"Complete > Serves", clShort, clPlaneDown},
		{"Complete > Unpaused", clShort, clPaused},
		{"Complete > Unpaused", clShort, func(f *clFacts) { f.pool.PausedBy = "spec.paused" }},
		{"Complete > HasTemplate", clShort, noTemplate},
		{"warning HasTemplate", clAsItIs, noTemplate},
		{"HasTemplate > Works", noTemplate, func(f *clFacts) {
			f.pool.TemplateJobs = facts.Known([]facts.Job{{Started: clHour, Problem: clUnavailable("job")}})
		}},
		{"Complete > HasInfraTemplate", clShort, noInfraTemplate},
		{"warning HasInfraTemplate", clAsItIs, noInfraTemplate},
		{"warning HasInfraTemplate", func(f *clFacts) { f.pool.LacksInfraTemplate, f.pool.InfraTemplate = true, facts.Known(struct{}{}) },
			func(f *clFacts) { f.pool.InfraTemplate = facts.Unknown[struct{}]("not saved") }},
		{"Creates > Accepted", clAll(clRefused, held("over quota")), held("KamajiControlPlane is upgrading")},
		{"Creates > Maintained", held("KamajiControlPlane is upgrading"), stepFails},
		{"Creates > Works", clShort, core},
		{"Creates > Works", held(""), core},
		{"warning Creates", clStopped("infrastructure-aws"), core},
		{"warning Creates", clStopped("bootstrap-metal"), clStopped("infrastructure-metal")},
		{"Complete > RolledOut", clAll(outdated, func(f *clFacts) { f.pool.ReplacesOnDelete = true }), func(f *clFacts) { f.pool.ReplacesOnDelete = false }},
		{"RolledOut > MachineDeleted", outdated, clLeaving(facts.HeldByDrain)},
		{"RolledOut > Works", outdated, core},
		{"error PoolGone", clAsItIs, deleted},
		{"PoolGone > MachineDeleted", deleted, clLeaving(facts.HeldByDrain)},
		{"PoolGone > Works", deleted, core},
	})
}

func TestWhatHoldsADeletion(t *testing.T) {
	deleted := func(f *clFacts) { f.cluster.DeletedAt = clHour }
	remains := func(part facts.Part) clEdit {
		part.Ref, part.Finalizers = clRef("infrastructure."+clAPI, "MetalCluster", "shop"), []string{"metal"}
		return func(f *clFacts) { f.Remains = []facts.Part{part} }
	}
	clCheck(t, []clCase{
		{"error MachineDeleted", clAsItIs, clLeaving(facts.HeldByDrain)},
		{"MachineDeleted > MachineUnblocked", func(f *clFacts) { f.pool.Leaving = []*facts.Worker{{Departure: facts.Departure{At: clHour}}} }, clLeaving(facts.HeldByDrain)},
		{"MachineDeleted > Unpaused", clLeaving(facts.HeldByDrain), clPaused},
		{"MachineDeleted > Connected", clAll(clProbeFails, clLeaving(facts.HeldByHook)), clLeaving(facts.HeldByDrain)},
		{"MachineDeleted > Works", clLeaving(facts.HeldByDrain), clStopped("cluster-api")},
		{"MachineUnblocked > Works", clAll(clStopped("infrastructure-metal"), clLeaving(facts.HeldByDrain)), clLeaving(facts.HeldByInfrastructure)},
		{"error ClusterGone", clAsItIs, deleted},
		{"ClusterGone > MachineUnblocked", deleted, clLeaving(facts.HeldByHook)},
		{"ClusterGone > Works", deleted, clStopped("cluster-api")},
		{"ClusterGone > FinalizersRemoved", deleted, clPaused},
		{"ClusterGone > FinalizersRemoved", deleted, func(f *clFacts) { f.cluster.Finalizers = []string{"example.org/backup"} }},
		{"ClusterGone > FinalizersRemoved", clAll(deleted, remains(facts.Part{})), remains(facts.Part{DeletedAt: clHour})},
		{"FinalizersRemoved > Works", clAll(deleted, remains(facts.Part{DeletedAt: clHour})), clStopped("infrastructure-metal")},
	})
}

func TestWhatGrowthNeeds(t *testing.T) {
	idle := func(f *clFacts) { f.pool.Wanted, f.pool.Workers = 0, nil }
	autoscaler := func(down, enforces bool) clEdit {
		return func(f *clFacts) {
			controller := facts.Controller{Ref: clRef("apps", "Deployment", "autoscaler")}
			if down {
				controller.Problem = clUnavailable("autoscaler")
			}
			f.Autoscaler = facts.Known(facts.Autoscaler{Controller: controller, EnforcesMinimum: enforces})
		}
	}
	pending := func(declined facts.Fact[facts.Event]) clEdit {
		return func(f *clFacts) {
			pod := clPod("web", facts.ReasonUnschedulable, facts.CannotRun)
			pod.Created, pod.Problem.Evidence = clHour, []facts.Evidence{{Message: "no nodes"}}
			f.PendingPods = facts.Known([]facts.PendingPod{{Pod: pod, Declined: declined}})
		}
	}
	waits, declined := pending(facts.Absent[facts.Event]()), pending(facts.Known(facts.Event{Message: "too large"}))
	job := func(job facts.Job) clEdit {
		if job.Running() {
			job.Problem = clUnavailable("job")
		}
		return func(f *clFacts) { f.pool.TemplateJobs = facts.Known([]facts.Job{job}) }
	}
	clCheck(t, []clCase{
		{"info Requested", clAsItIs, idle},
		{"info Requested", clAll(idle, autoscaler(false, false), waits), func(f *clFacts) { f.PendingPods = facts.Known[[]facts.PendingPod](nil) }},
		{"error Scales", clAll(idle, autoscaler(false, false)), waits},
		{"error Scales", clAll(autoscaler(false, false), func(f *clFacts) { f.pool.Bounds = facts.Bounds{Min: 2, Max: 4} }), autoscaler(false, true)},
		{"warning Scales", clAll(autoscaler(false, false), waits), declined},
		{"warning Scales", waits, autoscaler(true, false)},
		{"warning Scales", waits, func(f *clFacts) { f.Autoscaler = facts.Absent[facts.Autoscaler]() }},
		{"warning Scales", clAll(declined, clShort), func(f *clFacts) { f.pool.Wanted-- }},
		{"Scales > Works", clAll(autoscaler(false, false), declined), autoscaler(true, false)},
		{"warning Updated", job(facts.Job{Started: clLong}), job(facts.Job{Started: clHour})},
		{"Updated > Works", job(facts.Job{Started: clHour, Complete: facts.Condition{Status: "True"}}), job(facts.Job{Started: clHour})},
		{"error ClusterExists", func(f *clFacts) { f.NamedBy = []*facts.Pool{f.pool} }, func(f *clFacts) { f.absent = true }},
	})
}
