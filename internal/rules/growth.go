package rules

import (
	"fmt"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var poolClusterMissing = Rule{
	Code:      "PoolClusterMissing",
	Headline:  "its pool names no existing cluster",
	Meaning:   "A pool names a Cluster that does not exist, so it makes no worker. Its release can be Ready all the same.",
	Detection: "A release's MachineDeployment has a `spec.clusterName` that no Cluster and no cluster's release in its namespace goes by.",
	Action:    "Create the cluster, or make the pool again with the right name. `spec.clusterName` cannot be changed.",
	Case: on(needs.ClusterExists, func(f *Finding, t *facts.Tenant) {
		f.Say("%s names %s, which does not exist.", t.NamedBy[0].Ref, t.ClusterRef)
		if len(t.Neighbours) > 0 {
			f.Say("The namespace has %s.", facts.FewOf(t.Neighbours))
		}
		f.Await("%s to be created", t.ClusterRef)
		for _, pool := range t.NamedBy {
			if pool.HasMachines {
				f.Saw(pool.Ref, "spec.clusterName", t.ClusterRef.Name)
			}
		}
		f.Next("Create that cluster, or make the pool again for one that exists. A pool cannot move. These exist:", f.Kubectl(t.ClusterRef, "get", t.ClusterRef.Type()))
	}),
}

var bootstrapTemplateStale = Rule{
	Code:      "BootstrapTemplateStale",
	Headline:  "its workers' template cannot be updated",
	Meaning:   "The Job that should update the workers' template cannot, so new workers get the old configuration.",
	Detection: "The pool's `talos-reconcile` Job started after the template was made, and has not succeeded.",
	Action:    "Read the Job's log. A Talos template cannot be changed, so if that is the error, delete the template and let the Job make it again.",
	Case: on(needs.Updated, func(f *Finding, pool *facts.Pool) {
		job := pool.TemplateJobs.OrZero()[0]
		f.Say("New workers of %s get an old configuration: %s, which should update %s, %s.", pool.Ref.Name, job.Ref, pool.TemplateRef, jobState(job))
		f.Await("%s to update %s", job.Ref, pool.TemplateRef)
		// Removing the template helps only a Job that gets as far as writing it.
		if job.Problem.WorstRank() == facts.CannotRun {
			return
		}
		f.Next("Only if the Job's error is that the template is immutable, remove the template. No Machine can be made until it is back.", f.Run("delete", pool.TemplateRef))
		makeTemplateAgain(f, pool)
	}),
}

var autoscalerNotScaling = Rule{
	Code:     "AutoscalerNotScaling",
	Headline: "the autoscaler adds no worker",
	Meaning:  "Workers are needed and nobody asks for them: the autoscaler is down, or declines.",
	Detection: "A pool is below its minimum, or a Pod of the tenant is unschedulable while no pool grows. The autoscaler's Deployment, " +
		"or its `NotTriggerScaleUp` Event on the Pod, gives the reason. It is a warning if only Pods wait and the cluster has workers.",
	Action: "Repair the autoscaler, or give a pool what the Pod asks for. To have a worker now, scale a pool by hand.",
	Case:   on(needs.Scales, explainDemand),
}

func explainDemand(f *Finding, demand needs.Demand) {
	t := demand.Tenant
	f.Await("the autoscaler to ask for a worker")
	if pool := demand.Pool; pool != nil {
		f.Say("%s asks for %s, and its minimum is %d.", pool.Ref, Count(pool.Wanted, "worker"), pool.Bounds.Min)
	}
	var declined facts.Fact[facts.Event]
	if pods := demand.Pods; len(pods) > 0 {
		declined = pods[0].Declined
		if len(pods) == 1 {
			f.Say("%s waits for a Node.", pods[0].Ref.Full())
		} else {
			f.Say("%s and %d more wait for a Node.", pods[0].Ref.Full(), len(pods)-1)
		}
		f.quote(pods[0].Problem.Evidence[0])
	}
	switch autoscaler := t.Autoscaler.OrZero(); {
	case t.Autoscaler.IsAbsent():
		f.Reason("AutoscalerMissing")
		f.Say("Deployment %s-cluster-autoscaler, which would ask for a worker, does not exist.", t.ClusterRef.Name)
		f.Reapply(&facts.Pool{})
	case autoscaler.Problem != nil:
		f.Say("%s, which would ask for a worker, is down.", autoscaler.Ref)
	case declined.IsPresent():
		f.Say("The autoscaler declines: %s.", declined.OrZero().Message)
		if backsOff(declined.OrZero().Message) {
			f.Next("An earlier scale-up failed, and the autoscaler waits before the next. Read why in its log.", f.Logs(autoscaler.Ref))
			break
		}
		f.Next("Give a pool what the Pod asks for, or raise its maximum. The autoscaler knows a pool without workers only by "+
			"its capacity.cluster-autoscaler.kubernetes.io annotations, which must list its labels and taints too.", f.Describe(demand.Pods[0].Ref))
	default:
		f.Say("The autoscaler runs, and has asked for no worker.")
		f.Next("Read why in its log.", f.Logs(autoscaler.Ref))
		if t.Idle() {
			f.Advise("Check that each pool has its capacity.cluster-autoscaler.kubernetes.io annotations for cpu and memory. " +
				"Unless its template reports a capacity, the autoscaler skips a pool at zero that lacks them.")
		}
	}
	offerScaling(f, demand)
}

// offerScaling names a pool only where there is no doubt which one is meant.
func offerScaling(f *Finding, demand needs.Demand) {
	pool := demand.Pool
	if pools := demand.Tenant.Pools.OrZero(); pool == nil && len(pools) == 1 {
		pool = pools[0]
	}
	if pool != nil && pool.Wanted < pool.Bounds.Max {
		replicas := fmt.Sprintf("--replicas=%d", max(pool.Wanted+1, pool.Bounds.Min))
		f.Next("To have a worker now, scale the pool by hand.", f.Run("scale", pool.Ref, replicas))
	}
}
