package scenario

import (
	"slices"
	"strings"
)

var _ = register(nameScenarios)

// nameScenarios have objects that are not named or labelled as Cozystack's usually are.
func nameScenarios() []Scenario {
	return slices.Concat(controlPlaneNameScenarios(), cutNameScenarios(), unlabelledScenarios())
}

// nameControlPlaneApart names the control plane as Kamaji's own guides do. Only their kubeconfig ties the add-ons to it.
func (w *World) nameControlPlaneApart() *World {
	c := w.UseKubeadm().Cluster
	c.ControlPlane.Name = c.Name + "-control-plane"
	for _, addon := range c.Addons {
		addon.Spec.KubeConfig = kubeconfigSecret(w.adminKubeconfigName(), inClusterKey)
		delete(addon.Labels, "cozystack.io/target-cluster-name")
	}
	return w.EditJoinConfigs(func(config *JoinConfig) { config.Host = w.serviceHost() })
}

func controlPlaneNameScenarios() []Scenario {
	return []Scenario{
		tenant("control-plane-named-apart", settled, func(w *World) Want {
			w.nameControlPlaneApart()
			return healthy()
		}).against("Kamaji names its kubeconfig after the Cluster."),
		tenant("control-plane-named-apart-crashes", settled, func(w *World) Want {
			w.nameControlPlaneApart().ControlPlaneDown(stuck, Crashes())
			return blocked("ControlPlaneNotReady").blaming(w.Cluster.ControlPlane.Name, crashLoop)
		}),
		tenant("control-plane-named-apart-workers-silent", stuck, func(w *World) Want {
			w.nameControlPlaneApart().WorkersNeverJoined()
			return blocked("WorkerSilent")
		}),
	}
}

// longNamed is a tenant whose release has a name of 45 characters, so that the chart cuts the names of its Jobs.
func longNamed(name string, edit func(w *World, cut func(*Job) *Job) Want) Scenario {
	base := func(o Options) *World {
		o = o.withDefaults()
		o.App += strings.Repeat("x", max(0, 34-len(o.App)))
		return Healthy(o)
	}
	cut := func(job *Job) *Job {
		hash := job.Name[strings.LastIndex(job.Name, "-"):]
		job.Name = strings.TrimSuffix(job.Name[:56], "-") + hash
		return job
	}
	return edited(name, base, func(w *World) Want { return edit(w, cut) })
}

func cutNameScenarios() []Scenario {
	return []Scenario{
		longNamed("long-name-template-update-fails", func(w *World, cut func(*Job) *Job) Want {
			job := cut(w.Pool().TemplateJob)
			job.Start(stuck, Crashes())
			return degraded("BootstrapTemplateStale").blaming(job.Name)
		}).against("The Job that makes a template has talos-reconcile in its name."),
		longNamed("long-name-other-job-fails", func(w *World, cut func(*Job) *Job) Want {
			cut(w.Release.AddJob(w.Release.Name+"-take-a-backup-0a1b2c")).Start(stuck, Crashes())
			return healthy()
		}),
		longNamed("long-name-token-job-fails-without-record", func(w *World, cut func(*Job) *Job) Want {
			job := cut(w.UseFixedChart().WorkersNeverJoined().DeleteToken().Cluster.TokenJob)
			job.Fail(young, "the server could not be reached")
			w.Release.SetWait(true).CorruptRecords = true
			w.FailRelease(w.Release.Stalls("Job/" + job.Name))
			return blocked("BootstrapTokenMissing", "TokenJobFailed").fixable().blaming(job.Name)
		}),
	}
}

func unlabelledScenarios() []Scenario {
	unlabel := func(w *World) *World {
		w.Release.Labels = map[string]string{shardLabel: defaultShard}
		return w
	}
	return []Scenario{
		tenant("unlabelled-cluster", settled, func(w *World) Want {
			unlabel(w)
			return healthy()
		}),
		tenant("unlabelled-cluster-without-datastore", stuck, func(w *World) Want {
			unlabel(w).UseFixedChart().NoDatastore().Release.Create(stuck).Succeed(stuck)
			return blocked("DatastoreMissing")
		}).against("A release with no app labels and no Cluster is not a tenant cluster."),
		flux("another-chart-called-kubernetes", func(_ *World, r *Release) Want {
			r.Chart = "kubernetes"
			r.Create(settled).Succeed(settled)
			return healthy()
		}),
	}
}
