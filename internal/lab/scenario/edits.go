package scenario

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Workers lists the workers of every pool.
func (w *World) Workers() []*Worker {
	var workers []*Worker
	for _, pool := range w.Cluster.Pools {
		workers = append(workers, pool.Workers...)
	}
	return workers
}

// EditWorkers applies an edit to every worker.
func (w *World) EditWorkers(edit func(*Worker)) *World {
	for _, worker := range w.Workers() {
		edit(worker)
	}
	return w
}

// EditJoinConfigs applies an edit to every template and every worker's bootstrap data.
func (w *World) EditJoinConfigs(edit func(*JoinConfig)) *World {
	for _, pool := range w.Cluster.Pools {
		edit(pool.Template)
	}
	return w.EditWorkers(func(worker *Worker) { edit(&worker.Config) })
}

// WorkersStopAt leaves every worker at a stage short of Joined, and the add-ons waiting for them.
func (w *World) WorkersStopAt(stage Stage, message string) *World {
	for _, pool := range w.Cluster.Pools {
		pool.StopAt(stage, message)
	}
	return w.AddonsWaitForNodes()
}

// WorkersNeverJoined leaves every Machine in Provisioned, with a running VM and no Node.
func (w *World) WorkersNeverJoined() *World { return w.WorkersStopAt(Booted, "") }

// NoMachines leaves every pool wanting workers and having none.
func (w *World) NoMachines() *World {
	for _, pool := range w.Cluster.Pools {
		pool.Workers = nil
	}
	return w.AddonsWaitForNodes()
}

// NoTemplate is a cluster whose first pool never got its bootstrap template.
func (w *World) NoTemplate() *World {
	w.Pool().Template = nil
	return w.NoMachines()
}

// HoldMachines keeps the first pool's MachineSet from creating any.
func (w *World) HoldMachines(reason, message string) *World {
	w.Pool().HeldReason, w.Pool().HeldMessage = reason, message
	return w.NoMachines()
}

// ReplaceMachines has the health check replace every Machine that does not join. The latest are young.
func (w *World) ReplaceMachines() *World {
	const age = 3 * time.Minute
	pool := w.Pool()
	pool.Churning = true
	for _, worker := range pool.Workers {
		worker.Age = age
		for round := range 3 {
			gone := pool.setName(pool.current()) + "-" + letters(fmt.Sprint(worker.Name, round), 5)
			w.Events = append(w.Events, Event{
				w.clusterAPI("Machine").apiVersion, "Machine", gone, corev1.EventTypeNormal, "MachineMarkedUnhealthy",
				fmt.Sprintf("Machine %s/%s/%s/ has been marked as unhealthy", w.Namespace, pool.Name, gone), age + time.Duration(round)*nodeStartupTimeout,
			})
		}
	}
	return w
}

// DeleteBinding removes one of kubeadm's ClusterRoleBindings from the tenant.
func (w *World) DeleteBinding(name string) *World {
	w.Cluster.MissingBindings = append(w.Cluster.MissingBindings, name)
	return w
}

// HideTenant leaves the tenant's API unread.
func (w *World) HideTenant() *World {
	w.Cluster.Unread = true
	return w
}

// FailRelease makes every attempt of the parent release fail since it was created.
func (w *World) FailRelease(failure Failure) *World {
	w.Release.Create(w.Cluster.Age).KeepFailing(w.Cluster.Age, failure)
	return w
}

// Deadlock turns Helm's wait on for a cluster that has no token yet. Helm waits for the workers,
// they wait for the token, and the hook that creates it waits for Helm.
func (w *World) Deadlock() *World { return w.WorkersNeverJoined().DeleteToken().WaitForWorkers() }

// WaitForWorkers turns Helm's wait on. The release is in its first attempt, or has timed out on each.
func (w *World) WaitForWorkers() *World {
	r := w.Release.SetWait(true)
	if w.Cluster.Age < r.timeout() {
		r.Create(w.Cluster.Age).Run(w.Cluster.Age)
		return w
	}
	return w.FailRelease(w.WaitTimeout())
}

// WaitTimeout is the parent release's wait running out on its unready pools and add-ons.
func (w *World) WaitTimeout() Failure {
	var pending []string
	if !w.Cluster.ControlPlane.whole() && w.ClusterAPIVersion == V1Beta1 {
		pending = append(pending, "Cluster/"+w.Cluster.Name)
	}
	for _, pool := range w.Cluster.Pools {
		// In v1beta2 a MachineDeployment has no Ready condition, so Helm does not wait for it.
		if pool.Release == w.Release && !pool.available() && w.ClusterAPIVersion == V1Beta1 {
			pending = append(pending, "MachineDeployment/"+pool.Name)
		}
	}
	for _, r := range w.Cluster.Addons {
		if !slices.ContainsFunc(r.Revisions, Revision.deployed) {
			pending = append(pending, "HelmRelease/"+r.Name)
		}
	}
	return w.Release.Timeout(pending...)
}

// UseFixedChart makes the token Job an ordinary resource, whose failure Helm does not notice.
func (w *World) UseFixedChart() *World {
	job := w.dropTokenHook()
	job.Name += "-" + hexSum(w.seed("token-job"))[:6]
	w.Release.Jobs = append(w.Release.Jobs, job)
	return w.reinstall("1.7.0")
}

// UseKubeadm goes back to the chart before Talos, which has no token of its own.
func (w *World) UseKubeadm() *World {
	c := w.Cluster
	w.dropTokenHook()
	c.Token, c.TrustdToken, c.TokenJob, w.Release.Jobs = Token{}, Token{}, nil, nil
	for _, pool := range c.Pools {
		pool.Bootstrap, pool.TemplateJob = Kubeadm, nil
		pool.Resize(pool.Replicas)
	}
	return w.DeleteToken().reinstall("1.5.4")
}

// RollToTalos puts the first pool in the middle of a rollout that began at age: one kubeadm worker
// still serves, and the new Talos ones have booted.
func (w *World) RollToTalos(age time.Duration) *World {
	pool := w.Pool()
	replicas := pool.Replicas
	pool.Bootstrap = Kubeadm
	pool.Resize(1).Bootstrap = Talos
	for range replicas {
		pool.Grow(age, Booted)
	}
	pool.Replicas, pool.RolloutAge = replicas, age
	w.TokenSecret().CreationTimestamp = w.ago(age)
	w.Release.Succeed(age)
	return w
}

// UseOtherProviders makes it a plain Cluster API cluster, with nothing of Cozystack, Kamaji or KubeVirt.
func (w *World) UseOtherProviders() *World {
	w.UseKubeadm().dropAddons()
	w.Cluster.Foreign = true
	r := w.Release
	r.Chart, r.Labels, r.Workloads, r.Hooks, r.Spec.ValuesFrom = "workload-cluster", map[string]string{}, nil, nil, nil
	w.EditJoinConfigs(func(config *JoinConfig) { config.Host = w.ingressHost() })
	return w.reinstall("0.9.0")
}

// NoDatastore is a tenant without etcd. The chart's Jobs still run, and wait for a cluster.
func (w *World) NoDatastore() *World {
	w.Cluster.NoDatastore, w.Release.Workloads = true, nil
	w.dropAddons()
	return w.jobsWaitForControlPlane()
}

// ControlPlaneNeverUp is a cluster whose control plane has not yet started, nor published a kubeconfig.
func (w *World) ControlPlaneNeverUp(fault PodFault) *World {
	c := w.Cluster
	c.ControlPlane.Fault, c.ControlPlane.NoKubeconfig = fault, true
	w.DeleteToken()
	if w.Pool().Bootstrap == Talos {
		// Its Job needs the control plane's address and authority.
		w.NoTemplate()
	} else {
		w.HoldMachines("PreflightCheckFailed", `the control plane is provisioning ("ControlPlaneIsStable" preflight check failed)`)
	}
	w.addonsWaitForKubeconfig()
	return w.jobsWaitForControlPlane()
}

// ControlPlaneDown stops a control plane that had been running.
func (w *World) ControlPlaneDown(age time.Duration, fault PodFault) *World {
	w.Cluster.ControlPlane.Fault, w.Cluster.ControlPlane.FaultAge = fault, age
	return w
}

// ControlPlaneReplicaDown stops one of the control plane's two Pods. The other serves.
func (w *World) ControlPlaneReplicaDown(age time.Duration, fault PodFault) *World {
	w.ControlPlaneDown(age, fault).Cluster.ControlPlane.Spared = controlPlaneReplicas - 1
	return w
}

// DisableWaitInMidAttempt turns Helm's wait off in the spec. The attempt that is running goes on waiting.
func (w *World) DisableWaitInMidAttempt() *World {
	w.Release.SetWait(false).Edited()
	return w
}

func (w *World) jobsWaitForControlPlane() *World {
	c, r := w.Cluster, w.Release
	if c.TokenJob == nil {
		return w
	}
	w.Pool().TemplateJob.Start(c.Age, PodFault{})
	if c.Age < r.timeout() {
		c.TokenJob.Start(c.Age, Starting())
		r.Create(c.Age).RunHook(c.Age, c.TokenJob.Name)
		return w
	}
	c.TokenJob.Start(r.timeout(), Starting())
	return w.FailRelease(r.Timeout("Job/"+c.TokenJob.Name).InHook("post-upgrade hooks failed", c.TokenJob.Name))
}

func (w *World) dropTokenHook() *Job {
	job := w.Cluster.TokenJob
	w.Release.Hooks = slices.DeleteFunc(w.Release.Hooks, func(hook *Hook) bool { return hook.Job == job })
	return job
}

func (w *World) dropAddons() {
	w.Releases = slices.DeleteFunc(w.Releases, func(r *Release) bool { return r.Parent == w.Release })
	w.Cluster.Addons = nil
}

func (w *World) reinstall(version string) *World {
	w.Release.Version = version
	w.Release.Create(w.Cluster.Age).Succeed(w.Cluster.Age)
	return w
}
